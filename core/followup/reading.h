#pragma once

#include <string_view>

#include "core/followup/features.h"
#include "core/followup/item.h"

namespace kith::followup {

/// What a message is, taken alone.
struct Reading {
  Label label = Label::casual;
  float confidence = 1;
  /// A follow-up is neither likely nor unlikely, so a second look is worth its cost.
  bool unsure = false;
};

Reading read_message(std::string_view folded);
Route route_of(Label label);
std::optional<Kind> kind_of(Label label);

/// Without the `[Wed 2026-04-15 05:25 GMT+0]` that some hosts put first.
std::string_view without_timestamp(std::string_view message);

}  // namespace kith::followup
