#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/base/json.h"

// The relationship, as plain functions of its state and the day.
namespace kith::companion {

enum class Stage { acquaintance, flirting, passionate, steady };
constexpr auto names_of(Stage /*unused*/) { return names("acquaintance", "flirting", "passionate", "steady"); }

/// How freely a persona talks, and how much of itself it shares.
enum class Depth { low, medium, high };
constexpr auto names_of(Depth /*unused*/) { return names("low", "medium", "high"); }

struct Growth {
  int interactions = 0;
  LocalDay last_active;
};
KITH_JSON(Growth, interactions, last_active)

struct Bond {
  LocalDay first_day, last_day;
  Stage stage = Stage::acquaintance;
  LocalDay stage_since;
  /// As it stood after the last message. `warmth_on` gives it for a later day.
  double warmth = 1;
  int conversations = 0;
  std::map<std::string, Growth> growth;

  int days_together(LocalDay today) const { return std::max(0, static_cast<int>((today - first_day).count())); }
  int days_away(LocalDay today) const { return std::max(0, static_cast<int>((today - last_day).count())); }
  /// From 0 to 1.
  double growth_of(const std::string& persona) const;
  /// `sessions_a_week` is the user's usual rhythm, if it is known well enough.
  double warmth_on(LocalDay today, std::optional<double> sessions_a_week) const;
  /// How far the present stage has taken over from the last, from 0 on the day that it begins to 1.
  double blend(LocalDay today) const;

  /// Moves on by one stage at most, and not while the last change is still blending in.
  void advance(LocalDay today);
  /// One message of the user's: it restores warmth, or else deepens the persona's growth.
  void interact(const std::string& persona, LocalDay today, std::optional<double> sessions_a_week, bool deep);
};
KITH_JSON(Bond, first_day, last_day, stage, stage_since, warmth, conversations, growth)

Depth depth_of(double growth);
/// The chance of a persona's special moment in one reply.
double mechanic_chance(const std::string& persona, Stage stage, double growth, double warmth);
int greetings_a_day(Stage stage, double warmth);

}  // namespace kith::companion
