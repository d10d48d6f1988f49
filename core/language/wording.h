#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/strings.h"
#include "core/base/time.h"
#include "core/language/text.h"

// Everything that Kith says, from `data/wording/`.
namespace kith {

using Blanks = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// Fills each `{name}` in one pass, so that a value is never read as a template.
std::string fill(std::string_view form, Blanks blanks);
/// The entry's lines together.
std::string say(Language language, std::string_view entry, Blanks blanks = {});
/// One of the entry's lines, chosen by `seed`.
std::string say_one(Language language, std::string_view entry, uint64_t seed, Blanks blanks = {});
const Strings& wording_lines(Language language, std::string_view entry);
Strings wording_entries(Language language);

/// A short name such as "Tue".
std::string weekday_name(Language language, LocalDay day);
/// "Tue 5 Jan, 15:00", with the year if it is not the present one.
std::string say_time(Language language, const Zone& zone, Instant at, Instant now);
/// A length of time in words, such as "3 hours".
std::string say_span(Language language, Seconds span);
/// Someone's words for a prompt: one line, cut to length, inside marks that they cannot close.
std::string quote(std::string_view words, size_t characters);

}  // namespace kith
