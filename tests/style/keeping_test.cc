#include "core/app/engine.h"
#include "tests/style/writers.h"

namespace kith::test {
namespace {

/// A host that offers only a clock, for reaching the part itself.
struct ClockOnly final : Host {
  Instant now() override { return at("01-04 10:00"); }
  void log(LogLevel /*level*/, const std::string& /*message*/) override {}
  bool has_scheduler() const override { return false; }
  Result<std::vector<HostJob>> list_jobs() override { return invalid("not offered"); }
  Result<std::string> add_job(const JobRequest& /*job*/) override { return invalid("not offered"); }
  Result<> remove_job(const std::string& /*id*/) override { return invalid("not offered"); }
  bool has_model() const override { return false; }
  Result<std::string> complete(const Completion& /*request*/) override { return invalid("not offered"); }
  Result<std::string> run_session(const Json& /*request*/) override { return invalid("not offered"); }
  Result<Json> http(const Json& /*request*/) override { return invalid("not offered"); }
};

Json get_sms() { return {{"action", "get"}, {"channel", "sms"}}; }

Json with(Json args, const Json& more) {
  args.update(more);
  return args;
}

TEST(StyleConsent, WithoutItAnAutomaticCallReadsNothing) {
  Desk desk;
  const Json answer =
      desk.as_agent(with(get_sms(), {{"samples", casual_writer()}, {"files", {"absent"}}, {"consent", true}}));
  EXPECT_HAS(answer["result"]["prompt"], "direct, concise, warm-professional");
  EXPECT_FALSE(answer["result"].contains("collect"));
  EXPECT_HAS(desk.style_file(), "sample_count: 0\nbest_score: null\n");
  EXPECT_FALSE(std::filesystem::exists(desk.shelf() / "kb"));
  EXPECT_EQ(desk.record("style_noconsent_sms")["type"], "observation");
}

TEST(StyleConsent, TheAgentsYesCountsOnlyOnceTheUserHasAnswered) {
  Desk desk;
  const Json learn{{"action", "learn"}, {"channel", "sms"}, {"samples", casual_writer()}};
  for (int tries = 0; tries < 2; ++tries)
    EXPECT_EQ(desk.as_agent(with(learn, {{"consent", true}}))["result"]["status"], "needs_consent");
  desk.say("yes");
  EXPECT_EQ(desk.as_agent(with(learn, {{"consent", true}}))["result"]["status"], "trained");
  EXPECT_EQ(desk.record("style_consent")["type"], "preference");
  desk.host.restart(at("01-05 10:00"));
  EXPECT_EQ(desk.as_agent(learn)["result"]["status"], "trained");
  desk.as_agent({{"action", "consent"}, {"consent", false}});
  EXPECT_EQ(desk.as_agent(learn)["result"]["status"], "declined");
}

TEST(StyleKeeping, WithNoModelWritesTheMeasuredPromptAndTheRecords) {
  Desk desk;
  EXPECT_EQ(desk.learn(casual_writer())["text"], "sms: measured, not scored by a model; 30 samples, low confidence.");
  const std::string file = desk.style_file();
  EXPECT_TRUE(
      file.starts_with("---\ntenant: main\nchannel: sms\ntrained_at: 2027-01-04T10:00:00Z\nsample_count: 30\n"
                       "best_score: null\nbest_iteration: null\ndimensions: [sentence_length, formality, "))
      << file;
  EXPECT_HAS(file, "conformity_log: []\n---\n\n# Sms style — main (tenant)\n\n## Instructions\n");
  EXPECT_HAS(file, "Use a lower-case start as a rule (100% of messages).");
  EXPECT_HAS(file.substr(file.find("## Avoid")), "Do not use exclamation marks: none of their 30 messages does.");
  EXPECT_LACKS(file, casual_writer()[0]);
  EXPECT_GE(split(file, ' ').size(), 500);
  const Path raw = desk.shelf() / "kb/raw/style-main-sms-20270104T100000Z.jsonl";
  EXPECT_TRUE(file.ends_with("## Reference samples\n\n- " + raw.string() + "\n"));
  EXPECT_HAS(read_file(raw).value(), "{\"text\":\"hey u free mon for lunch\"}\n");
  EXPECT_EQ(desk.record("style_thin_sms"),
            Json::parse(R"({"type":"observation","key":"style_thin_sms","source":"observed",
      "insight":"only 30 samples — learned prompt confidence will be lower","confidence":6})"));
}

TEST(StyleKeeping, EnoughSamplesAreNotThin) {
  Desk desk;
  Strings samples;
  for (int i = 0; i < 100; ++i)
    samples.push_back("the train on platform " + std::to_string(i) + " is late again this morning");
  EXPECT_EQ(desk.learn(samples)["confidence"], "medium");
  EXPECT_EQ(desk.record("style_thin_sms"), nullptr);
}

TEST(StyleKeeping, GetLearnsAChannelWithNoStyleAndOnlyThen) {
  Desk desk;
  desk.style({{"action", "consent"}, {"consent", true}});
  EXPECT_TRUE(desk.style(get_sms()).contains("collect"));
  EXPECT_EQ(desk.record("style_nosamples_sms"), nullptr);
  desk.style(with(get_sms(), {{"samples", Json::array()}}));
  EXPECT_EQ(desk.record("style_nosamples_sms")["insight"], "no outbound samples on sms; using neutral template");
  EXPECT_FALSE(desk.style(get_sms()).contains("collect"));

  const Json got = desk.style(with(get_sms(), {{"samples", casual_writer()}}));
  EXPECT_EQ(got["neutral"], false);
  EXPECT_FALSE(got.contains("text"));
  EXPECT_EQ(desk.style(with(get_sms(), {{"samples", chinese_writer()}})), got);
}

TEST(StyleKeeping, AStyleOutlivesAnEmptyRunAndKeepsTheUsersEdits) {
  Desk desk;
  desk.learn(casual_writer());
  const std::string edited = replace_all(desk.style_file(), "## Avoid\n", "## Avoid\n- puns\n");
  replace_file(desk.shelf() / "styles/main/sms_style.md", "\xEF\xBB\xBF" + replace_all(edited, "\n", "\r\n"));
  EXPECT_HAS(desk.learn({"k"})["text"], "the style is unchanged");
  EXPECT_HAS(desk.style(get_sms())["prompt"], "## Avoid\n- puns\n");
  EXPECT_EQ(desk.style({{"action", "learn"}, {"channel", "sms"}})["sample_count"], 30);
}

TEST(StyleKeeping, NamesStayInTheirFolderAndPeopleApart) {
  Desk desk;
  for (const char* channel : {"../x", "a/b", "/etc", "..", "", "a\nb", "．．／x"})
    EXPECT_HAS(desk.refusal("kith_style", {{"action", "get"}, {"channel", channel}}), "channel must be");
  desk.learn(casual_writer());
  EXPECT_EQ(desk.as_agent(get_sms(), "../../guest")["result"]["neutral"], true);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(desk.shelf() / "styles"), {}), 2);
  EXPECT_EQ(desk.as_agent({{"action", "check"}, {"channel", "sms"}, {"text", "hi"}}, "../../guest")["ok"], false);
}

