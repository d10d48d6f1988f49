#pragma once

#include "core/person/person_context.h"

namespace kith {

/// When a question was last put to the user.
struct AskedAt {
  /// How many messages the user had sent by then.
  int64_t turn = 0;
  Instant at;
};
void to_json(Json& out, const AskedAt& asked);
void from_json(const Json& in, AskedAt& asked);

/// A question whose yes counts only if the user has had a turn in which to give it. This keeps an agent from
/// answering on the user's behalf, and an old question from claiming a yes that was meant for something else.
struct Question {
  store::Document<AskedAt> document;
  /// How many of the user's messages after the question can answer it.
  int64_t messages = 1;
  /// How long the question stands, if time matters too.
  std::optional<Seconds> lifetime;

  /// Records that the question is being put in this turn.
  void ask(PersonContext& person) const;
  bool was_ever_asked(const PersonContext& person) const;
  /// Whether the user's latest message can be the answer.
  bool accepts_answer(const PersonContext& person) const;
  /// Whether a slash command can be the answer. A command does not count as a message, so it stands for the next one.
  bool accepts_command(const PersonContext& person) const;
};

}  // namespace kith
