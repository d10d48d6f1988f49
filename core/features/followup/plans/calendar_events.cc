#include "core/features/followup/plans/calendar_events.h"

#include <algorithm>
#include <tuple>

#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

constexpr size_t kCalendarNotes = 8;
constexpr size_t kCalendarMatchesNoted = 3;
constexpr size_t kCalendarEventsInBrief = 4;
constexpr size_t kQuotedEventTitle = 70;
constexpr Days kCalendarSearched{366};

std::string title_with_place(const CalendarEvent& event, Language language) {
  const std::string title = event.title.empty() ? say(language, "calendar.untitled") : event.title;
  return event.place.empty() ? title : title + " @ " + event.place;
}

std::string calendar_day_text(const PersonContext& person, LocalDay day, Language language) {
  const Date date(day);
  const std::string months = say(language, "time.months");
  return say(language, date.year() == Date(person.today()).year() ? "calendar.day" : "calendar.day.other_year",
             {{"weekday", weekday_name(language, day)},
              {"day", std::to_string(unsigned{date.day()})},
              {"month", split(months, ' ').at(unsigned{date.month()} - 1)},
              {"year", std::to_string(static_cast<int>(date.year()))}});
}

/// The first and last day that a question about the agenda asks about. It is the coming week if it names none.
std::pair<LocalDay, LocalDay> days_asked_about(const PersonContext& person, std::string_view folded) {
  const LocalDay today = person.today();
  const LocalDay sunday = today + Days(7 - weekday_of(today));
  const auto period = value_in("calendar.period", folded);
  if (period == "next_week") return {sunday + Days(1), sunday + Days(7)};
  if (period == "weekend") return {sunday - Days(1), sunday};
  const auto times = period ? decltype(find_times(folded))() : find_times(folded);
  const auto asked = times.empty() ? invalid("") : resolve_time(times.front(), person.present());
  if (!asked) return {today, today + Days(7)};
  return {person.zone().day(asked->at), person.zone().day(asked->at)};
}

}  // namespace

std::vector<CalendarEvent> calendar_events(const PersonContext& person, LocalDay first, LocalDay last) {
  const Zone& zone = person.zone();
  const Instant from = zone.instant(first);
  const Instant to = zone.instant(last + Days(1));
  std::vector<CalendarEvent> events;
  for (const auto& calendar : person.load(kCalendarEvents)) {
    for (const CalendarSeries& series : calendar.second) {
      const auto instant = [&](Seconds time) {
        return series.floating ? zone.instant(LocalTime(time)) : Instant(time);
      };
      for (const auto& time : series.times) {
        const Instant start = instant(time.first);
        const Instant end = instant(time.second);
        if (start < to && (start >= from || end > from))
          events.push_back({series.title, series.place, start, end, series.whole_day});
      }
    }
  }
  const auto key = [](const CalendarEvent& event) { return std::tie(event.start, event.end, event.title); };
  std::sort(events.begin(), events.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
  events.erase(
      std::unique(events.begin(), events.end(), [&](const auto& a, const auto& b) { return key(a) == key(b); }),
      events.end());
  return events;
}

std::vector<CalendarEvent> coming_calendar_events(const PersonContext& person, LocalDay first, LocalDay last) {
  auto events = calendar_events(person, first, last);
  std::erase_if(events,
                [&](const CalendarEvent& event) { return event.start < person.now && event.end <= person.now; });
  return events;
}

void keep_events_about(std::vector<CalendarEvent>& events, std::string_view folded) {
  const Strings wanted = distinct_terms(folded);
  std::map<std::string, bool> fits;
  std::erase_if(events, [&](const CalendarEvent& event) {
    const auto [known, is_new] = fits.try_emplace(event.title + " " + event.place);
    if (is_new) known->second = shared_terms(distinct_terms(fold(known->first)), wanted) > 0;
    return !known->second;
  });
}

std::string calendar_event_time(const PersonContext& person, const CalendarEvent& event, Language language) {
  const Zone& zone = person.zone();
  const LocalDay first = zone.day(event.start);
  const LocalDay last = std::max(first, zone.day(event.end - 1s));
  if (event.whole_day) {
    const std::string start = calendar_day_text(person, first, language);
    return last == first ? start : start + " – " + calendar_day_text(person, last, language);
  }
  std::string start = say_time(language, zone, event.start, person.now);
  if (event.end == event.start) return start;
  return last == first ? start + "–" + format_clock(zone.clock(event.end))
                       : start + " – " + say_time(language, zone, event.end, person.now);
}

std::string calendar_line(const PersonContext& person, const CalendarEvent& event) {
  const Language language = person.presence.language;
  return person.say("calendar.line", {{"when", calendar_event_time(person, event, language)},
                                      {"title", shorten(title_with_place(event, language), kQuotedEventTitle)}});
}

void note_calendar_events(PersonContext& person, std::string_view folded) {
  const bool asks_days = phrase("agenda.ask").in(folded) || phrase("calendar.ask_days").in(folded);
  if (!asks_days && !phrase("calendar.ask_event").in(folded)) return;
  const auto days =
      asks_days ? days_asked_about(person, folded) : std::pair(person.today(), person.today() + kCalendarSearched);
  auto events = coming_calendar_events(person, days.first, days.second);
  if (!asks_days) keep_events_about(events, folded);
  if (events.empty()) return;
  const auto rank = asks_days ? ContextNote::Rank::outcome : ContextNote::Rank::thread;
  person.note(rank, "calendar.note.head", {{"n", std::to_string(events.size())}});
  events.resize(std::min(events.size(), asks_days ? kCalendarNotes : kCalendarMatchesNoted));
  const Language language = person.presence.language;
  for (const CalendarEvent& event : events) {
    person.note(rank, "calendar.note",
                {{"when", calendar_event_time(person, event, language)},
                 {"title", quote(title_with_place(event, language), kQuotedEventTitle)}});
  }
}

std::vector<BriefLine> calendar_in_brief(const PersonContext& person, const BriefRequest& request) {
  const auto ahead = coming_calendar_events(person, person.today(), person.today() + Days(30));
  auto events = ahead;
  keep_events_about(events, fold(request.words));
  events.resize(std::min(events.size(), kCalendarEventsInBrief / 2));
  const auto matches = events;
  for (const CalendarEvent& event : ahead) {
    if (events.size() == kCalendarEventsInBrief || person.zone().day(event.start) > person.today() + Days(1)) break;
    const auto is_same = [&](const CalendarEvent& each) {
      return each.start == event.start && each.title == event.title;
    };
    if (std::none_of(matches.begin(), matches.end(), is_same)) events.push_back(event);
  }
  std::vector<BriefLine> lines;
  lines.reserve(events.size());
  // The lines have no id, so no change can name them.
  for (const CalendarEvent& event : events) {
    lines.push_back(
        {BriefSection::events, say(Language::en, "prompt.calendar.brief",
                                   {{"title", quote(title_with_place(event, Language::en), kQuotedEventTitle)},
                                    {"when", calendar_event_time(person, event, Language::en)}})});
  }
  return lines;
}

}  // namespace kith::followup
