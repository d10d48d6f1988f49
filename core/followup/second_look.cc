#include "core/followup/second_look.h"

#include "core/base/resources.h"
#include "core/base/schema.h"
#include "core/base/utf8.h"
#include "core/followup/concern.h"
#include "core/followup/lifecycle.h"
#include "core/language/secrets.h"

namespace kith::followup {

KITH_STORED(Doubt, words, at, turn, item)

namespace {

constexpr size_t kLongestDoubt = 600;
constexpr Minutes kDoubtLifetime{30};

}  // namespace

void keep_doubt(Scene& scene, const Text& message, const TurnResult& result) {
  const bool fresh =
      result.items.empty() || (result.items[0].mentions == 1 && result.items[0].origin != Origin::request);
  if (!result.unsure || !fresh || scene.settings.second_looks_a_day == 0) return;
  scene.save("doubt", Doubt{shorten(redact(message.original()), kLongestDoubt), scene.now, scene.presence.turn,
                            result.items.empty() ? 0 : result.items[0].id});
}

std::optional<Doubt> take_doubt(Scene& scene) {
  const auto doubt = scene.load_as<std::optional<Doubt>>("doubt");
  if (!doubt) return std::nullopt;
  scene.save("doubt", nullptr);
  if (doubt->turn != scene.presence.turn || scene.now > doubt->at + kDoubtLifetime) return std::nullopt;
  return scene.take_allowance("second_looks", scene.settings.second_looks_a_day) ? doubt : std::nullopt;
}

Completion doubt_question(const Doubt& doubt) {
  return {.purpose = "second-look",
          .system = say(Language::en, "prompt.second_look"),
          .prompt = quote(doubt.words, kLongestDoubt),
          .max_tokens = 60,
          .temperature = 0};
}

void settle_doubt(Ledger& ledger, const Doubt& doubt, std::string_view answer) {
  static const Schema& schema = keep(Schema(Json::parse(resource("manifest/answers/second-look.json"))));
  Scene& scene = ledger.scene;
  const auto verdict = json_in_answer(answer);
  if (!verdict || !schema.check(*verdict) || doubt.turn != scene.presence.turn) return;
  const auto label = verdict->at("label").get<Label>();
  auto old = ledger.find(doubt.item);
  if (old && (!old->live() || old->origin == Origin::request)) return;
  const bool tracked = route_of(label) == Route::tracked;
  if (old && old->kind == kind_of(label) && tracked == (old->stage != Stage::candidate)) {
    if (std::exchange(old->guess, false)) ledger.save(*old, Action::upkeep);
    return;
  }
  if (old) close_item(ledger, *old, Closure::second_look);
  // A task that only a model saw is no consent to a message, so it is kept as inferred like the rest.
  if (label == Label::casual) return;
  Item news = read_concern(scene, *kind_of(label), Text(doubt.words));
  // The agent may already hold its id, by which the user will close it.
  if (old) news.id = old->id;
  keep_concern(ledger, std::move(news), tracked);
}

}  // namespace kith::followup
