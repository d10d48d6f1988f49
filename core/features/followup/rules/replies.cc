#include "core/features/followup/rules/replies.h"

#include "core/base/resources.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/items/undo.h"
#include "core/features/followup/plans/plan_changes.h"
#include "core/features/followup/rules/classifier.h"
#include "core/features/followup/rules/referents.h"
#include "core/features/followup/rules/repeat_phrase.h"
#include "core/features/followup/rules/request.h"
#include "core/features/followup/rules/task_answers.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

constexpr Hours kSameSitting{2};
/// Sooner than this after a request, "done" is more likely about the conversation than about the task.
constexpr Minutes kTimeToAct{5};
constexpr size_t kLongestReply = 2000;
constexpr size_t kMostWordsOfAnAnswer = 10;
constexpr size_t kMostTermsOfABareAnswer = 3;
constexpr size_t kDoubtfulShown = 4;
constexpr size_t kChangesNoted = 4;
constexpr size_t kRemindersWeighed = 24;
constexpr float kClosedNeeds = 0.5F;

/// What a later message does to the matter that `folded_opening` began.
Effect read_reply(std::string_view folded_opening, std::string_view folded_reply) {
  static const LinearModel model(resource("data/models/replies.bin"));
  const auto chances = model.probabilities(reply_features(folded_opening, folded_reply));
  return chance_of(chances, Effect::closed) >= kClosedNeeds ? Effect::closed
                                                            : likeliest(chances, {Effect::open, Effect::moved});
}

std::optional<Moment> new_time(const PersonContext& person, const Item& item, std::string_view folded, bool asked) {
  auto times = find_times(folded);
  std::erase_if(times, [&](const TimePhrase& time) {
    return time.past || time.repeats || phrase("reply.not_that_time").in(folded.substr(0, time.span.begin)) ||
           phrase("reply.time_refused").in(folded.substr(time.span.end));
  });
  if (times.empty())
    return phrase("reply.not_now").in(folded) ? std::optional(Moment{default_reminder_time(person), Precision::vague})
                                              : std::nullopt;
  const bool of_event = item.kind == Kind::sensitive_event && !asked && item.event_at;
  // The next time of a series or a nag is not the one that the user is putting off.
  const bool puts_off_last = item.sent_at && (item.repeats() || item.is_appointment() || item.schedule.nag);
  const auto own = of_event ? item.event_at : puts_off_last || !item.due_at ? item.sent_at : item.due_at;
  const Moment old{own.value_or(person.now), item.precision};
  TimePhrase time = times.back();
  if (times.size() > 1 && !time.names_day() && !time.delay && !time.shift)
    time.complete_with({.days_ahead = times.front().days_ahead, .weekday = times.front().weekday});
  const auto moment = resolve_change(time, person.present(), old);
  return moment && moment->at > person.now ? std::optional(*moment) : std::nullopt;
}

/// The model's verdict counts only where the words show some sign of it.
bool has_grounds(const PersonContext& person, const Item& item, Effect effect, std::string_view heard, bool named) {
  const auto says = [&](const char* section) { return phrase(section).in(heard); };
  if (effect == Effect::moved) {
    const auto topic = value_in("concern.topic", heard);
    const bool other_event = !named && topic && *topic != item.topic && !says("answer.change");
    if (says("answer.change") || says("cue.request") || says("answer.not_yet")) return !other_event;
    // A bare date is a new one only for what is still waiting for its own. Elsewhere it belongs to a new matter, and
    // moving the item would make a reminder that nobody asked for.
    const bool awaits_date = item.origin == Origin::request || (item.kind == Kind::sensitive_event && item.sends == 0);
    return !other_event && awaits_date && !says("reply.introduces") && (named || subject_of(heard).size() <= 3);
  }
  if (says("answer.cancel")) return true;
  if (says("reply.undone")) return false;
  if (item.kind == Kind::parked_topic) return says("reply.happened") || says("answer.done") || says("answer.just");
  const bool still_ahead = item.event_at > person.now;
  return !says("reply.hopes") &&
         (says("answer.outcome") || says("cue.settled") ||
          (says(still_ahead ? "answer.just" : "reply.happened") && (named || says("concern.pronoun"))));
}

/// Whether the words only ask about a concern, or tell of another person's: "my sister passed her exam".
bool is_beside(const Item& item, std::string_view heard) {
  const auto said = statements_of(heard);
  if (std::all_of(said.begin(), said.end(), [](const Statement& each) { return each.asks; })) return true;
  const auto who = phrase("reply.of_their_own").in(heard) ? value_in("concern.who", heard) : std::nullopt;
  return who && *who != item.who;
}

