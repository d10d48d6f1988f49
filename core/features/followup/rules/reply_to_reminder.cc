// What a message does to the reminders that it may be about.
#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/rules/repeat_phrase.h"
#include "core/features/followup/rules/reply_parts.h"
#include "core/features/followup/rules/task_answers.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

/// Sooner than this after a request, "done" is more likely about the conversation than about the task.
constexpr Minutes kTimeToAct{5};
constexpr size_t kMostWordsOfAnAnswer = 10;
constexpr size_t kDoubtfulShown = 4;
constexpr size_t kRemindersWeighed = 24;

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
std::vector<Item> paused_or_resumed_loosely(const Ledger& ledger, const Reply& reply, const std::vector<Item>& near) {
  const bool pauses = phrase("reply.pauses").in(reply.folded);
  const bool resumes = phrase("reply.resumes").in(reply.folded);
  if (!pauses && !resumes) return {};
  std::vector<Item> items = near;
  for (Item& item : ledger.with_timetables()) items.push_back(std::move(item));
  std::erase_if(items, [&](const Item& item) {
    return item.paused_beyond(ledger.person.now) ? !resumes : !pauses || !(item.repeats() || item.schedule.nag);
  });
  return items;
}

}  // namespace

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
    if (replaced && !reply.quotes && item.sends > 0 && may_ask_for_another(item, reply.said)) {
      answered.doubtful.push_back(item);
    } else if (when && (replaced || when->at != item.due_at)) {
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

std::vector<Item> doubtful_reminders(const Ledger& ledger, const Reply& reply, const Answered& answered) {
  const std::vector<Item> near = reminders_near(ledger, reply);
  std::vector<Item> items = near;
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
  for (const Item& item :
       answered.settled_any() ? std::vector<Item>() : paused_or_resumed_loosely(ledger, reply, near)) {
    if (!has_item(items, item)) items.push_back(item);
  }
  items.resize(std::min(items.size(), kDoubtfulShown));
  return items;
}

}  // namespace kith::followup
