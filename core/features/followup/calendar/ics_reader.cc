#include "core/features/followup/calendar/ics_reader.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/base/attempt.h"
#include "core/base/utf8.h"
#include "core/features/followup/calendar/ics_file.h"
#include "core/features/followup/calendar/zones.h"
#include "core/language/secrets.h"

namespace kith::followup {
namespace {

constexpr Days kCalendarKeptBack{31};
constexpr Days kCalendarKeptAhead{400};
constexpr size_t kMostCalendarOccurrences = 20'000;
constexpr size_t kMostZoneNames = 400;
constexpr size_t kLongestEventTitle = 160;
constexpr size_t kLongestEventPlace = 100;

/// A date or a time of an event. One without a zone is floating, as every date is.
struct EventTime {
  LocalTime local;
  const CalendarZone* zone = nullptr;
  bool is_date = false;

  /// The form that `CalendarSeries` stores.
  Seconds stored() const {
    return zone != nullptr ? zone->instant(local).time_since_epoch() : local.time_since_epoch();
  }
  EventTime at(LocalTime other) const { return {other, zone, is_date}; }
};

/// The occurrences of a series that are cancelled, or that another event replaces.
class Exceptions {
 public:
  /// Some programs write the exceptions of a whole-day series as midnight in a zone, or those of a timed one as dates.
  void add(const EventTime& time) {
    (time.is_date ? dates_ : days_of_times_).insert(std::chrono::floor<Days>(time.local));
    if (!time.is_date) (time.zone != nullptr ? instants_ : local_times_).insert(time.stored());
  }
  bool hold(const EventTime& time) const {
    const LocalDay day = std::chrono::floor<Days>(time.local);
    if (dates_.contains(day)) return true;
    if (time.is_date) return days_of_times_.contains(day);
    return instants_.contains(time.stored()) || local_times_.contains(time.local.time_since_epoch());
  }

 private:
  std::set<LocalDay> dates_, days_of_times_;
  std::set<Seconds> instants_, local_times_;
};

std::string property_text(icalcomponent* component, icalproperty_kind kind) {
  auto* property = icalcomponent_get_first_property(component, kind);
  auto* value = property != nullptr ? icalproperty_get_value(property) : nullptr;
  const char* text = value != nullptr && icalvalue_isa(value) == ICAL_TEXT_VALUE ? icalvalue_get_text(value) : nullptr;
  return text != nullptr ? text : "";
}

std::string extension_text(icalcomponent* component, std::string_view name) {
  for (auto* property : properties_of(component, ICAL_X_PROPERTY)) {
    const char* found = icalproperty_get_x_name(property);
    const char* text = found != nullptr && name == found ? icalproperty_get_value_as_string(property) : nullptr;
    if (text != nullptr) return replace_all(text, "\\", "");
  }
  return {};
}

std::string shown_text(std::string_view text, size_t characters) {
  return shorten(one_line(redact(shorten(text, 2 * characters))), characters);
}

class IcsReader {
 public:
  IcsReader(const IcsFile& file, Instant now)
      : file_(file),
        from_(now.time_since_epoch() - kCalendarKeptBack),
        to_(now.time_since_epoch() + kCalendarKeptAhead) {}

  CalendarContents read() {
    CalendarContents contents;
    if (const Component head{icalparser_parse_string(file_.head.c_str())})
      contents.name = shown_text(extension_text(head.get(), "X-WR-CALNAME"), kLongestEventPlace);
    for (const std::string& text : file_.zones) {
      if (Component zone{icalparser_parse_string(text.c_str())}) {
        std::string name = property_text(zone.get(), ICAL_TZID_PROPERTY);
        definitions_[std::move(name)] = std::move(zone);
      }
    }
    // An event that replaces one occurrence may stand before or after its series, so those are read first.
    for (const bool replacements : {true, false}) {
      for (const std::string& text : file_.events) {
        if (contains(text, "\nRECURRENCE-ID") != replacements) continue;
        const Component event{icalparser_parse_string(text.c_str())};
        if (!event || !read_event(event.get(), text)) ++contents.left_out;
      }
    }
    for (auto& entry : series_) contents.series.push_back(std::move(entry.second));
    return contents;
  }

 private:
  /// The system's rules for an IANA name are newer than those in a file. For any other name the file's own come first.
  const CalendarZone* zone_named(const std::string& name) {
    const auto [entry, is_new] = zones_.try_emplace(name);
    auto& zone = entry->second;
    if (zones_.size() > kMostZoneNames) throw Failure(Code::too_large, "calendar.error.too_many");
    if (is_new) {
      const auto definition = definitions_.find(name);
      if (contains(name, "/") || definition == definitions_.end()) zone = CalendarZone::from_iana_name(name);
      if (!zone && definition != definitions_.end())
        zone = CalendarZone::from_definition(definition->second.get(), to_ + Days(366), expander_);
      if (!zone) zone = CalendarZone::from_windows_name(name);
    }
    return zone ? &*zone : nullptr;
  }

