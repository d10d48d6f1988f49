#pragma once

#include "tests/support/story.h"

namespace kith::test {

/// A story whose model answers every reading with `answer`, and words nothing.
class ReadStory : public Story {
 public:
  explicit ReadStory(const Json& config = Json::object())
      : Story({.model = [this](const Json& request) { return complete(request); }, .config = config}) {}

  /// A whole turn: the user's message, and the agent's reply.
  Json turn(const std::string& text, const std::string& reply = "") {
    Json result = say(text);
    EXPECT_EQ(host.end_turn(reply)["ok"], true);
    return result;
  }
  void will_propose(const std::vector<Json>& changes) { answer = dump({{"changes", changes}}); }
  void wait(Seconds span) { host.advance(host.now + span); }
  std::string last_prompt() const { return readings.empty() ? "" : readings.back()["prompt"].get<std::string>(); }
  int unread() { return call("kith_status")["reading"]["unread"]; }
  Json setting(const char* key) { return call("kith_setup")["settings"][key]; }

  /// Nothing stands for a model that cannot be reached.
  std::optional<std::string> answer = R"({"changes": []})";
  /// Runs while the model is thinking.
  std::function<void()> meanwhile;
  std::vector<Json> readings;

 private:
  std::optional<std::string> complete(const Json& request) {
    if (request["purpose"] != "reading") return std::nullopt;
    readings.push_back(request);
    if (meanwhile) std::exchange(meanwhile, nullptr)();
    return answer;
  }
};

}  // namespace kith::test
