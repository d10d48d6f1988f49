#include "core/features/style/status.h"

#include "core/features/style/own_messages.h"
#include "core/runtime/runtime.h"

namespace kith::style {
namespace {

/// A run that has made no progress for this long is taken to have died with its process.
constexpr Minutes kRunLifetime{20};

}  // namespace

StylesOnDisk find_styles(Runtime& runtime, const std::string& person_id) {
  const StyleFiles files(runtime.folders(), person_id);
  StylesOnDisk found{files.channels(), {}};
  State state;
  runtime.read_database([&](store::Database& db) { state = store::load(db, person_id, kState); });
  for (const auto& channel : found.channels) {
    if (state.channels.contains(channel)) continue;
    if (const auto style = files.read_style(channel); style && !style->neutral) found.foreign.push_back(channel);
  }
  return found;
}

ChannelStatus channel_status(const PersonContext& person, const std::string& name) {
  const Channel channel = person.load(kState).channels[name];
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
  return {.channel = name,
          .sample_count = channel.samples,
          .best_score = channel.best_score,
          .confidence = channel.confidence(),
          .round = running ? std::optional(channel.run->round) : std::nullopt,
          .path = StyleFiles(person.folders, person.id).style_file(name).string(),
          .text = text};
}

StyleStatus style_status(const PersonContext& person, const StylesOnDisk& on_disk) {
  const State state = person.load(kState);
  Strings channels = on_disk.channels;
  for (const auto& [name, channel] : state.channels) {
    if (channel.run && !has(channels, name)) channels.push_back(name);
  }
  StyleStatus status{.consent = state.consent, .own_messages = {state.own_consent, own_messages(person).size()}};
  Strings lines;
  for (const auto& name : channels) {
    ChannelStatus& style = status.styles.emplace_back(channel_status(person, name));
    if (has(on_disk.foreign, name)) style.text = person.say("style.report.foreign", {{"channel", name}});
    lines.push_back(style.text);
  }
  if (state.own_consent == true)
    lines.push_back(person.say("style.report.own_kept", {{"n", std::to_string(status.own_messages.kept)}}));
  status.text = lines.empty() ? person.say("style.report.none") : join(lines, "\n");
  return status;
}

}  // namespace kith::style
