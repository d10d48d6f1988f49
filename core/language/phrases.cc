#include "core/language/phrases.h"

#include <re2/re2.h>

#include <functional>
#include <mutex>
#include <unordered_map>

#include "core/base/memo.h"
#include "core/base/re2_text.h"
#include "core/base/resources.h"
#include "core/base/sections.h"
#include "core/base/utf8.h"
#include "core/language/clues.h"
#include "core/language/packs.h"

namespace kith {
namespace {

/// RE2 caches the states of its quickest engine, by default up to 8 MiB for each of our several thousand lines.
struct MemoryLimit {
  int64_t bytes, bytes_a_byte;
};
/// With this little, most lines go without that engine, which does not pay on a short text.
constexpr MemoryLimit kLeanLimit{32 << 10, 96};
constexpr MemoryLimit kRoomyLimit{512 << 10, 256};
constexpr size_t kLongestShortText = 200;
/// A longer text has the clues of too many lines, and is searched for all of a section's lines in one pass.
constexpr size_t kLongestSiftedText = 2000;

}  // namespace

/// A regular expression that is written out and compiled when first needed.
class Expression {
 public:
  explicit Expression(std::function<std::string()> write) : write_(std::move(write)) {}

  const RE2& compiled_for(std::string_view text) const {
    const bool lean = text.size() <= kLongestShortText;
    Compiled& compiled = lean ? lean_ : roomy_;
    std::call_once(compiled.once, [&] {
      const std::string expression = write_();
      for (const MemoryLimit limit : {lean ? kLeanLimit : kRoomyLimit, kRoomyLimit}) {
        RE2::Options options;
        options.set_log_errors(false);
        // A Unicode class is a few bytes that compile to thousands of instructions.
        if (!contains(expression, "\\p"))
          options.set_max_mem(limit.bytes + limit.bytes_a_byte * std::ssize(expression));
        options.set_never_capture(true);  // Named groups still capture.
        compiled.program = std::make_unique<const RE2>(expression, options);
        if (compiled.program->ok()) return;
      }
    });
    if (!compiled.program->ok())
      throw Failure(Code::internal, "faulty phrase: " + shorten(compiled.program->error(), 300));
    return *compiled.program;
  }

 private:
  struct Compiled {
    std::once_flag once;
    std::unique_ptr<const RE2> program;
  };