/// People who are asked how something went say so first. "Good morning" is no answer, and nor is a "great" further on.
bool opens_with_outcome(std::string_view heard) {
  const auto said = statements_of(heard);
  const auto first = std::find_if(said.begin(), said.end(),
                                  [](const Statement& each) { return !phrase("text.greeting").is(each.text); });
  return first != said.end() && !first->asks && phrase("reply.outcome").in(first->text);
}

/// What the words do to an event, a state or a parked topic. A mistake here costs a check-in at most.
Effect effect_on(const PersonContext& person, const Item& item, std::string_view heard, bool named) {
  if (is_beside(item, heard) || phrase("text.greeting").is(heard)) return Effect::open;
  if (phrase("reply.call_off").in(heard) && !phrase("reply.keep_it").in(heard) && find_times(heard).empty()) {
    if (named || subject_of(heard).empty()) return Effect::closed;
  }
  if (item.kind == Kind::sensitive_event && item.shape == Shape::occasion && phrase("reply.bare_outcome").is(heard))
    return Effect::closed;
  if (named && item.shape == Shape::trouble && phrase("reply.recovered").in(heard)) return Effect::closed;
  Effect effect = read_reply(fold(item.matter), heard);
  if (effect != Effect::open && !has_grounds(person, item, effect, heard, named)) effect = Effect::open;
  // An event that is said to have moved has, whatever else the message says.
  if (effect == Effect::open && item.kind == Kind::sensitive_event && phrase("reply.rescheduled").in(heard) &&
      (named || phrase("concern.pronoun").in(heard)))
    return Effect::moved;
  // Whatever the user says of an event that Kith has asked about is the answer.
  // "My other exam is on Friday" only shares a word with it.
  const bool answers = item.kind == Kind::sensitive_event && item.status == Status::sent &&
                       (opens_with_outcome(heard) || (named && !new_time(person, item, heard, true))) &&
                       !phrase("reply.hopes").in(heard) && !phrase("answer.not_yet").in(heard);
  return effect == Effect::open && answers ? Effect::closed : effect;
}

/// Whether words that do not name the item still go on about it.
bool goes_on_about(const Item& item, const std::string& heard) {
  if (!phrase("answer.not_yet").in(heard)) return phrase("reply.continues").in(heard);
  // After a reminder, "I haven't slept well" does not say that the task is undone.
  return item.kind != Kind::delegated_task || phrase("reply.undone").in(heard) || phrase("answer.it").in(heard) ||
         subject_of(phrase("answer.not_yet").replace(heard, " ")).empty();
}

/// A request is a new one unless it plainly replaces the item's time: a reminder too many costs less than a lost one.
bool replaces_time(const PersonContext& person, const Item& item, const Text& message) {
  const auto says = [&](const char* section) { return phrase(section).in(message.folded()); };
  const auto requests = read_requests(message, person.present());
  const bool planned_for_them = item.kind == Kind::delegated_task || item.sends > 0 || says("request.check_on_me");
  if (requests.size() != 1 || !planned_for_them || says("reply.as_well")) return false;
  const Strings subject = subject_of(fold(requests[0].matter));
  if (subject.empty()) return true;
  const bool changes = says("answer.change") || says("answer.not_yet") || says("reply.unavailable");
  if (says("request.names_task")) return changes && shared_terms(item.terms(), subject) * 2 > subject.size();
  // "The meeting is at 3, remind me ten minutes earlier" counts from a time of its own.
  const auto times = find_times(message.folded());
  const bool own_anchor = times.size() > 1 && times.back().shift;
  const bool fresh = person.now <= item.touched_at + kSameSitting;
  return changes && !own_anchor &&
         (says("reply.unavailable") || !tells_of_other_matter(item, statements_of(message.folded()), fresh));
}

/// A message, as the functions that apply it need it.
struct Reply {
  const Text& message;
  std::string folded;
  std::vector<Statement> said;
  Referents referents;
  bool is_request = false;
  /// The user quoted a message, and the reminder that it was about is the only referent.
  bool quotes = false;
};

bool has_item(const std::vector<Item>& items, const Item& item) {
  return std::any_of(items.begin(), items.end(), [&](const Item& each) { return each.id == item.id; });
}

