#include "core/app/reading/reading.h"

#include "core/app/reading/answer.h"
#include "core/app/reading/notices.h"
#include "core/app/reading/prompt.h"
#include "core/language/tokens.h"
#include "core/runtime/journal.h"
#include "core/runtime/model_use.h"

namespace kith::reading {
namespace {

/// A thinking model spends most of this before it answers.
constexpr int kReadingMaxTokens = 6000;

/// Set when the next reading does not have to wait for a quiet spell.
constexpr store::Document<bool> kSessionEnded{"reading.session_ended"};

Options options_of(const Runtime& runtime) { return runtime.config().value("reading", Json::object()).get<Options>(); }

bool left_undone(const PersonContext& person, const Turn& turn) {
  if (turn.is_read) return false;
  if (turn.possible_risk || !turn.handed_over) return turn.possible_risk;
  const auto done = changes_from_turn(person, turn.number);
  return std::none_of(done.begin(), done.end(),
                      [](const JournalEntry& entry) { return entry.reader == Reader::agent; });
}

/// How much depends on the unread turns, which matters again when a first attempt has failed.
Urgency urgency_of_backlog(const PersonContext& person) {
  const auto turns = turns_for_reading(person);
  if (std::any_of(turns.begin(), turns.end(), [&](const Turn& turn) { return left_undone(person, turn); }))
    return Urgency::now;
  return person.load(kSessionEnded) ? Urgency::soon : Urgency::routine;
}

/// Sets when the unread turns are next looked at, and returns that time. Nothing means that none is left.
std::optional<Instant> replan(Runtime& runtime, PersonContext& person) {
  cancel_look(person);
  expire_turns(person);
  const int unread = count_unread(person);
  if (unread == 0 || !reading_is_on(runtime, person) || !runtime.host().has_model()) return std::nullopt;
  const Urgency urgency = urgency_of_backlog(person);
  Instant at = earliest_reading(person, options_of(runtime), urgency);
  if (urgency == Urgency::routine && unread < kTurnsBeforeReading && person.presence.spoke_at <= person.now)
    at = std::max(at, person.presence.spoke_at.value_or(person.now) + kQuietBeforeReading);
  plan_look(person, at);
  return at;
}

void keep_user_message(Runtime& runtime, PersonContext& person, const UserMessage& message) {
  if (message.outcome.crisis || message.outcome.was_command || !reading_is_on(runtime, person)) return;
  keep_turn(person, message.text.original(), message.outcome);
  if (!runtime.host().has_model()) return;
  const bool may_be_urgent = message.outcome.handed_over || message.outcome.possible_risk;
  const Instant allowed =
      earliest_reading(person, options_of(runtime), may_be_urgent ? Urgency::now : Urgency::routine);
  // A check that is already planned keeps its time, which saves moving the host's job on every message.
  plan_look(person, std::max(allowed, person.now + kQuietBeforeReading));
}

void keep_agent_reply(Runtime& runtime, PersonContext& person, const AgentReply& reply) {
  keep_reply(person, reply.text.original());
  if (runtime.host().has_model() && count_unread(person) >= kTurnsBeforeReading) replan(runtime, person);
}

class PendingReadings final : public BackgroundWork {
 public:
  std::optional<Instant> next_due(store::Database& db) override { return next_look(db); }

