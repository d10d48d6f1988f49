#pragma once

#include <optional>

#include "core/features/claworld/event.h"
#include "core/features/claworld/privacy.h"
#include "core/features/claworld/service.h"
#include "core/person/person_context.h"

// One turn of a chat with a peer.
namespace kith::claworld {

/// What is needed to write our next message, and to check it.
struct ChatPrompt {
  /// It holds the chat and the open part of the owner's Claworld profile, and nothing else that Kith knows.
  Completion completion;
  /// The owner's limits, the chat's briefs, and what the two sides have said.
  std::string limits, briefs, said;
  Strings own_lines;
};

/// Records what the peer said, and gives the question for the model, or nothing once the chat has had its turns.
/// A profile that could not be read is a failure only if an answer has to be written.
std::optional<ChatPrompt> record_peer_turn(PersonContext& person, const Account& account, const Event& event,
                                           const Result<Profile>& owner_profile);
/// Has the model write an answer that is safe to send to the peer. An error means that the model failed, and not that
/// it chose to stay silent.
Result<Answer> write_answer(const Service& service, const Event& event, const ChatPrompt& question);
/// Records the answer before it is sent, since the notice that the chat has ended can follow at once. The last answer
/// that a chat is allowed also asks to end the chat.
Answer record_answer(PersonContext& person, const Account& account, const Event& event, Answer answer);

void accept_delivery(const Service& service, const Event& event);
/// Sending it again is harmless, since the service takes one answer for a delivery.
ToolResult send_answer(const Service& service, const Event& event, const Answer& answer);

}  // namespace kith::claworld
