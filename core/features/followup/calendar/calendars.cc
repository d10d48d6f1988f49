#include "core/features/followup/calendar/calendars.h"

#include <algorithm>

#include "core/base/utf8.h"
#include "core/features/followup/calendar/sources.h"
#include "core/language/secrets.h"
#include "core/outreach/guard.h"
#include "core/runtime/erasure.h"

namespace kith::followup {
namespace {

constexpr size_t kMostCalendars = 10;
constexpr size_t kLongestCalendarName = 60;
constexpr Hours kCalendarRefresh{3};
/// A calendar that has never been read is soon tried again, since the command line leaves its download to the Gateway.
constexpr Minutes kFirstCalendarRetry{1};

std::string series_digest(const CalendarSeries& series) { return digest_of(series.title + "\n" + series.place); }

size_t count_times(const std::vector<CalendarSeries>& all) {
  size_t count = 0;
  for (const CalendarSeries& series : all) count += series.times.size();
  return count;
}

void save_calendars(PersonContext& person, const std::vector<Calendar>& calendars) {
  if (!calendars.empty()) return person.save(kCalendars, calendars);
  person.erase(kCalendars);
  person.erase(kCalendarEvents);
}

std::string calendar_name(const PersonContext& person, const Calendar& calendar) {
  return calendar.name.empty() ? person.say("calendar.unnamed") : outreach::defuse(calendar.name, {});
}

/// Stores the outcome of one attempt to read the calendar. The caller saves `calendar` itself.
void take_contents(PersonContext& person, Calendar& calendar, const Result<CalendarContents>& contents) {
  calendar.refresh_at = person.now + kCalendarRefresh;
  calendar.problem = contents ? "" : contents.error().message;
  if (!contents) return;
  calendar.read_at = person.now;
  calendar.left_out = contents->left_out;
  if (calendar.name.empty()) calendar.name = shorten(contents->name, kLongestCalendarName);
  auto events = person.load(kCalendarEvents);
  auto& own = events[calendar.id()] = contents->series;
  std::erase_if(own, [&](const CalendarSeries& series) { return has(calendar.forgotten, series_digest(series)); });
  calendar.events = count_times(own);
  person.save(kCalendarEvents, events);
}

Result<Applied> apply_add_calendar(Transaction& tx, const AddCalendar& add, const ChangeSource& /*source*/) {
  PersonContext& person = tx.person;
  if (!add.contents && add.contents.error().code != Code::host) {
    return fail(add.contents.error().code,
                person.say("calendar.not_added", {{"why", person.say(add.contents.error().message)}}));
  }
  auto calendars = person.load(kCalendars);
  auto calendar =
      std::find_if(calendars.begin(), calendars.end(), [&](const Calendar& each) { return each.source == add.source; });
  const bool is_new = calendar == calendars.end();
  if (is_new) {
    if (calendars.size() == kMostCalendars) return fail(Code::too_large, person.say("calendar.too_many"));
    const int number = calendars.empty() ? 1 : calendars.back().number + 1;
    calendar = calendars.insert(calendars.end(), {.number = number, .source = add.source});
  }
  if (!add.name.empty()) calendar->name = shorten(one_line(redact(add.name)), kLongestCalendarName);
  take_contents(person, *calendar, add.contents);
  if (calendar->name.empty() && !is_web_address(add.source))
    calendar->name = shorten(Path(add.source).stem().string(), kLongestCalendarName);
  if (!add.contents) calendar->refresh_at = person.now + kFirstCalendarRetry;
  save_calendars(person, calendars);
  Applied applied{calendar->id(), person.say("calendar.added", {{"calendar", describe_calendar(person, *calendar)}})};
  if (is_new) applied.undo = RemoveCalendar{calendar->id()};
  applied.keeps_quote = false;
  return applied;
}

Result<Applied> apply_remove_calendar(Transaction& tx, const RemoveCalendar& remove, const ChangeSource& /*source*/) {
  PersonContext& person = tx.person;
  auto calendars = person.load(kCalendars);
  const auto is_meant = [&](const Calendar& each) {
    const std::string number = std::to_string(each.number);
    return has(Strings{each.id(), number, "#" + number, fold(calendar_name(person, each))}, fold(remove.name));
  };
  if (std::count_if(calendars.begin(), calendars.end(), is_meant) != 1)
    return fail(Code::not_found, person.say("calendar.which"));
  const auto calendar = std::find_if(calendars.begin(), calendars.end(), is_meant);
  Applied applied{calendar->id(), person.say("calendar.removed", {{"name", calendar_name(person, *calendar)}})};
  auto events = person.load(kCalendarEvents);
  events.erase(calendar->id());
  person.save(kCalendarEvents, events);
  calendars.erase(calendar);
  save_calendars(person, calendars);
  return applied;
}

void forget_calendar_events(Transaction& tx, const SubjectForgotten& subject) {
  PersonContext& person = tx.person;
  auto calendars = person.load(kCalendars);
  if (calendars.empty()) return;
  auto events = person.load(kCalendarEvents);
  size_t erased = 0;
  for (Calendar& calendar : calendars) {
    auto& own = events[calendar.id()];
    std::erase_if(own, [&](const CalendarSeries& series) {
      if (!subject.mentions(series.title) && !subject.mentions(series.place)) return false;
      calendar.forgotten.push_back(series_digest(series));
      ++erased;
      return true;
    });
    calendar.events = count_times(own);
  }
  const size_t removed = std::erase_if(calendars, [&](const Calendar& calendar) {
    if (!subject.mentions(calendar.name)) return false;
    events.erase(calendar.id());
    erase_changes_to(person, calendar.id());
    return true;
  });
  person.save(kCalendarEvents, events);
  save_calendars(person, calendars);
  if (erased > 0) subject.erased.push_back(person.say("calendar.forgotten.events", {{"n", std::to_string(erased)}}));
  if (removed > 0) subject.erased.push_back(person.say("calendar.forgotten", {{"n", std::to_string(removed)}}));
}

class CalendarRefresh final : public BackgroundWork {
 public:
  std::optional<Instant> next_due(store::Database& db) override {
    std::optional<Instant> next;
    for (const auto& each : everyones_calendars(db))
      next = std::min(each.second.refresh_at, next.value_or(Instant::max()));
    return next;
  }

