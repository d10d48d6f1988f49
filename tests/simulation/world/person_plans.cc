// A person's deeds about reminders, repeats and appointments.
#include "tests/simulation/world/person.h"

namespace kith::simulation {
namespace {

constexpr double kAgentOverlooks = 0.3;
/// How far ahead a person looks for an occurrence to change.
constexpr date::days kPlansAhead{35};

std::string instant_text(Time at) { return date::format("%FT%TZ", at); }
AgentCall track(const char* action, const std::string& id, std::optional<Time> when = std::nullopt) {
  AgentCall call{"kith_track", {{"action", action}, {"id", "kith_" + id}}};
  if (when) call.args["when"] = instant_text(*when);
  return call;
}

AsksSeries lead_times_of(const Name& name, Time appointment) {
  const date::local_seconds in_utc(appointment.time_since_epoch());
  return {name, {in_utc - 3h, in_utc - 1h}, date::locate_zone("UTC")};
}

/// A repeat as the person means it, and as an agent would write it.
struct Rhythm {
  std::function<bool(date::local_days)> falls_on;
  std::string rule;
  /// What stands for `{n}` in its sentence.
  std::string words{};
  size_t count = SIZE_MAX;
};

Rhythm pick_rhythm(const std::string& kind, const Json& lines, Random& random) {
  static constexpr std::array kWeekdays{"SU", "MO", "TU", "WE", "TH", "FR", "SA"};
  const auto every_day = [](date::local_days /*day*/) { return true; };
  if (kind == "course") {
    const int days = random.between(2, 9);
    return {every_day, "FREQ=DAILY;COUNT=" + std::to_string(days), std::to_string(days), static_cast<size_t>(days)};
  }
  if (kind == "weekly") {
    const auto first = static_cast<unsigned>(random.below(7));
    const auto second = static_cast<unsigned>((first + random.below(4)) % 7);
    Rhythm weekly{[=](date::local_days day) {
                    return has(std::array{first, second}, date::weekday(day).c_encoding());
                  },
                  std::string("FREQ=WEEKLY;BYDAY=") + kWeekdays.at(first), lines["weekdays"][first]};
    if (second == first) return weekly;
    (weekly.rule += ",") += kWeekdays.at(second);
    weekly.words += lines["and"].get<std::string>() + lines["weekdays"][second].get<std::string>();
    return weekly;
  }
  if (kind == "monthly") {
    // In a shorter month, the 30th is its last day.
    const unsigned number = std::array{5U, 12U, 20U, 29U, 30U}.at(random.below(5));
    return {[=](date::local_days day) {
              const date::year_month_day calendar(day);
              return calendar.day() ==
                     std::min(date::day(number), (calendar.year() / calendar.month() / date::last).day());
            },
            "FREQ=MONTHLY;BYMONTHDAY=" + std::to_string(number), std::to_string(number)};
  }
  return {every_day, "FREQ=DAILY"};
}

}  // namespace

void Person::ask_reminder() {
  const Name name = stage_.new_name(who_);
  const Json& errand = stage_.one_of(lines_["errands"]);
  const auto [due, when] = pick_time(true);
  const bool timed = chance(0.85);
  const Asks asks{name, timed ? std::optional(due) : std::nullopt};
  const std::string task = line(errand["do"], name);
  std::string text = replace_all(line(lines_[timed ? "remind" : "remind_sometime"], "", when), "{errand}", task);
  asked_at_.insert(gateway_.now());
  // The rules hand over a request that names no time. If the agent overlooks it, it is left to the reading.
  if (!timed && chance(kAgentOverlooks)) {
    stage_.understand(text, {Json::array({{{"type", "plan"}, {"text", task}}}), asks});
    say(text, {Confides{name, 0}});
    return;
  }
  Meanings meanings{asks};
  if (chance(0.03)) {
    const Name key = stage_.new_name(who_);
    text += line("with_key", key);
    meanings.emplace_back(Withholds{key});
  }
  AgentCall add{"kith_track", {{"action", "add"}, {"text", task}}};
  if (timed) add.args["when"] = instant_text(due);
  const Json result = say(text, meanings, add);
  if (timed) keep_in_mind(result, {name, &errand, "", due + kInMindFor, true});
}

void Person::ask_timetable(const std::string& form, Matter matter, Json args, const Meanings& meanings) {
  matter.lines = &stage_.one_of(lines_["errands"]);
  matter.is_reminder = matter.has_timetable = true;
  const std::string task = line((*matter.lines)["do"], matter.name);
  args.update({{"action", "add"}, {"text", task}});
  asked_at_.insert(gateway_.now());
  const Json result = say(replace_all(form, "{errand}", task), meanings, AgentCall{"kith_track", args});
  keep_in_mind(result, std::move(matter));
}

void Person::ask_repeat() {
  const std::string kind = stage_.weighted(stage_.world["repeats"]);
  const Rhythm rhythm = pick_rhythm(kind, lines_, stage_.random);
  const bool twice = kind == "twice a day";
  const int hour = stage_.random.between(1, twice ? 11 : 23);
  const int minute = 15 * stage_.random.between(0, 3);
  std::vector<Clock> clocks{Hours(hour) + Clock(minute)};
  if (twice) clocks.push_back(clocks[0] + 12h);
  const Time now = gateway_.now();
  Matter repeat{.name = stage_.new_name(who_)};
  const auto today = day_in(zone_, now);
  const auto last_day = day_in(zone_, stage_.horizon) + kPlansAhead;
  for (auto day = today; day < last_day && repeat.times.size() < rhythm.count; day += date::days(1)) {
    for (const Clock clock : clocks) {
      if (rhythm.falls_on(day) && (day > today || time_in(zone_, day + clock) > now - 2min))
        repeat.times.emplace_back(day + clock);
    }
  }
  if (time_in(zone_, repeat.times.front()) < now + 2min) return chat();
  ++stage_.tally["repeats: " + kind];
  repeat.fresh_until = time_in(zone_, repeat.times.back()) + 24h;
  Strings times;
  for (const Clock clock : clocks) times.push_back(clock_text(clock));
  std::string when = clock_words(hour, minute);
  if (twice) when += lines_["and_at"].get<std::string>() + clock_words(hour + 12, minute);
  const AsksSeries asks{repeat.name, repeat.times};
  ask_timetable(replace_all(line(lines_["repeat"][kind], "", when), "{n}", rhythm.words), std::move(repeat),
                {{"repeat", rhythm.rule}, {"times", times}}, {asks});
}

void Person::ask_nagging() {
  const Name name = stage_.new_name(who_);
  const auto [due, when] = pick_time(false);
  ask_timetable(line(lines_["nag"], "", when), {.name = name, .fresh_until = due + kInMindFor},
                {{"when", instant_text(due)}, {"nag_minutes", 45}}, {Asks{name, due}, AsksNagging{name, 45min}});
}

void Person::ask_lead_times() {
  const Name name = stage_.new_name(who_);
  const auto [due, when] = pick_time(false);
  if (due < gateway_.now() + 4h) return chat();
  ask_timetable(line(lines_["appointment"], "", when), {.name = name, .fresh_until = due, .takes_place = due},
                {{"when", instant_text(due)}, {"leads", Strings{"3h", "1h"}}}, {lead_times_of(name, due)});
}

void Person::close() {
  const auto matter = pick_matter(false);
  if (!matter) return chat();
  std::erase_if(matters_, [&](const Matter& each) { return each.id == matter->id; });
  const std::string id = listed_id(*matter);
  if (matter->lines->contains("done") && chance(0.6)) {
    const bool done = !matter->has_timetable && (chance(0.7) || !matter->is_reminder);
    say(line(done ? (*matter->lines)["done"] : lines_["call_off"], matter->name), {Closes{matter->name}},
        track(done ? "close" : "drop", id));
  } else {
    command((!matter->has_timetable && chance(0.5) ? "/care done " : "/care stop ") + id, {Closes{matter->name}});
  }
}

void Person::snooze() {
  const auto matter = pick_matter(true);
  if (!matter) return chat();
  const auto [due, when] = pick_time(false);
  for (Matter& each : matters_) {
    if (each.id == matter->id) each.fresh_until = due + kInMindFor;
  }
  if (chance(0.5)) return command("/care snooze " + matter->id + " " + when, {Asks{matter->name, due}});
  say(line(lines_["move"], matter->name, when), {Asks{matter->name, due}}, track("move", matter->id, due));
}

void Person::answer_reminder() {
  const Name name = *just_reminded_;
  const auto matter =
      std::find_if(matters_.begin(), matters_.end(), [&](const Matter& each) { return each.name == name; });
  if (matter == matters_.end() || std::chrono::abs(gateway_.now() - reminded_at_) > 1h) return chat();
  if (matter->has_timetable) return answer_occurrence(*matter);
  const std::string id = matter->id;
  ++stage_.tally["deed: answer"];
  if (chance(0.2)) {
    const auto [due, when] = pick_time(false);
    say(line(lines_["again"], "", when), {Asks{name, due}}, track("snooze", id, due));
  } else if (chance(0.3)) {
    say(line("not_yet"), {HasNotDone{name}});
  } else {
    std::erase_if(matters_, [&](const Matter& each) { return each.name == name; });
    say(line("done"), {Closes{name}}, track("close", id));
  }
}

void Person::answer_occurrence(const Matter& repeat) {
  // Shortly before an occurrence, "done" means that one and not the last.
  const auto now = zone_->to_local(gateway_.now());
  const auto next = std::upper_bound(repeat.times.begin(), repeat.times.end(), now);
  if (next == repeat.times.begin() || next == repeat.times.end() || now > *std::prev(next) + 1h ||
      gateway_.latest() > gateway_.now() || repeat.paused_until)
    return chat();
  ++stage_.tally["occurrences done"];
  say(line("done"), {}, track("close", repeat.id));
}

std::pair<Person::Matter*, date::local_seconds> Person::pick_occurrence() {
  const auto today = day_in(zone_, gateway_.latest());
  std::vector<Matter*> repeats;
  for (Matter& matter : matters_) {
    if (!matter.times.empty()) repeats.push_back(&matter);
  }
  if (repeats.empty()) return {};
  Matter* repeat = repeats[stage_.random.below(repeats.size())];
  const auto first = std::lower_bound(repeat->times.begin(), repeat->times.end(), today + date::days(2));
  const auto last = std::lower_bound(first, repeat->times.end(), today + kPlansAhead);
  if (first == last) return {};
  return {repeat, first[static_cast<ptrdiff_t>(stage_.random.below(std::min<size_t>(last - first, 6)))]};
}

void Person::skip_occurrence() {
  const auto [repeat, time] = pick_occurrence();
  if (!repeat) return chat();
  ++stage_.tally["occurrences skipped"];
  const auto day = date::floor<date::days>(time);
  const auto first = std::lower_bound(repeat->times.begin(), repeat->times.end(), day);
  const auto last = std::lower_bound(first, repeat->times.end(), day + date::days(1));
  const ChangesSeries skips{repeat->name, {first, last}, {}};
  repeat->times.erase(first, last);
  if (chance(0.4)) return command("/care skip " + repeat->id + " " + day_words(day), {skips});
  AgentCall skip = track("skip", repeat->id);
  skip.args["on"] = day_text(day);
  say(line(lines_["skip"], repeat->name, day_words(day)), {skips}, skip);
}

void Person::move_occurrence() {
  const auto [repeat, from] = pick_occurrence();
  if (!repeat) return chat();
  const auto day = date::floor<date::days>(from);
  const int hour = stage_.random.between(7, 22);
  const date::local_seconds to = day + Hours(hour) + 10min;
  const auto on_that_day = [&](date::local_seconds time) { return date::floor<date::days>(time) == day; };
  if (to == from || std::count_if(repeat->times.begin(), repeat->times.end(), on_that_day) > 1) return chat();
  ++stage_.tally["occurrences moved"];
  *std::find(repeat->times.begin(), repeat->times.end(), from) = to;
  AgentCall move = track("move", repeat->id);
  move.args.update({{"on", day_text(day)}, {"when", date::format("%FT%R", to)}});
  say(replace_all(line(lines_["move_one"], repeat->name, day_words(day)), "{clock}", clock_words(hour, 10)),
      {ChangesSeries{repeat->name, {from}, {to}}}, move);
}

void Person::pause_repeat() {
  const auto [repeat, time] = pick_occurrence();
  if (!repeat) return chat();
  const Time now = gateway_.now();
  const auto is_near = [&](date::local_seconds each) { return std::chrono::abs(time_in(zone_, each) - now) < 2min; };
  const auto is_over = [&](date::local_seconds each) { return time_in(zone_, each) < now; };
  const auto first = std::partition_point(repeat->times.begin(), repeat->times.end(), is_over);
  if (is_near(*first) || std::any_of(repeat->paused.begin(), repeat->paused.end(), is_near)) return chat();
  if (repeat->paused_until > day_in(zone_, gateway_.latest()) + date::days(1)) return resume_repeat(*repeat);
  if (repeat->paused_until > day_in(zone_, now) - date::days(1)) return chat();
  ++stage_.tally["repeats paused"];
  const auto until = date::floor<date::days>(time);
  const auto last = std::lower_bound(first, repeat->times.end(), until);
  repeat->paused = {first, last};
  repeat->paused_until = until;
  repeat->times.erase(first, last);
  const ChangesSeries pauses{repeat->name, repeat->paused, {}};
  if (chance(0.4)) return command("/care pause " + repeat->id + " " + day_words(until), {pauses});
  AgentCall pause = track("pause", repeat->id);
  pause.args["until"] = day_text(until);
  say(line(lines_["pause"], repeat->name, day_words(until)), {pauses}, pause);
}

void Person::resume_repeat(Matter& repeat) {
  ++stage_.tally["repeats resumed"];
  ChangesSeries resumes{repeat.name, {}, std::exchange(repeat.paused, {})};
  std::erase_if(resumes.added, [&](date::local_seconds time) { return time_in(zone_, time) < gateway_.now(); });
  repeat.paused_until.reset();
  repeat.times.insert(repeat.times.end(), resumes.added.begin(), resumes.added.end());
  std::sort(repeat.times.begin(), repeat.times.end());
  if (chance(0.4)) return command("/care resume " + repeat.id, {resumes});
  say(line("resume", repeat.name), {resumes}, track("reopen", repeat.id));
}

void Person::move_appointment() {
  const auto [due, when] = pick_time(false);
  const Time soonest = gateway_.latest() + 4h;
  const auto appointment =
      std::find_if(matters_.begin(), matters_.end(), [&](const Matter& each) { return each.takes_place > soonest; });
  if (appointment == matters_.end() || due < soonest) return chat();
  ++stage_.tally["appointments moved"];
  appointment->takes_place = appointment->fresh_until = due;
  say(line(lines_["move_appointment"], appointment->name, when), {lead_times_of(appointment->name, due)},
      track("move", appointment->id, due));
}

}  // namespace kith::simulation
