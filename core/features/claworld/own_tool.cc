#include "core/base/utf8.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/inbox.h"
#include "core/features/claworld/part.h"
#include "core/features/claworld/session_index.h"
#include "core/features/claworld/wire.h"
#include "core/language/secrets.h"
#include "core/store/schema.h"

namespace kith::claworld {
namespace {

Json status_of(PersonContext& person, const Account& account) {
  review_reports(person);
  Json reports = Json::array();
  for (const Report& report : recent_reports(person)) reports.push_back(report.describe());
  for (const Report& older : open_reports(person)) {
    if (!has(reports, older.describe())) reports.push_back(older.describe());
  }
  return {{"standing", account.standing},
          {"relay", store::load_document(person.db, "", kSocketDocument)},
          {"waitingEvents", count_events(person.db, EventState::waiting)},
          {"failedEvents", count_events(person.db, EventState::failed)},
          {"reportsPaused", reports_paused(person)},
          {"reports", reports}};
}

Reply use_file(PersonContext& person, bool by_owner, const Json& args) {
  const Folder folder(person.workspace());
  const std::string file = text_at(args, "file");
  const auto page = find_named<Page>(file);
  const bool reads = args["action"] == "read";
  if (reads && file == "journal") return Json{{"entries", folder.recent_journal(person.now, 100)}};
  if (reads && file == "sessions") {
    const Json index = require(read_index(person.workspace()));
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
  if (!args.contains("text")) return bad_input("text is required for write");
  if (!whole) return bad_input(file + " is too long to have been read whole, so the owner has to shorten it by hand");
  replace_file(*path, redact(text_at(args, "text")) + "\n");
  journal(person, {by_owner ? "main" : "management", "file_written", file});
  return Json{{"file", file}};
}

}  // namespace

Reply run_own_tool(PersonContext& person, const Account& account, const Event* event, const Json& args) {
  const std::string action = args["action"];
  if (action == "status") return status_of(person, account);
  if (action == "read" || action == "write") return use_file(person, event == nullptr, args);
  if (action == "journal") {
    const std::string text = text_at(args, "text");
    if (text.empty()) return bad_input("text is required for journal");
    journal(person, {event ? "management" : "main", "note", text, event ? event->refs : Refs(), text});
    return Json::object();
  }
  if (event)
    return refuse("owner_approval_required", Category::policy, "Only the owner closes, pauses or resumes reports");
  if (action == "close_report") {
    auto report = find_report(person, text_at(args, "reportId"));
    if (!report) return bad_input("reportId must be that of a report; status lists them");
    if (!report->closed) close_report(person, *report);
    return report->describe();
  }
  pause_reports(person, action == "pause_reports");
  return Json{{"reportsPaused", reports_paused(person)}};
}

}  // namespace kith::claworld
