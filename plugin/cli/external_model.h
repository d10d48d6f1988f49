#pragma once

#include <optional>
#include <string>

#include "core/base/json.h"

// The shell commands that stand in for a host's model during `replay`.
namespace kith::cli {

/// Runs a command in a shell with `input` on its standard input, and waits for it without a time limit. Gives its
/// standard output, or nothing if it failed.
std::optional<std::string> run_shell_command(const std::string& command, const std::string& input);

/// Answers a request of the `complete` callback with the command of `--model-command`.
std::optional<std::string> complete_by_command(const std::string& command, const Json& request);

/// Answers a request of the `embed` callback with the command of `--embed-command`, which speaks OpenAI's format.
Json embed_by_command(const std::string& command, const Json& request);

}  // namespace kith::cli
