#include "core/language/text.h"

#include <utf8proc.h>

#include <array>
#include <unordered_map>
#include <unordered_set>

#include "core/base/resources.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/language/packs.h"

namespace kith {
namespace {

/// OpenCC's character tables, which the build converts to lines of `character<TAB>candidates`.
struct Scripts {
  std::unordered_map<char32_t, char32_t> simplified;
  std::unordered_set<char32_t> only_traditional;
  std::unordered_set<char32_t> only_simplified;
};

template <typename Transaction>
void read_opencc(std::string_view table, Transaction tx) {
  for (const auto line : lines_of(resource(table))) {
    if (line.empty()) continue;
    size_t at = 0;
    const char32_t from = next_code_point(line, at);
    const bool keeps_itself = contains(line.substr(at), line.substr(0, at));
    ++at;
    tx(from, next_code_point(line, at), keeps_itself);
  }
}

const Scripts& scripts() {
  static const Scripts& tables = keep([] {
    Scripts made;
    read_opencc("opencc/TSCharacters.txt", [&](char32_t from, char32_t to, bool keeps_itself) {
      made.simplified[from] = to;
      if (!keeps_itself) made.only_traditional.insert(from);
    });
    read_opencc("opencc/STCharacters.txt", [&](char32_t from, char32_t /*to*/, bool keeps_itself) {
      if (!keeps_itself) made.only_simplified.insert(from);
    });
    // Taiwan's everyday forms of these are not in the tables, or are listed there as simplified.
    for (const auto& [from, to] : {std::pair{U'著', U'着'}, {U'妳', U'你'}, {U'牠', U'它'}}) made.simplified[from] = to;
    for (const char32_t shared : std::u32string_view(U"床群秘灶痴峰")) made.only_simplified.erase(shared);
    return made;
  }());
  return tables;
}

char32_t plain_form(char32_t point) {
  switch (point) {
    case U'。': return '.';
    case U'、': return ',';
    case U'“':
    case U'”':
    case U'「':
    case U'」':
    case U'『':
    case U'』': return '"';
    case U'‘':
    case U'’': return '\'';
    case U'–':
    case U'—':
    case U'−': return '-';
    case '\r': return '\n';
    default: break;
  }
  if (point < ' ' && point != '\n') return ' ';
  if (!is_han(point)) return point;
  const auto found = scripts().simplified.find(point);
  return found == scripts().simplified.end() ? point : found->second;
}

bool is_ascii_letter(char32_t point) { return (point >= 'a' && point <= 'z') || (point >= 'A' && point <= 'Z'); }
bool is_ascii_digit(char32_t point) { return point >= '0' && point <= '9'; }

std::vector<Span> split_at_marks(std::string_view text, std::string_view marks) {
  std::vector<Span> spans;
  size_t begin = 0;
  for (size_t at = 0; at <= text.size(); ++at) {
    if (at < text.size()) {
      if (marks.find(text[at]) == std::string_view::npos) continue;
      const auto word = [&](size_t i) {
        return i < text.size() && (is_ascii_letter(text[i]) || is_ascii_digit(text[i]));
      };
      // The point in 3.30, example.com, a.m. or Dr. does not end a clause, and neither does the comma in 1,000.
      const std::string_view head = text.substr(0, at);
      if (text[at] == '.' && at > 0 && word(at - 1) && word(at + 1)) continue;
      if (text[at] == '.' && (head.ends_with("a.m") || head.ends_with("p.m") || head.ends_with(" dr") ||
                              head.ends_with(" mr") || head.ends_with(" mrs") || head.ends_with(" st"))) {
        continue;
      }
      if (text[at] == ',' && at > 0 && at + 1 < text.size() && is_ascii_digit(text[at - 1]) &&
          is_ascii_digit(text[at + 1])) {
        continue;
      }
    }
    while (begin < at && text[begin] == ' ') ++begin;
    if (begin < at) spans.push_back({begin, at});
    begin = at + 1;
  }
  return spans;
}

}  // namespace

Text::Text(std::string_view original) : original_(original) {
  constexpr auto kOptions = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                                           UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
  // A ligature that stands for a whole phrase stays as it is, or a text could grow eighteenfold.
  std::array<utf8proc_int32_t, 4> parts{};
  for (size_t at = 0; at < original.size();) {
    const auto origin = static_cast<uint32_t>(at);
    const auto point = static_cast<utf8proc_int32_t>(next_code_point(original, at));
    auto count = utf8proc_decompose_char(point, parts.data(), parts.size(), kOptions, nullptr);
    if (count > std::ssize(parts)) {
      parts[0] = point;
      count = 1;
    }
    for (utf8proc_ssize_t i = 0; i < count; ++i) {
      const char32_t plain = plain_form(static_cast<char32_t>(parts[i]));
      const char last = folded_.empty() ? ' ' : folded_.back();
      if (plain == ' ' && (last == ' ' || last == '\n')) continue;
      if (plain == '\'' && is_ascii_letter(last) && at < original.size() && is_ascii_letter(original[at])) continue;
      append_code_point(folded_, plain);
      origins_.resize(folded_.size(), origin);
    }
  }
  origins_.push_back(static_cast<uint32_t>(original.size()));
}

std::string_view Text::source(Span span) const {
  return span.empty() ? std::string_view() : Span{origins_[span.begin], origins_[span.end]}.of(original_);
}

std::string fold(std::string_view text) { return Text(text).folded(); }

Language detect_language(std::string_view text, Language usual) {
  size_t han = 0;
  size_t words = 0;
  int traditional = 0;
  bool in_word = false;
  for (size_t at = 0; at < text.size();) {
    const char32_t point = next_code_point(text, at);
    if (is_ascii_letter(point) && !in_word) ++words;
    in_word = is_ascii_letter(point) || (in_word && point > ' ' && point < 0x7F);
    if (!is_han(point)) continue;
    ++han;
    traditional += static_cast<int>(scripts().only_traditional.contains(point));
    traditional -= static_cast<int>(scripts().only_simplified.contains(point));
  }
  if (han == 0) return words >= 3 ? language_in(Script::latin, usual) : usual;
  if (han < words) return language_in(Script::latin, usual);
  if (traditional == 0 && pack_of(usual).script == Script::traditional_han) return usual;
  return language_in(traditional > 0 ? Script::traditional_han : Script::simplified_han, usual);
}

std::vector<Span> clauses(std::string_view folded) { return split_at_marks(folded, ".!?;\n,"); }
std::vector<Span> sentences(std::string_view folded) { return split_at_marks(folded, ".!?;\n"); }

std::vector<std::string_view> tokens(std::string_view folded, bool marks) {
  std::vector<std::string_view> found;
  bool in_word = false;
  for (size_t at = 0; at < folded.size();) {
    const size_t begin = at;
    const char32_t point = next_code_point(folded, at);
    const bool letter = !is_han(point) && is_letter_or_digit(point);
    if (letter && in_word) {
      found.back() = std::string_view(found.back().data(), found.back().size() + at - begin);
    } else if (letter || is_han(point) || is_emoji(point) || (marks && point != ' ')) {
      found.push_back(folded.substr(begin, at - begin));
    }
    in_word = letter;
  }
  return found;
}

}  // namespace kith
