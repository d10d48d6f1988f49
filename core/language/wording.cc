#include "core/language/wording.h"

#include <array>
#include <map>

#include "core/base/resources.h"
#include "core/base/sections.h"
#include "core/base/utf8.h"
#include "core/language/packs.h"

namespace kith {
namespace {

using Wordings = std::map<std::string, Strings, std::less<>>;

const Wordings& wordings(Language language) {
  static const auto& all = keep([] {
    std::array<Wordings, kLanguagePacks.size()> made;
    for (const LanguagePack& pack : kLanguagePacks) {
      const Language each = pack.language;
      for (const auto& file : resources_under("data/wording/" + name(each) + "/")) {
        for (auto& section : require(parse_sections(file.bytes, file.path))) {
          made.at(static_cast<size_t>(each))[section.name] = std::move(section.lines);
        }
      }
    }
    return made;
  }());
  return all.at(static_cast<size_t>(language));
}

}  // namespace

std::string fill(std::string_view form, Blanks blanks) {
  std::string text;
  while (!form.empty()) {
    const auto* blank = std::find_if(blanks.begin(), blanks.end(), [&](const auto& candidate) {
      return form.starts_with('{') && form.substr(1).starts_with(candidate.first) &&
             form.substr(1 + candidate.first.size()).starts_with('}');
    });
    text += blank == blanks.end() ? form.substr(0, 1) : blank->second;
    form.remove_prefix(blank == blanks.end() ? 1 : blank->first.size() + 2);
  }
  return text;
}

const Strings& wording_lines(Language language, std::string_view entry) {
  const auto found = wordings(language).find(entry);
  if (found != wordings(language).end()) return found->second;
  const Language fallback = kLanguagePacks.front().language;
  if (language == fallback) throw Failure(Code::internal, "no wording named " + std::string(entry));
  return wording_lines(fallback, entry);
}

Strings wording_entries(Language language) {
  Strings entries;
  for (const auto& entry : wordings(language)) entries.push_back(entry.first);
  return entries;
}

std::string say(Language language, std::string_view entry, Blanks blanks) {
  return fill(join(wording_lines(language, entry), "\n"), blanks);
}

std::string say_one(Language language, std::string_view entry, uint64_t seed, Blanks blanks) {
  const auto& lines = wording_lines(language, entry);
  return fill(lines[seed % lines.size()], blanks);
}

std::string weekday_name(Language language, LocalDay day) {
  return std::string(split(wording_lines(language, "time.weekdays").front(), ' ').at(weekday_of(day) - 1));
}

std::string say_time(Language language, const Zone& zone, Instant at, Instant now) {
  const Date date(zone.day(at));
  const auto word = [&](std::string_view entry, size_t number) {
    return split(wording_lines(language, entry).front(), ' ').at(number - 1);
  };
  return say(language, date.year() == Date(zone.day(now)).year() ? "time.this_year" : "time.other_year",
             {{"weekday", weekday_name(language, zone.day(at))},
              {"month", word("time.months", unsigned{date.month()})},
              {"day", std::to_string(unsigned{date.day()})},
              {"year", std::to_string(static_cast<int>(date.year()))},
              {"clock", format_clock(zone.clock(at))}});
}

std::string say_span(Language language, Seconds span) {
  const auto in = [&](std::string_view entry, int64_t count) {
    return say(language, entry, {{"n", std::to_string(count)}});
  };
  if (span < 2min) return say(language, "span.moment");
  if (span < 2h) return in("span.minutes", std::chrono::round<Minutes>(span).count());
  if (span < 48h) return in("span.hours", std::chrono::round<Hours>(span).count());
  return in("span.days", std::chrono::round<Days>(span).count());
}

std::string quote(std::string_view words, size_t characters) {
  std::string text = shorten(one_line(words), characters);
  for (const auto& [from, to] : {std::pair{"«", "‹"}, {"»", "›"}, {"<", "‹"}, {">", "›"}})
    text = replace_all(text, from, to);
  return "«" + text + "»";
}

}  // namespace kith
