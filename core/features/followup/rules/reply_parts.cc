#include "core/features/followup/rules/reply_parts.h"

#include "core/base/resources.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/rules/request.h"
#include "core/features/followup/rules/task_answers.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

constexpr float kClosedNeeds = 0.5F;

}  // namespace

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

bool goes_on_about(const Item& item, const std::string& heard) {
  if (!phrase("answer.not_yet").in(heard)) return phrase("reply.continues").in(heard);
  // After a reminder, "I haven't slept well" does not say that the task is undone.
  return item.kind != Kind::delegated_task || phrase("reply.undone").in(heard) || phrase("answer.it").in(heard) ||
         subject_of(phrase("answer.not_yet").replace(heard, " ")).empty();
}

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

ChangePlan move_to(const Item& item, Moment when, bool snooze) {
  return {{.at = PlanTime::of(when)}, item.public_id(), Scope::occurrence, std::nullopt, snooze};
}

}  // namespace kith::followup
