#include "core/engine/parts/style/tool.h"
#include "core/style/own_messages.h"
#include "core/style/readers.h"
#include "core/style/sources.h"

namespace kith::style {
namespace {

/// One run for one channel. Between its transactions the user may withdraw consent, forget the channel or start
/// another run, and then it writes nothing more.
class Learner {
 public:
  Learner(const Call& call, std::string channel)
      : call_(call), channel_(std::move(channel)), config_(call.engine.config().value("style", Json::object())) {}

  Outcome run() {
    Strings samples = own_samples(collect(), outcome_.left_out);
    begin(samples);
    Host& host = call_.engine.host();
    Model model([&](const Completion& request) {
      return is_current() ? host.complete(request) : invalid("the run has ended");
    });
    if (host.has_model() && !is_own() && call_.args.value("keep", config_.value("keep", "outreach")) == "outreach")
      samples = keep_outreach(model, samples, outcome_.left_out);
    if (samples.empty()) {
      finish([&](Visit& visit) { save_neutral(visit.scene, channel_, Lack::samples); });
      return outcome_;
    }
    Profile profile{measure(samples), Fingerprint::of(samples)};
    profile.measures.favourites = favourite_phrases(samples);
    const Training training = host.has_model()
                                  ? train(model, samples, profile.measures, rounds(),
                                          [&](int round, std::optional<int> best) { return report(round, best); })
                                  : Training{.prompt = measured_prompt(profile.measures)};
    finish([&](Visit& visit) {
      visit.keep_fact(
          {save_trained(visit.scene, channel_, profile, training), "style:style_trained_" + channel_, {"style"}});
    });
    outcome_.trained = true;
    return outcome_;
  }

 private:
  void visit(const std::function<void(Visit&)>& work) const { call_.engine.visit(*call_.caller.person, work); }
  bool is_own() const { return channel_ == kOwnChannel; }
  bool is_allowed(const State& state) const { return (is_own() ? state.own_consent : state.consent) == true; }
  int rounds() const { return config_.value("rounds", kDefaultRounds); }

  std::vector<Path> files() const {
    std::vector<Path> paths;
    visit([&](Visit& visit) {
      const Scene& scene = visit.scene;
      for (const auto& file : call_.args.value("files", Strings()))
        paths.push_back(call_.caller.role == Role::agent ? require(confine(file, open_folders(scene))) : Path(file));
      const Strings stamps = State::load(scene).channels[channel_].raw_stamps;
      if (!brings_samples(call_) && !stamps.empty())
        paths.push_back(Shelf(scene.places, scene.person).raw_file(channel_, stamps.back()));
    });
    return paths;
  }

  Messages collect() const {
    Messages all;
    if (is_own()) {
      visit([&](Visit& visit) {
        for (auto& text : own_messages(visit.scene)) all.push_back({std::move(text)});
      });
      return all;
    }
    const auto add = [&](Batch batch) {
      if (all.size() + batch.messages.size() > kMostMessages)
        throw Failure(Code::too_large, "there are more than " + std::to_string(kMostMessages) + " messages");
      require(mark_own(batch, call_.args.value("me", Strings())));
      std::move(batch.messages.begin(), batch.messages.end(), std::back_inserter(all));
    };
    if (call_.args.contains("samples")) add({"samples", require(read_records(call_.args["samples"], "samples"))});
    for (const auto& path : files()) add(require(read_export(path)));
    return all;
  }

  void begin(const Strings& samples) {
    visit([&](Visit& visit) {
      Scene& scene = visit.scene;
      State state = State::load(scene);
      if (!is_allowed(state)) throw stopped();
      Channel& channel = state.channels[channel_];
      id_ = scene.random.hex(16);
      channel.run = Run{id_, 0, scene.now};
      channel.looked_at = scene.now;
      if (brings_samples(call_) && !samples.empty())
        channel.raw_stamps.push_back(Shelf(scene.places, scene.person).write_raw(channel_, samples, scene.now));
      state.save(scene);
    });
  }

  /// No sample goes to a model once the person or the channel has been forgotten.
  bool is_current() const {
    std::optional<Run> run;
    visit([&](Visit& visit) { run = State::load(visit.scene).channels[channel_].run; });
    return run && run->id == id_;
  }

  /// Replaces the stored run, if it is still this one. False if the run has to stop.
  bool advance(Scene& scene, const std::optional<Run>& next) const {
    State state = State::load(scene);
    auto& run = state.channels[channel_].run;
    if (!run || run->id != id_) return false;
    run = is_allowed(state) ? next : std::nullopt;
    state.save(scene);
    return is_allowed(state);
  }

  bool report(int round, std::optional<int> best) const {
    bool wanted = false;
    visit([&](Visit& visit) { wanted = advance(visit.scene, Run{id_, round, visit.scene.now}); });
    call_.engine.host().log(LogLevel::info, "style " + channel_ + ": round " + std::to_string(round) + " of " +
                                                std::to_string(rounds()) +
                                                (best ? ", best so far " + std::to_string(*best) : ""));
    return wanted;
  }

  void finish(const std::function<void(Visit&)>& save) const {
    bool wanted = false;
    visit([&](Visit& visit) {
      wanted = advance(visit.scene, std::nullopt);
      if (wanted) save(visit);
    });
    if (!wanted) throw stopped();
  }

  static Failure stopped() {
    return {Code::forbidden, "learning stopped: consent was withdrawn, or the style was forgotten or learned anew"};
  }

  const Call& call_;
  std::string channel_;
  Json config_;
  std::string id_;
  Outcome outcome_;
};

}  // namespace

Outcome learn(const Call& call, const std::string& channel) { return Learner(call, channel).run(); }

}  // namespace kith::style
