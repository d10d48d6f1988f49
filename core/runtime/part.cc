#include "core/runtime/part.h"

namespace kith {

void register_tools(Registry& registry, const ToolFunctions& tools) {
  for (const auto& tool : tools)
    registry.tools[tool.first] = [run = tool.second](const ToolCall& call, const Json&) { return run(call); };
}

void register_part(Runtime& runtime, const std::string& name, const std::shared_ptr<Part>& part,
                   const Strings& commands) {
  Registry& r = runtime.registry();
  runtime.parts[name] = part;
  r.plain_commands.emplace_back([part](Transaction& tx, const Text& text) { return part->obey(tx, text); });
  r.subscribe<UserMessage>(
      [part](Transaction& tx, const UserMessage& e) { part->hear(tx, e.text, describe(e.outcome)); });
  r.subscribe<AgentReply>([part](Transaction& tx, const AgentReply& e) { part->hear_answer(tx, e.text); });
  r.subscribe<SessionStarted>([part](Transaction& tx, const SessionStarted&) { part->start_session(tx); });
  r.subscribe<FactLearned>([part](Transaction& tx, const FactLearned& e) { part->keep_fact(tx, e); });
  r.subscribe<SettingsChanged>([part](Transaction& tx, const SettingsChanged&) { part->settings_changed(tx); });
  r.subscribe<ClockWentBack>([part](Transaction& tx, const ClockWentBack&) { part->settings_changed(tx); });
  r.subscribe<MessagesStopped>([part](Transaction& tx, const MessagesStopped&) { part->stop_messages(tx); });
  r.subscribe<PersonForgotten>(
      [part](Transaction& tx, const PersonForgotten&) { part->sign_out(tx.person.db, tx.person.id); });
  for (const auto& command : commands) {
    r.commands[command] = [part, command](const CommandCall& call) {
      return call.transact([&](Transaction& tx) { return *part->command(tx, command, call.arguments); });
    };
  }
  r.page_sections[name] = [part](const PageRequest& request) {
    Json args = static_cast<const PageQuery&>(request);
    std::erase_if(args.get_ref<Json::object_t&>(), [](const auto& each) { return each.second.is_null(); });
    return part->overview(Viewing{request, args});
  };
  r.status_lines.emplace_back([part](Transaction& tx) { return part->status(tx); });
  r.stable_context.emplace_back([part](Transaction& tx) { return part->stable_context(tx); });
  r.voices.emplace_back([part](Transaction& tx) { return part->voice(tx); });
  r.farewells.emplace_back([part](Transaction& tx) { return part->farewell(tx); });
  r.health_checks.emplace_back(
      [part](Runtime& rt, DoctorOptions o, Findings& f) { part->examine(rt, o.full, o.fix, f); });
  r.message_sources.push_back(part);
  r.background_work.emplace_back(name + " upkeep", part);
  r.personal_files[name] = part;
}

}  // namespace kith
