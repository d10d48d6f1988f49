#pragma once

#include "core/features/style/state.h"

// The user's messages to the agent, as a source that needs no export. They are kept in the database alone, so they go
// when the person is forgotten and travel with their export.
namespace kith::style {

/// The channel that is learned from them. It stands in for any channel that has no style of its own.
inline constexpr const char* kOwnChannel = "agent-chat";
inline constexpr size_t kMostOwnMessages = 200;
/// With fewer, no style is learned unasked.
inline constexpr size_t kFewestOwnMessages = 20;

/// The newest last.
Strings own_messages(const PersonContext& person);

/// With consent, keeps a message that is plainly the user's own typing. `is_request` says that it told Kith what to do.
void hear_own_message(PersonContext& person, const Text& message, bool is_request);

/// As `settle_consent`, for this source, which has a question of its own. A no removes the messages and their style.
Consent settle_own_consent(PersonContext& person, std::optional<bool> answer, bool from_agent);

void drop_own_messages(PersonContext& person);

}  // namespace kith::style
