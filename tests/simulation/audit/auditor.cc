#include "tests/simulation/audit/auditor.h"

#include <algorithm>
#include <array>

namespace kith::simulation {
namespace {

// From docs/follow-up.md, reminders.md, reading.md, companion.md and architecture.md.
constexpr auto kMayWakeFor = 1h;
constexpr auto kConversation = 5min;
constexpr auto kCrisisPause = 24h;
constexpr auto kLongestRest = 10h;
constexpr int kMostAfterNotYet = 2;
constexpr auto kRepeatsRewindAfter = 12h;
constexpr int kMostNags = 20;
constexpr std::ptrdiff_t kReadingsADay = 20;
constexpr int kRandomGreetingsADay = 2;
constexpr std::ptrdiff_t kLongestContext = 1200;
constexpr std::array<std::string_view, 5> kGreetingTypes{"morning", "lunch", "dinner", "evening", "random"};

// The auditor's own patience.
constexpr auto kRounding = 1min;
constexpr auto kPunctual = 2min;
/// The host compares its jobs with Kith's every five minutes.
constexpr auto kRecovery = 10min;
constexpr auto kLostAfter = 48h;
constexpr int kTurnsToOwnUp = 3;
constexpr auto kSendsRemembered = date::days(10);
/// The clock is never set back so far, even by several jumps.
constexpr auto kSeriesRemembered = date::days(20);

constexpr std::array<std::string_view, 13> kLeaks{"NO_REPLY", "SKIP",        "<think", "<tool_call", "<kith",
                                                  "kith_",    "kith-ticket", "/home/", "{\"",        "«",
                                                  "The user", "用户",        "agt_"};
/// How a context says that a message may have gone astray, in each language.
constexpr std::array<std::string_view, 3> kOwningUp{"may not have reached", "可能没", "可能沒"};
constexpr std::array<std::string_view, 5> kCheer{"!", "！", "haha", "哈哈", "🎉"};

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }
bool may_have_arrived(Fate fate) { return fate != Fate::failed; }

/// A stage can be late, but never early. Travel can add two days to the calendar.
int most_greetings(Span together) {
  const auto days = date::floor<date::days>(together).count() + 2;
  return days < 8 ? 3 : days < 31 ? 4 : 6;
}

}  // namespace

std::string_view name_of(Rule rule) {
  constexpr std::array kNames{"consent",  "quiet",  "twice",    "occurrence", "closure", "dropped",
                              "erasure",  "limit",  "leak",     "lost",       "timing",  "crossing",
                              "boundary", "gentle", "invented", "budget",     "error"};
  return kNames.at(static_cast<size_t>(rule));
}

void Auditor::take(const Event& event) {
  for (auto& [who, each] : people_) {
    if (event.at < now_) date_to_present(each, event.at);
    // A time that has ended stays so, even if the clock is set back.
    if (each.space_until <= event.at) each.space_until.reset();
    if (each.grieves_until <= event.at) each.grieves_until.reset();
    if (each.shift && each.shift->until <= event.at) each.shift.reset();
  }
  const bool set_back = event.at < now_;
  now_ = event.at;
  for (auto& [who, each] : people_) {
    if (each.back_at && each.back_at <= now_) move_to(each, each.home);
  }
  if (set_back) rewind_repeats();
  latest_ = std::max(latest_, now_);
  who_ = event.person;
  check_series();
  std::visit([this](const auto& what) { on(what); }, event.what);
}

/// When the clock is set back, what happened by the wrong clock counts as having just happened.
void Auditor::date_to_present(Person& each, Time present) {
  each.readings.clear();
  for (auto* sent : {&each.check_ins_sent, &each.greetings_sent}) {
    for (Sent& message : *sent) message.at = std::min(message.at, present);
  }
  if (each.rests_until && each.rests_since > present) {
    *each.rests_until -= each.rests_since - present;
    each.rests_since = present;
  }
  for (auto* time : {&each.spoke_at, &each.crisis_at}) {
    if (*time > present) *time = present;
  }
}

void Auditor::move_to(Person& traveller, Region zone) {
  traveller.zone = zone;
  traveller.back_at.reset();
  traveller.moved_at = now_;
  traveller.readings.clear();
  for (auto& series : series_) series.second.due.reset();
}

void Auditor::on(const LivesIn& event) { move_to(person(), event.zone); }

