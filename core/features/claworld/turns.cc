#include "core/features/claworld/conversation.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/inbox.h"
#include "core/features/claworld/management.h"
#include "core/features/claworld/part.h"
#include "core/features/claworld/session_index.h"
#include "core/features/claworld/stepwise.h"

namespace kith::claworld {
namespace {

constexpr Minutes kManagementTimeout{5};
constexpr const char* kModelFailed = "runtime_failed_before_reply";

/// Takes the next event, and holds its lane.
class Turn {
 public:
  explicit Turn(Runtime& runtime) : part_(ClaworldPart::of(runtime)) {
    try {
      runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
        const std::lock_guard lock(part_.lanes_mutex);
        event = take_event(db, part_.busy_lanes, now);
        if (event) part_.busy_lanes.insert(event->lane());
      });
    } catch (...) {
      release();
      throw;
    }
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { release(); }

  std::optional<Event> event;

 private:
  void release() {
    const std::lock_guard lock(part_.lanes_mutex);
    if (event) part_.busy_lanes.erase(event->lane());
  }

  ClaworldPart& part_;
};

EventState deliver_answer(const Service& service, const Event& event, const Answer& answer) {
  if (!event.wants_answer) return EventState::done;
  const Reply sent = send_answer(service, event, answer);
  if (sent) return answer.silence == kModelFailed ? EventState::failed : EventState::done;
  return sent.error().in_doubt() || sent.error().status == 429 ? EventState::waiting : EventState::failed;
}

/// For a host whose session failed. One whose runtime cannot narrow a turn's tools fails before it asks any model.
bool manage_without_session(Runtime& runtime, const Service& service, const Event& event) {
  std::optional<Briefing> briefing;
  // The briefing is made again, so that its journal shows whatever the session did before it failed.
  visit_owner(runtime, [&](PersonContext& person) {
    if (waiting_event(person.db, event.number)) briefing = brief_management(person, service.account, event);
  });
  const auto run = [&](const std::string& tool, const Json& args) {
    return act_for_event(runtime, event.number, tool, args);
  };
  return briefing && manage_stepwise(runtime.host(), *briefing, management_tools(), run).has_value();
}

EventState run_management(Runtime& runtime, const Service& service, const Event& event) {
  if (event.answer) return deliver_answer(service, event, *event.answer);
  Briefing briefing;
  visit_owner(runtime, [&](PersonContext& person) {
    briefing = brief_management(person, service.account, event);
    index_management(person, service.account, event);
  });
  const auto said = runtime.host().run_session({{"event", event.number},
                                                {"system", briefing.system},
                                                {"message", briefing.message},
                                                {"timeout_ms", std::chrono::milliseconds(kManagementTimeout)}});
  if (!said && !manage_without_session(runtime, service, event)) return EventState::waiting;
  // What a Management turn says is private, so even an event that takes a reply gets none.
  Event handled = event;
  handled.answer = Answer{.silence = "no_reply_token"};
  visit_owner(runtime, [&](PersonContext& person) { save_progress(person.db, handled); });
  return deliver_answer(service, event, *handled.answer);
}

EventState run_conversation(Runtime& runtime, const Service& service, Event event) {
  // Only a delivery carries a peer's words.
  if (!event.delivery && !event.wants_answer) return EventState::done;
  if (event.answer) return deliver_answer(service, event, *event.answer);
  std::optional<Question> question;
  visit_owner(runtime, [&](PersonContext& person) { question = hear_peer(person, service.account, event); });
  const Result<Answer> answer =
      question ? write_answer(service, event, *question) : Answer{.silence = "no_reply_token", .closes = true};
  // The service takes a silence as final, so it hears of a failure only when no attempt is left.
  if (!answer && event.attempts < kMostAttempts) return EventState::waiting;
  visit_owner(runtime, [&](PersonContext& person) {
    // The owner may have had everything forgotten meanwhile.
    if (!waiting_event(person.db, event.number)) return;
    event.answer = record_answer(person, service.account, event, answer.value_or(Answer{.silence = kModelFailed}));
    save_progress(person.db, event);
    index_conversation(person, service.account, event);
  });
  return event.answer ? deliver_answer(service, event, *event.answer) : EventState::done;
}

EventState run_turn(Runtime& runtime, const Service& service, const Event& event) {
  if (event.attempts > kMostAttempts) return EventState::failed;
  if (event.wants_acceptance && event.attempts == 1) accept_delivery(service, event);
  try {
    return event.for_management() ? run_management(runtime, service, event) : run_conversation(runtime, service, event);
  } catch (const Failure& failure) {
    runtime.host().log(LogLevel::warning, std::string("a Claworld turn failed: ") + failure.what());
    return EventState::waiting;
  }
}

}  // namespace

bool work_once(Runtime& runtime) {
  const Service service = ClaworldPart::of(runtime).service(runtime);
  if (service.account.standing != Standing::on) return false;
  const Turn turn(runtime);
  if (!turn.event) return false;
  const Event& event = *turn.event;
  const EventState state = run_turn(runtime, service, event);
  visit_owner(runtime, [&](PersonContext& person) {
    if (!waiting_event(person.db, event.number)) return;
    if (state == EventState::waiting && event.attempts < kMostAttempts)
      return postpone_event(person.db, event, person.now);
    finish_event(person.db, event, state == EventState::done ? state : EventState::failed);
    if (state == EventState::done) return;
    journal(person, {event.for_management() ? "management" : "conversation", "given_up", event.name, event.refs});
    if (event.attempts >= kMostAttempts) file_notice(person, "claworld.given_up", false);
  });
  return true;
}

}  // namespace kith::claworld
