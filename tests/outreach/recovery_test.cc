#include "tests/support/story.h"

namespace kith::test {
namespace {

constexpr const char* kDoubt = "may not have reached them";

/// A host that crashes at its nth callback once `left` is set to n.
struct Fuse {
  bool survives() { return --left != 0; }
  int left = -1;
};

TEST(Crash, AtAnyCallbackOfAJobLosesAllThatWouldHaveFollowed) {
  for (int nth = 1;; ++nth) {
    Fuse fuse;
    Story* self = nullptr;
    const auto stored = [&] {
      return cli::Client({{"home", self->folder.path.string()}}, nullptr)
          .call("kith_data", {{"action", "export"}}, Json::object())["result"]["tables"]["sends"];
    };
    Json at_crash;
    Story story(
        {.model = [](const Json& /*request*/) { return "Time to call the bank!"; },
         .survives = [&](std::string_view /*callback*/) { return fuse.survives() || (at_crash = stored(), false); }});
    self = &story;
    story.say("Remind me at 3pm to call the bank");
    story.until("01-04 14:59");
    fuse.left = nth;
    Sent sent = story.until("01-04 15:00");
    if (!story.host.crashed()) {
      EXPECT_GT(nth, 5);
      break;
    }
    EXPECT_EQ(stored(), at_crash) << nth;
    story.host.restart(at("01-04 15:01"));
    EXPECT_EQ(sent.size() + story.until("01-06 10:00").size(), 1U) << nth;
  }
}

TEST(Crash, WhileForgettingIsFinishedAtTheNextStart) {
  int finished = 0;
  for (int nth = 1;; ++nth) {
    Fuse fuse;
    Story story({.survives = [&](std::string_view /*callback*/) { return fuse.survives(); }});
    story.say("Remind me at 3pm to call the bank");
    story.say("forget me");
    fuse.left = nth;
    story.host.say("yes, I confirm");
    if (!story.host.crashed()) break;
    story.host.restart(at("01-04 10:01"));
    const std::string kept = dump(story.call("kith_data", {{"action", "export"}}));
    // A crash before the confirmation was stored leaves everything as it was, and no later crash does.
    if (!story.until("01-06 10:00").empty()) {
      EXPECT_EQ(finished, 0) << nth;
      continue;
    }
    EXPECT_LACKS(kept, "bank") << nth;
    ++finished;
  }
  EXPECT_GT(finished, 0);
}

TEST(Forgetting, DuringAModelsAnswerEndsTheQuestionsAfterIt) {
  const Json samples{"Hi Sam, could we meet on Friday?", "Thanks for the notes, they helped a lot"};
  int questions = 0;
  Story* self = nullptr;
  Story story({.model = [&](const Json& /*request*/) {
    self->host.client().call("kith_data", {{"action", "forget"}, {"confirm", true}}, Json::object());
    return ++questions, "{}";
  }});
  self = &story;
  story.host.call("kith_style", {{"action", "learn"}, {"channel", "sms"}, {"samples", samples}, {"consent", true}});
  EXPECT_EQ(questions, 1);
}

TEST(SecondRun, OfAJobIsNoFailureOfItsFirst) {
  Story story({.deliver = [](const Json& /*message*/) { return ""; }});
  story.say("Remind me at 3pm to call the bank");
  const auto job = story.message_jobs().at(0);
  EXPECT_EQ(story.until("01-04 15:00").size(), 1U);
  story.host.call_as("render", {{"ticket", job.message}, {"job", job.id}}, {{"role", "host"}});
  story.host.call_as("complete", {{"ticket", job.id}, {"outcome", "failed"}}, {{"role", "host"}});
  EXPECT_TRUE(story.until("01-06 10:00").empty());
}

TEST(UnconfirmedReminder, IsOwnedUpToOnceHoweverMuchCameAfterIt) {
  for (const std::string outcome : {"failed", "uncertain", ""}) {
    Story story(
        {.deliver = [&](const Json& message) { return contains(dump(message), "bank") ? outcome : "delivered"; }});
    for (const char* errand : {"3pm to call the bank", "5pm to feed the cat", "6pm to stretch"})
      story.say(std::string("Remind me at ") + errand);
    story.until("02-01 10:00");
    EXPECT_LACKS(story.context_of("I want to kill myself"), "bank");
    EXPECT_HAS(story.context_of("hello"), std::string(kDoubt) + ", so mention it now: «Reminder: call the bank»");
    EXPECT_HAS(story.call("build_runtime_context")["turn"], kDoubt);
    EXPECT_LACKS(story.context_of("thanks"), kDoubt);
  }
}

TEST(UnconfirmedReminder, IsNamedEvenAtTheEndOfALongMessage) {
  Story story({.deliver = [](const Json& /*message*/) { return "uncertain"; }});
  for (int number = 10; number < 40; ++number)
    story.call("kith_track", {{"action", "add"}, {"text", "errand number " + std::to_string(number)}, {"when", "3pm"}});
  story.until("01-05 10:00");
  std::string told;
  for (const char* words : {"hello", "hm", "well"}) told += story.context_of(words);
  for (int number = 10; number < 40; ++number) EXPECT_HAS(told, "errand number " + std::to_string(number));
}

TEST(UnconfirmedReminder, IsLeftAloneOnceTheUserHasClosedIt) {
  Story story({.deliver = [](const Json& /*message*/) { return "uncertain"; }});
  story.say("Remind me at 3pm to call the bank");
  story.until("01-04 15:05");
  EXPECT_LACKS(story.context_of("done"), kDoubt);
}

TEST(AFailedReconciliation, IsMadeGoodByTheNextCall) {
  bool answers = true;
  Story story({.answers = [&](std::string_view /*callback*/) { return answers; }});
  story.say("Remind me at 3pm to call the bank");
  answers = false;
  story.command("/care drop 1");
  ASSERT_EQ(story.message_jobs().size(), 1U);
  answers = true;
  story.host.reconcile(false);
  EXPECT_TRUE(story.message_jobs().empty());
}

}  // namespace
}  // namespace kith::test
