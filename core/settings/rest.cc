#include "core/settings/rest.h"

#include "core/language/phrases.h"

namespace kith {
namespace {

constexpr Hours kNap{2};

void begin_rest(Scene& scene, bool nap) {
  const Settings& settings = scene.settings;
  Instant until = scene.now + (nap ? std::min<Seconds>(kNap, settings.longest_rest) : settings.longest_rest);
  if (settings.wakes) {
    const Instant wakes = scene.zone().next(*settings.wakes, scene.now);
    until = std::min(until, wakes);
    const bool same_day = !nap && scene.zone().day(wakes) == scene.today();
    if (same_day) scene.note(Note::Rank::thread, "note.wakes_today", {{"clock", format_clock(*settings.wakes)}});
  }
  scene.presence.rest_since = scene.now;
  scene.presence.rest_until = until;
}

}  // namespace

void follow_rest(Scene& scene, std::string_view folded) {
  Presence& presence = scene.presence;
  const bool awake = phrase("rest.awake").in(folded);
  if (!awake && (phrase("rest.sleep").in(folded) || phrase("rest.nap").in(folded)) &&
      !phrase("rest.not_now").in(folded)) {
    begin_rest(scene, phrase("rest.nap").in(folded));
    return;
  }
  if (!presence.rest_since || !presence.rest_until) return;
  const Seconds clears = scene.settings.rest_clears_after;
  if (awake || scene.now >= *presence.rest_until || (clears > 0s && scene.now >= *presence.rest_since + clears)) {
    presence.rest_since = presence.rest_until = std::nullopt;
  }
}

}  // namespace kith
