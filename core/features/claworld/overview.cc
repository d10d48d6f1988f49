#include "core/features/claworld/overview.h"

#include "core/base/attempt.h"
#include "core/base/utf8.h"
#include "core/features/claworld/client.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/health.h"
#include "core/features/claworld/reporting.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"

namespace kith::claworld {
namespace {

constexpr size_t kGoalsShown = 4000;

/// Markdown without the marks of its headings, and without the headings that have nothing under them.
std::string filled_parts(std::string_view markdown) {
  Strings kept;
  std::string heading;
  for (const auto line : lines_of(markdown)) {
    if (line.starts_with('#')) {
      heading = trim(line.substr(std::min(line.find_first_not_of('#'), line.size())));
    } else if (!trim(line).empty()) {
      if (!heading.empty()) kept.push_back((kept.empty() ? "" : "\n") + std::exchange(heading, ""));
      kept.emplace_back(line);
    }
  }
  return join(kept, "\n");
}

/// The text of NOW, or why it cannot be read.
std::string goals_of(const Path& workspace, const Account& account) {
  const auto goals = attempt([&] { return filled_parts(Folder::read(Folder(workspace).path_of(Page::now))); });
  return goals ? shorten(account.scrub_text(redact(*goals)), kGoalsShown) : goals.error().message;
}

}  // namespace

CommandReply claworld_command(const Client& client, Transaction& tx, std::string_view arguments) {
  PersonContext& person = tx.person;
  if (!client.serves(person)) return invalid(person.say("care.claworld.off"));
  const auto verb = value_of("care.verb", fold(arguments));
  if (verb == "pause" || verb == "resume") pause_reports(person, verb == "pause");
  return person.say(reports_paused(person) ? "care.claworld.paused" : "care.claworld.sending");
}

std::string status_line(const Client& client, const PersonContext& person) {
  const bool standing_down = person.is_owner() && client.account(person.db).availability == Availability::standing_down;
  return standing_down ? person.say("claworld.standing_down") : "";
}

Json claworld_page(const Client& client, const PageRequest& request) {
  const Account own = request.person_id == kOwner ? client.service().account : Account();
  if (own.availability != Availability::on) return {{"standing", own.availability}};
  const std::string goals = goals_of(client.runtime.folders().workspace, own);
  return request.preview([&](Transaction& tx) -> Json {
    PersonContext& person = tx.person;
    review_reports(person);
    Json reports = Json::array();
    for (const Report& report : recent_reports(person))
      reports.push_back({{"at", person.zone().iso(report.at)}, {"text", report.text}, {"stage", report.stage}});
    return {{"standing", own.availability},
            {"connected", socket_state(person.db) == SocketState::connected},
            {"paused", reports_paused(person)},
            {"goals", goals},
            {"reports", reports}};
  });
}

}  // namespace kith::claworld
