#include "core/features/claworld/turns.h"

#include "core/base/attempt.h"
#include "core/features/claworld/client.h"
#include "core/features/claworld/conversation.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/inbox.h"
#include "core/features/claworld/management.h"
#include "core/features/claworld/reporting.h"
#include "core/features/claworld/routine.h"
#include "core/features/claworld/session_index.h"
#include "core/features/claworld/tools.h"
#include "core/language/phrases.h"

namespace kith::claworld {
namespace {

constexpr Minutes kManagementTimeout{5};
constexpr const char* kModelFailed = "runtime_failed_before_reply";

/// Takes the next event that is due, and keeps its lane busy for as long as this object lives.
class HeldLane {
 public:
  explicit HeldLane(Client& client) : client_(client) {}
  HeldLane(const HeldLane&) = delete;
  HeldLane& operator=(const HeldLane&) = delete;
  ~HeldLane() {
    const std::lock_guard lock(client_.lanes_mutex);
    if (event) client_.busy_lanes.erase(event->lane());
  }

  void take_next() {
    client_.runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
      const std::lock_guard lock(client_.lanes_mutex);
      event = take_event(db, client_.busy_lanes, now);
      if (event) client_.busy_lanes.insert(event->lane());
    });
  }

  std::optional<Event> event;

 private:
  Client& client_;
};

EventState deliver_answer(const Service& service, const Event& event, const Answer& answer) {
  if (!event.wants_answer) return EventState::done;
  const ToolResult sent = send_answer(service, event, answer);
  if (sent) return answer.silence == kModelFailed ? EventState::failed : EventState::done;
  return sent.error().in_doubt() || sent.error().status == 429 ? EventState::waiting : EventState::failed;
}

std::optional<Event> as_stored(Runtime& runtime, const Event& event) {
  std::optional<Event> stored;
  runtime.read_database([&](store::Database& db) { stored = waiting_event(db, event.number); });
  return stored;
}

/// A model that called no tool and only wrote about the event has not dealt with it.
bool session_dealt_with(Runtime& runtime, const Event& event, const std::string& said) {
  const std::string words(trim(phrase("claworld.thinking").replace(said, "")));
  if (words.empty() || phrase("claworld.done").in(words) || phrase("claworld.no_reply").in(words)) return true;
  const auto stored = as_stored(runtime, event);
  return stored && stored->called_tool;
}

/// Runs the turn through plain model calls when the host's session has failed. A host that cannot limit a session's
/// tools fails before it asks any model.
bool manage_without_session(const Client& client, const Service& service, const Event& event) {
  if (!as_stored(client.runtime, event)) return false;
  // The briefing is made again, so that its journal shows whatever the session did before it failed.
  const Briefing briefing = brief_management(client.runtime, service.account, event);
  const auto run = [&](const std::string& tool, const Json& args) {
    return act_for_event(client, event.number, tool, args);
  };
  const auto end = manage_stepwise(client.runtime.host(), briefing, management_tools(), run);
  if (end != StepsEnd::named_no_tool) return end.has_value();
  // Any model may miss the form once, so the routine is for one that misses it on a later attempt.
  if (event.attempts == 1) return false;
  manage_by_routine(client.runtime, event, run);
  return true;
}

EventState run_management(const Client& client, const Service& service, const Event& event) {
  if (event.answer) return deliver_answer(service, event, *event.answer);
  Runtime& runtime = client.runtime;
  const Briefing briefing = brief_management(runtime, service.account, event);
  with_owner(runtime, [&](PersonContext& person) { index_management(person, service.account, event); });
  const auto said = runtime.host().run_session({{"event", event.number},
                                                {"system", briefing.system},
                                                {"message", briefing.message},
                                                {"timeout_ms", std::chrono::milliseconds(kManagementTimeout)}});
  const bool dealt_with = said && session_dealt_with(runtime, event, *said);
  if (!dealt_with && !manage_without_session(client, service, event)) return EventState::waiting;
  // What a Management turn says is private, so even an event that takes a reply gets none.
  Event handled = event;
  handled.answer = Answer{.silence = "no_reply_token"};
  with_owner(runtime, [&](PersonContext& person) { save_progress(person.db, handled); });
  return deliver_answer(service, event, *handled.answer);
}

EventState run_conversation(Runtime& runtime, const Service& service, Event event) {
  // Only a delivery carries a peer's words.
  if (!event.delivery && !event.wants_answer) return EventState::done;
  if (event.answer) return deliver_answer(service, event, *event.answer);
  const Result<Profile> profile = attempt([&] { return read_profile(runtime.folders().workspace); });
  std::optional<ChatPrompt> question;
  with_owner(runtime,
             [&](PersonContext& person) { question = record_peer_turn(person, service.account, event, profile); });
  const Result<Answer> answer =
      question ? write_answer(service, event, *question) : Answer{.silence = "no_reply_token", .closes = true};
  // The service treats a silence as our final answer, so a failure is reported to it only after the last attempt.
  if (!answer && event.attempts < kMostAttempts) return EventState::waiting;
  with_owner(runtime, [&](PersonContext& person) {
    // The owner may have had everything forgotten meanwhile.
    if (!waiting_event(person.db, event.number)) return;
    event.answer = record_answer(person, service.account, event, answer.value_or(Answer{.silence = kModelFailed}));
    save_progress(person.db, event);
    index_conversation(person, service.account, event);
  });
  return event.answer ? deliver_answer(service, event, *event.answer) : EventState::done;
}

EventState run_turn(const Client& client, const Service& service, const Event& event) {
  if (event.attempts > kMostAttempts) return EventState::failed;
  if (event.wants_acceptance && event.attempts == 1) accept_delivery(service, event);
  const auto state = attempt([&] {
    return event.for_management() ? run_management(client, service, event)
                                  : run_conversation(client.runtime, service, event);
  });
  if (!state) client.runtime.log().failed("a Claworld turn", state.error());
  return state.value_or(EventState::waiting);
}

}  // namespace

bool work_once(Client& client) {
  Runtime& runtime = client.runtime;
  const Service service = client.service();
  if (service.account.availability != Availability::on) return false;
  HeldLane lane(client);
  lane.take_next();
  if (!lane.event) return false;
  const Event& event = *lane.event;
  const EventState state = run_turn(client, service, event);
  with_owner(runtime, [&](PersonContext& person) {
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
