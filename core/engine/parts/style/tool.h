#pragma once

#include "core/engine/tools.h"
#include "core/style/state.h"

namespace kith::style {

Result<Json> style_tool(const Call& call);
/// The results of its actions `status` and `forget`.
Json list_styles(const Scene& scene);
Json forget_style(Scene& scene, const std::string& channel);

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
