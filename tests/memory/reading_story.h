#pragma once

#include "tests/memory/support.h"

namespace kith::test {

/// A story whose model answers each reading with the changes that the test gives it.
class NoteReadingStory : public MemoryStory {
 public:
  NoteReadingStory() : MemoryStory(Ways{.model = [this](const Json& request) { return answer(request); }}) {}

  /// Says the text, and lets time pass until it has been read. A change quotes the whole text unless it has a quote.
  /// In `id` and `replaces` it may give some words of a note, which stand for the id that the prompt shows for it.
  void tell(const std::string& text, std::vector<Json> changes) {
    for (Json& change : changes) change.emplace("quote", text);
    changes_ = std::move(changes);
    say(text);
    host.end_turn("");
    // Readings are spaced out once a day has had several.
    for (int hours = 0; hours < 24 && !changes_.empty(); ++hours) until(host.now + 1h);
    EXPECT_TRUE(changes_.empty()) << text;
  }
  std::string in_view() { return say("hello")["context"]["stable"]; }

  std::string last_prompt;

 private:
  std::string answer(const Json& request) {
    if (request["purpose"] == "reading-notes") return "{}";
    last_prompt = request["prompt"];
    Json changes = std::exchange(changes_, {});
    for (Json& change : changes) {
      for (const char* key : {"id", "replaces"}) {
        if (!change.contains(key)) continue;
        const size_t found = last_prompt.find(change[key].get<std::string>());
        EXPECT_NE(found, std::string::npos) << last_prompt;
        const size_t line = last_prompt.rfind('\n', found) + 1;
        change[key] = last_prompt.substr(line, last_prompt.find(' ', line) - line);
      }
    }
    return dump({{"changes", changes}});
  }

  std::vector<Json> changes_;
};

inline Json fact(const std::string& text, const std::string& kind, Json more = Json::object()) {
  more.update({{"type", "fact"}, {"text", text}, {"kind", kind}});
  return more;
}

/// The files under a folder that hold these bytes.
inline Strings files_holding(const Path& folder, const std::string& bytes) {
  Strings files;
  for (const auto& each : std::filesystem::recursive_directory_iterator(folder)) {
    if (each.is_regular_file() && contains(read_file(each).value_or(""), bytes)) files.push_back(each.path());
  }
  return files;
}

}  // namespace kith::test
