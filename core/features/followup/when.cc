#include "core/features/followup/when.h"

#include "core/base/utf8.h"
#include "core/features/followup/accounting.h"

namespace kith::followup {

Result<Moment> read_moment(const Present& present, std::string_view words, std::optional<Moment> old) {
  if (const auto at = parse_instant(trim(words))) return Moment{*at};
  // A bare "2h" or "5" is a delay or a clock time here, though it is neither in a sentence.
  const std::string folded = fold(words);
  for (const std::string& text : {folded, "in " + folded, folded + "后", "at " + folded}) {
    const auto times = find_times(text);
    if (times.empty()) continue;
    const auto left = unread_schedule(text);
    if (left && left->gap == Gap::repeat)
      return invalid("Kith sets no repeating reminders; use the host's automations");
    if (left || times.size() > 1) break;
    return old ? resolve_change(times[0], present, *old) : resolve_time(times[0], present);
  }
  return invalid("\"" + shorten(words, 60) + "\" is not a time that Kith can read");
}

Result<Moment> read_when(const PersonContext& person, std::string_view words, const Item* moving) {
  const auto old = !moving                                                 ? std::nullopt
                   : moving->event_at && moving->origin != Origin::request ? moving->event_at
                                                                           : moving->due_at;
  auto moment =
      read_moment(person.present(), words, old ? std::optional(Moment{*old, moving->precision}) : std::nullopt);
  if (moment && moment->at < person.now) return invalid("\"" + shorten(words, 60) + "\" has already passed");
  return moment;
}

}  // namespace kith::followup
