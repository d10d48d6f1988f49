#include "core/features/memory/drift.h"
#include "core/features/memory/hygiene.h"
#include "core/features/memory/part.h"
#include "core/store/schema.h"

namespace kith {
namespace {

using memory::Job;

constexpr std::string_view kTakenOver = "memory.taken_over";
constexpr size_t kRescoredAtOnce = 400;
constexpr size_t kChangedAtOnce = 5000;
constexpr size_t kProblemsListed = 50;
constexpr Minutes kAfterHeldLock{15};

std::optional<Instant> waiting_since(store::Database& db, const std::string& person_id, Job job) {
  return db.value<Instant>("SELECT since FROM memory_jobs WHERE person = ? AND job = ?", person_id, job);
}

void make_layout(const Path& workspace) {
  for (const auto folder : memory::kNoteFolders) make_folder(workspace / folder);
}

}  // namespace

void plan_memory_job(const PersonContext& person, Job job, Instant after, Instant since) {
  // A row that needs no change is not written, so that the commit has nothing to sync.
  person.db.run(
      "INSERT INTO memory_jobs VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE "
      "SET due_at = min(due_at, ?3), since = min(since, ?4) WHERE due_at > ?3 OR since > ?4",
      person.id, job, next_slot(job, std::max(after, person.now), person.zone()), since);
}

void plan_memory_jobs(const PersonContext& person, Instant since) {
  for (const auto job : names_of(Job{})) plan_memory_job(person, named<Job>(job), person.now, since);
}

Json problems_json(const std::vector<memory::Problem>& problems) {
  Json list = Json::array();
  for (const auto& problem : problems) {
    if (list.size() < kProblemsListed)
      list.push_back({{"file", problem.file}, {"line", problem.line}, {"message", problem.cause}});
  }
  return list;
}

std::optional<Instant> MemoryPart::next_upkeep(store::Database& db) {
  if (found_work_ && store::load_document(db, "", kTakenOver).is_null()) return Instant();
  return db.value<Instant>("SELECT min(due_at) FROM memory_jobs");
}

void MemoryPart::upkeep(Runtime& runtime) {
  bool first = false;
  std::set<std::pair<std::string, Job>> due;
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    first = found_work_ && store::load_document(db, "", kTakenOver).is_null();
    for (auto rows = db.query("SELECT person, job FROM memory_jobs WHERE due_at <= ?", now); rows.next();)
      due.emplace(rows.get<std::string>(0), rows.get<Job>(1));
  });
  try {
    if (first) {
      runtime.transact(std::string(kOwner), [](Transaction& tx) {
        store::save_document(tx.person.db, "", kTakenOver, true);
        plan_memory_jobs(tx.person, tx.person.now);
      });
      desk(runtime, std::string(kOwner)).notebook->consult([](memory::Index& /*index*/) {});
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw Failure(Code::storage, error.what());
  }
  for (const auto& each : due) {
    Seconds wait = kAfterHeldLock;
    try {
      if (!run_job(runtime, each.first, each.second, false).contains("skipped")) continue;
    } catch (const std::runtime_error& /*error*/) {
      // One job's trouble, such as a faulty alias file, does not hold up the others.
      runtime.host().log(LogLevel::warning,
                         "the memory job " + name(each.second) + " failed; run `openclaw kith doctor`");
      wait = Days(1);
    }
    runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
      db.run("INSERT INTO memory_jobs VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET due_at = ?3", each.first,
             each.second, now + wait, now);
    });
  }
}

void MemoryPart::do_job(const MemoryDesk& desk, Job job, memory::Run& run, bool dry_run) const {
  const Path& workspace = desk.notebook->workspace();
  const auto opened = mirror(desk);
  switch (job) {
    case Job::importance: return score_importance(run, memory::read_aliases(workspace));
    case Job::extract: return extract_semantic(run);
    case Job::promote: return promote_identity(run, memory::read_aliases(workspace));
    case Job::consolidate:
      consolidate(run, options.episodic_retention);
      if (opened) opened->rotate(run, dry_run);
      return;
    case Job::hygiene:
      clean_own_files(run, workspace, opened ? &*opened : nullptr, dry_run);
      if (options.clean_legacy_sessions && desk.person_id == kOwner)
        clean_legacy_sessions(run, legacy_sessions, options.legacy_retention, dry_run);
      return;
    case Job::drift: return;
  }
}

