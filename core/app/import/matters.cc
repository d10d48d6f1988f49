#include "core/app/import/fate.h"
#include "core/app/import/run.h"
#include "core/base/utf8.h"
#include "core/features/followup/events/concern.h"
#include "core/features/followup/items/ledger.h"
#include "core/features/followup/rules/request.h"
#include "core/language/phrases.h"

namespace kith::importer {
namespace {

using followup::Item;
using followup::Origin;

/// The turn number of imported items. It lies far enough back that a bare "done" is never taken to mean one of them.
constexpr int64_t kTurnBeforeKith = -1000;
constexpr size_t kLongestListed = 80;

/// A task may send a message without consent to check-ins only if the user asked to be reminded of it.
void read_task(const PersonContext& then, const Text& words, const Matter& matter, Item& item) {
  item.matter = item.words;
  if (!matter.asked && !phrase("request.plain").in(words.folded())) return;
  item.origin = Origin::request;
  const auto requests = followup::read_requests(words, then.present());
  if (requests.size() != 1 || requests[0].repeats) return;
  if (!requests[0].matter.empty()) item.matter = requests[0].matter;
  const auto named = requests[0].when.value_or(std::nullopt);
  if (!named) return;
  item.due_at = named->at;
  item.precision = named->precision;
  item.time_words = requests[0].time_words;
}

/// The item as Kith would have made it on the day that the words were said.
Item item_for(const PersonContext& person, const Matter& matter) {
  const PersonContext then(person.db, person.folders, person.id, matter.said_at, person.host_zone, 0);
  const Text words(matter.words);
  Item item = followup::read_concern(then, named<followup::Kind>(name(matter.kind)), words);
  item.language = detect_language(matter.words, item.language);
  item.touched_turn = kTurnBeforeKith;
  if (matter.promised) item.origin = Origin::promise;
  if (item.kind == followup::Kind::delegated_task) read_task(then, words, matter, item);
  if (!matter.dated) item.event_at.reset();
  if (item.event_at > person.now) item.due_at = followup::check_in_time(then, item);
  const auto own_time = std::exchange(item.due_at, next_due(matter, item.due_at, person.now));
  // Only a time that the user named may fall in their quiet hours. A vague time waits for a waking hour.
  if (item.origin == Origin::request && item.due_at != own_time) item.precision = Precision::vague;
  return item;
}

/// Whether Kith already tracks this matter, because the user has told it the same thing themselves.
bool is_tracked(const followup::Ledger& ledger, const Item& item, Fate fate) {
  const auto alike = ledger.matching(item.terms());
  return std::any_of(alike.begin(), alike.end(), [&](const Item& known) {
    const bool same_time = fate != Fate::planned || known.due_at == item.due_at;
    return known.kind == item.kind && known.terms() == item.terms() && same_time;
  });
}

void keep_item(Run& run, Item& item, const Matter& matter, Fate fate) {
  if (fate != Fate::planned) item.due_at.reset();
  item.review_at = item.lapses_at();
  if (fate == Fate::staged) {
    item.stage = followup::Stage::candidate;
    item.review_at = matter.expires_at;
  } else if (fate == Fate::waiting) {
    item.status = followup::Status::parked;
    if (item.kind != followup::Kind::delegated_task) item.review_at = run.person.now + kMatterStaysFresh;
  }
  // Saving it as upkeep writes no line in the daily note, which is one of Continuity's files too.
  followup::ledger_of(run.tx).save(item, followup::Action::upkeep);
}

}  // namespace

void bring_matters(Run& run) {
  const PersonContext& person = run.person;
  for (const Matter& matter : run.history->matters) {
    Item item = item_for(person, matter);
    const Fate fate = fate_of(matter, item.due_at, person.now);
    const std::string day = format_day(person.zone().day(matter.said_at));
    if (fate == Fate::lapsed) {
      run.skip(matter.place, "lapsed", day);
      continue;
    }
    if (!run.is_new(matter.keys)) continue;
    if (is_tracked(followup::ledger_of(run.tx), item, fate)) {
      ++run.known;
      continue;
    }
    if (fate == Fate::noted) {
      run.tx.publish(FactLearned{say(item.language, "import.fact.said", {{"day", day}, {"text", item.words}}),
                                 "import:" + name(run.history->system),
                                 {"imported", "followup"}});
    } else {
      keep_item(run, item, matter, fate);
      run.follow_ups.push_back(describe(person, item));
    }
    const bool unconsented = fate == Fate::planned && !item.has_consent(person.settings);
    run.note("matter." + (unconsented ? "unconsented" : name(fate)),
             {{"id", std::to_string(item.id)},
              {"matter", shorten(item.words, kLongestListed)},
              {"day", day},
              {"when", person.say_time(item.due_at.value_or(person.now))}});
  }
}

}  // namespace kith::importer
