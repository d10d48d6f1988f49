#include "core/claworld/conversation.h"
#include "core/claworld/folder.h"
#include "core/claworld/inbox.h"
#include "core/claworld/management.h"
#include "core/claworld/session_index.h"
#include "core/claworld/stepwise.h"
#include "core/engine/parts/claworld/part.h"

namespace kith::claworld {
namespace {

constexpr Minutes kManagementTimeout{5};
constexpr const char* kModelFailed = "runtime_failed_before_reply";

/// Takes the next event, and holds its lane.
class Turn {
 public:
  explicit Turn(Engine& engine) : part_(ClaworldPart::of(engine)) {
    try {
      engine.transact([&](store::Database& db, Instant now, Random& /*random*/) {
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
bool manage_without_session(Engine& engine, const Service& service, const Event& event) {
  std::optional<Briefing> briefing;
  // The briefing is made again, so that its journal shows whatever the session did before it failed.
  visit_owner(engine, [&](Scene& scene) {
    if (waiting_event(scene.db, event.number)) briefing = brief_management(scene, service.account, event);
  });
  const auto run = [&](const std::string& tool, const Json& args) {
    return act_for_event(engine, event.number, tool, args);
  };
  return briefing && manage_stepwise(engine.host(), *briefing, management_tools(), run).has_value();
}

EventState run_management(Engine& engine, const Service& service, const Event& event) {
  if (event.answer) return deliver_answer(service, event, *event.answer);
  Briefing briefing;
  visit_owner(engine, [&](Scene& scene) {
    briefing = brief_management(scene, service.account, event);
    index_management(scene, service.account, event);
  });
  const auto said = engine.host().run_session({{"event", event.number},
                                               {"system", briefing.system},
                                               {"message", briefing.message},
                                               {"timeout_ms", std::chrono::milliseconds(kManagementTimeout)}});
  if (!said && !manage_without_session(engine, service, event)) return EventState::waiting;
  // What a Management turn says is private, so even an event that takes a reply gets none.
  Event handled = event;
  handled.answer = Answer{.silence = "no_reply_token"};
  visit_owner(engine, [&](Scene& scene) { save_progress(scene.db, handled); });
  return deliver_answer(service, event, *handled.answer);
}

EventState run_conversation(Engine& engine, const Service& service, Event event) {
  // Only a delivery carries a peer's words.
  if (!event.delivery && !event.wants_answer) return EventState::done;
  if (event.answer) return deliver_answer(service, event, *event.answer);
  std::optional<Question> question;
  visit_owner(engine, [&](Scene& scene) { question = hear_peer(scene, service.account, event); });
  const Result<Answer> answer =
      question ? write_answer(service, event, *question) : Answer{.silence = "no_reply_token", .closes = true};
  // The service takes a silence as final, so it hears of a failure only when no attempt is left.
  if (!answer && event.attempts < kMostAttempts) return EventState::waiting;
  visit_owner(engine, [&](Scene& scene) {
    // The owner may have had everything forgotten meanwhile.
    if (!waiting_event(scene.db, event.number)) return;
    event.answer = record_answer(scene, service.account, event, answer.value_or(Answer{.silence = kModelFailed}));
    save_progress(scene.db, event);
    index_conversation(scene, service.account, event);
  });
  return event.answer ? deliver_answer(service, event, *event.answer) : EventState::done;
}

EventState run_turn(Engine& engine, const Service& service, const Event& event) {
  if (event.attempts > kMostAttempts) return EventState::failed;
  if (event.wants_acceptance && event.attempts == 1) accept_delivery(service, event);
  try {
    return event.for_management() ? run_management(engine, service, event) : run_conversation(engine, service, event);
  } catch (const Failure& failure) {
    engine.host().log(LogLevel::warning, std::string("a Claworld turn failed: ") + failure.what());
    return EventState::waiting;
  }
}

}  // namespace

bool work_once(Engine& engine) {
  const Service service = ClaworldPart::of(engine).service(engine);
  if (service.account.standing != Standing::on) return false;
  const Turn turn(engine);
  if (!turn.event) return false;
  const Event& event = *turn.event;
  const EventState state = run_turn(engine, service, event);
  visit_owner(engine, [&](Scene& scene) {
    if (!waiting_event(scene.db, event.number)) return;
    if (state == EventState::waiting && event.attempts < kMostAttempts)
      return postpone_event(scene.db, event, scene.now);
    finish_event(scene.db, event, state == EventState::done ? state : EventState::failed);
    if (state == EventState::done) return;
    journal(scene, {event.for_management() ? "management" : "conversation", "given_up", event.name, event.refs});
    if (event.attempts >= kMostAttempts) file_notice(scene, "claworld.given_up", false);
  });
  return true;
}

}  // namespace kith::claworld
