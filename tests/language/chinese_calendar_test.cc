#include "core/language/chinese_calendar.h"

#include "core/language/festivals.h"
#include "core/language/local_time.h"
#include "core/language/phrases.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

LocalDay calendar_day(const char* text) { return parse_day(text).value(); }

std::string local_time(const std::string& text, const char* zone = "Asia/Shanghai") {
  const auto time = parse_local_time(text, *Zone::parse(zone), at("2027-01-15T10:00+08:00"));
  if (!time) return time.error().message;
  return format_day(time->day) + (time->clock ? " " + format_clock(*time->clock) : "");
}

TEST(ChineseCalendar, ConvertsBothWays) {
  EXPECT_EQ(to_lunar(calendar_day("2027-02-06")), (LunarDate{2027, 1, 1}));
  EXPECT_EQ(to_lunar(calendar_day("2025-07-25")), (LunarDate{2025, 6, 1, true}));
  EXPECT_EQ(to_lunar(calendar_day("2033-12-22")), (LunarDate{2033, 11, 1, true}));
  for (LocalDay day = calendar_day("1930-01-30"); day < calendar_day("2100-01-01"); day += Days(97))
    ASSERT_EQ(from_lunar(to_lunar(day).value()), day) << format_day(day);
  EXPECT_FALSE(to_lunar(calendar_day("1929-06-01")));
  EXPECT_FALSE(to_lunar(calendar_day("2101-06-01")));
  EXPECT_FALSE(from_lunar({2027, 6, 1, true}));
  EXPECT_FALSE(from_lunar({2026, 12, 30}));
}

TEST(ChineseCalendar, KeepsAnAnniversaryInAYearThatLacksItsDate) {
  EXPECT_EQ(lunar_anniversary({2026, 12, 30}), calendar_day("2027-02-05"));
  EXPECT_EQ(lunar_anniversary({2027, 5, 5, true}), calendar_day("2027-06-09"));
  EXPECT_EQ(lunar_anniversary({2028, 5, 1, true}), calendar_day("2028-06-23"));
  EXPECT_FALSE(lunar_anniversary({2027, 5, 31}));
}

TEST(ChineseCalendar, KnowsWorkdaysOnlyForAnnouncedYears) {
  EXPECT_EQ(is_workday(WorkCalendar::mainland, calendar_day("2026-10-10")), true);
  EXPECT_EQ(is_workday(WorkCalendar::mainland, calendar_day("2026-10-07")), false);
  EXPECT_EQ(is_workday(WorkCalendar::mainland, calendar_day("2026-10-11")), false);
  EXPECT_EQ(is_workday(WorkCalendar::taiwan, calendar_day("2026-10-07")), true);
  EXPECT_EQ(is_workday(WorkCalendar::taiwan, calendar_day("2027-03-01")), false);
  const auto beyond = std::chrono::year(last_known_work_year(WorkCalendar::mainland) + 1);
  EXPECT_EQ(is_workday(WorkCalendar::mainland, LocalDay(beyond / 3 / 1)), std::nullopt);
  EXPECT_EQ(work_calendar_of(*Zone::parse("Asia/Taipei")), WorkCalendar::taiwan);
  EXPECT_EQ(work_calendar_of(*Zone::parse("Europe/London")), std::nullopt);
}

TEST(Festivals, EveryNameHasADay) {
  for (const auto& line : phrase_lines("time.festival"))
    EXPECT_TRUE(next_festival(split(line, ' ').front(), calendar_day("2027-01-01"), {})) << line;
}

TEST(Festivals, ComputesEaster) {
  for (const char* easter : {"2027-03-28", "2028-04-16", "2035-03-25", "2038-04-25", "2049-04-18", "2076-04-19"})
    EXPECT_EQ(next_festival("easter", calendar_day(easter) - Days(100), {}), calendar_day(easter)) << easter;
}

TEST(LocalTime, ReadsEachForm) {
  EXPECT_EQ(local_time("2027-03-09T19:00"), "2027-03-09 19:00");
  EXPECT_EQ(local_time("2027-03-09 19:00:00"), "2027-03-09 19:00");
  EXPECT_EQ(local_time("2027-03-09T19:00Z"), "2027-03-10 03:00");
  EXPECT_EQ(local_time("2027-03-09"), "2027-03-09");
  EXPECT_EQ(local_time("lunar:08-15T07:30"), "2027-09-15 07:30");
  EXPECT_EQ(local_time("lunar:12-08T11:00"), "2027-01-15 11:00");
  EXPECT_EQ(local_time("lunar:12-08T09:00"), "2028-01-04 09:00");
  EXPECT_EQ(local_time("lunar:2028-L05-01"), "2028-06-23");
  EXPECT_EQ(local_time("冬至T18:00"), "2027-12-22 18:00");
  EXPECT_EQ(local_time("mid_autumn"), "2027-09-15");
  EXPECT_EQ(local_time("父親節", "Asia/Taipei"), "2027-08-08");
  EXPECT_EQ(local_time("父亲节"), "2027-06-20");
  EXPECT_EQ(local_time("Mother's Day", "Europe/London"), "2027-03-07");
  EXPECT_EQ(local_time("Mother's Day", "America/Chicago"), "2027-05-09");
}

TEST(LocalTime, SaysWhatIsWrong) {
  EXPECT_HAS(local_time("2027-02-30"), "not in the calendar");
  EXPECT_HAS(local_time("lunar:13-01"), "not in the calendar");
  EXPECT_HAS(local_time("2027-03-09T25:00"), "not a time of day");
  EXPECT_HAS(local_time("soon"), "nor a known festival");
  EXPECT_HAS(local_time(std::string(5000, '9')), "too long");
}

}  // namespace
}  // namespace kith::test