  void run(Runtime& runtime) override {
    std::vector<std::pair<std::string, Calendar>> due;
    runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
      due = everyones_calendars(db);
      std::erase_if(due, [&](const auto& each) { return each.second.refresh_at > now; });
    });
    for (const auto& each : due) {
      const auto contents = read_calendar_source(runtime, each.first, each.second.source);
      runtime.transact(each.first, [&](Transaction& tx) {
        // The calendar may have been removed while it was being read.
        auto calendars = tx.person.load(kCalendars);
        for (Calendar& calendar : calendars) {
          if (calendar.source == each.second.source) take_contents(tx.person, calendar, contents);
        }
        save_calendars(tx.person, calendars);
      });
    }
  }

 private:
  /// Each with the id of its person.
  static std::vector<std::pair<std::string, Calendar>> everyones_calendars(store::Database& db) {
    std::vector<std::pair<std::string, Calendar>> all;
    for (const auto& person_id :
         db.column<std::string>("SELECT person FROM documents WHERE name = ?", kCalendars.name)) {
      for (Calendar& calendar : store::load(db, person_id, kCalendars))
        all.emplace_back(person_id, std::move(calendar));
    }
    return all;
  }
};

}  // namespace

std::string describe_calendar(const PersonContext& person, const Calendar& calendar) {
  Strings parts{person.say(calendar.read_at ? "calendar.state" : "calendar.state.unread",
                           {{"number", std::to_string(calendar.number)},
                            {"name", calendar_name(person, calendar)},
                            {"n", std::to_string(calendar.events)},
                            {"when", person.say_time(calendar.read_at.value_or(person.now))}})};
  if (calendar.left_out > 0)
    parts.push_back(person.say("calendar.state.left_out", {{"n", std::to_string(calendar.left_out)}}));
  if (!calendar.problem.empty())
    parts.push_back(person.say("calendar.state.problem", {{"why", person.say(calendar.problem)}}));
  return join(parts, " ");
}

void register_calendar_store(Registry& registry) {
  registry.add_change<AddCalendar>(apply_add_calendar);
  registry.add_change<RemoveCalendar>(apply_remove_calendar);
  registry.background_work.emplace_back("the refresh of calendars", std::make_shared<CalendarRefresh>());
  registry.subscribe<SubjectForgotten>(forget_calendar_events);
  registry.subscribe<ClockWentBack>([](Transaction& tx, const ClockWentBack& /*event*/) {
    auto calendars = tx.person.load(kCalendars);
    for (Calendar& calendar : calendars) calendar.refresh_at = tx.person.now;
    save_calendars(tx.person, calendars);
  });
  registry.status_lines.emplace_back([](Transaction& tx) {
    Strings lines;
    for (const Calendar& calendar : tx.person.load(kCalendars)) lines.push_back(describe_calendar(tx.person, calendar));
    return join(lines, "\n");
  });
}

}  // namespace kith::followup
