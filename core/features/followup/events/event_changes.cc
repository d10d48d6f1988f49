#include "core/features/followup/events/event_changes.h"

#include "core/base/utf8.h"
#include "core/features/followup/events/check_ins.h"
#include "core/features/followup/events/concern.h"
#include "core/features/followup/events/overtaken.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/language/terms.h"
#include "core/person/subject.h"

namespace kith::followup {
namespace {

constexpr size_t kEventsCompared = 60;
constexpr size_t kLongestEventQuote = 90;
/// The most events that the reading may add in a day. More than this is almost surely a model's mistake.
constexpr int kReadEventsADay = 8;
/// The range of dates that is accepted for an occasion. An older one needs no check-in, and a later one is too far off
/// to keep.
constexpr Days kOldestOccasion{2};
constexpr Days kFurthestEvent{400};

/// Puts an item back as it was, or drops it if it was new. This is the undoing of the other two changes.
struct RestoreEvent {
  static constexpr std::string_view kType = "event_restore";
  std::string id;
  std::optional<Item> before;
};
KITH_JSON(RestoreEvent, id, before)

Applied event_applied(const PersonContext& person, const Item& item, const std::optional<Item>& before) {
  const char* entry = !item.live() ? "event.closed" : !will_check_in(person, item) ? "event.noted" : "event.will_ask";
  return {.subject = item.public_id(),
          .summary = person.say(entry, {{"name", quote(name_of_event(item), kQuotedMatter)},
                                        {"when", item.due_at ? person.say_time(*item.due_at) : ""}}),
          .undo = RestoreEvent{item.public_id(), before}};
}

Result<Item> find_event(const Ledger& ledger, const std::string& id) {
  auto item = ledger.named(id);
  if (!item || item->kind == Kind::delegated_task) return fail(Code::not_found, "there is no event with that id");
  return std::move(*item);
}

Result<std::optional<Moment>> event_time(const PersonContext& person, std::string_view text,
                                         const ChangeSource& source) {
  constexpr size_t kDayLength = 10;
  constexpr size_t kClockLength = 5;
  if (text.empty()) return std::nullopt;
  const auto day = parse_day(text.substr(0, kDayLength));
  const bool has_clock = text.size() > kDayLength;
  const auto clock = has_clock ? parse_clock(text.substr(kDayLength + 1, kClockLength)) : Result<Minutes>(9h);
  if (!day || !clock) return invalid("at has to be a real local time, such as 2027-03-09T14:00 or 2027-03-09");
  Moment moment{person.zone().instant(*day + *clock), has_clock ? Precision::exact : Precision::day};
  if (moment.at > person.now + kFurthestEvent) return invalid("that is more than a year ahead");
  // A model writes 09:00 for "in the morning", and no message may name a clock time that the user did not.
  const auto said = find_times(source.message);
  const auto any_has = [&](auto has_it) { return std::any_of(said.begin(), said.end(), has_it); };
  if (has_clock && any_has([](const TimePhrase& time) { return time.part.has_value(); }) &&
      !any_has([](const TimePhrase& time) { return time.clock || time.same_time; }))
    moment.precision = Precision::part_of_day;
  return moment;
}

/// What the rules took for an event in the same message.
std::optional<Item> rules_item_of_turn(const Ledger& ledger, int64_t turn) {
  for (Item& item : ledger.recent_events(kEventsCompared)) {
    if (item.by_rules && item.created_turn == turn) return std::move(item);
  }
  return std::nullopt;
}

/// The unsaved item that the change describes. A name that is not from the user's words gives way to their own.
Result<Item> event_from(const Ledger& ledger, const NoteEvent& change, const ChangeSource& source) {
  const PersonContext& person = ledger.person;
  const EventKind kind = change.kind.value_or(change.at.empty() ? EventKind::trouble : EventKind::occasion);
  const std::string given = one_line(redact(change.name));
  const bool by_reading = source.reader == Reader::reading;
  // The agent can try again with a better name. The reading cannot, so its event keeps the user's words.
  if (given.empty() || (!by_reading && phrase("subject.not_a_name").in(fold(given))))
    return invalid("a new event needs a name of a few plain words");
  Item item = draft_item(person,
                         kind == EventKind::state   ? Kind::watchful_state
                         : kind == EventKind::topic ? Kind::parked_topic
                                                    : Kind::sensitive_event,
                         by_reading ? source.quote : given);
  item.created_turn = item.touched_turn = source.turn;
  item.created_at = source.said_at;
  item.shape = kind == EventKind::trouble ? Shape::trouble : kind == EventKind::loss ? Shape::loss : Shape::occasion;
  item.matter = item.event_name = given;
  item.topic = value_in("concern.topic", fold(given + " " + source.quote)).value_or("");
  item.who = value_in("concern.who", fold(given)).value_or("");
  if (!by_reading) return item;

  const std::string quoted = fold(source.quote);
  if (phrase("event.not_news").in(quoted) || phrase("hard_news.fiction").in(source.message))
    return invalid("the words are not news of their own life");
  if (is_grounded_name(given, source.message)) return item;
  if (!rules_item_of_turn(ledger, source.turn) && !phrase("concern.topic").in(quoted) &&
      !phrase("concern.state").in(quoted))
    return invalid("the message does not name that event");
  if (is_grounded_name(given, source.nearby)) return item;
  item.matter = shorten(item.words, kLongestEventQuote);
  item.event_name.clear();
  return item;
}

bool has_same_name(const PersonContext& person, const Item& known, const Item& news) {
  if (known.kind != news.kind) return false;
  if (known.kind == Kind::watchful_state) return same_matter(person, known, news);
  if (known.event_at && news.event_at && person.zone().day(*known.event_at) != person.zone().day(*news.event_at))
    return false;
  const Strings one = distinct_terms(fold(name_of_event(known)));
  const Strings other = distinct_terms(fold(news.matter));
  return shared_terms(one, other) * 2 > std::min(one.size(), other.size());
}

/// The item that already stands for this event: one of the same name, or the rules' guess from the same message.
std::optional<Item> known_event(const Ledger& ledger, const Item& news) {
  auto own = rules_item_of_turn(ledger, news.created_turn);
  std::vector<Item> items = ledger.recent_events(kEventsCompared);
  // A reading that comes late finds states that began after its message. The one that the message went into comes
  // first.
  if (news.kind == Kind::watchful_state)
    std::stable_partition(items.begin(), items.end(),
                          [&](const Item& item) { return item.created_turn <= news.created_turn; });
  for (Item& item : items) {
    // The rules give two exams of one day the same name, so each goes with its own message.
    const bool of_other_message = own && is_unconfirmed(item) && item.id != own->id;
    if (!of_other_message && has_same_name(ledger.person, item, news)) return std::move(item);
  }
  return own;
}

/// Whether the rules took the message for more news of a like event, so that the user saw and ended the two as one.
bool was_added_to(const Item& ended, const Item& news) {
  const auto quotes_it = [&](const std::string& update) { return contains(update, news.words); };
  const bool ended_later = ended.touched_turn > news.created_turn || ended.touched_at > news.created_at;
  return ended_later && std::any_of(ended.updates.begin(), ended.updates.end(), quotes_it) &&
         shared_terms(distinct_terms(fold(ended.matter)), distinct_terms(fold(news.matter))) > 0;
}

/// Whether the user has already ended the matter, in a later message than the one that is being read.
bool was_ended_since(const Ledger& ledger, const Item& news) {
  const auto closed = ledger.recent_events(kEventsCompared, false);
  return std::any_of(closed.begin(), closed.end(), [&](const Item& item) {
    const bool told = item.closed_as(Closure::said_done) || item.closed_as(Closure::answered);
    const bool ended = item.closed_as(Closure::dropped) || item.closed_as(Closure::marked_done) ||
                       (told && event_kind_of(news) == EventKind::occasion);
    if (!ended || item.touched_turn < news.created_turn) return false;
    // The rules and the model may give different names to the event of one message.
    const bool of_same_words = (item.created_turn == news.created_turn || contains(all_words_of(item), news.words)) &&
                               shared_terms(item.terms(), distinct_terms(fold(news.matter))) > 0;
    return of_same_words || was_added_to(item, news) || has_same_name(ledger.person, item, news);
  });
}

/// Replaces what the rules inferred with what the model reports. A check-in that is planned for the same time is kept.
void confirm_event(Ledger& ledger, Item& known, const Item& news) {
  const bool replaces = is_unconfirmed(known);
  const bool other_time = known.event_at != news.event_at || known.precision != news.precision;
  // The rules may have taken an undated occasion for one that has just taken place.
  const bool undated = !news.event_at && event_kind_of(news) == EventKind::occasion;
  const bool replans = replaces && (other_time || undated || known.stage != Stage::hook || known.kind != news.kind);
  if (!news.event_name.empty() && (known.by_rules || known.event_name.empty())) {
    known.event_name = news.event_name;
    if (known.origin == Origin::inferred) known.matter = news.matter;
  }
  known.by_rules = known.guess = false;
  if (replaces) {
    known.kind = news.kind;
    known.shape = news.shape;
    known.event_at = news.event_at;
    known.precision = news.precision;
  }
  if (!replans) return ledger.save(known, Action::upkeep);
  known.due_at.reset();
  if (known.kind == Kind::parked_topic) return open_candidate(ledger, known);
  open_concern(ledger, known);
}

/// Whether the time tells more than the item knows: another day, or a clock time.
bool is_new_time(const PersonContext& person, const Item& item, Moment when) {
  if (item.kind != Kind::sensitive_event || item.origin != Origin::inferred) return false;
  if (!item.event_at) return when.at > person.now;
  return person.zone().day(when.at) != person.zone().day(*item.event_at) ||
         (when.precision <= item.precision && when.at != *item.event_at);
}

Result<Applied> change_event(Ledger& ledger, const NoteEvent& change, std::optional<Moment> when,
                             const ChangeSource& source) {
  auto item = find_event(ledger, change.id);
  if (!item) return tl::unexpected(item.error());
  const Item before = *item;
  const bool by_reading = source.reader == Reader::reading;
  const bool moves = when && is_new_time(ledger.person, *item, *when);
  if (moves && when->at < source.said_at - kOldestOccasion) return invalid("that time is past");
  if (moves && by_reading && find_times(source.message).empty()) return invalid("the message names no time");
  const std::string given = one_line(redact(change.name));
  const bool renames = !given.empty() && given != item->event_name && !phrase("subject.not_a_name").in(fold(given)) &&
                       (!by_reading || is_grounded_name(given, source.nearby + " " + item->matter));
  if (!moves && !renames) return Applied{.subject = item->public_id()};
  if (renames) item->event_name = given;
  if (renames && item->origin == Origin::inferred) item->matter = given;
  item->by_rules = item->guess = false;
  if (moves) {
    move_item(ledger, *item, *when, false);
  } else {
    ledger.save(*item, Action::upkeep);
  }
  return event_applied(ledger.person, *item, before);
}

Result<Applied> note_event(Transaction& tx, const NoteEvent& change, const ChangeSource& source) {
  PersonContext& person = tx.person;
  Ledger& ledger = ledger_of(tx);
  const auto time = event_time(person, change.at, source);
  if (!time) return tl::unexpected(time.error());
  const std::optional<Moment>& when = *time;
  if (!change.id.empty()) return change_event(ledger, change, when, source);

  auto news = event_from(ledger, change, source);
  if (!news) return tl::unexpected(news.error());
  const bool is_occasion = event_kind_of(*news) == EventKind::occasion;
  if (when && is_occasion && when->at < source.said_at - kOldestOccasion) return invalid("that time is past");
  if (when && news->kind == Kind::sensitive_event && (is_occasion || when->at > person.now)) {
    news->event_at = when->at;
    news->precision = when->precision;
  }
  const bool by_reading = source.reader == Reader::reading;
  if (by_reading && !rules_item_of_turn(ledger, source.turn) && was_ended_since(ledger, *news))
    return invalid("the event has already ended");
  if (news->shape == Shape::loss && value_in("concern.topic", source.message) == "loss")
    end_events_of_the_dead(ledger, fold(change.name), source.turn);
  const auto before = known_event(ledger, *news);
  Item item = before.value_or(*news);
  if (before) {
    confirm_event(ledger, item, *news);
    // A reading that comes late must not have an event asked about again.
    const bool asked_since = item.sent_at > source.said_at;
    if (when && is_occasion && !asked_since && is_new_time(person, item, *when)) move_item(ledger, item, *when, false);
    if (Json(item) == Json(*before)) return Applied{.subject = item.public_id()};
  } else if (by_reading && !person.take_allowance("read_events", kReadEventsADay)) {
    return invalid("the day has had too many events");
  } else if (item.kind == Kind::parked_topic) {
    open_candidate(ledger, item);
  } else {
    open_concern(ledger, item);
  }
  offer_check_ins_later(person, item);
  return event_applied(person, item, before);
}

Result<Applied> note_outcome(Transaction& tx, const NoteOutcome& change, const ChangeSource& source) {
  const PersonContext& person = tx.person;
  Ledger& ledger = ledger_of(tx);
  auto item = find_event(ledger, change.id);
  if (!item) return tl::unexpected(item.error());
  if (item->origin == Origin::request && item->awaits_message())
    return invalid("the user asked for this message, so it is closed as a reminder is");
  const Item before = *item;
  const bool has_begun = !item->event_at || person.zone().day(*item->event_at) <= person.zone().day(source.said_at);
  if (change.outcome == EventResult::over) {
    if (!item->live()) return Applied{.subject = item->public_id()};
    if (!source.quote.empty()) item->updates.push_back(shorten(one_line(redact(source.quote)), kLongestEventQuote));
    close_item(ledger, *item, source.quote.empty() ? Closure::marked_done : Closure::said_done);
  } else if (change.outcome == EventResult::pending && !item->live()) {
    if (source.reader == Reader::reading && item->touched_turn > source.turn)
      return invalid("the event was ended after that message");
    if (item->sends > 0) return invalid("the event has already been asked about");
    open_concern(ledger, *item);
  } else if (change.outcome == EventResult::pending || !has_begun ||
             (item->awaits_message() && event_kind_of(*item) != EventKind::occasion)) {
    // The check-in that is planned already asks the right thing at the right time.
    keep_open(ledger, *item, source.quote);
  } else {
    item->origin = Origin::inferred;
    take_bad_news(ledger, *item, source.quote);
  }
  return event_applied(person, *item, before);
}

Result<Applied> restore_event(Transaction& tx, const RestoreEvent& change, const ChangeSource& /*source*/) {
  Ledger& ledger = ledger_of(tx);
  auto item = find_event(ledger, change.id);
  if (!item) return tl::unexpected(item.error());
  const Item replaced = *item;
  if (change.before && !is_unconfirmed(*change.before)) {
    *item = *change.before;
    item->id = replaced.id;
    ledger.save(*item, Action::upkeep);
  } else {
    close_item(ledger, *item, Closure::dropped);
  }
  return event_applied(tx.person, *item, replaced);
}

}  // namespace

EventKind event_kind_of(const Item& item) {
  if (item.kind == Kind::watchful_state) return EventKind::state;
  if (item.kind != Kind::sensitive_event) return EventKind::topic;
  return named<EventKind>(name(item.shape));
}

bool is_unconfirmed(const Item& item) { return item.by_rules && item.origin == Origin::inferred && item.sends == 0; }

void register_event_changes(Registry& registry) {
  registry.add_change<NoteEvent>(note_event);
  registry.add_change<NoteOutcome>(note_outcome);
  registry.add_change<RestoreEvent>(restore_event);
}

}  // namespace kith::followup