TEST(StyleKeeping, AChannelMayBeNamedInAnyScript) {
  Desk desk;
  for (const std::string channel : {"微信", "簡訊", "카카오톡", "ईमेल", "почта"}) {
    EXPECT_EQ(desk.learn(chinese_writer(), channel)["channel"], channel);
    EXPECT_TRUE(std::filesystem::exists(desk.shelf() / "styles/main" / (channel + "_style.md")));
  }
  desk.style({{"action", "forget"}, {"channel", "ПОЧТА"}});
  EXPECT_EQ(desk.style({{"action", "status"}})["styles"].size(), 4);
  EXPECT_HAS(desk.refusal("kith_style", {{"action", "get"}, {"channel", "微／信"}}), "channel must be");
}

TEST(StyleKeeping, OneCallLearnsEveryReadyChannel) {
  Desk desk;
  Json args{{"action", "learn"}, {"tools", {"gog"}}};
  args["channels"] = {{{"channel", "sms"}, {"samples", casual_writer()}},
                      {{"channel", "line"}, {"files", {"absent"}}},
                      {{"channel", "微信"}, {"samples", chinese_writer()}}};
  EXPECT_EQ(desk.style(args)["status"], "needs_consent");
  const auto statuses = [&](const Json& call) {
    Strings found;
    const Json result = desk.style(call);
    for (const Json& each : result["channels"])
      found.push_back(each.value("channel", "") + " " + each.value("status", ""));
    return found;
  };
  EXPECT_EQ(statuses(with(args, {{"consent", true}})),
            (Strings{"gmail needs_samples", "line failed", "sms trained", "微信 trained"}));
  EXPECT_EQ(statuses({{"action", "learn"}}), (Strings{"sms trained", "微信 trained"}));
}

