// Carries text between JavaScript and kith.h. Every call runs on a thread of its own, so that one which waits for the
// host blocks neither the event loop nor libuv's small shared pool.
#include <napi.h>

#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "kith.h"

namespace {

constexpr const char* kClosed = R"({"ok":false,"error":{"code":"host","message":"the engine is closed"}})";

constexpr const char* kOutOfMemory = R"({"ok":false,"error":{"code":"internal","message":"out of memory"}})";

using Answer = std::unique_ptr<char, void (*)(char*)>;

std::string text_of(const Answer& answer) { return answer ? answer.get() : kOutOfMemory; }

/// What the JavaScript object shares with its workers. All that reaches JavaScript goes through one function,
/// `receive(kind, id, text)`: a call's result as kind `result`, a log line as `log`, or the name of a host callback.
class Bridge : public std::enable_shared_from_this<Bridge> {
 public:
  void attach(Napi::Env env, const Napi::Function& receive) {
    // Node finalises the function when it shuts down, after which no worker may touch it.
    receiver_ = Napi::ThreadSafeFunction::New(env, receive, "kith", 0, 1,
                                              [self = shared_from_this()](Napi::Env /*env*/) { self->detach(); });
    receiver_.Unref(env);
  }

  void keep_alive(Napi::Env env, bool keep) {
    const std::lock_guard lock(mutex_);
    if (attached_) keep ? receiver_.Ref(env) : receiver_.Unref(env);
  }

  /// Runs `work` on a new thread, and posts what it returns as the result of `id`.
  void spawn(double id, std::function<std::string(Bridge&)> work) {
    std::thread([self = shared_from_this(), id, work = std::move(work)] {
      try {
        self->post("result", id, work(*self));
      } catch (const std::bad_alloc&) {
        // A large answer that cannot be copied must not end the Gateway.
        self->post("result", id, kOutOfMemory);
      }
    }).detach();
  }

  std::string open(const std::string& options) {
    const kith_host host{
        .size = sizeof(kith_host),
        .context = this,
        .log = [](void* bridge, int level,
                  const char* message) { static_cast<Bridge*>(bridge)->post("log", level, message); },
        .cron_list = [](void* bridge, const char* request,
                        kith_reply* reply) { ask(bridge, "cron_list", request, reply); },
        .cron_add = [](void* bridge, const char* request,
                       kith_reply* reply) { ask(bridge, "cron_add", request, reply); },
        .cron_remove = [](void* bridge, const char* request,
                          kith_reply* reply) { ask(bridge, "cron_remove", request, reply); },
        .complete = [](void* bridge, const char* request,
                       kith_reply* reply) { ask(bridge, "complete", request, reply); },
        .session_run = [](void* bridge, const char* request,
                          kith_reply* reply) { ask(bridge, "session_run", request, reply); },
        .session_note = [](void* bridge, const char* request,
                           kith_reply* reply) { ask(bridge, "session_note", request, reply); },
        .http = [](void* bridge, const char* request, kith_reply* reply) { ask(bridge, "http", request, reply); },
        .embed = [](void* bridge, const char* request, kith_reply* reply) { ask(bridge, "embed", request, reply); },
        .past_messages = [](void* bridge, const char* request,
                            kith_reply* reply) { ask(bridge, "past_messages", request, reply); },
    };
    char* error = nullptr;
    const std::shared_ptr<kith_engine> engine(kith_open(options.c_str(), &host, &error), kith_close);
    if (!engine) return text_of({error, kith_free});
    const std::lock_guard lock(mutex_);
    if (closing_) return kClosed;
    engine_ = engine;
    return R"({"ok":true,"result":{}})";
  }

  std::string call(const std::string& tool, const std::string& args, const std::string& caller) {
    std::unique_lock lock(mutex_);
    if (closing_ || !engine_) return kClosed;
    ++running_;
    lock.unlock();
    const Answer result(kith_call(engine_.get(), tool.c_str(), args.c_str(), caller.c_str()), kith_free);
    lock.lock();
    --running_;
    changed_.notify_all();
    lock.unlock();
    return text_of(result);
  }

