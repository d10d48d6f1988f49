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

/// With consent, keeps a message that is plainly the user's own typing, and is neither a request nor a sign of risk.
void keep_own_message(Transaction& tx, const UserMessage& event);

/// Erases the kept messages that mention the subject, and the style that was learned from them.
void forget_own_messages_about(Transaction& tx, const SubjectForgotten& subject);

void drop_own_messages(PersonContext& person);

}  // namespace kith::style
