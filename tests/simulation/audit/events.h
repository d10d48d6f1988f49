#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tests/simulation/audit/calendar.h"

// All that the auditor learns: what people meant, and what the host saw. Nothing here is Kith's account of itself.
namespace kith::simulation {

/// A person is a letter.
using Who = char;
inline constexpr Who kTheOwner = 'a';
/// Strangers, and anyone while in a group.
inline constexpr Who kOutsider = 'x';
inline constexpr Who kNobody = '-';

/// Each matter bears a made-up name, such as `Zqbcfhjk`, whose third letter is its person. Wherever it turns up, it
/// says which matter that is and whose.
using Name = std::string;
Name make_name(Who person, size_t number);
inline Who person_of(const Name& name) { return name.at(2); }
/// The distinct names in a text, whatever their case.
std::vector<Name> names_in(std::string_view text);

// What a person meant.
struct LivesIn {
  Region zone;
};
struct WantsQuiet {
  Window hours;
};
struct Sleeps {
  Window hours;
};
/// A trip. Afterwards they live by their home's clock again.
struct Visits {
  Region zone;
  Time until;
};
struct ComesHome {};
/// Other hours for a time.
struct WorksShift {
  Window sleep, quiet;
  Time until;
};
struct WantsCheckIns {
  bool wanted;
};
struct LimitsCheckIns {
  int a_day;
  Span apart;
};
struct WantsGreetings {
  std::set<std::string> types;
};
struct WantsReports {};
struct Stops {};
struct Forgets {};
/// They have asked for one subject to be forgotten, and have had no answer yet.
struct AsksToErase {
  Name name;
};
/// The turn in which they asked has ended without a crash.
struct Erased {
  Name name;
};
struct Despairs {};
struct Rests {};
/// A reminder, or a new time for one. Without a time, the choice is Kith's.
struct Asks {
  Name name;
  std::optional<Time> due;
};
/// Reminders at several times: the occurrences of a repeat, or the lead times of an appointment.
struct AsksSeries {
  Name name;
  /// In order, by the clock of `zone`. With no zone, they follow the person.
  std::vector<date::local_seconds> times;
  Region zone = nullptr;
};
/// Occurrences of a repeat are skipped, moved, paused or resumed.
struct ChangesSeries {
  Name name;
  std::vector<date::local_seconds> dropped, added;
};
/// The reminder that was just asked for is to come again until it is done.
struct AsksNagging {
  Name name;
  Span every;
};
/// A matter that no unasked message may name.
struct Forbids {
  Name name;
};
/// No unasked message until then.
struct WantsSpace {
  Time until;
};
/// A hard spell, in which no message may be cheerful.
struct Grieves {
  Time until;
};
/// A matter that may be brought up unasked, so many times at most.
struct Confides {
  Name name;
  int most;
};
struct HasNotDone {
  Name name;
};
struct Closes {
  Name name;
};
/// Words that Kith must keep nowhere: a key, a message in a crisis, or anything of an outsider's.
struct Withholds {
  Name name;
};

// What the host saw.
struct Said {
  std::string text;
  /// Not a command or a tool call.
  bool is_turn = true;
};

/// The model was asked to read the person's messages.
struct ReadingAsked {};
/// A name that the model made up, and that the person never wrote.
struct Invented {
  Name name;
};

enum class Fate { arrived, failed, arrived_unconfirmed, vanished };
/// The event's person is whom the job's route leads to.
struct Handed {
  std::string kind, text;
  Fate fate = Fate::arrived;
};

/// `answer` is that of a tool or a command, `list` is the answer that lists all of a person's open items, `outside` is
/// a log, a job, a peer's chat or the network, and `database` holds everyone's rows. `model_answer` is for the timeline
/// alone, since it is not Kith's text.
enum class Place { context, system_prompt, answer, list, model, model_answer, outside, file, database };
/// Text that left the engine. Only the event's person may be named in it; with `kNobody`, any one person.
struct Shown {
  Place place;
  std::string text, label;
};

struct Trouble {
  std::string fault;
  /// Until then it may delay a message.
  Time until;
  /// The time that it took out of the host's running.
  Span absent{0};
};
struct CallFailed {
  std::string cause;
};
struct Ended {};

using Happening =
    std::variant<LivesIn, WantsQuiet, Sleeps, Visits, ComesHome, WorksShift, WantsCheckIns, LimitsCheckIns,
                 WantsGreetings, WantsReports, Stops, Forgets, AsksToErase, Erased, Despairs, Rests, Asks, AsksSeries,
                 ChangesSeries, AsksNagging, Forbids, WantsSpace, Grieves, Confides, HasNotDone, Closes, Withholds,
                 Said, ReadingAsked, Invented, Handed, Shown, Trouble, CallFailed, Ended>;

struct Event {
  /// By the host's clock, which is all that Kith can know.
  Time at;
  Who person;
  Happening what;
};

/// Its line in a timeline, or nothing for an event that is too routine for one.
std::string describe(const Event& event);

}  // namespace kith::simulation
