#include "core/features/memory/maintenance.h"

#include "core/base/attempt.h"
#include "core/features/memory/drift.h"
#include "core/features/memory/hygiene.h"
#include "core/features/memory/occasions.h"
#include "core/features/memory/profile.h"
#include "core/features/memory/service.h"

namespace kith::memory {
namespace {

/// Set once the notes that were in the workspace before Kith came have been indexed and their jobs planned.
constexpr store::Document<bool> kTakenOver{"memory.taken_over"};
constexpr size_t kRescoredAtOnce = 400;
constexpr size_t kChangedAtOnce = 5000;
constexpr size_t kLinesInAReport = 50;
constexpr Minutes kAfterHeldLock{15};

std::optional<Instant> waiting_since(store::Database& db, const std::string& person_id, Job job) {
  return db.value<Instant>("SELECT since FROM memory_jobs WHERE person = ? AND job = ?", person_id, job);
}

bool holds_notes(const Path& workspace) {
  std::error_code unreadable;
  return std::any_of(kNoteFolders.begin(), kNoteFolders.end(),
                     [&](std::string_view folder) { return std::filesystem::exists(workspace / folder, unreadable); });
}

void compute_job(Service& service, const PersonNotes& own, Job job, JobRun& run, bool dry_run) {
  const Path& workspace = own.notebook->workspace();
  const auto opened = service.mirror_of(own.person_id);
  switch (job) {
    case Job::importance: return score_importance(run, read_aliases(workspace));
    case Job::extract: return extract_semantic(run);
    case Job::promote: return promote_identity(run, read_aliases(workspace));
    case Job::consolidate:
      consolidate(run, service.options.episodic_retention);
      if (opened) opened->rotate(run, dry_run);
      return;
    case Job::hygiene:
      clean_own_files(run, workspace, opened ? &*opened : nullptr, dry_run);
      if (service.options.clean_legacy_sessions && own.person_id == kOwner)
        clean_legacy_sessions(run, service.legacy_sessions, service.options.legacy_retention, dry_run);
      return;
    case Job::drift:
    case Job::occasions: return;
  }
}

/// Runs one job now, and gives its report. A `limit` of zero is the usual one.
Json run_job(Service& service, Runtime& runtime, const std::string& person_id, Job job, bool dry_run, size_t limit) {
  const PersonNotes own = service.notes_of(runtime, person_id);
  Notebook& notebook = *own.notebook;
  Json report{{"job", job}, {"dry_run", dry_run}};
  std::optional<JobLock> lock;
  if (!dry_run && !lock.emplace(notebook.workspace()).held()) return {{"job", job}, {"skipped", "lock_held"}};

  // The job leaves the plan before it reads, so a note written meanwhile plans it again.
  Instant since = own.now - kDriftWindow;
  runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    since = std::min(since, waiting_since(db, person_id, job).value_or(since));
    if (!dry_run) db.run("DELETE FROM memory_jobs WHERE person = ? AND job = ?", person_id, job);
  });
  if (job == Job::occasions) {
    // The other jobs need not wait for the model.
    lock.reset();
    write_occasions(service, runtime, person_id);
    return report;
  }
  // Reading the index first lets the copies of notes that were edited by hand follow them.
  if (!dry_run && !notebook.is_empty()) notebook.read_index([](Index& /*index*/) {});
  JobInput& input = service.job_input(person_id);
  const auto notes = input.notes_for(job, notebook, own.now);
  if (limit == 0) limit = job == Job::importance ? kRescoredAtOnce : kChangedAtOnce;
  JobRun run{notes, own.now, own.zone, Random(own.seed), limit};
  std::vector<Pair> unsure;
  if (job == Job::drift) {
    unsure = review_drift(run, since, read_file(notebook.workspace() / kDriftLog).value_or(""), input.drift_keys());
  } else {
    compute_job(service, own, job, run, dry_run);
  }
  if (!dry_run) {
    notebook.apply(run.changes);
    lock.reset();
    runtime.transact(person_id, [&](Transaction& tx) {
      if (run.again) plan_job(tx.person, job, *run.again, job == Job::drift ? since : own.now);
      // A new score may call for a copy, and a copy for the jobs after it.
      if (job == Job::importance && !run.changes.edited.empty()) plan_job(tx.person, Job::extract, own.now, own.now);
      if (job != Job::extract || run.changes.added.empty()) return;
      for (const Job next : {Job::consolidate, Job::drift, Job::promote}) plan_job(tx.person, next, own.now, own.now);
    });
  }
  Strings actions = run.changes.log;
  if (!dry_run && !unsure.empty() && service.may_ask_model(runtime, person_id)) {
    const auto answer = runtime.host().complete(drift_question(unsure));
    run.changes = {};
    settle_drift(run, unsure, answer.value_or(""));
    // The person may have had Kith forget them while the model was answering.
    if (std::filesystem::exists(notebook.workspace() / unsure[0].older.file)) notebook.apply(run.changes);
    actions.insert(actions.end(), run.changes.log.begin(), run.changes.log.end());
  }
  if (!dry_run) refresh_profile(service, runtime, person_id);
  actions.resize(std::min(actions.size(), kLinesInAReport));
  report.update({{"counts", run.counts}, {"actions", actions}});
  return report;
}

