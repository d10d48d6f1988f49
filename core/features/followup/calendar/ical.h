#pragma once

#include <libical/ical.h>

#include <memory>
#include <optional>
#include <vector>

#include "core/base/time.h"

// Small conveniences around libical's C interface.
namespace kith::followup {

struct FreeComponent {
  void operator()(icalcomponent* component) const { icalcomponent_free(component); }
};
using Component = std::unique_ptr<icalcomponent, FreeComponent>;

inline std::vector<icalproperty*> properties_of(icalcomponent* component, icalproperty_kind kind) {
  std::vector<icalproperty*> found;
  for (auto* each = icalcomponent_get_first_property(component, kind); each != nullptr;
       each = icalcomponent_get_next_property(component, kind))
    found.push_back(each);
  return found;
}

/// The date and clock time as they are written, whatever their zone. It is empty for a day that does not exist.
inline std::optional<LocalTime> written_time(const icaltimetype& time) {
  const Date date = std::chrono::year(time.year) / time.month / time.day;
  if (!date.ok()) return std::nullopt;
  if (time.is_date != 0) return LocalDay(date);
  return LocalDay(date) + Hours(time.hour) + Minutes(time.minute) + Seconds(time.second);
}

inline icaltimetype ical_time(LocalTime time) {
  const LocalDay day = std::chrono::floor<Days>(time);
  const Date date(day);
  const auto seconds = static_cast<int>((time - day).count());
  icaltimetype result = icaltime_null_time();
  result.year = static_cast<int>(date.year());
  result.month = static_cast<int>(static_cast<unsigned>(date.month()));
  result.day = static_cast<int>(static_cast<unsigned>(date.day()));
  result.hour = seconds / 3600;
  result.minute = seconds / 60 % 60;
  result.second = seconds % 60;
  return result;
}

}  // namespace kith::followup
