#include "core/language/clues.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace kith {
namespace {

constexpr size_t kRunBytes = 3;
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kRepeatMarks = "?*+{";
constexpr std::string_view kSyntaxMarks = "?*+{|()[\\.^$";
constexpr Alphabets kLatinLetters = 1;
constexpr Alphabets kBeyondAscii = 2;

Alphabets alphabets_in(std::string_view text) {
  Alphabets found = 0;
  for (const char byte : text) {
    if (byte >= 'a' && byte <= 'z') found |= kLatinLetters;
    if (static_cast<unsigned char>(byte) >= 0x80) found |= kBeyondAscii;
  }
  return found;
}

}  // namespace

uint16_t SearchedText::run_at(std::string_view text, size_t at) {
  const auto byte = [&](size_t i) { return uint32_t{static_cast<unsigned char>(text[at + i])}; };
  return static_cast<uint16_t>(((byte(0) << 16 | byte(1) << 8 | byte(2)) * 0x9E3779B1U >> 16) % kRuns);
}

const SearchedText& SearchedText::of(std::string_view text) {
  // One text is usually searched for many phrases in a row.
  thread_local SearchedText last;
  if (last.text_ == text) return last;
  last.text_ = text;
  last.alphabets_ = alphabets_in(text);
  last.runs_.reset();
  for (size_t at = 0; at + kRunBytes <= text.size(); ++at) last.runs_[run_at(text, at)] = true;
  return last;
}

/// Each `read_` function adds one node with its children and returns true, or adds none if that part needs no word.
class Clues::Reader {
 public:
  Reader(std::string_view expression, Clues& clues) : rest_(expression), nodes_(clues.nodes_), words_(clues.words_) {}

  bool read_all() { return read_alternatives() && rest_.empty() && understood_; }

 private:
  struct Mark {
    size_t nodes, words;
  };

  Mark mark() const { return {nodes_.size(), words_.size()}; }

  bool go_back(Mark to) {
    nodes_.resize(to.nodes);
    words_.resize(to.words);
    return false;
  }

  bool give_up() {
    understood_ = false;
    rest_ = {};
    return false;
  }

  bool is_at(std::string_view marks) const { return !rest_.empty() && marks.find(rest_[0]) != std::string_view::npos; }

