#include "core/features/claworld/own_tool.h"

#include "core/base/folder_lock.h"
#include "core/base/utf8.h"
#include "core/features/claworld/client.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/health.h"
#include "core/features/claworld/inbox.h"
#include "core/features/claworld/reporting.h"
#include "core/features/claworld/session_index.h"
#include "core/features/claworld/wire.h"
#include "core/language/secrets.h"

namespace kith::claworld {
namespace {

Json status_of(PersonContext& person, const Account& account) {
  review_reports(person);
  Json reports = Json::array();
  for (const Report& report : recent_reports(person)) reports.push_back(report.describe());
  for (const Report& older : open_reports(person)) {
    if (!has(reports, older.describe())) reports.push_back(older.describe());
  }
  return {{"standing", account.availability},
          {"relay", socket_state(person.db)},
          {"waitingEvents", count_events(person.db, EventState::waiting)},
          {"failedEvents", count_events(person.db, EventState::failed)},
          {"reportsPaused", reports_paused(person)},
          {"reports", reports}};
}

ToolResult use_file(const Folders& folders, Instant now, bool by_owner, const OwnToolArguments& args) {
  const FolderLock lock(folders.data);
  const Folder folder(folders.workspace);
  const std::string& file = args.file;
  const auto page = find_named<Page>(file);
  const bool reads = args.action == OwnAction::read;
  if (reads && file == "journal") return Json{{"entries", folder.recent_journal(now, 100)}};
  if (reads && file == "sessions") {
    const Json index = require(read_index(folders.workspace));
    return Json{{"conversationSessions", value_at(index, "conversationSessions")}};
  }
  const auto path = page                           ? folder.path_of(*page)
                    : file.starts_with("reports/") ? folder.report_named(file.substr(8))
                                                   : std::nullopt;
  if (!path)
    return bad_input("file must be NOW, MEMORY, PROFILE or reports/NAME, or for read also journal or sessions");
  folder.prepare();
  const std::string old = Folder::read(*path);
  const bool whole = count_characters(old) <= kPageCharacters;
  if (reads) return Json{{"file", file}, {"text", shorten(redact(old), kPageCharacters)}, {"truncated", !whole}};

  // The profile holds the owner's limits and guides chats with peers, so no stranger's words may rewrite it.
  if (page == Page::profile && !by_owner)
    return refuse("owner_approval_required", Category::policy,
                  "Only the owner changes PROFILE; suggest it in a report");
  if (!args.text) return bad_input("text is required for write");
  if (!whole) return bad_input(file + " is too long to have been read whole, so the owner has to shorten it by hand");
  replace_file(*path, redact(*args.text) + "\n");
  return Json{{"file", file}};
}

ToolResult add_journal_note(PersonContext& person, const Event* event, const std::string& text) {
  if (text.empty()) return bad_input("text is required for journal");
  journal(person, {event ? "management" : "main", "note", text, event ? event->refs : Refs(), text});
  return Json::object();
}

ToolResult close_named_report(PersonContext& person, const std::string& id) {
  auto report = find_report(person, id);
  if (!report) return bad_input("reportId must be that of a report; status lists them");
  if (!report->closed) close_report(person, *report);
  return report->describe();
}

}  // namespace

void from_json(const Json& in, OwnToolArguments& args) {
  args = {in.at("action").get<OwnAction>(), text_at(in, "file"), text_at(in, "reportId"),
          in.contains("text") ? std::optional(text_at(in, "text")) : std::nullopt};
}

ToolResult run_own_tool(Runtime& runtime, const Account& account, const Event* event, const OwnToolArguments& args) {
  ToolResult result;
  const auto transact = [&](const std::function<ToolResult(PersonContext&)>& work) {
    with_owner(runtime, [&](PersonContext& person) { result = work(person); });
    return result;
  };
  const auto as_owner_only = [&](const std::function<ToolResult(PersonContext&)>& work) -> ToolResult {
    if (!event) return transact(work);
    return refuse("owner_approval_required", Category::policy, "Only the owner closes, pauses or resumes reports");
  };
  switch (args.action) {
    case OwnAction::status: return transact([&](PersonContext& person) { return status_of(person, account); });
    case OwnAction::read:
    case OwnAction::write:
      result = use_file(runtime.folders(), runtime.host().now(), event == nullptr, args);
      if (result && args.action == OwnAction::write) {
        with_owner(runtime, [&](PersonContext& person) {
          journal(person, {event ? "management" : "main", "file_written", args.file});
        });
      }
      return result;
    case OwnAction::journal:
      return transact([&](PersonContext& person) { return add_journal_note(person, event, args.text.value_or("")); });
    case OwnAction::close_report:
      return as_owner_only([&](PersonContext& person) { return close_named_report(person, args.report_id); });
    case OwnAction::pause_reports:
    case OwnAction::resume_reports:
      return as_owner_only([&](PersonContext& person) {
        pause_reports(person, args.action == OwnAction::pause_reports);
        return Json{{"reportsPaused", reports_paused(person)}};
      });
  }
  throw Failure(Code::internal, "kith_claworld has no such action");
}

}  // namespace kith::claworld
