#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kith {

/// A set of two bits: one for the letters a to z, and one for all that lies beyond ASCII.
using Alphabets = uint8_t;

/// A text, with a set of its runs of three bytes from which most absent words can be told without a search.
class SearchedText {
 public:
  /// The result is valid until this thread asks about another text.
  static const SearchedText& of(std::string_view text);

  bool has(Alphabets alphabets) const { return (alphabets_ & alphabets) == alphabets; }

 private:
  friend class Clues;
  static constexpr size_t kRuns = 4096;
  static uint16_t run_at(std::string_view text, size_t at);

  std::string text_;
  std::bitset<kRuns> runs_;
  Alphabets alphabets_ = 0;
};

/// The literal words that a regular expression needs. `(?:cancel|drop) (?:the )?\w+ alarm` needs "cancel" or "drop",
/// and " alarm". Most texts lack them, so most expressions never have to be compiled, and the rest seldom run.
/// RE2's own FilteredRE2 does not serve, since it compiles every expression first.
class Clues {
 public:
  /// Rules out no text.
  Clues() = default;
  /// Takes RE2's syntax. It rules out no text if the expression has something that it does not know, or ignores case.
  explicit Clues(std::string_view expression);

  /// False only if the expression matches nowhere in the text.
  bool allow(const SearchedText& text) const { return nodes_.empty() || holds(0, text); }
  /// Those that every match has. This alone rules out most of another language's expressions.
  Alphabets alphabets() const { return nodes_.empty() ? 0 : alphabets_at(0); }

 private:
  class Reader;
  enum class Kind : uint8_t { all, any, word, digit };
  /// The nodes are a tree, in which each is followed by its children.
  struct Node {
    Kind kind;
    uint8_t length = 0;
    uint16_t first_run = 0;
    /// For a word, its place in `words_`. For `all` and `any`, how many nodes lie below.
    uint32_t number = 0;
  };

  bool holds(size_t at, const SearchedText& text) const;
  Alphabets alphabets_at(size_t at) const;

  std::vector<Node> nodes_;
  std::string words_;
};

}  // namespace kith
