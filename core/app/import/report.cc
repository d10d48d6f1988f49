#include "core/app/import/run.h"
#include "core/base/utf8.h"
#include "core/runtime/routes.h"

namespace kith::importer {
namespace {

constexpr size_t kLinesASection = 40;

Json entries_as_json(const std::vector<Entry>& entries) {
  Json all = Json::array();
  for (const Entry& entry : entries) all.push_back({{"what", entry.what}, {"text", entry.text}});
  return all;
}

Json skipped_as_json(const PersonContext& person, const std::vector<History>& histories) {
  Json all = Json::array();
  for (const History& history : histories) {
    for (const auto& [place, cause, detail] : history.skipped) {
      const std::string why = person.say("import.cause." + cause, {{"detail", detail}});
      const std::string where = place.file.empty() ? history.folder.string() : place.file;
      all.push_back({{"file", (place.file.empty() ? history.folder : history.folder / place.file).string()},
                     {"key", place.key},
                     {"cause", cause},
                     {"text", join({place.key.empty() ? where : join({where, place.key}, ", "), why}, ": ")}});
    }
  }
  return all;
}

void add_section(const PersonContext& person, Strings& blocks, const std::string& heading, const Json& entries) {
  if (entries.empty()) return;
  Strings lines{person.say("import.heading." + heading)};
  for (size_t i = 0; i < std::min(entries.size(), kLinesASection); ++i)
    lines.push_back("  " + one_line(entries[i]["text"].get<std::string>()));
  if (entries.size() > kLinesASection)
    lines.push_back("  " + person.say("import.more", {{"n", std::to_string(entries.size() - kLinesASection)}}));
  blocks.push_back(join(lines, "\n"));
}

bool has_read(const std::vector<History>& histories, System system) {
  return std::any_of(histories.begin(), histories.end(),
                     [&](const History& history) { return history.system == system && history.readable; });
}

/// What is left for the user to do.
std::vector<Entry> next_steps(const Run& run, const std::vector<History>& histories, bool applied) {
  std::vector<Entry> steps;
  const auto add_if = [&](bool holds, const std::string& step) {
    if (holds) steps.push_back(run.entry("next." + step));
  };
  const bool clawmate = has_read(histories, System::clawmate);
  const auto waits = [](const Entry& entry) { return entry.what == "matter.waiting"; };
  add_if(clawmate || run.record.jobs != OldJobs::left, "jobs." + name(run.record.jobs));
  if (!applied) return steps;
  add_if(route_of(run.person.db, run.person.id).is_null() && !run.imported.empty(), "route");
  add_if(std::any_of(run.imported.begin(), run.imported.end(), waits), "waiting");
  add_if(clawmate, "clawmate");
  add_if(has_read(histories, System::continuity), "continuity");
  return steps;
}

}  // namespace

Json report(const Run& run, const std::vector<History>& histories, bool applied) {
  const PersonContext& person = run.person;
  Json sources = Json::array();
  for (const History& history : histories) {
    const std::string folder = history.folder.string();
    sources.push_back({{"system", history.system},
                       {"folder", folder},
                       {"text", person.say("import.source." + name(history.system), {{"folder", folder}})}});
  }
  Json questions = Json::object();
  if (!run.imported.empty()) questions["apply"] = person.say("import.ask.apply");
  if (has_read(histories, System::clawmate) && run.record.jobs == OldJobs::left)
    questions["remove_jobs"] = person.say("import.ask.jobs");
  Json result{{"applied", applied},
              {"sources", sources},
              {"imported", entries_as_json(run.imported)},
              {"kept", entries_as_json(run.kept)},
              {"skipped", skipped_as_json(person, histories)},
              {"known", run.known},
              {"follow_ups", run.follow_ups},
              {"old_jobs", run.record.jobs},
              {"next", entries_as_json(next_steps(run, histories, applied))},
              {"questions", applied ? Json::object() : questions}};

  Strings blocks;
  add_section(person, blocks, "found", sources);
  add_section(person, blocks, applied ? "imported" : "to_import", result["imported"]);
  if (run.imported.empty()) blocks.push_back(person.say("import.nothing_new"));
  add_section(person, blocks, "kept", result["kept"]);
  add_section(person, blocks, "skipped", result["skipped"]);
  result["text"] = join(blocks, "\n\n");

  Strings closing;
  if (!run.imported.empty()) closing.push_back(person.say(applied ? "import.done" : "import.only_preview"));
  for (const Json& step : result["next"]) closing.push_back(step["text"].get<std::string>());
  result["closing"] = join(closing, "\n");
  return result;
}

}  // namespace kith::importer
