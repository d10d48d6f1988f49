#include "core/app/reading/answer.h"

#include <set>

#include "core/app/reading/evidence.h"
#include "core/app/reading/notices.h"
#include "core/runtime/journal.h"

namespace kith::reading {
namespace {

constexpr size_t kMostChangesAReading = 40;
/// The fields in which a change names something that the model was shown.
constexpr std::array<const char*, 2> kIdFields{"id", "replaces"};

/// Replaces the short ids that the model was shown with the real ones.
Result<> resolve_ids(const PersonContext& person, const Shown& shown, Json& fields) {
  for (const char* key : kIdFields) {
    if (!fields.contains(key) || fields[key].is_null()) continue;
    const auto known = fields[key].is_string() ? shown.brief.ids.find(fields[key]) : shown.brief.ids.end();
    if (known == shown.brief.ids.end()) return invalid("the id was not shown");
    const auto latest = changes_to(person, known->second, 1);
    if (!latest.empty() && latest[0].id > shown.last_change && latest[0].reader != Reader::reading)
      return invalid("it has changed since it was shown");
    fields[key] = known->second;
  }
  return {};
}

/// Whether the rules or the agent had already acted on the subject in that very turn, and so told the user otherwise.
bool corrects_earlier_reader(const PersonContext& person, const ChangeSource& source, const Applied& applied) {
  const auto done = changes_from_turn(person, source.turn);
  return !source.handed_over && std::any_of(done.begin(), done.end(), [&](const JournalEntry& entry) {
    return entry.subject == applied.subject && entry.reader != Reader::reading && !entry.undone;
  });
}

}  // namespace

Result<Proposed> check_proposed(const Transaction& tx, const Shown& shown, Json fields) {
  if (!fields.is_object() || !fields["quote"].is_string()) return invalid("the change quotes nothing");
  auto source = find_quote(shown.turns, fields["quote"]);
  if (!source) return invalid("the user did not write the quote");
  fields.erase("quote");
  if (auto resolved = resolve_ids(tx.person, shown, fields); !resolved) return tl::unexpected(resolved.error());
  auto change = parse_change(tx, std::move(fields));
  if (!change) return tl::unexpected(change.error());
  const bool risky = std::any_of(shown.turns.begin(), shown.turns.end(),
                                 [&](const Turn& turn) { return turn.number == source->turn && turn.possible_risk; });
  if (risky && !change_manifest(change->type())->value("allowed_with_risk", false))
    return invalid("words that may show a risk are not kept");
  return Proposed{std::move(*change), std::move(*source)};
}

size_t apply_answer(Transaction& tx, Shown shown, const Json& changes) {
  PersonContext& person = tx.person;
  const int64_t last_turn = shown.turns.back().number;
  const int64_t first_turn =
      std::find_if(shown.turns.begin(), shown.turns.end(), [](const Turn& turn) { return !turn.is_read; })->number;
  // While the model was reading, the user may have had some of these words forgotten. If it took very long, another
  // reading may have dealt with them.
  std::erase_if(shown.turns, [&](const Turn& turn) {
    const auto kept = find_turn(person, turn.number);
    return !kept || kept->text != turn.text || kept->is_read != turn.is_read;
  });

  size_t applied_count = 0;
  std::map<int64_t, Strings> reminder_changes;
  std::set<int64_t> corrected_turns;
  for (size_t i = 0; i < std::min(changes.size(), kMostChangesAReading); ++i) {
    const auto proposed = check_proposed(tx, shown, changes[i]);
    if (!proposed) continue;
    const auto applied = apply_change(tx, proposed->change, proposed->source);
    if (!applied) {
      if (proposed->source.handed_over) tell_agent_of_refusal(person, proposed->source.quote, applied.error());
      continue;
    }
    ++applied_count;
    if (!applied->affects_reminder || applied->summary.empty()) continue;
    reminder_changes[proposed->source.turn].push_back(applied->summary);
    if (corrects_earlier_reader(person, proposed->source, *applied)) corrected_turns.insert(proposed->source.turn);
  }
  for (const auto& [turn, summaries] : reminder_changes) {
    for (const auto& summary : summaries) announce_change(person, summary, corrected_turns.contains(turn));
  }
  mark_read(person, last_turn);
  // An answer of which nothing held up is no evidence against what the rules took from those messages.
  if (changes.empty() || applied_count > 0) tx.publish(TurnsRead{first_turn, last_turn});
  return changes.size() - applied_count;
}

}  // namespace kith::reading
