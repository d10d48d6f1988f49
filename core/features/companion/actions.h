#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/features/companion/state.h"
#include "core/runtime/caller.h"

// What the user can change about their companion. The tool and the commands both come through here.
namespace kith::companion {

enum class Action {
  enable,
  disable,
  status,
  personas,
  switch_persona,
  schedule,
  stop,
  remember,
  fulfil,
  memories,
  correct,
  soul,
  romance,
  export_data,
  channel
};
constexpr auto names_of(Action /*unused*/) {
  return names("enable", "disable", "status", "personas", "switch", "schedule", "stop", "remember", "fulfil",
               "memories", "correct", "soul", "romance", "export", "channel");
}

/// What `Action::remember` can be given.
enum class Remembered { joke, story, promise, gift, first, birthday, fact, nickname, stress, comfort };
constexpr auto names_of(Remembered /*unused*/) {
  return names("joke", "story", "promise", "gift", "first", "birthday", "fact", "nickname", "stress", "comfort");
}

/// A set of greeting types. In JSON it is one name or a list of names, and `all` stands for every type.
struct GreetingTypes {
  std::vector<Greeting> types;

  static Result<GreetingTypes> parse(const Strings& wanted);
};
void to_json(Json& out, const GreetingTypes& set);
void from_json(const Json& in, GreetingTypes& set);

/// The arguments of `kith_companion`. Its manifest says which of them each action takes.
struct Request {
  Action action = Action::status;
  std::optional<std::string> persona;
  std::optional<GreetingTypes> types;
  std::optional<Greeting> type;
  std::optional<std::string> time;
  std::optional<Minutes> jitter_minutes;
  std::optional<Remembered> kind;
  std::optional<std::string> text;
  std::optional<Dimension> dimension;
  bool enabled = true;
  bool adult = false;
};
KITH_JSON(Request, action, persona, types, type, time, jitter_minutes, kind, text, dimension, enabled, adult)

/// Makes the change that the request asks for, saves it and plans the greetings again. An error changes nothing, and
/// neither does an action that only shows something.
Result<> perform(Companion& companion, const Request& request, Role role);

}  // namespace kith::companion
