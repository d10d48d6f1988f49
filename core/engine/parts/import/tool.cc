#include "core/engine/parts/import/run.h"
#include "core/engine/tools.h"
#include "core/import/finder.h"
#include "core/import/readers.h"
#include "core/store/schema.h"

namespace kith {
namespace {

using importer::History;
using importer::Imported;
using importer::OldJobs;

/// Unwinds the transaction of a preview, which is the import itself, undone.
struct Previewed : std::exception {};

Result<std::vector<importer::OldFolder>> find_old_folders(const Call& call) {
  if (call.args.contains("path")) return importer::find_at(call.text("path"));
  const Places& places = call.engine.places();
  auto found = importer::find_installed(places.home, places.workspace, call.text("continuity_folder"));
  // ClawMate's jobs outlive its files.
  if (!found.empty() || call.args.value("remove_jobs", false)) return found;
  return fail(Code::not_found, "found no files of ClawMate's or Continuity's in " + places.workspace.string() + " or " +
                                   (places.home / "skills").string() + "; give their folder: kith import PATH");
}

Json bring_over(Visit& visit, std::vector<History>& histories, bool apply, bool remove_jobs) {
  importer::Run run(visit);
  for (const auto bring : {importer::bring_language, importer::bring_settings, importer::bring_address,
                           importer::bring_relationship, importer::bring_details, importer::bring_matters}) {
    for (History& history : histories) {
      run.history = &history;
      bring(run);
    }
  }
  if (apply && remove_jobs) run.record.jobs = OldJobs::to_remove;
  visit.scene.save(Imported::kDocument, run.record);
  return report(run, histories, apply);
}

Result<Json> import_tool(const Call& call) {
  if (call.caller.person != kOwner) return fail(Code::forbidden, "only the owner may import this machine's files");
  const auto folders = find_old_folders(call);
  if (!folders) return tl::unexpected(folders.error());
  Present present;
  call.engine.visit(*call.caller.person, [&](Visit& visit) { present = visit.scene.present(); });
  std::vector<History> histories = importer::read_folders(*folders, present.zone, present.now);
  const bool readable = std::any_of(histories.begin(), histories.end(), [](const auto& each) { return each.readable; });

  const bool apply = call.args.value("apply", false);
  Json result;
  try {
    return call.visit([&](Visit& visit) -> Result<Json> {
      result = bring_over(visit, histories, apply, call.args.value("remove_jobs", false));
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

Result<Json> old_jobs_tool(const Call& call) {
  bool wanted = false;
  Strings ids;
  call.engine.transact([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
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
