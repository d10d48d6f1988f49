#pragma once

#include "core/features/style/arguments.h"
#include "core/features/style/samples.h"
#include "core/runtime/calls.h"

namespace kith::style {

/// What came of a training run.
struct Outcome {
  /// False if no sample was of use, which leaves an earlier style as it was.
  bool trained = false;
  LeftOut left_out;
};

/// Learns a channel from the given samples and files, or else from those kept from last time. The caller has checked
/// the consent. It waits for the model with nothing locked.
Outcome learn(const ToolCall& call, const std::string& channel, const ChannelArguments& given);

}  // namespace kith::style
