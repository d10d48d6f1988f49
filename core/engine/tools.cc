#include "core/engine/tools.h"

#include "core/base/resources.h"
#include "core/engine/personal_data.h"
#include "core/engine/routes.h"
#include "core/engine/wake_up.h"

namespace kith {
namespace {

using ToolTable = std::map<std::string, Tool, std::less<>>;

ToolTable load_tools() {
  ToolFunctions functions{
      {"agent_replied", agent_replied_tool},
      {"build_runtime_context", context_tool},
      {"complete", complete_tool},
      {"due", due_tool},
      {"frontstage_guard", guard_tool},
      {"host_report", host_report_tool},
      {"identify", identify_tool},
      {"intercept_message", intercept_tool},
      {"kith_command", command_tool},
      {"kith_data", data_tool},
      {"kith_doctor", doctor_tool},
      {"kith_setup", setup_tool},
      {"kith_status", status_tool},
      {"kith_track", track_tool},
      {"process_candidate_buffer", candidates_tool},
      {"reconcile", [](const Call& call) { return with_wake_up(call, reconcile_tool); }},
      {"render", [](const Call& call) { return with_wake_up(call, render_tool); }},
      {"session_start", session_start_tool},
      {"withdraw_jobs", withdraw_jobs_tool},
  };
  for (const auto more : {companion_tools, memory_tools, claworld_tools, style_tools, import_tools, overview_tools})
    functions.merge(more());
  ToolTable tools;
  for (const auto& file : resources_under("manifest/tools/")) {
    const Json manifest = Json::parse(file.bytes);
    const std::string name = manifest.at("name");
    const Json& parameters = manifest.at("parameters");
    tools[name] = {name, manifest.at("callers").get<Role>(), manifest.value("every_turn", false),
                   parameters.is_object() ? std::optional(Schema(parameters)) : std::nullopt, functions.at(name)};
  }
  return tools;
}

}  // namespace

Result<Json> Call::visit(const std::function<Result<Json>(Visit&)>& work) const {
  Json result;
  std::optional<std::vector<Note>> parting;
  engine.visit(*caller.person, [&](Visit& visit) {
    if (caller.role != Role::agent) note_route(visit.scene.db, caller);
    result = require(work(visit));
    if (visit.forgetting) parting = begin_forgetting(visit.scene);
  });
  if (parting) forget_person(engine, *caller.person, *parting);
  return result;
}

Result<> Tool::check(const Json& args) const {
  if (!args.is_object()) return invalid("the arguments must be a JSON object");
  return schema ? schema->check(args) : Result<>();
}

const Tool* find_tool(std::string_view name) {
  static const ToolTable& tools = keep(load_tools());
  const auto found = tools.find(name);
  return found == tools.end() ? nullptr : &found->second;
}

}  // namespace kith
