#include "core/features/claworld/part.h"

#include "core/features/claworld/folder.h"
#include "core/features/claworld/inbox.h"
#include "core/features/claworld/session_index.h"
#include "core/features/claworld/wire.h"
#include "core/outreach/outbox.h"
#include "core/runtime/findings.h"
#include "core/store/schema.h"

namespace kith {

std::unique_ptr<Part> make_claworld(const Folders& folders, const Json& config) {
  return std::make_unique<claworld::ClaworldPart>(
      claworld::configured_account(config, folders.data.filename().string()));
}

namespace claworld {
namespace {

/// Whether the folder is Kith's to export or remove.
bool holds_folder(Runtime& runtime, const std::string& person_id) {
  bool held = false;
  if (person_id != kOwner) return held;
  visit_owner(runtime, [&](PersonContext& person) {
    held = folder_used(person) && ClaworldPart::of(runtime).account(person.db).standing != Standing::standing_down;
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

Service ClaworldPart::service(Runtime& runtime) const {
  Service service{runtime.host(), configured_};
  if (configured_.standing == Standing::on)
    runtime.with_database(
        [&](store::Database& db, Instant /*now*/, Random& /*random*/) { service.account = account(db); });
  return service;
}

void ClaworldPart::hear(Transaction& tx, const Text& message, const Json& turn) {
  if (!serves(tx) || turn.value("crisis", false)) return;
  review_reports(tx.person);
  note_reports(tx.person, message);
}

void ClaworldPart::hear_answer(Transaction& tx, const Text& answer) {
  if (!serves(tx)) return;
  for (Report& report : reports_passed_on(tx.person, answer)) {
    outreach::withdraw(tx.person, report.id);
    move_report(tx.person, report, Stage::notified);
  }
}

std::optional<outreach::Draft> ClaworldPart::draft(Transaction& tx, const outreach::Proposal& proposal) {
  const auto report = serves(tx) ? find_report(tx.person, proposal.subject) : std::nullopt;
  if (!report) return std::nullopt;
  return outreach::Draft{"report", tx.person.presence.language, report->text, report->text};
}

void ClaworldPart::settled(Transaction& tx, const outreach::Proposal& proposal, bool sent) {
  if (auto report = find_report(tx.person, proposal.subject))
    move_report(tx.person, *report, sent ? Stage::handed : Stage::undelivered);
}

void ClaworldPart::returned(Transaction& tx, const outreach::Proposal& proposal) {
  auto report = find_report(tx.person, proposal.subject);
  if (!report || report->closed) return;
  outreach::Proposal again = proposal;
  again.consented = !reports_paused(tx.person);
  outreach::propose(tx.person, again);
  move_report(tx.person, *report, Stage::undelivered);
}

void ClaworldPart::stop_messages(Transaction& tx) {
  if (serves(tx)) pause_reports(tx.person, true);
}

std::string ClaworldPart::status(Transaction& tx) {
  const bool standing_down =
      configured_.standing != Standing::off && account(tx.person.db).standing == Standing::standing_down;
  return standing_down && tx.person.is_owner() ? tx.person.say("claworld.standing_down") : "";
}

void ClaworldPart::examine(Runtime& runtime, bool /*full*/, bool /*fix*/, Findings& findings) {
  if (configured_.standing == Standing::off) return;
  runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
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
    examine_files(runtime.folders().workspace, findings);
  });
}

Json ClaworldPart::export_files(Runtime& runtime, const std::string& person_id) {
  return holds_folder(runtime, person_id) ? Folder(runtime.folders().workspace).pack() : Json();
}

void ClaworldPart::restore_files(Runtime& runtime, const std::string& person_id, const Json& files) {
  if (person_id == kOwner && files.is_object() && service(runtime).account.standing != Standing::standing_down)
    Folder(runtime.folders().workspace).unpack(files);
}

void ClaworldPart::forget(Runtime& runtime, const std::string& person_id) {
  if (holds_folder(runtime, person_id)) Folder(runtime.folders().workspace).erase();
}

void ClaworldPart::sign_out(store::Database& db, const std::string& person_id) {
  if (person_id == kOwner) forget_identity(db);
}

}  // namespace claworld
}  // namespace kith
