#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "tests/simulation/audit/events.h"

namespace kith::simulation {

enum class Rule {
  consent,
  quiet,
  twice,
  occurrence,
  closure,
  dropped,
  erasure,
  limit,
  leak,
  lost,
  timing,
  crossing,
  boundary,
  gentle,
  invented,
  budget,
  error
};
std::string_view name_of(Rule rule);

struct Violation {
  Rule rule;
  Time at;
  Who person;
  std::string detail;
};

/// Holds Kith to what docs/ promises. It keeps its own picture of each person, from what they meant.
class Auditor {
 public:
  void take(const Event& event);
  const std::vector<Violation>& violations() const { return violations_; }

 private:
  struct Matter {
    enum class State { owed, series, nagging, confided, closed, withheld, invented, forgotten, being_erased, erased };
    State state = State::confided;
    /// How many more times it may come up unasked.
    int messages_left = 0;
    bool forbidden = false;
    /// For a reminder that nags: the wait between two, and when the last one went.
    std::optional<Span> nag_every{};
    Time sent_at{};
    /// The last message about it was handed over in the night, so a nag may follow in the night too.
    bool came_at_night = false;
  };

  /// A reminder that has neither reached its person nor been owned up to.
  struct Debt {
    std::optional<Time> due;
    Time deadline;
    /// The host has had it, so the next step may be the person's next turn.
    bool tried = false;
    int turns_overdue = 0;
  };

  /// The times of a repeat or an appointment that have not had their reminder.
  struct Series {
    std::deque<date::local_seconds> times;
    Region zone = nullptr;
    /// How many of them the host has tried and failed to deliver.
    size_t tried = 0;
    /// The time for which the host has not been running since the last reminder.
    Span absent{0};
    /// The times that have had their reminder, and those of them that may have another since the clock was set back.
    std::vector<date::local_seconds> past{}, rewound{};
    /// Those of `rewound` that have been dropped since, and count again if the repeat is resumed.
    std::vector<date::local_seconds> rewound_paused{};
    Time sent_at{};
    /// When the first time that has not been tried is due. Every event looks at it, so it is worked out only once.
    std::optional<Time> due{};
  };

  struct Sent {
    Time at;
    std::string kind;
  };

  struct Person {
    Region zone = date::locate_zone("UTC");
    Window quiet{23h, 7h};
    std::optional<Window> sleep;
    /// During a trip `zone` is the trip's, until they are back in `home`.
    Region home = nullptr;
    std::optional<Time> back_at;
    std::optional<WorksShift> shift;
    bool check_ins = false, reports = true;
    LimitsCheckIns limits{2, 3h};
    std::set<std::string> greetings;
    std::optional<Time> companion_since, spoke_at, crisis_at, rests_until, space_until, grieves_until;
    Time moved_at, rests_since;
    std::vector<Time> readings;
    std::vector<Sent> check_ins_sent, greetings_sent;

    Window quiet_now() const { return shift ? shift->quiet : quiet; }
    std::optional<Window> sleep_now() const { return shift ? shift->sleep : sleep; }
    bool is_night(Clock clock) const {
      const auto asleep = sleep_now();
      return quiet_now().holds(clock) || (asleep && asleep->holds(clock));
    }
  };

  void on(const WantsSpace& event) { person().space_until = event.until; }
  void on(const Grieves& event) { person().grieves_until = event.until; }
  void on(const Forbids& event) { matters_[event.name].forbidden = true; }
  void on(const AsksNagging& event) { matters_[event.name].nag_every = event.every; }
  void on(const Invented& event) { matters_[event.name] = {Matter::State::invented}; }
  void on(const WantsQuiet& event) { person().quiet = event.hours; }
  void on(const Sleeps& event) { person().sleep = event.hours; }
  void on(const WorksShift& event) { person().shift = event; }
  void on(const Erased& event) { matters_[event.name] = {Matter::State::erased}; }
  void on(const WantsCheckIns& event) { person().check_ins = event.wanted; }
  void on(const LimitsCheckIns& event) { person().limits = event; }
  void on(const WantsReports& /*event*/) { person().reports = true; }
  void on(const Despairs& /*event*/) { person().crisis_at = now_; }
  void on(const Confides& event) { matters_[event.name] = {Matter::State::confided, event.most}; }
  void on(const Withholds& event) { matters_[event.name] = {Matter::State::withheld}; }
  void on(const CallFailed& event) { fail(Rule::error, event.cause); }
  void on(const WantsGreetings& event);
  void on(const LivesIn& event);
  void on(const Visits& event);
  void on(const ComesHome& event);
  void on(const AsksSeries& event);
  void on(const ChangesSeries& event);
  void on(const AsksToErase& event);
  void on(const ReadingAsked& event);
  void on(const Stops& event);
  void on(const Forgets& event);
  void on(const Rests& event);
  void on(const Asks& event);
  void on(const HasNotDone& event);
  void on(const Closes& event);
  void on(const Said& event);
  void on(const Handed& event);
  void on(const Shown& event);
  void on(const Trouble& event);
  void on(const Ended& event);

  void check_names(const std::vector<Name>& names, Who reader, const std::string& where);
  void check_night(const std::string& what);
  void check_courtesy(const Handed& message);
  void check_reminder(const Name& name, Fate fate);
  void check_occurrence(const Name& name, Fate fate);
  void check_nag(const Name& name, Fate fate);
  void check_series();
  void check_list(const std::vector<Name>& listed);
  void rewind_repeats();
  void move_to(Person& traveller, Region zone);
  static void date_to_present(Person& each, Time present);
  Time time_of(const Name& name, const Series& series, size_t index);
  void check_tact(const Handed& message, const std::vector<Name>& names);
  void check_unasked(const Name& name, Fate fate);
  void check_check_in(const Handed& message);
  void check_greeting(const Handed& message);
  void check_context(const std::string& text);
  void check_debts();
  int sent_today(const std::vector<Sent>& sent, std::string_view kind = {});

  Person& person() { return people_[who_]; }
  void fail(Rule rule, std::string detail) { violations_.push_back({rule, now_, who_, std::move(detail)}); }

  Time now_, latest_, troubled_until_;
  Who who_ = kNobody;
  std::map<Who, Person> people_;
  std::unordered_map<Name, Matter> matters_;
  std::map<Name, Debt> debts_;
  std::map<Name, Series> series_;
  std::vector<Violation> violations_;
};

}  // namespace kith::simulation
