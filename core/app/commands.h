#pragma once

#include "core/runtime/calls.h"

namespace kith {

/// Runs a slash command for the caller, with nothing locked. Nothing means that the command is not Kith's.
std::optional<CommandReply> run_command(const ToolCall& call, std::string_view text,
                                        std::optional<Language> language = std::nullopt);

}  // namespace kith
