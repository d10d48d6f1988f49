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
