#include "core/engine/parts/claworld/part.h"

#include "core/claworld/folder.h"
#include "core/claworld/inbox.h"
#include "core/claworld/session_index.h"
#include "core/claworld/wire.h"
#include "core/engine/findings.h"
#include "core/outreach/outbox.h"
#include "core/store/schema.h"

namespace kith {

std::unique_ptr<Part> make_claworld(const Places& places, const Json& config) {
  return std::make_unique<claworld::ClaworldPart>(
      claworld::configured_account(config, places.data.filename().string()));
}

namespace claworld {
namespace {

/// Whether the folder is Kith's to export or remove.
bool holds_folder(Engine& engine, const std::string& person) {
  bool held = false;
  if (person != kOwner) return held;
  visit_owner(engine, [&](Scene& scene) {
    held = folder_used(scene) && ClaworldPart::of(engine).account(scene.db).standing != Standing::standing_down;
  });
  return held;
}

void examine_version(const Json& status, const Account& account, Findings& findings) {
  if (status.is_null()) return;
  const bool refused = value_at(status, "compatible") == false;
  findings.add("claworld.version", refused ? "warn" : "ok", refused ? "claworld.version.old" : "claworld.version.fine",
               {{"client", account.client + " " + account.client_version},
                {"status", status.value("status", "unknown")},
                {"least", status.value("minSupportedVersion", "unknown")}});
}

void examine_files(const Path& workspace, Findings& findings) {
  try {
    for (const Page page : {Page::now, Page::memory, Page::profile}) Folder::read(Folder(workspace).path_of(page));
    require(read_index(workspace));
  } catch (const Failure& failure) {
    findings.add("claworld.files", "warn", "claworld.files", {{"cause", failure.what()}});
  }
}

}  // namespace

Service ClaworldPart::service(Engine& engine) const {
  Service service{engine.host(), configured_};
  if (configured_.standing == Standing::on)
    engine.transact([&](store::Database& db, Instant /*now*/, Random& /*random*/) { service.account = account(db); });
  return service;
}

void ClaworldPart::hear(Visit& visit, const Text& message, const Json& turn) {
  if (!serves(visit) || turn.value("crisis", false)) return;
  review_reports(visit.scene);
  note_reports(visit.scene, message);
}

void ClaworldPart::hear_answer(Visit& visit, const Text& answer) {
  if (!serves(visit)) return;
  for (Report& report : reports_passed_on(visit.scene, answer)) {
    outreach::withdraw(visit.scene, report.id);
    move_report(visit.scene, report, Stage::notified);
  }
}

std::optional<outreach::Draft> ClaworldPart::draft(Visit& visit, const outreach::Proposal& proposal) {
  const auto report = serves(visit) ? find_report(visit.scene, proposal.subject) : std::nullopt;
  if (!report) return std::nullopt;
  return outreach::Draft{"report", visit.scene.presence.language, report->text, report->text};
}

void ClaworldPart::settled(Visit& visit, const outreach::Proposal& proposal, bool sent) {
  if (auto report = find_report(visit.scene, proposal.subject))
    move_report(visit.scene, *report, sent ? Stage::handed : Stage::undelivered);
}

void ClaworldPart::returned(Visit& visit, const outreach::Proposal& proposal) {
  auto report = find_report(visit.scene, proposal.subject);
  if (!report || report->closed) return;
  outreach::Proposal again = proposal;
  again.consented = !reports_paused(visit.scene);
  outreach::propose(visit.scene, again);
  move_report(visit.scene, *report, Stage::undelivered);
}

void ClaworldPart::stop_messages(Visit& visit) {
  if (serves(visit)) pause_reports(visit.scene, true);
}

std::string ClaworldPart::status(Visit& visit) {
  const bool standing_down =
      configured_.standing != Standing::off && account(visit.scene.db).standing == Standing::standing_down;
  return standing_down && visit.scene.is_owner() ? visit.scene.say("claworld.standing_down") : "";
}

void ClaworldPart::examine(Engine& engine, bool /*full*/, bool /*fix*/, Findings& findings) {
  if (configured_.standing == Standing::off) return;
  engine.transact([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    const Account now = account(db);
    if (now.standing != Standing::on) {
      findings.add("claworld", now.standing == Standing::misconfigured ? "fail" : "ok",
                   "claworld." + name(now.standing));
      return;
    }
    const Json socket = store::load_document(db, "", kSocketDocument);
    const std::string state = now.token.empty() ? "no_identity" : socket.is_null() ? "down" : socket.get<std::string>();
    findings.add("claworld", state == "connected" ? "ok" : "warn", "claworld." + state,
                 {{"reason", current_outage(db).reason}});
    examine_version(recorded_version(db), now, findings);
    if (const int failed = count_events(db, EventState::failed); failed > 0)
      findings.add("claworld.events", "warn", "claworld.events", {{"n", std::to_string(failed)}});
    examine_files(engine.places().workspace, findings);
  });
}

Json ClaworldPart::export_files(Engine& engine, const std::string& person) {
  return holds_folder(engine, person) ? Folder(engine.places().workspace).pack() : Json();
}

void ClaworldPart::restore_files(Engine& engine, const std::string& person, const Json& files) {
  if (person == kOwner && files.is_object() && service(engine).account.standing != Standing::standing_down)
    Folder(engine.places().workspace).unpack(files);
}

void ClaworldPart::forget(Engine& engine, const std::string& person) {
  if (holds_folder(engine, person)) Folder(engine.places().workspace).erase();
}

void ClaworldPart::sign_out(store::Database& db, const std::string& person) {
  if (person == kOwner) forget_identity(db);
}

}  // namespace claworld
}  // namespace kith
