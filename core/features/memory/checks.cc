#include <unistd.h>

#include "core/features/memory/hygiene.h"
#include "core/features/memory/part.h"
#include "core/runtime/findings.h"

namespace kith {
namespace {

constexpr Hours kJobOverdue{36};
constexpr int kBrokenEntriesShown = 20;

void check_layout(const Path& workspace, bool fix, Findings& findings) {
  bool made = false;
  for (const auto folder : memory::kNoteFolders) {
    const Path path = workspace / folder;
    if (fix && !std::filesystem::exists(path)) {
      make_folder(path);
      made = true;
    }
    if (std::filesystem::exists(path) &&
        (!std::filesystem::is_directory(path) || ::access(path.c_str(), R_OK | W_OK) != 0))
      return findings.add("memory.layout", "fail", "memory.layout.blocked", {{"path", path.string()}});
  }
  findings.add("memory.layout", "ok", "memory.layout", {{"path", (workspace / "memory").string()}}, made);
}

void check_entries(memory::Notebook& notebook, Findings& findings) {
  notebook.consult([&](memory::Index& index) {
    const auto problems = index.problems(kBrokenEntriesShown);
    for (const auto& problem : problems) {
      findings.add("memory.entries", "warn", "memory.broken",
                   {{"file", problem.file}, {"line", std::to_string(problem.line)}, {"cause", problem.cause}});
    }
    if (problems.empty())
      findings.add("memory.entries", "ok", "memory.entries", {{"n", decimal(index.totals().notes, 0)}});
  });
  try {
    memory::read_aliases(notebook.workspace());
  } catch (const Failure& failure) {
    findings.add("memory.aliases", "fail", "memory.aliases", {{"cause", failure.what()}});
  }
}

void check_private(const std::string& id, const std::vector<Path>& exposed, bool fix, Findings& findings) {
  if (fix) std::for_each(exposed.begin(), exposed.end(), memory::make_private);
  if (fix || exposed.empty()) return findings.add(id, "ok", id, {}, !exposed.empty());
  findings.add(id, "warn", "memory.exposed", {{"n", std::to_string(exposed.size())}, {"path", exposed[0].string()}});
}

/// Older hosts left JSONL transcripts in `legacy`. This one keeps them in a database, which Kith never touches.
void check_sessions(const Path& legacy, bool fix, Findings& findings) {
  namespace fs = std::filesystem;
  const Path database = legacy.parent_path() / "agent" / "openclaw-agent.sqlite";
  const bool readable = fs::exists(database) && (fs::status(database).permissions() &
                                                 (fs::perms::group_read | fs::perms::others_read)) != fs::perms::none;
  if (readable) findings.add("memory.session_permissions", "warn", "sessions.exposed", {{"path", database.string()}});
  const auto exposed = memory::exposed_sessions(legacy);
  if (!readable || !exposed.empty()) check_private("memory.session_permissions", exposed, fix, findings);
}

void check_mirror(const MemoryDesk& desk, const Result<memory::Mirror>& mirror, bool fix, Findings& findings) {
  if (!mirror)
    return findings.add("memory.transcripts", "fail", "memory.mirror.refused", {{"cause", mirror.error().message}});
  findings.add("memory.transcripts", mirror->is_sanitized() ? "ok" : "warn",
               !mirror->is_on()         ? "memory.mirror.off"
               : mirror->is_sanitized() ? "memory.mirror.on"
                                        : "memory.mirror.full",
               {{"path", mirror->root().string()}});
  const std::vector<memory::Filed> none;
  memory::Run run{none, desk.now, desk.zone, Random(desk.seed), 0};
  mirror->rotate(run, !fix);
  if (run.counts["transcripts_moved"] > 0)
    findings.add("memory.legacy_transcripts", fix ? "ok" : "warn", fix ? "memory.mirror.moved" : "memory.mirror.old",
                 {}, fix);
}

void check_index(memory::Notebook& notebook, bool fix, Findings& findings) {
  const auto notes = static_cast<double>(notebook.snapshot().notes.size());
  bool sound = false;
  notebook.consult([&](memory::Index& index) {
    sound = index.db().value<std::string>("PRAGMA quick_check(1)") == "ok" && index.totals().notes == notes;
  });
  if (!sound && fix) notebook.rebuild();
  findings.add("memory.index", sound || fix ? "ok" : "warn", sound || fix ? "memory.index" : "memory.index.wrong", {},
               !sound && fix);
}

}  // namespace

void MemoryPart::examine(Runtime& runtime, bool full, bool fix, Findings& findings) {
  const MemoryDesk own = desk(runtime, std::string(kOwner));
  const Path& workspace = own.notebook->workspace();
  try {
    check_layout(workspace, fix, findings);
    check_entries(*own.notebook, findings);
    const auto opened = mirror(own);
    check_mirror(own, opened, fix, findings);
    check_private("memory.permissions", exposed_paths(workspace, opened ? &*opened : nullptr), fix, findings);
    check_sessions(legacy_sessions, fix, findings);
    const bool locked = std::filesystem::exists(workspace / memory::kLockFile) && !memory::JobLock(workspace).held();
    findings.add("memory.lock", locked ? "warn" : "ok", locked ? "memory.lock.held" : "memory.lock");
    if (!full) return;
    check_index(*own.notebook, fix, findings);
  } catch (const std::runtime_error& error) {
    return findings.add("memory.files", "fail", "memory.unreadable", {{"cause", error.what()}});
  }
  Strings late;
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    late = db.column<std::string>("SELECT DISTINCT job FROM memory_jobs WHERE due_at < ?", now - kJobOverdue);
  });
  findings.add("memory.jobs", late.empty() ? "ok" : "warn", late.empty() ? "memory.jobs" : "memory.jobs.late",
               {{"jobs", join(late, ", ")}});
}

}  // namespace kith
