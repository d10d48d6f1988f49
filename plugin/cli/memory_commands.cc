#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "plugin/cli/shell.h"

// POSIX leaves it to the program to declare, and only some systems do it too.
extern char** environ;  // NOLINT(readability-redundant-declaration)

namespace kith::cli {
namespace {

/// Of the memory profile's keys, those that the host takes: cite sources, save notes before compaction, and keep
/// transcripts out of the default search.
constexpr const char* kHostProfile = R"([{"path":"memory.citations","value":"auto"},)"
                                     R"({"path":"memory.search.sources","value":["memory"]},)"
                                     R"({"path":"agents.defaults.compaction.memoryFlush.enabled","value":true}])";

/// A subcommand whose options are a tool's arguments: `--max-per-layer` is `max_per_layer`.
class MemoryCommand {
 public:
  MemoryCommand(CLI::App& parent, const std::string& word, const std::string& description, Json args = Json::object())
      : command_(parent.add_subcommand(word, description)), args_(std::make_shared<Json>(std::move(args))) {}

  template <typename T>
  MemoryCommand& option(const std::string& key, const std::string& description) {
    command_->add_option_function<T>(flag_for(key), setter<T>(key), description);
    return *this;
  }

  MemoryCommand& flag(const std::string& key, const std::string& description) {
    command_->add_flag_callback(
        flag_for(key), [args = args_, key] { (*args)[key] = true; }, description);
    return *this;
  }

  MemoryCommand& word(const std::string& key, const std::string& description) {
    const auto set = [args = args_, key](const std::string& typed) {
      const std::string text = text_or_input(typed);
      if (!is_utf8(text) || text.find('\0') != std::string::npos)
        throw Failure(Code::invalid_argument, key + " is not UTF-8");
      (*args)[key] = text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
    };
    command_->add_option_function<std::string>(key, set, description)->required();
    return *this;
  }

  void calls(Shell& shell, const std::string& tool, std::string (*wording)(const Json&)) {
    command_->callback([&shell, tool, wording, args = args_] { shell.show(shell.call(tool, dump(*args)), wording); });
  }

 private:
  static std::string flag_for(const std::string& key) { return "--" + replace_all(key, "_", "-"); }
  template <typename T>
  std::function<void(const T&)> setter(const std::string& key) const {
    return [args = args_, key](const T& value) { (*args)[key] = value; };
  }

