#include "core/features/companion/feature.h"

#include "core/features/companion/actions.h"
#include "core/features/companion/age.h"
#include "core/features/companion/commands.h"
#include "core/features/companion/conversation.h"
#include "core/features/companion/greeting_prompt.h"
#include "core/features/companion/greetings.h"
#include "core/features/companion/persona_files.h"
#include "core/features/companion/status.h"
#include "core/runtime/calls.h"
#include "core/runtime/findings.h"

namespace kith::companion {
namespace {

void remove_exported_files(const Path& workspace) {
  for (const auto shape : kExportedShapes) std::filesystem::remove(shape_file(workspace, shape));
}

/// The block in `SOUL.md` and the exported files. Both only repeat the database, so an export holds neither.
class WorkspaceFiles final : public PersonalFiles {
 public:
  Json export_files(Runtime& /*runtime*/, const std::string& /*person_id*/) override { return {}; }
  void restore_files(Runtime& runtime, const std::string& person_id, const Json& /*files*/) override {
    runtime.transact(person_id, [](Transaction& tx) { companion_of(tx).update_soul(); });
  }
  void remove_files(Runtime& runtime, const std::string& person_id) override {
    if (person_id != kOwner) return;
    remove_soul_block(runtime.folders().workspace);
    remove_exported_files(runtime.folders().workspace);
  }
};

Result<Json> run_tool(const ToolCall& call, const Request& request) {
  return call.transact([&](Transaction& tx) -> Result<Json> {
    Companion& companion = companion_of(tx);
    if (auto done = perform(companion, request, call.caller.role); !done) return tl::unexpected(done.error());
    if (request.action == Action::personas) return personas_of(companion);
    if (request.action == Action::memories) return companion.keepsakes().describe(companion.bond);
    if (request.action == Action::export_data) return export_shapes(companion);
    // Loading may have advanced the stage. Once the user has been shown that, it has to count from today.
    if (request.action == Action::status && companion.enabled) companion.save();
    return status_of(companion);
  });
}

void follow_message(Transaction& tx, const UserMessage& message, Seconds notice_every) {
  check_for_minor(tx, message.text.folded());
  Companion& companion = companion_of(tx);
  if (!companion.enabled) return;
  if (const auto birthday = spoken_birthday(tx.person, message.text.folded()))
    require(remember_birthday(tx, companion.keepsakes(), *birthday));
  const int limit = companion.daily_limit();
  converse(companion, message.text, message.outcome.gravity, notice_every);
  follow_for_greetings(companion, message);
  if (companion.daily_limit() == limit) return companion.save();
  replan(companion);
}

void forget_subject(Transaction& tx, const SubjectForgotten& event) {
  Companion& companion = companion_of(tx);
  if (companion.seed == 0) return;
  const size_t erased =
      std::erase_if(companion.keepsakes().memories, [&](const Memory& each) { return event.mentions(each.text); });
  std::erase_if(companion.profile.corrections, [&](const auto& each) { return event.mentions(each.second); });
  std::erase_if(companion.profile.interests, [&](const auto& each) { return event.mentions(each.first); });
  if (event.mentions(companion.nickname)) companion.nickname.clear();
  companion.save();
  if (erased == 0) return;
  event.erased.push_back(tx.person.say("companion.erased", {{"n", std::to_string(erased)}}));
  tx.person.effects.emplace_back([workspace = tx.person.workspace()] { remove_exported_files(workspace); });
}

void replan_if_on(Transaction& tx) {
  if (Companion& companion = companion_of(tx); companion.enabled) replan(companion);
}

void subscribe_to_events(Registry& registry, Seconds notice_every) {
  registry.subscribe<UserMessage>(
      [notice_every](Transaction& tx, const UserMessage& message) { follow_message(tx, message, notice_every); });
  registry.subscribe<SessionStarted>([](Transaction& tx, const SessionStarted& /*event*/) { replan_if_on(tx); });
  registry.subscribe<SettingsChanged>([](Transaction& tx, const SettingsChanged& /*event*/) { replan_if_on(tx); });
  registry.subscribe<ClockWentBack>([](Transaction& tx, const ClockWentBack& /*event*/) {
    withdraw_greetings(tx.person);
    replan_if_on(tx);
  });
  registry.subscribe<MessagesStopped>([](Transaction& tx, const MessagesStopped& /*event*/) {
    if (Companion& companion = companion_of(tx); companion.enabled)
      require(perform(companion, {.action = Action::stop}, Role::user));
  });
  registry.subscribe<SubjectForgotten>(forget_subject);
}

void register_persona_files(Registry& registry) {
  const auto files = std::make_shared<PersonaFiles>();
  registry.file_loaders.emplace_back([files](Runtime& runtime, const std::string& person_id) {
    files->refresh(person_id, runtime.folders().workspace_of(person_id));
  });
  registry.subscribe<TransactionBegan>([files](Transaction& tx, const TransactionBegan& /*event*/) {
    tx.state<LoadedPersonas>().personas = files->of(tx.person.id);
  });
  registry.health_checks.emplace_back([files](Runtime& runtime, DoctorOptions /*options*/, Findings& findings) {
    const std::string owner(kOwner);
    files->refresh(owner, runtime.folders().workspace);
    const auto personas = files->of(owner);
    for (const auto& fault : personas->faults()) findings.add("persona", Severity::warn, "persona", {{"fault", fault}});
  });
}

/// A source of text that says nothing while companion mode is off.
std::function<std::string(Transaction&)> while_on(std::string (*text)(const Companion&)) {
  return [text](Transaction& tx) { return companion_of(tx).enabled ? text(companion_of(tx)) : std::string(); };
}

}  // namespace

void register_feature(Runtime& runtime) {
  Registry& registry = runtime.registry();
  register_persona_files(registry);
  subscribe_to_events(registry,
                      hours(runtime.config().value("companion", Json::object()).value("ai_notice_hours", 0.0)));
  register_commands(registry);
  register_greetings(registry);
  registry.add_tool<Request>("kith_companion", run_tool);
  register_page(registry);
  registry.stable_context.push_back(while_on(persona_block));
  registry.voices.push_back(while_on(wording_voice));
  registry.farewells.push_back(while_on([](const Companion& companion) { return companion.direction("farewell"); }));
  registry.personal_files["companion"] = std::make_shared<WorkspaceFiles>();
}

}  // namespace kith::companion
