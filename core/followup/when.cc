#include "core/followup/when.h"

#include "core/base/utf8.h"

namespace kith::followup {

Result<Moment> read_when(const Scene& scene, std::string_view words, const Item* moving) {
  Result<Moment> moment = parse_instant(trim(words)).map([](Instant at) { return Moment{at}; });
  if (!moment) {
    // A bare "2h" or "5" is a delay or a clock time here, though it is neither in a sentence.
    const std::string folded = fold(words);
    auto times = find_times(folded);
    if (times.empty()) times = find_times("in " + folded);
    if (times.empty()) times = find_times(folded + "后");
    if (times.empty()) times = find_times("at " + folded);
    if (times.empty()) return invalid("\"" + shorten(words, 60) + "\" is not a time that Kith can read");
    if (times[0].repeats) return invalid("Kith sets no repeating reminders; use the host's automations");
    const auto old = !moving                                                 ? std::nullopt
                     : moving->event_at && moving->origin != Origin::request ? moving->event_at
                                                                             : moving->due_at;
    moment = old ? resolve_change(times[0], scene.present(), {*old, moving->precision})
                 : resolve_time(times[0], scene.present());
  }
  if (moment && moment->at < scene.now) return invalid("\"" + shorten(words, 60) + "\" has already passed");
  return moment;
}

}  // namespace kith::followup
