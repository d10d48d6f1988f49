#include "core/claworld/report.h"

#include "core/base/utf8.h"
#include "core/claworld/folder.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::claworld {
namespace {

/// A turn's context is gone from later turns, and "yes, do that" may not be the owner's first words.
constexpr int64_t kTurnsNoted = 3;
constexpr int kReportsRead = 50;
constexpr size_t kQuotedReport = 500;
constexpr size_t kQuotedContext = 280;

std::vector<Report> read_reports(const std::vector<Json>& bodies) {
  std::vector<Report> reports;
  reports.reserve(bodies.size());
  for (const Json& body : bodies) reports.push_back(body.get<Report>());
  return reports;
}

void note_report(Scene& scene, Report& report) {
  if (report.stage == Stage::undelivered) {
    scene.note(Note::Rank::outcome, "claworld.note.pass_on", {{"words", quote(report.text, kQuotedReport)}});
  } else {
    scene.note(Note::Rank::thread, report.stage == Stage::notified ? "claworld.note.told" : "claworld.note.untold",
               {{"words", quote(report.context.empty() ? report.text : report.context, kQuotedContext)}});
  }
  Strings refs;
  const Json known = report.refs.describe();
  for (const char* key : {"peerAgentId", "worldId", "chatRequestId"}) {
    if (known.contains(key)) refs.push_back(key + ("=" + known[key].get<std::string>()));
  }
  if (!refs.empty())
    scene.note(Note::Rank::thread, "claworld.note.refs", {{"words", quote(join(refs, "; "), kQuotedContext)}});
  report.last_shown = scene.presence.turn;
  if (!report.first_shown) report.first_shown = report.last_shown;
  save_report(scene, report);
}

}  // namespace

Json Report::describe() const {
  return {{"reportId", id},
          {"status", stage},
          {"createdAt", format_utc(at)},
          {"reportText", text},
          {"context", context},
          {"refs", refs.describe()},
          {"contextSynced", true},
          {"ownerNotified", stage == Stage::notified}};
}

std::string report_id(std::string_view source) { return "claworld-report-" + digest_of(source, 24); }

std::optional<Report> find_report(const Scene& scene, std::string_view id) {
  const auto body =
      scene.db.value<Json>("SELECT body FROM claworld_reports WHERE id = ? AND person = ?", id, scene.person);
  return body ? std::optional(body->get<Report>()) : std::nullopt;
}

std::vector<Report> recent_reports(const Scene& scene) {
  return read_reports(scene.db.column<Json>(
      "SELECT body FROM claworld_reports WHERE at > ? AND person = ? ORDER BY at DESC, rowid DESC LIMIT ?",
      scene.now - kReportLifetime, scene.person, kReportsRead));
}

std::vector<Report> reports_at(store::Database& db, Stage stage) {
  return read_reports(db.column<Json>("SELECT body FROM claworld_reports WHERE stage = ?", stage));
}

void save_report(Scene& scene, const Report& report) {
  scene.db.run(
      "INSERT INTO claworld_reports VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET stage = ?4, body = ?5",
      report.id, scene.person, report.at, report.stage, Json(report));
}

void move_report(Scene& scene, Report& report, Stage stage) {
  report.stage = stage;
  if (stage == Stage::undelivered || stage == Stage::notified) report.first_shown.reset();
  save_report(scene, report);
  journal(scene, {"management", "report_" + name(stage), report.text, report.refs, report.id});
  if (stage != Stage::undelivered && stage != Stage::unconfirmed) return;
  const std::string text = "# " + scene.say("claworld.file." + name(stage), {{"when", scene.zone().iso(report.at)}}) +
                           "\n\n" + report.text + "\n\n```json\n" + dump(report.describe(), 2) + "\n```\n";
  scene.afterwards.emplace_back(
      [file = *Folder(scene.workspace()).report_named(report.id), text] { replace_file(file, text); });
}

bool is_echo(const Scene& scene, std::string_view words) {
  const auto reports = recent_reports(scene);
  const std::string said = one_line(trim(words));
  return std::any_of(reports.begin(), reports.end(), [&](const Report& report) {
    return said == one_line(report.text) || (contains(said, report.id) && !phrase("claworld.trouble").in(fold(said)));
  });
}

void note_reports(Scene& scene) {
  auto reports = recent_reports(scene);
  std::erase_if(reports, [&](const Report& report) {
    return report.first_shown && scene.presence.turn >= *report.first_shown + kTurnsNoted;
  });
  if (reports.empty()) return;
  // The context has room for one. What the owner has not heard comes first, then what the agent has not seen.
  const auto urgency = [](const Report& report) {
    return std::pair(report.stage != Stage::undelivered, report.first_shown.has_value());
  };
  note_report(scene, *std::min_element(reports.begin(), reports.end(),
                                       [&](const Report& a, const Report& b) { return urgency(a) < urgency(b); }));
  if (reports.size() > 1)
    scene.note(Note::Rank::thread, "claworld.note.more", {{"n", std::to_string(reports.size() - 1)}});
}

std::vector<Report> reports_passed_on(const Scene& scene, const Text& answer) {
  auto reports = reports_at(scene.db, Stage::undelivered);
  std::erase_if(reports, [&](const Report& report) {
    if (report.last_shown != scene.presence.turn) return true;
    const Strings matter = distinct_terms(fold(report.text));
    return 2 * shared_terms(matter, distinct_terms(answer.folded())) <= matter.size();
  });
  return reports;
}

}  // namespace kith::claworld
