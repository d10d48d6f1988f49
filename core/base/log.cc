#include "core/base/log.h"

#include <spdlog/details/null_mutex.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>

#include "core/base/names.h"

namespace kith {
namespace {

/// It takes no mutex, because the host's callback may call into the engine and log again.
class HostSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 public:
  explicit HostSink(Host& host) : host_(host) {}

 private:
  void sink_it_(const spdlog::details::log_msg& line) override {
    const LogLevel level = line.level >= spdlog::level::err    ? LogLevel::error
                           : line.level == spdlog::level::warn ? LogLevel::warning
                           : line.level == spdlog::level::info ? LogLevel::info
                                                               : LogLevel::debug;
    host_.log(level, std::string(line.payload.data(), line.payload.size()));
  }
  void flush_() override {}

  Host& host_;
};

}  // namespace

Log::Log(Host& host) : logger_(std::make_shared<spdlog::logger>("kith", std::make_shared<HostSink>(host))) {
  // The host decides which levels it keeps.
  logger_->set_level(spdlog::level::debug);
}

void Log::debug(std::string_view message) const { logger_->log(spdlog::level::debug, message); }

void Log::info(std::string_view message) const { logger_->log(spdlog::level::info, message); }

void Log::warning(std::string_view message) const { logger_->log(spdlog::level::warn, message); }

void Log::failed(std::string_view work, const Error& cause) const {
  // A refusal of bad input may quote that input, and the host's error may quote a prompt, so these give only a code.
  const bool own_words =
      cause.code == Code::storage || cause.code == Code::newer_version || cause.code == Code::internal;
  logger_->log(spdlog::level::err,
               std::string(work) + " failed: " + name(cause.code) + (own_words ? ": " + cause.message : ""));
}

}  // namespace kith
