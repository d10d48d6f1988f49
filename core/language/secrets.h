#pragma once

#include <string>
#include <string_view>

namespace kith {

/// Replaces keys, tokens and passwords with a mark such as `<REDACTED:API_KEY>`. Doing it twice changes nothing more.
std::string redact(std::string_view text);
inline bool holds_secret(std::string_view text) { return redact(text) != text; }

}  // namespace kith
