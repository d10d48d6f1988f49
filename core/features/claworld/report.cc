#include "core/features/claworld/report.h"

#include <tuple>

#include "core/base/utf8.h"
#include "core/features/claworld/folder.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/person/boundaries.h"

namespace kith::claworld {
namespace {

/// After this many turns a report gives way to other notes where room is short.
constexpr int64_t kTurnsFresh = 3;
/// How long a question to the owner stays open. A chat request stays open for the same time.
constexpr Days kQuestionLifetime{30};
constexpr int kReportsRead = 50;
constexpr int kReportsSearched = 200;
constexpr size_t kQuotedReport = 500;
constexpr size_t kQuotedContext = 280;

std::vector<Report> read_reports(const std::vector<Json>& bodies) {
  std::vector<Report> reports;
  reports.reserve(bodies.size());
  for (const Json& body : bodies) reports.push_back(body.get<Report>());
  return reports;
}

std::vector<Report> reports_since(const PersonContext& person, Instant since, int limit) {
  return read_reports(person.db.column<Json>(
      "SELECT body FROM claworld_reports WHERE at > ? AND person = ? ORDER BY at DESC, rowid DESC LIMIT ?", since,
      person.id, limit));
}

bool asks_owner(const Report& report) { return contains(report.text, "?") || contains(report.text, "？"); }

bool is_fresh(const PersonContext& person, const Report& report) {
  return !report.first_shown || person.presence.turn < *report.first_shown + kTurnsFresh;
}

bool to_pass_on(const PersonContext& person, const Report& report) {
  return report.stage == ReportStage::undelivered && is_fresh(person, report);
}

void note_report(PersonContext& person, Report& report, ContextNote::Rank rank) {
  if (to_pass_on(person, report)) {
    person.note(ContextNote::Rank::outcome, "claworld.note.pass_on", {{"words", quote(report.text, kQuotedReport)}});
  } else {
    const bool coming = report.stage == ReportStage::noted || report.stage == ReportStage::handed;
    person.note(rank,
                report.stage == ReportStage::notified ? "claworld.note.told"
                : coming                              ? "claworld.note.untold"
                                                      : "claworld.note.unheard",
                {{"words", quote(report.context.empty() ? report.text : report.context, kQuotedContext)}});
  }
  Strings refs;
  const Json known = report.refs.describe();
  for (const char* key : {"peerAgentId", "worldId", "chatRequestId"}) {
    if (known.contains(key)) refs.push_back(key + ("=" + known[key].get<std::string>()));
  }
  if (!refs.empty()) person.note(rank, "claworld.note.refs", {{"words", quote(join(refs, "; "), kQuotedContext)}});
  person.note(rank, "claworld.note.close", {{"id", report.id}});
  report.last_shown = person.presence.turn;
  if (!report.first_shown) report.first_shown = report.last_shown;
  save_report(person, report);
}

}  // namespace

Json Report::describe() const {
  return {{"reportId", id},     {"status", stage},       {"createdAt", format_utc(at)},
          {"reportText", text}, {"context", context},    {"refs", refs.describe()},
          {"closed", closed},   {"contextSynced", true}, {"ownerNotified", stage == ReportStage::notified}};
}

std::string report_id(std::string_view source) { return "claworld-report-" + digest_of(source, 24); }

std::optional<Report> find_report(const PersonContext& person, std::string_view id) {
  const auto body =
      person.db.value<Json>("SELECT body FROM claworld_reports WHERE id = ? AND person = ?", id, person.id);
  return body ? std::optional(body->get<Report>()) : std::nullopt;
}

std::vector<Report> recent_reports(const PersonContext& person) {
  return reports_since(person, person.now - kReportLifetime, kReportsRead);
}

std::vector<Report> open_reports(const PersonContext& person) {
  auto reports = reports_since(person, person.now - kQuestionLifetime, kReportsSearched);
  std::erase_if(reports, [&](const Report& report) {
    return report.closed || (!asks_owner(report) && report.at <= person.now - kReportLifetime);
  });
  return reports;
}

std::vector<Report> reports_at(store::Database& db, ReportStage stage) {
  return read_reports(db.column<Json>("SELECT body FROM claworld_reports WHERE stage = ?", stage));
}

void save_report(PersonContext& person, const Report& report) {
  person.db.run(
      "INSERT INTO claworld_reports VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET stage = ?4, body = ?5",
      report.id, person.id, report.at, report.stage, Json(report));
}

void move_report(PersonContext& person, Report& report, ReportStage stage) {
  report.stage = stage;
  if (stage == ReportStage::undelivered || stage == ReportStage::notified) report.first_shown.reset();
  save_report(person, report);
  journal(person, {"management", "report_" + name(stage), report.text, report.refs, report.id});
  if (stage != ReportStage::undelivered && stage != ReportStage::unconfirmed) return;
  const std::string text = "# " + person.say("claworld.file." + name(stage), {{"when", person.zone().iso(report.at)}}) +
                           "\n\n" + report.text + "\n\n```json\n" + dump(report.describe(), 2) + "\n```\n";
  person.effects.emplace_back(
      [file = *Folder(person.workspace()).report_named(report.id), text] { replace_file(file, text); });
}

bool repeats_own_report(const PersonContext& person, std::string_view words) {
  const auto reports = recent_reports(person);
  const std::string said = one_line(trim(words));
  return std::any_of(reports.begin(), reports.end(), [&](const Report& report) {
    return said == one_line(report.text) || (contains(said, report.id) && !phrase("claworld.trouble").in(fold(said)));
  });
}

bool is_on_forbidden_subject(const PersonContext& person, const Report& report) {
  return is_forbidden(person, report.text) || is_forbidden(person, report.context);
}

void note_reports(PersonContext& person, const Text& message) {
  auto reports = open_reports(person);
  std::erase_if(reports, [&](const Report& report) { return is_on_forbidden_subject(person, report); });
  if (reports.empty()) return;
  const Strings said = distinct_terms(message.folded());
  const auto shared = [&](const Report& report) { return shared_terms(said, distinct_terms(fold(report.text))); };
  // The turn's context has room for one report. Of those with equal priority, the newest is taken.
  const auto priority = [&](const Report& report) {
    return std::tuple(to_pass_on(person, report), shared(report), !report.first_shown, is_fresh(person, report),
                      asks_owner(report));
  };
  Report& chosen = *std::max_element(reports.begin(), reports.end(),
                                     [&](const Report& a, const Report& b) { return priority(a) < priority(b); });
  const auto rank =
      is_fresh(person, chosen) || shared(chosen) > 0 ? ContextNote::Rank::thread : ContextNote::Rank::background;
  note_report(person, chosen, rank);
  if (reports.size() > 1) person.note(rank, "claworld.note.more", {{"n", std::to_string(reports.size() - 1)}});
}

std::vector<Report> reports_passed_on(const PersonContext& person, const Text& answer) {
  auto reports = reports_at(person.db, ReportStage::undelivered);
  std::erase_if(reports, [&](const Report& report) {
    if (report.last_shown != person.presence.turn) return true;
    const Strings matter = distinct_terms(fold(report.text));
    return 2 * shared_terms(matter, distinct_terms(answer.folded())) <= matter.size();
  });
  return reports;
}

}  // namespace kith::claworld
