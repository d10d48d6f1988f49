#include "core/features/followup/rules/replies.h"

#include "core/features/followup/items/undo.h"
#include "core/features/followup/rules/reply_parts.h"
#include "core/language/own_words.h"

namespace kith::followup {
namespace {

constexpr size_t kLongestReply = 2000;
constexpr size_t kChangesNoted = 4;

}  // namespace

void apply_answer(Ledger& ledger, const Change& change, const Item& item, const Text& message, Answered& answered) {
  PersonContext& person = ledger.person;
  const auto applied = apply_change(ledger.tx, change, ledger.tx.source(Reader::rules, message.original()));
  if (!applied) return answered.doubtful.push_back(item);
  if (applied->summary.empty()) return;
  const bool closes = change.type() == ClosePlan::kType;
  const Item changed = ledger.find(item.id).value_or(item);
  (closes ? answered.closed : answered.moved).push_back(changed);
  if (answered.closed.size() + answered.moved.size() > kChangesNoted) return;
  const char* entry = changed.origin == Origin::request ? "note.changed" : closes ? "note.closed" : "note.event_moved";
  person.note(ContextNote::Rank::outcome, entry,
              {{"matter", quoted_matter(item)}, {"id", item.public_id()}, {"summary", applied->summary}});
}

Answered apply_reply(Ledger& ledger, const Text& message, bool is_request, std::string_view reply_to) {
  Answered answered;
  if (message.folded().size() > kLongestReply) return answered;
  const std::string folded = own_words(message.folded());
  Reply reply{message, folded, statements_of(folded), find_referents(ledger, folded), is_request};
  if (const auto quoted = reply_to.empty() ? std::nullopt : find_quoted_item(ledger, reply_to)) {
    reply.referents.items = {*quoted};
    reply.quotes = true;
  }
  if (!is_request) answered.restored = take_undo(ledger, folded, reply.said);
  if (!answered.restored.empty()) return answered;
  settle_reminders(ledger, reply, answered);
  for (const Item& item : reply.referents.items) {
    if (item.kind != Kind::delegated_task) settle_concern(ledger, item, reply, answered);
  }
  if (!is_request && ledger.person.settings.close_on_reply && answered.doubtful.empty())
    answered.doubtful = doubtful_reminders(ledger, reply, answered);
  return answered;
}

}  // namespace kith::followup