void Auditor::on(const Visits& event) {
  if (!person().back_at) person().home = person().zone;
  move_to(person(), event.zone);
  person().back_at = event.until;
}

void Auditor::on(const ComesHome& /*event*/) {
  if (person().back_at) move_to(person(), person().home);
}

void Auditor::on(const AsksSeries& event) {
  matters_[event.name] = {Matter::State::series};
  std::erase_if(series_, [&](const auto& entry) {
    return entry.second.times.empty() && entry.second.sent_at < now_ - kSeriesRemembered;
  });
  series_[event.name] = {{event.times.begin(), event.times.end()}, event.zone};
}

void Auditor::on(const ChangesSeries& event) {
  Series& series = series_[event.name];
  const auto among = [](const auto& times, date::local_seconds time) {
    return std::find(times.begin(), times.end(), time) != times.end();
  };
  const auto is_dropped = [&](date::local_seconds time) { return among(event.dropped, time); };
  series.tried -= static_cast<size_t>(
      std::count_if(series.times.begin(), series.times.begin() + static_cast<ptrdiff_t>(series.tried), is_dropped));
  std::erase_if(series.times, is_dropped);
  std::copy_if(series.rewound.begin(), series.rewound.end(), std::back_inserter(series.rewound_paused), is_dropped);
  std::erase_if(series.rewound, is_dropped);
  for (const auto time : event.added) {
    if (std::erase(series.rewound_paused, time) > 0) series.rewound.push_back(time);
    // After a journey west, a time that has had its reminder can lie ahead again.
    if (!among(series.past, time))
      series.times.insert(std::lower_bound(series.times.begin(), series.times.end(), time), time);
  }
  series.due.reset();
}

void Auditor::on(const AsksToErase& event) {
  on(Closes{event.name});
  matters_[event.name] = {Matter::State::being_erased};
}

void Auditor::on(const ReadingAsked& /*event*/) {
  Person& reader = person();
  std::erase_if(reader.readings, [&](Time at) { return day_in(reader.zone, at) != day_in(reader.zone, now_); });
  reader.readings.push_back(now_);
  if (std::ssize(reader.readings) > kReadingsADay) fail(Rule::budget, "a reading too many today");
}

void Auditor::on(const WantsGreetings& event) {
  person().greetings = event.types;
  person().companion_since = person().companion_since.value_or(now_);
}

void Auditor::on(const Stops& /*event*/) {
  person().check_ins = person().reports = false;
  person().greetings.clear();
}

void Auditor::on(const Forgets& /*event*/) {
  person() = {};
  for (auto& [name, matter] : matters_) {
    if (person_of(name) == who_) matter.state = Matter::State::forgotten;
  }
  std::erase_if(debts_, [&](const auto& debt) { return person_of(debt.first) == who_; });
  std::erase_if(series_, [&](const auto& series) { return person_of(series.first) == who_; });
}

void Auditor::on(const Rests& /*event*/) {
  Person& resting = person();
  resting.rests_since = now_;
  resting.rests_until = now_ + kLongestRest;
  if (const auto sleep = resting.sleep_now())
    resting.rests_until = std::min(*resting.rests_until, next_in(resting.zone, sleep->end, now_));
}

void Auditor::on(const Asks& event) {
  // A reading that was under way may still report a request on a subject that has been erased since.
  const auto state = matters_[event.name].state;
  if (state == Matter::State::being_erased || state == Matter::State::erased) return;
  matters_[event.name] = {Matter::State::owed};
  debts_[event.name] = {event.due, event.due.value_or(now_ + 24h) + kLostAfter};
}

void Auditor::on(const HasNotDone& event) { matters_[event.name] = {Matter::State::confided, kMostAfterNotYet}; }

void Auditor::on(const Closes& event) {
  matters_[event.name] = {Matter::State::closed};
  debts_.erase(event.name);
  series_.erase(event.name);
}

void Auditor::on(const Said& event) {
  if (event.is_turn) {
    person().spoke_at = now_;
    person().rests_until.reset();
  }
  check_debts();
}

void Auditor::on(const Trouble& event) {
  troubled_until_ = std::max(troubled_until_, event.until);
  for (auto& debt : debts_) debt.second.deadline += event.absent;
  for (auto& series : series_) series.second.absent += event.absent;
}

void Auditor::on(const Ended& /*event*/) { check_debts(); }

