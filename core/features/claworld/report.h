#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/features/claworld/event.h"
#include "core/person/person_context.h"

// The stored reports to the owner.
namespace kith::claworld {

/// A `noted` report is stored, and shows in the owner's turns. A `handed` one has been given to the host to send.
/// An `undelivered` one had no route or could not be sent, so the agent is asked to pass it on.
enum class ReportStage { noted, handed, notified, unconfirmed, undelivered };
constexpr auto names_of(ReportStage /*unused*/) {
  return names("noted", "handed", "notified", "unconfirmed", "undelivered");
}

struct Report {
  std::string id;
  Instant at;
  ReportStage stage = ReportStage::noted;
  /// `text` is sent to the owner, and `context` is shown only to their agent.
  std::string text, context;
  Refs refs;
  /// The owner's turn in which the agent first saw it at this stage, and the last.
  std::optional<int64_t> first_shown, last_shown;
  /// The owner has dealt with it, so it has left their context.
  bool closed = false;
  /// It is Kith's own notice that the connection is lost, and is closed when the connection returns.
  bool outage = false;

  Json describe() const;
};
KITH_JSON(Report, id, at, stage, text, context, refs, first_shown, last_shown, closed, outage)

/// After this a report is no longer sent.
inline constexpr Days kReportLifetime{7};

/// The id depends only on the source, so that one event cannot be reported twice.
std::string report_id(std::string_view source);
std::optional<Report> find_report(const PersonContext& person, std::string_view id);
/// The newest first.
std::vector<Report> recent_reports(const PersonContext& person);
/// Those that the owner has yet to deal with, the newest first. News lapses after a week, and a question after a month.
std::vector<Report> open_reports(const PersonContext& person);
std::vector<Report> reports_at(store::Database& db, ReportStage stage);
void save_report(PersonContext& person, const Report& report);
/// Moves the report to another stage, and saves and journals that. A report that may not have arrived is also written
/// to `reports/`.
void move_report(PersonContext& person, Report& report, ReportStage stage);

/// Whether the words are one of our own reports coming back, with no news of a failure.
bool repeats_own_report(const PersonContext& person, std::string_view words);
/// Whether the report is on a subject that the owner has forbidden. Such a report is neither sent nor shown to their
/// agent.
bool is_on_forbidden_subject(const PersonContext& person, const Report& report);
/// Puts the open report that the message most likely concerns into the context of the owner's turn.
void note_reports(PersonContext& person, const Text& message);
/// The undelivered reports that this answer of the agent's has passed on.
std::vector<Report> reports_passed_on(const PersonContext& person, const Text& answer);

}  // namespace kith::claworld
