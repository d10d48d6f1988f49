#include "core/base/time.h"

#include <date/tz.h>
#include <re2/re2.h>
#include <strings.h>

#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace kith {
namespace {

constexpr Hours kLargestOffset{14};

std::string format_offset(Seconds offset) {
  return (offset < 0s ? "-" : "+") + format_clock(std::chrono::floor<Minutes>(std::chrono::abs(offset)));
}

std::string format_local(LocalTime time) {
  const auto day = std::chrono::floor<Days>(time);
  return format_day(day) + "T" + format_clock(std::chrono::floor<Minutes>(time - day)) + ":" +
         padded(static_cast<int>((time - day).count() % 60), 2);
}

std::optional<Seconds> parse_offset(const std::string& text) {
  static const re2::LazyRE2 pattern = {R"((?i)(?:(?:utc|gmt) ?)?([+-])(\d{1,2})(?::?([0-5]\d))?)"};
  std::string sign;
  int hour = 0;
  std::string minute;
  if (!RE2::FullMatch(text, *pattern, &sign, &hour, &minute)) return std::nullopt;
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
  for (const auto& rules : date::get_tzdb().zones) {
    if (rules.name().size() != wanted.size() || strcasecmp(rules.name().c_str(), wanted.c_str()) != 0) continue;
    zone.rules_ = &rules;
    zone.name_ = rules.name();
    return zone;
  }
  return invalid("unknown time zone \"" + shorten(wanted, 60) +
                 "\"; give an IANA name such as Europe/Lisbon, or an offset such as UTC+08:00");
}

std::vector<std::string> Zone::all_names() {
  std::vector<std::string> all;
  for (const auto& rules : date::get_tzdb().zones) all.push_back(rules.name());
  return all;
}

Seconds Zone::offset(Instant at) const { return rules_ ? rules_->get_info(at).offset : fixed_; }

Instant Zone::instant(LocalTime time) const {
  // In a gap and in a fold alike, `first` is the offset from before the change.
  const Seconds before = rules_ ? rules_->get_info(date::local_seconds(time.time_since_epoch())).first.offset : fixed_;
  return Instant(time.time_since_epoch() - before);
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
  static const re2::LazyRE2 pattern = {R"((\d{4})-(\d\d)-(\d\d))"};
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  if (!RE2::FullMatch(text, *pattern, &year, &month, &day)) return std::nullopt;
  const Date date{std::chrono::year(year), std::chrono::month(month), std::chrono::day(day)};
  return date.ok() ? std::optional(LocalDay(date)) : std::nullopt;
}

Result<Instant> parse_instant(std::string_view text) {
  static const re2::LazyRE2 pattern = {R"((.{10})[Tt ](\d\d:\d\d)(?::([0-5]\d)(?:\.\d+)?)?([Zz]|[+-][\d:]+))"};
  std::string day_text;
  std::string clock_text;
  std::string second;
  std::string offset_text;
  if (RE2::FullMatch(text, *pattern, &day_text, &clock_text, &second, &offset_text)) {
    const auto day = parse_day(day_text);
    const auto clock = parse_clock(clock_text);
    const auto offset = offset_text.size() == 1 ? 0s : parse_offset(offset_text);
    if (day && clock && offset) {
      return Instant((*day + *clock).time_since_epoch() + Seconds(second.empty() ? 0 : std::stoi(second)) - *offset);
    }
  }
  return invalid("\"" + shorten(text, 60) +
                 "\" is not an ISO 8601 time with an offset, such as 2027-01-04T15:00+08:00");
}

Result<Minutes> parse_clock(std::string_view text) {
  static const re2::LazyRE2 pattern = {R"(([01]?\d|2[0-3]):([0-5]\d))"};
  int hour = 0;
  int minute = 0;
  if (RE2::FullMatch(trim(text), *pattern, &hour, &minute)) return Hours(hour) + Minutes(minute);
  return invalid("\"" + shorten(text, 60) + "\" is not a time of day from 00:00 to 23:59");
}

std::string format_clock(Minutes clock) {
  const auto count = static_cast<int>(clock.count());
  return padded(count / 60, 2) + ":" + padded(count % 60, 2);
}

std::string format_day(LocalDay day) {
  const Date date(day);
  return padded(static_cast<int>(date.year()), 4) + "-" + padded(static_cast<int>(unsigned{date.month()}), 2) + "-" +
         padded(static_cast<int>(unsigned{date.day()}), 2);
}

std::string format_utc(Instant at) { return format_local(LocalTime(at.time_since_epoch())) + "Z"; }

}  // namespace kith
