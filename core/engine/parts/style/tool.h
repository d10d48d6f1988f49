#pragma once

#include "core/engine/tools.h"
#include "core/style/state.h"

namespace kith::style {

Result<Json> style_tool(const Call& call);
/// The results of its actions `status` and `forget`.
Json list_styles(const Scene& scene);
Json forget_style(Scene& scene, const std::string& channel);

/// Every message of the user's, with the result of `intercept_message`.
void hear_turn(Scene& scene, const Text& message, const Json& turn);

/// Takes the call's answer, if it has one. `own` chooses the consent to keep messages to the agent.
Json consent_of(const Call& call, Scene& scene, bool own = false);

/// The action `learn` for one channel, and for every channel that is ready.
Result<Json> learn_action(const Call& call, const std::string& channel);
Result<Json> learn_all_action(const Call& call);

/// What came of a run.
struct Outcome {
  /// False if no sample was of use, which leaves an earlier style as it was.
  bool trained = false;
  LeftOut left_out;
};

/// Learns a channel from the call's samples and files, or else from those kept from last time. The caller has seen to
/// consent. It waits on the model, with nothing locked.
Outcome learn(const Call& call, const std::string& channel);

inline bool brings_samples(const Call& call) { return call.args.contains("samples") || call.args.contains("files"); }

}  // namespace kith::style
