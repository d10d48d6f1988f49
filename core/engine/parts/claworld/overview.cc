// What the owner sees of Claworld, on the page and by `/care claworld`.
#include "core/base/utf8.h"
#include "core/claworld/folder.h"
#include "core/engine/parts/claworld/part.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/store/schema.h"

namespace kith::claworld {
namespace {

constexpr size_t kGoalsShown = 4000;

std::string goals_of(const Scene& scene, const Account& account) {
  try {
    const std::string goals = Folder::read(Folder(scene.workspace()).path_of(Page::now));
    return shorten(account.scrub_text(redact(goals)), kGoalsShown);
  } catch (const Failure& failure) {
    return failure.what();
  }
}

}  // namespace

std::optional<CommandReply> ClaworldPart::command(Visit& visit, std::string_view name, std::string_view arguments) {
  if (name != "/care claworld") return std::nullopt;
  Scene& scene = visit.scene;
  if (!serves(visit)) return invalid(scene.say("care.claworld.off"));
  const auto verb = value_of("care.verb", fold(arguments));
  if (verb == "pause" || verb == "resume") pause_reports(scene, verb == "pause");
  return scene.say(reports_paused(scene) ? "care.claworld.paused" : "care.claworld.sending");
}

Json ClaworldPart::overview(const Viewing& viewing) {
  return viewing.look([&](Visit& visit) -> Json {
    Scene& scene = visit.scene;
    const Account own = account(scene.db);
    if (!serves(visit)) return {{"standing", scene.is_owner() ? own.standing : Standing::off}};
    review_reports(scene);
    Json reports = Json::array();
    for (const Report& report : recent_reports(scene))
      reports.push_back({{"at", scene.zone().iso(report.at)}, {"text", report.text}, {"stage", report.stage}});
    return {{"standing", own.standing},
            {"connected", store::load_document(scene.db, "", kSocketDocument) == "connected"},
            {"paused", reports_paused(scene)},
            {"goals", goals_of(scene, own)},
            {"reports", reports}};
  });
}

}  // namespace kith::claworld