Json own_consent(bool answer) { return {{"action", "consent"}, {"channel", "agent-chat"}, {"consent", answer}}; }
Json own_count(Desk& desk) { return desk.style({{"action", "status"}})["own_messages"]["kept"]; }

TEST(StyleOwnMessages, NeedTheirOwnConsentFromTheUser) {
  Desk desk;
  desk.style({{"action", "consent"}, {"consent", true}});
  EXPECT_HAS(desk.as_agent(own_consent(true))["result"]["text"], "up to 200");
  desk.say("sure go ahead");
  EXPECT_EQ(own_count(desk), 0);
  EXPECT_EQ(desk.as_agent(own_consent(true))["result"]["status"], "allowed");
  desk.say("that soup was lovely");
  EXPECT_EQ(own_count(desk), 1);
  desk.style({{"action", "consent"}, {"consent", false}});
  desk.say("the bread less so");
  EXPECT_EQ(own_count(desk), 0);
}

TEST(StyleOwnMessages, OnlyPlainTypingIsKept) {
  Desk desk;
  desk.style(own_consent(true));
  for (const char* text : {"she wrote \"see you there\"", "look at this\nDear tenant, the rent is due", "/care status",
                           "use sk-abcdefghijklmnopqrstuv now", "remind me at 6pm to buy eggs", "房東：下個月漲租",
                           "我的密碼是小貓的名字", "I want to kill myself", "it has been a long week"}) {
    desk.say(text);
    EXPECT_EQ(own_count(desk), 0) << text;
  }
}

TEST(StyleOwnMessages, StandInForAChannelWithNoStyleUntilWithdrawn) {
  Desk desk;
  desk.style(own_consent(true));
  for (int i = 0; i < 205; ++i) desk.say("haha bus " + std::to_string(i) + " was packed lah");
  EXPECT_EQ(own_count(desk), 200);
  const Json got = desk.style(get_sms());
  EXPECT_EQ(got["learned_from"], "agent-chat");
  EXPECT_HAS(got["prompt"], "Use a lower-case start as a rule");
  EXPECT_GT(desk.check("haha train was packed lah")["score"], desk.check(kStiffDraft)["score"]);
  desk.style(own_consent(false));
  EXPECT_EQ(own_count(desk), 0);
  EXPECT_EQ(desk.style(get_sms())["neutral"], true);
}

TEST(StyleOwnMessages, TravelWithAnExportAndGoWithForgetting) {
  Desk desk;
  desk.style(own_consent(true));
  desk.say("我今天搭的公車好擠喔");
  desk.say("please forget what i told you");
  EXPECT_EQ(own_count(desk), 0);
  desk.style(own_consent(true));
  desk.say("that soup was lovely");
  const Json exported = desk.call("kith_data", {{"action", "export"}});
  const std::string text =
      exported.contains("path") ? read_file(exported["path"].get<std::string>()).value() : dump(exported);
  EXPECT_HAS(text, "style.own_messages");
  desk.call("kith_data", {{"action", "forget"}, {"confirm", true}});
  desk.say("the bread less so");
  EXPECT_EQ(own_count(desk), 0);
}

