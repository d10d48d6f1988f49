#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/features/followup/rules/accounting.h"
#include "core/language/text.h"
#include "core/language/time_resolve.h"

namespace kith::followup {

/// One thing that the user asked to be reminded of.
struct Request {
  /// In their words; empty for "remind me about that".
  std::string matter;
  /// The same at full length, with its line breaks.
  std::string full_text;
  std::string time_words;
  /// Nothing if they named no time, and an error if they named one that cannot be met.
  Result<std::optional<Moment>> when;
  bool repeats = false;
  /// What the rules could not account for. With it, the other fields are only a guess.
  std::optional<Leftover> left;
};

inline constexpr size_t kLongestMatter = 300;
inline constexpr size_t kLongestReminder = 2000;

/// Text for a reminder to say: without secrets, control characters or empty lines.
std::string reminder_text(std::string_view words);

/// The requests of a message that is known to make at least one.
std::vector<Request> read_requests(const Text& message, const Present& present);

/// Whether the cue is the user's own request. "Tell me" is one only when a task follows, and a bare "reminder" only
/// when it opens a clause.
bool surely_asks(std::string_view text, const Segment& segment);
/// What a reminder says if its cue asks for an alarm or a timer, and otherwise nothing.
std::string name_of_alarm(const Text& message, Span cue);
/// Makes each link one word, whatever marks and numbers it holds.
std::string mask_links(std::string text);

/// The user's words for part of a message, without the spans in `cut` and without loose ends or secrets.
std::string words_from(const Text& message, Span span, std::vector<Span> cut);
/// The same, shortened and on one line.
std::string matter_from(const Text& message, Span span, std::vector<Span> cut = {});

}  // namespace kith::followup
