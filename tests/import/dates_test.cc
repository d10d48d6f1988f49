#include "core/app/import/dates.h"

#include "tests/support/story.h"

namespace kith::importer {
namespace {

std::string in_taipei(const std::string& text) {
  const Zone zone = require(Zone::parse("Asia/Taipei"));
  const auto at = read_instant(text, zone);
  return at ? zone.iso(*at).substr(0, 16) : at.error() == DateFault::ambiguous ? "ambiguous" : "none";
}

TEST(OldDates, OneDayInEveryForm) {
  for (const char* text : {"2026-03-17", "2026/3/17", "2026.03.17", "20260317", "March 17, 2026", "Tue, Mar 17th 2026",
                           "17 March 2026", "17-Mar-2026", "2026年3月17日", "２０２６－０３－１７", "17/03/2026",
                           "3/17/2026", "17.3.2026", "2026-03-17 (a Tuesday)"})
    EXPECT_EQ(in_taipei(text), "2026-03-17T12:00") << text;
}

TEST(OldDates, OneInstantInEveryForm) {
  for (const char* text :
       {"2026-03-07T21:30:00+08:00", "2026-03-07T13:30:00.123Z", "2026-03-07 21:30", "2026-03-07T21:30:00",
        "2026-03-07 08:30:00 -0500", "2026-03-07 13:30 UTC", "March 7, 2026 at 9:30 PM", "2026年3月7日 21:30",
        "2026年3月7日晚上9:30", "1772890200", "1772890200000", "1772890200.5"})
    EXPECT_EQ(in_taipei(text), "2026-03-07T21:30") << text;
}

TEST(OldDates, NothingIsGuessed) {
  EXPECT_EQ(in_taipei("03/07/2026"), "ambiguous");
  for (const char* text : {"yesterday", "2026-02-30", "2026-13-01", "March 7", "42", "1e300", "2026-03-07T25:00", ""})
    EXPECT_EQ(in_taipei(text), "none") << text;
}

TEST(OldDates, ClocksWindowsAndBirthdays) {
  for (const char* text : {"22:00", "22", "10pm", "10:00 P.M.", "22:00:00", "22.00", "晚上10点"})
    EXPECT_EQ(read_clock(text), 22h) << text;
  EXPECT_EQ(read_clock("12am"), 0h);
  EXPECT_EQ(read_clock("24:00"), 0h);
  for (const char* text : {"25:99", "24:30", "late", "13pm"}) EXPECT_FALSE(read_clock(text)) << text;
  for (const char* text : {"23:30-07:00", "23:30 – 7:00", "11:30pm to 7am", "23:30～07:00"})
    EXPECT_EQ(read_window(text).value_or(DailyWindow()).start, 23h + 30min) << text;
  for (const char* text : {"02-29", "1996-02-29", "Feb 29", "2月29日"}) EXPECT_EQ(read_birthday(text), "02-29") << text;
}

}  // namespace
}  // namespace kith::importer
