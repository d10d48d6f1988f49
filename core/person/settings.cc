#include "core/person/settings.h"

#include "core/base/resources.h"
#include "core/base/schema.h"
#include "core/base/utf8.h"

namespace kith {
namespace {

constexpr Hours kUsualSleep{8};
constexpr DailyWindow kUsualNight{23h, 7h};
constexpr Hours kEarliestEvening{18};
constexpr Hours kUsualRepeat{24};

const Json& settings_manifest() {
  static const Json& manifest = keep(Json::parse(resource("manifest/settings.json")));
  return manifest;
}

const Json& default_settings() {
  static const Json& defaults = keep([] {
    Json made;
    for (const auto& entry : settings_manifest().at("properties").items()) {
      made[entry.key()] = entry.value().value("default", Json());
    }
    return made;
  }());
  return defaults;
}

Json flatten_settings(const Json& changes) {
  Json flat = Json::object();
  for (const auto& entry : changes.items()) {
    if (!entry.value().is_object() || default_settings().contains(entry.key())) {
      flat[entry.key()] = entry.value();
      continue;
    }
    for (const auto& inner : entry.value().items()) flat[entry.key() + "." + inner.key()] = inner.value();
  }
  for (const std::string key : {"retry_after_hours", "max_unanswered_before_park"}) {
    if (!flat.contains("re_engagement." + key)) continue;
    flat[key] = flat["re_engagement." + key];
    flat.erase("re_engagement." + key);
  }
  return flat;
}

}  // namespace

Settings Settings::from(Json stated, const Zone& host_zone) {
  Settings made;
  made.stated = stated.is_object() ? std::move(stated) : Json::object();
  const auto get = [&](const char* key) -> const Json& {
    const auto found = made.stated.find(key);
    return found == made.stated.end() ? default_settings().at(key) : *found;
  };
  const auto clock = [&](const char* key) {
    return get(key).is_null() ? std::nullopt : std::optional(require(parse_clock(get(key).get<std::string>())));
  };
  const auto span = [&](const char* key) { return hours(get(key).get<double>()); };

  made.zone =
      get("timezone").is_null() ? host_zone : Zone::parse(get("timezone").get<std::string>()).value_or(host_zone);
  made.sleeps = clock("sleep_time");
  made.wakes = clock("wake_time");
  made.quiet = {*clock("quiet_hours_start"), *clock("quiet_hours_end")};
  if (made.sleeps && !made.stated.contains("quiet_hours_start") && !made.stated.contains("quiet_hours_end")) {
    // Quiet hours that the user never set follow their bedtime. If they gave an early bedtime and no waking time, the
    // usual end is kept.
    const bool early = !made.wakes && DailyWindow{kEarliestEvening, made.quiet.start}.holds(*made.sleeps);
    made.quiet = {*made.sleeps, early ? made.quiet.end : made.sleep().end};
  }
  made.check_ins = get("proactive_care").get<bool>() && get("heartbeat_enabled").get<bool>();
  made.check_in_spacing = span("proactive_interval_hours");
  made.cooldown = span("dispatch.cooldown_minutes") / 60;
  made.retry_parked = get("re_engagement.mode") == "timed_retry";
  made.repeat_after = std::max<Seconds>(made.retry_parked ? span("retry_after_hours") : kUsualRepeat, made.cooldown);
  if (made.stated.contains("retry_after_hours")) {
    const bool own_cooldown = made.stated.contains("dispatch.cooldown_minutes");
    made.repeat_after = std::max(span("retry_after_hours"), own_cooldown ? made.cooldown : 0s);
  }
  made.mood_ttl = span("candidate_ttl_hours.emotion");
  made.topic_ttl = span("candidate_ttl_hours.task");
  made.conversation_gap = span("temporal_guard.newer_interaction_minutes") / 60;
  made.parked_lifetime = span("followup.parked_auto_close_hours");
  made.longest_rest = span("sleep_rest_suppress.duration_hours");
  made.rest_clears_after = span("sleep_rest_suppress.auto_clear_hours");
  get("max_proactive_per_day").get_to(made.check_ins_a_day);
  get("care_tone").get_to(made.tone);
  get("relationship").get_to(made.relationship);
  get("use_case").get_to(made.use_case);
  get("crisis_line").get_to(made.crisis_line);
  get("modality_continuity_mode").get_to(made.modality);
  get("emoji_forbidden").get_to(made.forbidden_emoji);
  get("tracking_keywords").get_to(made.tracking_keywords);
  get("new_session_continuity_mode").get_to(made.carry_mode);
  get("carryover.enabled").get_to(made.carryover);
  made.allows_reading = get("second_look_per_day") != 0;
  get("max_unanswered_before_park").get_to(made.max_unanswered);
  get("dispatch.cap").get_to(made.dispatch_cap);
  get("closure.auto_close_on_user_reply").get_to(made.close_on_reply);
  get("causal_memory.summary_max_facts").get_to(made.max_facts);
  get("causal_memory.include_time_anchor").get_to(made.with_time_anchor);
  get("causal_memory.include_state_marker").get_to(made.with_state_marker);
  return made;
}

DailyWindow Settings::sleep() const {
  const bool quiet_by_day = kUsualNight.end <= quiet.start && quiet.start < quiet.end && quiet.end <= kUsualNight.start;
  if (!sleeps && !wakes) return quiet_by_day ? kUsualNight : DailyWindow{};
  return {sleeps ? *sleeps : (*wakes + 24h - kUsualSleep) % 24h, wakes ? *wakes : (*sleeps + kUsualSleep) % 24h};
}

std::optional<Instant> Settings::next_waking(Instant at) const {
  for (int step = 0; step < 4; ++step) {
    if (!is_night(at)) return at;
    at = zone.next(quiet.holds(zone.clock(at)) ? quiet.end : sleep().end, at);
  }
  return std::nullopt;
}

bool Settings::is_night(Instant at) const {
  const Minutes clock = zone.clock(at);
  return quiet.holds(clock) || sleep().holds(clock);
}

Json Settings::describe() const {
  Json all = default_settings();
  all.update(stated);
  all["timezone"] = zone.name();
  all["quiet_hours_start"] = format_clock(quiet.start);
  all["quiet_hours_end"] = format_clock(quiet.end);
  return all;
}

Strings Settings::missing() const {
  Strings keys{"timezone", "sleep_time", "wake_time"};
  std::erase_if(keys, [&](const std::string& key) { return stated.contains(key); });
  return keys;
}

Result<Json> check_settings(const Json& changes) {
  static const Schema& schema = keep(Schema(settings_manifest()));
  Json flat = flatten_settings(changes);
  Json given = Json::object();
  for (const auto& entry : flat.items()) {
    if (!entry.value().is_null() || !default_settings().contains(entry.key())) given[entry.key()] = entry.value();
  }
  if (auto valid = schema.check(given); !valid) return tl::unexpected(valid.error());
  for (const std::string key : {"sleep_time", "wake_time", "quiet_hours_start", "quiet_hours_end"}) {
    if (!given.contains(key)) continue;
    const auto clock = parse_clock(given[key] == "24:00" ? "00:00" : given[key].get<std::string>());
    if (!clock) return invalid(key + ": " + clock.error().message);
    flat[key] = format_clock(*clock);
  }
  if (given.contains("timezone")) {
    const auto zone = Zone::parse(given["timezone"].get<std::string>());
    if (!zone) return invalid("timezone: " + zone.error().message);
    flat["timezone"] = zone->name();
  }
  return flat;
}

}  // namespace kith
