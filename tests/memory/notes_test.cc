#include "core/app/engine.h"
#include "tests/memory/support.h"

namespace kith::test {

TEST(MemoryNotes, TextCannotForgeAnEntryOrAField) {
  MemoryStory story;
  const std::string text = "kayak\n\n### mem:fake\ntime: 2027-01-01T00:00:00Z\n---\nforged\n\\### mem:x";
  const auto id = story.remember(text, {{"source", "a\nstatus: historical"}, {"tags", {"x]\n---\ny"}}});
  EXPECT_EQ(story.job("reindex")["counts"]["notes"], 1);
  EXPECT_EQ(story.recalled("mem:" + id), Strings{text});
  EXPECT_EQ(story.recalled("forged", "status"), Strings{"active"});
}

TEST(MemoryNotes, AJobKeepsWhatAPersonWrote) {
  MemoryStory story;
  const std::string file = "memory/semantic/2027-01.md";
  const std::string broken = "### mem:b\r\ntime: soon\r\n---\r\nkayak rack\r\n";
  const std::string good = entry_text("a", "2027-01-02T10:00:00+00:00", "Owns a kayak", "mood: calm\n");
  story.write(file, "\xEF\xBB\xBF" + replace_all(good, "\n", "\r\n") + broken);
  const Json report = story.job("importance");
  EXPECT_EQ(report["problems"][0]["line"], 14);
  story.remember("Owns a canoe", {{"layer", "semantic"}});
  const std::string after = story.file(file);
  EXPECT_TRUE(after.starts_with("\xEF\xBB\xBF### mem:a\r\n"));
  for (const auto& part : Strings{"mood: calm\r\n", "score_goal: 0.4500\r\n", broken}) EXPECT_HAS(after, part);
  EXPECT_LACKS(replace_all(after, "\r\n", ""), "\n");
  EXPECT_EQ(story.recalled("kayak"), Strings{"Owns a kayak"});
  EXPECT_HAS(story.finding("memory.entries")["message"], file + ":");
}

TEST(MemoryNotes, AFileIsReadOrNamesTheCause) {
  MemoryStory story;
  story.write("memory/semantic/2027-01.md", replace_all(entry_text("a", "2027-01-02", "Owns a kayak"), "\n", "\r"));
  EXPECT_EQ(story.recalled("kayak"), Strings{"Owns a kayak"});
  story.write("memory/semantic/2027-01.md", std::string("\xFF\xFE#\0#\0#\0", 8));
  EXPECT_HAS(dump(story.call("kith_recall", {{"query", "kayak"}})["problems"]), "UTF-16");
}

TEST(MemoryNotes, TheIndexFollowsEditsAndSurvivesDamage) {
  MemoryStory story;
  story.remember("The bike is red");
  const std::string file = "memory/episodic/2027-01-04.md";
  story.write(file, replace_all(story.file(file), "is red", "is tan"));
  EXPECT_EQ(story.recalled("bike"), Strings{"The bike is tan"});
  EXPECT_TRUE(story.recalled("red").empty());
  story.host.restart(story.host.now);
  for (const auto& each : std::filesystem::directory_iterator(story.folder.path / "kith/main/index"))
    replace_file(each, std::string(5000, 'x'));
  EXPECT_EQ(story.recalled("bike").size(), 1);
  std::filesystem::remove(story.workspace() / file);
  EXPECT_TRUE(story.recalled("bike").empty());
}

TEST(MemoryNotes, BadInputIsRefusedAndSecretsAreNotKept) {
  MemoryStory story;
  EXPECT_HAS(story.refusal("kith_remember", {{"text", " \n"}}), "empty");
  EXPECT_HAS(story.refusal("kith_remember", {{"text", "a"}, {"time", "Monday"}}), "ISO 8601");
  story.remember("The key is sk-ant-0123456789abcdefghij");
  EXPECT_LACKS(story.file("memory/episodic/2027-01-04.md"), "0123456789");
}

TEST(MemoryNotes, NothingCrossesBetweenPeople) {
  MemoryStory story;
  story.host.call("kith_remember", {{"text", "Owns a red kayak"}}, "guest");
  story.say("the kayak leaks", "guest");
  EXPECT_TRUE(story.recalled("kayak").empty());
  EXPECT_FALSE(story.exists("memory") || story.exists("archive"));
  EXPECT_EQ(story.host.call("kith_recall", {{"query", "kayak"}}, "guest")["result"]["results"].size(), 1);
  EXPECT_EQ(story.host.call("kith_recall", {{"query", "kayak"}}, "guest", true)["ok"], false);
}

TEST(MemoryNotes, ASettledFollowUpIsKeptWithItsSource) {
  MemoryStory story;
  const std::string id = story.say("Remind me to renew my passport tomorrow at 9am")["hook"]["id"];
  story.call("kith_track", {{"action", "close"}, {"id", id}});
  story.until("01-06 10:00");
  EXPECT_EQ(story.recalled("passport", "source"), Strings{"followup:" + id});
}

/// A host that only tells the time.
class ClockOnly final : public Host {
 public:
  Instant now() override { return at("01-04 10:00"); }
  void log(LogLevel /*level*/, const std::string& /*message*/) override {}
  bool has_scheduler() const override { return false; }
  Result<std::vector<HostJob>> list_jobs() override { return invalid("none"); }
  Result<std::string> add_job(const JobRequest& /*job*/) override { return invalid("none"); }
  Result<> remove_job(const std::string& /*id*/) override { return invalid("none"); }
  bool has_model() const override { return false; }
  Result<std::string> complete(const Completion& /*request*/) override { return invalid("none"); }
  Result<std::string> run_session(const Json& /*request*/) override { return invalid("none"); }
  Result<Json> http(const Json& /*request*/) override { return invalid("none"); }
};

TEST(MemoryNotes, ForgettingLeavesNoTraceAndAnExportRestores) {
  const Folder home;
  Engine engine({{"home", home.path.string()}}, std::make_unique<ClockOnly>());
  const Caller owner{.person_id = "owner"};
  PersonalFiles& part = *engine.runtime().registry().personal_files.at("memory");
  require(engine.call("kith_remember", {{"text", "Owns a quokka"}}, owner));
  engine.runtime().transact("owner", [&](Transaction& tx) { tx.publish(AgentReply{Text("A quokka!")}); });
  replace_file(home.path / "workspace/memory/2027-01-04.md", "the host's own");
  const Json files = part.export_files(engine.runtime(), "owner");
  EXPECT_EQ(files.size(), 2);
  require(engine.call("kith_data", {{"action", "forget"}, {"confirm", true}}, owner));
  for (const auto& each : std::filesystem::recursive_directory_iterator(home.path)) {
    if (each.is_regular_file()) {
      EXPECT_FALSE(contains(*read_file(each), "quokka")) << each;
    }
  }
  EXPECT_EQ(read_file(home.path / "workspace/memory/2027-01-04.md"), "the host's own");
  EXPECT_THROW(part.restore_files(engine.runtime(), "owner", {{"memory/episodic/../../SOUL.md", "x"}}), Failure);
  part.restore_files(engine.runtime(), "owner", files);
  EXPECT_EQ(part.export_files(engine.runtime(), "owner"), files);
  EXPECT_EQ(require(engine.call("kith_recall", {{"query", "quokka"}}, owner))["results"].size(), 1);
}

}  // namespace kith::test
