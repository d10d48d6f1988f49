#pragma once

#include "core/person/person_context.h"
#include "core/runtime/registry.h"

namespace kith {

/// One transaction's work for one person. A feature gets it in every handler that runs under the engine's lock, and
/// reaches the other features only through it: by publishing an event, or by applying a change.
class Transaction {
 public:
  Transaction(PersonContext& person, const Registry& registry);

  template <typename Event>
  void publish(const Event& event) {
    registry.publish(*this, typeid(Event), &event);
  }

  /// The transaction's one object of this type, which is made from the transaction when it is first asked for. A
  /// feature keeps its loaded state here, so that its handlers share one copy.
  template <typename T>
  T& state() {
    std::shared_ptr<void>& held = states_[typeid(T)];
    if (!held) held = std::make_shared<T>(*this);
    return *static_cast<T*>(held.get());
  }

  /// The source of a change that rests on the user's latest message. `words` is that message, if the reader has it.
  ChangeSource source(Reader reader, std::string_view words = {}) const;

  /// Stores settings without journaling them. Takes the result of `check_settings`.
  void change_settings(const Json& changes);
  /// Ends check-ins, and whatever else the user did not ask for one by one. Returns a line for each reminder that
  /// still stands.
  Strings stop_messages();

  PersonContext& person;
  const Registry& registry;
  /// The person has confirmed that they want to be forgotten, which happens once this transaction has ended.
  bool forgetting = false;
  /// What the call still has to do once the commit and its effects are over. Unlike an effect, such a step may begin
  /// transactions of its own, and its failure fails the call.
  std::vector<std::function<void(Runtime&)>> next_steps;

 private:
  std::map<std::type_index, std::shared_ptr<void>> states_;
};

/// Stops messages as `/care stop` does, and gives that command's reply.
std::string stop_messages_command(Transaction& tx);

}  // namespace kith
