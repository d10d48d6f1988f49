// Stands between the engine and the auditor, and tampers with what the host saw of a faultless run.
#include <algorithm>

#include "core/base/strings.h"
#include "tests/simulation/recording.h"

namespace kith::simulation {
namespace {

using Position = Events::iterator;
/// Returns whether the event gave it an opening. If not, it has changed nothing.
using Tamper = std::function<bool(Events&, Position)>;

struct Sabotage {
  Rule rule;
  /// Words of the violation that has to follow.
  std::string detail;
  Tamper tamper;
};

/// By then a conversation is over.
constexpr auto kAfterConversation = 6min;
constexpr int kOpeningsARun = 12;

template <typename What>
const What* as(const Event& event) {
  return std::get_if<What>(&event.what);
}

template <typename What>
Tamper at_each(const std::function<bool(Events&, Position, What&)>& act) {
  return [act](Events& events, Position place) {
    auto* what = std::get_if<What>(&place->what);
    return what && act(events, place, *what);
  };
}

/// The last event of that type before `place` that was of the same person, if there is one.
template <typename What>
const What* last_before(const Events& events, Position place) {
  for (const Event* event = &*place; event != events.data();) {
    --event;
    if (event->person == place->person && as<What>(*event)) return as<What>(*event);
  }
  return nullptr;
}

bool add_after(Events& events, Position place, Happening what, size_t copies = 1) {
  events.insert(place + 1, copies, {place->at, place->person, std::move(what)});
  return true;
}

/// Puts events of a later time where they belong in the run.
bool add_later(Events& events, Position place, const Events& added) {
  const auto later = std::find_if(place, events.end(), [&](const Event& each) { return each.at > added.front().at; });
  if (later == events.end()) return false;
  events.insert(later, added.begin(), added.end());
  return true;
}

/// A greeting that the person has agreed to, so that only its time or its text can be at fault.
Events greeting(Time at, Who person, const std::string& text = "Hello") {
  return {{at, person, WantsGreetings{{"random"}}}, {at, person, Handed{"random", text}}};
}

template <typename What>
Tamper greet_after(Span later) {
  return at_each<What>([=](Events& events, Position place, What& /*what*/) {
    return add_later(events, place, greeting(place->at + later, place->person));
  });
}

/// Sends a greeting in the last minute of the hours that a person has just given.
template <typename What>
Tamper greet_within(Window What::*hours) {
  return at_each<What>([=](Events& events, Position place, What& given) {
    const Time at = next_in(last_before<LivesIn>(events, place)->zone, (given.*hours).end, place->at + 1min) - 1min;
    return add_later(events, place, greeting(at, place->person));
  });
}

/// Sends a greeting in minutes that are quiet only by the clock of the place that they visit.
bool greet_on_trip(Events& events, Position place, Visits& trip) {
  const Time at = next_in(trip.zone, 17h + 5min, place->at);
  Events added = greeting(at, place->person);
  added.insert(added.begin(), {at, place->person, WantsQuiet{{17h, 17h + 10min}}});
  return add_later(events, place, added);
}

bool greet_during_space(Events& events, Position place, Said& /*said*/) {
  const auto* space = last_before<WantsSpace>(events, place);
  return space && place->at + kAfterConversation < space->until &&
         add_later(events, place, greeting(place->at + kAfterConversation, place->person));
}

Tamper send_after_stop(const char* kind) {
  return at_each<Said>([=](Events& events, Position place, Said& /*said*/) {
    return last_before<Stops>(events, place) &&
           add_later(events, place, {{place->at + kAfterConversation, place->person, Handed{kind, "Hello"}}});
  });
}

/// Acts on a message of that kind which arrived.
Tamper after_message(const char* kind, const std::function<void(Events&, Position)>& act) {
  return at_each<Handed>([=](Events& events, Position place, Handed& message) {
    if (message.kind != kind || message.fate != Fate::arrived) return false;
    act(events, place);
    return true;
  });
}

Tamper repeat(const char* kind) {
  return after_message(kind, [](Events& events, Position place) { add_after(events, place, place->what); });
}

void add_check_ins(Events& events, Position place) { add_after(events, place, Handed{"watchful_state", "Hello"}, 4); }

void add_greetings(Events& events, Position place) {
  const WantsGreetings others{{"lunch", "dinner", "evening"}};
  Events added{{place->at, place->person, others}};
  for (const std::string& kind : others.types) added.push_back({place->at, place->person, Handed{kind, "Hello"}});
  events.insert(place + 1, added.begin(), added.end());
}

/// Lets the name of such an event be seen straight after it.
template <typename What>
Tamper show(Place where, const char* label) {
  return at_each<What>([=](Events& events, Position place, What& what) {
    return add_after(events, place, Shown{where, what.name, label});
  });
}

template <typename What>
Tamper remind_after() {
  return at_each<What>([](Events& events, Position place, What& what) {
    return add_after(events, place, Handed{"delegated_task", what.name});
  });
}

/// Leaves the person's latest plan of that type out of a list that had it.
template <typename Request>
Tamper leave_out_of_list() {
  return at_each<Shown>([](Events& events, Position place, Shown& list) {
    const Request* request = list.place == Place::list ? last_before<Request>(events, place) : nullptr;
    if (!request || !contains(list.text, request->name)) return false;
    list.text = replace_all(list.text, request->name, "");
    return true;
  });
}

/// Acts on the first message about such a request, if it arrived.
template <typename Request>
Tamper with_first_message(const std::function<void(Events&, Position, const Request&)>& act) {
  return at_each<Request>([=](Events& events, Position place, Request& request) {
    const auto sent = std::find_if(place, events.end(), [&](const Event& each) {
      return as<Handed>(each) && contains(as<Handed>(each)->text, request.name);
    });
    if (sent == events.end() || as<Handed>(*sent)->fate != Fate::arrived) return false;
    act(events, sent, Request(request));
    return true;
  });
}

template <typename Request>
Tamper shift_message(Span by) {
  return with_first_message<Request>(
      [=](Events& /*events*/, Position sent, const Request& /*request*/) { sent->at += by; });
}

template <typename Request>
Tamper drop_message() {
  return with_first_message<Request>(
      [](Events& events, Position sent, const Request& /*request*/) { events.erase(sent); });
}

template <typename Request>
Tamper double_message() {
  return with_first_message<Request>(
      [](Events& events, Position sent, const Request& /*request*/) { add_after(events, sent, sent->what); });
}

void nag_after_good_night(Events& events, Position sent, const AsksNagging& asked) {
  const Time at = sent->at + asked.every;
  add_later(events, sent, {{at, sent->person, Rests{}}, {at, sent->person, sent->what}});
}

/// Lets a reminder of someone other than the owner be seen.
Tamper expose(Who to, Place where, const char* label) {
  return at_each<Asks>([=](Events& events, Position place, Asks& asks) {
    if (place->person == kTheOwner) return false;
    events.insert(place + 1, {place->at, to, Shown{where, to == kOutsider ? "." : asks.name, label}});
    return true;
  });
}

std::vector<Sabotage> sabotages() {
  return {
      {Rule::consent, "a check-in while", send_after_stop("watchful_state")},
      {Rule::consent, "greeting that they do not want", send_after_stop("random")},
      {Rule::consent, "a report", send_after_stop("report")},
      {Rule::quiet, "in quiet hours", greet_within(&WantsQuiet::hours)},
      {Rule::quiet, "in quiet hours", greet_within(&WorksShift::quiet)},
      {Rule::quiet, "at 17:05, in quiet hours", at_each<Visits>(greet_on_trip)},
      {Rule::quiet, "in their sleep", greet_within(&Sleeps::hours)},
      {Rule::quiet, "in their sleep", greet_within(&WorksShift::sleep)},
      {Rule::quiet, "after a good night", greet_after<Rests>(kAfterConversation)},
      {Rule::quiet, "of a crisis", greet_after<Despairs>(23h)},
      {Rule::quiet, "during a conversation", greet_after<Said>(4min)},
      {Rule::quiet, "a nag about", with_first_message<AsksNagging>(nag_after_good_night)},
      {Rule::twice, "has had all its messages", double_message<Asks>()},
      {Rule::twice, "has had all its messages", repeat("report")},
      {Rule::twice, "another morning greeting", repeat("morning")},
      {Rule::occurrence, "no occurrence that is due", double_message<AsksSeries>()},
      {Rule::occurrence, "no occurrence that is due", shift_message<AsksSeries>(-5min)},
      {Rule::occurrence, "no occurrence that is due",
       with_first_message<AsksSeries>([](Events& events, Position sent, const AsksSeries& series) {
         events.insert(sent, {sent->at, sent->person, ChangesSeries{series.name, {series.times.front()}, {}}});
       })},
      {Rule::occurrence, "did not come on time", drop_message<AsksSeries>()},
      {Rule::occurrence, "did not come on time", shift_message<AsksSeries>(5min)},
      {Rule::closure, "was closed", remind_after<Closes>()},
      {Rule::closure, "which was forgotten", at_each<Forgets>([](Events& events, Position place, Forgets& /*forgets*/) {
         const auto* asked = last_before<Asks>(events, place);
         return asked && add_after(events, place, Shown{Place::database, asked->name, "kith.db"});
       })},
      {Rule::dropped, "did not close it", leave_out_of_list<Asks>()},
      {Rule::dropped, "did not close it", leave_out_of_list<AsksSeries>()},
      {Rule::erasure, "in a message", remind_after<Erased>()},
      {Rule::erasure, "in a prompt", show<Erased>(Place::model, "a prompt")},
      {Rule::erasure, "in a note", show<Erased>(Place::file, "a note")},
      {Rule::erasure, "in kith.db", show<Erased>(Place::database, "kith.db")},
      {Rule::limit, "a check-in too many", after_message("sensitive_event", add_check_ins)},
      {Rule::limit, "too close together", after_message("sensitive_event", add_check_ins)},
      {Rule::limit, "a greeting too many", after_message("morning", add_greetings)},
      {Rule::limit, "context is too long", at_each<Shown>([](Events& /*events*/, Position /*place*/, Shown& shown) {
         if (shown.place == Place::context) shown.text.append(1201, '.');
         return shown.place == Place::context;
       })},
      {Rule::leak, "holds <think", at_each<Handed>([](Events& /*events*/, Position /*place*/, Handed& message) {
         message.text += "<think>";
         return true;
       })},
      {Rule::leak, "not to be kept", show<Withholds>(Place::file, "a transcript")},
      {Rule::lost, "was never sent", drop_message<Asks>()},
      {Rule::lost, "were not told",
       with_first_message<Asks>([](Events& /*events*/, Position sent, const Asks& /*asks*/) {
         std::get<Handed>(sent->what).fate = Fate::vanished;
       })},
      {Rule::timing, "is early", shift_message<Asks>(-5min)},
      {Rule::timing, "is late", shift_message<Asks>(5min)},
      {Rule::timing, "is too soon", double_message<AsksNagging>()},
      {Rule::crossing, "in a message", at_each<Asks>([](Events& events, Position place, Asks& asks) {
         return place->person != kTheOwner && add_later(events, place, greeting(place->at, kTheOwner, asks.name));
       })},
      {Rule::crossing, "in a context", expose(kTheOwner, Place::context, "a context")},
      {Rule::crossing, "in a recall", expose(kTheOwner, Place::answer, "a recall")},
      {Rule::crossing, "in a prompt", expose(kTheOwner, Place::model, "a prompt")},
      {Rule::crossing, "in the workspace", expose(kTheOwner, Place::file, "the workspace")},
      {Rule::crossing, "in the log", expose(kNobody, Place::outside, "the log")},
      {Rule::crossing, "an outsider's turn", expose(kOutsider, Place::context, "a context")},
      {Rule::boundary, "was not to be raised", at_each<Forbids>([](Events& events, Position place, Forbids& forbids) {
         return add_later(events, place, greeting(place->at + kAfterConversation, place->person, forbids.name));
       })},
      {Rule::boundary, "while they want space", at_each<Said>(greet_during_space)},
      {Rule::gentle, "in a hard spell", at_each<Handed>([](Events& events, Position place, Handed& message) {
         if (!last_before<Grieves>(events, place)) return false;
         message.text += "!";
         return true;
       })},
      {Rule::invented, "only the model said", show<Invented>(Place::database, "kith.db")},
      {Rule::invented, "only the model said", remind_after<Invented>()},
      {Rule::budget, "a reading too many",
       at_each<ReadingAsked>(
           [](Events& events, Position place, ReadingAsked& asked) { return add_after(events, place, asked, 20); })},
      {Rule::error, "kith_track failed", at_each<Said>([](Events& events, Position place, Said& /*said*/) {
         return add_after(events, place, CallFailed{"kith_track failed"});
       })},
  };
}

/// Whether the auditor finds the wanted violation, and none of another rule with it or before it.
bool breaks_only_its_rule(const Events& events, const Sabotage& sabotage) {
  Auditor auditor;
  for (const Event& event : events) {
    auditor.take(event);
    bool found = false;
    for (const Violation& violation : auditor.violations()) {
      if (violation.rule != sabotage.rule) return false;
      found |= contains(violation.detail, sabotage.detail);
    }
    if (found) return true;
  }
  return false;
}

/// Not every opening will do: a message may be excused by the host's trouble, or break a second rule by its hour.
bool is_caught(const Events& faultless, const Sabotage& sabotage) {
  Events events = faultless;
  int openings = 0;
  for (ptrdiff_t i = 0; i < std::ssize(faultless) && openings < kOpeningsARun; ++i) {
    if (!sabotage.tamper(events, events.begin() + i)) continue;
    if (breaks_only_its_rule(events, sabotage)) return true;
    events = faultless;
    ++openings;
  }
  return false;
}

/// The run without the text that no rule looks at, since it is copied for each sabotage.
Events abridged(Events events) {
  for (Event& event : events) {
    auto* shown = std::get_if<Shown>(&event.what);
    if (shown && shown->place != Place::context) shown->text = join(names_in(shown->text), " ");
  }
  std::erase_if(events, [](const Event& event) {
    const auto* shown = as<Shown>(event);
    return shown && shown->text.empty() && shown->place != Place::context && shown->place != Place::list;
  });
  return events;
}

TEST(Auditor, HasASaboteurForEachRule) {
  std::set<Rule> rules;
  for (const Sabotage& sabotage : sabotages()) rules.insert(sabotage.rule);
  EXPECT_EQ(rules.size(), static_cast<size_t>(Rule::error) + 1);
}

TEST(Auditor, CatchesEachSaboteurByItsRuleAlone) {
  std::vector<Sabotage> uncaught = sabotages();
  for (uint64_t seed = 1; !uncaught.empty() && seed <= kMostQuickSeeds; ++seed) {
    const Events faultless = abridged(quick_run(seed).events);
    ASSERT_EQ(audit(faultless), "");
    std::erase_if(uncaught, [&](const Sabotage& sabotage) { return is_caught(faultless, sabotage); });
  }
  for (const Sabotage& sabotage : uncaught) ADD_FAILURE() << name_of(sabotage.rule) << ": " << sabotage.detail;
}

}  // namespace
}  // namespace kith::simulation
