#include "core/language/phrases.h"

#include <re2/re2.h>

#include <mutex>
#include <unordered_map>

#include "core/base/re2_text.h"
#include "core/base/resources.h"
#include "core/base/sections.h"
#include "core/base/utf8.h"
#include "core/language/packs.h"

namespace kith {
namespace {

/// The memory limit of one pattern. RE2 caches states, by default up to 8 MiB for each of our several hundred patterns.
constexpr int64_t kPatternBytes = 512 << 10;
constexpr int64_t kPatternBytesAByte = 256;

struct PhraseLine {
  std::string value;
  std::string expression;
  std::string_view language;
  bool whole_words;
};

struct PhraseSection {
  Strings written;
  std::vector<PhraseLine> lines;
  mutable std::once_flag any_once, each_once;
  mutable std::optional<Pattern> any;
  mutable std::vector<Pattern> each;
};

/// Lets a name be looked up without a copy.
struct TextHash : std::hash<std::string_view> {
  using is_transparent = void;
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

}  // namespace

Span Match::where(std::string_view group) const {
  for (const auto& [name, place] : groups) {
    if (name == group) return place;
  }
  return {};
}

Pattern::Pattern(const std::string& expression) {
  RE2::Options options;
  options.set_log_errors(false);
  // A Unicode class is a few bytes that compile to thousands of instructions.
  if (!contains(expression, "\\p")) options.set_max_mem(kPatternBytes + kPatternBytesAByte * std::ssize(expression));
  options.set_never_capture(true);  // Named groups still capture.
  expression_ = std::make_shared<const RE2>(expression, options);
  if (!expression_->ok()) throw Failure(Code::internal, "faulty phrase: " + shorten(expression_->error(), 300));
}

bool Pattern::in(std::string_view text) const { return RE2::PartialMatch(re2_text(text), *expression_); }
bool Pattern::is(std::string_view text) const { return RE2::FullMatch(re2_text(text), *expression_); }

std::optional<Match> Pattern::find(std::string_view text, size_t from) const {
  if (text.empty() || from > text.size()) return std::nullopt;
  // Most searches find nothing, and asking for no groups keeps those on RE2's fastest engine.
  if (!expression_->Match(re2_text(text), from, text.size(), RE2::UNANCHORED, nullptr, 0)) return std::nullopt;
  std::vector<re2::StringPiece> parts(static_cast<size_t>(expression_->NumberOfCapturingGroups()) + 1);
  expression_->Match(re2_text(text), from, text.size(), RE2::UNANCHORED, parts.data(), static_cast<int>(parts.size()));
  const auto place = [&](re2::StringPiece part) {
    const auto begin = static_cast<size_t>(part.data() - text.data());
    return Span{begin, begin + part.size()};
  };
  Match match{.span = place(parts[0]), .text = text};
  for (const auto& [index, name] : expression_->CapturingGroupNames()) {
    if (!parts[index].empty()) match.groups.emplace_back(name, place(parts[index]));
  }
  return match;
}

std::vector<Match> Pattern::find_all(std::string_view text) const {
  std::vector<Match> matches;
  for (auto match = find(text); match; match = find(text, match->span.end + (match->span.empty() ? 1 : 0))) {
    matches.push_back(*match);
  }
  return matches;
}

std::string Pattern::replace(std::string text, std::string_view with) const {
  RE2::GlobalReplace(&text, *expression_, replace_all(std::string(with), "\\", "\\\\"));
  return text;
}

const Pattern& phrase(std::string_view section) {
  const auto& entry = phrase_section(section);
  std::call_once(entry.any_once, [&] {
    Strings alternatives;
    for (const auto& line : entry.lines) alternatives.push_back(bounded_phrase(line));
    entry.any.emplace(join(alternatives, "|"));
  });
  return *entry.any;
}

const std::vector<Pattern>& rules(std::string_view section) {
  const auto& entry = phrase_section(section);
  std::call_once(entry.each_once, [&] {
    for (const auto& line : entry.lines) entry.each.emplace_back(bounded_phrase(line));
  });
  return entry.each;
}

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
