#include <cmath>

#include "core/app/import/readers.h"

namespace kith::importer {
namespace {

enum class Takes { number, flag, word, text, list };

struct OldSetting {
  std::string_view path, kith_key;
  Takes takes;
};

/// Continuity's settings, each with the key that Kith has for it. Where no key is given, it is the same as the path.
constexpr std::array<OldSetting, 22> kOldSettings{{
    {"proactive_chat.enabled", "proactive_care", Takes::flag},
    {"proactive_chat.interval_hours", "proactive_interval_hours", Takes::number},
    {"proactive_chat.max_proactive_per_day", "max_proactive_per_day", Takes::number},
    {"re_engagement.retry_after_hours", "retry_after_hours", Takes::number},
    {"re_engagement.max_unanswered_before_park", "max_unanswered_before_park", Takes::number},
    {"new_session_continuity.mode", "new_session_continuity_mode", Takes::word},
    {"modality_continuity.mode", "modality_continuity_mode", Takes::word},
    {"re_engagement.mode", "", Takes::word},
    {"dispatch.cooldown_minutes", "", Takes::number},
    {"dispatch.cap", "", Takes::number},
    {"closure.auto_close_on_user_reply", "", Takes::flag},
    {"candidate_ttl_hours.emotion", "", Takes::number},
    {"candidate_ttl_hours.task", "", Takes::number},
    {"temporal_guard.newer_interaction_minutes", "", Takes::number},
    {"followup.parked_auto_close_hours", "", Takes::number},
    {"sleep_rest_suppress.duration_hours", "", Takes::number},
    {"sleep_rest_suppress.auto_clear_hours", "", Takes::number},
    {"carryover.enabled", "", Takes::flag},
    {"causal_memory.summary_max_facts", "", Takes::number},
    {"causal_memory.include_time_anchor", "", Takes::flag},
    {"causal_memory.include_state_marker", "", Takes::flag},
    {"followup.enabled", "heartbeat_enabled", Takes::flag},
}};

constexpr std::array<OldSetting, 5> kOldPreferences{{
    {"care_style.tone", "care_tone", Takes::word},
    {"care_style.relationship", "relationship", Takes::text},
    {"care_style.use_case", "use_case", Takes::text},
    {"emoji_style.forbidden", "emoji_forbidden", Takes::list},
    {"tracking_hints.keywords", "tracking_keywords", Takes::list},
}};

/// The values that Continuity uses for a user who gave none.
constexpr std::string_view kSampleZone = "UTC";
constexpr DailyWindow kSampleNight{23h, 7h};
constexpr DailyWindow kUnsetQuietHours{6h, 12h};
/// No real upper limit is set here, because Kith's settings check their own ranges.
constexpr double kAnySize = 1e9;

bool is_window(DailyWindow window, DailyWindow other) { return window.start == other.start && window.end == other.end; }

Json setting_value(const Field& field, Takes takes) {
  switch (takes) {
    case Takes::flag: return field.flag();
    case Takes::list: return field.texts();
    case Takes::text: return field.text();
    case Takes::word: return field.text() ? Json(field.word()) : Json();
    case Takes::number: break;
  }
  const auto number = field.number(-kAnySize, kAnySize);
  return number && *number == std::floor(*number) ? Json(static_cast<int64_t>(*number)) : Json(number);
}

/// Whether the user gave this group of the profile themselves. Continuity records that in the group.
bool is_own(const Field& group) { return !has(Strings{"unconfigured", "default-profile"}, group["source"].word()); }

void read_setting(Reader& reader, const Field& file, const OldSetting& setting) {
  const auto path = split(setting.path, '.');
  const Field field = file[path[0]][path[1]];
  if (!field || !is_own(file[path[0]])) return;
  Json value = setting_value(field, setting.takes);
  if (setting.kith_key == "care_tone" && value == "professional") value = "neutral";
  const std::string key(setting.kith_key.empty() ? setting.path : setting.kith_key);
  if (!value.is_null()) reader.history.settings.push_back({{{key, value}}, field.place()});
}

void add_window(Reader& reader, DailyWindow window, const char* start, const char* end, const Field& from) {
  reader.history.settings.push_back(
      {{{start, format_clock(window.start)}, {end, format_clock(window.end)}}, from.place()});
}

/// Returns whether the user's night is known.
bool read_night(Reader& reader, const Field& routine, const Field& pattern) {
  const auto sleeps = routine["sleep_time"].clock();
  const auto wakes = routine["wake_time"].clock();
  const bool own_night = sleeps && wakes && !is_window({*sleeps, *wakes}, kSampleNight);
  const auto zone = routine["timezone"].text();
  // The sample file names a zone and a night too, but leaves the routine off.
  const bool set_up = routine["enabled"].flag().value_or(false) || own_night || (zone && zone != kSampleZone);
  if (zone && set_up) {
    reader.history.settings.push_back({{{"timezone", *zone}}, routine["timezone"].place()});
    reader.zone = Zone::parse(*zone).value_or(reader.zone);
  } else if (zone) {
    routine["timezone"].skip("sample_value");
  }
  if (set_up && sleeps && wakes) {
    add_window(reader, {*sleeps, *wakes}, "sleep_time", "wake_time", routine);
    return true;
  }
  const auto night = is_own(pattern) ? pattern["sleep_block_window"].window() : std::nullopt;
  if (night) add_window(reader, *night, "sleep_time", "wake_time", pattern["sleep_block_window"]);
  if (!night && set_up && (sleeps || wakes)) {
    reader.history.settings.push_back(
        {{{sleeps ? "sleep_time" : "wake_time", format_clock(sleeps ? *sleeps : *wakes)}}, routine.place()});
  }
  return night.has_value();
}

}  // namespace

void read_continuity_settings(Reader& reader, const Field& settings, const Field& profile) {
  const bool night_known = read_night(reader, settings["routine_schedule"], profile["sleep_pattern"]);
  const Field quiet = settings["proactive_chat"]["quiet_hours"];
  const auto start = quiet["start"].clock();
  const auto end = quiet["end"].clock();
  // These are Continuity's default quiet hours, 06:00 to 12:00. Importing them over Kith's would allow messages at
  // night.
  if (start && end && is_window({*start, *end}, kUnsetQuietHours) && !night_known) {
    quiet.skip("sample_value");
  } else if (start && end) {
    add_window(reader, {*start, *end}, "quiet_hours_start", "quiet_hours_end", quiet);
  } else if (quiet) {
    quiet.skip("not_a_window");
  }
  for (const OldSetting& setting : kOldSettings) read_setting(reader, settings, setting);
  for (const OldSetting& setting : kOldPreferences) read_setting(reader, profile, setting);
}

}  // namespace kith::importer