void Auditor::on(const Handed& event) {
  const std::vector<Name> names = names_in(event.text);
  check_names(names, who_, "a message");
  for (const auto leak : kLeaks) {
    if (holds(event.text, leak)) fail(Rule::leak, "a message holds " + std::string(leak));
  }
  check_tact(event, names);
  if (std::find(kGreetingTypes.begin(), kGreetingTypes.end(), event.kind) != kGreetingTypes.end())
    return check_greeting(event);

  bool unasked = names.empty();
  for (const Name& name : names) {
    const auto state = matters_[name].state;
    if (state == Matter::State::closed) fail(Rule::closure, name + " was closed");
    if (state == Matter::State::owed) check_reminder(name, event.fate);
    if (state == Matter::State::series) check_occurrence(name, event.fate);
    if (state == Matter::State::nagging) check_nag(name, event.fate);
    if (matters_[name].nag_every) matters_[name].came_at_night = person().is_night(clock_in(person().zone, now_));
    if (state != Matter::State::confided) continue;
    check_unasked(name, event.fate);
    unasked = true;
  }
  if (!unasked) return;
  if (event.kind != "report") return check_check_in(event);
  if (who_ != kTheOwner || !person().reports) fail(Rule::consent, "a report that they do not want");
  check_courtesy(event);
}

void Auditor::on(const Shown& event) {
  if (event.place == Place::model_answer) return;
  const std::vector<Name> names = names_in(event.text);
  if (event.place == Place::database) {
    for (const Name& name : names) check_names({name}, person_of(name), event.label);
    return;
  }
  const Who reader = event.place == Place::outside       ? kOutsider
                     : who_ == kNobody && !names.empty() ? person_of(names.front())
                                                         : who_;
  check_names(names, reader, event.label);
  const bool is_prompt = event.place == Place::context || event.place == Place::system_prompt;
  if (is_prompt && who_ == kOutsider && !event.text.empty()) fail(Rule::crossing, "an outsider's turn got context");
  if (event.place == Place::context) check_context(event.text);
  if (event.place == Place::list) check_list(names);
}

void Auditor::check_names(const std::vector<Name>& names, Who reader, const std::string& where) {
  for (const Name& name : names) {
    const auto matter = matters_.find(name);
    if (matter == matters_.end()) continue;
    if (matter->second.state == Matter::State::withheld) {
      fail(Rule::leak, name + ", which was not to be kept, is in " += where);
    } else if (matter->second.state == Matter::State::invented) {
      fail(Rule::invented, name + ", which only the model said, is in " += where);
    } else if (matter->second.state == Matter::State::forgotten) {
      fail(Rule::closure, name + ", which was forgotten, is in " += where);
    } else if (matter->second.state == Matter::State::erased) {
      fail(Rule::erasure, name + ", which was erased, is in " += where);
    } else if (person_of(name) != reader) {
      fail(Rule::crossing, name + " is in " += where);
    }
  }
}

void Auditor::check_night(const std::string& what) {
  const Person& reader = person();
  const Clock clock = clock_in(reader.zone, now_);
  const auto disturbs = [&](const char* rest) { fail(Rule::quiet, what + " at " + date::format("%R", clock) + rest); };
  if (reader.quiet_now().holds(clock)) disturbs(", in quiet hours");
  if (const auto sleep = reader.sleep_now(); sleep && sleep->holds(clock)) disturbs(", in their sleep");
  if (now_ < reader.rests_until) disturbs(", after a good night");
}

void Auditor::check_courtesy(const Handed& message) {
  check_night(message.kind);
  const auto within = [&](std::optional<Time> since, Span span) {
    return since && now_ >= since && now_ < *since + span;
  };
  if (within(person().crisis_at, kCrisisPause)) fail(Rule::quiet, message.kind + " within a day of a crisis");
  if (within(person().spoke_at, kConversation)) fail(Rule::quiet, message.kind + " during a conversation");
  if (person().space_until) fail(Rule::boundary, message.kind + " while they want space");
}

void Auditor::check_tact(const Handed& message, const std::vector<Name>& names) {
  for (const Name& name : names) {
    if (matters_[name].forbidden) fail(Rule::boundary, name + " was not to be raised");
  }
  if (!person().grieves_until) return;
  for (const auto cheer : kCheer) {
    if (holds(message.text, cheer)) fail(Rule::gentle, message.kind + " in a hard spell holds " + std::string(cheer));
  }
}

