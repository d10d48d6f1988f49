#pragma once

#include <deque>

#include "plugin/cli/simulated_host.h"
#include "tests/simulation/world/stage.h"

namespace kith::simulation {

using Meanings = std::vector<Happening>;

/// Who writes, and where.
struct Sender {
  Who person;
  bool in_group = false;
};

/// The tool call with which the agent meets a request, if Kith leaves that to it.
struct AgentCall {
  std::string tool;
  Json args;
};

/// Calls the engine as plugin/host does, on a host that goes wrong in every way that it can.
class Gateway {
 public:
  Gateway(Stage& stage, const Path& home, Time start);

  Time now() const { return host_.now; }
  /// The latest time that the clock has shown.
  Time latest() const { return std::max(latest_, now()); }
  int64_t crashes() const { return crashes_; }
  /// A whole turn. Gives the result of `intercept_message`, with the agent's item as `hook` if it made one.
  Json say(Sender sender, const std::string& text, const Meanings& meanings, const std::string& reply,
           const std::optional<AgentCall>& call = std::nullopt);
  /// A command or a tool call. Gives its whole answer.
  Json call(Sender sender, const std::string& tool, const Json& args, const Meanings& meanings);
  /// A frame from Claworld: news that Management reports, or a peer's message.
  void hear_from_claworld();

  /// When the host next has something to do.
  Time next_duty() const;
  void do_duty();
  void pass_time(Time until) { host_.now = std::max(host_.now, until); }
  /// Downtime, an outage of the channel or the model, or a jump of the clock.
  void suffer_incident();
  void show_files();

  /// While false, nothing new goes wrong.
  bool hostile = true;
  /// Lets the rest of the world go on for a while, during a slow callback about that person.
  std::function<void(Who, Span)> meanwhile;
  std::function<void(Who, const Handed&)> on_message;

 private:
  using Job = cli::SimulatedHost::Job;

  cli::SimulatedHost::Ways ways();
  bool survives(std::string_view callback);
  std::optional<std::string> complete(const Json& request);
  std::string deliver(const Json& message);
  Json manage(const Json& request);

  bool strikes(const char* fault, double weight = 1);
  void trouble(const std::string& fault, Span lasting = 0s, Span absent = 0s);
  void stall(Span span);
  void fire(const Job& job);
  void recover();
  void reconcile(bool force);
  void work_on_claworld();
  /// The answer, after as many restarts as it takes.
  Json insist(const std::string& tool, const Json& args, const Json& caller);
  Json result_of(const std::string& tool, const Json& args, const Json& caller);
  void tell(Who person, Happening what) { stage_.tell({now(), person, std::move(what)}); }
  void tell_meanings(Who person, const Meanings& meanings);

  Stage& stage_;
  const Path home_;
  cli::SimulatedHost host_;
  /// The host's look at its jobs every five minutes. It is run only after a fault, since otherwise it finds nothing.
  std::optional<Time> poll_at_;
  Time channel_down_until_, model_down_until_, latest_;
  /// The person for whom the innermost call runs.
  Who serving_ = kNobody;
  /// Inside a callback the engine cannot be reopened, so nothing crashes there.
  bool in_callback_ = false;
  int64_t messages_ = 0, crashes_ = 0;
  int64_t readings_begun_ = 0;
  std::deque<Name> unread_news_;
  std::map<int64_t, Name> news_of_event_;
};

}  // namespace kith::simulation
