// What the owner sees of Claworld, on the page and by `/care claworld`.
#include "core/base/utf8.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/part.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/store/schema.h"

namespace kith::claworld {
namespace {

constexpr size_t kGoalsShown = 4000;

std::string goals_of(const PersonContext& person, const Account& account) {
  try {
    const std::string goals = Folder::read(Folder(person.workspace()).path_of(Page::now));
    return shorten(account.scrub_text(redact(goals)), kGoalsShown);
  } catch (const Failure& failure) {
    return failure.what();
  }
}

}  // namespace

std::optional<CommandReply> ClaworldPart::command(Transaction& tx, std::string_view name, std::string_view arguments) {
  if (name != "/care claworld") return std::nullopt;
  PersonContext& person = tx.person;
  if (!serves(tx)) return invalid(person.say("care.claworld.off"));
  const auto verb = value_of("care.verb", fold(arguments));
  if (verb == "pause" || verb == "resume") pause_reports(person, verb == "pause");
  return person.say(reports_paused(person) ? "care.claworld.paused" : "care.claworld.sending");
}

Json ClaworldPart::overview(const Viewing& viewing) {
  return viewing.preview([&](Transaction& tx) -> Json {
    PersonContext& person = tx.person;
    const Account own = account(person.db);
    if (!serves(tx)) return {{"standing", person.is_owner() ? own.standing : Standing::off}};
    review_reports(person);
    Json reports = Json::array();
    for (const Report& report : recent_reports(person))
      reports.push_back({{"at", person.zone().iso(report.at)}, {"text", report.text}, {"stage", report.stage}});
    return {{"standing", own.standing},
            {"connected", store::load_document(person.db, "", kSocketDocument) == "connected"},
            {"paused", reports_paused(person)},
            {"goals", goals_of(person, own)},
            {"reports", reports}};
  });
}

}  // namespace kith::claworld
