#include "core/base/attempt.h"
#include "core/features/style/actions.h"
#include "core/features/style/learn.h"
#include "core/features/style/own_messages.h"
#include "core/features/style/sources.h"
#include "core/features/style/status.h"

namespace kith::style {
namespace {

/// What each channel is to be learned from. A channel that the call does not list is learned from the samples that
/// Kith has, or else reported as needing some.
std::map<std::string, ChannelArguments> plan_runs(const ToolCall& call, const StyleArguments& args, State state) {
  std::map<std::string, ChannelArguments> runs;
  for (const auto& listed : args.channels.value_or(std::vector<ChannelArguments>())) {
    const std::string channel = require(channel_name(listed.channel.value_or("")));
    if (!runs.emplace(channel, listed).second)
      throw Failure(Code::invalid_argument, "channels lists " + channel + " twice");
  }
  const bool retrains = runs.empty();
  const auto add = [&](const std::string& channel) {
    if (retrains || state.channels[channel].raw_stamps.empty()) runs.try_emplace(channel);
  };
  if (state.consent == true) {
    for (const auto& source : sources(StyleFiles(call.runtime.folders(), *call.caller.person_id), args.tools)) {
      if (source.ready == true) add(source.channel);
    }
    for (const auto& known : state.channels) {
      if (retrains && !known.second.raw_stamps.empty()) add(known.first);
    }
  }
  if (retrains && state.own_consent == true) add(kOwnChannel);
  return runs;
}

/// A failure becomes the channel's result, so that one bad file does not keep the other channels from being learned.
ActionResult learn_listed(const ToolCall& call, const StyleArguments& shared, const std::string& channel,
                          const ChannelArguments& listed) {
  StyleArguments args;
  static_cast<ChannelArguments&>(args) = listed;
  if (!args.keep) args.keep = shared.keep;
  if (!args.me) args.me = shared.me;
  args.tools = shared.tools;
  const auto result = attempt([&] { return learn_action(call, args, channel); });
  return result ? *result : ActionResult{ActionStatus::failed, channel + ": " + result.error().message};
}

ActionResult report_outcome(const PersonContext& person, const std::string& channel, const Outcome& outcome) {
  const ChannelStatus status = channel_status(person, channel);
  Strings lines{status.text};
  if (!outcome.trained && status.sample_count > 0) lines.push_back(person.say("style.report.unchanged"));
  Strings reasons;
  for (const auto& [reason, count] : outcome.left_out)
    reasons.push_back(person.say("style.left_out." + reason, {{"n", std::to_string(count)}}));
  if (!reasons.empty()) lines.push_back(person.say("style.report.left_out", {{"reasons", join(reasons, ", ")}}));
  if (!outcome.trained && outcome.left_out.contains("not_outreach"))
    lines.push_back(person.say("style.report.keep_all"));
  Json details = status;
  details["left_out"] = outcome.left_out;
  return {outcome.trained ? ActionStatus::trained : ActionStatus::no_samples, join(lines, "\n"), details};
}

}  // namespace

ActionResult learn_action(const ToolCall& call, const StyleArguments& args, const std::string& channel) {
  const bool own = channel == kOwnChannel;
  if (own && args.brings_samples()) {
    throw Failure(Code::invalid_argument,
                  channel + " is learned from the user's messages to the agent, so it takes no samples or files");
  }
  ActionResult consent =
      consent_action(call, own ? ConsentFor::messages_to_agent : ConsentFor::sent_messages, args.consent);
  if (consent.status != ActionStatus::allowed) return consent;
  const auto missing = with_person(call, [&](Transaction& tx) -> std::optional<std::string> {
    const PersonContext& person = tx.person;
    if (own && own_messages(person).empty()) return person.say("style.report.no_own_messages");
    if (own || args.brings_samples() || !person.load(kState).channels[channel].raw_stamps.empty()) return std::nullopt;
    return person.say("style.report.needs_samples", {{"channel", channel}});
  });
  if (missing) {
    ActionResult result{ActionStatus::needs_samples, *missing};
    if (!own) result.details["collect"] = way_to_collect(call, args, channel);
    return result;
  }
  const Outcome outcome = learn(call, channel, args);
  return with_person(call, [&](Transaction& tx) { return report_outcome(tx.person, channel, outcome); });
}

ActionResult learn_all_action(const ToolCall& call, const StyleArguments& args) {
  const auto load_state = [&] { return with_person(call, [](Transaction& tx) { return tx.person.load(kState); }); };
  const bool only_own = load_state().own_consent == true && !args.channels && !args.consent;
  if (!only_own) {
    ActionResult consent = consent_action(call, ConsentFor::sent_messages, args.consent);
    if (consent.status != ActionStatus::allowed) return consent;
  }
  ActionResult summary{ActionStatus::needs_samples, ""};
  Json& channels = summary.details["channels"] = Json::array();
  Strings lines;
  for (const auto& run : plan_runs(call, args, load_state())) {
    ActionResult result = learn_listed(call, args, run.first, run.second);
    result.details["channel"] = run.first;
    channels.push_back(result.describe());
    lines.push_back(result.text);
    const bool decisive = result.status == ActionStatus::failed || result.status == ActionStatus::trained;
    if (decisive && summary.status != ActionStatus::failed) summary.status = result.status;
  }
  summary.text = !lines.empty() ? join(lines, "\n") : with_person(call, [](Transaction& tx) {
    return tx.person.say("style.report.nothing_ready") + "\n" + tx.person.say("style.report.own_offer");
  });
  return summary;
}

}  // namespace kith::style