TEST(StyleKeeping, TheAgentReadsOnlyAttachmentsAndTheInbox) {
  Desk desk;
  desk.style({{"action", "consent"}, {"consent", true}});
  desk.host.call("kith_style", {{"action", "consent"}, {"consent", true}}, "guest");
  const Path inbox = desk.workspace() / "style-inbox";
  const Path attached = desk.folder.path / "media/inbound/a.txt";
  const Path outside = desk.workspace() / "style-inbox-not/a.txt";
  for (const Path& path : {inbox / "a.txt", attached, outside}) replace_file(path, "see you at six\n");
  std::filesystem::create_symlink(outside, inbox / "link.txt");
  const auto learn = [&](const Path& path, const char* person = "owner") {
    return desk.as_agent({{"action", "learn"}, {"channel", "sms"}, {"files", {path.string()}}}, person);
  };
  for (const Path& path : {Path("a.txt"), attached}) EXPECT_EQ(learn(path)["result"]["status"], "trained");
  for (const Path& path : {outside, Path("link.txt"), Path("../style-inbox-not/a.txt")})
    EXPECT_EQ(learn(path)["error"]["code"], "forbidden") << path;
  EXPECT_EQ(learn(attached, "guest")["error"]["code"], "forbidden");
}

TEST(StyleKeeping, SourcesFollowTheCapabilityMapOrElseTheTools) {
  Desk desk;
  const auto channels = [&](const Json& more) {
    Strings found;
    const Json result = desk.style(with({{"action", "sources"}, {"consent", true}}, more));
    for (const Json& source : result["sources"]) found.push_back(source["channel"]);
    return found;
  };
  EXPECT_EQ(channels(Json::object()).size(), 9);
  const Json tools{{"tools", {"exec", "gog", "bsky-mcp-server__posts"}}};
  EXPECT_EQ(channels(tools), (Strings{"gmail", "bluesky"}));
  replace_file(desk.shelf() / "capabilities/main.json",
               R"({"channels":{"slack":{"status":"ready"},"gmail":{"status":"missing"}}})");
  EXPECT_EQ(channels(tools), Strings{"slack"});
}

TEST(StyleKeeping, ForgettingOneChannelLeavesTheOthers) {
  Desk desk;
  desk.learn(casual_writer());
  desk.learn(chinese_writer(), "sms-2");
  desk.style({{"action", "forget"}, {"channel", "sms"}});
  EXPECT_EQ(desk.style({{"action", "status"}})["styles"].size(), 1);
  EXPECT_EQ(desk.record("style_trained_sms"), nullptr);
  EXPECT_NE(desk.record("style_trained_sms-2"), nullptr);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(desk.shelf() / "kb/raw"), {}), 1);
}

TEST(StyleKeeping, ExportForgetAndRestore) {
  Desk desk;
  const std::string foreign = "{\"key\":\"tool_inventory\"}";
  replace_file(desk.shelf() / "memory/main.jsonl", foreign);
  desk.learn(casual_writer());
  const std::string file = desk.style_file();
  Engine engine({{"home", desk.folder.path.string()}}, std::make_unique<ClockOnly>());
  PersonalFiles& part = *engine.runtime().registry().personal_files.at("style");
  const Json files = part.export_files(engine.runtime(), "owner");
  part.remove_files(engine.runtime(), "owner");
  EXPECT_TRUE(std::filesystem::is_empty(desk.shelf() / "styles") && std::filesystem::is_empty(desk.shelf() / "kb/raw"));
  EXPECT_EQ(read_file(desk.shelf() / "memory/main.jsonl"), foreign + "\n");
  EXPECT_THROW(part.restore_files(engine.runtime(), "owner", {{"styles", {{"../x", "text"}}}}), Failure);
  part.restore_files(engine.runtime(), "owner", files);
  EXPECT_EQ(desk.style_file(), file);
  EXPECT_NE(desk.record("style_trained_sms"), nullptr);
  EXPECT_FALSE(std::filesystem::is_empty(desk.shelf() / "kb/raw"));
}

}  // namespace
}  // namespace kith::test
