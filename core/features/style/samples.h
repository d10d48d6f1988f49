#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/base/strings.h"

// The first stage of the filter: from what was collected to what the user wrote.
namespace kith::style {

inline constexpr size_t kMostMessages = 200'000;
inline constexpr size_t kLongestSampleBytes = 20'000;

/// A message as its source gives it.
struct Message {
  std::string text;
  /// Every name that the source has for its sender, the most readable first.
  Strings sender;
  /// Whether the user sent it, where the source itself says.
  std::optional<bool> mine;
  bool automatic = false;
  /// In an unknown character set, or damaged.
  bool unreadable = false;
};
using Messages = std::vector<Message>;

/// How many messages were left out, by reason.
using LeftOut = std::map<std::string, size_t>;

/// The messages of one file or call.
struct Batch {
  std::string origin;
  Messages messages;
  /// Holds both sides of a conversation, so that a lone sender may well be the other side.
  bool conversation = false;
};

/// Settles `mine` for every message, by `me` or else by what the source says. It never guesses among senders.
Result<> mark_own(Batch& batch, const Strings& me);

/// The user's own words, redacted, each once: without quotations, signatures, automatic and trivial messages.
Strings own_samples(const Messages& messages, LeftOut& left_out);

/// With marks in place of secrets, mail addresses, and phone or account numbers.
std::string without_private_details(std::string_view text);
/// Redacted text without links and redaction marks, which are nobody's style.
std::string prose_of(std::string_view text);
/// Words in folded text. Two Chinese characters count as one.
size_t count_words(std::string_view folded);
/// At most `count` samples, evenly spaced.
Strings spread(const Strings& samples, size_t count);

}  // namespace kith::style
