#include "tests/simulation/world/run.h"

#include <cstdlib>

#include "tests/simulation/world/person.h"

namespace kith::simulation {
namespace {

/// After the last day the host behaves, until every reminder's time and its deadline have passed.
constexpr date::days kAftermath{16};
constexpr int kLastTurns = 4;
/// More steps than this at one instant is a loop.
constexpr int kMostStepsAtOnce = 2000;

const Json& world_file() {
  static const Json world = Json::parse(read_file(KITH_SOURCE "/tests/simulation/world/world.json").value());
  return world;
}

struct Home {
  Home() {
    std::string name = (std::filesystem::temp_directory_path() / "kith-simulation-XXXXXX").string();
    if (!::mkdtemp(name.data())) throw std::runtime_error("cannot create " + name);
    path = name;
  }
  Home(const Home&) = delete;
  ~Home() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  Path path;
};

/// Lets the people, the host and Claworld each act at their time.
class World {
 public:
  World(Stage& stage, const Path& home)
      : stage_(stage),
        gateway_(
            stage, home,
            require(parse_instant(stage.one_of(stage.world["starts"]).get<std::string>())) + stage.between(0s, 72h)) {
    for (int i = 0; i < stage.mix["people"]; ++i)
      people_.emplace_back(stage, gateway_, static_cast<Who>(kTheOwner + i));
    gateway_.on_message = [this](Who who, const Handed& message) {
      if (Person* person = find(who)) person->receive(message);
    };
    gateway_.meanwhile = [this](Who who, Span span) { meanwhile(who, span); };
  }

  void live(const Plan& plan) {
    const Time start = gateway_.now();
    Time end = start + date::days(plan.days);
    stage_.horizon = end + 2 * kAftermath;
    Time incident_at = start + stage_.wait_for(stage_.mix["incidents_a_day"]);
    Time news_at = start + stage_.wait_for(stage_.mix["claworld_events_a_day"]);
    while (!stage_.stopped && gateway_.now() < end) {
      if (plan.is_cut_short && plan.is_cut_short()) {
        ++stage_.tally["runs cut short"];
        break;
      }
      run_until(std::min({incident_at, news_at, end}), true);
      if (news_at <= gateway_.now()) {
        gateway_.hear_from_claworld();
        news_at = gateway_.now() + stage_.wait_for(stage_.mix["claworld_events_a_day"]);
      } else if (incident_at <= gateway_.now()) {
        const Time before = gateway_.now();
        for (Person& person : people_) person.look_at_calendar();
        gateway_.suffer_incident();
        // People do not fall silent because a clock is wrong.
        for (Person& person : people_) person.shift(std::min<Span>(gateway_.now() - before, 0s));
        incident_at = gateway_.now() + stage_.wait_for(stage_.mix["incidents_a_day"]);
      }
    }
    end = std::clamp(gateway_.now(), start, end);
    for (const Person& person : people_)
      stage_.tally["people whose clocks changed"] += person.zone()->get_info(start).end < end ? 1 : 0;
    stage_.tally["user-days"] += date::floor<date::days>(end - start).count() * static_cast<int64_t>(people_.size());
    wind_down();
  }

 private:
  Person* find(Who who) {
    const auto index = static_cast<size_t>(who - kTheOwner);
    return index < people_.size() ? &people_[index] : nullptr;
  }

  void run_until(Time until, bool with_people) {
    for (int steps = 0; !stage_.stopped;) {
      Person& person = *std::min_element(people_.begin(), people_.end(), [](const Person& a, const Person& b) {
        return a.next_deed() < b.next_deed();
      });
      const Time deed = with_people ? person.next_deed() : Time::max();
      const Time duty = gateway_.next_duty();
      if (std::min(deed, duty) > until) break;
      steps = std::min(deed, duty) > gateway_.now() ? 0 : steps + 1;
      if (steps > kMostStepsAtOnce)
        stage_.tell({gateway_.now(), kNobody, CallFailed{"jobs follow one another without end"}});
      if (duty <= deed) {
        gateway_.do_duty();
      } else {
        gateway_.pass_time(deed);
        person.act();
      }
    }
    gateway_.pass_time(until);
  }

  void meanwhile(Who who, Span span) {
    const Time until = gateway_.now() + span;
    run_until(gateway_.now() + stage_.between(0s, span), false);
    Person* person = who == kNobody ? &people_[stage_.random.below(people_.size())] : find(who);
    if (person && stage_.random.chance(0.6)) {
      ++stage_.tally["deeds during a callback"];
      person->interrupt();
    }
    run_until(until, false);
  }

  void wind_down() {
    gateway_.hostile = false;
    for (Person& person : people_) person.review();
    run_until(gateway_.now() + kAftermath, false);
    for (int turn = 0; turn < kLastTurns && !stage_.stopped; ++turn) {
      for (Person& person : people_) person.chat();
    }
    gateway_.show_files();
    stage_.tell({gateway_.now(), kNobody, Ended{}});
  }

  Stage& stage_;
  Gateway gateway_;
  std::deque<Person> people_;
};

}  // namespace

void run(const Plan& plan, const Witness& witness, Tally& tally) {
  const Json& world = world_file();
  if (!world["mixes"].contains(plan.mix)) throw std::invalid_argument("there is no mix named " + plan.mix);
  Stage stage{Random(Random(plan.seed).next()),
              world,
              world["mixes"][plan.mix],
              witness,
              tally,
              static_cast<int>(plan.seed % world["languages"].size())};
  const Home home;
  World(stage, home.path).live(plan);
  if (stage.stopped && !plan.keep_in.empty())
    std::filesystem::copy(home.path, plan.keep_in, std::filesystem::copy_options::recursive);
}

}  // namespace kith::simulation
