#include "core/followup/replies.h"

#include "core/base/utf8.h"
#include "core/followup/lifecycle.h"
#include "core/followup/reading.h"
#include "core/followup/request.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

/// "Done" or "make it 5" means an item only this soon after it came up.
constexpr int64_t kFocusTurns = 2;
constexpr Hours kFocusTime{36};
constexpr Hours kSameSitting{2};
constexpr size_t kLongestReply = 2000;
constexpr size_t kBatchLookedAt = 8;
constexpr size_t kEndedLookedAt = 24;

Strings subject_of(std::string_view folded) {
  const std::string text = phrase("reply.any_matter").replace(std::string(folded), " ");
  return distinct_terms(phrase("reply.not_a_subject").replace(text, " "));
}

/// Two matters are not the same for both being "on 20 November at 10:30".
std::string without_dates(std::string folded) {
  for (const TimePhrase& time : find_times(folded)) {
    const size_t size = time.span.end - time.span.begin;
    if (time.month || time.day || time.clock) folded.replace(time.span.begin, size, size, ' ');
  }
  return folded;
}

/// The item that came up last, or all that came up together in one message of the user's or of Kith's.
std::vector<Item> items_in_focus(const Ledger& ledger) {
  const Scene& scene = ledger.scene;
  // Times alone would mislead within one second, or after the clock was set back.
  const auto sent = just_sent(ledger);
  std::vector<Item> items = sent ? std::vector{*sent} : ledger.recent(1);
  if (items.empty() || scene.presence.turn - items[0].touched_turn > kFocusTurns ||
      scene.now > items[0].touched_at + kFocusTime) {
    return {};
  }
  // Once the last matter has been closed, "it" is still that one.
  const auto closed = ledger.recent(1, false);
  if (!closed.empty() && closed[0].touched_turn > items[0].touched_turn) return {};
  return items;
}

/// With several items in one message, each hears only the clauses that name it and those that follow them.
std::string clauses_about(const Item& item, const std::vector<Item>& items, std::string_view folded) {
  const std::string text = phrase("reply.turn_of_clause").replace(std::string(folded), ",");
  const Strings own = item.terms();
  std::string heard;
  bool listening = false;
  for (const Span span : clauses(text)) {
    const Strings said = subject_of(span.of(text));
    size_t best = 0;
    for (const Item& other : items) best = std::max(best, shared_terms(other.terms(), said));
    if (best > 0) listening = shared_terms(own, said) == best;
    if (listening) heard.append(span.of(text)).append(", ");
  }
  return heard;
}

/// The items that the words name. Of two that they fit alike, the one that came up last.
std::vector<Item> items_named(const Ledger& ledger, const Strings& subject) {
  std::vector<Item> found = ledger.matching(subject);
  const auto fit = [&](const Item& item) {
    const Strings own = item.terms();
    const size_t shared = shared_terms(own, subject);
    return std::tuple(shared, shared == own.size(), item.touched_at, item.id);
  };
  std::sort(found.begin(), found.end(), [&](const Item& a, const Item& b) { return fit(a) > fit(b); });
  std::vector<Item> named;
  Strings unclaimed = subject;
  for (Item& item : found) {
    const Strings own = item.terms();
    if (std::erase_if(unclaimed, [&](const std::string& term) { return has(own, term); }) > 0)
      named.push_back(std::move(item));
  }
  return named;
}

/// Each content word that has a spelled one just before it, with that one: ("water", "bill").
std::vector<std::pair<std::string, std::string>> qualified_words(const std::string& folded) {
  std::vector<std::pair<std::string, std::string>> pairs;
  const std::string text = phrase("reply.of").replace(folded, " ");
  const auto words = tokens(text);
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    if (size_t at = 0; is_han(next_code_point(words[i], at))) continue;
    const Strings first = subject_of(words[i]);
    const Strings second = terms(words[i + 1]);
    if (!first.empty() && !second.empty() && !phrase("reply.happened").is(words[i]))
      pairs.emplace_back(first[0], second[0]);
  }
  return pairs;
}

/// Whether the words are about another one of the same sort: "the water bill" for "pay the gas bill".
bool names_sibling(const Item& item, const Strings& subject, const std::string& folded) {
  const Strings own = item.terms();
  if (std::includes(own.begin(), own.end(), subject.begin(), subject.end())) return false;
  for (const auto& known : qualified_words(fold(item.matter))) {
    if (has(subject, known.first) || phrase("reply.common_verb").is(known.first)) continue;
    for (const auto& said : qualified_words(folded)) {
      if (said.second == known.second && !has(own, said.first)) return true;
    }
  }
  return false;
}

/// Whether a matter that has ended fits the words better, as when a reminder is answered days after it went.
bool names_ended(const Ledger& ledger, const Item& item, const Strings& subject) {
  const Strings own = item.terms();
  const size_t shared = shared_terms(own, subject);
  if (shared == subject.size() || shared == own.size()) return false;
  const auto ended = ledger.recent(kEndedLookedAt, false);
  return std::any_of(ended.begin(), ended.end(), [&](const Item& other) {
    const Strings theirs = other.terms();
    return shared_terms(theirs, subject) > shared && shared_terms(theirs, own) > 0;
  });
}