Json MemoryPart::run_job(Runtime& runtime, const std::string& person_id, Job job, bool dry_run, size_t limit) {
  const MemoryDesk own = desk(runtime, person_id);
  memory::Notebook& notebook = *own.notebook;
  Json report{{"job", job}, {"dry_run", dry_run}};
  std::optional<memory::JobLock> lock;
  if (!dry_run && !lock.emplace(notebook.workspace()).held()) return {{"job", job}, {"skipped", "lock_held"}};

  // The job leaves the plan before it reads, so a note written meanwhile plans it again.
  Instant since = own.now - memory::kDriftWindow;
  runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    since = std::min(since, waiting_since(db, person_id, job).value_or(since));
    if (!dry_run) db.run("DELETE FROM memory_jobs WHERE person = ? AND job = ?", person_id, job);
  });
  const memory::Snapshot snapshot = job == Job::hygiene ? memory::Snapshot() : notebook.snapshot();
  if (limit == 0) limit = job == Job::importance ? kRescoredAtOnce : kChangedAtOnce;
  memory::Run run{snapshot.notes, own.now, own.zone, Random(own.seed), limit};
  std::vector<memory::Pair> unsure;
  if (job == Job::drift) {
    unsure = review_drift(run, since, read_file(notebook.workspace() / memory::kDriftLog).value_or(""));
  } else {
    do_job(own, job, run, dry_run);
  }
  if (!dry_run) {
    notebook.apply(run.changes);
    lock.reset();
    runtime.transact(person_id, [&](Transaction& tx) {
      if (run.again) plan_memory_job(tx.person, job, *run.again, job == Job::drift ? since : own.now);
      // A new score may call for a copy, and a copy for the jobs after it.
      if (job == Job::importance && !run.changes.edited.empty())
        plan_memory_job(tx.person, Job::extract, own.now, own.now);
      if (job != Job::extract || run.changes.added.empty()) return;
      for (const Job next : {Job::consolidate, Job::drift, Job::promote})
        plan_memory_job(tx.person, next, own.now, own.now);
    });
  }
  Strings actions = run.changes.log;
  if (!dry_run && !unsure.empty() && options.ask_model && runtime.host().has_model()) {
    const auto answer = runtime.host().complete(drift_question(unsure));
    run.changes = {};
    settle_drift(run, unsure, answer.value_or(""));
    // The person may have had Kith forget them while the model was answering.
    if (std::filesystem::exists(notebook.workspace() / unsure[0].older.file)) notebook.apply(run.changes);
    actions.insert(actions.end(), run.changes.log.begin(), run.changes.log.end());
  }
  actions.resize(std::min(actions.size(), kProblemsListed));
  report.update({{"counts", run.counts}, {"actions", actions}, {"problems", problems_json(snapshot.problems)}});
  return report;
}

Result<Json> maintain_tool(const ToolCall& call) {
  auto& part = call.runtime.part<MemoryPart>("memory");
  const std::string& person_id = *call.caller.person_id;
  const bool dry_run = call.args.value("dry_run", false);
  if (const auto job = find_named<Job>(call.text("job"))) {
    if (job == Job::consolidate) require(part.mirror(part.desk(call.runtime, person_id)));
    return part.run_job(call.runtime, person_id, *job, dry_run, call.args.value("limit", size_t{0}));
  }
  memory::Notebook& notebook = *part.desk(call.runtime, person_id).notebook;
  Json report{{"job", call.text("job")}, {"dry_run", dry_run}};
  if (!dry_run && call.text("job") == "reindex") notebook.rebuild();
  if (!dry_run && call.text("job") == "activate") {
    make_layout(notebook.workspace());
    call.runtime.transact(person_id, [](Transaction& tx) { plan_memory_jobs(tx.person, tx.person.now); });
  }
  notebook.consult([&](memory::Index& index) {
    report["counts"] = {{"notes", static_cast<size_t>(index.totals().notes)}};
    report["problems"] = problems_json(index.problems(kProblemsListed));
  });
  return report;
}

}  // namespace kith
