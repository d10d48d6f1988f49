#include "core/features/companion/bond.h"

#include <cmath>

namespace kith::companion {
namespace {

struct StageRules {
  int from_day;
  int greetings;
  double mechanic_factor;
};

/// In the order of `Stage`.
constexpr std::array<StageRules, 4> kStageRules{{{0, 3, 0.75}, {8, 4, 1}, {31, 6, 1.25}, {91, 4, 1}}};
constexpr int kBlendDays = 3;
constexpr double kInteractionsToFullGrowth = 200;
constexpr int kCoolingFromDay = 3;
constexpr double kCoolingADay = 0.08;
constexpr double kRecovery = 0.15;
constexpr double kRecoveryFromGrowth = 0.05;

struct Mechanic {
  std::string_view persona;
  /// The special moment comes once in this many replies: `base` before any growth, and `most` at full growth.
  double base, most;
};

constexpr std::array<Mechanic, 4> kMechanics{
    {{"tsundere", 12, 6}, {"cool", 18, 8}, {"chill", 10, 5}, {"dominant", 15, 8}}};
/// The rate for the other personas. It stays the same, because they grow in how much they share instead.
constexpr Mechanic kSteadyMechanic{"", 15, 15};

const StageRules& rules_of(Stage stage) { return kStageRules.at(static_cast<size_t>(stage)); }
/// Rounds away the error that sums of hundredths gather, since a warmth of 0.999… would count as cooling.
double tidy(double value) { return std::round(value * 1e6) / 1e6; }

}  // namespace

double Bond::growth_of(const std::string& persona) const {
  const auto found = growth.find(persona);
  return found == growth.end() ? 0 : std::min(1.0, found->second.interactions / kInteractionsToFullGrowth);
}

double Bond::warmth_on(LocalDay today, std::optional<double> sessions_a_week) const {
  const int away = days_away(today);
  const int onset = sessions_a_week ? std::max(kCoolingFromDay, static_cast<int>(std::ceil(tidy(7 / *sessions_a_week))))
                                    : kCoolingFromDay;
  if (away < onset) return warmth;
  const double floor = away < 7 ? 0.5 : away < 14 ? 0.2 : 0;
  return std::min(warmth, tidy(std::max(floor, 1 - (away - onset + 1) * kCoolingADay)));
}

double Bond::blend(LocalDay today) const {
  if (stage == Stage::acquaintance) return 1;
  return std::clamp(static_cast<double>((today - stage_since).count()) / kBlendDays, 0.0, 1.0);
}

void Bond::advance(LocalDay today) {
  if (stage == Stage::steady || blend(today) < 1) return;
  const auto next = static_cast<Stage>(static_cast<int>(stage) + 1);
  if (days_together(today) < rules_of(next).from_day) return;
  stage = next;
  stage_since = today;
}

void Bond::interact(const std::string& persona, LocalDay today, std::optional<double> sessions_a_week, bool deep) {
  warmth = warmth_on(today, sessions_a_week);
  last_day = std::max(last_day, today);
  if (warmth < 1) {
    warmth = std::min(1.0, tidy(warmth + kRecovery + growth_of(persona) * kRecoveryFromGrowth));
  } else {
    growth[persona].interactions += deep ? 2 : 1;
  }
  growth[persona].last_active = today;
}

Depth depth_of(double growth) { return growth < 0.3 ? Depth::low : growth < 0.6 ? Depth::medium : Depth::high; }

double mechanic_chance(const std::string& persona, Stage stage, double growth, double warmth) {
  const auto* found =
      std::find_if(kMechanics.begin(), kMechanics.end(), [&](const Mechanic& each) { return each.persona == persona; });
  const Mechanic& mechanic = found == kMechanics.end() ? kSteadyMechanic : *found;
  return std::lerp(1 / mechanic.base, 1 / mechanic.most, growth) * rules_of(stage).mechanic_factor * warmth;
}

int greetings_a_day(Stage stage, double warmth) {
  return std::max(1, rules_of(stage).greetings - static_cast<int>(std::floor(tidy((1 - warmth) * 2))));
}

}  // namespace kith::companion
