// The journal keeps a summary as a finished sentence. This finds the wordings that it was made of, and fills the same
// wordings of another language.
#include "core/runtime/journal_text.h"

#include <map>

#include "core/base/resources.h"
#include "core/base/sections.h"
#include "core/language/packs.h"
#include "core/language/wording.h"
#include "core/runtime/settings_text.h"

namespace kith {
namespace {

using BlankTexts = std::map<std::string_view, std::string>;

/// One line of `data/journal-lines.txt`.
struct LineShape {
  std::string entry;
  /// The kind of text that fills each blank.
  std::map<std::string, std::string, std::less<>> kinds;
};

const std::vector<LineShape>& shapes_of(const std::string& kind) {
  static const auto& all = keep([] {
    constexpr std::string_view kFile = "data/journal-lines.txt";
    std::map<std::string, std::vector<LineShape>> made;
    for (const Section& section : require(parse_sections(resource(kFile), kFile))) {
      for (const std::string& line : section.lines) {
        const auto words = split(line, ' ');
        LineShape shape{std::string(words.front()), {}};
        for (size_t i = 1; i < words.size(); ++i) {
          const auto sides = split(words[i], '=');
          shape.kinds.emplace(sides.at(0), sides.at(1));
        }
        made[section.name].push_back(std::move(shape));
      }
    }
    return made;
  }());
  return all.at(kind);
}

/// A number, a clock time, a date or the name of a zone, which are the same in every language.
bool is_figure(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return c > ' ' && c <= '~' && c != ',' && c != ';'; });
}

/// Rewords the parts of one summary. Each function gives nothing if its text is not of the kind that it expects.
class Rewording {
 public:
  Rewording(Language from, Language to) : from_(from), to_(to) {}

  /// The answers are remembered, because a text with many separators can be cut up in very many ways.
  std::optional<std::string> of(const std::string& kind, std::string_view text) {
    const auto known = known_.find({kind, text});
    if (known != known_.end()) return known->second;
    return known_[{kind, text}] = work_out(kind, text);
  }

 private:
  std::optional<std::string> work_out(const std::string& kind, std::string_view text) {
    if (kind == "text") return std::string(text);
    if (kind == "figure") return is_figure(text) ? std::optional(std::string(text)) : std::nullopt;
    if (kind == "weekday" || kind == "month") return of_listed("time." + kind + "s", text);
    if (kind == "settings") {
      const auto settings = read_settings_line(text);
      return settings ? std::optional(settings_in_words(to_, *settings)) : std::nullopt;
    }
    for (const LineShape& shape : shapes_of(kind)) {
      if (auto made = of_shape(shape, text)) return made;
    }
    return std::nullopt;
  }

  std::optional<std::string> of_listed(const std::string& entry, std::string_view word) const {
    const auto words = split(wording_lines(from_, entry).front(), ' ');
    const auto found = std::find(words.begin(), words.end(), word);
    if (found == words.end()) return std::nullopt;
    return std::string(split(wording_lines(to_, entry).front(), ' ').at(static_cast<size_t>(found - words.begin())));
  }

  std::optional<std::string> of_shape(const LineShape& shape, std::string_view text) {
    if (shape.entry.starts_with('*')) return of(shape.entry.substr(1), text);
    BlankTexts blanks;
    if (!fits(shape, wording_lines(from_, shape.entry).front(), text, blanks)) return std::nullopt;
    std::string made;
    for (std::string_view form = wording_lines(to_, shape.entry).front(); !form.empty();) {
      const size_t literal = std::min(form.find('{'), form.size());
      made += literal > 0 ? std::string(form.substr(0, literal)) : blanks[form.substr(1, form.find('}') - 1)];
      form.remove_prefix(literal > 0 ? literal : form.find('}') + 1);
    }
    return made;
  }

  /// Whether the text is the form with its blanks filled. If so, `blanks` gets their reworded texts.
  bool fits(const LineShape& shape, std::string_view form, std::string_view text, BlankTexts& blanks) {
    const size_t open = form.find('{');
    if (open == std::string_view::npos) return form == text;
    if (!text.starts_with(form.substr(0, open))) return false;
    text.remove_prefix(open);
    const size_t close = form.find('}');
    const std::string_view blank = form.substr(open + 1, close - open - 1);
    const std::string_view rest = form.substr(close + 1);
    const std::string_view next_words = rest.substr(0, rest.find('{'));
    const auto kind = shape.kinds.find(blank);
    for (size_t end = rest.empty() ? text.size() : text.find(next_words, 1); end > 0 && end <= text.size();
         end = text.find(next_words, end + 1)) {
      auto part = of(kind == shape.kinds.end() ? "figure" : kind->second, text.substr(0, end));
      if (!part || !fits(shape, rest, text.substr(end), blanks)) continue;
      blanks[blank] = std::move(*part);
      return true;
    }
    return false;
  }

  Language from_, to_;
  std::map<std::pair<std::string, std::string_view>, std::optional<std::string>> known_;
};

}  // namespace

std::string reword_summary(Language language, std::string_view summary) {
  for (const LanguagePack& pack : kLanguagePacks) {
    if (auto reworded = Rewording(pack.language, language).of("summary", summary)) return std::move(*reworded);
  }
  return std::string(summary);
}

}  // namespace kith
