#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/files.h"
#include "core/base/strings.h"
#include "plugin/cli/client.h"

namespace kith::cli {

/// The real engine on a host with a virtual clock, a scheduler and one delivery route a person. `replay` and the
/// tests both use it. Its clock and jobs are kept in the home folder, so they outlive a run.
class SimulatedHost {
 public:
  struct Job {
    std::string id, key, message, person;
    Instant at;
    bool enabled = true;
    Json route = Json::object();
    bool running = false;
  };

  /// How the host misbehaves. By default it has no model and delivers everything.
  struct Ways {
    /// Takes the request of the `complete` callback. Nothing is a failure.
    std::function<std::optional<std::string>(const Json&)> model;
    /// Takes a message, and gives `delivered`, `failed` or `uncertain`; or an empty string, to report nothing.
    std::function<std::string(const Json&)> deliver;
    /// Called before each callback with its name. False makes it fail.
    std::function<bool(std::string_view)> answers;
    /// These take the request of the callback of the same name, and give its answer.
    std::function<Json(const Json&)> session_run, session_note, http;
    Json config = Json::object();
    /// Called with the name of each callback, including the clock's, before it runs. Returning false simulates a crash
    /// there.
    std::function<bool(std::string_view)> survives;
    /// These too take the request of the callback of the same name, and give its answer.
    std::function<Json(const Json&)> embed, past_messages;
  };

  explicit SimulatedHost(Path home);
  SimulatedHost(Path home, Ways ways);

  /// Moves the clock, and fires the jobs on the way at their times.
  void advance(Instant to);
  /// The host was down until then. It restarts, and every overdue job fires at once.
  void restart(Instant at);
  /// A person's turn: the answer of `intercept_message`, with the turn's `context` added.
  Json say(const std::string& text, const std::string& person = "owner", bool group = false);
  /// Ends a person's turn with the agent's answer, which may be empty.
  Json end_turn(const std::string& reply, const std::string& person = "owner");
  /// A person's own call of a tool.
  Json call(const std::string& tool, const Json& args, const std::string& person = "owner", bool group = false);
  /// A call with any caller. Like the others, it then reconciles and fires what is due.
  Json call_as(const std::string& tool, const Json& args, const Json& caller);
  void fire(const Job& job);
  Json reconcile(bool force);
  /// Starts a new engine on the same folder, and does nothing with it yet.
  void open();
  /// After a crash every call fails and changes nothing, until `open` or `restart`.
  bool crashed() const { return crashed_; }
  void save() const;
  /// Whether no earlier run left its clock in the home folder.
  bool is_new() const { return is_new_; }

  std::vector<Json> take_sent() { return std::exchange(sent_, {}); }
  const Client& client() const { return *client_; }

  Instant now;
  std::vector<Job> jobs;
  Strings log;

 private:
  template <Json (SimulatedHost::*Method)(const Json&)>
  static void answer_with(void* context, const char* request, kith_reply* reply);
  Json list_jobs(const Json& request);
  Json add_job(const Json& request);
  Json remove_job(const Json& request);
  Json complete(const Json& request);
  Json run_session(const Json& request);
  Json note_session(const Json& request);
  Json http(const Json& request);
  Json embed(const Json& request);
  Json past_messages(const Json& request);
  /// A real host does this in the background. Doing all of it before each search makes a run repeatable.
  void embed_waiting_notes(const std::string& person);
  int64_t clock_ms();
  void crash_if_due(std::string_view callback);
  bool refuses(std::string_view callback);

  Path home_;
  Ways ways_;
  /// Counts turns and starts across runs, for ids and seeds that never repeat.
  uint64_t counter_ = 0;
  bool crashed_ = false;
  bool is_new_ = true;
  std::vector<Json> sent_;
  std::unique_ptr<Client> client_;
};

}  // namespace kith::cli