  std::function<std::string()> write_;
  mutable Compiled lean_, roomy_;
};

struct SiftedLine {
  std::shared_ptr<const Clues> clues;
  std::shared_ptr<const Expression> expression;
  Alphabets alphabets = clues->alphabets();
};

namespace {

struct PhraseLine {
  std::string value;
  std::string expression;
  std::string_view language;
  bool whole_words;
};

struct PhraseSection {
  Strings written;
  std::vector<PhraseLine> lines;
  mutable std::once_flag once;
  mutable std::optional<Pattern> any;
  mutable std::vector<Pattern> each;
};

using Phrasebook = std::unordered_map<std::string, PhraseSection, TextHash, std::equal_to<>>;

PhraseLine parse_phrase_line(std::string_view line, std::string_view language) {
  const bool whole_words = std::any_of(kLanguagePacks.begin(), kLanguagePacks.end(), [&](const LanguagePack& pack) {
    return pack.phrase_folder == language && pack.spaces_between_words;
  });
  PhraseLine parsed{.language = language, .whole_words = whole_words};
  if (const size_t equals = line.find(" = "); equals != std::string_view::npos && line.find(' ') == equals) {
    parsed.value = line.substr(0, equals);
    line.remove_prefix(equals + 3);
  }
  if (line.starts_with("~ ")) {
    parsed.whole_words = false;
    line.remove_prefix(2);
  }
  parsed.expression = line;
  return parsed;
}

const Phrasebook& phrasebook() {
  static const Phrasebook& book = keep([] {
    Phrasebook made;
    auto files = resources_under("data/phrases/");
    for (const auto& file : resources_under("data/host/")) files.push_back(file);
    for (const auto& file : files) {
      for (const auto& section : require(parse_sections(file.bytes, file.path))) {
        auto& entry = made[section.name];
        for (const auto& line : section.lines) {
          entry.written.push_back(line);
          entry.lines.push_back(parse_phrase_line(line, split(file.path, '/').at(2)));
        }
      }
    }
    return made;
  }());
  return book;
}

const PhraseSection& phrase_section(std::string_view section) {
  const auto found = phrasebook().find(section);
  if (found == phrasebook().end()) throw Failure(Code::internal, "no phrases named " + std::string(section));
  return found->second;
}

/// Puts another section's lines of the same language in the place of each `{name}`, and folds characters as `Text`
/// does.
std::string expand_phrase(const PhraseLine& phrase_line) {
  const std::string_view expression = phrase_line.expression;
  std::string expanded;
  for (size_t at = 0; at < expression.size();) {
    const size_t begin = at;
    const char32_t point = next_code_point(expression, at);
    if (point == '{' && at < expression.size() && expression[at] >= 'a' && expression[at] <= 'z') {
      const size_t end = expression.find('}', at);
      Strings alternatives;
      for (const auto& line : phrase_section(expression.substr(at, end - at)).lines) {
        if (line.language == phrase_line.language || line.language == "other")
          alternatives.push_back(expand_phrase(line));
      }
      if (alternatives.empty()) throw Failure(Code::internal, "nothing to put in " + phrase_line.expression);
      expanded += "(?:" + join(alternatives, "|") + ")";
      at = end + 1;
    } else if (point < 0x80 || !is_letter_or_digit(point)) {
      expanded += expression.substr(begin, at - begin);
    } else {
      expanded += fold(expression.substr(begin, at - begin));
    }
  }
  return expanded;
}

std::string bounded_phrase(const PhraseLine& line) {
  const std::string expanded = "(?:" + expand_phrase(line) + ")";
  return line.whole_words ? "\\b" + expanded + "\\b" : expanded;
}

std::string joined_lines(const PhraseSection& section) {
  Strings alternatives;
  for (const auto& line : section.lines) alternatives.push_back(bounded_phrase(line));
  return join(alternatives, "|");
}

/// The match that begins first. Of two that begin together, the earlier line's wins, as it does among alternatives.
std::optional<Match> first_match(const std::vector<const RE2*>& lines, std::string_view text, size_t from) {
  std::optional<Match> first;
  if (text.empty() || from > text.size()) return first;
  for (const RE2* line : lines) {
    // Most searches find nothing, and asking for no groups keeps those on RE2's fastest engine.
    if (!line->Match(re2_text(text), from, text.size(), RE2::UNANCHORED, nullptr, 0)) continue;
    std::vector<re2::StringPiece> parts(static_cast<size_t>(line->NumberOfCapturingGroups()) + 1);
    line->Match(re2_text(text), from, text.size(), RE2::UNANCHORED, parts.data(), static_cast<int>(parts.size()));
    const auto place = [&](re2::StringPiece part) {
      const auto begin = static_cast<size_t>(part.data() - text.data());
      return Span{begin, begin + part.size()};
    };
    if (first && first->span.begin <= place(parts[0]).begin) continue;
    first = Match{.span = place(parts[0]), .text = text};
    for (const auto& [index, name] : line->CapturingGroupNames()) {
      if (!parts[index].empty()) first->groups.emplace_back(name, place(parts[index]));
    }
  }
  return first;
}

}  // namespace

/// The alternatives of a pattern, one by one and as one expression.
struct Pattern::Lines {
  std::shared_ptr<const Expression> whole;
  std::vector<SiftedLine> each;

  /// Tries, in order, the expressions that could match the text, until `succeeds` says so of one.
  template <typename Try>
  bool any_candidate(std::string_view text, const Try& succeeds) const {
    if (text.size() > kLongestSiftedText) return succeeds(whole->compiled_for(text));
    const SearchedText& searched = SearchedText::of(text);
    return std::any_of(each.begin(), each.end(), [&](const SiftedLine& line) {
      return searched.has(line.alphabets) && line.clues->allow(searched) &&
             succeeds(line.expression->compiled_for(text));
    });
  }

