#pragma once

#include "core/features/style/state.h"
#include "core/runtime/part.h"

namespace kith::style {

Result<Json> style_tool(const ToolCall& call);
/// The results of its actions `status` and `forget`.
Json list_styles(const PersonContext& person);
Json forget_style(PersonContext& person, const std::string& channel);

/// Every message of the user's, with the result of `intercept_message`.
void hear_turn(PersonContext& person, const Text& message, const Json& turn);

/// Takes the call's answer, if it has one. `own` chooses the consent to keep messages to the agent.
Json consent_of(const ToolCall& call, PersonContext& person, bool own = false);

/// The action `learn` for one channel, and for every channel that is ready.
Result<Json> learn_action(const ToolCall& call, const std::string& channel);
Result<Json> learn_all_action(const ToolCall& call);

/// What came of a run.
struct Outcome {
  /// False if no sample was of use, which leaves an earlier style as it was.
  bool trained = false;
  LeftOut left_out;
};

/// Learns a channel from the call's samples and files, or else from those kept from last time. The caller has seen to
/// consent. It waits on the model, with nothing locked.
Outcome learn(const ToolCall& call, const std::string& channel);

inline bool brings_samples(const ToolCall& call) {
  return call.args.contains("samples") || call.args.contains("files");
}

}  // namespace kith::style
