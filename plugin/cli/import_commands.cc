#include <unistd.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "core/base/strings.h"
#include "plugin/cli/shell.h"

namespace kith::cli {
namespace {

struct ImportWords {
  std::string path, continuity_folder;
  bool yes = false, dry_run = false, remove_jobs = false;
};

std::string import_closing(const Json& result) { return result["closing"].get<std::string>(); }

std::string import_report(const Json& result) {
  return std::string(trim(result["text"].get<std::string>() + "\n\n" + import_closing(result)));
}

/// Asks the question. Any answer other than a yes counts as a no, and so does the end of input.
bool agrees(const Json& question) {
  std::cout << '\n' << question.get<std::string>() << " [y/N] " << std::flush;
  std::string line;
  std::getline(std::cin, line);
  return has(Strings{"y", "yes"}, CLI::detail::to_lower(std::string(trim(line))));
}

void ask_and_import(Shell& shell, Json args) {
  const Json preview = shell.call("kith_import", dump(args));
  shell.show(preview, [](const Json& result) { return result["text"].get<std::string>(); });
  if (preview["ok"] == false) return;
  const Json& questions = preview["result"]["questions"];
  if (questions.contains("apply") && !agrees(questions["apply"])) return;
  if (args["remove_jobs"] == false && questions.contains("remove_jobs"))
    args["remove_jobs"] = agrees(questions["remove_jobs"]);
  args["apply"] = true;
  std::cout << '\n';
  shell.show(shell.call("kith_import", dump(args)), import_closing);
}

void run_import(Shell& shell, const ImportWords& words, bool has_path) {
  Json args{{"apply", words.yes}, {"remove_jobs", words.remove_jobs}, {"continuity_folder", words.continuity_folder}};
  if (has_path) args["path"] = words.path;
  const bool on_terminal = ::isatty(STDIN_FILENO) == 1 && ::isatty(STDOUT_FILENO) == 1;
  if (on_terminal && !words.yes && !words.dry_run && !shell.as_json) return ask_and_import(shell, args);
  shell.show(shell.call("kith_import", dump(args)), import_report);
}

}  // namespace

void add_import(CLI::App& app, Shell& shell) {
  auto* command = app.add_subcommand("import", "Bring your history over from ClawMate or OpenClaw Continuity");
  auto words = std::make_shared<ImportWords>();
  auto* path = command->add_option("PATH", words->path,
                                   "An old folder, a folder above it, or one of its files; else Kith looks for them");
  auto* yes = command->add_flag("-y,--yes", words->yes, "Import without asking");
  command->add_flag("--dry-run", words->dry_run, "Only show what would be imported")->excludes(yes);
  command->add_flag("--remove-jobs", words->remove_jobs, "Also remove ClawMate's clawmate-* jobs from the scheduler");
  command->add_option("--continuity-folder", words->continuity_folder)->envname("PERSONAL_HOOKS_DATA_DIR")->group("");
  command->callback([&shell, words, path] { run_import(shell, *words, path->count() > 0); });
}

}  // namespace kith::cli
