#include "core/features/style/own_messages.h"
#include "core/features/style/readers.h"
#include "core/features/style/sources.h"
#include "core/features/style/tool.h"

namespace kith::style {
namespace {

/// One run for one channel. Between its transactions the user may withdraw consent, forget the channel or start
/// another run, and then it writes nothing more.
class Learner {
 public:
  Learner(const ToolCall& call, std::string channel)
      : call_(call), channel_(std::move(channel)), config_(call.runtime.config().value("style", Json::object())) {}

  Outcome run() {
    Strings samples = own_samples(collect(), outcome_.left_out);
    begin(samples);
    Host& host = call_.runtime.host();
    Model model([&](const Completion& request) {
      return is_current() ? host.complete(request) : invalid("the run has ended");
    });
    if (host.has_model() && !is_own() && call_.args.value("keep", config_.value("keep", "outreach")) == "outreach")
      samples = keep_outreach(model, samples, outcome_.left_out);
    if (samples.empty()) {
      finish([&](Transaction& tx) { save_neutral(tx.person, channel_, Lack::samples); });
      return outcome_;
    }
    Profile profile{measure(samples), Fingerprint::of(samples)};
    profile.measures.favourites = favourite_phrases(samples);
    const Training training = host.has_model()
                                  ? train(model, samples, profile.measures, rounds(),
                                          [&](int round, std::optional<int> best) { return report(round, best); })
                                  : Training{.prompt = measured_prompt(profile.measures)};
    finish([&](Transaction& tx) {
      tx.publish(FactLearned{
          save_trained(tx.person, channel_, profile, training), "style:style_trained_" + channel_, {"style"}});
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
  int rounds() const { return config_.value("rounds", kDefaultRounds); }

  std::vector<Path> files() const {
    std::vector<Path> paths;
    transact([&](Transaction& tx) {
      const PersonContext& person = tx.person;
      for (const auto& file : call_.args.value("files", Strings()))
        paths.push_back(call_.caller.role == Role::agent ? require(confine(file, open_folders(person))) : Path(file));
      const Strings stamps = State::load(person).channels[channel_].raw_stamps;
      if (!brings_samples(call_) && !stamps.empty())
        paths.push_back(Shelf(person.folders, person.id).raw_file(channel_, stamps.back()));
    });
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
      require(mark_own(batch, call_.args.value("me", Strings())));
      std::move(batch.messages.begin(), batch.messages.end(), std::back_inserter(all));
    };
    if (call_.args.contains("samples")) add({"samples", require(read_records(call_.args["samples"], "samples"))});
    for (const auto& path : files()) add(require(read_export(path)));
    return all;
  }

  void begin(const Strings& samples) {
    transact([&](Transaction& tx) {
      PersonContext& person = tx.person;
      State state = State::load(person);
      if (!is_allowed(state)) throw stopped();
      Channel& channel = state.channels[channel_];
      id_ = person.random.hex(16);
      channel.run = Run{id_, 0, person.now};
      channel.looked_at = person.now;
      if (brings_samples(call_) && !samples.empty())
        channel.raw_stamps.push_back(Shelf(person.folders, person.id).write_raw(channel_, samples, person.now));
      state.save(person);
    });
  }

  /// No sample goes to a model once the person or the channel has been forgotten.
  bool is_current() const {
    std::optional<Run> run;
    transact([&](Transaction& tx) { run = State::load(tx.person).channels[channel_].run; });
    return run && run->id == id_;
  }

  /// Replaces the stored run, if it is still this one. False if the run has to stop.
  bool advance(PersonContext& person, const std::optional<Run>& next) const {
    State state = State::load(person);
    auto& run = state.channels[channel_].run;
    if (!run || run->id != id_) return false;
    run = is_allowed(state) ? next : std::nullopt;
    state.save(person);
    return is_allowed(state);
  }

  bool report(int round, std::optional<int> best) const {
    bool wanted = false;
    transact([&](Transaction& tx) { wanted = advance(tx.person, Run{id_, round, tx.person.now}); });
    call_.runtime.host().log(LogLevel::info, "style " + channel_ + ": round " + std::to_string(round) + " of " +
                                                 std::to_string(rounds()) +
                                                 (best ? ", best so far " + std::to_string(*best) : ""));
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
  std::string channel_;
  Json config_;
  std::string id_;
  Outcome outcome_;
};

}  // namespace

Outcome learn(const ToolCall& call, const std::string& channel) { return Learner(call, channel).run(); }

}  // namespace kith::style
