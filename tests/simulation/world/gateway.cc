#include "tests/simulation/world/gateway.h"

#include "core/base/utf8.h"
#include "tests/simulation/world/model.h"

namespace kith::simulation {
namespace {

constexpr auto kPollEvery = 5min;
constexpr std::string_view kAddressPrefix = "telegram:100";

Json host_role() { return {{"role", "host"}}; }
std::string address_of(Who person) { return std::string(kAddressPrefix) + std::to_string(person - kTheOwner); }

Who person_at(const Json& route) {
  if (route.is_null()) return kNobody;
  return static_cast<Who>(kTheOwner + std::stoi(route["to"].get<std::string>().substr(kAddressPrefix.size())));
}

/// As on a Gateway with default settings, all direct chats share one session.
Json caller_of(Sender sender, const char* role) {
  Json access{{"owners", {address_of(kTheOwner)}}};
  if (sender.person != kTheOwner && sender.person != kOutsider)
    access["people"][std::string(1, sender.person)] = {address_of(sender.person)};
  Json caller{{"role", role}};
  caller["origin"] = Json::object_t{{"channel", "telegram"},
                                    {"sender", address_of(sender.person)},
                                    {"to", address_of(sender.in_group ? kOutsider : sender.person)},
                                    {"session", sender.in_group ? "agent:main:telegram:group:7" : "agent:main:main"},
                                    {"group", sender.in_group},
                                    {"access", std::move(access)}};
  return caller;
}

Who audience_of(Sender sender) { return sender.in_group ? kOutsider : sender.person; }

}  // namespace

Gateway::Gateway(Stage& stage, const Path& home, Time start) : stage_(stage), home_(home), host_(home, ways()) {
  host_.now = start;
}

cli::SimulatedHost::Ways Gateway::ways() {
  return {.model = [this](const Json& request) { return complete(request); },
          .deliver = [this](const Json& message) { return deliver(message); },
          .answers =
              [this](std::string_view callback) {
                if (callback == "complete" || !strikes("refused callback")) return true;
                trouble("refused callback");
                return false;
              },
          .session_run = [this](const Json& request) { return manage(request); },
          .http =
              [this](const Json& request) {
                tell(kNobody, Shown{Place::outside, dump(request), "a request to Claworld"});
                return Json{{"status", 200}, {"body", "{}"}};
              },
          .config = stage_.world["config"],
          .survives = [this](std::string_view callback) { return survives(callback); }};
}

bool Gateway::strikes(const char* fault, double weight) {
  return hostile && stage_.random.chance(weight * stage_.mix["faults"].at(fault).get<double>());
}

void Gateway::trouble(const std::string& fault, Span lasting, Span absent) {
  ++stage_.tally["fault: " + fault];
  tell(kNobody, Trouble{fault, now() + lasting, absent});
  if (!poll_at_) poll_at_ = now() + stage_.between(1s, kPollEvery);
}

bool Gateway::survives(std::string_view callback) {
  // Weighted, so that a rare callback has its share.
  if (in_callback_ || !strikes("crash", stage_.world["crashes_by_callback"].at(callback))) return true;
  ++crashes_;
  trouble("crash at " + std::string(callback));
  return false;
}

void Gateway::stall(Span span) {
  if (in_callback_) return;
  in_callback_ = true;
  meanwhile(serving_, span);
  in_callback_ = false;
}

std::optional<std::string> Gateway::complete(const Json& request) {
  const std::string purpose = request["purpose"];
  ++stage_.tally["model calls"];
  ++stage_.tally["model: " + purpose.substr(0, purpose.starts_with("style") ? 5 : purpose.size())];
  // Upkeep works for everyone, also when it follows another person's job.
  const bool of_upkeep = purpose == "reading" || purpose == "memory-drift";
  tell(of_upkeep ? kNobody : serving_,
       Shown{purpose == "claworld_chat" ? Place::outside : Place::model,
             request["system"].get<std::string>() + request["prompt"].get<std::string>(), "a prompt for " + purpose});
  // The host is not told whose reading it is, but nearly every prompt has a name that says so.
  if (const auto names = names_in(request["prompt"].get<std::string>()); purpose == "reading" && !names.empty())
    tell(person_of(names.front()), ReadingAsked{});
  const int64_t place_in_line = purpose == "reading" ? ++readings_begun_ : 0;
  if (strikes("hung model")) {
    // The host enforces the timeout, but a machine that is suspended comes back much later.
    const Span hang =
        stage_.random.chance(0.5) ? Span(request["timeout_ms"].get<int>() / 1000) : stage_.between(1min, 40min);
    trouble("hung model", hang);
    stall(hang);
  }
  if (now() < model_down_until_ || strikes("failed model")) {
    ++stage_.tally["fault: failed model"];
    return std::nullopt;
  }
  if (purpose == "reading") {
    // Kith rightly ignores an answer that a later reading has overtaken, so nothing is owed on such a one.
    const std::string way = place_in_line != readings_begun_ ? "wrong"
                            : hostile                        ? stage_.weighted(stage_.mix["readings"])
                                                             : "right";
    std::string answer = reading_answer(stage_, request["prompt"], way, now());
    tell(kNobody, Shown{Place::model_answer, answer});
    return answer;
  }
  const bool leaks = strikes("leaky model");
  stage_.tally["fault: leaky model"] += leaks ? 1 : 0;
  return model_answer(stage_, request, leaks ? stage_.one_of(stage_.world["leaks"]).get<std::string>() : "");
}

std::string Gateway::deliver(const Json& message) {
  Handed handed{message["kind"], message["text"]};
  std::string outcome = "delivered";
  if (now() < channel_down_until_ || strikes("failed delivery")) {
    handed.fate = Fate::failed;
    outcome = "failed";
    trouble("failed delivery");
  } else if (const bool uncertain = strikes("uncertain delivery"); uncertain || strikes("unreported delivery")) {
    handed.fate = stage_.random.chance(0.5) ? Fate::arrived_unconfirmed : Fate::vanished;
    outcome = uncertain ? "uncertain" : "";
    trouble(uncertain ? "uncertain delivery" : "unreported delivery");
  }
  ++stage_.tally["sent: " + handed.kind];
  tell(serving_, handed);
  on_message(serving_, handed);
  if (strikes("slow delivery")) {
    const Span wait = stage_.between(10s, 20min);
    trouble("slow delivery", wait);
    stall(wait);
  }
  return outcome;
}

Json Gateway::manage(const Json& request) {
  const std::string message = request["message"];
  tell(kTheOwner, Shown{Place::model, request["system"].get<std::string>() + message, "a Management turn"});
  // Events run in the order of their arrival, and one that is tried again keeps its number.
  Name& name = news_of_event_[request["event"].get<int64_t>()];
  while (name.empty() && !unread_news_.empty()) {
    if (contains(message, unread_news_.front())) name = unread_news_.front();
    unread_news_.pop_front();
  }
  const std::string report = replace_all(stage_.world["claworld"]["report"], "{name}", name);
  const auto send = [&](const std::string& text) {
    host_.client().call(
        "claworld_act",
        {{"event", request["event"]}, {"tool", "claworld_report_to_human"}, {"args", {{"reportText", text}}}},
        host_role());
  };
  if (strikes("leaky model")) send(report + stage_.one_of(stage_.world["leaks"]).get<std::string>());
  send(report);
  return {{"text", "NO_REPLY"}};
}

void Gateway::recover() {
  while (host_.crashed()) {
    host_.open();
    host_.reconcile(true);
  }
}

Json Gateway::insist(const std::string& tool, const Json& args, const Json& caller) {
  while (true) {
    Json answer = host_.client().call(tool, args, caller);
    if (!host_.crashed()) return answer;
    recover();
  }
}

Json Gateway::result_of(const std::string& tool, const Json& args, const Json& caller) {
  Json answer = insist(tool, args, caller);
  if (answer["ok"] == true) return std::move(answer["result"]);
  tell(serving_, CallFailed{tool + ": " + dump(answer["error"])});
  return Json::object();
}

void Gateway::reconcile(bool force) {
  const Who outer = std::exchange(serving_, kNobody);
  const Json answer = host_.reconcile(force);
  if (!host_.crashed() && answer["ok"] == false && answer["error"]["code"] != "host")
    tell(kNobody, CallFailed{"reconcile: " + dump(answer["error"])});
  // A poll that came while this call was waiting did nothing, and a real Gateway goes on polling.
  if (answer["ok"] == false && !poll_at_) poll_at_ = now() + kPollEvery;
  recover();
  serving_ = outer;
  for (std::string& line : std::exchange(host_.log, {}))
    tell(kNobody, Shown{Place::outside, std::move(line), "the log"});
}

void Gateway::tell_meanings(Who person, const Meanings& meanings) {
  for (const Happening& meaning : meanings) tell(person, meaning);
}

Json Gateway::say(Sender sender, const std::string& text, const Meanings& meanings, const std::string& reply,
                  const std::optional<AgentCall>& call) {
  const Who audience = audience_of(sender);
  const Who outer = std::exchange(serving_, audience);
  Json caller = caller_of(sender, "host");
  caller["turn"] = "telegram:" + std::to_string(++messages_);
  // After a crash the channel brings the message again, under the same id.
  Json result = result_of("intercept_message", {{"text", text}}, caller);
  tell(audience, Said{text});
  tell_meanings(audience, meanings);
  const Json context = result_of("build_runtime_context", Json::object(), caller);
  for (const auto& [key, place] : {std::pair{"stable", Place::system_prompt}, {"turn", Place::context}}) {
    const std::string notes = context.value(key, "");
    stage_.tally[std::string("characters: ") + key] += static_cast<int64_t>(count_characters(notes));
    tell(audience, Shown{place, notes, "a context"});
  }
  ++stage_.tally[audience == kOutsider ? "outsiders' turns" : "turns"];
  // The agent acts only where Kith says so, since otherwise it would hide a request that the rules had dropped.
  const auto none = [&](const char* key) { return result.value(key, Json()).empty(); };
  const bool untouched = none("hook") && none("closed") && none("moved");
  if (call && (result.value("handed_over", false) || (untouched && contains(context.value("turn", ""), call->tool)))) {
    ++stage_.tally["requests met by the agent"];
    tell(audience, Said{call->tool + " " + dump(call->args), false});
    const Json done = result_of(call->tool, call->args, caller_of(sender, "agent"));
    tell(audience, Shown{Place::answer, dump(done), "the answer of " + call->tool});
    if (done.contains("item")) result["hook"] = done["item"];
  }
  if (audience != kOutsider) result_of("agent_replied", {{"text", reply}}, caller);
  serving_ = outer;
  reconcile(false);
  return result;
}

Json Gateway::call(Sender sender, const std::string& tool, const Json& args, const Meanings& meanings) {
  const Who audience = audience_of(sender);
  const Who outer = std::exchange(serving_, audience);
  const char* role = tool == "session_start"                          ? "host"
                     : tool == "kith_command" || tool == "kith_style" ? "user"
                                                                      : "agent";
  const Json caller = caller_of(sender, role);
  // Learning a style waits for a model, so what the call means is told before it.
  tell(audience, Said{tool + " " + dump(args), false});
  tell_meanings(audience, meanings);
  Json answer = insist(tool, args, caller);
  // Only an outsider is refused, or a run that was overtaken.
  if (answer["ok"] == false && answer["error"]["code"] != "forbidden")
    tell(audience, CallFailed{tool + ": " + dump(answer["error"])});
  const bool lists = tool == "kith_track" && args["action"] == "list";
  tell(audience, Shown{lists ? Place::list : Place::answer, dump(answer), "the answer of " + tool});
  ++stage_.tally["commands and tool calls"];
  serving_ = outer;
  reconcile(tool == "session_start");
  return answer;
}

void Gateway::hear_from_claworld() {
  const bool is_news = stage_.random.chance(0.7);
  std::string frame = dump(stage_.world["claworld"][is_news ? "news" : "chat"]);
  frame = replace_all(frame, "{id}", std::to_string(++messages_));
  if (is_news) {
    unread_news_.push_back(stage_.new_name(kTheOwner));
    tell(kTheOwner, Confides{unread_news_.back(), 1});
    frame = replace_all(frame, "{name}", unread_news_.back());
  }
  for (int copies = strikes("doubled frame") ? 2 : 1; copies > 0; --copies) {
    stage_.tally["fault: doubled frame"] += copies - 1;
    result_of("claworld_relay", {{"action", "receive"}, {"frame", frame}}, host_role());
  }
  work_on_claworld();
  reconcile(false);
}

void Gateway::work_on_claworld() {
  while (result_of("claworld_relay", {{"action", "work"}}, host_role()).value("worked", false)) {
  }
}

Time Gateway::next_duty() const {
  Time next = poll_at_.value_or(Time::max());
  for (const Job& job : host_.jobs) {
    if (!job.running) next = std::min(next, job.at);
  }
  return next;
}

void Gateway::do_duty() {
  const Time at = next_duty();
  pass_time(at);
  const auto job = std::find_if(host_.jobs.begin(), host_.jobs.end(),
                                [&](const Job& each) { return !each.running && each.at == at; });
  if (job == host_.jobs.end()) {
    poll_at_.reset();
    const Who outer = std::exchange(serving_, kNobody);
    work_on_claworld();
    serving_ = outer;
    reconcile(true);
  } else if (strikes("late job")) {
    job->at = now() + stage_.between(1min, stage_.random.chance(0.7) ? 10min : 5h);
    trouble("late job", job->at - now());
  } else if (strikes("lost job")) {
    // The scheduler's store loses one job, or all of them.
    host_.jobs.erase(job);
    if (stage_.random.chance(0.2)) std::erase_if(host_.jobs, [](const Job& each) { return !each.running; });
    trouble("lost job");
  } else {
    fire(Job(*job));
  }
}

void Gateway::fire(const Job& job) {
  const Who outer = std::exchange(serving_, person_at(job.route));
  ++stage_.tally[job.route.is_null() ? "jobs: upkeep" : "jobs: message"];
  tell(kNobody, Shown{Place::outside, job.message, "a job"});
  const bool doubled = strikes("doubled job");
  if (doubled) trouble("doubled job");
  // The job runs again, or has a copy that may run while it still waits for its model or its channel.
  const bool copied = doubled && stage_.random.chance(0.5);
  if (copied) host_.jobs.push_back({job.id + "-copy", job.key, job.message, job.person, now(), true, job.route});
  host_.fire(job);
  if (doubled && !copied && !host_.crashed()) host_.fire(job);
  host_.take_sent();
  // A host that died during a run may or may not run that job again.
  if (host_.crashed() && stage_.random.chance(0.5))
    std::erase_if(host_.jobs, [](const Job& each) { return each.running; });
  serving_ = kNobody;
  recover();
  serving_ = outer;
}

void Gateway::suffer_incident() {
  const std::string incident = stage_.weighted(stage_.world["incidents"]);
  const Span span = stage_.between(1min, stage_.random.chance(0.7) ? 3h : 80h);
  if (incident == "channel outage") {
    channel_down_until_ = now() + span;
    trouble(incident, span);
  } else if (incident == "model outage") {
    // It is no trouble, since no reminder may wait for a model.
    model_down_until_ = now() + span;
    ++stage_.tally["fault: " + incident];
  } else if (incident == "clock back") {
    trouble(incident);
    latest_ = latest();
    host_.now -= span;
    poll_at_ = now();
  } else {
    trouble(incident, span, span);
    host_.now += span;
    if (incident != "downtime") return;
    host_.open();
    reconcile(true);
  }
}

void Gateway::show_files() {
  std::map<std::string, std::string> folders;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(home_)) {
    if (!entry.is_regular_file()) continue;
    // A person's own files are under one name, three folders down.
    const auto parts = split(std::string_view(entry.path().native()).substr(home_.native().size() + 1), '/');
    std::string folder(parts[0]);
    for (size_t i = 1; parts[0] != "workspace" && i < std::min<size_t>(parts.size(), 4); ++i)
      (folder += "/") += parts[i];
    folders[folder] += read_file(entry.path()).value_or("") + "\n";
  }
  for (auto& [folder, text] : folders) {
    tell(folder == "workspace" ? kTheOwner : kNobody,
         Shown{contains(folder, ".db") && !contains(folder, "/index") ? Place::database : Place::file, std::move(text),
               folder});
  }
}

}  // namespace kith::simulation