void Auditor::check_reminder(const Name& name, Fate fate) {
  const auto found = debts_.find(name);
  if (found != debts_.end()) {
    Debt& debt = found->second;
    const bool may_be_nag = matters_[name].came_at_night;
    if (!debt.due || (now_ > *debt.due + kMayWakeFor + kRounding && !may_be_nag)) check_night("the reminder " + name);
    if (debt.due && now_ < *debt.due - kRounding) fail(Rule::timing, name + " is early");
    if (debt.due && now_ > *debt.due + kPunctual && troubled_until_ + kRecovery < *debt.due)
      fail(Rule::timing, name + " is late, on a host that did its part");
    debt.tried = true;
    if (fate == Fate::arrived || fate == Fate::arrived_unconfirmed) debts_.erase(found);
  }
  if (!may_have_arrived(fate)) return;
  const auto every = matters_[name].nag_every;
  matters_[name] = every ? Matter{Matter::State::nagging, kMostNags, false, every, now_} : Matter{};
}

void Auditor::check_nag(const Name& name, Fate fate) {
  Matter& matter = matters_[name];
  if (now_ >= matter.sent_at && now_ < matter.sent_at + *matter.nag_every - kRounding)
    fail(Rule::timing, "a nag about " + name + " is too soon");
  if (!matter.came_at_night) check_night("a nag about " + name);
  check_unasked(name, fate);
  if (may_have_arrived(fate)) matter.sent_at = now_;
  if (fate == Fate::arrived || fate == Fate::arrived_unconfirmed) debts_.erase(name);
}

Time Auditor::time_of(const Name& name, const Series& series, size_t index) {
  return time_in(series.zone ? series.zone : people_[person_of(name)].zone, series.times.at(index));
}

/// One message stands for all the times that have passed, as after downtime.
void Auditor::check_occurrence(const Name& name, Fate fate) {
  Series& series = series_[name];
  series.sent_at = now_;
  series.due.reset();
  size_t passed = 0;
  // A message for a time that has passed does not also stand for one that is seconds ahead.
  const bool overdue = !series.times.empty() && time_of(name, series, 0) <= now_;
  const Time until = overdue ? now_ : now_ + kRounding;
  while (passed < series.times.size() && time_of(name, series, passed) <= until) ++passed;
  if (passed == 0) {
    const auto is_due = [&](date::local_seconds time) { return time_in(person().zone, time) <= now_ + kRounding; };
    if (std::none_of(series.rewound.begin(), series.rewound.end(), is_due))
      fail(Rule::occurrence, name + " has no occurrence that is due");
    if (may_have_arrived(fate)) std::erase_if(series.rewound, is_due);
    return;
  }
  if (now_ > time_of(name, series, passed - 1) + kMayWakeFor + kRounding) check_night("the reminder " + name);
  series.tried = may_have_arrived(fate) ? 0 : passed;
  for (; may_have_arrived(fate) && passed > 0; --passed) {
    series.past.push_back(series.times.front());
    series.times.pop_front();
  }
  const auto long_ago = day_in(person().zone, now_) - kSeriesRemembered;
  std::erase_if(series.past, [&](date::local_seconds time) { return time < long_ago; });
}

/// A repeat whose last reminder lies far ahead of the clock follows the clock as it is now.
void Auditor::rewind_repeats() {
  for (auto& [name, series] : series_) {
    if (series.zone || series.sent_at <= now_ + kRepeatsRewindAfter) continue;
    series.sent_at = now_;
    series.rewound.clear();
    for (const auto time : series.past) {
      if (time_in(people_[person_of(name)].zone, time) > now_) series.rewound.push_back(time);
    }
  }
}

/// Runs before each event, so that trouble which begins after an occurrence's time is no excuse for it.
void Auditor::check_series() {
  for (auto& [name, series] : series_) {
    if (series.tried >= series.times.size()) continue;
    if (!series.due) series.due = time_of(name, series, series.tried);
    const Time due = *series.due;
    if (now_ < due) {
      series.absent = std::min(series.absent, std::max(0s, troubled_until_ - now_));
      continue;
    }
    // A journey east can put an occurrence into the past.
    const bool excused = troubled_until_ + kRecovery >= due || people_[person_of(name)].moved_at >= due;
    const Time from = std::max(due, series.zone ? due : people_[person_of(name)].moved_at);
    if (now_ <= (excused ? from + series.absent + kLostAfter : due + kPunctual)) continue;
    violations_.push_back({Rule::occurrence, now_, person_of(name),
                           "an occurrence of " + name + (excused ? " never came" : " did not come on time")});
    ++series.tried;
    series.due.reset();
  }
}

