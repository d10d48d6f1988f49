#include "core/app/forgotten_subject.h"

#include "core/app/turn.h"
#include "core/runtime/erasure.h"

namespace kith {
namespace {

bool any_text_mentions(const Json& value, const SubjectForgotten& forgotten) {
  if (value.is_string()) return forgotten.mentions(value.get_ref<const std::string&>());
  return value.is_structured() &&
         std::any_of(value.begin(), value.end(), [&](const Json& each) { return any_text_mentions(each, forgotten); });
}

/// Returns the numbers of the turns that went.
std::vector<int64_t> erase_waiting_turns(PersonContext& person, const SubjectForgotten& forgotten) {
  std::vector<int64_t> said;
  std::vector<int64_t> replied;
  for (auto rows = person.db.query("SELECT turn, text, reply FROM turns WHERE person = ?", person.id); rows.next();) {
    if (forgotten.mentions(rows.text(1))) said.push_back(rows.get<int64_t>(0));
    if (forgotten.mentions(rows.text(2))) replied.push_back(rows.get<int64_t>(0));
  }
  for (const int64_t turn : said) person.db.run("DELETE FROM turns WHERE person = ? AND turn = ?", person.id, turn);
  for (const int64_t turn : replied)
    person.db.run("UPDATE turns SET reply = '' WHERE person = ? AND turn = ?", person.id, turn);
  return said;
}

void erase_journal_entries(PersonContext& person, const SubjectForgotten& forgotten,
                           const std::vector<int64_t>& turns) {
  std::vector<std::pair<int64_t, std::string>> found;
  for (auto rows = person.db.query("SELECT number, subject, turn, quote, summary, undo FROM journal WHERE person = ?",
                                   person.id);
       rows.next();) {
    const bool quotes_erased_turn = has(turns, rows.get<int64_t>(2)) && !rows.text(3).empty();
    if (quotes_erased_turn || forgotten.mentions(rows.text(3)) || forgotten.mentions(rows.text(4)) ||
        any_text_mentions(rows.get<Json>(5), forgotten))
      found.emplace_back(rows.get<int64_t>(0), rows.text(1));
  }
  for (const auto& [number, subject] : found) {
    person.db.run("DELETE FROM journal WHERE person = ? AND number = ?", person.id, number);
    // The other changes to the same thing describe it too, in words that may not name the subject.
    if (!subject.empty()) erase_changes_to(person, subject);
  }
}

/// The rows stay, because the limits on messages count them.
void erase_sent_texts(PersonContext& person, const SubjectForgotten& forgotten) {
  std::vector<int64_t> ids;
  for (auto rows = person.db.query("SELECT id, text FROM sends WHERE person = ?", person.id); rows.next();) {
    if (forgotten.mentions(rows.text(1))) ids.push_back(rows.get<int64_t>(0));
  }
  for (const int64_t id : ids) person.db.run("UPDATE sends SET text = '', answered = 1 WHERE id = ?", id);
}

void erase_from_last_turn(PersonContext& person, const SubjectForgotten& forgotten) {
  auto last = person.find(kLastTurn);
  if (!last) return;
  // A note may quote anything that was erased, so only those that carry no quotation of an earlier time stay.
  std::erase_if(last->notes, [&](const ContextNote& note) {
    return note.rank >= ContextNote::Rank::thread || forgotten.mentions(note.text);
  });
  if (any_text_mentions(last->result, forgotten)) last->result = describe(TurnOutcome());
  person.save(kLastTurn, *last);
}

}  // namespace

void register_forgotten_subject(Registry& registry) {
  registry.subscribe<SubjectForgotten>([](Transaction& tx, const SubjectForgotten& forgotten) {
    erase_journal_entries(tx.person, forgotten, erase_waiting_turns(tx.person, forgotten));
    erase_sent_texts(tx.person, forgotten);
    erase_from_last_turn(tx.person, forgotten);
  });
}

}  // namespace kith
