#include "core/store/snapshots.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

Path data_of(const Story& story) { return story.folder.path / "kith/main"; }

/// What `kith doctor --fix` does, at the story's time. Gives the finding about the recovery.
Json repair(Story& story) {
  const kith_host host{.size = sizeof host, .context = &story, .now_ms = [](void* context) -> int64_t {
                         return static_cast<Story*>(context)->host.now.time_since_epoch().count() * 1000;
                       }};
  const cli::Client client({{"home", story.folder.path.string()}, {"repair", true}}, &host);
  const Json answer = client.call("kith_doctor", {{"fix", true}}, Json::object());
  for (const Json& check : answer.at("result").at("checks")) {
    if (check["id"] == "database.recovery") return check;
  }
  return {};
}

Strings texts_until(Story& story, const std::string& time) {
  Strings texts;
  for (const Json& message : story.until(time)) texts.push_back(message["text"]);
  return texts;
}

TEST(Snapshots, AreDailyFewAndPrivateAndWakeNobody) {
  Story story;
  for (int day = 0; day < 6; ++day) {
    story.until(at("01-04 10:00") + Days(day));
    story.call("kith_setup", {{"timezone", day % 2 == 0 ? "Asia/Tokyo" : "Europe/Oslo"}});
    story.until(story.host.now + 3h);
    story.call("kith_status");
  }
  const auto all = store::snapshots(data_of(story));
  ASSERT_EQ(all.size(), 3U);
  EXPECT_EQ(all[0].at, at("01-09 10:00"));
  EXPECT_EQ(all[2].at, at("01-07 10:00"));
  EXPECT_EQ(std::filesystem::status(all[0].file).permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  EXPECT_TRUE(story.host.jobs.empty());
  EXPECT_TRUE(repair(story).is_null());
}

TEST(Recovery, BringsBackWhatIsStillOwedAndRepeatsNothing) {
  for (const std::string harm : {"emptied", "missing"}) {
    Story story;
    story.say("remind me tomorrow at 2pm to collect the parcel");
    story.say("remind me on Wednesday at 1pm to take the drops");
    story.say("remind me on Thursday at 9am to pay the rent");
    story.until("01-05 13:00");
    story.call("kith_status");
    EXPECT_EQ(texts_until(story, "01-05 15:00"), Strings{"Reminder: collect the parcel"});
    const Path file = store::database_file(data_of(story));
    harm == "emptied" ? std::filesystem::resize_file(file, 0) : void(std::filesystem::remove(file));

    const std::string refusal = story.refusal("kith_status", Json::object());
    EXPECT_HAS(refusal, harm);
    EXPECT_HAS(refusal, "doctor --fix");
    const Json finding = repair(story);
    EXPECT_EQ(finding["fix_applied"], true);
    EXPECT_HAS(finding["message"].get<std::string>(), "snapshot of 2027-01-05T13:00");

    // The engine that was running all along takes up the new file.
    story.call("kith_status");
    EXPECT_EQ(texts_until(story, "01-07 10:00"), (Strings{"Reminder: take the drops", "Reminder: pay the rent"}));
  }
}

TEST(Recovery, PassesOverADamagedSnapshotAndSaysWhenThereIsNone) {
  Story story;
  story.say("remind me on Friday at 9am to pay the rent");
  story.until("01-05 11:00");
  story.call("kith_status");
  const auto lose = [&](size_t snapshots) {
    const auto all = store::snapshots(data_of(story));
    for (size_t i = 0; i < std::min(snapshots, all.size()); ++i) replace_file(all[i].file, std::string(5000, 'x'));
    std::filesystem::remove(data_of(story) / "kith.db-wal");
    std::filesystem::remove(data_of(story) / "kith.db-shm");
    replace_file(store::database_file(data_of(story)), std::string(5000, 'y'));
    return repair(story)["message"].get<std::string>();
  };
  EXPECT_HAS(lose(1), "snapshot of 2027-01-04T10:00");
  EXPECT_HAS(dump(story.call("kith_status")), "pay the rent");
  EXPECT_EQ(read_file(store::damaged_folder(data_of(story)) / "2027-01-05T11_00_00Z/kith.db"), std::string(5000, 'y'));
  EXPECT_HAS(lose(9), "no sound snapshot");

  story.call("kith_data", {{"action", "forget"}, {"confirm", true}});
  EXPECT_FALSE(std::filesystem::exists(store::damaged_folder(data_of(story))));
}

TEST(Clock, FiveMinutesInNextYearHoldNothingAfterwards) {
  Story story;
  story.call("kith_setup", {{"proactive_care", true}});
  story.call("kith_companion", {{"action", "enable"}, {"persona", "cool"}, {"types", "all"}});
  story.host.restart(at("2028-01-04T10:00Z"));
  story.say("remind me in 2 minutes to stir the soup");
  EXPECT_HAS(dump(story.until("2028-01-04T10:05Z")), "stir the soup");
  story.host.now = at("01-04 10:10");
  story.say("I have a job interview tomorrow at 2pm");
  const std::string sent = dump(story.until("01-07 12:00"));
  EXPECT_HAS(sent, "interview");
  EXPECT_HAS(sent, "\"kind\":\"morning\"");
}

}  // namespace
}  // namespace kith::test
