#include "core/base/zone_rules.h"

#include <re2/re2.h>

#include <algorithm>
#include <cstdint>

#include "core/base/strings.h"

namespace kith {
namespace {

constexpr size_t kTzifHeaderBytes = 44;
constexpr size_t kTzifTypeBytes = 6;

uint64_t big_endian(std::string_view bytes) {
  uint64_t number = 0;
  for (const char byte : bytes) number = number << 8U | static_cast<unsigned char>(byte);
  return number;
}

/// A header and its data. A file has one with 4-byte times for old readers, then one with 8-byte times.
struct TzifBlock {
  std::string_view times;
  std::string_view type_numbers;
  std::string_view types;
  std::string_view rest;
};

std::optional<TzifBlock> read_tzif_block(std::string_view bytes, size_t time_bytes) {
  if (bytes.size() < kTzifHeaderBytes || !bytes.starts_with("TZif")) return std::nullopt;
  const auto count = [&](size_t index) { return big_endian(bytes.substr(20 + (4 * index), 4)); };
  const uint64_t changes = count(3);
  const uint64_t type_bytes = count(4) * kTzifTypeBytes;
  const uint64_t unused_bytes = count(0) + count(1) + (count(2) * (time_bytes + 4)) + count(5);
  const uint64_t size = (changes * (time_bytes + 1)) + type_bytes + unused_bytes;
  const std::string_view data = bytes.substr(kTzifHeaderBytes);
  if (size > data.size()) return std::nullopt;
  return TzifBlock{.times = data.substr(0, changes * time_bytes),
                   .type_numbers = data.substr(changes * time_bytes, changes),
                   .types = data.substr(changes * (time_bytes + 1), type_bytes),
                   .rest = data.substr(size)};
}

/// Reads `[+-]H[:MM[:SS]]`.
std::optional<Seconds> parse_posix_duration(const std::string& text) {
  static const re2::LazyRE2 pattern = {R"(([+-]?)(\d{1,3})(?::(\d\d)(?::(\d\d))?)?)"};
  std::string sign;
  int hour = 0;
  std::string minute;
  std::string second;
  if (!RE2::FullMatch(text, *pattern, &sign, &hour, &minute, &second)) return std::nullopt;
  const Seconds size = Hours(hour) + Minutes(std::stoi("0" + minute)) + Seconds(std::stoi("0" + second));
  return sign == "-" ? -size : size;
}

}  // namespace

std::optional<ZoneRules> ZoneRules::parse(std::string_view file) {
  const auto old_block = read_tzif_block(file, 4);
  const auto block = old_block ? read_tzif_block(old_block->rest, 8) : std::nullopt;
  if (!block || block->rest.size() < 2 || !block->rest.ends_with('\n')) return std::nullopt;

  ZoneRules rules;
  // Type 0 holds before the first change.
  for (const char number : '\0' + std::string(block->type_numbers)) {
    const size_t start = static_cast<unsigned char>(number) * kTzifTypeBytes;
    if (start >= block->types.size()) return std::nullopt;
    rules.offsets_.emplace_back(static_cast<int32_t>(big_endian(block->types.substr(start, 4))));
  }
  for (size_t start = 0; start < block->times.size(); start += 8)
    rules.changes_.emplace_back(Seconds(static_cast<int64_t>(big_endian(block->times.substr(start, 8)))));
  if (!std::is_sorted(rules.changes_.begin(), rules.changes_.end())) return std::nullopt;

  rules.standard_ = rules.offsets_.back();
  const std::string later_rule(trim(block->rest));
  if (!later_rule.empty() && !rules.read_later_rule(later_rule)) return std::nullopt;
  return rules;
}

Seconds ZoneRules::offset(Instant at) const {
  const auto next = std::upper_bound(changes_.begin(), changes_.end(), at);
  return next == changes_.end() ? later_offset(at) : offsets_[static_cast<size_t>(next - changes_.begin())];
}

bool ZoneRules::read_later_rule(const std::string& text) {
  static const re2::LazyRE2 pattern = {
      R"((?:[A-Za-z]+|<[^>]+>)([-+\d:]+)(?:(?:[A-Za-z]+|<[^>]+>)([-+\d:]*),([^,]+),([^,]+))?)"};
  std::string standard_text;
  std::string daylight_text;
  std::string begins_text;
  std::string ends_text;
  if (!RE2::FullMatch(text, *pattern, &standard_text, &daylight_text, &begins_text, &ends_text)) return false;
  // POSIX counts an offset westward.
  const auto standard = parse_posix_duration(standard_text);
  if (!standard) return false;
  standard_ = -*standard;
  if (begins_text.empty()) return true;

  const auto daylight = daylight_text.empty() ? *standard - 1h : parse_posix_duration(daylight_text);
  const auto begins = parse_yearly_change(begins_text);
  const auto ends = parse_yearly_change(ends_text);
  if (!daylight || !begins || !ends) return false;
  daylight_ = DaylightSaving{.offset = -*daylight, .begins = *begins, .ends = *ends};
  return true;
}

std::optional<ZoneRules::YearlyChange> ZoneRules::parse_yearly_change(const std::string& text) {
  static const re2::LazyRE2 on_weekday = {R"(M(1[0-2]|[1-9])\.([1-5])\.([0-6]))"};
  static const re2::LazyRE2 on_day = {R"(J?(\d{1,3}))"};
  const size_t slash = text.find('/');
  const std::string day = text.substr(0, slash);
  const auto clock = slash == std::string::npos ? Seconds(2h) : parse_posix_duration(text.substr(slash + 1));
  if (!clock) return std::nullopt;
  YearlyChange change{.clock = *clock};
  if (RE2::FullMatch(day, *on_weekday, &change.month, &change.week, &change.day)) return change;
  if (!RE2::FullMatch(day, *on_day, &change.day)) return std::nullopt;
  change.kind = day.starts_with('J') ? YearlyChange::Kind::day_without_leap : YearlyChange::Kind::day;
  return change;
}

LocalTime ZoneRules::YearlyChange::in(std::chrono::year year) const {
  if (kind == Kind::weekday) {
    const auto whole_month = year / std::chrono::month(month);
    const std::chrono::weekday weekday(day);
    return (week == 5 ? LocalDay(whole_month / weekday[std::chrono::last]) : LocalDay(whole_month / weekday[week])) +
           clock;
  }
  // The days without a leap day count from 1, and the others from 0.
  constexpr unsigned kFirstOfMarch = 60;
  const bool counts_from_one = kind == Kind::day_without_leap && !(year.is_leap() && day >= kFirstOfMarch);
  return LocalDay(year / 1 / 1) + Days(day) - Days(counts_from_one ? 1 : 0) + clock;
}

Seconds ZoneRules::later_offset(Instant at) const {
  if (!daylight_) return standard_;
  const LocalTime standard_time(at.time_since_epoch() + standard_);
  const std::chrono::year year = Date(std::chrono::floor<Days>(standard_time)).year();
  const LocalTime begins = daylight_->begins.in(year);
  const LocalTime ends = daylight_->ends.in(year)-daylight_->offset + standard_;
  const bool in_daylight = begins <= ends ? standard_time >= begins && standard_time < ends
                                          : standard_time >= begins || standard_time < ends;
  return in_daylight ? daylight_->offset : standard_;
}

}  // namespace kith
