#include "plugin/cli/simulated_host.h"

namespace kith::cli {

KITH_JSON(SimulatedHost::Job, id, key, message, person, at, enabled, route, running)

namespace {

/// Unwinds the engine's call from inside a callback. No rule catches it, since it is no `std::exception`, and no
/// later transaction can begin, since each reads the clock first.
struct Crash {};

Path state_file(const Path& home) { return home / "replay-host.json"; }
Json as_host() { return {{"role", "host"}}; }
Json host_refusal() { return {{"error", "refused"}}; }

Json as_person(const std::string& person, bool group) {
  return {{"person", person}, {"group", group}, {"route", {{"channel", "replay"}, {"to", person}}}};
}

}  // namespace

SimulatedHost::SimulatedHost(Path home) : SimulatedHost(std::move(home), Ways()) {}

SimulatedHost::SimulatedHost(Path home, Ways ways)
    : now(std::chrono::floor<Seconds>(std::chrono::system_clock::now())),
      home_(std::move(home)),
      ways_(std::move(ways)) {
  if (const auto text = read_file(state_file(home_))) {
    const Json state = require(parse_json(*text, state_file(home_).string()));
    is_new_ = false;
    state.at("now").get_to(now);
    state.at("jobs").get_to(jobs);
    state.at("counter").get_to(counter_);
  }
  open();
}

void SimulatedHost::save() const {
  replace_file(state_file(home_), dump({{"now", now}, {"jobs", jobs}, {"counter", counter_}}));
}

template <Json (SimulatedHost::*Method)(const Json&)>
void SimulatedHost::answer_with(void* context, const char* request, kith_reply* reply) {
  kith_reply_set(reply, dump((static_cast<SimulatedHost*>(context)->*Method)(Json::parse(request))).c_str());
}

void SimulatedHost::open() {
  const kith_host table{
      .size = sizeof(kith_host),
      .context = this,
      .now_ms = [](void* host) { return static_cast<SimulatedHost*>(host)->clock_ms(); },
      .log = [](void* host, int /*level*/,
                const char* message) { static_cast<SimulatedHost*>(host)->log.emplace_back(message); },
      .cron_list = answer_with<&SimulatedHost::list_jobs>,
      .cron_add = answer_with<&SimulatedHost::add_job>,
      .cron_remove = answer_with<&SimulatedHost::remove_job>,
      .complete = ways_.model ? answer_with<&SimulatedHost::complete> : nullptr,
      .session_run = ways_.session_run ? answer_with<&SimulatedHost::run_session> : nullptr,
      .session_note = ways_.session_note ? answer_with<&SimulatedHost::note_session> : nullptr,
      .http = ways_.http ? answer_with<&SimulatedHost::http> : nullptr,
      .embed = ways_.embed ? answer_with<&SimulatedHost::embed> : nullptr,
      .past_messages = ways_.past_messages ? answer_with<&SimulatedHost::past_messages> : nullptr,
  };
  client_.reset();
  crashed_ = false;
  for (Job& job : jobs) job.running = false;
  client_ = std::make_unique<Client>(Json{{"home", home_.string()},
                                          {"workspace", (home_ / "workspace").string()},
                                          {"timezone", "UTC"},
                                          {"seed", ++counter_},
                                          {"config", ways_.config}},
                                     &table);
}

void SimulatedHost::crash_if_due(std::string_view callback) {
  crashed_ = crashed_ || (ways_.survives && !ways_.survives(callback));
  if (crashed_) throw Crash();
}

bool SimulatedHost::refuses(std::string_view callback) {
  crash_if_due(callback);
  return ways_.answers && !ways_.answers(callback);
}

int64_t SimulatedHost::clock_ms() {
  crash_if_due("now_ms");
  return std::chrono::milliseconds(now.time_since_epoch()).count();
}

Json SimulatedHost::list_jobs(const Json& /*request*/) {
  if (refuses("cron_list")) return host_refusal();
  Json listed = Json::array();
  for (const Job& job : jobs)
    listed.emplace_back(
        Json::object_t{{"id", job.id}, {"key", job.key}, {"enabled", job.enabled}, {"running", job.running}});
  return Json::object_t{{"jobs", std::move(listed)}};
}

Json SimulatedHost::add_job(const Json& request) {
  if (refuses("cron_add")) return host_refusal();
  const std::string key = request["key"];
  std::erase_if(jobs, [&](const Job& job) { return job.key == key; });
  jobs.push_back({"job-" + key, key, request["message"], request["person"],
                  Instant(Seconds(request["at_ms"].get<int64_t>() / 1000)), true, request["route"]});
  return {{"id", jobs.back().id}};
}

Json SimulatedHost::remove_job(const Json& request) {
  if (refuses("cron_remove")) return host_refusal();
  std::erase_if(jobs, [&](const Job& job) { return request["id"] == job.id; });
  return Json::object();
}

Json SimulatedHost::complete(const Json& request) {
  const auto text = refuses("complete") ? std::nullopt : ways_.model(request);
  return text ? Json{{"text", *text}} : host_refusal();
}

Json SimulatedHost::run_session(const Json& request) {
  return refuses("session_run") ? host_refusal() : ways_.session_run(request);
}

Json SimulatedHost::note_session(const Json& request) {
  return refuses("session_note") ? host_refusal() : ways_.session_note(request);
}

Json SimulatedHost::http(const Json& request) { return refuses("http") ? host_refusal() : ways_.http(request); }

Json SimulatedHost::embed(const Json& request) { return refuses("embed") ? host_refusal() : ways_.embed(request); }

Json SimulatedHost::past_messages(const Json& request) {
  return refuses("past_messages") ? host_refusal() : ways_.past_messages(request);
}

void SimulatedHost::embed_waiting_notes(const std::string& person) {
  for (bool more = ways_.embed != nullptr; more;) {
    const Json answer = client_->call("embed_notes", Json::object(), {{"role", "host"}, {"person", person}});
    more = answer.value("/result/more"_json_pointer, false);
  }
}

Json SimulatedHost::reconcile(bool force) { return client_->call("reconcile", {{"force", force}}, as_host()); }

void SimulatedHost::fire(const Job& job) {
  for (Job& each : jobs) each.running |= each.id == job.id;
  const Json answer = client_->call("render", {{"ticket", job.message}, {"job", job.id}}, as_host());
  if (crashed_) return;
  // OpenClaw reports a run that stayed silent as not delivered.
  std::string outcome = "failed";
  if (answer["ok"] == true && answer["result"]["text"].is_string()) {
    const Json& result = answer["result"];
    Json message{{"at", result["at"]},
                 {"person", job.person},
                 {"text", result["text"]},
                 {"kind", result["kind"]},
                 {"tone", result["tone"]}};
    if (result.contains("buttons")) message["buttons"] = result["buttons"];
    outcome = ways_.deliver ? ways_.deliver(message) : "delivered";
    if (outcome != "failed") sent_.push_back(message);
  }
  std::erase_if(jobs, [&](const Job& each) { return each.id == job.id; });
  if (!outcome.empty()) client_->call("complete", {{"ticket", job.id}, {"outcome", outcome}}, as_host());
  reconcile(false);
}

void SimulatedHost::advance(Instant to) {
  while (!crashed_) {
    const auto next = std::min_element(jobs.begin(), jobs.end(), [](const Job& a, const Job& b) {
      return std::pair(!a.enabled, a.at) < std::pair(!b.enabled, b.at);
    });
    if (next == jobs.end() || !next->enabled || next->at > to) break;
    now = std::clamp(next->at, std::min(now, to), to);
    fire(Job(*next));
  }
  now = to;
}

void SimulatedHost::restart(Instant at) {
  now = at;
  open();
  reconcile(true);
  advance(at);
}

Json SimulatedHost::call_as(const std::string& tool, const Json& args, const Json& caller) {
  Json answer = client_->call(tool, args, caller);
  reconcile(tool == "session_start");
  advance(now);
  return answer;
}

Json SimulatedHost::call(const std::string& tool, const Json& args, const std::string& person, bool group) {
  if (tool == "kith_recall" || tool == "intercept_message") embed_waiting_notes(person);
  return call_as(tool, args, as_person(person, group));
}

Json SimulatedHost::end_turn(const std::string& reply, const std::string& person) {
  return call_as("agent_replied", {{"text", reply}}, {{"role", "host"}, {"person", person}});
}

Json SimulatedHost::say(const std::string& text, const std::string& person, bool group) {
  embed_waiting_notes(person);
  Json caller = as_person(person, group);
  caller["turn"] = "turn-" + std::to_string(++counter_);
  Json answer = client_->call("intercept_message", {{"text", text}}, caller);
  if (answer["ok"] == false) return answer;
  Json context = call_as("build_runtime_context", Json::object(), caller);
  if (context["ok"] == false) return context;
  answer["result"]["context"] = context["result"];
  return answer;
}

}  // namespace kith::cli
