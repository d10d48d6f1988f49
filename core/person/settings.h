#pragma once

#include <optional>
#include <string>

#include "core/base/json.h"
#include "core/base/strings.h"
#include "core/base/time.h"

namespace kith {

enum class Tone { neutral, warm, playful };
constexpr auto names_of(Tone /*unused*/) { return names("neutral", "warm", "playful"); }

enum class CarryMode { recent_turns, last_intent, followup_focus, commitment, balanced };
constexpr auto names_of(CarryMode /*unused*/) {
  return names("recent_4_turns_first", "last_user_intent_first", "followup_focus_first", "assistant_commitment_first",
               "balanced");
}

/// One person's settings. `manifest/settings.json` describes each and gives its default.
struct Settings {
  /// What the user has set, by key.
  Json stated = Json::object();

  Zone zone;
  std::optional<Minutes> sleeps, wakes;
  DailyWindow quiet;
  bool check_ins = false;
  Seconds check_in_spacing{};
  int check_ins_a_day = 0;
  Tone tone = Tone::neutral;
  std::string relationship, use_case, crisis_line, modality;
  Strings forbidden_emoji, tracking_keywords;
  CarryMode carry_mode = CarryMode::recent_turns;
  bool carryover = true;
  /// False where the person has turned the reading off for themselves.
  bool allows_reading = true;

  bool retry_parked = false;
  /// The wait before asking again about the same matter, cooldown included.
  Seconds repeat_after{};
  Seconds cooldown{};
  int max_unanswered = 0;
  int dispatch_cap = 0;
  bool close_on_reply = true;
  Seconds mood_ttl{}, topic_ttl{}, conversation_gap{}, parked_lifetime{}, longest_rest{}, rest_clears_after{};
  size_t max_facts = 0;
  bool with_time_anchor = true, with_state_marker = true;

  static Settings from(Json stated, const Zone& host_zone);

  /// The user's night. With one end given, the other is eight hours from it. With neither, it is left to the quiet
  /// hours, unless those lie in the daytime: then it is the usual night.
  DailyWindow sleep() const;
  /// The first time from `at` on that is neither in quiet hours nor in the user's sleep, if a day has one.
  std::optional<Instant> next_waking(Instant at) const;
  /// Whether the time is in quiet hours or in the user's sleep.
  bool is_night(Instant at) const;
  /// Every setting with its present value.
  Json describe() const;
  /// The first-run facts that the user has not given yet.
  Strings missing() const;
};

/// Checks changes and gives them in their stored form. Nested objects count as dotted keys, and null unsets a key.
Result<Json> check_settings(const Json& changes);

}  // namespace kith
