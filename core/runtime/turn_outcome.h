#pragma once

#include <optional>
#include <vector>

#include "core/base/json.h"
#include "core/base/strings.h"

namespace kith {

/// What the rules made of a message: nothing, something worth knowing, or something to follow up.
enum class MessageRoute { casual, staged, tracked };
constexpr auto names_of(MessageRoute /*unused*/) { return names("casual_chat", "staged_memory", "tracked_followup"); }

enum class FollowUpKind { parked_topic, watchful_state, delegated_task, sensitive_event };
constexpr auto names_of(FollowUpKind /*unused*/) {
  return names("parked_topic", "watchful_state", "delegated_task", "sensitive_event");
}

/// How serious a message is: ordinary, about a weighty event that is still to come, or about trouble that has struck.
enum class Gravity { light, event_ahead, trouble };

/// What the rules did with one message of the user's. Each rule adds its part, features read the whole, and the
/// caller of `intercept_message` gets it as the result.
struct TurnOutcome {
  /// The text of the earlier message that this one quotes, or empty. It is set before the rules run, and it is not
  /// the user's own words.
  std::string reply_to;
  MessageRoute route = MessageRoute::casual;
  std::optional<FollowUpKind> kind;
  Gravity gravity = Gravity::light;
  /// The follow-ups that the message began or added to, already in the form in which callers see them.
  std::vector<Json> hooks;
  /// The ids of the items that the message closed or moved.
  Strings closed, moved;
  /// The settings that the message states, key by key.
  Json settings_changed = Json::object();
  /// The message asks about settings or changes them, so it is unlikely to be news.
  bool about_settings = false;
  /// The whole message was a command in plain words, which has been carried out.
  bool was_command = false;
  /// The user may be at risk of harming themselves. No feature keeps the words of such a message.
  bool crisis = false;
  /// The message may show such a risk, but the rules are unsure. The reading decides, and the words are never quoted
  /// back.
  bool possible_risk = false;
  /// The rules left a request, or part of one, to the model, and a note tells the agent so.
  bool handed_over = false;
  /// Why a request set nothing.
  std::vector<Error> problems;
};

/// The result of `intercept_message`.
Json describe(const TurnOutcome& outcome);

}  // namespace kith
