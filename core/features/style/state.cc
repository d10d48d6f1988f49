#include "core/features/style/state.h"

#include <memory>

#include "core/base/attempt.h"
#include "core/features/style/own_messages.h"
#include "core/runtime/runtime.h"

namespace kith::style {
namespace {

constexpr size_t kEnoughSamples = 20;
constexpr size_t kEnoughWords = 1000;
constexpr int kObservationConfidence = 6;

std::string profile_name(const std::string& channel) { return "style.profile." + channel; }

}  // namespace

bool Channel::is_thin() const { return samples < kEnoughSamples || words < kEnoughWords; }

Confidence Channel::confidence() const {
  if (samples == 0) return Confidence::none;
  if (is_thin()) return Confidence::low;
  return best_score ? Confidence::high : Confidence::medium;
}

std::optional<Profile> load_profile(const PersonContext& person, const std::string& channel) {
  return person.find(store::Document<Profile>{profile_name(channel)});
}

void change_files(Transaction& tx, std::function<void(const StyleFiles&)> work) {
  const auto outcome = std::make_shared<Result<>>();
  tx.person.effects.emplace_back([outcome, files = StyleFiles(tx.person.folders, tx.person.id),
                                  work = std::move(work)] { *outcome = attempt([&] { work(files); }); });
  tx.next_steps.emplace_back([outcome](Runtime& /*runtime*/) { require(*outcome); });
}

std::string save_trained(Transaction& tx, const std::string& name, const Profile& profile, const Training& training) {
  PersonContext& person = tx.person;
  State state = person.load(kState);
  Channel& channel = state.channels[name];
  channel.samples = profile.measures.messages;
  channel.words = profile.measures.words;
  channel.best_score = training.best_score;
  person.save(kState, state);
  person.save(store::Document<Profile>{profile_name(name)}, profile);

  const std::string count = std::to_string(channel.samples);
  const auto score = training.best_score;
  std::string insight = name + " style trained; " + (score ? "score " + std::to_string(*score) + "/100" : "no score") +
                        "; " + count + " samples";
  change_files(tx, [=, now = person.now](const StyleFiles& files) {
    files.write_style(name, training, channel.samples,
                      channel.raw_stamps.empty() ? std::nullopt : std::optional(channel.raw_stamps.back()), now);
    if (channel.is_thin()) {
      files.add_record({"observation", "style_thin_" + name,
                        "only " + count + " samples — learned prompt confidence will be lower", kObservationConfidence},
                       now);
    }
    files.add_record({"user", "style_trained_" + name, insight, score ? (*score + 5) / 10 : kObservationConfidence},
                     now);
  });
  return insight;
}

void save_neutral(Transaction& tx, const std::string& channel, NeutralCause cause) {
  change_files(tx, [channel, cause, now = tx.person.now](const StyleFiles& files) {
    const auto style = files.read_style(channel);
    if (style && !style->neutral) return;
    if (!style) files.write_style(channel, {.prompt = neutral_prompt()}, 0, std::nullopt, now);
    const auto record = [&](const std::string& key, const std::string& why) {
      files.add_record(
          {"observation", key + channel, why + " on " + channel + "; using neutral template", kObservationConfidence},
          now);
    };
    if (cause == NeutralCause::no_samples) record("style_nosamples_", "no outbound samples");
    if (cause == NeutralCause::no_consent && !style) record("style_noconsent_", "no consent to read samples");
  });
}

void forget_channel(Transaction& tx, const std::string& channel) {
  PersonContext& person = tx.person;
  State state = person.load(kState);
  const Strings stamps = state.channels[channel].raw_stamps;
  // The stamps stay until their files have gone, so that forgetting can be repeated after a crash or a failure.
  state.channels[channel] = {.raw_stamps = stamps};
  person.save(kState, state);
  person.erase(store::Document<Profile>{profile_name(channel)});
  if (channel == kOwnChannel) drop_own_messages(person);
  change_files(tx, [channel, stamps](const StyleFiles& files) { files.remove_channel(channel, stamps); });
  tx.next_steps.emplace_back([channel, stamps, person_id = person.id](Runtime& runtime) {
    runtime.transact(person_id, [&](Transaction& later) {
      State current = later.person.load(kState);
      Channel& left = current.channels[channel];
      std::erase_if(left.raw_stamps, [&](const std::string& stamp) { return has(stamps, stamp); });
      // A run that began in the meantime has set the time, and keeps the channel.
      if (!left.looked_at) current.channels.erase(channel);
      later.person.save(kState, current);
    });
  });
}

}  // namespace kith::style
