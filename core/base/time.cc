#include "core/base/time.h"

#include <date/date.h>
#include <re2/re2.h>
#include <strings.h>

#include "core/base/re2_text.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/base/zone_database.h"
#include "core/base/zone_names.h"

namespace kith {
namespace {

constexpr Hours kLargestOffset{14};

std::string format_offset(Seconds offset) {
  return (offset < 0s ? "-" : "+") + format_clock(std::chrono::floor<Minutes>(std::chrono::abs(offset)));
}

std::string format_local(LocalTime time) { return date::format("%FT%T", date::local_seconds(time.time_since_epoch())); }

/// Reads `YYYY-MM-DDTHH:MM:SS`, whose digits the caller has checked. A stream would take most of the time of reading a
/// note.
std::optional<LocalTime> parse_local(const std::string& text) {
  const auto number = [&](size_t at, size_t digits = 2) { return std::stoi(text.substr(at, digits)); };
  const auto day = date::year(number(0, 4)) / number(5) / number(8);
  if (!day.ok() || number(11) > 23 || number(14) > 59) return std::nullopt;
  return LocalTime(date::local_days(day).time_since_epoch() + Hours(number(11)) + Minutes(number(14)) +
                   Seconds(number(17)));
}

bool same_zone_name(const std::string& left, const std::string& right) {
  return left.size() == right.size() && strcasecmp(left.c_str(), right.c_str()) == 0;
}

/// The present name of a zone that has been renamed, or else the name as it is.
std::string present_zone_name(const std::string& name) {
  for (const RenamedZone& zone : kRenamedZones) {
    if (same_zone_name(zone.old_name, name)) return zone.name;
  }
  return name;
}

std::optional<Seconds> parse_offset(const std::string& text) {
  static const re2::LazyRE2 pattern = {R"((?i)(?:(?:utc|gmt) ?)?([+-])(\d{1,2})(?::?([0-5]\d))?)"};
  std::string sign;
  int hour = 0;
  std::string minute;
  if (!RE2::FullMatch(re2_text(text), *pattern, &sign, &hour, &minute)) return std::nullopt;
  const Seconds size = Hours(hour) + Minutes(minute.empty() ? 0 : std::stoi(minute));
  if (size > kLargestOffset) return std::nullopt;
  return sign == "-" ? -size : size;
}

}  // namespace

Result<Zone> Zone::parse(std::string_view text) {
  const std::string wanted(trim(text));
  Zone zone;
  if (strcasecmp(wanted.c_str(), "UTC") == 0) return zone;
  if (const auto offset = parse_offset(wanted)) {
    zone.fixed_ = *offset;
    zone.name_ = "UTC" + format_offset(*offset);
    return zone;
  }
  // The database of the machine that built Kith may have only the new name of a zone, or only the old one.
  for (const std::string& name : {present_zone_name(wanted), wanted}) {
    if (const auto found = ZoneDatabase::shared().find(name)) {
      zone.rules_ = found->rules;
      zone.name_ = found->name;
      return zone;
    }
  }
  return invalid("unknown time zone \"" + shorten(wanted, 60) +
                 "\"; give an IANA name such as Europe/Lisbon, or an offset such as UTC+08:00");
}

std::vector<std::string> Zone::all_names() { return ZoneDatabase::shared().names(); }

Seconds Zone::offset(Instant at) const { return rules_ ? rules_->offset(at) : fixed_; }

Instant Zone::instant(LocalTime time) const {
  const Instant as_utc(time.time_since_epoch());
  // No zone changes its clocks twice within two days. In a gap and in a fold alike, the earlier offset is taken.
  const Seconds before = offset(as_utc - Days(1));
  if (offset(as_utc - before) == before) return as_utc - before;
  const Seconds after = offset(as_utc + Days(1));
  return as_utc - (offset(as_utc - after) == after ? after : before);
}

Instant Zone::next(Minutes clock, Instant after) const {
  for (LocalDay candidate = day(after);; candidate += Days(1)) {
    const Instant first = instant(candidate + clock);
    if (first > after) return first;
    const Instant repeated((candidate + clock).time_since_epoch() - offset(after));
    if (repeated > after && local(repeated) == candidate + clock) return repeated;
  }
}

std::string Zone::iso(Instant at) const { return format_local(local(at)) + format_offset(offset(at)); }

std::optional<LocalDay> parse_day(std::string_view text) {
  static const re2::LazyRE2 pattern = {R"(\d{4}-\d\d-\d\d)"};
  const auto time =
      RE2::FullMatch(re2_text(text), *pattern) ? parse_local(std::string(text) + "T00:00:00") : std::nullopt;
  return time ? std::optional(std::chrono::floor<Days>(*time)) : std::nullopt;
}

Result<Instant> parse_instant(std::string_view text) {
  // ISO 8601 lets the seconds and their fraction be left out, which no single format of `date` allows.
  static const re2::LazyRE2 pattern = {
      R"((\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d)(?:(:[0-5]\d)(?:\.\d+)?)?([Zz]|[+-][\d:]+))"};
  std::string day;
  std::string clock;
  std::string second;
  std::string offset_text;
  if (RE2::FullMatch(re2_text(text), *pattern, &day, &clock, &second, &offset_text)) {
    const auto time = parse_local(day + "T" + clock + (second.empty() ? ":00" : second));
    const auto offset = offset_text == "Z" || offset_text == "z" ? 0s : parse_offset(offset_text);
    if (time && offset) return Instant(time->time_since_epoch() - *offset);
  }
  return invalid("\"" + shorten(text, 60) +
                 "\" is not an ISO 8601 time with an offset, such as 2027-01-04T15:00+08:00");
}

Result<Minutes> parse_clock(std::string_view text) {
  static const re2::LazyRE2 pattern = {R"(([01]?\d|2[0-3]):([0-5]\d))"};
  int hour = 0;
  int minute = 0;
  if (RE2::FullMatch(re2_text(trim(text)), *pattern, &hour, &minute)) return Hours(hour) + Minutes(minute);
  return invalid("\"" + shorten(text, 60) + "\" is not a time of day from 00:00 to 23:59");
}

std::string format_clock(Minutes clock) {
  const auto count = static_cast<int>(clock.count());
  return padded(count / 60, 2) + ":" + padded(count % 60, 2);
}

std::string format_day(LocalDay day) { return date::format("%F", date::local_days(day.time_since_epoch())); }

std::string format_utc(Instant at) { return format_local(LocalTime(at.time_since_epoch())) + "Z"; }

}  // namespace kith
