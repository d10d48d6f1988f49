#include "core/features/style/own_messages.h"
#include "core/features/style/sources.h"
#include "core/features/style/tool.h"

namespace kith::style {
namespace {

/// The arguments of each channel's run. A channel that the call does not list is learned from the samples that Kith
/// has, or else reported as needing some.
std::map<std::string, Json> plan_runs(const ToolCall& call, const PersonContext& person) {
  std::map<std::string, Json> runs;
  for (const Json& listed : call.args.value("channels", Json::array())) {
    const std::string channel = require(channel_name(listed.at("channel").get<std::string>()));
    if (!runs.emplace(channel, listed).second)
      throw Failure(Code::invalid_argument, "channels lists " + channel + " twice");
  }
  State state = State::load(person);
  const bool retrains = runs.empty();
  const auto add = [&](const std::string& channel) {
    if (retrains || state.channels[channel].raw_stamps.empty()) runs.emplace(channel, Json::object());
  };
  if (state.consent == true) {
    for (const auto& source : sources(Shelf(person.folders, person.id), member<Strings>(call.args, "tools"))) {
      if (source.ready == true) add(source.channel);
    }
    for (const auto& known : state.channels) {
      if (retrains && !known.second.raw_stamps.empty()) add(known.first);
    }
  }
  if (retrains && state.own_consent == true) add(kOwnChannel);
  return runs;
}

/// One channel's bad file does not keep the others from being learned.
Json learn_one(const ToolCall& call, const std::string& channel, Json args) {
  for (const char* key : {"keep", "me", "tools"}) {
    if (call.args.contains(key) && !args.contains(key)) args[key] = call.args[key];
  }
  try {
    return require(learn_action({call.runtime, call.caller, args}, channel));
  } catch (const Failure& failure) {
    return {{"status", "failed"}, {"text", channel + ": " + failure.what()}};
  }
}

}  // namespace

Result<Json> learn_all_action(const ToolCall& call) {
  std::map<std::string, Json> runs;
  Json summary = require(call.transact([&](Transaction& tx) -> Json {
    PersonContext& person = tx.person;
    const bool only_own =
        State::load(person).own_consent == true && !call.args.contains("channels") && !call.args.contains("consent");
    if (!only_own) {
      if (Json consent = consent_of(call, person); consent["status"] != "allowed") return consent;
    }
    runs = plan_runs(call, person);
    return {{"status", "needs_samples"},
            {"channels", Json::array()},
            {"text", person.say("style.report.nothing_ready") + "\n" + person.say("style.report.own_offer")}};
  }));
  Strings lines;
  Strings statuses;
  for (const auto& run : runs) {
    Json result = learn_one(call, run.first, run.second);
    result["channel"] = run.first;
    lines.push_back(result["text"]);
    statuses.push_back(result["status"]);
    summary["channels"].push_back(std::move(result));
  }
  if (runs.empty()) return summary;
  summary["status"] = has(statuses, "failed") ? "failed" : has(statuses, "trained") ? "trained" : "needs_samples";
  summary["text"] = join(lines, "\n");
  return summary;
}

}  // namespace kith::style
