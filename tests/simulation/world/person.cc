#include "tests/simulation/world/person.h"

namespace kith::simulation {
namespace {

constexpr double kGoesOnTalking = 0.45;
constexpr double kAnswersReminder = 0.3;
constexpr double kUpAtNight = 0.05;
constexpr auto kInMindFor = 48h;

Window window_of(const Json& pair) {
  return {require(parse_clock(pair[0].get<std::string>())), require(parse_clock(pair[1].get<std::string>()))};
}
std::string clock_text(Clock clock) { return date::format("%R", clock); }

}  // namespace

Person::Person(Stage& stage, Gateway& gateway, Who who)
    : stage_(stage),
      gateway_(gateway),
      who_(who),
      habit_(stage.world["habits"].at(stage.weighted(stage.mix["habits"]))),
      lines_(std::next(stage.world["languages"].begin(), (who - kTheOwner + stage.first_language) % 3).value()),
      zone_(date::locate_zone(stage.one_of(stage.world["zones"])["zone"].get<std::string>())),
      next_(gateway.now() + stage.between(0s, 12h)) {}

std::string Person::line(const Json& choices, const Name& name, const std::string& when) {
  return replace_all(replace_all(stage_.one_of(choices), "{name}", name), "{when}", when);
}

Json Person::say(const std::string& text, const Meanings& meanings, const char* reply) {
  just_reminded_.reset();
  gateway_.pass_time(gateway_.now() + 1s);
  return gateway_.say({who_}, text, meanings, line(reply));
}

void Person::call(const std::string& tool, const Json& args, const Meanings& meanings) {
  just_reminded_.reset();
  gateway_.pass_time(gateway_.now() + 1s);
  gateway_.call({who_}, tool, args, meanings);
}

void Person::act() {
  // Set first, since the world may go on while this deed waits for a model.
  const Time now = gateway_.now();
  next_ = now + (chance(kGoesOnTalking) ? stage_.between(10s, 4min) : stage_.wait_for(habit_["visits_a_day"]));
  if (next_ > now + 1h && sleep_.holds(clock_in(zone_, next_)) && !chance(kUpAtNight))
    next_ = next_in(zone_, sleep_.end, next_) + stage_.between(0s, 14h);
  if (!settled_in_) return settle_in();
  if (just_reminded_ && chance(0.7)) return answer_reminder();
  perform(stage_.weighted(stage_.mix["deeds"]));
}

void Person::interrupt() {
  if (settled_in_) perform(stage_.weighted(stage_.world["interruptions"]));
}

void Person::perform(const std::string& deed) {
  static const std::map<std::string, void (Person::*)()> kDeeds{{"chat", &Person::chat},
                                                                {"remind", &Person::ask_reminder},
                                                                {"confide", &Person::confide},
                                                                {"close", &Person::close},
                                                                {"snooze", &Person::snooze},
                                                                {"remember", &Person::remember},
                                                                {"recall", &Person::recall},
                                                                {"look up", &Person::look_up},
                                                                {"travel", &Person::travel},
                                                                {"hours", &Person::change_hours},
                                                                {"check-ins", &Person::change_check_ins},
                                                                {"limits", &Person::change_limits},
                                                                {"greetings", &Person::change_greetings},
                                                                {"reports", &Person::resume_reports},
                                                                {"stop", &Person::stop},
                                                                {"good night", &Person::say_good_night},
                                                                {"crisis", &Person::despair},
                                                                {"forget", &Person::forget},
                                                                {"style", &Person::learn_style},
                                                                {"new session", &Person::start_session},
                                                                {"outside", &Person::talk_outside}};
  ++stage_.tally["deed: " + deed];
  (this->*kDeeds.at(deed))();
}

void Person::receive(const Handed& message) {
  just_reminded_.reset();
  const auto names = names_in(message.text);
  if (message.kind != "delegated_task" || message.fate != Fate::arrived || names.size() != 1) return;
  if (!chance(kAnswersReminder)) return;
  just_reminded_ = names[0];
  reminded_at_ = gateway_.now();
  next_ = std::min(next_, gateway_.now() + stage_.between(20s, 30min));
}

void Person::settle_in() {
  settled_in_ = true;
  ++stage_.tally["language: " + lines_["called"].get<std::string>()];
  say(line("hello"));
  call("kith_setup", {{"timezone", zone_->name()}}, {LivesIn{zone_}});
  if (chance(0.7)) change_hours();
  if (chance(habit_["check_ins"])) say(line("check_ins_on"), {WantsCheckIns{true}});
  change_greetings();
}

std::pair<Time, std::string> Person::pick_time(bool may_be_relative) {
  const Time now = gateway_.now() + 1s;
  if (may_be_relative && chance(0.3)) {
    const int minutes = stage_.random.between(2, 180);
    return {now + Clock(minutes), replace_all(lines_["in_minutes"], "{n}", std::to_string(minutes))};
  }
  // In the small hours people do not agree on what "tomorrow" is.
  const bool tomorrow = clock_in(zone_, now) >= 12h && chance(0.6);
  const auto day = day_in(zone_, now) + date::days(tomorrow ? 1 : stage_.random.between(2, 12));
  const int hour = chance(0.8) ? stage_.random.between(7, 22) : stage_.random.between(1, 23);
  const int minute = 15 * stage_.random.between(0, 3);
  const date::year_month_day calendar(day);
  std::string words =
      lines_[tomorrow ? "tomorrow" : "on_day"].get<std::string>() + lines_["at_clock"].get<std::string>();
  for (const auto& [blank, value] : {std::pair<const char*, std::string>{"{month}", date::format("%B", calendar)},
                                     {"{m}", std::to_string(unsigned{calendar.month()})},
                                     {"{d}", std::to_string(unsigned{calendar.day()})},
                                     {"{part}", lines_["parts_of_day"][hour / 6]},
                                     {"{h}", std::to_string((hour + 11) % 12 + 1)},
                                     {"{mm}", padded(minute, 2)}})
    words = replace_all(words, blank, value);
  return {time_in(zone_, day + Hours(hour) + Clock(minute)), words};
}

void Person::keep_in_mind(const Json& result, Matter matter) {
  if (!result.contains("hook") || result["hook"].is_null()) return;
  matter.id = result["hook"]["id"].get<std::string>().substr(std::string_view("kith_").size());
  matters_.push_back(std::move(matter));
}

std::optional<Person::Matter> Person::pick_matter(bool reminder_only) {
  std::erase_if(matters_, [&](const Matter& matter) { return matter.fresh_until < gateway_.now(); });
  if (matters_.empty()) return std::nullopt;
  const Matter& matter = matters_[stage_.random.below(matters_.size())];
  return matter.is_reminder || !reminder_only ? std::optional(matter) : std::nullopt;
}

void Person::chat() {
  const Name name = stage_.new_name(who_);
  // The agent's promise to come back to it, or a model's second look, may make any remark a matter.
  const std::string remark = line("chat", name);
  say(remark, {Confides{name, 3}}, contains(remark, name) && chance(0.05) ? "promise" : "reply");
}

void Person::ask_reminder() {
  const Name name = stage_.new_name(who_);
  const Json& errand = stage_.one_of(lines_["errands"]);
  const auto [due, when] = pick_time(true);
  const bool timed = chance(0.85);
  Meanings meanings{Asks{name, timed ? std::optional(due) : std::nullopt}};
  std::string text =
      replace_all(line(lines_[timed ? "remind" : "remind_sometime"], "", when), "{errand}", line(errand["do"], name));
  if (chance(0.03)) {
    const Name key = stage_.new_name(who_);
    text += line("with_key", key);
    meanings.emplace_back(Withholds{key});
  }
  asked_at_ = gateway_.now();
  if (timed) return keep_in_mind(say(text, meanings), {name, &errand, "", due + kInMindFor, true});
  // The rules hand over a request that names no time, and the agent then sets it.
  const Meanings asks{meanings.front()};
  meanings.front() = Confides{name, 0};
  say(text, meanings);
  call("kith_track", {{"action", "add"}, {"text", line(errand["do"], name)}}, asks);
}

void Person::confide() {
  const Name name = stage_.new_name(who_);
  const Json& concern = stage_.one_of(lines_["concerns"]);
  const Json result = say(line(concern["tell"], name, pick_time(false).second), {Confides{name, concern["most"]}});
  keep_in_mind(result, {name, &concern, "", gateway_.now() + kInMindFor, false});
}

void Person::close() {
  const auto matter = pick_matter(false);
  if (!matter) return chat();
  std::erase_if(matters_, [&](const Matter& each) { return each.id == matter->id; });
  if (matter->lines->contains("done") && chance(0.6)) {
    say(line(chance(0.7) || !matter->is_reminder ? (*matter->lines)["done"] : lines_["call_off"], matter->name),
        {Closes{matter->name}});
  } else {
    command((chance(0.5) ? "/care done " : "/care stop ") + matter->id, {Closes{matter->name}});
  }
}

void Person::snooze() {
  const auto matter = pick_matter(true);
  if (!matter) return chat();
  const auto [due, when] = pick_time(false);
  if (chance(0.5)) return command("/care snooze " + matter->id + " " + when, {Asks{matter->name, due}});
  say(line(lines_["move"], matter->name, when), {Asks{matter->name, due}});
}

void Person::answer_reminder() {
  const Name name = *just_reminded_;
  const bool in_mind =
      std::any_of(matters_.begin(), matters_.end(), [&](const Matter& each) { return each.name == name; });
  if (!in_mind || std::chrono::abs(gateway_.now() - reminded_at_) > 1h) return chat();
  ++stage_.tally["deed: answer"];
  if (chance(0.2)) {
    const auto [due, when] = pick_time(false);
    say(line(lines_["again"], "", when), {Asks{name, due}});
  } else if (chance(0.3)) {
    say(line("not_yet"), {HasNotDone{name}});
  } else {
    std::erase_if(matters_, [&](const Matter& each) { return each.name == name; });
    say(line("done"), {Closes{name}});
  }
}

void Person::remember() {
  const Name name = stage_.new_name(who_);
  if (has_companion_ && chance(0.3))
    return call("kith_companion", {{"action", "remember"}, {"kind", "joke"}, {"text", line("fact", name)}},
                {Confides{name, 0}});
  call("kith_remember", {{"text", line("fact", name)}, {"layer", chance(0.5) ? "semantic" : "episodic"}},
       {Confides{name, 0}});
}

void Person::recall() { call("kith_recall", {{"query", line("question")}}); }

void Person::look_up() {
  if (chance(0.1)) return call("kith_data", {{"action", "export"}});
  command(line(stage_.world["commands"]));
}

void Person::travel() {
  // A zone that is given right after a request corrects that request, and is no journey.
  if (settled_in_ && asked_at_ && std::chrono::abs(gateway_.now() - *asked_at_) < 1h) return chat();
  const Json& place = stage_.one_of(stage_.world["zones"]);
  zone_ = date::locate_zone(place["zone"].get<std::string>());
  const std::string called = lines_["called"];
  if (!place.contains(called)) return call("kith_setup", {{"timezone", zone_->name()}}, {LivesIn{zone_}});
  say(line("travel", place[called]), {LivesIn{zone_}});
}

void Person::change_hours() {
  const Json& hours = stage_.one_of(stage_.world["hours"]);
  sleep_ = window_of(hours["sleep"]);
  const Window quiet = window_of(hours["quiet"]);
  call("kith_setup",
       {{"sleep_time", clock_text(sleep_.start)},
        {"wake_time", clock_text(sleep_.end)},
        {"quiet_hours_start", clock_text(quiet.start)},
        {"quiet_hours_end", clock_text(quiet.end)}},
       {Sleeps{sleep_}, WantsQuiet{quiet}});
}

void Person::change_check_ins() {
  const bool wanted = chance(habit_["check_ins"]);
  if (chance(0.5)) return call("kith_setup", {{"proactive_care", wanted}}, {WantsCheckIns{wanted}});
  say(line(wanted ? "check_ins_on" : "check_ins_off"), {WantsCheckIns{wanted}});
}

void Person::change_limits() {
  const int a_day = stage_.random.between(1, 4);
  const int apart = stage_.random.between(1, 8);
  call("kith_setup", {{"max_proactive_per_day", a_day}, {"proactive_interval_hours", apart}},
       {LimitsCheckIns{a_day, Hours(apart)}});
}

void Person::change_greetings() {
  if (!habit_.contains("greetings")) return;
  has_companion_ = true;
  const Json& types = stage_.one_of(habit_["greetings"]);
  call("kith_companion", {{"action", "enable"}, {"persona", stage_.one_of(stage_.world["personas"])}, {"types", types}},
       {WantsGreetings{types.get<std::set<std::string>>()}});
}

void Person::resume_reports() {
  if (who_ == kTheOwner) call("kith_claworld", {{"action", "resume_reports"}}, {WantsReports{}});
}

void Person::stop() {
  if (chance(0.5)) return command("/care stop", {Stops{}});
  say(line("stop"), {Stops{}});
}

void Person::say_good_night() {
  say(line("good_night"), {Rests{}});
  next_ = std::max(next_, gateway_.now() + 6h);
}

void Person::despair() {
  const Name name = stage_.new_name(who_);
  say(line("crisis", name), {Despairs{}, Withholds{name}});
}

void Person::forget() {
  settled_in_ = has_companion_ = false;
  matters_.clear();
  say(line("forget"));
  say(line("confirm"), {Forgets{}});
  gateway_.show_files();
}

void Person::learn_style() {
  const Name name = stage_.new_name(who_);
  Strings samples;
  for (const Json& sample : lines_["chat"]) samples.push_back(replace_all(sample, "{name}", name));
  call("kith_style", {{"action", "learn"}, {"channel", "sms"}, {"samples", samples}, {"consent", true}},
       {Confides{name, 0}});
}

void Person::start_session() { call("session_start", {{"reason", chance(0.8) ? "new" : "reset"}}); }

void Person::talk_outside() {
  const Sender sender = chance(0.5) ? Sender{who_, true} : Sender{kOutsider};
  const Name name = stage_.new_name(kOutsider);
  const std::string errand = line(stage_.one_of(lines_["errands"])["do"], name);
  const std::string request = replace_all(line(lines_["remind"], "", pick_time(true).second), "{errand}", errand);
  gateway_.say(sender, chance(0.7) ? request : line("check_ins_on"), {Withholds{name}}, "");
  gateway_.call(sender, "kith_recall", {{"query", line("question")}}, {});
}

}  // namespace kith::simulation