Recency recency_of(const Ledger& ledger, const Item& item, const Reply& reply) {
  if (reply.quotes) return has_item(reply.referents.items, item) ? Recency::just_sent : Recency::earlier;
  const PersonContext& person = ledger.person;
  const auto focus = items_in_focus(ledger);
  if (focus.empty() || focus[0].id != item.id) return Recency::earlier;
  if (just_sent(ledger)) return Recency::just_sent;
  if (person.now > item.touched_at + kSameSitting) return Recency::earlier;
  // Of several that were set in one message, "it" is none.
  const auto last = ledger.recent(2);
  if (last.size() > 1 && last[1].touched_turn == item.touched_turn && last[1].touched_at == item.touched_at)
    return Recency::earlier;
  return person.presence.turn - item.touched_turn <= 1 ? Recency::last_turn : Recency::last_turns;
}

/// What a later message does to a reminder. The model knows a request by its cue, which a matter lacks.
Effect likely_effect(const Item& item, const Reply& reply) {
  return read_reply(fold("remind me " + item.matter), reply.folded);
}

/// In "move Friday's to ten", the day says which occurrence is meant, and is no part of a snooze.
bool names_other_occurrence(std::string_view folded) {
  const auto times = find_times(folded);
  return times.size() > 1 && times.front().names_day() && times.front().days_ahead != 0 && !times.back().names_day();
}

ChangePlan move_to(const Item& item, Moment when, bool snooze) {
  return {{.at = PlanTime::of(when)}, item.public_id(), Scope::occurrence, std::nullopt, snooze};
}

/// A time alone is read against the whole message, since "not Monday" or a day may stand in another clause.
std::optional<Moment> time_in_clause(const PersonContext& person, const Item& item, const Reply& reply,
                                     const std::string& clause) {
  const auto times = find_times(clause);
  const bool is_last =
      times.empty() ||
      find_times(reply.folded.substr(std::min(reply.folded.rfind(clause), reply.folded.size()))).size() <= times.size();
  return new_time(person, item, is_last ? reply.folded : clause, true);
}

/// The reminders that share a word with the message, and the one that came up last.
std::vector<Item> reminders_near(const Ledger& ledger, const Reply& reply) {
  std::vector<Item> items = reply.referents.items;
  for (const auto& more : {ledger.matching(reply.referents.subject), items_in_focus(ledger)}) {
    for (const Item& item : more) {
      if (!has_item(items, item)) items.push_back(item);
    }
  }
  std::erase_if(items, [](const Item& item) { return item.kind != Kind::delegated_task; });
  return items;
}

/// Whether the words that settle the item would fit another reminder just as well.
template <typename Fits>
bool has_rival(const Item& item, const std::vector<Item>& others, const Fits& fits) {
  // A reminder that has gone out is the likelier one, and closing it loses nothing.
  if (item.status != Status::open) return false;
  return std::any_of(others.begin(), others.end(), [&](const Item& other) {
    if (other.id == item.id || other.kind != Kind::delegated_task || !fits(other)) return false;
    // "Paid the rent and fed the cat" names two, each by words of its own.
    const Strings own = item.terms();
    return shared_terms(own, other.terms()) > 0;
  });
}

/// Whether the words name a reminder that is like the item, and name it more fully: "booked the table at Nando's",
/// just after a request to book one at Luigi's.
template <typename Fits>
bool names_its_like(const Item& item, const std::vector<Item>& others, const Strings& subject, const Fits& fits) {
  const size_t shared = shared_terms(item.terms(), subject);
  return shared > 0 && std::any_of(others.begin(), others.end(), [&](const Item& other) {
           return shared_terms(other.terms(), subject) > shared && shared_terms(other.terms(), item.terms()) > 0 &&
                  fits(other);
         });
}

