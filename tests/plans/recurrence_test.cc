#include "core/features/followup/plans/recurrence.h"

#include <random>

#include "tests/support/story.h"

namespace kith::followup {
namespace {

LocalTime local_at(const std::string& time) { return LocalTime(test::at(time).time_since_epoch()); }

Strings days_of(const std::string& rule, size_t count) {
  const LocalTime start = local_at("01-04 09:00");
  Strings days;
  for (const LocalTime time : occurrences_after(require(check_repeat({rule, start}, start)), start - 1s, count))
    days.push_back(format_day(std::chrono::floor<Days>(time)));
  return days;
}

/// A second implementation, which shares nothing with libical: it asks of every day whether the rule names it.
struct PlainRule {
  enum { daily, weekly, monthly_by_date, monthly_by_weekday, yearly } kind;
  int interval, date, month, ordinal;
  std::vector<int> weekdays;

  std::string text() const {
    const Strings codes{"MO", "TU", "WE", "TH", "FR", "SA", "SU"};
    Strings days;
    for (const int day : weekdays) days.push_back(codes[day - 1]);
    const Strings forms{"DAILY", "WEEKLY;BYDAY=" + join(days, ","), "MONTHLY;BYMONTHDAY=" + std::to_string(date),
                        "MONTHLY;BYDAY=" + std::to_string(ordinal) + days[0],
                        "YEARLY;BYMONTH=" + std::to_string(month) + ";BYMONTHDAY=" + std::to_string(yearly_date())};
    return "FREQ=" + forms[kind] + ";INTERVAL=" + std::to_string(interval);
  }
  int yearly_date() const { return std::min(date, month == 2 ? 29 : 30); }

  bool names(LocalDay day) const {
    const Date ymd(day);
    const int number = static_cast<int>(unsigned(ymd.day()));
    const int length = static_cast<int>(unsigned((ymd.year() / ymd.month() / std::chrono::last).day()));
    if (kind == weekly) return std::count(weekdays.begin(), weekdays.end(), weekday_of(day)) > 0;
    if (kind == monthly_by_date) return number == std::min(date, length);
    if (kind == yearly)
      return static_cast<int>(unsigned(ymd.month())) == month && number == std::min(yearly_date(), length);
    const int place = ordinal > 0 ? (number + 6) / 7 : -((length - number) / 7 + 1);
    return kind == daily || (weekday_of(day) == weekdays[0] && place == ordinal);
  }

