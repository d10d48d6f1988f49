#include "core/features/style/state.h"

#include "core/features/style/own_messages.h"
#include "core/language/phrases.h"

namespace kith::style {
namespace {

constexpr size_t kEnoughSamples = 20;
constexpr size_t kEnoughWords = 1000;
constexpr int kObservationConfidence = 6;
constexpr int kStatedConfidence = 10;

std::string profile_document(const std::string& channel) { return "style.profile." + channel; }

}  // namespace

bool Channel::is_thin() const { return samples < kEnoughSamples || words < kEnoughWords; }

Confidence Channel::confidence() const {
  if (samples == 0) return Confidence::none;
  if (is_thin()) return Confidence::low;
  return best_score ? Confidence::high : Confidence::medium;
}

State State::load(const PersonContext& person) { return person.load_as<State>("style"); }
void State::save(PersonContext& person) const { person.save("style", *this); }

std::optional<Profile> load_profile(const PersonContext& person, const std::string& channel) {
  return person.load_as<std::optional<Profile>>(profile_document(channel));
}

Consent take_answer(std::optional<bool>& consent, std::optional<int64_t>& asked_in_turn, const PersonContext& person,
                    std::optional<bool> answer, bool from_agent) {
  const bool user_could_answer = asked_in_turn && person.presence.turn > *asked_in_turn;
  const bool hearsay = answer == true && consent != true && from_agent && !user_could_answer;
  if (hearsay || (!answer && !consent)) {
    if (!asked_in_turn) asked_in_turn = person.presence.turn;
    return Consent::unasked;
  }
  if (answer) {
    consent = answer;
    asked_in_turn.reset();
  }
  return consent == true ? Consent::given : Consent::refused;
}

Consent settle_consent(PersonContext& person, std::optional<bool> answer, bool from_agent) {
  State state = State::load(person);
  const std::optional<bool> before = state.consent;
  const Consent consent = take_answer(state.consent, state.asked_in_turn, person, answer, from_agent);
  if (state.consent != before) {
    Shelf(person.folders, person.id)
        .add_record(
            {"preference", "style_consent",
             consent == Consent::given ? "opted in to style sample collection" : "declined style sample collection",
             kStatedConfidence, "user-stated"},
            person.now);
  }
  state.save(person);
  if (answer == false && state.own_consent == true) settle_own_consent(person, false, from_agent);
  return consent;
}

std::string save_trained(PersonContext& person, const std::string& name, const Profile& profile,
                         const Training& training) {
  const Shelf shelf(person.folders, person.id);
  State state = State::load(person);
  Channel& channel = state.channels[name];
  channel.samples = profile.measures.messages;
  channel.words = profile.measures.words;
  channel.best_score = training.best_score;
  state.save(person);
  person.save(profile_document(name), profile);
  shelf.write_style(name, training, channel.samples,
                    channel.raw_stamps.empty() ? std::nullopt : std::optional(channel.raw_stamps.back()), person.now);

  const std::string count = std::to_string(channel.samples);
  if (channel.is_thin()) {
    shelf.add_record({"observation", "style_thin_" + name,
                      "only " + count + " samples — learned prompt confidence will be lower", kObservationConfidence},
                     person.now);
  }
  const auto score = training.best_score;
  std::string insight = name + " style trained; " + (score ? "score " + std::to_string(*score) + "/100" : "no score") +
                        "; " + count + " samples";
  shelf.add_record({"user", "style_trained_" + name, insight, score ? (*score + 5) / 10 : kObservationConfidence},
                   person.now);
  return insight;
}

void save_neutral(PersonContext& person, const std::string& channel, Lack lack) {
  const Shelf shelf(person.folders, person.id);
  const auto style = shelf.read_style(channel);
  if (style && !style->neutral) return;
  if (!style) shelf.write_style(channel, {.prompt = neutral_prompt()}, 0, std::nullopt, person.now);
  if (lack == Lack::samples) {
    shelf.add_record({"observation", "style_nosamples_" + channel,
                      "no outbound samples on " + channel + "; using neutral template", kObservationConfidence},
                     person.now);
  } else if (lack == Lack::consent && !style) {
    shelf.add_record({"observation", "style_noconsent_" + channel,
                      "no consent to read samples on " + channel + "; using neutral template", kObservationConfidence},
                     person.now);
  }
}

void forget_channel(PersonContext& person, const std::string& channel) {
  const Shelf shelf(person.folders, person.id);
  State state = State::load(person);
  for (const auto& stamp : state.channels[channel].raw_stamps) std::filesystem::remove(shelf.raw_file(channel, stamp));
  std::filesystem::remove(shelf.style_file(channel));
  std::error_code not_empty;
  std::filesystem::remove(shelf.style_file(channel).parent_path(), not_empty);
  Strings records = shelf.records();
  std::erase_if(records, [&](const std::string& line) {
    const std::string key = Json::parse(line).at("key");
    return (*phrase("style.record_key").find(key))["channel"] == channel;
  });
  shelf.replace_records(records);
  state.channels.erase(channel);
  state.save(person);
  person.save(profile_document(channel), nullptr);
  if (channel == kOwnChannel) drop_own_messages(person);
}

}  // namespace kith::style
