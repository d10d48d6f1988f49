#include "core/features/followup/calendar/expansion.h"

#include <algorithm>
#include <ctime>
#include <utility>

#include "core/base/strings.h"
#include "core/features/followup/plans/recurrence.h"

namespace kith::followup {
namespace {

/// A step is one occurrence, or one day, week, month or year that libical has to look at.
constexpr int64_t kMostExpansionSteps = 400'000;
/// For a rule such as "every 30 February", libical searches thousands of years within one call, where no steps can be
/// counted. Processor time, unlike the clock, does not depend on how busy the machine is.
constexpr Seconds kMostExpansionTime{2};
constexpr int64_t kStepsOfLunarRule = 1000;
constexpr size_t kMostLunarOccurrences = 30;
/// Outlook and Apple use 1601 and 1604 for "since ever".
constexpr LocalDay kEarliestRuleStart{std::chrono::year(1600) / 1 / 1};

template <typename Values>
bool lists_several(const Values& values) {
  return values[0] != ICAL_RECURRENCE_ARRAY_MAX && values[1] != ICAL_RECURRENCE_ARRAY_MAX;
}

std::chrono::nanoseconds thread_processor_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return Seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Days period_of(const icalrecurrencetype& rule) {
  const int days = rule.freq == ICAL_DAILY_RECURRENCE     ? 1
                   : rule.freq == ICAL_WEEKLY_RECURRENCE  ? 7
                   : rule.freq == ICAL_MONTHLY_RECURRENCE ? 30
                                                          : 365;
  return Days(days * std::max<int>(rule.interval, 1));
}

}  // namespace

void RuleExpander::spend(int64_t steps) {
  steps_ += steps;
  if (steps_ > kMostExpansionSteps) throw Failure(Code::too_large, "calendar.error.too_many");
}

std::optional<std::vector<LocalTime>> RuleExpander::expand(icalproperty* rule, LocalTime start, LocalTime from,
                                                           LocalTime to, const ToLocal& to_local) {
  const auto began = thread_processor_time();
  auto times = list_times(rule, start, from, to, to_local);
  processor_time_ += thread_processor_time() - began;
  if (processor_time_ > kMostExpansionTime) throw Failure(Code::too_large, "calendar.error.too_many");
  return times;
}

std::optional<std::vector<LocalTime>> RuleExpander::list_times(icalproperty* property, LocalTime start, LocalTime from,
                                                               LocalTime to, const ToLocal& to_local) {
  icalrecurrencetype rule = icalproperty_get_rrule(property);
  if (rule.freq < ICAL_DAILY_RECURRENCE || rule.freq > ICAL_YEARLY_RECURRENCE || lists_several(rule.by_minute) ||
      lists_several(rule.by_second) || start < kEarliestRuleStart)
    return std::nullopt;
  if (const auto until = written_time(rule.until)) {
    to = std::min(to, rule.until.is_date != 0            ? *until + Days(1) - 1s
                      : icaltime_is_utc(rule.until) != 0 ? to_local(Instant(until->time_since_epoch()))
                                                         : *until);
  }
  std::vector<LocalTime> found;
  if (to < std::max(from, start)) return found;

  if (rule.rscale != nullptr && std::string_view(rule.rscale) != "GREGORIAN") {
    spend(kStepsOfLunarRule);
    const auto lunar = check_repeat({icalproperty_get_value_as_string(property), start}, start);
    if (!lunar) return std::nullopt;
    found = occurrences_after(*lunar, from - 1s, kMostLunarOccurrences);
    std::erase_if(found, [&](LocalTime time) { return time > to; });
    return found;
  }

  const Days period = period_of(rule);
  // libical takes either a count or an end, and the end is what bounds its search.
  const int count = std::exchange(rule.count, 0);
  rule.until = ical_time(to);
  if (count == 0 && rule.freq <= ICAL_WEEKLY_RECURRENCE && from > start) start += (from - start) / period * period;
  const std::unique_ptr<icalrecur_iterator, decltype(&icalrecur_iterator_free)> times(
      icalrecur_iterator_new(rule, ical_time(start)), icalrecur_iterator_free);
  if (!times) return std::nullopt;
  LocalTime reached = start;
  for (int seen = 0; count == 0 || seen < count; ++seen) {
    const auto next = written_time(icalrecur_iterator_next(times.get()));
    spend(std::max<int64_t>(1, (next.value_or(to) - reached) / period));
    if (!next) break;
    reached = *next;
    if (reached >= from) found.push_back(reached);
  }
  return found;
}

}  // namespace kith::followup
