#pragma once

#include "core/app/reading/turns.h"
#include "core/runtime/registry.h"

namespace kith::reading {

/// The instructions, with one entry for each type of change. They are the same for every person and every reading,
/// so that a provider can cache them.
std::string instructions(const Registry& registry);

/// The same with only these types of change.
std::string instructions(const std::vector<std::string_view>& change_types);

/// Such as `Tue 2027-01-05 15:00`, which gives the model both the weekday and the form in which it writes times.
std::string time_in_prompt(const PersonContext& person, Instant at);

/// The conversation as the model sees it: the turns, what Kith sent between them, and what was already done about each.
std::string transcript(const PersonContext& person, const std::vector<Turn>& turns);

/// The list of changes in a model's answer. It may follow a thinking model's preamble, or stand in a code fence.
/// Nothing means that the answer is empty, cut off or malformed.
std::optional<Json> changes_in_answer(std::string_view answer);

}  // namespace kith::reading
