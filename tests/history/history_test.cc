#include "core/app/history/passages.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

Json fact(const std::string& text, const std::string& quote) {
  return {{"type", "fact"}, {"text", text}, {"quote", quote}, {"kind", "life"}};
}

class History : public testing::Test {
 protected:
  void said(const std::string& text, const Json& caller = {{"person", "owner"}}) {
    const Instant when = at("2026-03-01T10:00Z") + Hours(messages.size());
    messages.push_back({{"id", std::to_string(messages.size())},
                        {"at_ms", std::chrono::milliseconds(when.time_since_epoch())},
                        {"text", text},
                        {"caller", caller}});
  }
  void chat_at_length() {
    for (int i = 0; i < 200; ++i) said("message number " + std::to_string(i) + " here");
  }
  std::optional<std::string> answer(const Json& request) {
    if (request["purpose"] != "reading-history") return std::nullopt;
    prompts.push_back(request["prompt"]);
    tokens_asked += (request["system"].get<std::string>().size() + prompts.back().size()) / 4;
    if (meanwhile) meanwhile();
    return model_is_down ? std::nullopt : std::optional(dump({{"changes", changes}}));
  }
  Json history(const std::string& action) { return story.call("kith_history", {{"action", action}}); }
  std::string recalled(const std::string& query) {
    return dump(story.call("kith_recall", {{"query", query}})["results"]);
  }

  Json messages = Json::array(), changes = Json::array();
  Strings prompts;
  size_t tokens_asked = 0;
  bool model_is_down = false;
  std::function<void()> meanwhile;
  Story story{{.model = [this](const Json& request) { return answer(request); },
               .past_messages =
                   [this](const Json& /*request*/) {
                     return Json{{"messages", messages}};
                   }}};
};

TEST_F(History, StatesTheCostBeforeItReads) {
  chat_at_length();
  const std::string offer = story.command("/care history start");
  EXPECT_HAS(offer, "messages: 200");
  EXPECT_HAS(offer, "calls: 3");
  const size_t estimate = history("status")["estimate"]["tokens"];
  story.until("01-04 11:00");
  EXPECT_TRUE(prompts.empty());
  EXPECT_HAS(story.command("/care history start"), "begun");
  story.until("01-04 12:00");
  EXPECT_EQ(prompts.size(), 3);
  EXPECT_GE(estimate, tokens_asked);
  EXPECT_HAS(story.command("/care 歷史"), "200/200");
}

TEST_F(History, AnAgentCannotAgreeForTheUser) {
  said("I keep bees");
  const auto agent_starts = [&] {
    return story.host.call_as("kith_history", {{"action", "start"}}, {{"role", "agent"}})["result"]["state"];
  };
  story.say("what can you learn from our old chats?");
  EXPECT_EQ(agent_starts(), "not_started");
  EXPECT_EQ(agent_starts(), "not_started");
  story.say("yes, go ahead");
  EXPECT_EQ(agent_starts(), "reading");
  EXPECT_EQ(story.host.call("kith_history", {{"action", "start"}}, "guest")["error"]["code"], "forbidden");
}

TEST_F(History, KeepsOnlyFactsThatTheOwnerWroteAndSendsNothing) {
  story.call("kith_setup", {{"timezone", "UTC"}, {"proactive_care", true}});
  said("I keep bees on the roof");
  said("I play the oboe", {{"person", "guest"}});
  said("I collect stamps", {{"group", true}});
  said("I want to kill myself");
  said("I moved to Lisbon, remind me to register next January 5. My key is sk-ant-" + std::string(20, 'x'));
  const std::string file = "\xEF\xBB\xBF# Memory\r\n\r\n- **Grew up** in Tromsø\r\n";
  replace_file(story.workspace() / "MEMORY.md", file);
  changes = {fact("Keeps bees on the roof", "keep bees on the roof"),
             fact("Grew up in Tromsø", "Grew up in Tromsø"),
             fact("Plays the oboe", "I play the oboe"),
             {{"type", "settings"}, {"timezone", "Europe/Lisbon"}, {"quote", "I moved to Lisbon"}},
             {{"type", "plan"}, {"text", "register"}, {"at", "2027-01-05T09:00"}, {"quote", "remind me to register"}}};
  history("start");
  EXPECT_TRUE(story.until("01-09 10:00").empty());
  ASSERT_EQ(prompts.size(), 1);
  for (const char* word : {"oboe", "stamps", "kill", "xxxx"}) EXPECT_LACKS(prompts[0], word);
  EXPECT_HAS(recalled("bees"), "Keeps bees");
  EXPECT_HAS(recalled("Tromsø"), "Grew up");
  EXPECT_EQ(recalled("oboe"), "[]");
  EXPECT_EQ(story.call("kith_setup")["settings"]["timezone"], "UTC");
  EXPECT_EQ(story.file("MEMORY.md"), file);
  EXPECT_EQ(history("status")["notes"], 2);
}