  int64_t period(LocalDay day) const {
    const Date ymd(day);
    if (kind == daily) return day.time_since_epoch().count();
    if (kind == weekly) return (day.time_since_epoch().count() + 3) / 7;
    return kind == yearly ? int(ymd.year()) : int(ymd.year()) * 12 + static_cast<int>(unsigned(ymd.month()));
  }
};

TEST(Recurrence, AgreesWithASecondImplementation) {
  std::mt19937 random(7);
  const auto pick = [&](int least, int most) { return least + static_cast<int>(random() % (most - least + 1)); };
  for (int round = 0; round < 1500; ++round) {
    PlainRule rule{static_cast<decltype(PlainRule::kind)>(pick(0, 4)),
                   pick(1, 3),
                   pick(0, 1) ? pick(28, 31) : pick(1, 27),
                   pick(1, 12),
                   pick(0, 2) ? pick(1, 4) : pick(-2, -1),
                   {pick(1, 7)}};
    for (int day = 1; day <= 7; ++day) {
      if (day != rule.weekdays[0] && pick(0, 3) == 0) rule.weekdays.push_back(day);
    }
    const LocalTime start = local_at("01-01 00:00") + Hours(pick(0, 24 * 800));
    const LocalTime after = start + Hours(pick(-24, 24 * 500));
    const std::vector<Minutes> times{Hours(pick(0, 11)), Hours(pick(12, 23)) + 30min};
    const int count = pick(0, 1) ? pick(1, 300) : 0;
    const std::string text =
        rule.text() + (count ? ";COUNT=" + std::to_string(std::min(count, rule.kind >= 2 ? 6 : 300)) : "");

    std::vector<LocalTime> expected;
    std::optional<int64_t> first_period;
    int left = count ? std::min(count, rule.kind >= 2 ? 6 : 300) : 1 << 30;
    for (LocalDay day = std::chrono::floor<Days>(start); expected.size() < 5 && left > 0; day += Days(1)) {
      for (const Minutes clock : times) {
        if (!rule.names(day) || day + clock < start) continue;
        if (!first_period) first_period = rule.period(day);
        if ((rule.period(day) - *first_period) % rule.interval != 0 || left-- <= 0) continue;
        if (day + clock > after && expected.size() < 5) expected.push_back(day + clock);
      }
    }
    const auto repeat = check_repeat({text, start, times}, start);
    ASSERT_TRUE(repeat) << text;
    ASSERT_TRUE(occurrences_after(*repeat, after, 5) == expected)
        << text << " from " << format_day(std::chrono::floor<Days>(start)) << " after "
        << format_day(std::chrono::floor<Days>(after));
  }
}

TEST(Recurrence, FollowsTheChineseCalendar) {
  EXPECT_EQ(days_of("RSCALE=CHINESE;FREQ=YEARLY;BYMONTH=8;BYMONTHDAY=15", 2), (Strings{"2027-09-15", "2028-10-03"}));
  EXPECT_EQ(days_of("RSCALE=CHINESE;FREQ=MONTHLY;BYMONTHDAY=1,15", 3),
            (Strings{"2027-01-08", "2027-01-22", "2027-02-06"}));
  // The last month of this lunar year has 29 days.
  EXPECT_EQ(days_of("RSCALE=CHINESE;FREQ=YEARLY;BYMONTH=12;BYMONTHDAY=30", 1), Strings{"2027-02-05"});
}

TEST(Recurrence, CountsAWorkingSundayAndNoHoliday) {
  const LocalTime start = local_at("2025-12-31T09:00Z");
  const auto found = occurrences_after(require(check_repeat({"FREQ=DAILY;X-WORKDAYS=CN", start}, start)), start, 2);
  EXPECT_TRUE(found == (std::vector{local_at("2026-01-04T09:00Z"), local_at("2026-01-05T09:00Z")}));
}

TEST(Recurrence, CountsADayThatIsNamedTwiceOnce) {
  const LocalTime start = local_at("01-04 09:00");
  const auto found =
      occurrences_after(require(check_repeat({"FREQ=WEEKLY;BYDAY=WE,WE,FR;COUNT=3", start}, start)), start, 9);
  EXPECT_TRUE(found == (std::vector{local_at("01-06 09:00"), local_at("01-08 09:00"), local_at("01-13 09:00")}));
}

TEST(Recurrence, RefusesWhatIsImpossibleOrAbsurd) {
  const LocalTime start = local_at("01-04 09:00");
  for (const auto& [rule, cause] :
       std::vector<std::pair<std::string, std::string>>{{"FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30", "no such day"},
                                                        {"FREQ=SECONDLY", "5 minutes"},
                                                        {"FREQ=MINUTELY", "5 minutes"},
                                                        {"FREQ=DAILY;INTERVAL=0", "INTERVAL"},
                                                        {"FREQ=DAILY;COUNT=many", "COUNT"},
                                                        {"FREQ=DAILY;UNTIL=20270230", "UNTIL"},
                                                        {"FREQ=DAILY;UNTIL=20260101", "never"},
                                                        {"every day", "FREQ="},
                                                        {"BYDAY=MO", "FREQ"},
                                                        {"FREQ=WEEKLY;BYDAY=MON", "MO, TU"},
                                                        {"FREQ=WEEKLY;BYDAY=2TU", "INTERVAL=2"},
                                                        {"FREQ=WEEKLY;WKST=XX", "valid"},
                                                        {"FREQ=DAILY;UNTIL=20270301 or so", "UNTIL"},
                                                        {"FREQ=MONTHLY;BYDAY=1MO;BYMONTHDAY=20", "never"},
                                                        {"RSCALE=HEBREW;FREQ=YEARLY", "CHINESE"}}) {
    const auto repeat = check_repeat({rule, start}, start);
    ASSERT_FALSE(repeat) << rule;
    EXPECT_HAS(repeat.error().message, cause);
  }
}

}  // namespace
}  // namespace kith::followup