  /// Fails the pending callbacks, waits for the calls that made them, and closes the engine.
  std::string close() {
    std::unique_lock lock(mutex_);
    closing_ = true;
    changed_.notify_all();
    changed_.wait(lock, [&] { return running_ == 0; });
    std::shared_ptr<kith_engine> last = std::move(engine_);
    lock.unlock();
    last.reset();
    return R"({"ok":true,"result":{}})";
  }

  void answer(double id, std::string json) {
    const std::lock_guard lock(mutex_);
    if (const auto waiting = answers_.find(id); waiting != answers_.end()) waiting->second = std::move(json);
    changed_.notify_all();
  }

  void release() {
    const std::lock_guard lock(mutex_);
    if (std::exchange(attached_, false)) receiver_.Release();
  }

 private:
  static void ask(void* context, const char* callback, const char* request, kith_reply* reply) {
    auto& bridge = *static_cast<Bridge*>(context);
    std::unique_lock lock(bridge.mutex_);
    if (bridge.closing_) return;
    const double id = ++bridge.last_question_;
    const auto& answer = bridge.answers_[id];
    lock.unlock();
    bridge.post(callback, id, request);
    lock.lock();
    bridge.changed_.wait(lock, [&] { return answer || bridge.closing_; });
    if (answer) kith_reply_set(reply, answer->c_str());
    bridge.answers_.erase(id);
  }

  void post(const char* kind, double id, std::string text) {
    const std::lock_guard lock(mutex_);
    if (!attached_) return;
    const auto deliver = [kind, id, text = std::move(text)](Napi::Env env, Napi::Function receive) {
      if (env) receive.Call({Napi::String::New(env, kind), Napi::Number::New(env, id), Napi::String::New(env, text)});
    };
    if (receiver_.NonBlockingCall(deliver) == napi_closing) attached_ = false;
  }

  void detach() {
    const std::lock_guard lock(mutex_);
    attached_ = false;
    closing_ = true;
    changed_.notify_all();
  }

  Napi::ThreadSafeFunction receiver_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::shared_ptr<kith_engine> engine_;
  std::map<double, std::optional<std::string>> answers_;
  double last_question_ = 0;
  int running_ = 0;
  bool attached_ = true;
  bool closing_ = false;
};

class Engine : public Napi::ObjectWrap<Engine> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "Engine",
                       {InstanceMethod<&Engine::open>("open"), InstanceMethod<&Engine::call>("call"),
                        InstanceMethod<&Engine::close>("close"), InstanceMethod<&Engine::answer>("answer"),
                        InstanceMethod<&Engine::keep_alive>("keepAlive"), InstanceMethod<&Engine::release>("release")});
  }

  explicit Engine(const Napi::CallbackInfo& info) : ObjectWrap(info) {
    bridge_->attach(info.Env(), info[0].As<Napi::Function>());
  }

 private:
  static std::string text(const Napi::CallbackInfo& info, size_t index) { return info[index].As<Napi::String>(); }

  void spawn(const Napi::CallbackInfo& info, std::function<std::string(Bridge&)> work) {
    try {
      bridge_->spawn(info[0].As<Napi::Number>(), std::move(work));
    } catch (const std::system_error& error) {
      throw Napi::Error::New(info.Env(), error.what());
    }
  }

  void open(const Napi::CallbackInfo& info) {
    spawn(info, [options = text(info, 1)](Bridge& bridge) { return bridge.open(options); });
  }

  void call(const Napi::CallbackInfo& info) {
    spawn(info, [tool = text(info, 1), args = text(info, 2), caller = text(info, 3)](Bridge& bridge) {
      return bridge.call(tool, args, caller);
    });
  }

  void close(const Napi::CallbackInfo& info) { spawn(info, &Bridge::close); }
  void answer(const Napi::CallbackInfo& info) { bridge_->answer(info[0].As<Napi::Number>(), text(info, 1)); }
  void keep_alive(const Napi::CallbackInfo& info) { bridge_->keep_alive(info.Env(), info[0].ToBoolean()); }
  void release(const Napi::CallbackInfo& /*info*/) { bridge_->release(); }

  std::shared_ptr<Bridge> bridge_ = std::make_shared<Bridge>();
};

Napi::Object initialise(Napi::Env env, Napi::Object exports) {
  exports.Set("Engine", Engine::define(env));
  return exports;
}

}  // namespace

NODE_API_MODULE(kith, initialise)
