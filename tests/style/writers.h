#pragma once

#include "tests/support/story.h"

namespace kith::test {

/// Thirty messages: each of six matters on each of five days.
inline Strings messages_of(const Strings& forms, const Strings& days) {
  Strings messages;
  for (const auto& day : days) {
    for (const auto& form : forms) messages.push_back(replace_all(form, "@", day));
  }
  return messages;
}

inline Strings casual_writer() {
  return messages_of({"hey u free @ for lunch", "haha ok i can do @", "hey can u bring the charger @",
                      "no worries lah see u @", "i think @ is better tbh", "gonna be late @ sry"},
                     {"mon", "tue", "wed", "thu", "fri"});
}

inline Strings chinese_writer() {
  return messages_of(
      {"哈哈 @可以啊", "@一起吃饭呗～", "我@过去找你哈", "好滴 那就@啦", "@有空不 出来玩呀", "笑死 @再说吧"},
      {"周一", "周二", "明天", "后天", "周末"});
}

inline constexpr const char* kStiffDraft =
    "Dear colleague,\n\nI hope this email finds you well. I am writing to ask whether you would be available for lunch "
    "on Saturday; furthermore, I would appreciate an early reply.\n\nBest regards";

class Desk : public Story {
 public:
  using Story::Story;

  Json style(const Json& args) { return call("kith_style", args); }
  Json learn(const Json& samples, const std::string& channel = "sms") {
    return style({{"action", "learn"}, {"channel", channel}, {"consent", true}, {"samples", samples}});
  }
  Json check(const std::string& text) { return style({{"action", "check"}, {"channel", "sms"}, {"text", text}}); }
  Json as_agent(const Json& args, const std::string& person = "owner") {
    return host.call_as("kith_style", args, {{"role", "agent"}, {"person", person}});
  }

  Path shelf() const { return folder.path / "outclaw"; }
  std::string style_file() const { return read_file(shelf() / "styles/main/sms_style.md").value_or(""); }
  /// The latest entry of tenant memory with this key, without its time; null if there is none.
  Json record(const std::string& key) const {
    Json found;
    const std::string memory = read_file(shelf() / "memory/main.jsonl").value_or("");
    for (const auto line : lines_of(memory)) {
      if (!line.empty() && Json::parse(line)["key"] == key) found = Json::parse(line);
    }
    if (found.is_object()) found.erase("ts");
    return found;
  }
};

}  // namespace kith::test
