#include "tests/claworld/scenario.h"

namespace kith::test {
namespace {

void plan(Scenario& s) { s.as_host("claworld_relay", {{"action", "plan"}}); }
void connection(Scenario& s, const char* state, int times = 1) {
  for (int i = 0; i < times; ++i)
    s.as_host("claworld_relay", {{"action", "socket"}, {"state", state}, {"reason", "client_unsupported"}});
  s.work();
}

TEST(ClaworldHealth, TheVersionStatusReachesTheDoctorAndItsCommandNoModel) {
  Scenario s;
  const std::string command = "openclaw plugins update @example/claworld";
  const Json status{{"status", "unsupported"},
                    {"compatible", false},
                    {"minSupportedVersion", "2026.7.1"},
                    {"upgradeCommand", command},
                    {"message", "Please upgrade: " + command}};
  s.answers["POST /v1/account"] = {answered(200, {{"profile", {{"clientVersionStatus", status}}}})};
  plan(s);
  plan(s);
  EXPECT_EQ(s.requests.size(), 1U);
  EXPECT_HAS(dump(s.story.call("kith_doctor")), "its least version is 2026.7.1");
  s.answers["POST /v1/search"] = {answered(426, {{"message", "Run " + command + " first."}})};
  for (const char* tool : {"claworld_manage_account", "claworld_search", "kith_doctor"})
    EXPECT_LACKS(dump(s.story.call(tool)), "plugins update") << tool;

  s.answers["POST /v1/account"] = {answered(200, {{"profile", {{"clientVersionStatus", {{"compatible", true}}}}}})};
  s.story.until("01-05 11:00");
  plan(s);
  EXPECT_HAS(dump(s.story.call("kith_doctor")), "no objection");
}

TEST(ClaworldHealth, ALastingRefusalOrOutageIsToldOnce) {
  for (const auto& [state, tries] : {std::pair{"refused", 3}, {"down", 60}}) {
    Scenario s;
    s.story.call("kith_status");
    connection(s, state, tries - 1);
    EXPECT_TRUE(s.story.until("01-04 12:00").empty());
    connection(s, state);
    EXPECT_EQ(s.story.until("01-05 12:00").size(), 1U);
    connection(s, state, tries);
    EXPECT_TRUE(s.story.until("01-06 12:00").empty());
    EXPECT_EQ(contains(dump(s.story.call("kith_doctor")), "client_unsupported"), tries == 3);
  }
}

TEST(ClaworldHealth, AnOutageThatEndsBeforeItIsToldIsNeverMentioned) {
  Scenario s;
  s.story.call("kith_status");
  connection(s, "refused", 3);
  connection(s, "connected");
  EXPECT_TRUE(s.story.until("01-04 20:00").empty());
  EXPECT_LACKS(s.story.context_of("hello"), "Claworld");
}

TEST(ClaworldHealth, ARefusedSignInIsTold) {
  for (const int status : {401, 426}) {
    Scenario s(Json{{"agentId", nullptr}});
    s.story.call("kith_status");
    s.answers["POST /v1/account"] = {answered(status)};
    for (int i = 0; i < 5; ++i) plan(s);
    s.work();
    const Sent sent = s.story.until("01-04 20:00");
    ASSERT_EQ(sent.size(), 1U);
    EXPECT_HAS(sent[0]["text"], status == 401 ? "my sign-in" : "turning my connection away");
  }
}

}  // namespace
}  // namespace kith::test
