#include "core/features/style/actions.h"

#include <cmath>

#include "core/features/style/advice.h"
#include "core/features/style/learn.h"
#include "core/features/style/own_messages.h"
#include "core/features/style/sources.h"

namespace kith::style {
namespace {

/// How long the agent is spared from searching a channel again that had no samples.
constexpr Days kLookAgainAfter{7};

StyleFiles files_of(const ToolCall& call) { return {call.runtime.folders(), *call.caller.person_id}; }

std::optional<StyleFiles::Style> learned_style(const ToolCall& call, const std::string& channel) {
  auto style = files_of(call).read_style(channel);
  return style && !style->neutral ? style : std::nullopt;
}

/// Learns from the user's messages to the agent once there are enough, and again whenever they have doubled.
void refresh_own_style(const ToolCall& call) {
  const bool due = with_person(call, [](Transaction& tx) {
    const size_t kept = own_messages(tx.person).size();
    return kept >= std::max(kFewestOwnMessages, 2 * tx.person.load(kState).channels[kOwnChannel].samples);
  });
  if (due) learn(call, kOwnChannel, {});
}

/// Learns a channel that has no style yet, or else writes the neutral template for it. Returns how to collect
/// samples if the agent should do so.
std::optional<std::string> provide_style(const ToolCall& call, const StyleArguments& args, const std::string& channel) {
  State state = with_person(call, [](Transaction& tx) { return tx.person.load(kState); });
  const auto use_neutral = [&](NeutralCause cause) {
    call.runtime.transact(*call.caller.person_id, [&](Transaction& tx) { save_neutral(tx, channel, cause); });
  };
  if (state.consent != true) {
    use_neutral(NeutralCause::no_consent);
    return std::nullopt;
  }
  const Channel& known = state.channels[channel];
  const bool has_samples = args.brings_samples() || (!known.raw_stamps.empty() && (known.samples > 0 || known.run));
  const bool looked_lately = known.looked_at && call.runtime.host().now() < *known.looked_at + kLookAgainAfter;
  auto collect = has_samples || looked_lately ? std::nullopt : way_to_collect(call, args, channel);
  // A run without samples records that the channel has none, so that the agent is not asked again at once.
  if (has_samples || (!looked_lately && !collect)) {
    learn(call, channel, args);
  } else {
    use_neutral(NeutralCause::not_collected);
  }
  return collect;
}

}  // namespace

Json ActionResult::describe() const {
  Json result = details;
  result.update({{"status", status}, {"text", text}});
  return result;
}

ActionResult consent_action(const ToolCall& call, ConsentFor source, std::optional<bool> answer) {
  return with_person(call, [&](Transaction& tx) -> ActionResult {
    const Consent consent = settle_consent(tx, source, answer, call.reader());
    const std::string entry = source == ConsentFor::messages_to_agent ? "style.own_consent." : "style.consent.";
    if (consent == Consent::unanswered)
      return {ActionStatus::needs_consent,
              tx.person.say(entry + "question", {{"n", std::to_string(kMostOwnMessages)}})};
    const ActionStatus status = consent == Consent::given ? ActionStatus::allowed : ActionStatus::declined;
    return {status, tx.person.say(entry + name(status))};
  });
}

ActionResult sources_action(const ToolCall& call, const StyleArguments& args) {
  ActionResult result = consent_action(call, ConsentFor::sent_messages, args.consent);
  if (result.status != ActionStatus::allowed) return result;
  Json& found = result.details["sources"] = Json::array();
  Strings lines;
  for (const auto& source : sources(files_of(call), args.tools)) {
    if (source.ready == false) continue;
    found.push_back({{"channel", source.channel}, {"collect", source.how}, {"ready", source.ready}});
    lines.push_back(source.channel + ": " + source.how);
  }
  const Path inbox = open_folders(call.runtime.folders(), *call.caller.person_id).front();
  result.text = with_person(call, [&](Transaction& tx) {
    lines.push_back(tx.person.say("style.report.inbox", {{"path", inbox.string()}}));
    if (!tx.person.load(kState).own_consent) lines.push_back(tx.person.say("style.report.own_offer"));
    return join(lines, "\n");
  });
  return result;
}

std::optional<std::string> way_to_collect(const ToolCall& call, const StyleArguments& args,
                                          const std::string& channel) {
  for (const auto& source : sources(files_of(call), args.tools)) {
    if (source.channel == channel) return source.ready == false ? std::nullopt : std::optional(source.how);
  }
  return say(Language::en, "prompt.style.any_source");
}

Json get_action(const ToolCall& call, const StyleArguments& args, const std::string& channel) {
  Json result{{"channel", channel}};
  auto style = channel == kOwnChannel ? std::nullopt : learned_style(call, channel);
  if (!style && channel != kOwnChannel) {
    if (const auto collect = provide_style(call, args, channel)) result["collect"] = *collect;
    style = learned_style(call, channel);
  }
  if (!style) {
    refresh_own_style(call);
    style = learned_style(call, kOwnChannel);
    if (style && channel != kOwnChannel) {
      result["learned_from"] = kOwnChannel;
      style->prompt += "\n\n" + say(Language::en, "prompt.style.borrowed");
    }
  }
  result["neutral"] = !style;
  // The user may have edited the neutral template.
  if (!style) style = files_of(call).read_style(channel);
  result["prompt"] = style ? style->prompt : neutral_prompt().markdown();
  return result;
}

Result<Json> check_action(const ToolCall& call, const StyleArguments& args, const std::string& channel) {
  if (!args.text) return invalid("text is required for check");
  std::optional<Profile> profile;
  Language language{};
  std::string learned_from = channel;
  call.runtime.transact(*call.caller.person_id, [&](Transaction& tx) {
    profile = load_profile(tx.person, channel);
    if (!profile) {
      learned_from = kOwnChannel;
      profile = load_profile(tx.person, learned_from);
    }
    language = tx.person.presence.language;
  });
  if (!profile)
    return fail(Code::not_found, "no style has been learned for " + channel + ", so there is nothing to check against");
  const std::string draft = without_private_details(*args.text);
  const double score = std::round(profile->fingerprint.score(draft) * 1000) / 1000;
  const Strings advice = advise(profile->measures, draft, language);
  Strings lines{say(language, "style.report.check", {{"score", decimal(score, 0)}, {"channel", learned_from}})};
  for (const auto& each : advice) lines.push_back("- " + each);
  return Json{{"score", score}, {"advice", advice}, {"text", join(lines, "\n")}};
}

}  // namespace kith::style