  CLI::App* command_;
  std::shared_ptr<Json> args_;
};

std::string memory_field(const Json& object, const char* key) { return one_line(object[key].get<std::string>()); }

std::string with_problems(Strings lines, const Json& result) {
  for (const Json& problem : result.value("problems", Json::array()))
    lines.push_back(memory_field(problem, "file") + ":" + dump(problem["line"]) + ": " +
                    memory_field(problem, "message"));
  return join(lines, "\n");
}

std::string recalled_text(const Json& result) {
  Strings lines;
  for (const Json& note : result["results"]) {
    lines.push_back(memory_field(note, "id") + "  " + memory_field(note, "layer") + "  " +
                    memory_field(note, "time").substr(0, 10) +
                    (note["status"] == "historical" ? "  (historical)  " : "  ") + memory_field(note, "text"));
  }
  if (lines.empty()) lines.emplace_back("No note matches.");
  return with_problems(lines, result);
}

std::string excerpts_text(const Json& result) {
  Strings lines;
  for (const Json& found : result["results"])
    lines.push_back(memory_field(found, "date") + " " + memory_field(found, "header") + "  " +
                    memory_field(found, "excerpt"));
  return lines.empty() ? "No transcript matches." : join(lines, "\n");
}

std::string job_text(const Json& result) {
  Strings lines{memory_field(result, "job")};
  if (result.contains("skipped")) return lines[0] + " skipped=" + memory_field(result, "skipped");
  for (const auto& count : result["counts"].items()) lines[0] += " " + count.key() + "=" + dump(count.value());
  if (result["dry_run"] == true) lines[0] += " (dry run)";
  for (const Json& action : result.value("actions", Json::array())) lines.push_back(action);
  return with_problems(lines, result);
}

bool apply_host_profile(const Shell& shell) {
  Strings words{"env", "OPENCLAW_STATE_DIR=" + shell.home, "openclaw", "config", "set", "--batch-json", kHostProfile};
  std::vector<char*> arguments;
  for (auto& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  int status = 0;
  return ::posix_spawnp(&child, "env", nullptr, nullptr, arguments.data(), environ) == 0 &&
         ::waitpid(child, &status, 0) == child && status == 0;
}

void add_activation(CLI::App& memory, Shell& shell) {
  auto* command =
      memory.add_subcommand("activate", "Make the folders, plan the jobs, and show the host's memory settings");
  command->add_flag("--apply")->description("Also write those settings, with `openclaw config set`");
  command->callback([&shell, command] {
    const bool apply = command->count("--apply") > 0;
    Json answer = shell.call("kith_maintain", R"({"job":"activate"})");
    if (answer["ok"] == true) answer["result"]["host_profile"] = Json::parse(kHostProfile);
    if (answer["ok"] == true && apply && !apply_host_profile(shell))
      answer = error_answer({Code::host, "`openclaw config set` failed, so the host's settings are unchanged"});
    shell.show(answer, [&](const Json& result) {
      return job_text(result) + (apply ? "\nApplied: " : "\nWith --apply, Kith sets: ") + kHostProfile;
    });
  });
}

void add_memory_jobs(CLI::App& memory, Shell& shell) {
  for (const auto& [job, description] : {std::pair{"importance", "Score the notes of the last 30 days again"},
                                         {"extract", "Copy important episodes to the semantic layer"},
                                         {"consolidate", "Merge repeats, archive old episodes, rotate transcripts"},
                                         {"promote", "Copy what keeps recurring to the identity files"},
                                         {"drift", "Retire notes that newer ones make untrue"},
                                         {"hygiene", "Make the files private, and redact transcripts"},
                                         {"reindex", "Make the search index again from the files"}}) {
    MemoryCommand(memory, job, description, {{"job", job}})
        .flag("dry_run", "Report, and change nothing")
        .option<int>("limit", "The most notes to change")
        .calls(shell, "kith_maintain", job_text);
  }
}

}  // namespace

void add_memory(CLI::App& app, Shell& shell) {
  CLI::App& memory = *app.add_subcommand("memory", "Keep, find and look after notes")->require_subcommand(1);
  MemoryCommand(memory, "remember", "Keep a note")
      .word("text", "The note, or - to read it from standard input")
      .option<std::string>("layer", "episodic, semantic or identity")
      .option<std::string>("time", "When it was said, in ISO 8601")
      .option<std::string>("source", "Where it came from")
      .option<Strings>("tags", "Such as preference or decision")
      .option<double>("importance", "From 0 to 1")
      .option<double>("confidence", "From 0 to 1")
      .option<std::string>("durability", "transient, project-stable or foundational")
      .option<std::string>("valid_until", "The last day on which it holds")
      .calls(shell, "kith_remember", [](const Json& result) { return memory_field(result, "id"); });
  MemoryCommand(memory, "recall", "Find notes")
      .word("query", "A question, some words, or mem:ID")
      .option<int>("limit", "The most results in all")
      .option<int>("max_per_layer", "The most from one layer")
      .flag("include_historical", "Also find retired notes")
      .calls(shell, "kith_recall", recalled_text);
  for (const auto& [action, description] :
       {std::pair{"retire", "Mark a note as no longer true"}, {"restore", "Undo a note's retirement"}}) {
    MemoryCommand(memory, action, description, {{"action", action}})
        .word("id", "The note's id")
        .calls(shell, "kith_revise",
               [](const Json& result) { return memory_field(result, "id") + " is " + memory_field(result, "status"); });
  }
  MemoryCommand(memory, "correct", "Give a note new words", {{"action", "correct"}})
      .word("id", "The note's id")
      .word("text", "The new words, or - to read them from standard input")
      .calls(shell, "kith_revise", [](const Json& result) { return memory_field(result, "id"); });
  MemoryCommand(memory, "forget", "Erase everything that mentions a subject, for good")
      .option<Strings>("subject", "The names that the subject goes by; required")
      .calls(shell, "kith_forget", [](const Json& result) { return memory_field(result, "text"); });
  MemoryCommand(memory, "transcripts", "Search the last week's conversation")
      .word("topic", "What to look for")
      .option<int>("days", "How far back, up to 7")
      .option<int>("max_excerpts", "The most excerpts")
      .calls(shell, "kith_transcripts", excerpts_text);
  MemoryCommand(memory, "gate", "Judge a retrieval, and search transcripts if it is weak and that is approved")
      .option<double>("avg_similarity", "From 0 to 1; required")
      .option<int>("result_count", "How many results there were; required")
      .option<double>("retrieval_confidence", "From 0 to 1")
      .option<bool>("continuation_intent", "Whether the user is picking up an earlier conversation")
      .option<bool>("lookup_approved", "Whether transcripts may be searched")
      .option<std::string>("topic", "What to look for in them")
      .option<double>("min_similarity", "The bar for similarity")
      .option<int>("min_results", "The bar for the count")
      .option<double>("min_confidence", "The bar for the score")
      .calls(shell, "kith_confidence", [](const Json& result) { return dump(result, 2); });
  add_memory_jobs(memory, shell);
  add_activation(memory, shell);
}

}  // namespace kith::cli
