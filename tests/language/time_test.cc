#include "core/language/time_resolve.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

std::string resolved(const std::string& words, const std::string& now = "2027-01-04T10:00Z",
                     const std::string& zone = "UTC") {
  const Present present{at(now), *Zone::parse(zone)};
  const auto times = find_times(fold(words));
  if (times.size() != 1) return std::to_string(times.size()) + " times";
  const auto moment = resolve_time(times[0], present);
  return moment ? present.zone.iso(moment->at) : moment.error().message;
}

TEST(TimePhrase, PlacesWordsOnTheCalendar) {
  const std::vector<std::pair<std::string, std::string>> cases{{"tomorrow at 3", "01-05T15:00"},
                                                               {"tmrw at 7:45am", "01-05T07:45"},
                                                               {"at 9", "01-04T21:00"},
                                                               {"in an hour and a half", "01-04T11:30"},
                                                               {"in 1h30", "01-04T11:30"},
                                                               {"quarter to five", "01-04T16:45"},
                                                               {"tonight at 1", "01-05T01:00"},
                                                               {"monday", "01-11T09:00"},
                                                               {"monday at 4", "01-04T16:00"},
                                                               {"next friday at noon", "01-15T12:00"},
                                                               {"on the 31st", "01-31T09:00"},
                                                               {"last friday of next month", "02-26T09:00"},
                                                               {"two weeks from tomorrow", "01-19T10:00"},
                                                               {"3pm EST tomorrow", "01-05T20:00"},
                                                               {"下周一早上8点", "01-11T08:00"},
                                                               {"下禮拜三晚上十一點二十", "01-13T23:20"},
                                                               {"一个半小时后", "01-04T11:30"},
                                                               {"今晚12点", "01-05T00:00"},
                                                               {"大後天差一刻五點", "01-07T16:45"},
                                                               {"明早７：５０", "01-05T07:50"},
                                                               {"春节", "02-06T09:00"},
                                                               {"下个月15号", "02-15T09:00"}};
  for (const auto& [words, expected] : cases) EXPECT_EQ(resolved(words), "2027-" + expected + ":00+00:00") << words;
}

TEST(TimePhrase, ReadsLunarDatesAndNamedDays) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"农历9月9号早上七点", "2027-10-08T07:00"},
      {"舊曆三月廿三", "2027-04-29"},
      {"正月十五晚上", "2027-02-20T20:00"},
      {"大年初五", "2027-02-10"},
      {"臘月廿四下午三點", "2027-01-31T15:00"},
      {"明年农历闰五月初一", "2028-06-23"},
      {"四月初八", "2027-05-13"},
      {"四月初一起", "2027-04-01"},
      {"农历腊月三十", "2027-02-05"},
      {"立秋", "2027-08-08"},
      {"重陽節前一天", "2027-10-07"},
      {"教师节", "2027-09-10"},
      {"on the 9th day of the ninth lunar month", "2027-10-08"},
      {"on fathers day at 10am", "2027-06-20T10:00"},
      {"农历十三月初一", "not in the calendar"}};
  for (const auto& [words, expected] : cases)
    EXPECT_HAS(resolved(words, "2027-01-04T10:00Z", "Asia/Shanghai"), expected) << words;
  EXPECT_HAS(resolved("教師節", "2027-01-04T10:00Z", "Asia/Taipei"), "2027-09-28");
  for (const char* words : {"买母亲节礼物", "看清明上河图", "外面下大雪", "女儿上初二", "wrap the christmas presents"})
    EXPECT_EQ(resolved(words), "0 times") << words;
}

TEST(TimePhrase, CountsWorkingDaysByTheOfficialCalendar) {
  EXPECT_HAS(resolved("下一个工作日", "2026-09-30T10:00+08:00", "Asia/Shanghai"), "2026-10-08");
  EXPECT_HAS(resolved("3个工作日之后", "2026-09-30T10:00+08:00", "Asia/Shanghai"), "2026-10-10");
  EXPECT_HAS(resolved("in five business days"), "2027-01-11T09:00");
}

