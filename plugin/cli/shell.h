#pragma once

#include <functional>
#include <string>

#include "plugin/cli/client.h"

namespace CLI {
class App;
}

namespace kith::cli {

enum ExitCode { kSuccess = 0, kFailed = 1, kMisused = 2 };

/// What every subcommand shares: the global options, and how an answer is shown.
struct Shell {
  std::string home;
  std::string agent = "main";
  std::string workspace;
  std::string person = "owner";
  bool as_json = false;
  /// Whether to replace a damaged database with its latest snapshot first.
  bool repair = false;
  int exit_code = kSuccess;

  /// Calls a tool as the person's own command. Each argument is JSON text.
  Json call(const std::string& tool, const std::string& args) const;
  /// Prints the answer as JSON or through `word`, and sets the exit code.
  void show(const Json& answer, const std::function<std::string(const Json&)>& word);
  void show(const Json& answer);
};

void add_calendar(CLI::App& app, Shell& shell);
void add_data(CLI::App& app, Shell& shell);
void add_import(CLI::App& app, Shell& shell);
void add_memory(CLI::App& app, Shell& shell);
void add_style(CLI::App& app, Shell& shell);

/// All of standard input for `-`, and otherwise the text itself.
std::string text_or_input(const std::string& text);

}  // namespace kith::cli