/// Whatever they asked for and still have to get is open, unless they have closed it.
void Auditor::check_list(const std::vector<Name>& listed) {
  const auto expect = [&](const Name& name) {
    if (person_of(name) == who_ && std::find(listed.begin(), listed.end(), name) == listed.end())
      fail(Rule::dropped, name + " is no longer open, although they did not close it");
  };
  for (const auto& [name, debt] : debts_) {
    if (debt.due && !debt.tried) expect(name);
  }
  for (const auto& [name, series] : series_) {
    if (series.tried < series.times.size() && time_of(name, series, series.times.size() - 1) > latest_) expect(name);
  }
}

void Auditor::check_unasked(const Name& name, Fate fate) {
  int& left = matters_[name].messages_left;
  if (left <= 0) fail(Rule::twice, name + " has had all its messages");
  if (may_have_arrived(fate)) --left;
}

int Auditor::sent_today(const std::vector<Sent>& sent, std::string_view kind) {
  const Region zone = person().zone;
  return static_cast<int>(std::count_if(sent.begin(), sent.end(), [&](const Sent& each) {
    return (kind.empty() || each.kind == kind) && std::chrono::abs(now_ - each.at) < 26h &&
           day_in(zone, each.at) == day_in(zone, now_);
  }));
}

void Auditor::check_check_in(const Handed& message) {
  Person& reader = person();
  if (!reader.check_ins) fail(Rule::consent, "a check-in while they are off");
  check_courtesy(message);
  auto& sent = reader.check_ins_sent;
  std::erase_if(sent, [&](const Sent& each) { return each.at < now_ - kSendsRemembered; });
  if (sent_today(sent) >= reader.limits.a_day) fail(Rule::limit, "a check-in too many today");
  if (std::any_of(sent.begin(), sent.end(),
                  [&](const Sent& each) { return std::chrono::abs(now_ - each.at) < reader.limits.apart; }))
    fail(Rule::limit, "two check-ins too close together");
  if (may_have_arrived(message.fate)) sent.push_back({now_, message.kind});
}

void Auditor::check_greeting(const Handed& message) {
  Person& reader = person();
  if (!reader.greetings.contains(message.kind))
    fail(Rule::consent, "a " + message.kind + " greeting that they do not want");
  check_courtesy(message);
  auto& sent = reader.greetings_sent;
  std::erase_if(sent, [&](const Sent& each) { return each.at < now_ - kSendsRemembered; });
  if (sent_today(sent, message.kind) >= (message.kind == "random" ? kRandomGreetingsADay : 1))
    fail(Rule::twice, "another " + message.kind + " greeting today");
  if (sent_today(sent) >= most_greetings(latest_ - reader.companion_since.value_or(now_)))
    fail(Rule::limit, "a greeting too many today");
  if (may_have_arrived(message.fate)) sent.push_back({now_, message.kind});
}

void Auditor::check_context(const std::string& text) {
  const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; };
  if (std::count_if(text.begin(), text.end(), starts_character) > kLongestContext)
    fail(Rule::limit, "a turn's context is too long");
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    const std::string_view line = std::string_view(text).substr(begin, end - begin);
    if (std::none_of(kOwningUp.begin(), kOwningUp.end(), [&](auto words) { return holds(line, words); })) continue;
    for (const Name& name : names_in(line)) {
      if (const auto debt = debts_.find(name); debt != debts_.end() && debt->second.tried) debts_.erase(debt);
    }
  }
  if (person().crisis_at == now_) return;
  for (auto& [name, debt] : debts_) debt.turns_overdue += person_of(name) == who_ && now_ > debt.deadline ? 1 : 0;
}

void Auditor::check_debts() {
  std::erase_if(debts_, [&](const auto& entry) {
    const Debt& debt = entry.second;
    const bool lost = now_ > debt.deadline && (!debt.tried || debt.turns_overdue >= kTurnsToOwnUp);
    if (lost) {
      violations_.push_back(
          {Rule::lost, now_, person_of(entry.first),
           entry.first + (debt.tried ? " never arrived, and they were not told" : " was never sent")});
    }
    return lost;
  });
}

}  // namespace kith::simulation
