#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/names.h"

namespace kith {

enum class Language { en, zh_cn, zh_tw };
constexpr auto names_of(Language /*unused*/) { return names("en", "zh-CN", "zh-TW"); }

/// Byte positions in folded text.
struct Span {
  size_t begin = 0;
  size_t end = 0;

  bool empty() const { return begin >= end; }
  bool overlaps(Span other) const { return begin < other.end && other.begin < end; }
  std::string_view of(std::string_view text) const { return text.substr(begin, empty() ? 0 : end - begin); }
};

/// Text in the one form that phrases are matched against: lower case, plain widths and punctuation, no accents or
/// apostrophes, single spaces, and simplified characters. It remembers where each part came from, so that what is
/// quoted back to the user is what they wrote.
class Text {
 public:
  explicit Text(std::string_view original);

  const std::string& original() const { return original_; }
  const std::string& folded() const { return folded_; }
  Span all() const { return {0, folded_.size()}; }
  std::string_view source(Span span) const;

 private:
  std::string original_;
  std::string folded_;
  std::vector<uint32_t> origins_;
};

std::string fold(std::string_view text);
/// The language of a message. `usual` decides where the message cannot, as for "ok" or for characters that both
/// Chinese scripts share.
Language detect_language(std::string_view text, Language usual);

/// The parts of folded text between punctuation marks; `sentences` ignores commas.
std::vector<Span> clauses(std::string_view folded);
std::vector<Span> sentences(std::string_view folded);

/// Words, single Chinese characters and emoji of folded text; with `marks`, punctuation too.
std::vector<std::string_view> tokens(std::string_view folded, bool marks = false);

}  // namespace kith
