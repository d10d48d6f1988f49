#include "core/app/history/history.h"

#include "core/app/history/batches.h"
#include "core/app/reading/schedule.h"
#include "core/language/phrases.h"
#include "core/outreach/guard.h"
#include "core/person/question.h"
#include "core/runtime/calls.h"
#include "core/runtime/model_use.h"

namespace kith::history {

enum class Action { status, start, stop };
constexpr auto names_of(Action /*unused*/) { return names("status", "start", "stop"); }

struct HistoryArguments {
  Action action = Action::status;
};
KITH_JSON(HistoryArguments, action)

namespace {

/// The owner is asked for consent whenever the cost is shown to them.
constexpr Question kConsentQuestion{{"history.offered"}, 3, Hours(24)};
constexpr size_t kProblemsShown = 3;

/// What shows that the owner has agreed to the cost.
enum class Consent { given, by_command, by_answer };

bool has_agreed(const PersonContext& person, Consent consent) {
  switch (consent) {
    case Consent::given: return true;
    case Consent::by_command: return kConsentQuestion.accepts_command(person);
    case Consent::by_answer: return kConsentQuestion.accepts_answer(person);
  }
  return false;
}

bool can_start(const Progress& progress) {
  return progress.state != State::reading && progress.state != State::finished;
}

std::string progress_line(const PersonContext& person, const Progress& progress) {
  return person.say("history.state." + name(progress.state),
                    {{"read", std::to_string(progress.passages_read)},
                     {"total", std::to_string(progress.passages_read + progress.passages_left)},
                     {"notes", std::to_string(progress.notes.size())},
                     {"tokens", std::to_string(progress.tokens)}});
}

std::string offer_text(const PersonContext& person, const Estimate& estimate) {
  Strings lines{person.say(estimate.passages == 0 ? "history.nothing" : "history.offer",
                           {{"messages", std::to_string(estimate.messages)},
                            {"files", std::to_string(estimate.files)},
                            {"calls", std::to_string(estimate.calls)},
                            {"tokens", std::to_string((estimate.tokens + 999) / 1000 * 1000)}})};
  for (size_t i = 0; i < std::min(estimate.problems.size(), kProblemsShown); ++i)
    lines.push_back(person.say("history.skipped", {{"cause", outreach::defuse(estimate.problems[i], {})}}));
  return join(lines, "\n");
}

void stop_reading(PersonContext& person) {
  Progress progress = person.load(kProgress);
  if (progress.state != State::reading) return;
  progress.state = State::stopped;
  ++progress.attempt;
  person.save(kProgress, progress);
}

/// One request of the tool or of the command. It counts what there is to read first, and then acts in a transaction.
class Request {
 public:
  Request(Runtime& runtime, const std::string& person_id, Action action) : runtime_(runtime), action_(action) {
    Progress progress;
    Zone zone;
    runtime.preview(person_id, [&](Transaction& tx) {
      progress = tx.person.load(kProgress);
      before_ = progress.before = progress.state == State::not_started ? tx.person.now : progress.before;
      zone = tx.person.zone();
    });
    if (person_id == kOwner && action != Action::stop && can_start(progress))
      estimate_ = estimate_rest(runtime, progress, zone);
  }

  /// Gives the words for the owner.
  Result<std::string> carry_out(PersonContext& person, Consent consent) const {
    if (!person.is_owner()) return fail(Code::forbidden, person.say("history.owner_only"));
    if (action_ == Action::stop) stop_reading(person);
    Progress progress = person.load(kProgress);
    if (!estimate_ || !can_start(progress)) return progress_line(person, progress);
    if (!*estimate_) return fail(Code::host, person.say("history.unreadable"));
    const Estimate& estimate = **estimate_;
    if (!reading_is_on(runtime_, person)) return invalid(person.say("history.reading_off"));
    if (!runtime_.host().has_model()) return fail(Code::host, person.say("history.no_model"));

    if (action_ == Action::start && estimate.passages > 0 && has_agreed(person, consent)) {
      progress.state = State::reading;
      progress.before = before_;
      progress.next_at = person.now;
      progress.failures_in_a_row = 0;
      progress.passages_left = estimate.passages;
      person.save(kProgress, progress);
      person.erase(kConsentQuestion.document);
      return person.say("history.started");
    }
    // If the agent asks for the estimate again after the owner has said yes, asking anew would cancel that yes.
    if (!kConsentQuestion.accepts_answer(person)) kConsentQuestion.ask(person);
    const std::string so_far = progress.state == State::not_started ? "" : progress_line(person, progress) + "\n";
    return so_far + offer_text(person, estimate);
  }

  Json estimate() const { return estimate_ && *estimate_ ? Json(**estimate_) : Json(); }

 private:
  Runtime& runtime_;
  Action action_;
  Instant before_;
  std::optional<Result<Estimate>> estimate_;
};

Result<Json> history_tool(const ToolCall& call, const HistoryArguments& args) {
  const Request request(call.runtime, *call.caller.person_id, args.action);
  const Consent consent = call.caller.role == Role::agent ? Consent::by_answer : Consent::given;
  return call.transact([&](Transaction& tx) {
    return request.carry_out(tx.person, consent).map([&](const std::string& text) {
      const Progress progress = tx.person.load(kProgress);
      return Json{{"state", progress.state},        {"text", text},
                  {"estimate", request.estimate()}, {"read", progress.passages_read},
                  {"left", progress.passages_left}, {"notes", progress.notes.size()},
                  {"tokens", progress.tokens}};
    });
  });
}

CommandReply history_command(const CommandCall& call) {
  const auto action = named<Action>(value_of("history.action", fold(call.arguments)).value_or("status"));
  const Request request(call.runtime, *call.caller.person_id, action);
  return call.transact([&](Transaction& tx) { return request.carry_out(tx.person, Consent::by_command); });
}

class PendingBatches final : public BackgroundWork {
 public:
  std::optional<Instant> next_due(store::Database& db) override {
    const Progress progress = store::load(db, kOwner, kProgress);
    return progress.state == State::reading ? std::optional(progress.next_at) : std::nullopt;
  }

  void run(Runtime& runtime) override {
    bool pending = false;
    runtime.read_database([&](store::Database& db) { pending = next_due(db).has_value(); });
    if (pending) read_next_batch(runtime);
  }
};

std::string history_status_line(Transaction& tx) {
  const Progress progress = tx.person.load(kProgress);
  return progress.state == State::reading || progress.state == State::failed ? progress_line(tx.person, progress) : "";
}

}  // namespace

void register_history(Runtime& runtime) {
  Registry& registry = runtime.registry();
  registry.add_tool<HistoryArguments>("kith_history", history_tool);
  registry.commands["/care history"] = history_command;
  registry.status_lines.emplace_back(history_status_line);
  registry.background_work.emplace_back("reading the past", std::make_shared<PendingBatches>());
  // The passages that are still unread may mention the forgotten subject, so the owner has to agree again before more
  // is read.
  registry.subscribe<SubjectForgotten>(
      [](Transaction& tx, const SubjectForgotten& /*event*/) { stop_reading(tx.person); });
  registry.subscribe<ClockWentBack>([](Transaction& tx, const ClockWentBack& /*event*/) {
    auto progress = tx.person.find(kProgress);
    if (!progress) return;
    progress->next_at = tx.person.now;
    tx.person.save(kProgress, *progress);
  });
}

}  // namespace kith::history