  std::optional<EventTime> time_of(icalproperty* property) {
    auto* value = property != nullptr ? icalproperty_get_value(property) : nullptr;
    if (value == nullptr) return std::nullopt;
    const icalvalue_kind kind = icalvalue_isa(value);
    if (kind != ICAL_PERIOD_VALUE && kind != ICAL_DATE_VALUE && kind != ICAL_DATETIME_VALUE) return std::nullopt;
    const icaltimetype time =
        kind == ICAL_PERIOD_VALUE ? icalvalue_get_period(value).start : icalvalue_get_datetime(value);
    const auto local = written_time(time);
    if (!local) return std::nullopt;
    if (time.is_date != 0) return EventTime{*local, nullptr, true};
    if (icaltime_is_utc(time) != 0) return EventTime{*local, &utc_};
    auto* parameter = icalproperty_get_first_parameter(property, ICAL_TZID_PARAMETER);
    const char* name = parameter != nullptr ? icalparameter_get_tzid(parameter) : nullptr;
    if (name == nullptr) return EventTime{*local};
    const CalendarZone* zone = zone_named(name);
    return zone != nullptr ? std::optional(EventTime{*local, zone}) : std::nullopt;
  }

  std::optional<EventTime> time_of(icalcomponent* event, icalproperty_kind kind) {
    return time_of(icalcomponent_get_first_property(event, kind));
  }

  Seconds length_of(icalcomponent* event, const EventTime& start) {
    Seconds length = 0s;
    if (const auto end = time_of(event, ICAL_DTEND_PROPERTY)) {
      length =
          start.zone != nullptr && end->zone != nullptr ? end->stored() - start.stored() : end->local - start.local;
    } else if (auto* property = icalcomponent_get_first_property(event, ICAL_DURATION_PROPERTY)) {
      const icaldurationtype span = icalproperty_get_duration(property);
      if (span.is_neg == 0) {
        length = Days(7 * int64_t{span.weeks} + span.days) + Hours(span.hours) + Minutes(span.minutes) +
                 Seconds(span.seconds);
      }
    }
    return std::clamp<Seconds>(length, start.is_date ? Days(1) : Days(0), Days(3660));
  }

  /// Returns false if the event cannot be placed in time.
  bool read_event(icalcomponent* event, const std::string& text) {
    const std::string uid = property_text(event, ICAL_UID_PROPERTY);
    const auto replaced = time_of(event, ICAL_RECURRENCEID_PROPERTY);
    if (replaced) replaced_[uid].add(*replaced);
    if (icalcomponent_get_status(event) == ICAL_STATUS_CANCELLED) return true;
    auto start = time_of(event, ICAL_DTSTART_PROPERTY);
    const auto rules = replaced ? std::vector<icalproperty*>() : properties_of(event, ICAL_RRULE_PROPERTY);
    // libical drops a rule that it cannot parse, and the event would then seem to come only once.
    if (!start || (!replaced && rules.empty() && contains(text, "\nRRULE"))) return false;
    if (extension_text(event, "X-MICROSOFT-CDO-ALLDAYEVENT") == "TRUE" &&
        start->local == std::chrono::floor<Days>(start->local))
      start = EventTime{start->local, nullptr, true};
    const Seconds length = length_of(event, *start);

    std::vector<EventTime> starts{*start};
    for (auto* rule : rules) {
      const auto times = expander_.expand(rule, start->local, from_ - length, to_, [&](Instant at) {
        return (start->zone != nullptr ? start->zone : &utc_)->local(at);
      });
      if (!times) return false;
      for (const LocalTime time : *times) starts.push_back(start->at(time));
    }
    for (auto* date : properties_of(event, ICAL_RDATE_PROPERTY)) starts.push_back(time_of(date).value_or(*start));
    Exceptions cancelled;
    for (auto* date : properties_of(event, ICAL_EXDATE_PROPERTY)) {
      if (const auto time = time_of(date)) cancelled.add(*time);
    }
    const auto others = replaced ? replaced_.end() : replaced_.find(uid);
    std::set<Seconds> standing;
    for (const EventTime& time : starts) {
      if (time.local + length < from_ || time.local > to_ || cancelled.hold(time)) continue;
      if (others == replaced_.end() || !others->second.hold(time)) standing.insert(time.stored());
    }
    if (!standing.empty()) keep_times(event, *start, standing, length);
    return true;
  }

  void keep_times(icalcomponent* event, const EventTime& start, const std::set<Seconds>& times, Seconds length) {
    occurrences_ += times.size();
    if (occurrences_ > kMostCalendarOccurrences) throw Failure(Code::too_large, "calendar.error.too_many");
    const CalendarSeries blank{shown_text(property_text(event, ICAL_SUMMARY_PROPERTY), kLongestEventTitle),
                               shown_text(property_text(event, ICAL_LOCATION_PROPERTY), kLongestEventPlace),
                               start.is_date, start.zone == nullptr};
    CalendarSeries& series =
        series_.try_emplace({blank.title, blank.place, blank.whole_day, blank.floating}, blank).first->second;
    for (const Seconds time : times) series.times.emplace_back(time, time + length);
  }

  const IcsFile& file_;
  const LocalTime from_, to_;
  const CalendarZone utc_{};
  RuleExpander expander_;
  std::map<std::string, Component> definitions_;
  std::map<std::string, std::optional<CalendarZone>> zones_;
  /// By the `UID` of the series.
  std::map<std::string, Exceptions> replaced_;
  std::map<std::tuple<std::string, std::string, bool, bool>, CalendarSeries> series_;
  size_t occurrences_ = 0;
};

}  // namespace

Result<CalendarContents> read_ics(std::string_view text, Instant now) {
  return attempt([&] { return IcsReader(split_ics_file(text), now).read(); }).map_error([](Error error) {
    // The limit on a file's lines is not this reader's own, so its message is no wording entry.
    if (error.code == Code::too_large) error.message = "calendar.error.too_many";
    return error;
  });
}

}  // namespace kith::followup
