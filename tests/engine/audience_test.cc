#include "tests/support/story.h"

namespace kith::test {
namespace {

Json from(Json origin, const Json& access = {{"owners", {"telegram:1"}}, {"people", {{"guest", {"telegram:3"}}}}}) {
  origin["access"] = access;
  if (!origin.contains("session")) origin["session"] = "agent:main:main";
  return {{"role", "host"}, {"origin", origin}};
}

Json on_telegram(const std::string& sender) {
  return {{"channel", "telegram"}, {"sender", sender}, {"to", "telegram:" + sender}};
}

TEST(Audience, IsTheOwnerAloneInADirectChat) {
  Story story;
  const auto person = [&](const Json& caller) {
    return story.host.call_as("identify", Json::object(), caller)["result"]["person"];
  };
  EXPECT_EQ(person(from(on_telegram("1"))), "owner");
  EXPECT_EQ(person(from({{"channel", "webchat"}})), "owner");
  EXPECT_EQ(person(from({{"channel", "telegram"}})), "owner");
  EXPECT_EQ(person(from(on_telegram("3"))), "guest");
  EXPECT_EQ(person(from(on_telegram("2"))), nullptr);
  EXPECT_EQ(person(from({{"channel", "discord"}, {"sender", "1"}})), nullptr);
  EXPECT_EQ(person(from({{"session", "agent:main:some-plugin"}})), nullptr);
  for (const Json& more :
       {Json{{"group", true}}, Json{{"session", "agent:main:telegram:group:5"}}, Json{{"trigger", "heartbeat"}},
        Json{{"trigger", "cron"}}, Json{{"provenance", "inter_session"}}}) {
    Json origin = on_telegram("1");
    origin.update(more);
    EXPECT_EQ(person(from(origin)), nullptr) << more;
  }
  const auto allowing = [](const Strings& senders) { return Json{{"channels", {{"telegram", {{"allow", senders}}}}}}; };
  EXPECT_EQ(person(from(on_telegram("2"), allowing({"tg:2"}))), "owner");
  EXPECT_EQ(person(from(on_telegram("2"), allowing({"1", "2"}))), nullptr);
  EXPECT_EQ(person(from(on_telegram("2"), allowing({"*"}))), nullptr);
  EXPECT_HAS(dump(story.call("kith_doctor", {{"host", {{"access", allowing({"1", "2"})}}}})),
             "commands.ownerAllowFrom");
}

TEST(Audience, InAGroupIsNotReadToldOrServed) {
  Story story;
  story.say("remind me at 5pm to call the bank");
  const Json turn = story.host.say("remind me at 6pm to feed the cat", "owner", true)["result"];
  EXPECT_TRUE(turn["hook"].is_null());
  EXPECT_EQ(turn["context"], (Json{{"stable", ""}, {"turn", ""}}));
  EXPECT_EQ(story.host.call("kith_status", Json::object(), "owner", true)["error"]["code"], "forbidden");
  EXPECT_EQ(story.until("02-01 10:00").size(), 1U);
}

TEST(Audience, ShareNothing) {
  Story story;
  story.say("remind me at 5pm to call the bank", "guest");
  EXPECT_EQ(story.file("memory/2027-01-04.md"), "");
  EXPECT_HAS(story.refusal("complete", {{"id", "kith_1"}}), "no item");
  EXPECT_EQ(story.say("I called the bank, done")["closed"], Json::array());
  EXPECT_EQ(story.until("02-01 10:00").at(0)["person"], "guest");
}

TEST(Audience, OfASharedSessionGetsNoCopyOfAWebChatMessage) {
  Story story;
  story.host.call_as("intercept_message", {{"text", "remind me at 5pm to call the bank"}},
                     from({{"channel", "webchat"}}));
  story.host.call_as("identify", Json::object(), from(on_telegram("2")));
  EXPECT_TRUE(story.until("01-04 18:00").empty());
  EXPECT_HAS(dump(story.call("kith_doctor")), "someone else has written");
  story.host.call_as("identify", Json::object(), from(on_telegram("1")));
  EXPECT_EQ(story.until("01-04 18:01").size(), 1U);
}

TEST(Audience, AsTheModelCannotActForTheHost) {
  Story story;
  for (const char* tool : {"reconcile", "host_report", "kith_command"}) {
    EXPECT_EQ(story.host.call_as(tool, Json::object(), {{"role", "agent"}})["error"]["code"], "forbidden");
  }
}

}  // namespace
}  // namespace kith::test
