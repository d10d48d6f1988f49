#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/language/time_phrase.h"

// The rules set a reminder only when every part of the request has a known role. These checks find the first part
// that has none, so that the agent can be told what is left.
namespace kith::followup {

/// Why the rules cannot act on a request. Each has a line named `left.<name>` in the wording files.
enum class Gap {
  unsure,
  no_time,
  vague_time,
  unread_time,
  other_time,
  anchor,
  which_day,
  which_half,
  repeat,
  condition,
  length
};
constexpr auto names_of(Gap /*unused*/) {
  return names("unsure", "no_time", "vague_time", "unread_time", "other_time", "anchor", "which_day", "which_half",
               "repeat", "condition", "length");
}

struct Leftover {
  Gap gap = Gap::unsure;
  /// The words in question.
  Span span;
};

/// A stretch of the message that asks for one thing.
struct Segment {
  Span span;
  /// The words that ask, such as "remind me". It is empty in a segment that shares the cue of the one before.
  Span cue;
  std::vector<TimePhrase> times;
};

/// Stands for words that have a role, so that no pattern reads them again or joins the words on either side.
inline constexpr char kAccounted = '\x01';
void strike_out(std::string& text, Span span);
/// Whether the words change neither when nor whether to remind, as "could you please" does not.
bool is_filler(std::string_view words);
/// The clauses of `text`. A mark that is struck out in `rest`, as the comma of "mon, wed" is, ends none.
std::vector<Span> unread_clauses(std::string_view text, std::string_view rest);

/// A repeat, a condition or a time word anywhere in the message that the grammar of times did not read.
std::optional<Leftover> unread_schedule(std::string_view text);

/// Accounts for the words around the cue and for each of the segment's times. `asked` is the time of the reminder,
/// and `used` holds the other times that went into it.
std::optional<Leftover> unaccounted(std::string_view text, const Segment& segment, const TimePhrase& asked,
                                    const std::vector<Span>& used);

}  // namespace kith::followup
