#pragma once

#include "tests/support/story.h"

namespace kith::test {

/// An entry as other writers of the format leave it.
inline std::string entry_text(const std::string& id, const std::string& time, const std::string& text,
                              const std::string& more = "") {
  return "### mem:" + id + "\ntime: " + time +
         "\nlayer: semantic\nimportance: 0.90\nconfidence: 0.80\nstatus: active\nsource: session:a\n"
         "tags: ['one', 'two']\nsupersedes: none\n" +
         more + "---\n" + text + "\n\n";
}

inline Ways with_memory_config(const Json& config) { return {.config = {{"memory", config}}}; }

class MemoryStory : public Story {
 public:
  using Story::Story;

  std::string remember(const std::string& text, Json args = Json::object()) {
    args["text"] = text;
    return call("kith_remember", args)["id"];
  }
  /// One field of each result.
  Strings recalled(const std::string& query, const char* field = "text", Json args = Json::object()) {
    args["query"] = query;
    const Json answer = call("kith_recall", args);
    Strings values;
    for (const Json& result : answer["results"]) values.push_back(result[field]);
    return values;
  }
  Json job(const std::string& name, bool dry_run = false) {
    return call("kith_maintain", {{"job", name}, {"dry_run", dry_run}});
  }
  void write(const std::string& name, const std::string& content) const { replace_file(workspace() / name, content); }
  bool exists(const std::string& name) const { return std::filesystem::exists(workspace() / name); }
  Json finding(const std::string& id, const Json& args = Json::object()) {
    const Json report = call("kith_doctor", args);
    for (const Json& check : report["checks"]) {
      if (check["id"] == id) return check;
    }
    return {};
  }
};

}  // namespace kith::test
