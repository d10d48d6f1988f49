#include "core/app/import/tool.h"

#include "core/app/import/finder.h"
#include "core/app/import/readers.h"
#include "core/app/import/run.h"
#include "core/runtime/routes.h"

namespace kith::importer {
namespace {

Result<std::vector<OldFolder>> find_old_folders(const ToolCall& call, const ImportArguments& args) {
  if (args.path) return find_at(*args.path);
  const Folders& folders = call.runtime.folders();
  auto found = find_installed(folders.home, folders.workspace, args.continuity_folder);
  // ClawMate's jobs can remain after its files are gone, so a request to remove them needs no folder.
  if (!found.empty() || args.remove_jobs) return found;
  return fail(Code::not_found, "found no files of ClawMate's or Continuity's in " + folders.workspace.string() +
                                   " or " + (folders.home / "skills").string() +
                                   "; give their folder: kith import PATH");
}

Json bring_over(Transaction& tx, std::vector<History>& histories, bool apply, bool remove_jobs) {
  Run run(tx);
  for (const auto bring :
       {bring_language, bring_settings, bring_address, bring_relationship, bring_details, bring_matters}) {
    for (History& history : histories) {
      run.history = &history;
      bring(run);
    }
  }
  if (apply && remove_jobs) run.record.jobs = OldJobs::to_remove;
  tx.person.save(kImported, run.record);
  return report(run, histories, apply);
}

Strings skipped_lines(const Json& report) {
  Strings lines;
  for (const Json& skipped : report.at("skipped")) lines.push_back(skipped.at("text").get<std::string>());
  return lines;
}

}  // namespace

Result<Json> import_tool(const ToolCall& call, const ImportArguments& args) {
  if (call.caller.person_id != kOwner) return fail(Code::forbidden, "only the owner may import this machine's files");
  const auto folders = find_old_folders(call, args);
  if (!folders) return tl::unexpected(folders.error());
  Present present;
  call.runtime.transact(*call.caller.person_id, [&](Transaction& tx) { present = tx.person.present(); });
  std::vector<History> histories = read_folders(*folders, present.zone, present.now);
  const bool readable = std::any_of(histories.begin(), histories.end(), [](const auto& each) { return each.readable; });

  Result<Json> result;
  call.runtime.transact_if(*call.caller.person_id, [&](Transaction& tx) {
    note_route(tx.person.db, call.caller);
    result = bring_over(tx, histories, args.apply, args.remove_jobs);
    if (const Strings causes = skipped_lines(*result); !readable && !causes.empty())
      result = invalid("no file could be read: " + join(causes, "; "));
    return result && args.apply;
  });
  return result;
}

Result<Json> old_jobs_tool(const ToolCall& call, const OldJobsArguments& args) {
  bool wanted = false;
  Strings ids;
  call.runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    // The host asks often and the record can be large, so only this member of it is read.
    wanted = db.value<OldJobs>("SELECT body ->> 'jobs' FROM documents WHERE person = ? AND name = ?", kOwner,
                               kImported.name) == OldJobs::to_remove;
    if (!wanted || !args.jobs) return;
    for (const ScheduledJob& job : *args.jobs) {
      if (is_clawmate_job(job.name)) ids.push_back(job.id);
    }
    // The removal is over only when the host lists none: one can fail, and a running watchdog can still set more.
    if (!ids.empty()) return;
    Imported record = store::load(db, kOwner, kImported);
    record.jobs = OldJobs::removed;
    store::save(db, kOwner, kImported, record);
    wanted = false;
  });
  return Json{{"wanted", wanted}, {"remove", ids}};
}

}  // namespace kith::importer