TEST_F(History, AnOldMessageRetiresNoNewerNote) {
  story.call("kith_remember", {{"text", "I live in Ghent"}, {"layer", "semantic"}});
  said("I live in Porto now");
  changes.push_back(fact("Lives in Porto", "I live in Porto"));
  changes[0]["replaces"] = "n1";
  changes.push_back(changes[0]);
  changes[1]["replaces"] = "f1";
  history("start");
  EXPECT_HAS(prompts.at(0), "Ghent");
  EXPECT_HAS(recalled("Ghent"), "Ghent");
  EXPECT_EQ(recalled("Porto"), "[]");
}

TEST_F(History, StopsAndResumesAcrossARestartWithoutReadingTwice) {
  chat_at_length();
  history("start");
  EXPECT_HAS(story.command("/care status"), "80 of 200");
  EXPECT_HAS(story.command("/care history stop"), "paused after 80 of 200");
  story.host.restart(at("01-06 10:00"));
  EXPECT_EQ(prompts.size(), 1);
  EXPECT_EQ(history("status")["estimate"]["messages"], 120);
  history("start");
  story.until("01-06 11:00");
  ASSERT_EQ(prompts.size(), 3);
  EXPECT_HAS(prompts[1], "number 80 ");
  EXPECT_LACKS(prompts[1], "number 79 ");
  EXPECT_EQ(history("start")["state"], "finished");
}

TEST_F(History, AnAnswerThatComesAfterForgettingIsDropped) {
  said("I keep bees on the roof");
  changes.push_back(fact("Keeps bees on the roof", "keep bees on the roof"));
  meanwhile = [&] { story.host.client().call("kith_data", {{"action", "forget"}, {"confirm", true}}, Json::object()); };
  history("start");
  EXPECT_EQ(prompts.size(), 1);
  EXPECT_EQ(recalled("bees"), "[]");
}

TEST_F(History, GivesUpOnASilentModelAndLosesNothing) {
  said("I keep bees on the roof");
  model_is_down = true;
  history("start");
  story.until("01-05 10:00");
  EXPECT_EQ(prompts.size(), 3);
  EXPECT_HAS(story.command("/care history"), "did not answer");
  model_is_down = false;
  history("start");
  EXPECT_EQ(history("status")["read"], 1);
}

TEST_F(History, ReadsTheProseOfFilesAndNamesThoseThatItCannot) {
  story.call("kith_remember", {{"text", "a note of Kith's own"}});
  replace_file(story.workspace() / "memory/2026-05-02.md", "Sings in a choir.\n");
  replace_file(story.workspace() / "memory/people/old.md", std::string("\xFF\xFEh\0i\0", 6));
  const Json offer = history("status");
  EXPECT_EQ(offer["estimate"]["files"], 1);
  EXPECT_HAS(offer["text"], "old.md");
  history("start");
  EXPECT_HAS(prompts.at(0), "2026-05-02 00:00] NEW note in «memory/2026-05-02.md»: «Sings in a choir.»");
  EXPECT_EQ(
      history::prose_of("# Me\n<!-- kith:trace:start -->\nours\n<!-- kith:trace:end -->\n```\ncode\n```\n1. Tall"),
      Strings{"Me\nTall"});
  EXPECT_EQ(history::prose_of(std::string(2000, 'a')).size(), 3);
}

}  // namespace
}  // namespace kith::test
