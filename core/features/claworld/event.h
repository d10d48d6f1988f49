#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/base/strings.h"

namespace kith::claworld {

inline constexpr std::string_view kManagementLane = "management";

/// The ids by which an event or a report is looked up. They are never shown to the owner.
struct Refs {
  std::string world, chat, conversation, peer;

  /// The ids that are not empty, under the names that the service uses.
  Json describe() const;
};
KITH_JSON(Refs, world, chat, conversation, peer)

/// Our one answer to a delivery: words, or else the reason for silence.
struct Answer {
  std::string text, silence;
  bool closes = false;
  /// The text is a stock line, because what the model wrote was not for the peer.
  bool withheld = false;
};
KITH_JSON(Answer, text, silence, closes, withheld)

/// A frame from the relay that calls for a turn.
struct Event {
  /// Its position in the inbox, and how many attempts have been made to handle it.
  int64_t number = 0;
  int attempts = 0;

  std::string id, name, session;
  /// Every copy of the same event has the same key, by which repeats are recognised.
  std::string key;
  Refs refs;
  /// The service's brief, and the words to act on. Both may hold a stranger's text.
  std::string context, text;
  /// Its related objects, as JSON.
  std::string related;
  bool delivery = false, kickoff = false, wants_answer = false, wants_acceptance = false;

  // What has been done about it, kept so that a second attempt repeats nothing.
  std::optional<Answer> answer;
  Strings approaches;
  bool called_tool = false;

  /// A value of the phrase table `claworld.event`, or else `other`.
  std::string kind() const;
  bool for_management() const { return session.starts_with("management:") || contains(session, ":management:"); }
  /// Events of one lane are handled one at a time, in order.
  std::string lane() const { return for_management() ? std::string(kManagementLane) : "chat " + session; }
  /// The id of the chat under which its words are recorded.
  const std::string& chat() const { return refs.chat.empty() ? session : refs.chat; }
};
KITH_JSON(Event, id, name, session, key, refs, context, text, related, delivery, kickoff, wants_answer,
          wants_acceptance, answer, approaches, called_tool)

/// An error says why the frame is passed over, in words that are safe to log.
Result<Event> read_event(const Json& frame, const std::string& me);

}  // namespace kith::claworld