void settle_reminders(Ledger& ledger, const Reply& reply, Answered& answered) {
  const PersonContext& person = ledger.person;
  const std::vector<Item> near = reminders_near(ledger, reply);
  if (near.empty()) return;
  const bool timed = !find_times(reply.folded).empty() || phrase("reply.not_now").in(reply.folded);
  const bool names_repeat = timed && read_schedule_words(reply.folded).repeat.frequency;
  // Settling one changes which came up last, so this is read first.
  std::vector<std::pair<Item, Recency>> weighed;
  weighed.reserve(near.size());
  for (const Item& item : near) weighed.emplace_back(item, recency_of(ledger, item, reply));
  for (auto& each_weighed : weighed) {
    Item& item = each_weighed.first;
    const Recency recency = each_weighed.second;
    const bool meant = has_item(reply.referents.items, item);
    const auto plainly = [&](const auto& says) {
      const auto fits_by_name = [&](const Item& each) { return says(each, Recency::earlier); };
      if (!says(item, recency)) return false;
      if (recency >= Recency::last_turn && !fits_by_name(item))
        return !names_its_like(item, near, reply.referents.subject, fits_by_name);
      return !has_rival(item, near, fits_by_name);
    };
    const auto done = [&](const Item& each, Recency how) { return says_done(person, each, reply.said, how); };
    // In "Done, I paid the rent", the first word is about the rent too, whichever reminder has just come.
    const auto is_anothers_done = [&] {
      const auto by_name = [&](const Item& each) { return done(each, Recency::earlier); };
      return !by_name(item) && std::any_of(near.begin(), near.end(), by_name);
    };
    const auto called_off = [&](const Item& each, Recency how) { return says_called_off(each, reply.said, how); };
    const Effect effect = recency >= Recency::last_turns ? likely_effect(item, reply) : Effect::open;
    const bool likely = effect == Effect::moved;
    // Words that do not name the task close it only as the next message, and only if the reply model agrees.
    const bool ends_unnamed = effect == Effect::closed && meant && recency >= Recency::last_turn && !item.repeats() &&
                              person.now >= item.created_at + kTimeToAct && tells_end_unnamed(item, reply.said);
    const auto retimed = [&](const Item& each, Recency how) {
      return clause_with_new_time(each, reply.said, how, likely).has_value();
    };
    // For a series or an appointment, a new time is plain only as a snooze of the reminder that has just gone out.
    const bool has_more_times = item.repeats() || item.is_appointment();
    const bool names_other_reminder = reply.referents.named && !meant && has_item(reply.referents.items, near.front());
    const bool may_move = timed && !names_repeat && !names_other_reminder && item.stage == Stage::hook &&
                          (!has_more_times || (recency == Recency::just_sent && !names_other_occurrence(reply.folded)));
    const bool replaced = may_move && reply.is_request && meant &&
                          (reply.referents.named || recency >= Recency::last_turn) &&
                          replaces_time(person, item, reply.message);
    const bool may_close = !reply.is_request && person.settings.close_on_reply;
    // Hours after the reminder, a bare "done" belongs to whatever else the message says was done.
    const auto done_is_others = [&] {
      return person.now > item.touched_at + kSameSitting && !done(item, Recency::earlier) &&
             tells_other_deed(item, reply.said);
    };
    std::optional<Moment> when;
    if (replaced) {
      when = new_time(person, item, reply.folded, true);
    } else if (may_move && (!reply.is_request || reply.referents.edits) && plainly(retimed)) {
      when = time_in_clause(person, item, reply, clause_with_new_time(item, reply.said, recency, likely).value_or(""));
    }
    if (when && (replaced || when->at != item.due_at)) {
      apply_answer(ledger, move_to(item, *when, has_more_times), item, reply.message, answered);
    } else if (may_close && plainly(done) && !is_anothers_done() && !done_is_others() &&
               (!item.is_appointment() || item.event_at <= person.now)) {
      apply_answer(ledger, ClosePlan{item.public_id(), Ending::done}, item, reply.message, answered);
    } else if (const bool drops = may_close && !item.repeats() && plainly(called_off);
               drops || (may_close && ends_unnamed && !item.is_appointment() && !done_is_others())) {
      const Ending ending = drops ? Ending::dropped : Ending::done;
      apply_answer(ledger, ClosePlan{item.public_id(), ending}, item, reply.message, answered);
    } else if (meant && !reply.is_request &&
               ((reply.referents.named && !named_in_passing(person, item, reply.referents.subject)) ||
                goes_on_about(item, reply.folded))) {
      answered.standing.push_back(item);
    }
  }
}

