#include "core/runtime/transaction.h"

#include "core/language/own_words.h"
#include "core/outreach/outbox.h"

namespace kith {

Transaction::Transaction(PersonContext& person, const Registry& registry) : person(person), registry(registry) {
  publish(TransactionBegan{});
}

ChangeSource Transaction::source(Reader reader, std::string_view words) const {
  return {reader, std::string(words), words.empty() ? "" : own_words(fold(words)), person.presence.turn, person.now};
}

void Transaction::change_settings(const Json& changes) {
  if (changes.empty()) return;
  const SettingsChanged event{person.zone(), person.settings.stated.contains("timezone")};
  person.change_settings(changes);
  outreach::set_consent(person, outreach::Purpose::check_in, person.settings.check_ins);
  outreach::release_holds(person);
  publish(event);
}

Strings Transaction::stop_messages() {
  change_settings({{"proactive_care", false}});
  Strings remaining;
  publish(MessagesStopped{remaining});
  return remaining;
}

std::string stop_messages_command(Transaction& tx) {
  Strings lines = tx.stop_messages();
  if (!lines.empty()) lines.insert(lines.begin(), tx.person.say("care.remaining"));
  lines.insert(lines.begin(), tx.person.say("care.stopped"));
  return join(lines, "\n");
}

}  // namespace kith
