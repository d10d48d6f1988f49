#pragma once

#include "core/features/style/arguments.h"
#include "core/features/style/consent.h"
#include "core/runtime/calls.h"

// The actions of `kith_style`. Each reads files before or after its transactions, and never inside one.
namespace kith::style {

enum class ActionStatus { needs_consent, allowed, declined, needs_samples, no_samples, trained, failed };
constexpr auto names_of(ActionStatus /*unused*/) {
  return names("needs_consent", "allowed", "declined", "needs_samples", "no_samples", "trained", "failed");
}

/// The result of `consent`, `sources` or `learn`.
struct ActionResult {
  ActionStatus status = ActionStatus::allowed;
  std::string text;
  /// Further members of the tool's result, which only the caller of the tool reads.
  Json details = Json::object();

  Json describe() const;
};

/// Runs `work` for the caller in one transaction, and returns what it gives.
template <typename Work>
auto with_person(const ToolCall& call, Work work) {
  std::invoke_result_t<Work, Transaction&> result;
  require(call.transact([&](Transaction& tx) -> Result<Json> {
    result = work(tx);
    return Json();
  }));
  return result;
}

/// Takes the answer, if the call has one. The result's text is the question if the user has yet to answer it.
ActionResult consent_action(const ToolCall& call, ConsentFor source, std::optional<bool> answer);
ActionResult sources_action(const ToolCall& call, const StyleArguments& args);
/// How the agent can fetch the channel's samples, or nothing if it is known that it cannot.
std::optional<std::string> way_to_collect(const ToolCall& call, const StyleArguments& args, const std::string& channel);

/// Gives the prompt for drafting. It asks the user nothing, and reads no samples without their recorded consent.
Json get_action(const ToolCall& call, const StyleArguments& args, const std::string& channel);
Result<Json> check_action(const ToolCall& call, const StyleArguments& args, const std::string& channel);

ActionResult learn_action(const ToolCall& call, const StyleArguments& args, const std::string& channel);
/// Learns the channels that the call lists, or else every channel that is ready.
ActionResult learn_all_action(const ToolCall& call, const StyleArguments& args);

}  // namespace kith::style