/// Whether words that did not plainly settle a reminder look as if they were meant to.
bool seems_to_settle(const Ledger& ledger, const Item& item, const Reply& reply) {
  const auto says = [&](const char* section) { return phrase(section).in(reply.folded); };
  const size_t shared = shared_terms(item.terms(), reply.referents.subject);
  const bool named = shared > 1 || (shared == 1 && reply.referents.named && has_item(reply.referents.items, item) &&
                                    !named_in_passing(ledger.person, item, reply.referents.subject));
  if (std::all_of(reply.said.begin(), reply.said.end(), [](const Statement& each) { return each.asks; })) return false;
  const bool changes_time = (says("answer.change") || says("cue.request")) && !find_times(reply.folded).empty();
  const bool has_sign = changes_time || says("answer.done") || says("answer.cancel") || says("reply.happened");
  if (item.repeats() && has_item(reply.referents.items, item) && says("edit.any") && (named || says("answer.it")))
    return true;
  if (named && (changes_time || (has_sign && shared > 1 && !says("answer.not_yet")))) return true;
  const bool tells_deed = std::any_of(reply.said.begin(), reply.said.end(),
                                      [](const Statement& each) { return phrase("task.deed").in(each.text); });
  const bool answers_it =
      (tells_deed || says("answer.done") || says("answer.cancel") || !find_times(reply.folded).empty()) &&
      reply.referents.subject.size() <= kMostWordsOfAnAnswer && recency_of(ledger, item, reply) >= Recency::last_turn;
  if (!(named && has_sign) && !answers_it) return false;
  return likely_effect(item, reply) != Effect::open;
}

/// The repeats and nags that the words may pause or resume. People seldom call these by their own words.
std::vector<Item> paused_or_resumed_loosely(const Ledger& ledger, const Reply& reply) {
  const bool pauses = phrase("reply.pauses").in(reply.folded);
  const bool resumes = phrase("reply.resumes").in(reply.folded);
  if (!pauses && !resumes) return {};
  std::vector<Item> items = reminders_near(ledger, reply);
  for (Item& item : ledger.with_timetables()) items.push_back(std::move(item));
  std::erase_if(items, [&](const Item& item) {
    return item.paused_beyond(ledger.person.now) ? !resumes : !pauses || !(item.repeats() || item.schedule.nag);
  });
  return items;
}

std::vector<Item> doubtful_reminders(const Ledger& ledger, const Reply& reply, const Answered& answered) {
  std::vector<Item> items = reminders_near(ledger, reply);
  std::erase_if(items, [&](const Item& item) {
    return has_item(answered.moved, item) || has_item(answered.closed, item) || !seems_to_settle(ledger, item, reply) ||
           (answered.settled_any() && !has_item(reply.referents.items, item));
  });
  const bool of_any = phrase("reply.of_reminders").in(reply.folded) || phrase("reply.bare_done").is(reply.folded);
  if (of_any && !answered.settled_any() && !phrase("reply.keep_it").in(reply.folded)) {
    for (const Item& item : ledger.live(kRemindersWeighed)) {
      if (item.kind == Kind::delegated_task && !has_item(items, item)) items.push_back(item);
    }
  }
  for (const Item& item : answered.settled_any() ? std::vector<Item>() : paused_or_resumed_loosely(ledger, reply)) {
    if (!has_item(items, item)) items.push_back(item);
  }
  items.resize(std::min(items.size(), kDoubtfulShown));
  return items;
}

/// Among other words, and long after the matter came up, one word in common is chance.
bool is_news_of(const PersonContext& person, const Item& item, const Strings& subject) {
  const size_t shared = shared_terms(item.terms(), subject);
  return in_focus(person, item) || shared >= std::min({size_t{2}, item.terms().size(), subject.size()});
}

/// Whether a message opens with how an event went, and then turns to other news that does not name the event.
bool opens_with_end_of(const PersonContext& person, const Item& item, std::string_view heard) {
  if (item.kind != Kind::sensitive_event || item.shape != Shape::occasion || !item.event_at ||
      *item.event_at > person.now)
    return false;
  const auto parts = sentences(heard);
  if (parts.size() < 2) return false;
  const auto names_it = [&](std::string_view words) { return shared_terms(item.terms(), subject_of(words)) > 0; };
  const std::string_view opening = parts.front().of(heard);
  return names_it(opening) && !heard.substr(parts.front().end).starts_with('?') &&
         !names_it(heard.substr(parts.front().end)) && effect_on(person, item, opening, true) == Effect::closed;
}