/// "Cancel the dentist reminder" means no other, even if there is none of that name.
bool calls_off_by_name(std::string_view folded) {
  const auto& ways = rules("reply.calls_off_by_name");
  return std::any_of(ways.begin(), ways.end(), [&](const auto& way) {
    const auto match = way.find(folded);
    return match && !subject_of((*match)["what"]).empty();
  });
}

/// Whether the words are about the same doing but another thing: "I called my mum" for "call the bank".
bool names_another(const Item& item, const Strings& subject, std::string_view folded) {
  const Strings own = item.terms();
  Strings shared;
  std::set_intersection(own.begin(), own.end(), subject.begin(), subject.end(), std::back_inserter(shared));
  const bool only_verb = shared.size() == 1 && phrase("reply.common_verb").is(shared.front());
  return only_verb && own.size() > 1 && phrase("reply.other_object").in(folded);
}

std::optional<Moment> new_time(const Scene& scene, const Item& item, std::string_view folded, bool asked) {
  auto times = find_times(folded);
  std::erase_if(times, [&](const TimePhrase& time) {
    return time.past || time.repeats || phrase("reply.not_that_time").in(folded.substr(0, time.span.begin)) ||
           phrase("reply.time_refused").in(folded.substr(time.span.end));
  });
  if (times.empty())
    return phrase("reply.not_now").in(folded) ? std::optional(Moment{default_reminder_time(scene), Precision::vague})
                                              : std::nullopt;
  const bool of_event = item.kind == Kind::sensitive_event && !asked && item.event_at;
  const Moment old{of_event ? *item.event_at : item.due_at.value_or(item.sent_at.value_or(scene.now)), item.precision};
  TimePhrase time = times.back();
  if (times.size() > 1 && !time.names_day() && !time.delay && !time.shift)
    time.complete_with({.days_ahead = times.front().days_ahead, .weekday = times.front().weekday});
  const auto moment = resolve_change(time, scene.present(), old);
  return moment && moment->at > scene.now ? std::optional(*moment) : std::nullopt;
}

/// The model's verdict counts only where the words show some sign of it.
bool has_grounds(const Scene& scene, const Item& item, Effect effect, std::string_view heard, bool named) {
  const auto says = [&](const char* section) { return phrase(section).in(heard); };
  // Hours later, news that does not name an errand is about something else, unless it says nothing else.
  const bool distant = item.kind == Kind::delegated_task && item.touched_at != item.sent_at &&
                       scene.now > item.touched_at + kSameSitting;
  if (!named && distant && !subject_of(heard).empty()) return false;
  if (effect == Effect::moved) {
    const auto topic = value_in("concern.topic", heard);
    const bool other_event = !named && topic && *topic != item.topic && !says("answer.change");
    if (says("answer.change") || says("cue.request") || says("answer.not_yet")) return !other_event;
    // A bare date is a new one only for what is still waiting for its own. Elsewhere it belongs to a new matter, and
    // moving the item would make a reminder that nobody asked for.
    const bool awaits_date = item.origin == Origin::request || (item.kind == Kind::sensitive_event && item.sends == 0);
    return !other_event && awaits_date && (named || subject_of(heard).size() <= 3);
  }
  if (says("answer.cancel")) return true;
  if (says("reply.undone")) return false;
  if (item.kind == Kind::delegated_task || item.kind == Kind::parked_topic)
    return says("reply.happened") || says("answer.done") || says("answer.just");
  const bool still_ahead = item.event_at > scene.now;
  return !says("reply.hopes") &&
         (says("answer.outcome") || says("cue.settled") ||
          (says(still_ahead ? "answer.just" : "reply.happened") && (named || says("concern.pronoun"))));
}

Effect effect_on(const Scene& scene, const Item& item, std::string_view heard, bool named) {
  if (item.kind == Kind::delegated_task && phrase("reply.bare_done").is(heard)) return Effect::closed;
  if (phrase("reply.call_off").in(heard) && !phrase("reply.keep_it").in(heard) && find_times(heard).empty()) {
    if (named || subject_of(heard).empty()) return Effect::closed;
  }
  // The model knows a request by its cue, which an item from `kith_track` lacks.
  Effect effect = read_reply(fold((item.kind == Kind::delegated_task ? "remind me " : "") + item.matter), heard);
  if (effect != Effect::open && !has_grounds(scene, item, effect, heard, named)) effect = Effect::open;
  // An event that is said to have moved has, whatever else the message says.
  if (effect == Effect::open && item.kind == Kind::sensitive_event && phrase("reply.rescheduled").in(heard) &&
      (named || phrase("concern.pronoun").in(heard)))
    return Effect::moved;
  // Whatever the user says of an event that Kith has asked about is the answer.
  // "My other exam is on Friday" only shares a word with it.
  const bool answers = item.kind == Kind::sensitive_event && item.status == Status::sent &&
                       (phrase("reply.outcome").in(heard) || (named && !new_time(scene, item, heard, true))) &&
                       !phrase("reply.hopes").in(heard) && !phrase("answer.not_yet").in(heard);
  return effect == Effect::open && answers ? Effect::closed : effect;
}

