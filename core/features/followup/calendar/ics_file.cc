#include "core/features/followup/calendar/ics_file.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/base/text_files.h"
#include "core/base/utf8.h"

namespace kith::followup {
namespace {

constexpr size_t kDeepestIcsNesting = 8;
constexpr size_t kMostIcsEvents = 50'000;
constexpr size_t kMostIcsZones = 200;
constexpr size_t kLongestIcsComponent = size_t{256} << 10;

std::string ascii_upper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

/// A fold may lie inside a character, so lines are joined as bytes.
Strings unfolded_lines(std::string_view text) {
  Strings lines;
  for (const std::string_view line : lines_of(text)) {
    if (line.empty()) continue;
    if (!lines.empty() && (line.front() == ' ' || line.front() == '\t')) {
      lines.back() += line.substr(1);
    } else {
      lines.emplace_back(line);
    }
  }
  return lines;
}

bool is_used_property(const std::string& name) {
  static const Strings kUsed{
      "UID",           "SUMMARY",      "LOCATION",      "STATUS",       "DTSTART",    "DTEND",
      "DURATION",      "RRULE",        "RDATE",         "EXDATE",       "SEQUENCE",   "TZID",
      "RECURRENCE-ID", "X-WR-CALNAME", "X-WR-TIMEZONE", "TZOFFSETFROM", "TZOFFSETTO", "X-MICROSOFT-CDO-ALLDAYEVENT"};
  return has(kUsed, name);
}

}  // namespace

IcsFile split_ics_file(std::string_view text) {
  if (is_utf16(text)) throw Failure(Code::invalid_argument, "calendar.error.encoding");
  IcsFile file{"BEGIN:VCALENDAR\n"};
  Strings open;
  bool any_calendar = false;
  // The text to which the lines of the innermost open component go, if Kith uses that component.
  const auto kept_text = [&]() -> std::string* {
    if (open.size() == 1) return &file.head;
    if (open.size() == 2 && open[1] == "VEVENT") return &file.events.back();
    return open.size() >= 2 && open.size() <= 3 && open[1] == "VTIMEZONE" ? &file.zones.back() : nullptr;
  };
  for (const std::string& whole : unfolded_lines(text)) {
    const std::string_view line = trim(whole);
    const size_t name_end = std::min(line.find_first_of(":;"), line.size());
    const std::string name = ascii_upper(line.substr(0, name_end));
    const bool is_bracket = (name == "BEGIN" || name == "END") && name_end < line.size();
    const std::string component = is_bracket ? ascii_upper(trim(line.substr(name_end + 1))) : "";
    if (is_bracket && name == "BEGIN" && (!open.empty() || component == "VCALENDAR")) {
      any_calendar = true;
      open.push_back(component);
      if (open.size() == 2 && component == "VEVENT") file.events.emplace_back();
      if (open.size() == 2 && component == "VTIMEZONE") file.zones.emplace_back();
    }
    if (open.empty()) continue;
    if (open.size() > kDeepestIcsNesting || (is_bracket && component != open.back()))
      throw Failure(Code::invalid_argument, "calendar.error.damaged");
    std::string* kept = kept_text();
    if (kept != nullptr && (is_bracket ? open.size() > 1 : is_used_property(name))) {
      if (!is_utf8(line) || contains(line, std::string_view("\0", 1)))
        throw Failure(Code::invalid_argument, "calendar.error.encoding");
      kept->append(name).append(is_bracket ? ":" + component : std::string(line.substr(name_end))).append("\n");
      if (kept->size() > kLongestIcsComponent || file.events.size() > kMostIcsEvents ||
          file.zones.size() > kMostIcsZones)
        throw Failure(Code::too_large, "calendar.error.too_many");
    }
    if (is_bracket && name == "END") open.pop_back();
  }
  if (!any_calendar) throw Failure(Code::invalid_argument, "calendar.error.not_calendar");
  if (!open.empty()) throw Failure(Code::invalid_argument, "calendar.error.damaged");
  file.head += "END:VCALENDAR\n";
  return file;
}

}  // namespace kith::followup
