#include <CLI/CLI.hpp>

#include "core/base/files.h"
#include "plugin/cli/shell.h"

namespace kith::cli {
namespace {

void run_export(Shell& shell, const std::string& file) {
  Json answer = shell.call("kith_data", dump({{"action", "export"}}));
  if (file == "-" || answer["ok"] == false) return shell.show(answer);
  replace_file(std::filesystem::absolute(file), dump(answer["result"], 2) + "\n");
  answer["result"] = {{"file", file}};
  shell.show(answer, [&](const Json& /*result*/) { return "Exported to " + file; });
}

void run_restore(Shell& shell, const std::string& file, bool replace) {
  const auto text = file == "-" ? text_or_input(file) : read_file(file, kMaxJsonBytes);
  if (!text) throw Failure(Code::not_found, "there is no file " + file);
  const Json data = require(parse_json(*text, file == "-" ? "the input" : file));
  // A file that was written with `--json` holds the export inside the command's answer.
  const Json args{
      {"action", "restore"}, {"confirm", replace}, {"data", data.contains("result") ? data["result"] : data}};
  shell.repair = replace && args["data"].contains("kith_export");
  shell.show(shell.call("kith_data", dump(args)), [](const Json& /*result*/) { return "Restored."; });
}

void run_forget(Shell& shell, bool confirmed) {
  if (!confirmed) {
    throw Failure(Code::invalid_argument,
                  "this removes all that Kith keeps about " + shell.person + ", for good. To go on, add --yes");
  }
  // A damaged database must not keep anyone from being forgotten.
  shell.repair = true;
  shell.show(shell.call("kith_data", dump({{"action", "forget"}, {"confirm", true}})),
             [](const Json& result) { return result["text"].get<std::string>(); });
}

}  // namespace

void add_data(CLI::App& app, Shell& shell) {
  auto* data = app.add_subcommand("data", "Export, restore or forget all that Kith keeps about you");
  data->require_subcommand(1);
  auto file = std::make_shared<std::string>("-");

  auto* out = data->add_subcommand("export", "Write it all as one JSON file");
  out->add_option("FILE", *file, "Standard output by default");
  out->callback([&shell, file] { run_export(shell, *file); });

  auto* restore = data->add_subcommand("restore", "Put an export back");
  restore->add_option("FILE", *file, "An export, or - for standard input")->required();
  restore->add_flag("--replace")->description("Replace what Kith has about you now");
  restore->callback([&shell, restore, file] { run_restore(shell, *file, restore->count("--replace") > 0); });

  auto* forget = data->add_subcommand("forget", "Remove it all, for good");
  forget->add_flag("--yes")->description("Confirm");
  forget->callback([&shell, forget] { run_forget(shell, forget->count("--yes") > 0); });
}

}  // namespace kith::cli
