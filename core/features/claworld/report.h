#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/features/claworld/event.h"
#include "core/person/person_context.h"

// The ledger of reports to the owner.
namespace kith::claworld {

/// Every report starts as `noted`: the first step, the note for the owner's turns, is its row here. `handed` is with
/// the host. One that is `undelivered` has no route or could not be sent, so the agent is asked to pass it on.
enum class Stage { noted, handed, notified, unconfirmed, undelivered };
constexpr auto names_of(Stage /*unused*/) { return names("noted", "handed", "notified", "unconfirmed", "undelivered"); }

struct Report {
  std::string id;
  Instant at;
  Stage stage = Stage::noted;
  /// For the owner, and for their agent.
  std::string text, context;
  Refs refs;
  /// The owner's turn in which the agent first saw it at this stage, and the last.
  std::optional<int64_t> first_shown, last_shown;
  /// The owner has dealt with it, so it has left their context.
  bool closed = false;
  /// It is Kith's own word that the connection is lost, which a new connection makes needless.
  bool outage = false;

  Json describe() const;
};
KITH_JSON(Report, id, at, stage, text, context, refs, first_shown, last_shown, closed, outage)

/// After this a report is no longer sent.
inline constexpr Days kReportLifetime{7};

/// One source has one report.
std::string report_id(std::string_view source);
std::optional<Report> find_report(const PersonContext& person, std::string_view id);
/// The newest first.
std::vector<Report> recent_reports(const PersonContext& person);
/// Those that the owner has yet to deal with, the newest first. News lapses after a week, and a question after a month.
std::vector<Report> open_reports(const PersonContext& person);
std::vector<Report> reports_at(store::Database& db, Stage stage);
void save_report(PersonContext& person, const Report& report);
/// Saves and journals the change. A report that may not have arrived is also written to `reports/`.
void move_report(PersonContext& person, Report& report, Stage stage);

/// Whether the words are one of our own reports coming back, with no news of a failure.
bool is_echo(const PersonContext& person, std::string_view words);
/// Puts the open report that the message most likely concerns into the context of the owner's turn.
void note_reports(PersonContext& person, const Text& message);
/// The undelivered reports that this answer of the agent's has passed on.
std::vector<Report> reports_passed_on(const PersonContext& person, const Text& answer);

}  // namespace kith::claworld
