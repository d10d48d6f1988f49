#include <CLI/CLI.hpp>
#include <fstream>
#include <iostream>

#include "core/base/strings.h"
#include "plugin/cli/replay.h"
#include "plugin/cli/shell.h"

namespace kith::cli {
namespace {

std::string default_home() {
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread has started
  if (const char* state = std::getenv("OPENCLAW_STATE_DIR")) return state;
  const char* home = std::getenv("HOME");
  // NOLINTEND(concurrency-mt-unsafe)
  return std::string(home ? home : ".") + "/.openclaw";
}

void add_replay(CLI::App& app, Shell& shell) {
  auto* command = app.add_subcommand("replay", "Run a script of turns and tool calls on a simulated host");
  auto file = std::make_shared<std::string>("-");
  command->add_option("FILE", *file, "One JSON request a line; standard input by default");
  auto options = std::make_shared<ReplayOptions>();
  command->add_option("--model-command", options->model_command, "A shell command that answers as the model");
  command->add_option("--embed-command", options->embed_command, "A shell command that answers as the embedding model");
  command->callback([&app, &shell, file, options] {
    options->as_json = shell.as_json;
    // A replay moves the clock and takes over the jobs, which would wreck a real installation.
    if (app.count("--home") == 0) throw CLI::RequiredError("--home, a folder for the simulated host,");
    std::ifstream stream;
    if (*file != "-") stream.open(*file, std::ios::binary);
    if (*file != "-" && (!stream || std::filesystem::is_directory(*file)))
      throw Failure(Code::not_found, "cannot read " + *file);
    if (!replay(shell.home, *file == "-" ? std::cin : stream, std::cout, *options)) shell.exit_code = kFailed;
  });
}

void add_call(CLI::App& app, Shell& shell) {
  auto* command = app.add_subcommand("call", "Call one tool");
  auto words = std::make_shared<std::pair<std::string, std::string>>("", "{}");
  command->add_option("TOOL", words->first, "Its name, such as kith_track")->required();
  command->add_option("JSON", words->second, "Its arguments, or - to read them from standard input");
  command->callback([&shell, words] { shell.show(shell.call(words->first, text_or_input(words->second))); });
}

void add_status(CLI::App& app, Shell& shell) {
  app.add_subcommand("status", "Show what is coming, and the main settings")->callback([&shell] {
    shell.show(shell.call("kith_status", "{}"), [](const Json& result) { return result["text"].get<std::string>(); });
  });
}

std::string doctor_text(const Json& report) {
  Strings lines;
  for (const Json& check : report["checks"]) {
    std::string head = check["result"].get<std::string>();
    head.resize(6, ' ');
    lines.push_back(head + check["id"].get<std::string>() + ": " + check["message"].get<std::string>());
    if (check.contains("fix")) lines.push_back("      fix: " + check["fix"].get<std::string>());
  }
  return join(lines, "\n");
}

void add_doctor(CLI::App& app, Shell& shell) {
  auto* command = app.add_subcommand("doctor", "Check the installation, and give the fix for each finding");
  auto facts = std::make_shared<std::string>("{}");
  command->add_option("--host-facts", *facts)->envname("KITH_HOST_FACTS")->group("");
  command->add_flag("--full")->description("Also run the slow checks");
  command->add_flag("--fix")->description("Apply the fixes that are safe");
  command->add_flag("--strict")->description("Fail on a warning too");
  command->callback([&shell, command, facts] {
    const Json args{{"host", require(parse_json(*facts, "--host-facts"))},
                    {"full", command->count("--full") > 0},
                    {"fix", command->count("--fix") > 0}};
    shell.repair = command->count("--fix") > 0;
    const Json answer = shell.call("kith_doctor", dump(args));
    shell.show(answer, doctor_text);
    if (answer["ok"] == false) return;
    const Json& status = answer["result"]["status"];
    if (status == "fail" || (status == "warn" && command->count("--strict") > 0)) shell.exit_code = kFailed;
  });
}

int run(int argc, char** argv) {
  Shell shell{.home = default_home()};
  CLI::App app("Kith makes an OpenClaw agent remember you and follow up.", "kith");
  app.require_subcommand(1)->fallthrough();
  app.footer(
      "Through OpenClaw there are also `openclaw kith setup`, which a new installation begins with, and\n"
      "`openclaw kith history`.");
  app.set_version_flag("--version", kith_version());
  app.add_option("--home", shell.home, "OpenClaw's state folder")->capture_default_str();
  app.add_option("--agent", shell.agent, "The agent's id")->envname("KITH_AGENT")->capture_default_str();
  app.add_option("--workspace", shell.workspace, "The agent's workspace, if not the one that the Gateway last used")
      ->envname("KITH_WORKSPACE");
  app.add_option("--person", shell.person, "Whom to act as")->capture_default_str();
  app.add_flag("--json", shell.as_json, "Print JSON");
  for (const auto add :
       {add_status, add_doctor, add_call, add_replay, add_calendar, add_memory, add_style, add_data, add_import})
    add(app, shell);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kSuccess : kMisused;
  } catch (const Failure& failure) {
    shell.show(error_answer({failure.code(), failure.what()}));
  } catch (const std::exception& error) {
    shell.show(error_answer({Code::internal, error.what()}));
  }
  return std::cout.flush() ? shell.exit_code : kFailed;
}

}  // namespace
}  // namespace kith::cli

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only setting up the parser is outside `try`
  std::ios::sync_with_stdio(false);
  return kith::cli::run(argc, argv);
}
