#pragma once

#include <string>
#include <string_view>

#include "core/base/strings.h"

namespace kith::outreach {

struct Guarded {
  bool allow = true;
  /// What may be sent: the same text but for banned emoji, or nothing if it is stopped.
  std::string text;
  Strings reasons;
};

/// For a message that Kith is about to send unasked. It is stopped whole or passed whole, never patched.
Guarded guard_message(std::string_view text, const Strings& forbidden_emoji);
/// For an ordinary reply of the agent's, which loses nothing but Kith's own notes, ids and tickets.
Guarded guard_reply(std::string_view text);
/// Makes the user's own words fit to stand in a built-in message: the host acts on no token or markup in them.
std::string defuse(std::string_view words, const Strings& forbidden_emoji);

}  // namespace kith::outreach
