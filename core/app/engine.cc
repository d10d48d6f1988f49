#include "core/app/engine.h"
#include "core/app/forgotten_subject.h"

#include "core/app/history/history.h"
#include "core/app/import/feature.h"
#include "core/app/reading/reading.h"
#include "core/app/recovery.h"
#include "core/app/restoring.h"
#include "core/app/services.h"
#include "core/base/attempt.h"
#include "core/base/utf8.h"
#include "core/features/claworld/feature.h"
#include "core/features/companion/feature.h"
#include "core/features/followup/calendar/feature.h"
#include "core/features/followup/feature.h"
#include "core/features/memory/feature.h"
#include "core/features/style/feature.h"
#include "core/runtime/calls.h"
#include "core/runtime/tool_manifests.h"

namespace kith {
namespace {

/// The doctor needs to know roughly when a hook last fired, which is not worth a write on every turn.
constexpr Minutes kHookNotedEvery{5};

/// The order decides which rule sees a message first, and in which order the lines of a prompt or a status stand.
void register_everything(Runtime& runtime, bool recovered) {
  register_turn(runtime);
  register_personal_data(runtime);
  register_settings(runtime);
  register_hard_spells(runtime);
  register_boundaries(runtime);
  followup::register_feature(runtime);
  followup::register_calendars(runtime);
  companion::register_feature(runtime);
  memory::register_feature(runtime);
  style::register_feature(runtime);
  claworld::register_feature(runtime);
  importer::register_feature(runtime);
  reading::register_reading(runtime);
  history::register_history(runtime);
  register_danger(runtime);
  register_delivery(runtime);
  register_outreach_tools(runtime);
  register_reconciler(runtime);
  register_withdrawal(runtime);
  register_forgotten_subject(runtime.registry());
  register_commands(runtime);
  register_status(runtime);
  register_page(runtime);
  register_setup_steps(runtime);
  register_doctor(runtime, recovered);
}

bool only_reads(std::string_view tool, const Json& args) {
  return tool == "kith_status" || (tool == "kith_data" && args.contains("action") && args["action"] == "export");
}

}  // namespace

Engine::Engine(const Json& options, std::unique_ptr<Host> host)
    : recovered_(options.is_object() && options.value("repair", Json()) == true &&
                 recover_database(folders_from(options).data, host->now())),
      runtime_(options, std::move(host)) {
  register_everything(runtime_, recovered_);
  bool unsettled = false;
  runtime_.read_database([&](store::Database& db) {
    const auto recovery = last_recovery(db);
    unsettled = recovery && !recovery->settled;
  });
  if (unsettled) settle_recovery(runtime_);
}

Result<Json> Engine::call(std::string_view tool, const Json& args, const Caller& caller) {
  auto result = attempt([&] { return run_tool(tool, args, caller); }).and_then([](Result<Json> own) { return own; });
  if (!result) log_failure(tool, result.error());
  return result;
}

Result<Json> Engine::run_tool(std::string_view tool_name, const Json& args, const Caller& caller) {
  const ToolManifest* tool = find_tool_manifest(tool_name);
  if (!tool) return fail(Code::not_found, "there is no tool named \"" + shorten(tool_name, 60) + "\"");
  if (caller.role < tool->least_role) return fail(Code::forbidden, tool->name + " is not for this caller");
  if (const std::string cause = runtime_.unwritable(); cause.empty()) {
    resume_restoring(runtime_);
  } else if (!only_reads(tool_name, args)) {
    return fail(Code::storage, cause);
  }
  if (!caller.hook.empty()) note_hook(caller.hook);
  if (!caller.person_id && (!tool->for_anyone || caller.role == Role::agent))
    return fail(Code::forbidden, say(Language::en, "care.refused"));
  if (auto valid = tool->check(args); !valid) return tl::unexpected(valid.error());
  return runtime_.registry().tools.at(tool->name)({runtime_, caller}, args);
}

void Engine::note_hook(const std::string& hook) {
  runtime_.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    if (std::chrono::abs(now - hooks_noted_[hook]) < kHookNotedEvery) return;
    hooks_noted_[hook] = now;
    auto fired = store::load(db, store::kWholeAgent, kHooksFired);
    fired[hook] = now;
    store::save(db, store::kWholeAgent, kHooksFired, fired);
  });
}

void Engine::log_failure(std::string_view tool, const Error& error) {
  if (error.code != Code::storage && error.code != Code::newer_version && error.code != Code::internal) return;
  {
    // The host calls every few seconds, and a lasting fault would fill its log.
    const std::lock_guard lock(failure_mutex_);
    if (std::exchange(last_failure_, error.message) == error.message) return;
  }
  runtime_.log().failed(tool, error);
}

}  // namespace kith
