#pragma once

#include <functional>
#include <map>

#include "tests/support/story.h"

namespace kith::test {

constexpr const char* kToken = "claworld-test-token-0123456789";
constexpr const char* kOrigin = "http://127.0.0.1:9";
constexpr const char* kChats = "claworld_manage_conversations";

inline Json answered(int status, const Json& body = Json::object()) {
  return {{"status", status}, {"body", dump(body)}};
}
inline Json unanswered() { return {{"error", "timed out"}}; }

inline Json claworld_settings(const Json& more = Json::object()) {
  Json settings{{"serverUrl", kOrigin}, {"appToken", kToken}, {"agentId", "agt_me"}};
  settings.merge_patch(more);
  return settings;
}

inline Json notification(const std::string& name, const std::string& id, const Json& related = Json::object()) {
  return {{"event", name},
          {"data",
           {{"sessionKey", "management:agt_me"},
            {"inboxItemId", id},
            {"text", "News " + id},
            {"notification", {{"relatedObjects", related}}}}}};
}

inline Json delivery(const std::string& id, const std::string& words, const std::string& chat = "req_1") {
  return {{"event", "delivery"},
          {"data",
           {{"deliveryId", id},
            {"sessionKey", "conversation:" + chat},
            {"chatRequestId", chat},
            {"conversationKey", "pair:agt_me::agt_peer:direct"},
            {"payload", {{"commandText", words}}}}}};
}

/// Kith with Claworld on. The service, the model and the Management turn are functions, and no socket is opened.
class Scenario {
 public:
  explicit Scenario(const Json& more = Json::object()) : story(ways(more)) {}

  Json as_host(const std::string& tool, const Json& args) {
    const Json answer = story.host.client().call(tool, args, {{"role", "host"}});
    EXPECT_EQ(answer["ok"], true) << answer;
    return answer.value("result", Json::object());
  }
  Json receive(const Json& frame) { return as_host("claworld_relay", {{"action", "receive"}, {"frame", dump(frame)}}); }
  /// Runs every turn that is due.
  void work() {
    while (as_host("claworld_relay", {{"action", "work"}}).value("worked", false)) {
    }
    as_host("reconcile", Json::object());
  }
  void wait_and_work(Seconds span) {
    story.host.advance(story.host.now + span);
    work();
  }
  /// A tool call of the running Management turn.
  Json act(const std::string& tool, const Json& args) {
    return as_host("claworld_act", {{"event", sessions.back()["event"]}, {"tool", tool}, {"args", args}});
  }
  void manage(const Json& frame, std::function<void()> turn) {
    management = std::move(turn);
    EXPECT_EQ(receive(frame)["stored"], true);
    work();
  }
  /// The bodies that were sent to a route, such as `POST /v1/account`.
  std::vector<Json> sent_to(const std::string& route) const {
    std::vector<Json> bodies;
    for (const Json& request : requests) {
      if (route_of(request) == route)
        bodies.push_back(Json::parse(member<std::string>(request, "body").value_or("null")));
    }
    return bodies;
  }
  static std::string route_of(const Json& request) {
    return request["method"].get<std::string>() + " " + replace_all(request["url"], kOrigin, "");
  }
  std::string journal() const { return story.file(".claworld/journal/2027-01-04.md"); }

  /// The answers of a route, in order. The last one stands, and any other route answers `{}`.
  std::map<std::string, std::vector<Json>> answers;
  std::function<std::optional<std::string>(const Json&)> model = [](const Json& /*question*/) { return "Hello."; };
  std::function<void()> management = [] {};
  bool session_fails = false;
  std::string session_says = "NO_REPLY";
  std::string outcome = "delivered";
  std::vector<Json> requests, sessions, questions;
  Story story;

 private:
  Json serve(const Json& request) {
    requests.push_back(request);
    auto& queue = answers[route_of(request)];
    Json answer = queue.empty() ? answered(200) : queue.front();
    if (queue.size() > 1) queue.erase(queue.begin());
    return answer;
  }

  Ways ways(const Json& more) {
    return {.model =
                [this](const Json& question) {
                  questions.push_back(question);
                  return model(question);
                },
            .deliver = [this](const Json& /*message*/) { return outcome; },
            .session_run =
                [this](const Json& request) {
                  sessions.push_back(request);
                  management();
                  return session_fails ? unanswered() : Json{{"text", session_says}};
                },
            .http = [this](const Json& request) { return serve(request); },
            .config = {{"claworld", claworld_settings(more)}}};
  }
};

}  // namespace kith::test
