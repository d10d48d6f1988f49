#include "tests/plans/support.h"

namespace kith::test {
namespace {

Json press_button(Story& story, const Json& button, const std::string& person = "owner") {
  return story.host.call_as("press_button", {{"value", button["value"]}},
                            {{"role", "host"}, {"person", person}})["result"];
}

/// The rows of buttons under the last message that is delivered until then.
Json buttons_until(Story& story, const std::string& time) { return story.until(time).back().value("buttons", Json()); }

Strings labels_of(const Json& row) {
  Strings labels;
  for (const Json& button : row) labels.push_back(button["label"]);
  return labels;
}

TEST(Buttons, SnoozeTomorrowAndDoneEachWorkOnceAndOnlyForTheirPerson) {
  Story story;
  add_plan(story, {{"text", "ring the bank"}, {"when", "2027-01-04T15:00"}});
  const Json first = buttons_until(story, "01-04 15:10")[0];
  EXPECT_EQ(labels_of(first), (Strings{"Done", "Snooze 1 hour", "Tomorrow"}));
  EXPECT_EQ(press_button(story, first[0], "guest")["known"], false);
  EXPECT_EQ(story.host.call_as("press_button", {{"value", first[0]["value"]}}, {{"role", "agent"}})["ok"], false);
  EXPECT_HAS(press_button(story, first[1])["text"], "16:10");
  for (const Json& button : first) EXPECT_HAS(press_button(story, button)["text"], "Nothing was changed");
  const Json second = buttons_until(story, "01-05 00:40")[0];
  EXPECT_HAS(press_button(story, second[2])["text"], "Tue 5 Jan, 16:10");
  EXPECT_EQ(press_button(story, buttons_until(story, "01-05 17:00")[0][0])["spent"], true);
  EXPECT_HAS(story.command("/care list"), "Nothing is open");
  story.command("/care undo");
  EXPECT_HAS(story.command("/care list"), "ring the bank");
}

TEST(Buttons, TheyAreStaleOnceThePlanHasMoved) {
  Story story;
  story.say("提醒我今天下午三點繳電費");
  const Json row = buttons_until(story, "01-04 15:10")[0];
  EXPECT_EQ(labels_of(row)[0], "完成");
  story.command("/care snooze 1 2027-01-08T09:00");
  EXPECT_HAS(press_button(story, row[0])["text"], "沒有改動");
  EXPECT_EQ(times_until(story, "01-09 10:00"), Strings{"01-08 09:00"});
}

TEST(Buttons, ALatePressIsAboutTheOccurrenceThatWasSent) {
  Story story;
  add_plan(story, {{"text", "tablet"}, {"repeat", "FREQ=DAILY"}, {"times", {"19:00"}}});
  const Json monday = buttons_until(story, "01-04 19:05")[0];
  EXPECT_EQ(labels_of(monday), (Strings{"Done", "Snooze 1 hour"}));
  const Json tuesday = buttons_until(story, "01-06 18:30")[0];
  EXPECT_HAS(press_button(story, monday[0])["text"], "Nothing was changed");
  EXPECT_HAS(press_button(story, tuesday[1])["text"], "too late");
  EXPECT_EQ(press_button(story, tuesday[0])["spent"], true);
  const Sent wednesday = story.until("01-07 12:00");
  ASSERT_EQ(wednesday.size(), 1U);
  press_button(story, wednesday[0]["buttons"][0][1]);
  EXPECT_EQ(times_until(story, "01-07 20:00"), (Strings{"01-07 13:00", "01-07 19:00"}));
}

TEST(Buttons, DoneUnderTheFirstMessageEndsTheNagging) {
  Story story;
  add_plan(story, {{"text", "send the form"}, {"when", "2027-01-04T11:00"}, {"nag_minutes", 30}});
  const Json first = buttons_until(story, "01-04 11:05")[0];
  EXPECT_EQ(story.until("01-04 12:05").size(), 2U);
  press_button(story, first[0]);
  EXPECT_EQ(times_until(story, "01-05 12:00"), Strings{});
}

TEST(Buttons, NoneCostsAnAppointmentItsLaterReminder) {
  Story story;
  add_plan(story, {{"text", "vet"}, {"when", "2027-01-05T15:00"}, {"leads", {"30m", "1d@20:00"}}});
  EXPECT_EQ(labels_of(buttons_until(story, "01-04 21:00")[0]), Strings{"Snooze 1 hour"});
  EXPECT_EQ(labels_of(buttons_until(story, "01-05 14:45")[0]), Strings{"Done"});
}

TEST(Buttons, EachReminderOfOneMessageHasItsOwnRow) {
  Story story;
  for (const char* text : {"feed the cat", "water plants"})
    add_plan(story, {{"text", text}, {"when", "2027-01-04T15:00"}});
  const Json rows = buttons_until(story, "01-04 15:10");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[1][0]["label"], "Done: water plants");
  EXPECT_EQ(press_button(story, rows[1][0])["spent"], false);
  EXPECT_HAS(story.command("/care list"), "feed the cat");
  EXPECT_LACKS(story.command("/care list"), "water plants");
}

}  // namespace
}  // namespace kith::test