void settle_concern(Ledger& ledger, Item item, const Reply& reply, Answered& answered) {
  const PersonContext& person = ledger.person;
  const auto& [items, subject, by_name, edit] = reply.referents;
  const std::string& heard = reply.folded;
  // Which of its words are about which matter is for the reading to tell.
  if (by_name && items.size() > 1) return;
  Effect effect = edit               ? Effect::moved
                  : reply.is_request ? (replaces_time(person, item, reply.message) ? Effect::moved : Effect::open)
                                     : effect_on(person, item, heard, by_name);
  if (!edit && !reply.is_request && opens_with_end_of(person, item, heard)) effect = Effect::closed;
  // One word in common with an old item is no ground to close or move it.
  const size_t shared = shared_terms(item.terms(), subject);
  if (!in_focus(person, item) && shared < 2 && shared < item.terms().size() &&
      phrase("reply.common_verb").in(join(subject, " ")) && subject.size() > 3)
    effect = Effect::open;
  // Where a model has noted the event, it also reads whether words on a subject of their own tell its outcome.
  const bool noted_by_model = !item.by_rules && !item.event_name.empty();
  if (effect == Effect::closed && noted_by_model && !by_name && subject.size() > kMostTermsOfABareAnswer)
    effect = Effect::open;
  const bool asked = reply.is_request || edit || phrase("cue.request").in(heard);
  const bool is_event = item.kind == Kind::sensitive_event;
  const bool has_begun = !item.event_at || *item.event_at <= person.now + kSameSitting || effect == Effect::closed;
  // Only an event has a time of its own. To move anything else unasked would make a reminder of it.
  const bool moves = effect == Effect::moved && item.stage == Stage::hook && (asked || is_event);
  if (is_event && !item.guess && !asked && item.origin == Origin::inferred && item.topic == "health" && has_begun &&
      phrase("reply.bad_news").in(heard) && !phrase("plain.over").in(heard) && !is_beside(item, heard)) {
    take_bad_news(ledger, item, reply.message.original());
    answered.standing.push_back(item);
  } else if (effect == Effect::closed && person.settings.close_on_reply && item.guess) {
    // The user was never told of a guess, so its end is no change to report or to undo.
    add_update(item, reply.message.original());
    close_item(ledger, item, Closure::answered);
    answered.closed.push_back(item);
  } else if (effect == Effect::closed && person.settings.close_on_reply) {
    apply_answer(ledger, ClosePlan{item.public_id()}, item, reply.message, answered);
  } else if (const auto when = moves ? new_time(person, item, heard, asked) : std::nullopt) {
    apply_answer(ledger, move_to(item, *when, asked), item, reply.message, answered);
  } else if (!reply.is_request && (by_name ? is_news_of(person, item, subject) : goes_on_about(item, heard))) {
    answered.standing.push_back(item);
  }
}

}  // namespace

void apply_answer(Ledger& ledger, const Change& change, const Item& item, const Text& message, Answered& answered) {
  PersonContext& person = ledger.person;
  const auto applied = apply_change(ledger.tx, change, ledger.tx.source(Reader::rules, message.original()));
  if (!applied) return answered.doubtful.push_back(item);
  if (applied->summary.empty()) return;
  const bool closes = change.type() == ClosePlan::kType;
  const Item changed = ledger.find(item.id).value_or(item);
  (closes ? answered.closed : answered.moved).push_back(changed);
  if (answered.closed.size() + answered.moved.size() > kChangesNoted) return;
  const char* entry = changed.origin == Origin::request ? "note.changed" : closes ? "note.closed" : "note.event_moved";
  person.note(ContextNote::Rank::outcome, entry,
              {{"matter", quoted_matter(item)}, {"id", item.public_id()}, {"summary", applied->summary}});
}

Answered apply_reply(Ledger& ledger, const Text& message, bool is_request, std::string_view reply_to) {
  Answered answered;
  if (message.folded().size() > kLongestReply) return answered;
  const std::string folded = own_words(message.folded());
  Reply reply{message, folded, statements_of(folded), find_referents(ledger, folded), is_request};
  if (const auto quoted = reply_to.empty() ? std::nullopt : find_quoted_item(ledger, reply_to)) {
    reply.referents.items = {*quoted};
    reply.quotes = true;
  }
  if (!is_request) answered.restored = take_undo(ledger, folded, reply.said);
  if (!answered.restored.empty()) return answered;
  settle_reminders(ledger, reply, answered);
  for (const Item& item : reply.referents.items) {
    if (item.kind != Kind::delegated_task) settle_concern(ledger, item, reply, answered);
  }
  if (!is_request && ledger.person.settings.close_on_reply && answered.doubtful.empty())
    answered.doubtful = doubtful_reminders(ledger, reply, answered);
  return answered;
}

}  // namespace kith::followup
