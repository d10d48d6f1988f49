#pragma once

#include <optional>
#include <string>

#include "core/base/files.h"
#include "core/base/host.h"
#include "core/features/claworld/actions.h"

// What keeps the owner's private words from peers. A model that talks to a stranger can be talked into anything, so it
// is not given what is private, and what it writes is compared with what it was given.
namespace kith::claworld {

inline constexpr size_t kLongestLine = 4000;

/// `PROFILE.md`, divided into what a peer may learn and the owner's limits, which no peer may.
struct Profile {
  std::string open, limits;
};
Profile read_profile(const Path& workspace);

/// What a model wrote for other people, without its thinking and without secrets. Nothing means that it chose to say
/// nothing, and an error that it gave no answer.
Result<std::optional<std::string>> message_in(const Account& account, const std::string& words);

/// Asks whether a message keeps to the limits. The model that sees them answers with a verdict, and never to a peer.
Result<bool> keeps_limits(Host& host, const std::string& limits, const std::string& message);

/// Refuses an action of the owner's agent that would carry something private to other people. Its words are compared
/// with the owner's notes, and then a model holds their meaning against the owner's limits.
ToolResult check_outgoing(const Service& service, const Path& workspace, const Action& action, const Json& args);

}  // namespace kith::claworld
