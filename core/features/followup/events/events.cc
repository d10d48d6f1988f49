#include "core/features/followup/events/events.h"

#include "core/features/followup/conversation.h"
#include "core/features/followup/events/check_ins.h"
#include "core/features/followup/events/concern.h"
#include "core/features/followup/events/event_changes.h"
#include "core/features/followup/events/grounds.h"
#include "core/features/followup/events/overtaken.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/language/own_words.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/person/boundaries.h"
#include "core/runtime/calls.h"

namespace kith::followup {
namespace {

constexpr size_t kEventsWeighed = 100;
constexpr size_t kClosedEventsWeighed = 10;
/// The rules may have taken bad news for the end of an event, so the reading sees what they closed this recently.
constexpr Hours kClosedEventShownFor{24};

std::vector<Item> live_events(Transaction& tx) { return ledger_of(tx).recent_events(kEventsWeighed); }

std::vector<UpcomingEvent> events_ahead(Transaction& tx) {
  std::vector<UpcomingEvent> ahead;
  for (const Item& item : live_events(tx)) {
    // An event with only a day is stored as that morning, but at noon it may still lie ahead.
    const bool later_today =
        item.event_at && item.precision == Precision::day && tx.person.zone().day(*item.event_at) == tx.person.today();
    if (item.guess || event_kind_of(item) != EventKind::occasion || item.precision == Precision::vague ||
        !(item.event_at > tx.person.now || (later_today && item.sends == 0)) ||
        is_forbidden(tx.person, all_words_of(item)))
      continue;
    ahead.push_back({item.public_id(), name_of_event(item), *item.event_at, item.precision == Precision::exact});
  }
  std::sort(ahead.begin(), ahead.end(), [](const UpcomingEvent& a, const UpcomingEvent& b) { return a.at < b.at; });
  return ahead;
}

BriefLine event_line(const PersonContext& person, const Item& item) {
  Strings parts{quote(name_of_event(item), kQuotedMatter), name(event_kind_of(item))};
  if (item.event_at) {
    const LocalDay day = person.zone().day(*item.event_at);
    parts.push_back(
        weekday_name(Language::en, day) + " " + format_day(day) +
        (item.precision == Precision::exact ? " " + format_clock(person.zone().clock(*item.event_at)) : ""));
  }
  if (!item.live() || item.sends > 0)
    parts.push_back(say(Language::en, item.sends > 0 ? "prompt.brief.event.asked" : "prompt.brief.event.closed"));
  if (!item.updates.empty())
    parts.push_back(
        say(Language::en, "prompt.brief.event.news", {{"words", quote(item.updates.back(), kQuotedMatter)}}));
  return {BriefSection::events, join(parts, ", "), item.public_id()};
}

std::vector<Item> events_to_show(Transaction& tx, BriefRequest::Purpose purpose) {
  const PersonContext& person = tx.person;
  std::vector<Item> items = live_events(tx);
  if (purpose == BriefRequest::Purpose::wording) {
    // What has been asked about, or will be, is left to its own check-in unless it still lies ahead.
    std::erase_if(items, [&](const Item& item) {
      return item.guess || !(item.event_at > person.now) || !may_raise(person, all_words_of(item));
    });
    return items;
  }
  // The rules' guesses are not shown, because they would bias the model, which reports events for itself.
  std::erase_if(items, [](const Item& item) { return item.guess || is_unconfirmed(item); });
  for (Item& item : ledger_of(tx).recent(kClosedEventsWeighed, false)) {
    const bool told = item.closed_as(Closure::said_done) || item.closed_as(Closure::answered);
    if (item.kind == Kind::sensitive_event && told && !is_unconfirmed(item) &&
        person.now < item.touched_at + kClosedEventShownFor)
      items.push_back(std::move(item));
  }
  return items;
}

std::vector<BriefLine> events_for_brief(Runtime& runtime, const BriefRequest& request) {
  const Strings said = distinct_terms(fold(request.words));
  std::vector<BriefLine> lines;
  runtime.preview(request.person_id, [&](Transaction& tx) {
    std::vector<Item> items = events_to_show(tx, request.purpose);
    // "I passed!" names nothing, so what takes place about now comes first too.
    std::stable_partition(items.begin(), items.end(), [&](const Item& item) {
      return shared_terms(item.terms(), said) > 0 ||
             (item.event_at && std::chrono::abs(*item.event_at - tx.person.now) < Days(1));
    });
    for (const Item& item : items) lines.push_back(event_line(tx.person, item));
  });
  return lines;
}

void drop_unconfirmed(Transaction& tx, const TurnsRead& read) {
  for (Item& item : live_events(tx)) {
    if (is_unconfirmed(item) && item.created_turn >= read.first_turn && item.created_turn <= read.last_turn)
      close_item(ledger_of(tx), item, Closure::not_confirmed);
  }
}

/// Whether the message is good news, or opens with a result such as "I failed".
bool tells_outcome(const std::string& folded) {
  if (phrase("reply.bare_outcome").is(folded) || phrase("event.how_it_went").in(folded)) return true;
  if (!phrase("event.good_news").in(folded)) return false;
  const std::string own = own_words(folded);
  return phrase("event.good_news").in(own) && !phrase("event.not_good_news").in(own);
}

/// Closes an event on an outcome that names nothing, such as "I passed!". Between an event and its check-in, such news
/// can only be about that event.
void close_on_outcome(Transaction& tx, const Text& message, TurnOutcome& outcome) {
  const PersonContext& person = tx.person;
  if (outcome.possible_risk || !outcome.closed.empty() || !person.settings.close_on_reply ||
      !tells_outcome(message.folded()))
    return;
  std::vector<Item> begun = live_events(tx);
  std::erase_if(begun, [&](const Item& item) {
    return item.origin != Origin::inferred || !item.awaits_message() || !item.event_at || *item.event_at > person.now ||
           item.created_turn == person.presence.turn;
  });
  if (begun.size() != 1) return;
  require(apply_change(tx, NoteOutcome{begun[0].public_id()}, tx.source(Reader::rules, message.original())));
  outcome.closed.push_back(begun[0].public_id());
}

struct EventArguments {
  NoteEvent event;
  std::optional<EventResult> outcome;
};
void from_json(const Json& in, EventArguments& args) {
  args.event = in.get<NoteEvent>();
  args.outcome = member<EventResult>(in, "outcome");
}

Result<Json> event_tool(const ToolCall& call, const EventArguments& args) {
  return call.transact([&](Transaction& tx) {
    const Change change = args.outcome ? Change(NoteOutcome{args.event.id, *args.outcome}) : Change(args.event);
    return apply_change(tx, change, tx.source(call.reader())).map([](const Applied& applied) {
      return Json{{"id", applied.subject}, {"summary", applied.summary}};
    });
  });
}

}  // namespace

Strings names_of_event_in_focus(Transaction& tx) {
  constexpr int64_t kTurnsInFocus = 2;
  const auto last = ledger_of(tx).recent(1);
  if (last.empty() || last[0].kind == Kind::delegated_task || last[0].guess ||
      tx.person.presence.turn - last[0].touched_turn > kTurnsInFocus)
    return {};
  return {name_of_event(last[0])};
}

std::optional<std::string> name_of_event_told(const PersonContext& person, const Text& words) {
  if (plainly_named_kind(person, words) != Kind::sensitive_event) return std::nullopt;
  return name_of_event(read_concern(person, Kind::sensitive_event, words));
}

void register_events(Registry& registry) {
  register_event_changes(registry);
  registry.add_tool<EventArguments>("kith_event", event_tool);
  registry.message_rules.emplace_back(close_on_outcome);
  registry.upcoming_events.emplace_back(events_ahead);
  registry.brief_sources.emplace_back(events_for_brief);
  registry.brief_sources.emplace_back([](Runtime& runtime, const BriefRequest& request) {
    std::vector<BriefLine> lines;
    if (request.purpose == BriefRequest::Purpose::wording)
      runtime.preview(request.person_id, [&](Transaction& tx) { lines = last_words_for_brief(tx.person); });
    return lines;
  });
  registry.subscribe<TurnsRead>(drop_unconfirmed);
  registry.subscribe<UserMessage>(make_waiting_offer);
  registry.subscribe<UserMessage>(end_events_overtaken_in_danger);
}

}  // namespace kith::followup
