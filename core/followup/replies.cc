#include "core/followup/replies.h"
#include "core/base/resources.h"

#include "core/followup/lifecycle.h"
#include "core/followup/reading.h"
#include "core/followup/referents.h"
#include "core/followup/request.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

constexpr Hours kSameSitting{2};
constexpr size_t kLongestReply = 2000;
constexpr float kClosedNeeds = 0.5F;

/// What a later message does to the matter that `folded_opening` began.
Effect read_reply(std::string_view folded_opening, std::string_view folded_reply) {
  static const LinearModel model(resource("data/models/replies.bin"));
  const auto chances = model.probabilities(reply_features(folded_opening, folded_reply));
  return chance_of(chances, Effect::closed) >= kClosedNeeds ? Effect::closed
                                                            : likeliest(chances, {Effect::open, Effect::moved});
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

bool recalls_ended_errand(const Ledger& ledger, std::string_view folded) {
  const Strings subject = subject_of(folded);
  const auto ended = ledger.recent(kEndedLookedAt, false);
  return std::any_of(ended.begin(), ended.end(), [&](const Item& item) {
    return item.kind == Kind::delegated_task && shared_terms(item.terms(), subject) > 1;
  });
}

Answered apply_reply(Ledger& ledger, const Text& message, bool is_request) {
  Scene& scene = ledger.scene;
  Answered answered;
  if (message.folded().size() > kLongestReply) return answered;
  const std::string folded = own_words(message.folded());
  auto [items, subject, by_name, edit] = find_referents(ledger, folded);
  for (Item& item : items) {
    const std::string heard = by_name && items.size() > 1 ? clauses_about(item, items, folded) : folded;
    if (heard.empty()) continue;
    Effect effect = edit         ? Effect::moved
                    : is_request ? (replaces_time(scene, item, message) ? Effect::moved : Effect::open)
                                 : effect_on(scene, item, heard, by_name);
    // One word in common with an old item is no ground to close or move it.
    const size_t shared = shared_terms(item.terms(), subject);
    if (!in_focus(scene, item) && shared < 2 && shared < item.terms().size() &&
        phrase("reply.common_verb").in(join(subject, " ")) && subject.size() > 3)
      effect = Effect::open;
    const bool asked = is_request || edit || phrase("cue.request").in(heard);
    if (effect == Effect::closed && scene.settings.close_on_reply) {
      item.updates.push_back(matter_from(message, message.all()));
      close_item(ledger, item, item.sends > 0 ? Closure::answered : Closure::said_done);
      answered.closed.push_back(item);
    } else if (const auto when = effect == Effect::moved && item.stage == Stage::hook
                                     ? new_time(scene, item, heard, asked)
                                     : std::nullopt) {
      move_item(ledger, item, *when, asked);
      answered.moved.push_back(item);
    } else if (!is_request && ((by_name && !named_in_passing(scene, item, subject)) || goes_on_about(item, heard))) {
      answered.standing.push_back(item);
    }
  }
  return answered;
}

}  // namespace kith::followup
