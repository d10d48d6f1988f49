#include "core/person/rest.h"

#include "core/language/phrases.h"

namespace kith {
namespace {

constexpr Hours kNap{2};

void begin_rest(PersonContext& person, bool nap) {
  const Settings& settings = person.settings;
  Instant until = person.now + (nap ? std::min<Seconds>(kNap, settings.longest_rest) : settings.longest_rest);
  if (settings.wakes) {
    const Instant wakes = person.zone().next(*settings.wakes, person.now);
    until = std::min(until, wakes);
    const bool same_day = !nap && person.zone().day(wakes) == person.today();
    if (same_day)
      person.note(ContextNote::Rank::thread, "note.wakes_today", {{"clock", format_clock(*settings.wakes)}});
  }
  person.presence.rest_since = person.now;
  person.presence.rest_until = until;
}

}  // namespace

void follow_rest(PersonContext& person, std::string_view folded) {
  Presence& presence = person.presence;
  const bool awake = phrase("rest.awake").in(folded);
  if (!awake && (phrase("rest.sleep").in(folded) || phrase("rest.nap").in(folded)) &&
      !phrase("rest.not_now").in(folded)) {
    begin_rest(person, phrase("rest.nap").in(folded));
    return;
  }
  if (!presence.rest_since || !presence.rest_until) return;
  const Seconds clears = person.settings.rest_clears_after;
  if (awake || person.now >= *presence.rest_until || (clears > 0s && person.now >= *presence.rest_since + clears)) {
    presence.rest_since = presence.rest_until = std::nullopt;
  }
}

}  // namespace kith
