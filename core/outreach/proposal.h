#pragma once

#include <optional>
#include <string>

#include "core/person/person_context.h"

namespace kith::outreach {

/// In order of priority. A `loose_reminder` was asked for without a time of day, so it waits for a waking hour.
enum class Purpose { reminder, loose_reminder, report, check_in, greeting };
constexpr auto names_of(Purpose /*unused*/) {
  return names("reminder", "loose_reminder", "report", "check_in", "greeting");
}
constexpr bool is_reminder(Purpose purpose) { return purpose <= Purpose::loose_reminder; }

/// A message that a feature would like to send. It holds no text, because the text is written at the time of sending.
struct Proposal {
  /// What it is about, such as `kith_12`. A subject has one proposal at a time.
  std::string subject;
  Purpose purpose = Purpose::reminder;
  Instant due_at;
  std::optional<Instant> expires_at;
  bool consented = true;
  int failures = 0;
};
KITH_JSON(Proposal, subject, purpose, due_at, expires_at, consented, failures)

/// How a proposal would be worded now.
struct Draft {
  /// A follow-up kind, a greeting type, or `report`.
  std::string kind;
  Language language = Language::en;
  /// What the message has to name, in words that are safe to send.
  std::string matter;
  std::string builtin;
  /// What a model is told in order to word it. Empty where `builtin` goes as it is.
  std::string brief;
  /// It was made for someone who is having a hard time.
  bool gentle = false;
  /// The words by which notes are chosen for the wording, if `matter` is empty.
  std::string search_words;
  /// Set for a greeting that a check-in may stand in for. The check-in then opens with these words, if there are any.
  std::optional<std::string> salutation;
};

/// The features that make proposals, as outreach sees them.
class Proposers {
 public:
  virtual ~Proposers() = default;
  /// Nothing if the subject no longer calls for a message.
  virtual std::optional<Draft> draft(const Proposal& proposal) = 0;
  /// The message has been handed to the host, or has been given up for good.
  virtual void settled(const Proposal& proposal, bool sent) = 0;
  /// The host could not deliver it. If it still stands, propose it again with the same `due_at`.
  virtual void returned(const Proposal& proposal) = 0;
  /// For a subject that has several times, the first of those from `from` on that the user named.
  virtual std::optional<Instant> next_named_time(const Proposal& proposal, Instant from) = 0;
  /// The voice in which to word messages, for a prompt.
  virtual std::string voice() = 0;
};

}  // namespace kith::outreach
