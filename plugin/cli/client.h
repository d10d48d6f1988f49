#pragma once

#include <string>

#include "core/base/json.h"
#include "kith.h"

namespace kith::cli {

/// An open engine, reached through `kith.h` alone.
class Client {
 public:
  /// Throws a `Failure` with the engine's own words if it does not open.
  Client(const Json& options, const kith_host* host);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() { kith_close(engine_); }

  /// The whole answer, with `ok` and either `result` or `error`.
  Json call(const std::string& tool, const Json& args, const Json& caller) const;
  /// The same for arguments as they were typed.
  Json call_with_text(const std::string& tool, const std::string& args, const Json& caller) const;

 private:
  kith_engine* engine_;
};

Json error_answer(const Error& error);

}  // namespace kith::cli
