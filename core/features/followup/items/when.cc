#include "core/features/followup/items/when.h"

#include "core/base/utf8.h"
#include "core/features/followup/plans/plan_editing.h"
#include "core/features/followup/rules/accounting.h"

namespace kith::followup {

Result<Moment> read_moment(const Present& present, std::string_view words, std::optional<Moment> old) {
  if (const PlanTime time = parse_plan_time(trim(words)); time.day || time.moment)
    return place_plan_time(time, present.zone, present.now, old ? std::optional(old->at) : std::nullopt);
  // A bare "2h" or "5" is a delay or a clock time here, though it is neither in a sentence.
  const std::string folded = fold(words);
  for (const std::string& text : {folded, "in " + folded, folded + "后", "at " + folded}) {
    const auto times = find_times(text);
    if (times.empty()) continue;
    const auto left = unread_schedule(text);
    if (left && left->gap == Gap::repeat)
      return invalid(
          "give a repeating reminder's rule in repeat, such as FREQ=WEEKLY;BYDAY=TU, and its clock times in times");
    if (left || times.size() > 1) break;
    return old ? resolve_change(times[0], present, *old) : resolve_time(times[0], present);
  }
  return invalid("\"" + shorten(words, 60) + "\" is not a time that Kith can read");
}

Result<Moment> read_when(const PersonContext& person, std::string_view words, const Item* moving) {
  const auto old = moving && (moving->due_at || moving->event_at) ? own_time_of(*moving) : std::nullopt;
  auto moment =
      read_moment(person.present(), words, old ? std::optional(Moment{*old, moving->precision}) : std::nullopt);
  if (moment && moment->at < person.now) return invalid("\"" + shorten(words, 60) + "\" has already passed");
  return moment;
}

Result<PlanTime> read_plan_time(const PersonContext& person, std::string_view words, const Item* moving) {
  if (const PlanTime time = parse_plan_time(trim(words)); time.day || (time.clock && words.size() == 5)) return time;
  return read_when(person, words, moving).map(PlanTime::of);
}

}  // namespace kith::followup
