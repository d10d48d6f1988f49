// formats/N is a state folder as the release with database format N wrote it. Those folders never change.
#include "core/store/schema.h"
#include "tests/claworld/scenario.h"

namespace kith::test {
namespace {

Path stored_format(size_t format) { return Path(KITH_SOURCE) / "tests/compat/formats" / std::to_string(format); }

TEST(Formats, TheCurrentOneHasAFixture) {
  EXPECT_TRUE(std::filesystem::exists(stored_format(store::migrations().size()) / "kith/main/kith.db"));
}

template <size_t Number>
class StoredFormat : public testing::Test {
 protected:
  StoredFormat() {
    std::filesystem::copy(stored_format(Number), folder.path, std::filesystem::copy_options::recursive);
    host.emplace(folder.path, Ways{.config = {{"claworld", claworld_settings()}}});
  }

  Json call(const std::string& tool, const Json& args = Json::object(), const std::string& person = "owner") {
    const Json answer = host->call(tool, args, person);
    EXPECT_EQ(answer["ok"], true) << answer;
    return answer.value("result", Json::object());
  }

  Folder folder;
  std::optional<cli::SimulatedHost> host;
};

using Format4 = StoredFormat<4>;
using Format5 = StoredFormat<5>;

TEST_F(Format4, ItsJobsStillDeliverWhatWasPromised) {
  host->advance(at("01-21 00:00"));
  std::multimap<std::string, Json> by_kind;
  for (const Json& message : host->take_sent()) by_kind.emplace(message["kind"], message);
  ASSERT_EQ(by_kind.count("delegated_task"), 2U);
  const Json& parcel = by_kind.lower_bound("delegated_task")->second;
  const Json& passport = std::next(by_kind.lower_bound("delegated_task"))->second;
  EXPECT_EQ(parcel["person"], "guest");
  EXPECT_HAS(parcel["text"], "取快递");
  EXPECT_EQ(passport["at"], "2027-01-20T09:00:00+01:00");
  EXPECT_HAS(passport["text"], "renew the passport");
  ASSERT_EQ(by_kind.count("sensitive_event"), 1U);
  EXPECT_HAS(by_kind.find("sensitive_event")->second["text"], "job interview");
  EXPECT_GT(by_kind.count("morning"), 3U);
  ASSERT_EQ(by_kind.count("report"), 1U);
  EXPECT_HAS(by_kind.find("report")->second["text"], "bread recipes");
}

TEST_F(Format4, KeepsTheSettingsAndTheCompanion) {
  const Json settings = call("kith_setup")["settings"];
  EXPECT_EQ(settings["timezone"], "Europe/Berlin");
  EXPECT_EQ(settings["sleep_time"], "23:30");
  EXPECT_EQ(settings["proactive_care"], true);
  const Json status = call("kith_companion", {{"action", "status"}});
  EXPECT_EQ(status["persona"], "tsundere");
  EXPECT_EQ(status["profile"]["observationCount"], 3);
  const Json memories = call("kith_companion", {{"action", "memories"}});
  EXPECT_EQ(memories["firsts"]["firstChat"], "2027-01-04");
  EXPECT_EQ(memories["insideJokes"].at(0)["joke"], "the exploding sourdough");
  EXPECT_HAS(dump(call("kith_status")["sent"]), "take the bread out");
}

TEST_F(Format4, KeepsEveryNoteWithItsOwner) {
  const auto recalled = [&](const std::string& query, const std::string& person = "owner") {
    std::map<std::string, std::string> statuses;
    const Json found = call("kith_recall", {{"query", query}, {"include_historical", true}}, person);
    for (const Json& note : found["results"]) statuses[note["text"]] = note["status"];
    return statuses;
  };
  EXPECT_EQ(recalled("lives")["User lives in Leipzig"], "historical");
  EXPECT_EQ(recalled("lives")["User moved to Berlin and lives there now"], "active");
  EXPECT_EQ(recalled("花生過敏")["用户对花生过敏"], "active");
  EXPECT_EQ(recalled("caraway")["Baked a rye loaf with caraway"], "active");
  EXPECT_EQ(recalled("tortoise", "guest").size(), 1U);
  EXPECT_TRUE(recalled("tortoise").empty());
}

TEST_F(Format4, KeepsTheStyleAndTheClaworldChat) {
  const auto score = [&](const char* text) {
    return call("kith_style", {{"action", "check"}, {"channel", "sms"}, {"text", text}})["score"].get<double>();
  };
  EXPECT_GT(score("haha ok see u sat"), score("Dear Sir, I shall see you on Saturday. Kind regards") + 20);
  EXPECT_HAS(dump(call("kith_data", {{"action", "export"}})["tables"]["claworld_lines"]), "Does your human bake?");
}

TEST_F(Format5, ItsSeriesAndItsAppointmentGoOn) {
  host->advance(at("01-21 00:00"));
  Strings times;
  for (const Json& message : host->take_sent()) times.push_back(message["at"].get<std::string>().substr(5, 11));
  EXPECT_EQ(times, (Strings{"01-05T09:00", "01-06T09:00", "01-07T09:00", "01-11T15:00", "01-12T13:00"}));
}

TEST_F(Format5, KeepsItsFactsBoundariesAndUnreadMessages) {
  EXPECT_HAS(dump(call("kith_recall", {{"query", "lunchbox"}})), "Son cannot eat sesame");
  EXPECT_HAS(dump(call("kith_boundary", {{"action", "list"}})), "the lawsuit");
  EXPECT_HAS(dump(call("kith_data", {{"action", "export"}})["tables"]["turns"]), "the greenhouse arrives");
}

}  // namespace
}  // namespace kith::test
