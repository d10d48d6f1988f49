#include <algorithm>

#include "core/app/boundaries.h"
#include "core/app/overview.h"
#include "core/app/reading/schedule.h"
#include "core/language/phrases.h"
#include "core/person/hard_spell.h"
#include "core/runtime/journal.h"
#include "core/runtime/journal_text.h"
#include "core/runtime/temporary_settings.h"

namespace kith {
namespace {

constexpr size_t kChangesOnThePage = 20;

/// A change can be undone only after the later changes to the same thing have been undone.
bool can_undo_now(const PersonContext& person, const JournalEntry& entry) {
  if (!entry.reversible || entry.undone) return false;
  return entry.subject.empty() ||
         !person.db.value<int64_t>(
             "SELECT number FROM journal WHERE person = ? AND subject = ? AND number > ? AND NOT undone", person.id,
             entry.subject, entry.id);
}

Json change_rows(const PersonContext& person, size_t skip) {
  Json rows = Json::array();
  for (const JournalEntry& entry : latest_changes(person, kChangesOnThePage, skip)) {
    const bool can_undo = can_undo_now(person, entry);
    rows.push_back({{"change", entry.id},
                    {"at", person.zone().iso(entry.at)},
                    {"text", reword_summary(person.presence.language, entry.summary)},
                    {"reader", entry.reader},
                    {"words", entry.quote},
                    {"undone", entry.undone},
                    {"can_undo", can_undo},
                    {"changed_since", entry.reversible && !entry.undone && !can_undo}});
  }
  return rows;
}

}  // namespace

Json activity_section(Transaction& tx, const PageQuery& query) {
  const PersonContext& person = tx.person;
  Json boundaries = Json::array();
  for (const Boundary& boundary : standing_boundaries(person))
    boundaries.push_back(
        {{"id", boundary.id}, {"text", describe_boundary(person, boundary, person.presence.language)}});
  Json spells = Json::array();
  for (const HardSpell& spell : current_hard_spells(person))
    spells.push_back({{"until", person.zone().iso(spell.until)}, {"words", spell.cause}});
  Json usage = Json::array();
  for (const reading::DayUsage& day : reading::usage_by_day(person)) {
    usage.push_back(day);
    usage.back()["day"] = format_day(day.day);
  }
  const auto total = person.db.value<int64_t>("SELECT count(*) FROM journal WHERE person = ?", person.id);
  Json section = paging(query, kChangesOnThePage, static_cast<size_t>(total.value_or(0)));
  section.update({{"rows", change_rows(person, query.skip)},
                  {"boundaries", boundaries},
                  {"spells", spells},
                  {"temporary", describe_temporary(person)},
                  {"usage", usage}});
  return section;
}

CommandReply gentle_command(Transaction& tx, std::string_view words) {
  if (value_of("care.switch", fold(words)) != "off") return invalid(tx.person.say("page.error.gentle"));
  const Change better = require(parse_change(tx, {{"type", "mood"}, {"level", "better"}}));
  return apply_change(tx, better, tx.source(Reader::user)).map([&](const Applied& applied) {
    return applied.summary.empty() ? tx.person.say("care.unchanged") : applied.summary;
  });
}

}  // namespace kith
