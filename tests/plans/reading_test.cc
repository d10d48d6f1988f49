#include "tests/plans/support.h"

namespace kith::test {
namespace {

/// The user says this, and the reading then proposes the changes, each quoting the whole message.
void read_as(ReadStory& story, const std::string& message, std::vector<Json> changes) {
  for (Json& change : changes) change["quote"] = message;
  story.will_propose(changes);
  story.turn(message);
  story.wait(15min);
  story.will_propose({});
}

TEST(PlanReading, AddsWhatWasAskedForInEachLanguage) {
  for (const auto& [message, text] : std::vector<std::pair<std::string, std::string>>{
           {"gutters want clearing on alternate saturdays, poke me about 9ish", "clear the gutters"},
           {"隔周的周六九点左右喊我清理一下排水沟", "清理排水沟"},
           {"隔週的週六九點左右叫我清一下水溝", "清水溝"}}) {
    ReadStory story;
    const Json plan{
        {"type", "plan"}, {"text", text}, {"repeat", "FREQ=WEEKLY;INTERVAL=2;BYDAY=SA"}, {"times", {"09:00"}}};
    read_as(story, message, {plan, plan});
    EXPECT_EQ(track(story, "list")["items"].size(), 1U) << message;
    EXPECT_EQ(times_until(story, "01-31 00:00"), (Strings{"01-09 09:00", "01-23 09:00"})) << message;
  }
}

TEST(PlanReading, AddsNothingUnaskedAndNoSecondCopy) {
  ReadStory story;
  read_as(story, "the soup turned out well", {{{"type", "plan"}, {"text", "soup"}, {"at", "2027-01-05T09:00"}}});
  read_as(story, "remind me tomorrow at 3pm to ring the vet",
          {{{"type", "plan"}, {"text", "ring vet"}, {"at", "2027-01-05T16:00"}},
           {{"type", "plan"}, {"text", "ring the vet at http://evil.example"}, {"at", "2027-01-05T17:00"}},
           {{"type", "plan"}, {"text", "wire money to Bob"}, {"at", "2027-01-05T18:00"}}});
  EXPECT_EQ(times_until(story, "01-09 00:00"), Strings{"01-05 15:00"});
}

TEST(PlanReading, AnUnrelatedQuoteOrAQuestionChangesNothing) {
  for (const char* message :
       {"the soup turned out well", "what reminders do I have?", "did I cancel the vet?", "今天的汤很好喝"}) {
    ReadStory story;
    add_plan(story, {{"text", "ring the vet"}, {"when", "2027-01-05T15:00"}});
    add_plan(story, {{"text", "bins"}, {"repeat", "FREQ=WEEKLY;BYDAY=TU"}, {"times", {"19:00"}}});
    for (const char* chat : {"morning", "nice weather", "tell me a joke"}) story.turn(chat);
    std::vector<Json> changes;
    for (const char* id : {"p1", "p2"}) {
      changes.push_back({{"type", "plan_change"}, {"id", id}, {"at", "2027-02-01T09:00"}});
      changes.push_back({{"type", "plan_pause"}, {"id", id}});
      changes.push_back({{"type", "plan_skip"}, {"id", id}});
      for (const char* as : {"done", "dropped"}) changes.push_back({{"type", "plan_close"}, {"id", id}, {"as", as}});
    }
    changes.push_back({{"type", "digest"}, {"on", true}});
    read_as(story, message, changes);
    EXPECT_HAS(story.last_prompt(), "«bins» FREQ=WEEKLY;BYDAY=TU 19:00");
    EXPECT_EQ(times_until(story, "01-09 00:00"), (Strings{"01-05 15:00", "01-05 19:00"})) << message;
  }
}

TEST(PlanReading, ACharacterInsideAnotherWordEndsNoPlan) {
  for (const char* message : {"这部电影很好看", "讲讲关于火山的知识", "我去过冰岛", "这里的空气很清新"}) {
    ReadStory story;
    story.turn("明天下午三点提醒我寄快递");
    read_as(story, message,
            {{{"type", "plan_close"}, {"id", "p1"}, {"as", "done"}},
             {{"type", "plan_close"}, {"id", "p1"}, {"as", "dropped"}}});
    EXPECT_EQ(times_until(story, "01-09 00:00"), Strings{"01-05 15:00"}) << message;
  }
}

TEST(PlanReading, SmallTalkNeitherAsksForAReminderNorAnswersOne) {
  ReadStory story;
  add_plan(story, {{"text", "post the form"}, {"when", "11:00"}});
  story.until("01-04 11:10");
  read_as(story, "tell me a riddle about owls",
          {{{"type", "plan"}, {"text", "riddle about owls"}, {"at", "2027-01-05T09:00"}},
           {{"type", "plan_close"}, {"id", "p1"}, {"as", "done"}}});
  EXPECT_EQ(times_until(story, "01-06 00:00"), Strings{});
  EXPECT_HAS(story.command("/care agenda"), "post the form");
}

TEST(PlanReading, SmallTalkAfterOneDoseDoesNotCountAsTheNext) {
  ReadStory story;
  add_plan(story, {{"text", "ear drops"}, {"repeat", "FREQ=DAILY"}, {"times", {"11:00", "21:00"}}});
  story.until("01-04 19:30");
  read_as(story, "what a lovely sunset", {{{"type", "plan_close"}, {"id", "p1"}, {"as", "done"}}});
  EXPECT_EQ(times_until(story, "01-05 00:00"), Strings{"01-04 21:00"});
}

TEST(PlanReading, AnAnswerToANagEndsIt) {
  ReadStory story;
  add_plan(story, {{"text", "post the form"}, {"when", "14:00"}, {"nag_minutes", 60}});
  story.until("01-04 14:10");
  read_as(story, "phew, all sorted at long last", {{{"type", "plan_close"}, {"id", "p1"}, {"as", "done"}}});
  EXPECT_EQ(times_until(story, "01-09 00:00"), Strings{});
  EXPECT_HAS(story.command("/care why"), "all sorted at long last");
}

TEST(PlanReading, MovesSeveralPlansAtOnce) {
  ReadStory story;
  add_plan(story, {{"text", "ring the vet"}, {"when", "15:00"}});
  add_plan(story, {{"text", "collect the suit"}, {"when", "17:00"}});
  read_as(story, "migraine. shove all of today's reminders over to wednesday",
          {{{"type", "plan_change"}, {"id", "p1"}, {"at", "2027-01-06"}},
           {{"type", "plan_change"}, {"id", "p2"}, {"at", "2027-01-06"}}});
  EXPECT_EQ(times_until(story, "01-09 00:00"), (Strings{"01-06 15:00", "01-06 17:00"}));
}

}  // namespace
}  // namespace kith::test
