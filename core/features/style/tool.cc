#include "core/features/style/tool.h"

#include <cmath>

#include "core/features/style/advice.h"
#include "core/features/style/own_messages.h"
#include "core/features/style/sources.h"

namespace kith::style {
namespace {

/// How long the agent is spared from searching a channel again that had no samples.
constexpr Days kLookAgainAfter{7};
/// A run that has not moved for this long ended with its process.
constexpr Minutes kRunLifetime{20};

Json describe_channel(const PersonContext& person, const std::string& name) {
  const Channel channel = State::load(person).channels[name];
  const bool running = channel.run && person.now < channel.run->seen_at + kRunLifetime;
  const char* entry = channel.samples == 0 ? "style.report.neutral"
                      : channel.best_score ? "style.report.scored"
                                           : "style.report.measured";
  std::string text =
      person.say(entry, {{"channel", name},
                         {"score", std::to_string(channel.best_score.value_or(0))},
                         {"n", std::to_string(channel.samples)},
                         {"confidence", person.say("style.confidence." + kith::name(channel.confidence()))}});
  if (running)
    text = person.say("style.report.running", {{"channel", name}, {"round", std::to_string(channel.run->round)}});
  return {{"channel", name},
          {"sample_count", channel.samples},
          {"best_score", channel.best_score},
          {"confidence", channel.confidence()},
          {"round", running ? Json(channel.run->round) : Json()},
          {"path", Shelf(person.folders, person.id).style_file(name).string()},
          {"text", text}};
}

/// How the agent can fetch the channel's samples, unless it is known that it cannot.
std::optional<std::string> way_to_collect(const ToolCall& call, const PersonContext& person,
                                          const std::string& channel) {
  for (const auto& source : sources(Shelf(person.folders, person.id), member<Strings>(call.args, "tools"))) {
    if (source.channel == channel) return source.ready == false ? std::nullopt : std::optional(source.how);
  }
  return say(Language::en, "prompt.style.any_source");
}

/// Learns from the user's messages to the agent once there are enough, and again whenever they have doubled.
void refresh_own_style(const ToolCall& call) {
  const bool due = *call.transact([](Transaction& tx) -> Json {
    const size_t kept = own_messages(tx.person).size();
    return kept >= std::max(kFewestOwnMessages, 2 * State::load(tx.person).channels[kOwnChannel].samples);
  });
  const Json no_samples = Json::object();
  if (due) learn({call.runtime, call.caller, no_samples}, kOwnChannel);
}

/// For drafting. It asks the user nothing, and without their recorded consent reads nothing.
Result<Json> get_action(const ToolCall& call, const std::string& channel) {
  std::optional<std::string> collect;
  const bool can_learn = channel != kOwnChannel && *call.transact([&](Transaction& tx) -> Json {
    PersonContext& person = tx.person;
    if (const auto style = Shelf(person.folders, person.id).read_style(channel); style && !style->neutral) return false;
    State state = State::load(person);
    if (state.consent != true) {
      save_neutral(person, channel, Lack::consent);
      return false;
    }
    const Channel& known = state.channels[channel];
    const bool looked = known.looked_at && person.now < *known.looked_at + kLookAgainAfter;
    if (brings_samples(call) || (!known.raw_stamps.empty() && (known.samples > 0 || known.run))) return true;
    if (!looked) collect = way_to_collect(call, person, channel);
    if (!looked && !collect) return true;
    save_neutral(person, channel, Lack::a_look);
    return false;
  });
  if (can_learn) learn(call, channel);
  const auto style_of = [&](const std::string& name) {
    auto style = Shelf(call.runtime.folders(), *call.caller.person_id).read_style(name);
    return style && !style->neutral ? style : std::nullopt;
  };
  auto style = channel == kOwnChannel ? std::nullopt : style_of(channel);
  Json result{{"channel", channel}};
  if (!style) {
    refresh_own_style(call);
    style = style_of(kOwnChannel);
    if (style && channel != kOwnChannel) {
      result["learned_from"] = kOwnChannel;
      style->prompt += "\n\n" + say(Language::en, "prompt.style.borrowed");
    }
  }
  result["neutral"] = !style;
  // The user may have edited the neutral template.
  if (!style) style = Shelf(call.runtime.folders(), *call.caller.person_id).read_style(channel);
  result["prompt"] = style ? style->prompt : neutral_prompt().markdown();
  if (collect) result["collect"] = *collect;
  return result;
}

Result<Json> check_action(const ToolCall& call, const std::string& channel) {
  if (!call.args.contains("text")) return invalid("text is required for check");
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
  const std::string draft = without_private_details(call.text("text"));
  const double score = std::round(profile->fingerprint.score(draft) * 1000) / 1000;
  const Strings advice = advise(profile->measures, draft, language);
  Strings lines{say(language, "style.report.check", {{"score", decimal(score, 0)}, {"channel", learned_from}})};
  for (const auto& each : advice) lines.push_back("- " + each);
  return Json{{"score", score}, {"advice", advice}, {"text", join(lines, "\n")}};
}

Json list_sources(const ToolCall& call, PersonContext& person) {
  if (Json consent = consent_of(call, person); consent["status"] != "allowed") return consent;
  Json found = Json::array();
  Strings lines;
  for (const auto& source : sources(Shelf(person.folders, person.id), member<Strings>(call.args, "tools"))) {
    if (source.ready == false) continue;
    found.push_back({{"channel", source.channel}, {"collect", source.how}, {"ready", source.ready}});
    lines.push_back(source.channel + ": " + source.how);
  }
  lines.push_back(person.say("style.report.inbox", {{"path", open_folders(person).front().string()}}));
  if (!State::load(person).own_consent) lines.push_back(person.say("style.report.own_offer"));
  return {{"status", "allowed"}, {"sources", found}, {"text", join(lines, "\n")}};
}

}  // namespace

Json consent_of(const ToolCall& call, PersonContext& person, bool own) {
  const Consent consent = (own ? settle_own_consent : settle_consent)(person, member<bool>(call.args, "consent"),
                                                                      call.caller.role == Role::agent);
  const std::string entry = own ? "style.own_consent." : "style.consent.";
  if (consent == Consent::unasked)
    return {{"status", "needs_consent"},
            {"text", person.say(entry + "question", {{"n", std::to_string(kMostOwnMessages)}})}};
  const std::string status = consent == Consent::given ? "allowed" : "declined";
  return {{"status", status}, {"text", person.say(entry + status)}};
}

Result<Json> learn_action(const ToolCall& call, const std::string& channel) {
  if (channel == kOwnChannel && brings_samples(call))
    return invalid(channel + " is learned from the user's messages to the agent, so it takes no samples or files");
  Result<Json> obstacle = call.transact([&](Transaction& tx) -> Json {
    PersonContext& person = tx.person;
    const bool own = channel == kOwnChannel;
    if (Json consent = consent_of(call, person, own); consent["status"] != "allowed") return consent;
    if (own && own_messages(person).empty())
      return {{"status", "needs_samples"}, {"text", person.say("style.report.no_own_messages")}};
    if (own || brings_samples(call) || !State::load(person).channels[channel].raw_stamps.empty()) return nullptr;
    return {{"status", "needs_samples"},
            {"collect", way_to_collect(call, person, channel)},
            {"text", person.say("style.report.needs_samples", {{"channel", channel}})}};
  });
  if (!obstacle->is_null()) return obstacle;
  const Outcome outcome = learn(call, channel);
  return call.transact([&](Transaction& tx) {
    const PersonContext& person = tx.person;
    Json result = describe_channel(person, channel);
    Strings lines{result["text"].get<std::string>()};
    if (!outcome.trained && result["sample_count"] > 0) lines.push_back(person.say("style.report.unchanged"));
    Strings reasons;
    for (const auto& [reason, count] : outcome.left_out)
      reasons.push_back(person.say("style.left_out." + reason, {{"n", std::to_string(count)}}));
    if (!reasons.empty()) lines.push_back(person.say("style.report.left_out", {{"reasons", join(reasons, ", ")}}));
    if (!outcome.trained && outcome.left_out.contains("not_outreach"))
      lines.push_back(person.say("style.report.keep_all"));
    result.update({{"status", outcome.trained ? "trained" : "no_samples"},
                   {"left_out", outcome.left_out},
                   {"text", join(lines, "\n")}});
    return result;
  });
}

Json list_styles(const PersonContext& person) {
  const State state = State::load(person);
  const Shelf shelf(person.folders, person.id);
  Strings names = shelf.channels();
  for (const auto& [name, channel] : state.channels) {
    if (channel.run && !has(names, name)) names.push_back(name);
  }
  Json styles = Json::array();
  Strings lines;
  for (const auto& name : names) {
    styles.push_back(describe_channel(person, name));
    if (!state.channels.contains(name) && !shelf.read_style(name)->neutral)
      styles.back()["text"] = person.say("style.report.foreign", {{"channel", name}});
    lines.push_back(styles.back()["text"]);
  }
  const size_t kept = own_messages(person).size();
  if (state.own_consent == true) lines.push_back(person.say("style.report.own_kept", {{"n", std::to_string(kept)}}));
  return {{"consent", state.consent},
          {"own_messages", {{"consent", state.own_consent}, {"kept", kept}}},
          {"styles", styles},
          {"text", lines.empty() ? person.say("style.report.none") : join(lines, "\n")}};
}

Json forget_style(PersonContext& person, const std::string& channel) {
  forget_channel(person, channel);
  return {{"text", person.say("style.report.forgotten", {{"channel", channel}})}};
}

void hear_turn(PersonContext& person, const Text& message, const Json& turn) {
  const bool is_request = turn.value("kind", Json()) == Json(FollowUpKind::delegated_task) ||
                          turn.value("handed_over", false) || !turn.value("settings_changed", Json()).empty();
  hear_own_message(person, message, is_request);
}

Result<Json> style_tool(const ToolCall& call) {
  const std::string action = call.text("action");
  if (action == "status") return call.transact([](Transaction& tx) { return list_styles(tx.person); });
  if (action == "sources") return call.transact([&](Transaction& tx) { return list_sources(call, tx.person); });
  if (action == "consent")
    return call.transact(
        [&](Transaction& tx) { return consent_of(call, tx.person, fold(call.text("channel")) == kOwnChannel); });
  if (action == "learn" && !call.args.contains("channel") && !brings_samples(call)) return learn_all_action(call);
  if (call.args.contains("channels")) return invalid("channels is for learn, in place of channel, samples and files");
  if (!call.args.contains("channel")) return invalid("channel is required for " + action);
  const std::string channel = require(channel_name(call.text("channel")));
  if (action == "learn") return learn_action(call, channel);
  if (action == "get") return get_action(call, channel);
  if (action == "check") return check_action(call, channel);
  return call.transact([&](Transaction& tx) { return forget_style(tx.person, channel); });
}

}  // namespace kith::style