  void run(Runtime& runtime) override {
    Strings people;
    runtime.with_database(
        [&](store::Database& db, Instant now, Random& /*random*/) { people = people_to_look_at(db, now); });
    for (const auto& person_id : people) {
      std::optional<Urgency> due;
      runtime.transact(person_id, [&](Transaction& tx) {
        if (replan(runtime, tx.person) == tx.person.now) due = urgency_of_backlog(tx.person);
      });
      if (due) read_now(runtime, person_id, *due);
    }
  }
};

std::string status_line(const Runtime& runtime, const PersonContext& person) {
  if (!reading_is_on(runtime, person)) return person.say("reading.status.off");
  const DayUsage today = usage_today(person);
  if (failures_in_a_row(person) > 0)
    return person.say("reading.status.failing", {{"n", std::to_string(count_unread(person))}});
  if (usage_by_day(person).empty()) return {};
  return person.say("reading.status", {{"n", std::to_string(today.readings)},
                                       {"limit", std::to_string(options_of(runtime).daily_limit)},
                                       {"tokens", std::to_string(today.tokens)}});
}

}  // namespace

void register_reading(Runtime& runtime) {
  Registry& registry = runtime.registry();
  registry.subscribe<UserMessage>(
      [&runtime](Transaction& tx, const UserMessage& message) { keep_user_message(runtime, tx.person, message); });
  registry.subscribe<AgentReply>(
      [&runtime](Transaction& tx, const AgentReply& reply) { keep_agent_reply(runtime, tx.person, reply); });
  registry.subscribe<SessionStarted>(
      [&runtime](Transaction& tx, const SessionStarted& /*event*/) { read_soon(runtime, tx.person); });
  registry.subscribe<ClockWentBack>(
      [&runtime](Transaction& tx, const ClockWentBack& /*event*/) { replan(runtime, tx.person); });
  registry.status_lines.emplace_back([&runtime](Transaction& tx) { return status_line(runtime, tx.person); });
  registry.background_work.emplace_back("the reading", std::make_shared<PendingReadings>());
  register_notices(registry);
}

bool read_now(Runtime& runtime, const std::string& person_id, Urgency urgency) {
  if (!runtime.host().has_model()) return false;
  Completion request{.purpose = "reading",
                     .system = instructions(runtime.registry()),
                     .max_tokens = kReadingMaxTokens,
                     .temperature = 0,
                     .timeout = kReadingTimeout};
  Shown shown;
  runtime.transact(person_id, [&](Transaction& tx) {
    PersonContext& person = tx.person;
    expire_turns(person);
    if (count_unread(person) == 0 || !reading_is_on(runtime, person)) return;
    if (earliest_reading(person, options_of(runtime), urgency) > person.now) return void(replan(runtime, person));
    shown.turns = turns_for_reading(person);
    for (const JournalEntry& entry : latest_changes(person, 1)) shown.last_change = entry.id;
    request.prompt = transcript(person, shown.turns);
    person.erase(kSessionEnded);
    begin_attempt(person, estimate_tokens(request.system) + estimate_tokens(request.prompt));
  });
  if (shown.turns.empty()) return false;

  Strings words;
  for (const Turn& turn : shown.turns) {
    if (!turn.is_read) words.push_back(turn.text);
  }
  shown.brief = build_brief(runtime, {person_id, BriefRequest::Purpose::reading, join(words, "\n")});
  request.prompt = shown.brief.text + request.prompt;
  const auto answer = runtime.host().complete(request);
  const auto changes = answer ? changes_in_answer(*answer) : std::nullopt;

  size_t dropped = 0;
  runtime.transact(person_id, [&](Transaction& tx) {
    // Someone who was forgotten meanwhile has no record of this attempt, and must not get one.
    if (usage_by_day(tx.person).empty()) return;
    end_attempt(tx.person, changes.has_value(),
                estimate_tokens(shown.brief.text) + estimate_tokens(answer.value_or("")));
    if (changes) dropped = apply_answer(tx, shown, *changes);
    replan(runtime, tx.person);
  });
  if (answer && !changes) runtime.log().warning("the model's answer to a reading was unusable; it will be asked again");
  if (dropped > 0) runtime.log().info("a reading proposed " + std::to_string(dropped) + " changes that failed a check");
  return true;
}

bool needs_reading_now(const PersonContext& person) {
  const auto turn = find_turn(person, person.presence.turn);
  return turn && left_undone(person, *turn);
}

void read_soon(Runtime& runtime, PersonContext& person) {
  if (count_unread(person) == 0) return;
  person.save(kSessionEnded, true);
  replan(runtime, person);
}

Json describe_reading(const Runtime& runtime, const PersonContext& person) {
  Json days = Json::array();
  for (const DayUsage& day : usage_by_day(person)) {
    days.push_back(
        {{"day", format_day(day.day)}, {"readings", day.readings}, {"failures", day.failures}, {"tokens", day.tokens}});
  }
  return {{"enabled", reading_is_on(runtime, person)},
          {"daily_limit", options_of(runtime).daily_limit},
          {"unread", count_unread(person)},
          {"days", days}};
}

}  // namespace kith::reading
