#pragma once

#include <optional>

#include "core/claworld/event.h"
#include "core/claworld/service.h"
#include "core/settings/scene.h"

// One turn of a chat with a peer.
namespace kith::claworld {

/// Records what the peer said, and gives the question for the model, or nothing once the chat has had its turns.
/// The question holds the chat and the owner's Claworld profile, and nothing else that Kith knows.
std::optional<Completion> hear_peer(Scene& scene, const Account& account, const Event& event);
/// Makes the model's words fit for the peer, and records them before they are sent: the end notice can follow at once.
Answer word_answer(Scene& scene, const Account& account, const Event& event, std::string_view words);

void accept_delivery(const Service& service, const Event& event);
/// Sending it again is harmless, since the service takes one answer for a delivery.
Reply send_answer(const Service& service, const Event& event, const Answer& answer);

}  // namespace kith::claworld
