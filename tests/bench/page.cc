// What the page costs with 1,000 plans and 10,000 notes, beside the tools that the agent uses on the same store.
#include <cstdio>
#include <ctime>

#include "core/features/memory/layout.h"
#include "plugin/cli/simulated_host.h"

namespace kith {
namespace {

constexpr int kFollowUps = 1'000;
constexpr int kOneRepeatIn = 20;
constexpr int kNotes = 10'000;
constexpr int kNotesADay = 274;
constexpr int kOneAboutSomeoneIn = 10;
constexpr int kPeople = 97;
constexpr size_t kRuns = 9;

void write_notes(const Path& workspace, Instant now) {
  for (int first = 0; first < kNotes; first += kNotesADay) {
    const Instant time = now - Days(first / kNotesADay);
    std::string page;
    for (int i = first; i < std::min(kNotes, first + kNotesADay); ++i) {
      const std::string text =
          "Walked trail" + std::to_string(i % 997) + " and counted " + std::to_string(i) + " birds";
      auto entry = new_entry("n" + std::to_string(i), memory::Layer::episodic, time, text, "bench");
      if (i % kOneAboutSomeoneIn == 0) entry.fields["about"] = "[friend " + std::to_string(i % kPeople) + "]";
      page += write_entry(entry) + "\n";
    }
    replace_file(workspace / file_for(memory::Section::episodic, Zone().day(time)), page);
  }
}

void run(const Path& home) {
  const cli::SimulatedHost host(home);
  const auto call = [&](const char* tool, const Json& args) {
    Json answer = host.client().call(tool, args, Json::object());
    if (answer["ok"] != true || !answer["result"].value("faults", Json()).empty())
      throw Failure(Code::internal, dump(answer));
    return answer;
  };
  write_notes(home / "workspace", host.now);
  call("kith_maintain", {{"job", "reindex"}});
  for (int i = 0; i < kFollowUps; ++i) {
    Json plan{{"action", "add"},
              {"text", "post parcel " + std::to_string(i)},
              {"when", "in " + std::to_string(1 + i % 300) + " hours"}};
    if (i % kOneRepeatIn == 0) plan["repeat"] = "FREQ=DAILY";
    call("kith_track", plan);
  }

  size_t note = 0;
  const auto next_id = [&] { return "n" + std::to_string(note += 100); };
  const auto report = [&](const char* what, const char* tool, const std::function<Json()>& args) {
    std::vector<double> times(kRuns);
    size_t bytes = 0;
    for (double& time : times) {
      const std::clock_t start = std::clock();
      const Json answer = call(tool, args());
      time = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      bytes = dump(answer).size();
    }
    std::sort(times.begin(), times.end());
    std::printf("%-24s median %7.1f ms of CPU, %6zu bytes\n", what, times[kRuns / 2], bytes);
  };
  report("baseline: kith_status", "kith_status", [] { return Json::object(); });
  report("baseline: kith_revise", "kith_revise", [&] { return Json{{"action", "retire"}, {"id", next_id()}}; });
  report("every section", "kith_overview", [] { return Json::object(); });
  report("today", "kith_overview", [] { return Json{{"sections", {"today", "followups", "companion"}}}; });
  report("what it did", "kith_overview", [] { return Json{{"sections", {"activity", "messages"}}}; });
  report("plans and their week", "kith_overview", [] { return Json{{"sections", {"followups", "week"}}}; });
  report("search plans", "kith_overview", [] { return Json{{"sections", {"followups"}}, {"search", "arcel 12"}}; });
  report("notes and people", "kith_overview", [] { return Json{{"sections", {"memory", "knowledge"}}}; });
  report("search notes", "kith_overview", [] { return Json{{"sections", {"memory"}}, {"query", "trail12"}}; });
  report("a note's history", "kith_overview", [&] { return Json{{"sections", {"memory"}}, {"note", next_id()}}; });
  report("correct a note", "kith_page_action", [&] {
    return Json{{"action", "correct_note"}, {"words", next_id() + " Stayed at home"}};
  });
  report("delete a note", "kith_page_action", [&] { return Json{{"action", "delete_note"}, {"words", next_id()}}; });
}

}  // namespace
}  // namespace kith

int main() {  // NOLINT(bugprone-exception-escape): a failure should end the run loudly
  std::string home = std::filesystem::temp_directory_path() / "kith-bench-XXXXXX";
  kith::run(::mkdtemp(home.data()));
  std::filesystem::remove_all(home);
}
