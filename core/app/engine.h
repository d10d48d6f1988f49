#pragma once

#include "core/runtime/caller.h"
#include "core/runtime/runtime.h"

namespace kith {

/// One agent's Kith: the runtime with every feature registered, behind the one function that the C interface calls.
/// Any thread may call it, also from inside a host callback.
class Engine {
 public:
  /// Takes the `options` of `docs/abi.md`.
  Engine(const Json& options, std::unique_ptr<Host> host);

  /// Runs a tool. Whatever goes wrong comes back as an error, and one that is not the caller's fault is also logged.
  Result<Json> call(std::string_view tool, const Json& args, const Caller& caller);

  Runtime& runtime() { return runtime_; }

 private:
  Result<Json> run_tool(std::string_view tool_name, const Json& args, const Caller& caller);
  void note_hook(const std::string& hook);
  void log_failure(std::string_view tool, const Error& error);

  /// Whether opening this engine replaced a lost database. It comes first, because the runtime opens the database.
  bool recovered_;
  Runtime runtime_;

  /// Used only inside a transaction.
  std::map<std::string, Instant> hooks_noted_;
  std::mutex failure_mutex_;
  std::string last_failure_;
};

}  // namespace kith
