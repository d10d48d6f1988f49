#include "tests/simulation/world/person.h"

namespace kith::simulation {
namespace {

constexpr double kGoesOnTalking = 0.45;
constexpr double kAnswersReminder = 0.3;
constexpr double kUpAtNight = 0.05;

Window window_of(const Json& pair) {
  return {require(parse_clock(pair[0].get<std::string>())), require(parse_clock(pair[1].get<std::string>()))};
}
Json hours_settings(const Json& hours) {
  return {{"sleep_time", hours["sleep"][0]},
          {"wake_time", hours["sleep"][1]},
          {"quiet_hours_start", hours["quiet"][0]},
          {"quiet_hours_end", hours["quiet"][1]}};
}
std::string number_of(const Json& item) {
  return item["id"].get<std::string>().substr(std::string_view("kith_").size());
}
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

Json Person::say(const std::string& text, const Meanings& meanings, const std::optional<AgentCall>& call,
                 const char* reply) {
  just_reminded_.reset();
  gateway_.pass_time(gateway_.now() + 1s);
  note_names(meanings);
  return gateway_.say({who_}, text, meanings, line(reply), call);
}

void Person::call(const std::string& tool, const Json& args, const Meanings& meanings) {
  just_reminded_.reset();
  gateway_.pass_time(gateway_.now() + 1s);
  gateway_.call({who_}, tool, args, meanings);
}

void Person::note_names(const Meanings& meanings) {
  if (meanings.empty()) return;
  if (const auto* confides = std::get_if<Confides>(&meanings.front())) last_named_ = confides->name;
  if (const auto* asks = std::get_if<Asks>(&meanings.front())) last_named_ = asks->name;
}

void Person::look_at_calendar() {
  // A deed takes a few seconds, and must not begin in one zone and end in another.
  if (back_at_ && *back_at_ <= gateway_.now() + 10s) {
    gateway_.pass_time(*back_at_);
    zone_ = home_;
    back_at_.reset();
  }
  if (shift_ && shift_->until <= gateway_.now()) shift_.reset();
}

void Person::act() {
  look_at_calendar();
  // Set first, since the world may go on while this deed waits for a model.
  const Time now = gateway_.now();
  const bool goes_on = chance(kGoesOnTalking);
  next_ = now + (goes_on ? stage_.between(10s, 4min) : stage_.wait_for(habit_["visits_a_day"]));
  const Window sleep = shift_ ? shift_->sleep : sleep_;
  if (!goes_on && sleep.holds(clock_in(zone_, next_)) && !chance(kUpAtNight))
    next_ = next_in(zone_, sleep.end, next_) + stage_.wait_for(habit_["visits_a_day"]) % 14h;
  if (!settled_in_) return settle_in();
  if (just_reminded_ && chance(0.7)) return answer_reminder();
  perform(stage_.weighted(stage_.mix["deeds"]));
}

void Person::interrupt() {
  look_at_calendar();
  if (settled_in_) perform(stage_.weighted(stage_.world["interruptions"]));
}

void Person::perform(const std::string& deed) {
  static const std::map<std::string, void (Person::*)()> kDeeds{{"chat", &Person::chat},
                                                                {"remind", &Person::ask_reminder},
                                                                {"repeat", &Person::ask_repeat},
                                                                {"nag", &Person::ask_nagging},
                                                                {"appointment", &Person::ask_lead_times},
                                                                {"confide", &Person::confide},
                                                                {"forbid", &Person::forbid},
                                                                {"space", &Person::want_space},
                                                                {"grieve", &Person::grieve},
                                                                {"close", &Person::close},
                                                                {"snooze", &Person::snooze},
                                                                {"skip", &Person::skip_occurrence},
                                                                {"move one", &Person::move_occurrence},
                                                                {"pause", &Person::pause_repeat},
                                                                {"move appointment", &Person::move_appointment},
                                                                {"review", &Person::check_plans},
                                                                {"trip", &Person::take_trip},
                                                                {"shift", &Person::work_shift},
                                                                {"forget subject", &Person::forget_subject},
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
  const std::string words = replace_all(lines_[tomorrow ? "tomorrow" : "on_day"], "{day}", day_words(day));
  return {time_in(zone_, day + Hours(hour) + Clock(minute)), words + clock_words(hour, minute)};
}

std::string Person::day_words(date::local_days day) const {
  const date::year_month_day calendar(day);
  const std::string words = replace_all(lines_["day"], "{month}", date::format("%B", calendar));
  return replace_all(replace_all(words, "{m}", std::to_string(unsigned{calendar.month()})), "{d}",
                     std::to_string(unsigned{calendar.day()}));
}

std::string Person::clock_words(int hour, int minute) const {
  const std::string words =
      replace_all(lines_["at_clock"], "{part}", lines_["parts_of_day"][hour / 6].get<std::string>());
  return replace_all(replace_all(words, "{h}", std::to_string((hour + 11) % 12 + 1)), "{mm}", padded(minute, 2));
}

void Person::keep_in_mind(const Json& result, Matter matter) {
  if (!result.contains("hook") || result["hook"].is_null()) return;
  matter.id = number_of(result["hook"]);
  matters_.push_back(std::move(matter));
}

std::optional<Person::Matter> Person::pick_matter(bool reminder_only) {
  std::erase_if(matters_, [&](const Matter& matter) { return matter.fresh_until < gateway_.now(); });
  if (matters_.empty()) return std::nullopt;
  const Matter& matter = matters_[stage_.random.below(matters_.size())];
  return (matter.is_reminder && !matter.has_timetable) || !reminder_only ? std::optional(matter) : std::nullopt;
}

Json Person::review() {
  just_reminded_.reset();
  return gateway_.call({who_}, "kith_track", {{"action", "list"}, {"limit", 100'000}}, {});
}

/// The reading may have replaced the rules' item for a concern, so its number is looked up as a user would.
std::string Person::listed_id(const Matter& matter) {
  if (matter.is_reminder) return matter.id;
  const Json answer = review();
  for (const Json& item : answer.at("result").at("items")) {
    if (contains(dump(item), matter.name)) return number_of(item);
  }
  return matter.id;
}

void Person::chat() {
  const Name name = stage_.new_name(who_);
  const std::string remark = line("chat", name);
  stage_.understand(remark, {});
  // Only the agent's promise to come back to it makes small talk worth a check-in.
  const bool promised = contains(remark, name) && chance(0.05);
  say(remark, {Confides{name, promised ? 1 : 0}}, {}, promised ? "promise" : "reply");
}

void Person::confide() {
  const Name name = stage_.new_name(who_);
  const Json& concern = stage_.one_of(lines_["concerns"]);
  const auto [at, when] = pick_time(false);
  const std::string text = line(concern["tell"], name, when);
  Json event{{"type", "event"}, {"kind", concern["kind"]}, {"name", replace_all(concern["name"], "{name}", name)}};
  if (concern["kind"] == "occasion") event["at"] = date::format("%FT%R", zone_->to_local(at));
  stage_.understand(text, {Json::array({event})});
  keep_in_mind(say(text, {Confides{name, concern["most"]}}), {name, &concern, "", gateway_.now() + kInMindFor, false});
}

void Person::forbid() {
  const auto matter = pick_matter(false);
  if (!matter || matter->is_reminder) return confide();
  ++stage_.tally["subjects forbidden"];
  std::erase_if(matters_, [&](const Matter& each) { return each.id == matter->id; });
  say(line("forbid", matter->name), {Forbids{matter->name}},
      AgentCall{"kith_boundary", {{"action", "set"}, {"kind", "subject"}, {"subject", Strings{matter->name}}}});
}

void Person::want_space() {
  say(line("space"), {WantsSpace{gateway_.now() + date::days(3)}},
      AgentCall{"kith_boundary", {{"action", "set"}, {"kind", "pause"}}});
}

void Person::grieve() {
  say(line("grieve"), {Grieves{gateway_.now() + date::days(21)}}, AgentCall{"kith_mood", {{"level", "grief"}}});
}

void Person::remember() {
  const Name name = stage_.new_name(who_);
  noted_.push_back(name);
  if (chance(0.5)) {
    const std::string fact = line("fact", name);
    stage_.understand(fact, {Json::array({{{"type", "fact"}, {"text", fact}, {"kind", "life"}}})});
    say(fact, {Confides{name, 0}});
    return;
  }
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

/// A zone that is given right after a request corrects that request, and is no journey.
bool Person::has_just_asked() const {
  return asked_at_.lower_bound(gateway_.now() - 15min) != asked_at_.upper_bound(gateway_.now() + 15min);
}

void Person::travel() {
  if (settled_in_ && has_just_asked()) return chat();
  const Json& place = stage_.one_of(stage_.world["zones"]);
  const Region zone = date::locate_zone(place["zone"].get<std::string>());
  // Naming the place of a trip does not make it home.
  if (back_at_ && zone == zone_) return chat();
  zone_ = zone;
  back_at_.reset();
  const std::string called = lines_["called"];
  if (!place.contains(called)) return call("kith_setup", {{"timezone", zone_->name()}}, {LivesIn{zone_}});
  say(line("travel", place[called]), {LivesIn{zone_}});
}

void Person::take_trip() {
  if (has_just_asked()) return chat();
  if (back_at_) {
    ++stage_.tally["trips ended early"];
    zone_ = home_;
    back_at_.reset();
    return call("kith_setup", {{"end", "zone"}}, {ComesHome{}});
  }
  const Json& place = stage_.one_of(stage_.world["zones"]);
  const Region zone = date::locate_zone(place["zone"].get<std::string>());
  if (zone == zone_) return chat();
  ++stage_.tally["trips"];
  const auto last_day = day_in(zone, gateway_.now()) + date::days(stage_.random.between(2, 8));
  home_ = std::exchange(zone_, zone);
  back_at_ = time_in(zone, last_day + date::days(1));
  const AgentCall setup{"kith_setup", {{"timezone", zone->name()}, {"until", day_text(last_day)}}};
  const std::string called = lines_["called"];
  if (!place.contains(called)) return call(setup.tool, setup.args, {Visits{zone, *back_at_}});
  say(line(lines_["trip"], place[called], day_words(last_day)), {Visits{zone, *back_at_}}, setup);
}

void Person::work_shift() {
  if (shift_) return chat();
  ++stage_.tally["shifts"];
  const Json& hours = stage_.one_of(stage_.world["hours"]);
  const auto last_day = day_in(zone_, gateway_.now()) + date::days(stage_.random.between(1, 7));
  shift_ = {window_of(hours["sleep"]), window_of(hours["quiet"]), time_in(zone_, last_day + date::days(1))};
  Json args = hours_settings(hours);
  args["until"] = day_text(last_day);
  call("kith_setup", args, {*shift_});
}

void Person::change_hours() {
  const Json& hours = stage_.one_of(stage_.world["hours"]);
  sleep_ = window_of(hours["sleep"]);
  call("kith_setup", hours_settings(hours), {Sleeps{sleep_}, WantsQuiet{window_of(hours["quiet"])}});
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
  noted_.clear();
  last_named_.reset();
  back_at_.reset();
  shift_.reset();
  say(line("forget"));
  std::erase_if(stage_.understandings, [&](const auto& entry) {
    return entry.second.request && person_of(entry.second.request->name) == who_;
  });
  say(line("confirm"), {Forgets{}});
  gateway_.show_files();
}

void Person::forget_subject() {
  std::optional<Name> subject = last_named_;
  if (const auto matter = chance(0.5) ? pick_matter(false) : std::nullopt) {
    subject = matter->name;
  } else if (!noted_.empty() && chance(0.6)) {
    subject = noted_[stage_.random.below(noted_.size())];
  }
  if (!subject) return chat();
  const Name name = *subject;
  ++stage_.tally["subjects erased"];
  std::erase_if(matters_, [&](const Matter& each) { return each.name == name; });
  std::erase(noted_, name);
  last_named_.reset();
  // After a crash Kith says that the erasure has failed, and they ask again.
  for (int64_t crashes = -1; std::exchange(crashes, gateway_.crashes()) != gateway_.crashes();)
    say(line("forget_subject", name), {AsksToErase{name}}, AgentCall{"kith_forget", {{"subject", Strings{name}}}});
  stage_.tell({gateway_.now(), who_, Erased{name}});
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
