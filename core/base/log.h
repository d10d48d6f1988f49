#pragma once

#include <exception>
#include <memory>
#include <string_view>

#include "core/base/host.h"

namespace spdlog {
class logger;
}

namespace kith {

/// One engine's log: a spdlog logger whose only sink is the host's `log` callback. Any thread may use it, but not
/// inside a transaction, because the host may call back into the engine. A line never holds a user's text or a secret.
class Log {
 public:
  explicit Log(Host& host);

  void debug(std::string_view message) const;
  void info(std::string_view message) const;
  void warning(std::string_view message) const;
  /// Logs that `work` failed, with the cause.
  void failed(std::string_view work, const Error& cause) const;

 private:
  std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace kith
