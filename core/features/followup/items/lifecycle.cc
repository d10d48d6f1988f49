#include "core/features/followup/items/lifecycle.h"

#include "core/base/utf8.h"
#include "core/features/followup/events/concern.h"
#include "core/features/followup/items/closing_notes.h"
#include "core/features/followup/plans/timetable.h"
#include "core/language/secrets.h"

namespace kith::followup {
namespace {

constexpr Hours kDefaultReminderWait{4};
constexpr Hours kRaiseExpiredTopicAfter{4};
constexpr Hours kIncidentLifetime{48};
constexpr Hours kAnswerWait{72};
constexpr Hours kRepeatedAcross{6};
constexpr Days kClosedKept{14};
constexpr int kRepeatedMentions = 3;
constexpr int kHooksADay = 20;
/// The id of the item that was sent last, and the number of the user's last message at that time.
constexpr store::Document<std::pair<int64_t, int64_t>> kLastSentItem{"last_sent"};
constexpr size_t kUpdatesKept = 4;
constexpr size_t kLongestUpdate = 160;

void plan(Item& item, Instant due_at) {
  item.stage = Stage::hook;
  item.status = Status::open;
  item.closure.clear();
  item.due_at = due_at;
  item.review_at = item.lapses_at();
}

void plan_waking(const PersonContext& person, Item& item, Instant at) {
  plan(item, person.settings.next_waking(at).value_or(at));
}

void track(PersonContext& person, Item& item) {
  if (person.take_allowance("inferred_hooks", kHooksADay)) return plan(item, check_in_time(person, item));
  item.stage = Stage::incident;
  item.review_at = person.now + kIncidentLifetime;
}

bool keeps_coming(const Item& item) {
  const bool across_time = item.mentions > 1 && item.touched_at >= item.created_at + kRepeatedAcross;
  return item.kind == Kind::watchful_state && (item.mentions >= kRepeatedMentions || across_time);
}

void keep_candidate(const PersonContext& person, Item& item) {
  item.stage = Stage::candidate;
  item.review_at =
      person.now + (item.kind == Kind::watchful_state ? person.settings.mood_ttl : person.settings.topic_ttl);
}

/// An ongoing state, or a task that the user said is unfinished.
bool is_ongoing(const Item& item) {
  return item.origin == Origin::inferred && (item.kind == Kind::watchful_state || item.kind == Kind::delegated_task);
}

void wait_for_answer(const PersonContext& person, Item& item, Status status) {
  const Seconds lifetime = person.settings.parked_lifetime;
  item.status = status;
  item.due_at.reset();
  item.review_at.reset();
  if (lifetime > 0s || status == Status::sent) item.review_at = person.now + (lifetime > 0s ? lifetime : kAnswerWait);
}

void end_item(Ledger& ledger, Item& item, const std::string& reason, Action action) {
  item.status = Status::closed;
  item.closure = reason;
  item.was_due_at = std::exchange(item.due_at, std::nullopt);
  item.review_at = ledger.person.now + (closing_note_waits(item) ? kClosingNoteWait : kClosedKept);
  ledger.save(item, action);
}

void review_item(Ledger& ledger, Item& item) {
  if (closing_note_waits(item) && item.review_at < item.touched_at + kClosedKept) {
    publish_closing_note(ledger.tx, item);
    item.review_at = item.touched_at + kClosedKept;
    return ledger.save(item, Action::upkeep);
  }
  if (!item.live()) return ledger.erase(item);
  if (item.stage == Stage::candidate && item.kind == Kind::parked_topic && !item.guess) {
    plan_waking(ledger.person, item, ledger.person.now + kRaiseExpiredTopicAfter);
    return ledger.save(item, Action::promoted);
  }
  const char* reason = item.status == Status::sent     ? "sent"
                       : item.status == Status::parked ? "parked-auto-close"
                                                       : "expired";
  end_item(ledger, item, reason, item.status == Status::sent ? Action::upkeep : Action::expired);
}

}  // namespace

void touch_item(const PersonContext& person, Item& item) {
  item.touched_at = person.now;
  item.touched_turn = person.presence.turn;
}

void add_update(Item& item, std::string_view words) {
  const std::string update = shorten(one_line(redact(words)), kLongestUpdate);
  if (update.empty() || update == item.words || has(item.updates, update)) return;
  item.updates.push_back(update);
  if (item.updates.size() > kUpdatesKept) item.updates.erase(item.updates.begin());
}

Instant default_reminder_time(const PersonContext& person) {
  const Instant at = std::chrono::ceil<Minutes>(person.now + kDefaultReminderWait);
  const Instant waking = person.settings.next_waking(at).value_or(at);
  return waking == at ? at : person.settings.next_waking(waking + 2h).value_or(waking);
}

void open_request(Ledger& ledger, Item& item, Moment when) {
  item.origin = Origin::request;
  item.precision = when.precision;
  plan(item, when.at);
  ledger.save(item, Action::tracked);
}

void open_concern(Ledger& ledger, Item& item) {
  if (item.due_at) {
    plan(item, *item.due_at);
  } else {
    track(ledger.person, item);
  }
  ledger.save(item, Action::tracked);
}

void open_candidate(Ledger& ledger, Item& item) {
  keep_candidate(ledger.person, item);
  ledger.save(item, Action::staged);
}

void enrich(Ledger& ledger, Item& known, const Item& news, bool tracked) {
  PersonContext& person = ledger.person;
  // A guess adds no weight to what was plainly said, and what is plainly said takes the place of a guess.
  const bool weighs = known.guess || !news.guess;
  if (weighs) ++known.mentions;
  if (known.guess && !news.guess) {
    known.guess = false;
    known.matter = news.matter;
    known.words = news.words;
    known.topic = news.topic;
    known.who = news.who;
    known.mentions = 1;
    known.created_at = person.now;
    known.created_turn = news.created_turn;
    if (!tracked && known.kind != Kind::sensitive_event) {
      known.stage = Stage::candidate;
      known.due_at.reset();
    }
    if (known.stage == Stage::hook) plan(known, news.due_at.value_or(check_in_time(person, known)));
  }
  if (!news.state.empty()) known.state = news.state;
  if (known.stage == Stage::candidate) {
    touch_item(person, known);
    add_update(known, news.words);
    const bool promoted = weighs && (tracked || keeps_coming(known));
    if (tracked && weighs) known.matter = news.matter;
    if (promoted) {
      track(person, known);
    } else {
      keep_candidate(person, known);
    }
    return ledger.save(known, promoted ? Action::promoted : Action::updated);
  }
  const bool better_time = news.event_at && (!known.event_at || news.precision < known.precision);
  if (better_time && known.origin == Origin::inferred && known.status == Status::open) {
    known.event_at = news.event_at;
    known.precision = news.precision;
    known.time_words = news.time_words;
    known.shape = news.shape;
    if (known.stage == Stage::hook) plan(known, check_in_time(person, known));
  }
  keep_open(ledger, known, news.words);
}

void move_item(Ledger& ledger, Item& item, Moment when, bool asked) {
  touch_item(ledger.person, item);
  item.unanswered = 0;
  item.precision = when.precision;
  if (asked || item.kind != Kind::sensitive_event) {
    item.origin = Origin::request;
    item.guess = false;
    plan(item, when.at);
  } else {
    item.event_at = when.at;
    if (item.shape == Shape::trouble) item.shape = Shape::occasion;
    plan(item, check_in_time(ledger.person, item));
  }
  ledger.save(item, Action::moved);
}

void snooze_item(Ledger& ledger, Item& item, Moment when) {
  if (item.origin == Origin::request || item.kind == Kind::delegated_task) return move_item(ledger, item, when, true);
  touch_item(ledger.person, item);
  item.unanswered = 0;
  item.guess = false;
  plan_waking(ledger.person, item, when.at);
  ledger.save(item, Action::moved);
}

void take_bad_news(Ledger& ledger, Item& item, std::string_view words) {
  touch_item(ledger.person, item);
  add_update(item, words);
  item.unanswered = 0;
  item.shape = Shape::trouble;
  item.event_at.reset();
  if (item.sends < ledger.person.settings.dispatch_cap) plan(item, check_in_time(ledger.person, item));
  ledger.save(item, Action::updated);
}

void close_item(Ledger& ledger, Item& item, Closure reason) {
  touch_item(ledger.person, item);
  end_item(ledger, item, name(reason), Action::closed);
}

void keep_open(Ledger& ledger, Item& item, std::string_view words) {
  const PersonContext& person = ledger.person;
  touch_item(person, item);
  add_update(item, words);
  const bool asked_before = std::exchange(item.unanswered, 0) > 0 || (item.sends > 0 && !item.awaits_message());
  const bool may_go_on = item.kind == Kind::watchful_state || item.kind == Kind::delegated_task;
  // A plan with a timetable or a pause keeps to it, whatever the user says of it in passing.
  const bool on_its_own = has_timetable(item) || item.paused();
  if (asked_before && may_go_on && !on_its_own && !(item.origin == Origin::request && item.awaits_message())) {
    item.origin = Origin::inferred;
    if (item.sends < person.settings.dispatch_cap) plan_waking(person, item, person.now + person.settings.repeat_after);
  }
  ledger.save(item, Action::updated);
}

void record_sent(Ledger& ledger, Item& item) {
  const PersonContext& person = ledger.person;
  const Settings& settings = person.settings;
  touch_item(person, item);
  ledger.person.save(kLastSentItem, std::pair(item.id, person.presence.turn));
  if (item.origin == Origin::request) note_reminder_sent(person, item);
  item.sent_at = person.now;
  ++item.sends;
  ++item.unanswered;
  const bool persists = item.unanswered < settings.max_unanswered || settings.retry_parked;
  if (has_timetable(item) || (item.origin == Origin::request && item.schedule.again_at)) {
    follow_timetable(person, item);
  } else if (is_ongoing(item) && persists && item.sends < settings.dispatch_cap) {
    plan_waking(person, item, person.now + settings.repeat_after);
  } else {
    wait_for_answer(person, item, is_ongoing(item) ? Status::parked : Status::sent);
  }
  ledger.save(item, Action::sent);
}

std::optional<Item> just_sent(const Ledger& ledger) {
  const auto [id, turn] = ledger.person.load(kLastSentItem);
  auto item = turn + 1 == ledger.person.presence.turn ? ledger.find(id) : std::nullopt;
  return item && item->live() ? item : std::nullopt;
}

void record_unsent(Ledger& ledger, Item& item, Instant due_at) {
  if (!item.live() || item.unanswered == 0) return;
  --item.sends;
  --item.unanswered;
  item.sent_at.reset();
  if (has_timetable(item)) {
    note_reminder_unsent(ledger.person, item, due_at);
  } else {
    item.schedule.again_at = item.schedule.nags_sent > 0 ? std::optional(due_at) : std::nullopt;
    item.schedule.nags_sent = std::max(0, item.schedule.nags_sent - 1);
    plan(item, due_at);
  }
  ledger.save(item, Action::upkeep);
}

void follow_zone_with_timetables(Ledger& ledger, const Zone& old, bool corrected) {
  if (old.name() == ledger.person.zone().name()) return;
  for (Item& item : ledger.with_timetables()) {
    move_timetable_to_zone(ledger.person, item, old, corrected);
    ledger.save(item, Action::upkeep);
  }
}

void rewind_timetables(Ledger& ledger) {
  // After a small correction of the clock, a dose that has just been reminded of must not be reminded of again.
  constexpr Hours kSentAheadStands{12};
  const Instant now = ledger.person.now;
  for (Item& item : ledger.with_timetables()) {
    Schedule& schedule = item.schedule;
    // A flight west also puts `covered_until` ahead, so it alone does not show that the clock was wrong.
    if (std::min(schedule.covered_until, item.touched_at) <= now + kSentAheadStands || !item.repeats()) continue;
    // If only an edit lies ahead, what was sent before it stays sent.
    Instant covered = now;
    for (const Occurrence& each : schedule.record) {
      if (item.sent_at <= now + kSentAheadStands && each.at <= schedule.covered_until &&
          each.outcome != Outcome::skipped)
        covered = std::max(covered, each.at);
    }
    // A pause that had begun by the wrong clock stays begun.
    if (schedule.paused_from > now && schedule.paused_from <= item.touched_at) schedule.paused_from = now;
    schedule.covered_until = covered;
    item.touched_at = now;
    schedule.again_at.reset();
    std::erase_if(schedule.record,
                  [&](const Occurrence& each) { return each.at > covered && each.outcome != Outcome::skipped; });
    restore_pauses(ledger.person, item);
    follow_timetable(ledger.person, item);
    ledger.save(item, Action::upkeep);
  }
}

void review_items(Ledger& ledger) {
  for (Item& item : ledger.to_review()) review_item(ledger, item);
}

void process_candidates(Ledger& ledger) {
  for (Item& item : ledger.candidates()) {
    if (!keeps_coming(item)) continue;
    track(ledger.person, item);
    ledger.save(item, Action::promoted);
  }
  review_items(ledger);
}

}  // namespace kith::followup
