#include "core/features/style/learn.h"

#include "core/features/style/own_messages.h"
#include "core/features/style/readers.h"
#include "core/features/style/sources.h"

namespace kith::style {
namespace {

/// The operator's settings of `manifest/config/style.json`.
struct StyleConfig {
  Keep keep = Keep::outreach;
  int rounds = kDefaultRounds;
};
KITH_JSON(StyleConfig, keep, rounds)

/// One run for one channel. Between its transactions the user may withdraw consent, forget the channel or start
/// another run, and then it writes nothing more.
class Learner {
 public:
  Learner(const ToolCall& call, std::string channel, const ChannelArguments& given)
      : call_(call),
        given_(given),
        channel_(std::move(channel)),
        config_(call.runtime.config().value("style", Json::object()).get<StyleConfig>()),
        files_(call.runtime.folders(), *call.caller.person_id) {}

  Outcome run() {
    Strings samples = own_samples(collect(), outcome_.left_out);
    begin(samples);
    Host& host = call_.runtime.host();
    Model model([&](const Completion& request) {
      return is_current() ? host.complete(request) : invalid("the run has ended");
    });
    if (host.has_model() && !is_own() && given_.keep.value_or(config_.keep) == Keep::outreach)
      samples = keep_outreach(model, samples, outcome_.left_out);
    if (samples.empty()) {
      finish([&](Transaction& tx) { save_neutral(tx, channel_, NeutralCause::no_samples); });
      return outcome_;
    }
    Profile profile{measure(samples), Fingerprint::of(samples)};
    profile.measures.favourites = favourite_phrases(samples);
    const Training training = host.has_model()
                                  ? train(model, samples, profile.measures, config_.rounds,
                                          [&](int round, std::optional<int> best) { return report(round, best); })
                                  : Training{.prompt = measured_prompt(profile.measures)};
    finish([&](Transaction& tx) {
      tx.publish(
          FactLearned{save_trained(tx, channel_, profile, training), "style:style_trained_" + channel_, {"style"}});
    });
    outcome_.trained = true;
    return outcome_;
  }

 private:
  void transact(const std::function<void(Transaction&)>& work) const {
    call_.runtime.transact(*call_.caller.person_id, work);
  }
  bool is_own() const { return channel_ == kOwnChannel; }
  bool is_allowed(const State& state) const { return (is_own() ? state.own_consent : state.consent) == true; }

  std::vector<Path> sample_files() const {
    std::vector<Path> paths;
    const auto folders = open_folders(call_.runtime.folders(), *call_.caller.person_id);
    for (const auto& file : given_.files.value_or(Strings()))
      paths.push_back(call_.caller.role == Role::agent ? require(confine(file, folders)) : Path(file));
    if (given_.brings_samples()) return paths;
    Strings stamps;
    transact([&](Transaction& tx) { stamps = tx.person.load(kState).channels[channel_].raw_stamps; });
    // A time stamp is stored before its sample file is written, so after a crash the newest stamp may have no file.
    const auto newest = std::find_if(stamps.rbegin(), stamps.rend(), [&](const std::string& stamp) {
      return std::filesystem::exists(files_.raw_file(channel_, stamp));
    });
    if (newest != stamps.rend()) paths.push_back(files_.raw_file(channel_, *newest));
    return paths;
  }

  Messages collect() const {
    Messages all;
    if (is_own()) {
      transact([&](Transaction& tx) {
        for (auto& text : own_messages(tx.person)) all.push_back({std::move(text)});
      });
      return all;
    }
    const auto add = [&](Batch batch) {
      if (all.size() + batch.messages.size() > kMostMessages)
        throw Failure(Code::too_large, "there are more than " + std::to_string(kMostMessages) + " messages");
      require(mark_own(batch, given_.me.value_or(Strings())));
      std::move(batch.messages.begin(), batch.messages.end(), std::back_inserter(all));
    };
    if (!given_.samples.is_null()) add({"samples", require(read_records(given_.samples, "samples"))});
    for (const auto& path : sample_files()) add(require(read_export(path)));
    return all;
  }

  void begin(const Strings& samples) {
    const bool keeps_samples = given_.brings_samples() && !samples.empty();
    const std::string stamp = keeps_samples ? files_.unused_stamp(channel_, call_.runtime.host().now()) : "";
    transact([&](Transaction& tx) {
      PersonContext& person = tx.person;
      State state = person.load(kState);
      if (!is_allowed(state)) throw stopped();
      Channel& channel = state.channels[channel_];
      id_ = person.random.hex(16);
      channel.run = Run{id_, 0, person.now};
      channel.looked_at = person.now;
      if (keeps_samples) {
        if (!has(channel.raw_stamps, stamp)) channel.raw_stamps.push_back(stamp);
        change_files(tx, [&](const StyleFiles& files) { files.write_raw(channel_, stamp, samples); });
      }
      person.save(kState, state);
    });
  }

  /// No sample goes to a model once the person or the channel has been forgotten.
  bool is_current() const {
    std::optional<Run> run;
    transact([&](Transaction& tx) { run = tx.person.load(kState).channels[channel_].run; });
    return run && run->id == id_;
  }

  /// Replaces the stored run, if it is still this one. False if the run has to stop.
  bool advance(PersonContext& person, const std::optional<Run>& next) const {
    State state = person.load(kState);
    auto& run = state.channels[channel_].run;
    if (!run || run->id != id_) return false;
    run = is_allowed(state) ? next : std::nullopt;
    person.save(kState, state);
    return is_allowed(state);
  }

  bool report(int round, std::optional<int> best) const {
    bool wanted = false;
    transact([&](Transaction& tx) { wanted = advance(tx.person, Run{id_, round, tx.person.now}); });
    call_.runtime.log().info("style " + channel_ + ": round " + std::to_string(round) + " of " +
                             std::to_string(config_.rounds) + (best ? ", best so far " + std::to_string(*best) : ""));
    return wanted;
  }

  void finish(const std::function<void(Transaction&)>& save) const {
    bool wanted = false;
    transact([&](Transaction& tx) {
      wanted = advance(tx.person, std::nullopt);
      if (wanted) save(tx);
    });
    if (!wanted) throw stopped();
  }

  static Failure stopped() {
    return {Code::forbidden, "learning stopped: consent was withdrawn, or the style was forgotten or learned anew"};
  }

  const ToolCall& call_;
  const ChannelArguments& given_;
  std::string channel_;
  StyleConfig config_;
  StyleFiles files_;
  std::string id_;
  Outcome outcome_;
};

}  // namespace

Outcome learn(const ToolCall& call, const std::string& channel, const ChannelArguments& given) {
  return Learner(call, channel, given).run();
}

}  // namespace kith::style
