#include "core/app/import/finder.h"
#include "core/app/import/readers.h"
#include "core/app/import/run.h"
#include "core/runtime/part.h"
#include "core/store/schema.h"

namespace kith {
namespace {

using importer::History;
using importer::Imported;
using importer::OldJobs;

/// Unwinds the transaction of a preview, which is the import itself, undone.
struct Previewed : std::exception {};

Result<std::vector<importer::OldFolder>> find_old_folders(const ToolCall& call) {
  if (call.args.contains("path")) return importer::find_at(call.text("path"));
  const Folders& folders = call.runtime.folders();
  auto found = importer::find_installed(folders.home, folders.workspace, call.text("continuity_folder"));
  // ClawMate's jobs outlive its files.
  if (!found.empty() || call.args.value("remove_jobs", false)) return found;
  return fail(Code::not_found, "found no files of ClawMate's or Continuity's in " + folders.workspace.string() +
                                   " or " + (folders.home / "skills").string() +
                                   "; give their folder: kith import PATH");
}

Json bring_over(Transaction& tx, std::vector<History>& histories, bool apply, bool remove_jobs) {
  importer::Run run(tx);
  for (const auto bring : {importer::bring_language, importer::bring_settings, importer::bring_address,
                           importer::bring_relationship, importer::bring_details, importer::bring_matters}) {
    for (History& history : histories) {
      run.history = &history;
      bring(run);
    }
  }
  if (apply && remove_jobs) run.record.jobs = OldJobs::to_remove;
  tx.person.save(Imported::kDocument, run.record);
  return report(run, histories, apply);
}

Result<Json> import_tool(const ToolCall& call) {
  if (call.caller.person_id != kOwner) return fail(Code::forbidden, "only the owner may import this machine's files");
  const auto folders = find_old_folders(call);
  if (!folders) return tl::unexpected(folders.error());
  Present present;
  call.runtime.transact(*call.caller.person_id, [&](Transaction& tx) { present = tx.person.present(); });
  std::vector<History> histories = importer::read_folders(*folders, present.zone, present.now);
  const bool readable = std::any_of(histories.begin(), histories.end(), [](const auto& each) { return each.readable; });

  const bool apply = call.args.value("apply", false);
  Json result;
  try {
    return call.transact([&](Transaction& tx) -> Result<Json> {
      result = bring_over(tx, histories, apply, call.args.value("remove_jobs", false));
      if (!readable && !result["skipped"].empty()) {
        Strings causes;
        for (const Json& skipped : result["skipped"]) causes.push_back(skipped["text"].get<std::string>());
        return invalid("no file could be read: " + join(causes, "; "));
      }
      if (!apply) throw Previewed();
      return result;
    });
  } catch (const Previewed&) {
    return result;
  }
}

Result<Json> old_jobs_tool(const ToolCall& call) {
  bool wanted = false;
  Strings ids;
  call.runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    wanted = db.value<OldJobs>("SELECT body ->> 'jobs' FROM documents WHERE person = ? AND name = ?", kOwner,
                               Imported::kDocument) == OldJobs::to_remove;
    if (!wanted || !call.args.contains("jobs")) return;
    for (const Json& job : call.args["jobs"]) {
      if (importer::is_clawmate_job(job.value("name", ""))) ids.push_back(job["id"].get<std::string>());
    }
    // Only a list without any ends it: a removal can fail, and a running watchdog can still set more.
    if (!ids.empty()) return;
    auto record = store::load_document(db, kOwner, Imported::kDocument).get<Imported>();
    record.jobs = OldJobs::removed;
    store::save_document(db, kOwner, Imported::kDocument, record);
    wanted = false;
  });
  return Json{{"wanted", wanted}, {"remove", ids}};
}

}  // namespace

ToolFunctions import_tools() { return {{"kith_import", import_tool}, {"old_jobs", old_jobs_tool}}; }

}  // namespace kith