TEST(TimePhrase, TakesTomorrowMorningAfterMidnightAsTheComingOne) {
  for (const char* words : {"tomorrow at 7:30am", "明早七点半", "明天早上7:30"})
    EXPECT_HAS(resolved(words, "2027-01-05T00:40Z"), "01-05T07:30") << words;
  EXPECT_HAS(resolved("tomorrow morning", "2027-01-05T02:00Z"), "01-05T09:00");
  EXPECT_HAS(resolved("tomorrow morning", "2027-01-05T05:00Z"), "01-06T09:00");
  EXPECT_HAS(resolved("tomorrow wednesday at 8am", "2027-01-05T00:40Z"), "01-06T08:00");
  EXPECT_HAS(resolved("tomorrow at 12:30am", "2027-01-05T00:40Z"), "01-06T00:30");
}

TEST(TimePhrase, ReadsFractionsLongLengthsAndOffsets) {
  const std::vector<std::pair<std::string, std::string>> cases{{"in 3/4 of an hour", "01-04T10:45"},
                                                               {"in 1 1/2 hours", "01-04T11:30"},
                                                               {"in 1 day, 2 hours and 5 minutes", "01-05T12:05"},
                                                               {"2027-02-01T09:00:00-05:00", "02-01T14:00"},
                                                               {"2027-02-01T09:00Z", "02-01T09:00"},
                                                               {"tomorrow's school trip this evening", "01-04T18:30"},
                                                               {"a week before easter", "03-21T09:00"},
                                                               {"the week before march 20", "03-13T09:00"},
                                                               {"on 19th at 4pm", "01-19T16:00"},
                                                               {"1430提醒", "01-04T14:30"}};
  for (const auto& [words, expected] : cases) EXPECT_HAS(resolved(words), expected) << words;
}

TEST(Zone, TakesOldNames) {
  EXPECT_EQ(Zone::parse("Asia/Calcutta")->name(), "Asia/Kolkata");
  EXPECT_EQ(Zone::parse("europe/kiev")->offset(at("01-04 10:00")), 2h);
}

TEST(TimePhrase, FindsNoTimeInOtherNumbers) {
  for (const char* words :
       {"look at 3 different shops", "i may sit in the sun", "温柔一点", "坐3号线", "it costs $4.50"}) {
    EXPECT_EQ(resolved(words), "0 times") << words;
  }
}

TEST(TimePhrase, NamesWhatIsImpossible) {
  EXPECT_EQ(resolved("at 25:99"), "25:99 is not a time of day");
  EXPECT_HAS(resolved("february 30"), "not in the calendar");
  EXPECT_EQ(resolved("feb 29"), "2028-02-29T09:00:00+00:00");
}

TEST(TimePhrase, ReadsASlashDateAsTheUsersCountryDoes) {
  EXPECT_HAS(resolved("5/12", "2027-01-04T10:00Z", "Europe/London"), "12-05");
  EXPECT_HAS(resolved("5/12", "2027-01-04T10:00Z", "America/Chicago"), "05-12");
}

TEST(TimePhrase, CrossesGapsAndFolds) {
  EXPECT_EQ(resolved("tomorrow at 2:30am", "2027-03-13T12:00-05:00", "America/New_York"), "2027-03-14T03:30:00-04:00");
  EXPECT_EQ(resolved("tomorrow at 1:30am", "2027-11-06T12:00-04:00", "America/New_York"), "2027-11-07T01:30:00-04:00");
  EXPECT_EQ(resolved("at 1:30am", "2027-11-07T01:10-05:00", "America/New_York"), "2027-11-07T01:30:00-05:00");
  EXPECT_EQ(resolved("tomorrow at 2:15am", "2027-10-02T12:00+10:30", "Australia/Lord_Howe"),
            "2027-10-03T02:45:00+11:00");
  EXPECT_EQ(resolved("in 24 hours", "2027-03-13T12:00-05:00", "America/New_York"), "2027-03-14T13:00:00-04:00");
  EXPECT_EQ(resolved("in 1 day", "2027-03-13T12:00-05:00", "America/New_York"), "2027-03-14T12:00:00-04:00");
}

TEST(Zone, KeepsAnOffsetAnOffset) {
  EXPECT_EQ(Zone::parse("gmt+8")->name(), "UTC+08:00");
  EXPECT_EQ(Zone::parse("europe/lisbon")->name(), "Europe/Lisbon");
  EXPECT_FALSE(Zone::parse("UTC+15"));
  EXPECT_FALSE(Zone::parse("../../etc/passwd"));
}

}  // namespace
}  // namespace kith::test
