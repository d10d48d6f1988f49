#pragma once

#include "tests/support/story.h"

namespace kith::test {

/// Someone with check-ins on. With `read`, a scripted model reads their messages.
class CareStory : public Story {
 public:
  explicit CareStory(bool read = false)
      : Story(read ? Ways{.model = [this](const Json& request) { return answer(request); }} : Ways{}) {
    call("kith_setup", {{"timezone", "UTC"}, {"proactive_care", true}});
  }

  void enable_greetings() {
    call("kith_companion", {{"action", "enable"},
                            {"persona", "cheerful"},
                            {"types", {"morning", "lunch", "dinner", "evening", "random"}}});
  }

  /// Says the text, and lets the reading answer it with these changes, given as a JSON list.
  void say_and_read(const std::string& text, const std::string& changes) {
    next_changes_ = changes;
    say(text);
    host.end_turn("");
    host.advance(host.now + 3h);
    EXPECT_EQ(next_changes_, "[]") << "the message was not read: " << text;
  }

  Json boundaries() { return call("kith_boundary", {{"action", "list"}})["boundaries"]; }
  bool gentle() { return contains(call("build_runtime_context")["turn"].get<std::string>(), gentle_words); }

  std::string last_prompt;
  std::string last_wording_prompt;
  /// What the model answers when it is asked to word a message. Empty is a failure.
  std::string wording;
  std::string gentle_words = "hard time";

 private:
  std::optional<std::string> answer(const Json& request) {
    if (request["purpose"] != "reading") {
      last_wording_prompt = request["prompt"];
      return wording.empty() ? std::nullopt : std::optional(wording);
    }
    last_prompt = request["prompt"];
    return "{\"changes\":" + std::exchange(next_changes_, "[]") + "}";
  }

  std::string next_changes_ = "[]";
};

}  // namespace kith::test
