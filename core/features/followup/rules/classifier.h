#pragma once

#include <string_view>

#include "core/features/followup/items/item.h"
#include "core/features/followup/rules/features.h"

namespace kith::followup {

/// What a message is, taken alone.
struct Classification {
  Label label = Label::casual;
  float confidence = 1;
};

Classification classify_message(std::string_view folded);
/// Whether the user asks about their reminders and plans, or wants them changed.
bool speaks_of_plans(std::string_view folded);
/// Whether they ask for a change to many of them at once, as in "push everything to tomorrow".
bool changes_many_plans(std::string_view folded);
/// Whether they use the words of a request, whatever the message as a whole is taken to be.
bool might_request(std::string_view folded);
Route route_of(Label label);
std::optional<Kind> kind_of(Label label);

/// Without the `[Wed 2026-04-15 05:25 GMT+0]` that some hosts put first.
std::string_view without_timestamp(std::string_view message);

}  // namespace kith::followup