  std::string_view take(size_t bytes) {
    const std::string_view taken = rest_.substr(0, bytes);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool skip(std::string_view text) { return rest_.starts_with(text) && !take(text.size()).empty(); }

  void skip_past(char end) {
    take(rest_.find(end));
    if (take(1).empty()) give_up();
  }

  /// Makes the nodes since `first` into one.
  bool group(Kind kind, Mark first, size_t children) {
    if (children > 1) {
      const Node parent{.kind = kind, .number = static_cast<uint32_t>(nodes_.size() - first.nodes)};
      nodes_.insert(nodes_.begin() + static_cast<ptrdiff_t>(first.nodes), parent);
    }
    return children > 0;
  }

  bool add_word(std::string_view word) {
    word = word.substr(0, UINT8_MAX);
    nodes_.push_back({Kind::word, static_cast<uint8_t>(word.size()),
                      word.size() < kRunBytes ? uint16_t{0} : SearchedText::run_at(word, 0),
                      static_cast<uint32_t>(words_.size())});
    words_ += word;
    return true;
  }

  bool read_alternatives() {
    const Mark first = mark();
    size_t children = 0;
    bool each_needs_words = true;
    for (; children == 0 || skip("|"); ++children) each_needs_words &= read_sequence();
    return each_needs_words ? group(Kind::any, first, children) : go_back(first);
  }

  bool read_sequence() {
    const Mark first = mark();
    size_t children = 0;
    while (!rest_.empty() && !is_at("|)")) {
      const Mark before = mark();
      const bool needs_words = read_part();
      if (skip_repeat_allowing_none()) {
        go_back(before);
      } else if (needs_words) {
        ++children;
      }
    }
    return group(Kind::all, first, children);
  }

  bool skip_repeat_allowing_none() {
    if (!is_at(kRepeatMarks)) return false;
    const bool allows_none = is_at("?*") || rest_.starts_with("{0");
    if (skip("{")) {
      // Any other brace is a literal one.
      if (!is_at(kDigits)) return give_up();
      take(rest_.find_first_not_of("0123456789,"));
      if (!is_at("}")) return give_up();
    }
    take(1);
    skip("?");
    return allows_none;
  }

  bool read_part() {
    if (is_at(kRepeatMarks)) return give_up();
    if (skip("(")) return read_group();
    if (skip("[")) return read_class();
    if (skip("\\")) return read_escape();
    if (skip(".") || skip("^") || skip("$")) return false;
    size_t end = std::min(rest_.find_first_of(kSyntaxMarks), rest_.size());
    if (end < rest_.size() && kRepeatMarks.find(rest_[end]) != std::string_view::npos) {
      // A repeat takes only the last character, which is therefore left to be a part of its own.
      size_t last = 0;
      for (size_t at = 0; at < end; next_code_point(rest_, at)) last = at;
      if (last > 0) end = last;
    }
    return add_word(take(end));
  }

  bool read_group() {
    if (skip("?P<")) {
      skip_past('>');
    } else if (skip("?")) {
      take(rest_.find_first_not_of("ms"));
      if (skip(")")) return is_at(kRepeatMarks) && give_up();
      if (!skip(":")) return give_up();
    }
    const bool needs_words = read_alternatives();
    return skip(")") ? needs_words : give_up();
  }

  bool read_class() {
    const size_t end = rest_.find_first_of("]^-[\\");
    if (end != 0 && end != std::string_view::npos && rest_[end] == ']') {
      const Mark first = mark();
      size_t children = 0;
      for (; !skip("]"); ++children) {
        size_t bytes = 0;
        next_code_point(rest_, bytes);
        add_word(take(bytes));
      }
      return group(Kind::any, first, children);
    }
    skip("^");
    skip("]");
    while (!skip("]")) {
      if (rest_.empty()) return give_up();
      if (skip("[:")) {
        skip_past(']');
      } else {
        take(is_at("\\") ? 2 : 1);
      }
    }
    return false;
  }

  bool read_escape() {
    if (is_at(kSyntaxMarks) || is_at("]}-/\"'")) return add_word(take(1));
    if (skip("d")) {
      nodes_.push_back({Kind::digit});
      return true;
    }
    if (skip("p{") || skip("P{") || skip("x{")) {
      skip_past('}');
    } else if (is_at("bBDsSwWnrtpPx")) {
      take(is_at("x") ? 3 : is_at("pP") ? 2 : 1);
    } else {
      give_up();
    }
    return false;
  }

  std::string_view rest_;
  std::vector<Node>& nodes_;
  std::string& words_;
  bool understood_ = true;
};

Clues::Clues(std::string_view expression) {
  if (!Reader(expression, *this).read_all()) *this = {};
  nodes_.shrink_to_fit();
  words_.shrink_to_fit();
}

bool Clues::holds(size_t at, const SearchedText& text) const {
  const Node& node = nodes_[at];
  if (node.kind == Kind::digit) return text.text_.find_first_of(kDigits) != std::string::npos;
  if (node.kind == Kind::word) {
    return (node.length < kRunBytes || text.runs_[node.first_run]) &&
           contains(text.text_, {&words_[node.number], node.length});
  }
  const bool needs_all = node.kind == Kind::all;
  for (size_t next = at + 1; next <= at + node.number; ++next) {
    const Node& child = nodes_[next];
    // This is the usual case, and it is decided without a call.
    const bool absent = child.length >= kRunBytes && !text.runs_[child.first_run];
    if ((!absent && holds(next, text)) != needs_all) return !needs_all;
    if (child.kind == Kind::all || child.kind == Kind::any) next += child.number;
  }
  return needs_all;
}

Alphabets Clues::alphabets_at(size_t at) const {
  const Node& node = nodes_[at];
  if (node.kind == Kind::digit) return 0;
  if (node.kind == Kind::word) return alphabets_in({&words_[node.number], node.length});
  Alphabets needed = node.kind == Kind::all ? 0 : kLatinLetters | kBeyondAscii;
  for (size_t next = at + 1; next <= at + node.number; ++next) {
    needed = node.kind == Kind::all ? needed | alphabets_at(next) : needed & alphabets_at(next);
    if (nodes_[next].kind == Kind::all || nodes_[next].kind == Kind::any) next += nodes_[next].number;
  }
  return needed;
}

}  // namespace kith
