#include "plugin/cli/external_model.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <memory>

#include "core/base/attempt.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it in no header.

namespace kith::cli {
namespace {

using TemporaryFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// The engine names each use of the model. A command is told only which of three sorts it is.
std::string sort_of_purpose(const std::string& purpose) {
  if (purpose.starts_with("reading") || purpose == "memory-drift") return "reading";
  return purpose == "wording" || purpose == "greetings" ? "wording" : "other";
}

/// What a server with one model is asked for, and is taken to be if it does not name its own.
constexpr const char* kDefaultModel = "default";

Json embeddings_in(const Json& response) {
  const Json& data = response.at("data");
  std::vector<Json> vectors(data.size());
  for (size_t i = 0; i < data.size(); ++i) vectors.at(data.at(i).value("index", i)) = data.at(i).at("embedding");
  return {{"model", response.value("model", kDefaultModel)}, {"vectors", vectors}};
}

}  // namespace

std::optional<std::string> run_shell_command(const std::string& command, const std::string& input) {
  // Files, unlike pipes, cannot fill up while the other side is not reading.
  const TemporaryFile in(std::tmpfile(), std::fclose);
  const TemporaryFile out(std::tmpfile(), std::fclose);
  if (!in || !out || std::fwrite(input.data(), 1, input.size(), in.get()) != input.size()) return std::nullopt;
  if (std::fseek(in.get(), 0, SEEK_SET) != 0) return std::nullopt;

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(in.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  std::array<std::string, 3> words{"sh", "-c", command};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  pid_t child = 0;
  int status = 0;
  const bool started = posix_spawn(&child, "/bin/sh", &actions, nullptr, arguments.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  if (!started || waitpid(child, &status, 0) != child || status != 0) return std::nullopt;

  std::fseek(out.get(), 0, SEEK_END);
  std::string output(std::min<size_t>(std::ftell(out.get()), kMaxJsonBytes), '\0');
  if (std::fseek(out.get(), 0, SEEK_SET) != 0) return std::nullopt;
  output.resize(std::fread(output.data(), 1, output.size(), out.get()));
  return output;
}

std::optional<std::string> complete_by_command(const std::string& command, const Json& request) {
  return run_shell_command(command, dump({{"purpose", sort_of_purpose(request.at("purpose"))},
                                          {"system", request.at("system")},
                                          {"prompt", request.at("prompt")}}));
}

Json embed_by_command(const std::string& command, const Json& request) {
  const auto output = run_shell_command(command, dump({{"model", kDefaultModel}, {"input", request.at("texts")}}));
  if (!output) return {{"error", "the command failed"}};
  const auto answer = attempt([&] { return embeddings_in(require(parse_json(*output, "the command's output"))); });
  return answer ? *answer : Json{{"error", "the command's output is not an OpenAI embeddings response"}};
}

}  // namespace kith::cli