  std::vector<const RE2*> candidates(std::string_view text) const {
    std::vector<const RE2*> found;
    any_candidate(text, [&](const RE2& line) {
      found.push_back(&line);
      return false;
    });
    return found;
  }
};

namespace {

const PhraseSection& with_patterns(std::string_view name) {
  const PhraseSection& section = phrase_section(name);
  std::call_once(section.once, [&] {
    Pattern::Lines all;
    std::vector<Pattern> each;
    for (const PhraseLine& line : section.lines) {
      all.whole = std::make_shared<const Expression>([&line] { return bounded_phrase(line); });
      all.each.push_back({std::make_shared<const Clues>(bounded_phrase(line)), all.whole});
      each.emplace_back(std::make_shared<const Pattern::Lines>(Pattern::Lines{all.whole, {all.each.back()}}));
    }
    if (all.each.size() != 1)
      all.whole = std::make_shared<const Expression>([&section] { return joined_lines(section); });
    section.each = std::move(each);
    section.any.emplace(std::make_shared<const Pattern::Lines>(std::move(all)));
  });
  return section;
}

}  // namespace

Span Match::where(std::string_view group) const {
  for (const auto& [name, place] : groups) {
    if (name == group) return place;
  }
  return {};
}

Pattern::Pattern(const std::string& expression) {
  const auto whole = std::make_shared<const Expression>([expression] { return expression; });
  whole->compiled_for("");
  lines_ = std::make_shared<const Lines>(Lines{whole, {{std::make_shared<const Clues>(), whole}}});
}

bool Pattern::in(std::string_view text) const {
  return lines_->any_candidate(text, [&](const RE2& line) { return RE2::PartialMatch(re2_text(text), line); });
}

bool Pattern::is(std::string_view text) const {
  return lines_->any_candidate(text, [&](const RE2& line) { return RE2::FullMatch(re2_text(text), line); });
}

std::optional<Match> Pattern::find(std::string_view text, size_t from) const {
  return first_match(lines_->candidates(text), text, from);
}

std::vector<Match> Pattern::find_all(std::string_view text) const {
  const auto lines = lines_->candidates(text);
  std::vector<Match> matches;
  for (size_t from = 0; auto match = first_match(lines, text, from);) {
    from = match->span.end + (match->span.empty() ? 1 : 0);
    matches.push_back(std::move(*match));
  }
  return matches;
}

std::string Pattern::replace(std::string text, std::string_view with) const {
  auto lines = lines_->candidates(text);
  if (lines.size() > 1)
    std::erase_if(lines, [&](const RE2* line) { return !RE2::PartialMatch(re2_text(text), *line); });
  if (lines.empty()) return text;
  RE2::GlobalReplace(&text, lines.size() == 1 ? *lines[0] : lines_->whole->compiled_for(text),
                     replace_all(std::string(with), "\\", "\\\\"));
  return text;
}

const Pattern& phrase(std::string_view section) { return *with_patterns(section).any; }
std::string phrase_expression(std::string_view section) { return joined_lines(phrase_section(section)); }
const std::vector<Pattern>& rules(std::string_view section) { return with_patterns(section).each; }

std::optional<std::string> value_of(std::string_view section, std::string_view text) {
  const auto& patterns = rules(section);
  for (size_t i = 0; i < patterns.size(); ++i) {
    if (patterns[i].is(text)) return phrase_section(section).lines[i].value;
  }
  return std::nullopt;
}

std::optional<std::string> value_in(std::string_view section, std::string_view text) {
  const auto& patterns = rules(section);
  for (size_t i = 0; i < patterns.size(); ++i) {
    if (patterns[i].in(text)) return phrase_section(section).lines[i].value;
  }
  return std::nullopt;
}

Strings values_in(std::string_view section, std::string_view text) {
  Strings values;
  const auto& patterns = rules(section);
  const auto& lines = phrase_section(section).lines;
  for (size_t i = 0; i < patterns.size(); ++i) {
    if (patterns[i].in(text) && !has(values, lines[i].value)) values.push_back(lines[i].value);
  }
  return values;
}

const Strings& phrase_lines(std::string_view section) { return phrase_section(section).written; }

Strings phrase_sections(std::string_view prefix) {
  Strings found;
  for (const auto& entry : phrasebook()) {
    if (entry.first.starts_with(prefix)) found.push_back(entry.first);
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace kith
