#include "core/features/style/own_messages.h"

#include "core/language/phrases.h"

namespace kith::style {
namespace {

constexpr std::string_view kOwnMessagesDocument = "style.own_messages";
/// Anything longer is more often pasted than typed.
constexpr size_t kLongestTypedBytes = 400;

/// Messages are plentiful, so one that is in any doubt is passed over whole.
bool is_plainly_typed(const Text& message) {
  const std::string& text = message.original();
  return text.size() <= kLongestTypedBytes && !phrase("style.not_typed").in(trim(message.folded())) &&
         without_private_details(text) == text;
}

}  // namespace

Strings own_messages(const PersonContext& person) { return person.load_as<Strings>(kOwnMessagesDocument); }

void drop_own_messages(PersonContext& person) { person.save(kOwnMessagesDocument, nullptr); }

void hear_own_message(PersonContext& person, const Text& message, bool is_request) {
  if (State::load(person).own_consent != true) return;
  // Any of the kept messages may hold what the user wants forgotten.
  if (phrase("style.asks_to_forget").in(message.folded())) return drop_own_messages(person);
  if (is_request || person.in_crisis() || !is_plainly_typed(message)) return;
  LeftOut left_out;
  const Strings usable = own_samples({{message.original()}}, left_out);
  Strings kept = own_messages(person);
  if (usable.empty() || has(kept, usable.front())) return;
  if (kept.size() >= kMostOwnMessages) kept.erase(kept.begin());
  kept.push_back(usable.front());
  person.save(kOwnMessagesDocument, kept);
}

Consent settle_own_consent(PersonContext& person, std::optional<bool> answer, bool from_agent) {
  State state = State::load(person);
  const Consent consent = take_answer(state.own_consent, state.own_asked_in_turn, person, answer, from_agent);
  state.save(person);
  if (answer == false) forget_channel(person, kOwnChannel);
  return consent;
}

}  // namespace kith::style
