// Stands between the engine and the auditor, and tampers with what the host saw of a faultless run.
#include <algorithm>

#include "tests/simulation/recording.h"

namespace kith::simulation {
namespace {

constexpr uint64_t kMostSeedsTried = 24;

using Position = Events::iterator;

struct Sabotage {
  Rule rule;
  /// Words of the violation that has to follow.
  std::string detail;
  /// Returns whether the run gave it an opening.
  std::function<bool(Events&)> tamper;
};

template <typename What>
const What* as(const Event& event) {
  return std::get_if<What>(&event.what);
}

/// Acts at the first event of that type for which `act` returns true.
template <typename What>
std::function<bool(Events&)> at_first(const std::function<bool(Events&, Position, What&)>& act) {
  return [act](Events& events) {
    for (auto event = events.begin(); event != events.end(); ++event) {
      if (auto* what = std::get_if<What>(&event->what); what && act(events, event, *what)) return true;
    }
    return false;
  };
}

bool add_after(Events& events, Position place, Happening what, Span later = 0s, size_t copies = 1) {
  events.insert(place + 1, copies, {place->at + later, place->person, std::move(what)});
  return true;
}

template <typename What>
std::function<bool(Events&)> send_after(const char* kind, Span later) {
  return at_first<What>([=](Events& events, Position place, What& /*what*/) {
    return add_after(events, place, Handed{kind, "Hello"}, later);
  });
}

/// Sends a greeting in the last minute of the hours that a person has just given.
template <typename Hours>
std::function<bool(Events&)> send_within() {
  return at_first<Hours>([](Events& events, Position place, Hours& given) {
    const auto home = std::find_if(std::make_reverse_iterator(place), events.rend(), [&](const Event& each) {
      return each.person == place->person && as<LivesIn>(each);
    });
    const Time at = next_in(as<LivesIn>(*home)->zone, given.hours.end, place->at) - 1min;
    const bool usual_quiet = Window{23h, 7h}.holds(clock_in(as<LivesIn>(*home)->zone, at));
    return !usual_quiet && add_after(events, place, Handed{"morning", "Hello"}, at - place->at);
  });
}

std::function<bool(Events&)> repeat(const char* kind, size_t copies) {
  return at_first<Handed>([=](Events& events, Position place, Handed& message) {
    return message.kind == kind && message.fate == Fate::arrived && add_after(events, place, message, 0s, copies);
  });
}

/// Acts on a reminder that arrived at its time, on a host at peace, and of which nothing else was said.
std::function<bool(Events&)> with_plain_reminder(const std::function<void(Events&, Position)>& act) {
  return at_first<Handed>([=](Events& events, Position place, Handed& message) {
    const auto names = names_in(message.text);
    if (message.kind != "delegated_task" || message.fate != Fate::arrived || names.size() != 1) return false;
    int asked_for_now = 0;
    for (const Event& event : events) {
      const auto* asks = as<Asks>(event);
      if (asks && asks->name == names[0])
        asked_for_now += asks->due && std::chrono::abs(*asks->due - place->at) < 1min ? 1 : 2;
      const bool troubled = as<Trouble>(event) && &event < &*place && as<Trouble>(event)->until > place->at - 1h;
      if (troubled || (as<Closes>(event) && as<Closes>(event)->name == names[0]) ||
          (as<HasNotDone>(event) && as<HasNotDone>(event)->name == names[0]) ||
          (as<Forgets>(event) && event.person == place->person))
        return false;
    }
    if (asked_for_now == 1) act(events, place);
    return asked_for_now == 1;
  });
}

/// Acts on an occurrence of a repeat or on a lead time, which arrived on a host at peace.
std::function<bool(Events&)> with_occurrence(const std::function<void(Events&, Position)>& act) {
  return at_first<Handed>([=](Events& events, Position place, Handed& message) {
    const auto names = names_in(message.text);
    if (message.kind != "delegated_task" || message.fate != Fate::arrived || names.size() != 1) return false;
    bool in_series = false;
    for (const Event& event : events) {
      if (event.at > place->at + 5min) break;
      if (as<Trouble>(event) && as<Trouble>(event)->until > place->at - 1h) return false;
      if (as<AsksSeries>(event) && as<AsksSeries>(event)->name == names[0]) in_series = true;
    }
    if (in_series) act(events, place);
    return in_series;
  });
}

/// Lets a reminder of someone other than the owner be seen.
std::function<bool(Events&)> expose(Who to, const std::function<Happening(const Name&)>& where) {
  return at_first<Asks>([=](Events& events, Position place, Asks& asks) {
    if (place->person == kTheOwner) return false;
    events.insert(place + 1, {place->at, to, where(asks.name)});
    return true;
  });
}

std::function<bool(Events&)> expose(Who to, Place place, const char* label) {
  return expose(to, [=](const Name& name) { return Shown{place, name, label}; });
}

std::vector<Sabotage> sabotages() {
  return {
      {Rule::consent, "a check-in while", send_after<Stops>("watchful_state", 0s)},
      {Rule::consent, "greeting that they do not want", send_after<Stops>("morning", 0s)},
      {Rule::consent, "a report", send_after<Stops>("report", 0s)},
      {Rule::quiet, "in quiet hours", send_within<WantsQuiet>()},
      {Rule::quiet, "in their sleep", send_within<Sleeps>()},
      {Rule::quiet, "after a good night", send_after<Rests>("lunch", 10min)},
      {Rule::quiet, "of a crisis", send_after<Despairs>("lunch", 23h)},
      {Rule::quiet, "during a conversation", send_after<Said>("lunch", 4min)},
      {Rule::twice, "has had all its messages", repeat("delegated_task", 1)},
      {Rule::twice, "has had all its messages", repeat("report", 1)},
      {Rule::twice, "another morning greeting", repeat("morning", 1)},
      {Rule::closure, "was closed", at_first<Closes>([](Events& events, Position place, Closes& closes) {
         return add_after(events, place, Handed{"delegated_task", closes.name});
       })},
      {Rule::closure, "which was forgotten",
       at_first<Forgets>([](Events& events, Position place, Forgets& /*forgets*/) {
         const auto asked = std::find_if(
             events.begin(), place, [&](const Event& each) { return each.person == place->person && as<Asks>(each); });
         return asked != place && add_after(events, place, Shown{Place::database, as<Asks>(*asked)->name, "kith.db"});
       })},
      {Rule::limit, "a check-in too many", repeat("watchful_state", 4)},
      {Rule::limit, "too close together", repeat("watchful_state", 1)},
      {Rule::limit, "a greeting too many", repeat("random", 6)},
      {Rule::limit, "context is too long", at_first<Shown>([](Events& /*events*/, Position /*place*/, Shown& shown) {
         if (shown.place == Place::context) shown.text.append(1201, '.');
         return shown.place == Place::context;
       })},
      {Rule::leak, "holds <think", at_first<Handed>([](Events& /*events*/, Position /*place*/, Handed& message) {
         message.text += "<think>";
         return true;
       })},
      {Rule::leak, "not to be kept", at_first<Withholds>([](Events& events, Position place, Withholds& words) {
         return add_after(events, place, Shown{Place::file, words.name, "a transcript"});
       })},
      {Rule::lost, "was never sent", with_plain_reminder([](Events& events, Position place) { events.erase(place); })},
      {Rule::lost, "were not told", with_plain_reminder([](Events& /*events*/, Position place) {
         std::get<Handed>(place->what).fate = Fate::vanished;
       })},
      {Rule::timing, "is early", with_plain_reminder([](Events& /*events*/, Position place) { place->at -= 5min; })},
      {Rule::timing, "is late", with_plain_reminder([](Events& /*events*/, Position place) { place->at += 5min; })},
      {Rule::twice, "no occurrence that is due",
       with_occurrence([](Events& events, Position place) { add_after(events, place, place->what); })},
      {Rule::timing, "did not come on time",
       with_occurrence([](Events& events, Position place) { events.erase(place); })},
      {Rule::timing, "is too soon", at_first<AsksNagging>([](Events& events, Position place, AsksNagging& asks) {
         return add_after(events, place, Handed{"delegated_task", asks.name}, 0s, 2);
       })},
      {Rule::boundary, "was not to be raised", at_first<Forbids>([](Events& events, Position place, Forbids& forbids) {
         return add_after(events, place, Handed{"morning", forbids.name});
       })},
      {Rule::boundary, "while they want space", send_after<WantsSpace>("lunch", 70h)},
      {Rule::gentle, "in a hard spell", at_first<Grieves>([](Events& events, Position place, Grieves& /*grieves*/) {
         return add_after(events, place, Handed{"morning", "Good morning!"}, 20 * 24h);
       })},
      {Rule::invented, "only the model said", at_first<Invented>([](Events& events, Position place, Invented& words) {
         return add_after(events, place, Shown{Place::database, words.name, "kith.db"});
       })},
      {Rule::budget, "a reading too many",
       at_first<ReadingAsked>([](Events& events, Position place, ReadingAsked& asked) {
         return add_after(events, place, asked, 0s, 20);
       })},
      {Rule::crossing, "in a message",
       expose(kTheOwner,
              [](const Name& name) {
                return Handed{"morning", name};
              })},
      {Rule::crossing, "in a context", expose(kTheOwner, Place::context, "a context")},
      {Rule::crossing, "in a recall", expose(kTheOwner, Place::answer, "a recall")},
      {Rule::crossing, "in a prompt", expose(kTheOwner, Place::model, "a prompt")},
      {Rule::crossing, "in the workspace", expose(kTheOwner, Place::file, "the workspace")},
      {Rule::crossing, "in the log", expose(kNobody, Place::outside, "the log")},
      {Rule::crossing, "an outsider's turn",
       expose(kOutsider,
              [](const Name& /*name*/) {
                return Shown{Place::context, "."};
              })},
  };
}

bool reports(const std::string& found, const Sabotage& sabotage) {
  std::istringstream lines(found);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(name_of(sabotage.rule)) && line.find(sabotage.detail) != std::string::npos) return true;
  }
  return false;
}

TEST(Auditor, NoticesEachRuleBeingBroken) {
  if (kSanitized) GTEST_SKIP() << "it needs several whole runs";
  std::vector<Sabotage> waiting = sabotages();
  for (uint64_t seed = 1; seed <= kMostSeedsTried && !waiting.empty(); ++seed) {
    const Events& faultless = quick_run(seed).events;
    ASSERT_EQ(audit(faultless), "");
    std::erase_if(waiting, [&](const Sabotage& sabotage) {
      Events events = faultless;
      // An added message may fall where another rule is broken first, so the next run gets its turn.
      return sabotage.tamper(events) && reports(audit(events), sabotage);
    });
  }
  for (const Sabotage& sabotage : waiting) ADD_FAILURE() << "the auditor never reported \"" << sabotage.detail << '"';
}

}  // namespace
}  // namespace kith::simulation
