#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "plugin/cli/simulated_host.h"

#define EXPECT_HAS(text, part) EXPECT_PRED2(kith::contains, std::string(text), part)
#define EXPECT_LACKS(text, part) EXPECT_PRED2(kith::test::lacks, std::string(text), part)

namespace kith::test {

using Ways = cli::SimulatedHost::Ways;
using Sent = std::vector<Json>;

inline bool lacks(std::string_view text, std::string_view part) { return !contains(text, part); }

/// `01-05 15:00` in 2027 and UTC, or a whole ISO 8601 time. 4 January is a Monday.
inline Instant at(const std::string& time) {
  return require(parse_instant(time.size() == 11 ? "2027-" + time + "Z" : time));
}

/// A folder that is removed with its owner.
struct Folder {
  Folder() {
    std::string name = (std::filesystem::temp_directory_path() / "kith-test-XXXXXX").string();
    path = ::mkdtemp(name.data());
  }
  Folder(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  Path path;
};

/// The whole engine through its C interface, on a simulated host whose clock starts on Monday 01-04 at 10:00.
class Story {
 public:
  explicit Story(Ways ways = {}) : host(folder.path, std::move(ways)) { host.now = at("01-04 10:00"); }

  /// These expect success, and give the result.
  Json say(const std::string& text, const std::string& person = "owner") { return result_of(host.say(text, person)); }
  Json call(const std::string& tool, const Json& args = Json::object()) { return result_of(host.call(tool, args)); }
  Json agent_says(const std::string& text) {
    return result_of(host.call_as("agent_replied", {{"text", text}}, {{"role", "host"}}));
  }
  std::string context_of(const std::string& text) { return say(text)["context"]["turn"]; }
  std::string command(const std::string& text) { return call("kith_command", {{"text", text}})["text"]; }

  /// Expects a refusal, and gives its message.
  std::string refusal(const std::string& tool, const Json& args) {
    const Json answer = host.call(tool, args);
    EXPECT_EQ(answer["ok"], false) << answer;
    return answer.value("/error/message"_json_pointer, "");
  }

  /// Lets time pass, and gives what was delivered since the last look.
  Sent until(const std::string& time) { return until(at(time)); }
  Sent until(Instant time) {
    host.advance(time);
    return host.take_sent();
  }

  /// The host's jobs, without the one for upkeep.
  std::vector<cli::SimulatedHost::Job> message_jobs() const {
    auto jobs = host.jobs;
    std::erase_if(jobs, [](const auto& job) { return job.person.empty(); });
    return jobs;
  }

  Path workspace() const { return folder.path / "workspace"; }
  std::string file(const std::string& name) const { return read_file(workspace() / name).value_or(""); }

  Folder folder;
  cli::SimulatedHost host;

 private:
  static Json result_of(const Json& answer) {
    EXPECT_EQ(answer["ok"], true) << answer;
    return answer.value("result", Json::object());
  }
};

}  // namespace kith::test
