#include <unistd.h>

#include "core/base/attempt.h"
#include "core/features/memory/erasure.h"
#include "core/features/memory/hygiene.h"
#include "core/features/memory/service.h"
#include "core/runtime/findings.h"

namespace kith::memory {
namespace {

constexpr Hours kJobOverdue{36};
constexpr int kBrokenEntriesShown = 20;

void check_layout(const Path& workspace, bool fix, Findings& findings) {
  bool made = false;
  for (const auto folder : kNoteFolders) {
    const Path path = workspace / folder;
    if (fix && !std::filesystem::exists(path)) {
      make_folder(path);
      made = true;
    }
    if (std::filesystem::exists(path) &&
        (!std::filesystem::is_directory(path) || ::access(path.c_str(), R_OK | W_OK) != 0))
      return findings.add("memory.layout", Severity::fail, "memory.layout.blocked", {{"path", path.string()}});
  }
  findings.add("memory.layout", Severity::ok, "memory.layout", {{"path", (workspace / "memory").string()}}, made);
}

void check_entries(Notebook& notebook, Findings& findings) {
  notebook.read_index([&](Index& index) {
    const auto problems = index.problems(kBrokenEntriesShown);
    for (const auto& problem : problems) {
      findings.add("memory.entries", Severity::warn, "memory.broken",
                   {{"file", problem.file}, {"line", std::to_string(problem.line)}, {"cause", problem.cause}});
    }
    if (problems.empty())
      findings.add("memory.entries", Severity::ok, "memory.entries", {{"n", decimal(index.totals().notes, 0)}});
  });
  if (const auto aliases = attempt([&] { return read_aliases(notebook.workspace()); }); !aliases)
    findings.add("memory.aliases", Severity::fail, "memory.aliases", {{"cause", aliases.error().message}});
}

/// Recall reads only entries, so a person should learn that what they wrote as prose is not among them.
void check_prose(const Path& workspace, Findings& findings) {
  Strings files = markdown_in(workspace, "memory");
  std::erase(files, kDriftLog);
  for (const auto& file : note_files(workspace)) {
    const auto content =
        attempt([&] { return without_entries(read_file(workspace / file).value_or("")); }).value_or("");
    const auto lines = lines_of(content);
    if (std::any_of(lines.begin(), lines.end(),
                    [](std::string_view line) { return !trim(line).empty() && !line.starts_with('#'); }))
      files.push_back(file);
  }
  if (!files.empty())
    findings.add("memory.prose", Severity::ok, "memory.prose",
                 {{"n", std::to_string(files.size())}, {"file", files.back()}});
}

void check_private(const std::string& id, const std::vector<Path>& exposed, bool fix, Findings& findings) {
  if (fix) std::for_each(exposed.begin(), exposed.end(), make_private);
  if (fix || exposed.empty()) return findings.add(id, Severity::ok, id, {}, !exposed.empty());
  findings.add(id, Severity::warn, "memory.exposed",
               {{"n", std::to_string(exposed.size())}, {"path", exposed[0].string()}});
}

/// Older hosts left JSONL transcripts in `legacy`. This one keeps them in a database, which Kith never touches.
void check_sessions(const Path& legacy, bool fix, Findings& findings) {
  namespace fs = std::filesystem;
  const Path database = legacy.parent_path() / "agent" / "openclaw-agent.sqlite";
  const bool readable = fs::exists(database) && (fs::status(database).permissions() &
                                                 (fs::perms::group_read | fs::perms::others_read)) != fs::perms::none;
  if (readable)
    findings.add("memory.session_permissions", Severity::warn, "sessions.exposed", {{"path", database.string()}});
  const auto exposed = exposed_sessions(legacy);
  if (!readable || !exposed.empty()) check_private("memory.session_permissions", exposed, fix, findings);
}

void check_mirror(const PersonNotes& own, const Result<Mirror>& mirror, bool fix, Findings& findings) {
  if (!mirror)
    return findings.add("memory.transcripts", Severity::fail, "memory.mirror.refused",
                        {{"cause", mirror.error().message}});
  findings.add("memory.transcripts", mirror->is_sanitized() ? Severity::ok : Severity::warn,
               !mirror->is_on()         ? "memory.mirror.off"
               : mirror->is_sanitized() ? "memory.mirror.on"
                                        : "memory.mirror.full",
               {{"path", mirror->root().string()}});
  const std::vector<StoredNote> none;
  JobRun run{none, own.now, own.zone, Random(own.seed), 0};
  mirror->rotate(run, !fix);
  if (run.counts["transcripts_moved"] > 0)
    findings.add("memory.legacy_transcripts", fix ? Severity::ok : Severity::warn,
                 fix ? "memory.mirror.moved" : "memory.mirror.old", {}, fix);
}

void check_index(Notebook& notebook, bool fix, Findings& findings) {
  const auto notes = static_cast<double>(notebook.snapshot().notes.size());
  bool sound = false;
  notebook.read_index([&](Index& index) {
    sound = index.db().value<std::string>("PRAGMA quick_check(1)") == "ok" && index.totals().notes == notes;
  });
  if (!sound && fix) notebook.rebuild();
  findings.add("memory.index", sound || fix ? Severity::ok : Severity::warn,
               sound || fix ? "memory.index" : "memory.index.wrong", {}, !sound && fix);
}

void check_files(Service& service, const PersonNotes& own, DoctorOptions options, Findings& findings) {
  const Path& workspace = own.notebook->workspace();
  check_layout(workspace, options.fix, findings);
  check_entries(*own.notebook, findings);
  check_prose(workspace, findings);
  const auto mirror = service.mirror_of(own.person_id);
  check_mirror(own, mirror, options.fix, findings);
  check_private("memory.permissions", exposed_paths(workspace, mirror ? &*mirror : nullptr), options.fix, findings);
  check_sessions(service.legacy_sessions, options.fix, findings);
  const bool locked = std::filesystem::exists(workspace / kLockFile) && !JobLock(workspace).held();
  findings.add("memory.lock", locked ? Severity::warn : Severity::ok, locked ? "memory.lock.held" : "memory.lock");
  if (options.full) check_index(*own.notebook, options.fix, findings);
}

void check_jobs(Runtime& runtime, Findings& findings) {
  Strings late;
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    late = db.column<std::string>("SELECT DISTINCT job FROM memory_jobs WHERE due_at < ?", now - kJobOverdue);
  });
  findings.add("memory.jobs", late.empty() ? Severity::ok : Severity::warn,
               late.empty() ? "memory.jobs" : "memory.jobs.late", {{"jobs", join(late, ", ")}});
}

}  // namespace

void register_checks(Registry& registry, const SharedService& service) {
  registry.health_checks.emplace_back([service](Runtime& runtime, DoctorOptions options, Findings& findings) {
    const PersonNotes own = service->notes_of(runtime, std::string(kOwner));
    if (const auto checked = attempt([&] { check_files(*service, own, options, findings); }); !checked)
      return findings.add("memory.files", Severity::fail, "memory.unreadable", {{"cause", checked.error().message}});
    if (options.full) check_jobs(runtime, findings);
  });
}

}  // namespace kith::memory
