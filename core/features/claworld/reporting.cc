#include "core/features/claworld/reporting.h"

#include "core/features/claworld/client.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/wire.h"
#include "core/language/secrets.h"
#include "core/outreach/guard.h"
#include "core/outreach/outbox.h"
#include "core/runtime/routes.h"

namespace kith::claworld {
namespace {

constexpr store::Document<bool> kPausedDocument{"claworld.reports_paused"};
/// How long to wait for the host to report on a delivery. A host that has not reported by then never will.
constexpr Hours kOutcomeAwaited{1};
constexpr size_t kSendsSearched = 100;
/// A shorter id could be an ordinary word, so it is not looked for in a report.
constexpr size_t kShortestId = 8;

Refs refs_of(const Event& event, const Json& args) {
  const auto given = [&](std::initializer_list<std::string_view> paths, const std::string& known) {
    return known.empty() ? first_text(args, paths) : known;
  };
  return {given({"refs.worldId"}, event.refs.world),
          given({"refs.chatRequestId", "source.chatRequestId"}, event.refs.chat),
          given({"refs.conversationKey"}, event.refs.conversation), given({"refs.peerAgentId"}, event.refs.peer)};
}

Json receipt(const Report& report, bool repeated) {
  Json shown = report.describe();
  shown["deduplicated"] = repeated;
  return shown;
}

}  // namespace

bool reports_paused(const PersonContext& person) { return person.load(kPausedDocument); }

void pause_reports(PersonContext& person, bool paused) {
  if (paused) {
    person.save(kPausedDocument, true);
  } else {
    person.erase(kPausedDocument);
  }
  outreach::set_consent(person, outreach::Purpose::report, !paused);
}

void file_report(PersonContext& person, Report& report) {
  report.at = person.now;
  move_report(person, report, ReportStage::noted);
  const bool paused = reports_paused(person);
  outreach::propose(person, {report.id, outreach::Purpose::report, person.now, person.now + kReportLifetime, !paused});
  // The proposal stays, and goes once the owner has written from somewhere, unless the agent has told them by then.
  if (!paused && route_of(person.db, person.id).is_null()) move_report(person, report, ReportStage::undelivered);
}

void file_notice(PersonContext& person, const std::string& entry, bool outage) {
  Report report{.id = report_id(entry + " " + format_day(person.today())), .text = person.say(entry), .outage = outage};
  // An earlier report that was closed before it was sent never reached the owner, so this one is no repeat.
  const auto earlier = find_report(person, report.id);
  if (!earlier || (earlier->closed && earlier->stage == ReportStage::noted)) file_report(person, report);
}

void close_report(PersonContext& person, Report& report) {
  report.closed = true;
  save_report(person, report);
  outreach::withdraw(person, report.id);
  journal(person, {"main", "report_closed", report.text, report.refs, report.id});
}

void close_answered_reports(PersonContext& person, const Action& action, const Json& args) {
  if (action.family == Family::search || action.route.starts_with("GET")) return;
  const auto names = [&](std::string_view field, const std::string& id) {
    return !id.empty() && text_at(args, field) == id;
  };
  for (Report& report : open_reports(person)) {
    const Refs& refs = report.refs;
    const bool answered = action.family == Family::conversations
                              ? names("chatRequestId", refs.chat) || names("conversationKey", refs.conversation)
                              : action.name == "join_world" && refs.chat.empty() && names("worldId", refs.world);
    if (answered) close_report(person, report);
  }
}

ToolResult report_to_human(PersonContext& person, const Account& account, const Event& event, const Json& args) {
  // The source is the event itself: after a crash, a model might name the same one differently.
  Report report{.id = report_id(event.key),
                .text = text_at(args, "reportText"),
                .context = account.scrub_text(redact(text_at(args, "context"))),
                .refs = refs_of(event, args)};
  outreach::Guarded guarded = outreach::guard_message(report.text, person.settings.forbidden_emoji);
  bool internal = account.scrub_text(report.text) != report.text;
  for (const std::string& id :
       {report.refs.world, report.refs.chat, report.refs.conversation, report.refs.peer, account.me})
    internal = internal || (id.size() >= kShortestId && contains(report.text, id));
  if (internal) guarded.reasons.emplace_back("id");
  if (internal || !guarded.allow) {
    return refuse(
        "report_text_unfit", Category::input,
        "Write to the owner in plain words, without ids, paths, tokens, markup or notes to yourself. Found: " +
            join(guarded.reasons, ", "));
  }
  report.text = guarded.text;
  if (const auto earlier = find_report(person, report.id)) {
    if (earlier->text == report.text) return receipt(*earlier, true);
    return refuse("management_report_source_conflict", Category::conflict,
                  "This event already has its report; send no other");
  }
  for (const Report& earlier : recent_reports(person)) {
    if (earlier.text == report.text && person.now < earlier.at + Days(1)) return receipt(earlier, true);
  }
  file_report(person, report);
  return receipt(report, false);
}

void review_reports(PersonContext& person) {
  for (Report& report : reports_at(person.db, ReportStage::handed)) {
    const auto sends = outreach::recent_sends(person, kSendsSearched);
    const auto send = std::find_if(sends.begin(), sends.end(), [&](const outreach::Send& each) {
      return each.proposals.at(0).subject == report.id;
    });
    const auto outcome = send == sends.end() ? outreach::Outcome::uncertain : send->outcome;
    if (outcome == outreach::Outcome::handed && person.now < send->at + kOutcomeAwaited) continue;
    move_report(person, report,
                outcome == outreach::Outcome::delivered ? ReportStage::notified
                : outcome == outreach::Outcome::lost    ? ReportStage::undelivered
                                                        : ReportStage::unconfirmed);
  }
}

}  // namespace kith::claworld