class Upkeep final : public BackgroundWork {
 public:
  Upkeep(SharedService service, const Path& workspace)
      : service_(std::move(service)), found_work_(service_->options.clean_legacy_sessions || holds_notes(workspace)) {}

  std::optional<Instant> next_due(store::Database& db) override {
    return must_take_over(db) ? Instant() : db.value<Instant>("SELECT min(due_at) FROM memory_jobs");
  }

  void run(Runtime& runtime) override {
    bool first = false;
    std::set<std::pair<std::string, Job>> due;
    runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
      first = must_take_over(db);
      for (auto rows = db.query("SELECT person, job FROM memory_jobs WHERE due_at <= ?", now); rows.next();)
        due.emplace(rows.get<std::string>(0), rows.get<Job>(1));
    });
    if (first) take_over(runtime);
    for (const auto& each : due) run_or_postpone(runtime, each.first, each.second);
  }

 private:
  bool must_take_over(store::Database& db) const {
    return found_work_ && !store::load(db, store::kWholeAgent, kTakenOver);
  }

  void take_over(Runtime& runtime) {
    runtime.transact(std::string(kOwner), [](Transaction& tx) {
      store::save(tx.person.db, store::kWholeAgent, kTakenOver, true);
      plan_all_jobs(tx.person, tx.person.now);
    });
    service_->notebook_of(std::string(kOwner)).read_index([](Index& /*index*/) {});
  }

  /// One job's trouble, such as a faulty alias file, does not hold up the others.
  void run_or_postpone(Runtime& runtime, const std::string& person_id, Job job) {
    const auto report = attempt([&] { return run_job(*service_, runtime, person_id, job, false, 0); });
    if (report && !report->contains("skipped")) return;
    if (!report) runtime.log().warning("the memory job " + name(job) + " failed; run `openclaw kith doctor`");
    const Seconds wait = report ? Seconds(kAfterHeldLock) : Seconds(Days(1));
    runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
      db.run("INSERT INTO memory_jobs VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET due_at = ?3", person_id, job,
             now + wait, now);
    });
  }

  SharedService service_;
  /// The workspace held something to look after when Kith started.
  const bool found_work_;
};

/// What `kith_maintain` can do: each `Job` that needs no model, and two things that are only ever done on request.
enum class Task { importance, extract, consolidate, hygiene, drift, promote, reindex, activate };
constexpr auto names_of(Task /*unused*/) {
  return names("importance", "extract", "consolidate", "hygiene", "drift", "promote", "reindex", "activate");
}

struct MaintainArguments {
  Task job = Task::importance;
  bool dry_run = false;
  size_t limit = 0;
};
KITH_JSON(MaintainArguments, job, dry_run, limit)

Result<Json> maintain_tool(Service& service, const ToolCall& call, const MaintainArguments& args) {
  const std::string& person_id = *call.caller.person_id;
  if (const auto job = find_named<Job>(name(args.job))) {
    if (job == Job::consolidate) require(service.mirror_of(person_id));
    const auto problems =
        job == Job::hygiene ? std::vector<Problem>() : service.notebook_of(person_id).snapshot().problems;
    Json report = run_job(service, call.runtime, person_id, *job, args.dry_run, args.limit);
    if (!report.contains("skipped")) report["problems"] = problems_json(problems);
    return report;
  }
  Notebook& notebook = service.notebook_of(person_id);
  Json report{{"job", args.job}, {"dry_run", args.dry_run}};
  if (!args.dry_run && args.job == Task::reindex) notebook.rebuild();
  if (!args.dry_run && args.job == Task::activate) {
    for (const auto folder : kNoteFolders) make_folder(notebook.workspace() / folder);
    call.runtime.transact(person_id, [](Transaction& tx) { plan_all_jobs(tx.person, tx.person.now); });
  }
  notebook.read_index([&](Index& index) {
    report["counts"] = {{"notes", static_cast<size_t>(index.totals().notes)}};
    report["problems"] = problems_json(index.problems(kLinesInAReport));
  });
  return report;
}

}  // namespace

void plan_job(const PersonContext& person, Job job, Instant after, Instant since) {
  // A row that needs no change is not written, so that the commit has nothing to sync.
  person.db.run(
      "INSERT INTO memory_jobs VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE "
      "SET due_at = min(due_at, ?3), since = min(since, ?4) WHERE due_at > ?3 OR since > ?4",
      person.id, job, next_slot(job, std::max(after, person.now), person.zone()), since);
}

void plan_all_jobs(const PersonContext& person, Instant since) {
  for (const auto job : names_of(Job{})) plan_job(person, named<Job>(job), person.now, since);
}

void register_maintenance(Runtime& runtime, const SharedService& service) {
  Registry& registry = runtime.registry();
  add_tool(registry, service, "kith_maintain", maintain_tool);
  registry.background_work.emplace_back("memory upkeep",
                                        std::make_shared<Upkeep>(service, runtime.folders().workspace));
  registry.subscribe<ClockWentBack>([](Transaction& tx, const ClockWentBack& /*event*/) {
    tx.person.db.run("UPDATE memory_jobs SET due_at = ?1, since = min(since, ?1) WHERE person = ?2", tx.person.now,
                     tx.person.id);
  });
}

}  // namespace kith::memory
