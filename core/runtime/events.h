#pragma once

#include <functional>

#include "core/language/text.h"
#include "core/runtime/turn_outcome.h"

// What features tell one another, and what `app` tells them. An event is published inside a transaction, and its
// subscribers run at once, in the order in which `app` registered their features.
namespace kith {

/// Comes first in every transaction for a person, so that what has expired is dealt with before anything reads it.
struct TransactionBegan {};

/// Comes last in every transaction, for a feature that gathers its writes and makes them once.
struct TransactionEnding {};

/// The user has sent a message, and the rules have read it. `presence.spoke_at` is still that of the message before.
struct UserMessage {
  const Text& text;
  const TurnOutcome& outcome;
};

/// The agent has answered the user. The text is empty if it answered nothing.
struct AgentReply {
  const Text& text;
};

enum class SessionReason { started_new, reset, idle, daily };
constexpr auto names_of(SessionReason /*unused*/) { return names("new", "reset", "idle", "daily"); }

struct SessionStarted {
  SessionReason reason;
};

/// `person.settings` already holds the new values.
struct SettingsChanged {
  Zone zone_before;
  /// Whether the user had ever given that zone. If not, it was only assumed.
  bool zone_was_stated;
  /// A trip or a shift has begun or ended at its planned time, and nobody has just said anything.
  bool by_itself = false;
};

/// The user has asked for no more messages. A feature stops what it sends unasked, and adds a line to `remaining`
/// for each message that the user asked for by name and that therefore still stands.
struct MessagesStopped {
  Strings& remaining;
};

/// A feature has learnt something about the person that is worth keeping as a note.
struct FactLearned {
  std::string text;
  /// Such as `followup:kith_12`.
  std::string source;
  Strings tags;
  /// True of the person from now on, as against something that happened once.
  bool lasting = false;
};

/// The model has read the user's messages with these turn numbers, and its changes have been applied. What the rules
/// only guessed from those messages, and the model did not confirm, can now go.
struct TurnsRead {
  int64_t first_turn;
  int64_t last_turn;
};

/// The user has asked Kith to forget one subject. Each feature erases what it keeps that `mentions` it, and adds to
/// `erased` a few words on what went, such as "2 follow-ups", which never quote the subject.
struct SubjectForgotten {
  std::function<bool(std::string_view text)> mentions;
  Strings& erased;
};

/// The user has told of a death without saying whose, and an earlier message shows who is meant.
struct DeathTold {
  /// Whom it is about, as the user wrote it earlier. It may be empty.
  std::string who;
  std::string words;
  bool of_pet = false;
};

/// The clock was far ahead and has been set back, so what was planned by it has to be planned again.
struct ClockWentBack {};

/// The person's rows are about to be deleted because they asked to be forgotten. A feature drops what it keeps of
/// them elsewhere in the database, such as a credential that no export holds.
struct PersonForgotten {};

}  // namespace kith
