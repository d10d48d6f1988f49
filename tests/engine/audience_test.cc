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

Json person_of(Story& story, const Json& caller) {
  return story.host.call_as("identify", Json::object(), caller)["result"]["person"];
}

TEST(Audience, IsTheOwnerAloneInADirectChat) {
  Story story;
  const auto person = [&](const Json& caller) { return person_of(story, caller); };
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

TEST(Audience, LeavesOutIncognitoApiCallsAndGroupsWithoutATitle) {
  Story story;
  for (const char* session :
       {"agent:main:dashboard:incognito-7", "agent:main:openai:7", "agent:main:openresponses-user:7"})
    EXPECT_EQ(person_of(story, from({{"channel", "webchat"}, {"session", session}})), nullptr) << session;
  for (const Json& more : {Json{{"from", "telegram:group:-5"}}, Json{{"chat", "-5"}}, Json{{"chat", "120@g.us"}}}) {
    Json origin = on_telegram("1");
    origin.update(more);
    EXPECT_EQ(person_of(story, from(origin)), nullptr) << more;
  }
  EXPECT_EQ(person_of(story, from({{"channel", "openclaw-weixin"}})), nullptr);
}

TEST(Audience, KnowsTheOwnerAsPeopleWriteAddresses) {
  Story story;
  const Json access{{"owners", {"whatsapp:+1 (555) 010-7788", "discord:<@!77>", "signal:uuid:AB-12"}}};
  for (const auto& [channel, sender] : {std::pair{"whatsapp", "+15550107788"}, {"discord", "77"}, {"signal", "ab-12"}})
    EXPECT_EQ(person_of(story, from({{"channel", channel}, {"sender", sender}}, access)), "owner") << channel;
}

TEST(Audience, OnASecondChannelIsToldHowToBeRecognised) {
  Story story;
  const Json access{{"owners", {"telegram:1"}},
                    {"channels", {{"telegram", Json::object()}, {"discord", Json::object()}}}};
  const auto doctor = [&] { return dump(story.call("kith_doctor", {{"host", {{"access", access}}}})); };
  EXPECT_HAS(doctor(), "Nobody counts as the owner on discord");
  person_of(story, from({{"channel", "discord"}, {"sender", "77"}}, access));
  person_of(story, from({{"channel", "discord"}, {"sender", "it's me"}}, access));
  person_of(story, from(on_telegram("1"), access));
  person_of(story, from(on_telegram("2"), access));
  EXPECT_HAS(doctor(), R"(commands.ownerAllowFrom '[\"telegram:1\",\"discord:77\"]')");
  EXPECT_LACKS(doctor(), "telegram:2");
}

TEST(Route, StaysOnTheOutsideChannelUntilThatIsRemoved) {
  Story story;
  Json access{{"owners", {"telegram:1"}}, {"channels", {{"telegram", Json::object()}}}};
  const Json web{{"channel", "webchat"}, {"session", "agent:main:dashboard:a"}};
  person_of(story, from(on_telegram("1"), access));
  person_of(story, from(web, access));
  EXPECT_HAS(dump(story.call("kith_doctor")), "Messages go to telegram");
  access["channels"].erase("telegram");
  person_of(story, from(web, access));
  EXPECT_HAS(dump(story.call("kith_doctor")), "Messages go to WebChat");
}

TEST(Route, IsNotTakenFromAnotherSendersChat) {
  Story story;
  Json origin{{"channel", "telegram"}, {"sender", "1"}, {"session_channel", "telegram"}, {"session_to", "telegram:2"}};
  const auto has_route = [&] {
    person_of(story, from(origin));
    return contains(dump(story.host.call_as("kith_doctor", Json::object(), {{"role", "user"}})), "Messages go to");
  };
  EXPECT_FALSE(has_route());
  origin["session_to"] = "telegram:1";
  EXPECT_TRUE(has_route());
}

TEST(Doctor, GivesTheFixForEachSetUpThatDisablesKith) {
  Story story;
  const auto doctor = [&](const Json& host) { return dump(story.call("kith_doctor", {{"host", host}})); };
  EXPECT_HAS(doctor({{"injection", false}}), "allowPromptInjection true");
  EXPECT_HAS(doctor({{"tools_hidden_by", "agents.entries.a.tools.profile"}}), "agents.entries.a.tools.alsoAllow");
  EXPECT_HAS(doctor({{"tools_hidden_by", "tools.deny"}}), "out of tools.deny");
  EXPECT_HAS(doctor({{"model_refused", true}}), "allowModelOverride true");
  EXPECT_HAS(doctor({{"model", {{"answers", false}, {"error", "no login"}}}}),
             "did not answer a test question (no login)");
  const Path transcripts = story.folder.path / "agents/main/agent/openclaw-agent.sqlite";
  std::filesystem::create_directories(transcripts.parent_path());
  replace_file(transcripts, "");
  EXPECT_LACKS(doctor(Json::object()), "chmod go-rwx");
  std::filesystem::permissions(transcripts, std::filesystem::perms::others_read, std::filesystem::perm_options::add);
  EXPECT_HAS(doctor(Json::object()), "chmod go-rwx");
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
