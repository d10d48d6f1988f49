#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/language/text.h"

// The phrases of `data/phrases/`, whose format `docs/language.md` gives. A line is compiled when a text
// first has the words that it needs.
namespace kith {

/// A place where a pattern matched. It refers to the searched text, which has to outlive it.
struct Match {
  Span span;
  std::string_view text;
  std::vector<std::pair<std::string_view, Span>> groups;

  /// The named group; empty if it took no part.
  Span where(std::string_view group) const;
  std::string_view operator[](std::string_view group) const { return where(group).of(text); }
  bool has(std::string_view group) const { return !where(group).empty(); }
};

class Pattern {
 public:
  struct Lines;

  explicit Pattern(const std::string& expression);
  explicit Pattern(std::shared_ptr<const Lines> lines) : lines_(std::move(lines)) {}

  bool in(std::string_view text) const;
  bool is(std::string_view text) const;
  std::optional<Match> find(std::string_view text, size_t from = 0) const;
  std::vector<Match> find_all(std::string_view text) const;
  std::string replace(std::string text, std::string_view with) const;

 private:
  std::shared_ptr<const Lines> lines_;
};

/// Any line of the section, in any language.
const Pattern& phrase(std::string_view section);
/// The one regular expression that `phrase` stands for.
std::string phrase_expression(std::string_view section);
/// The section's lines one by one, for grammars in which order matters.
const std::vector<Pattern>& rules(std::string_view section);
/// In a section of `value = pattern` lines, the first value whose pattern is the whole text, or is found in it.
std::optional<std::string> value_of(std::string_view section, std::string_view text);
std::optional<std::string> value_in(std::string_view section, std::string_view text);
/// Every value whose pattern is found in the text.
Strings values_in(std::string_view section, std::string_view text);
/// The section's lines as they are written.
const Strings& phrase_lines(std::string_view section);
Strings phrase_sections(std::string_view prefix);

}  // namespace kith
