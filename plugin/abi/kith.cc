#include "kith.h"

#include <condition_variable>
#include <cstring>
#include <utility>

#include "core/app/engine.h"
#include "core/base/attempt.h"
#include "plugin/abi/callback_host.h"

struct kith_engine {
  kith_engine(const kith::Json& options, const kith_host* host)
      : engine(options, std::make_unique<kith::CallbackHost>(host)) {}

  kith::Engine engine;
  std::mutex mutex;
  std::condition_variable idle;
  int running = 0;
  /// The engine was closed from inside a callback, so the last running call deletes it.
  bool abandoned = false;
};

namespace {

using kith::Code;
using kith::Json;

/// The size limit of a caller, which is stored with every turn and every job. Real ones are a few hundred bytes.
constexpr size_t kLargestCaller = size_t{1} << 20;

/// Keeps `kith_close` waiting while a call runs.
class Running {
 public:
  explicit Running(kith_engine& handle) : handle_(handle), outer_(std::exchange(innermost_, this)) {
    const std::lock_guard lock(handle_.mutex);
    ++handle_.running;
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() {
    innermost_ = outer_;
    std::unique_lock lock(handle_.mutex);
    if (--handle_.running > 0) return;
    handle_.idle.notify_all();
    if (!handle_.abandoned) return;
    lock.unlock();
    delete &handle_;
  }

  /// Whether this thread is inside a call of the engine, and so in one of its callbacks.
  static bool here(const kith_engine* handle) {
    const Running* call = innermost_;
    while (call && &call->handle_ != handle) call = call->outer_;
    return call != nullptr;
  }

 private:
  static inline thread_local const Running* innermost_ = nullptr;
  kith_engine& handle_;
  const Running* outer_;
};

Json json_argument(const char* text, const char* what) {
  return text ? kith::require(kith::parse_json(text, what)) : Json::object();
}

/// The one place where results and failures become text for C.
template <typename Work>
char* answer(Work work) noexcept {
  try {
    const auto result = kith::attempt(work).and_then([](auto own) { return kith::Result<Json>(std::move(own)); });
    const Json envelope =
        result ? Json{{"ok", true}, {"result", *result}}
               : Json{{"ok", false}, {"error", {{"code", result.error().code}, {"message", result.error().message}}}};
    return strdup(kith::dump(envelope).c_str());
  } catch (...) {
    return nullptr;
  }
}

}  // namespace

const char* kith_version() { return KITH_VERSION; }

void kith_reply_set(kith_reply* reply, const char* json) {
  try {
    if (reply && json) reply->json = json;
  } catch (const std::bad_alloc&) {
    reply->json.reset();
  }
}

kith_engine* kith_open(const char* options, const kith_host* host, char** error) {
  kith_engine* handle = nullptr;
  char* outcome = answer([&] {
    handle = new kith_engine(json_argument(options, "options"), host);
    return Json();
  });
  if (error) *error = handle ? nullptr : outcome;
  if (handle || !error) kith_free(outcome);
  return handle;
}

void kith_close(kith_engine* engine) {
  if (!engine) return;
  {
    std::unique_lock lock(engine->mutex);
    if (Running::here(engine)) {
      engine->abandoned = true;
      return;
    }
    engine->idle.wait(lock, [&] { return engine->running == 0; });
  }
  delete engine;
}

void kith_free(char* result) { std::free(result); }

char* kith_call(kith_engine* engine, const char* tool, const char* args, const char* caller) {
  return answer([&]() -> kith::Result<Json> {
    if (!engine || !tool) return kith::invalid("the engine and the tool must not be NULL");
    const Running running(*engine);
    if (caller && std::strlen(caller) > kLargestCaller)
      return kith::fail(Code::too_large, "caller is larger than " + std::to_string(kLargestCaller >> 20) + " MiB");
    const auto who = kith::require(kith::read_caller(json_argument(caller, "caller")));
    return engine->engine.call(tool, json_argument(args, "args"), who);
  });
}

char* kith_intercept_message(kith_engine* engine, const char* args, const char* caller) {
  return kith_call(engine, "intercept_message", args, caller);
}
char* kith_build_runtime_context(kith_engine* engine, const char* args, const char* caller) {
  return kith_call(engine, "build_runtime_context", args, caller);
}
char* kith_due(kith_engine* engine, const char* args, const char* caller) {
  return kith_call(engine, "due", args, caller);
}
char* kith_render(kith_engine* engine, const char* args, const char* caller) {
  return kith_call(engine, "render", args, caller);
}
char* kith_complete(kith_engine* engine, const char* args, const char* caller) {
  return kith_call(engine, "complete", args, caller);
}
char* kith_claworld_manage_account(kith_engine* engine, const char* args, const char* caller) {
  return kith_call(engine, "claworld_manage_account", args, caller);
}
char* kith_claworld_manage_worlds(kith_engine* engine, const char* args, const char* caller) {
  return kith_call(engine, "claworld_manage_worlds", args, caller);
}
char* kith_claworld_manage_conversations(kith_engine* engine, const char* args, const char* caller) {
  return kith_call(engine, "claworld_manage_conversations", args, caller);
}