/// Whether words that do not name the item still go on about it.
bool goes_on_about(const Item& item, const std::string& heard) {
  if (!phrase("answer.not_yet").in(heard)) return phrase("reply.continues").in(heard);
  // After a reminder, "I haven't slept well" does not say that the errand is undone.
  return item.kind != Kind::delegated_task || phrase("reply.undone").in(heard) || phrase("answer.it").in(heard) ||
         subject_of(phrase("answer.not_yet").replace(heard, " ")).empty();
}

/// A request is a new one unless it plainly replaces the item's time: a reminder too many costs less than a lost one.
bool replaces_time(const Scene& scene, const Item& item, const Text& message) {
  const auto says = [&](const char* section) { return phrase(section).in(message.folded()); };
  const auto requests = read_requests(message, scene.present());
  const bool planned_for_them = item.kind == Kind::delegated_task || item.sends > 0 || says("request.check_on_me");
  if (requests.size() != 1 || !planned_for_them || says("reply.as_well")) return false;
  const Strings subject = subject_of(fold(requests[0].matter));
  if (subject.empty()) return true;
  const bool changes = says("answer.change") || says("answer.not_yet") || says("reply.unavailable");
  if (says("request.names_errand")) return changes && shared_terms(item.terms(), subject) * 2 > subject.size();
  // "The meeting is at 3, remind me ten minutes earlier" counts from a time of its own.
  const auto times = find_times(message.folded());
  const bool own_anchor = times.size() > 1 && times.back().shift;
  return changes && !own_anchor;
}

}  // namespace

Answered apply_reply(Ledger& ledger, const Text& message, bool is_request) {
  Scene& scene = ledger.scene;
  Answered answered;
  if (message.folded().size() > kLongestReply) return answered;
  std::vector<Item> items = items_in_focus(ledger);
  const std::string folded = own_words(message.folded());
  // "Move the dentist reminder to Friday" says itself which item it means, and what to do with it.
  const auto edit = phrase("answer.keep").in(folded) ? std::nullopt : phrase("reply.edits_reminder").find(folded);
  Strings subject = subject_of(edit ? (*edit)["what"] : folded);
  std::vector<Item> named = items_named(ledger, subject);
  if (!edit && (!named.empty() || !items.empty())) {
    if (Strings undated = subject_of(without_dates(folded)); undated != subject) {
      subject = std::move(undated);
      named = items_named(ledger, subject);
    }
  }
  if (edit ? !subject.empty() : !items.empty() && calls_off_by_name(folded)) items.clear();
  const auto not_meant = [&](const Item& item) {
    return shared_terms(item.terms(), subject) > 0 &&
           (names_another(item, subject, folded) || names_sibling(item, subject, folded) ||
            names_ended(ledger, item, subject));
  };
  std::erase_if(named, not_meant);
  std::erase_if(items, not_meant);
  const bool by_name = !named.empty();
  if (by_name) items = std::move(named);
  if (!by_name && !items.empty() && phrase("reply.all_of_them").in(folded)) {
    const Instant together = items[0].touched_at;
    items = ledger.recent(kBatchLookedAt);
    std::erase_if(items, [&](const Item& item) { return item.touched_at != together; });
  }

  for (Item& item : items) {
    const std::string heard = by_name && items.size() > 1 ? clauses_about(item, items, folded) : folded;
    if (heard.empty()) continue;
    const bool in_focus = scene.presence.turn - item.touched_turn <= kFocusTurns;
    Effect effect = edit         ? Effect::moved
                    : is_request ? (replaces_time(scene, item, message) ? Effect::moved : Effect::open)
                                 : effect_on(scene, item, heard, by_name);
    // One word in common with an old item is no ground to close or move it.
    const size_t shared = shared_terms(item.terms(), subject);
    if (!in_focus && shared < 2 && shared < item.terms().size() && phrase("reply.common_verb").in(join(subject, " ")) &&
        subject.size() > 3)
      effect = Effect::open;
    const bool asked = is_request || edit || phrase("cue.request").in(heard);
    if (effect == Effect::closed && scene.settings.close_on_reply) {
      item.updates.push_back(matter_from(message, message.all()));
      close_item(ledger, item, item.sends > 0 ? "user_reply_matched_active_hook" : "user_explicit_closure");
      answered.closed.push_back(item);
    } else if (const auto when = effect == Effect::moved && item.stage == Stage::hook
                                     ? new_time(scene, item, heard, asked)
                                     : std::nullopt) {
      move_item(ledger, item, *when, asked);
      answered.moved.push_back(item);
    } else if (!is_request && (by_name || goes_on_about(item, heard))) {
      answered.standing.push_back(item);
    }
  }
  return answered;
}

}  // namespace kith::followup
