#include "core/features/style/own_messages.h"

#include "core/language/phrases.h"

namespace kith::style {
namespace {

constexpr store::Document<Strings> kOwnMessagesDocument{"style.own_messages"};
/// Anything longer is more often pasted than typed.
constexpr size_t kLongestTypedBytes = 400;

/// Whether the user clearly typed the message themselves. Messages are plentiful, so an uncertain one is skipped.
bool is_plainly_typed(const Text& message) {
  const std::string& text = message.original();
  return text.size() <= kLongestTypedBytes && !phrase("style.not_typed").in(trim(message.folded())) &&
         without_private_details(text) == text;
}

/// People word an instruction to an agent differently from a message to a person.
bool is_request(const TurnOutcome& outcome) {
  return outcome.kind == FollowUpKind::delegated_task || outcome.handed_over || outcome.was_command ||
         !outcome.settings_changed.empty();
}

}  // namespace

Strings own_messages(const PersonContext& person) { return person.load(kOwnMessagesDocument); }

void drop_own_messages(PersonContext& person) { person.erase(kOwnMessagesDocument); }

void keep_own_message(Transaction& tx, const UserMessage& event) {
  PersonContext& person = tx.person;
  const Text& message = event.text;
  if (person.load(kState).own_consent != true) return;
  // Any of the kept messages may hold what the user wants forgotten.
  if (phrase("style.asks_to_forget").in(message.folded())) return drop_own_messages(person);
  if (is_request(event.outcome) || event.outcome.possible_risk || person.in_crisis() || !is_plainly_typed(message))
    return;
  LeftOut left_out;
  const Strings usable = own_samples({{message.original()}}, left_out);
  Strings kept = own_messages(person);
  if (usable.empty() || has(kept, usable.front())) return;
  if (kept.size() >= kMostOwnMessages) kept.erase(kept.begin());
  kept.push_back(usable.front());
  person.save(kOwnMessagesDocument, kept);
}

void forget_own_messages_about(Transaction& tx, const SubjectForgotten& subject) {
  Strings kept = own_messages(tx.person);
  const size_t erased = std::erase_if(kept, subject.mentions);
  if (erased == 0) return;
  // The style can quote a favourite phrase from those messages. It is learned again from the rest when next needed.
  forget_channel(tx, kOwnChannel);
  if (!kept.empty()) tx.person.save(kOwnMessagesDocument, kept);
  subject.erased.push_back(tx.person.say("style.erased", {{"n", std::to_string(erased)}}));
}

}  // namespace kith::style
