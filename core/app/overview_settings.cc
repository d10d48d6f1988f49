#include "core/app/overview.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/person/spoken_zone.h"
#include "core/runtime/settings_text.h"

namespace kith {
namespace {

constexpr size_t kTypedWordsQuoted = 60;

/// The part of the day in which a bare hour, such as "11", is meant. Nothing if the setting is no clock time.
std::optional<DayPart> usual_part_of_day(std::string_view key) {
  if (key == "sleep_time" || key == "quiet_hours_start") return DayPart::night;
  if (key == "wake_time" || key == "quiet_hours_end") return DayPart::morning;
  return std::nullopt;
}

Result<> check_typed_size(const PersonContext& person, const Json& schema, const std::string& words) {
  const std::string type = schema.at("type");
  if (type == "number" || type == "integer") {
    const auto number = parse_number(fold(words));
    const bool fits =
        number && *number >= schema.at("minimum").get<double>() && *number <= schema.at("maximum").get<double>();
    if (fits && (type == "number" || !contains(words, "."))) return {};
    return invalid(person.say("page.error." + type,
                              {{"least", dump(schema.at("minimum"))}, {"most", dump(schema.at("maximum"))}}));
  }
  const bool is_list = type == "array";
  const size_t most = (is_list ? schema.at("items") : schema).value("maxLength", SIZE_MAX);
  const std::string list = is_list ? phrase("care.list_separator").replace(words, "\n") : words;
  for (const auto part : split(list, '\n')) {
    if (count_characters(trim(part)) > most)
      return invalid(person.say("page.error.long", {{"most", std::to_string(most)}}));
  }
  return {};
}

}  // namespace

Json settings_section(Transaction& tx) {
  const PersonContext& person = tx.person;
  Json values = person.settings.describe();
  // Its default counts only where retries are timed, so the page shows the wait that is really kept.
  values["retry_after_hours"] = std::chrono::duration<double, Hours::period>(person.settings.repeat_after).count();
  Json settings;
  for (const auto& entry : setting_schemas().items()) {
    const std::string& key = entry.key();
    Json choices = Json::array();
    for (const auto& choice : entry.value().value("enum", Strings{}))
      choices.push_back({{"value", choice}, {"label", person.say("setting." + choice)}});
    settings[key] = {{"label", person.say("page.setting." + key)}, {"value", values[key]}, {"choices", choices}};
  }
  return settings;
}

Result<std::string> read_typed_setting(const PersonContext& person, std::string_view words) {
  const auto parts = first_word(words);
  const std::string key(parts.first);
  const std::string typed(parts.second);
  const std::string folded = fold(typed);
  if (!setting_schemas().contains(key) || phrase("care.default").is(folded)) return std::string(words);
  const std::string quoted = shorten(typed, kTypedWordsQuoted);
  if (key == "timezone") {
    const auto zone = Zone::parse(typed) ? typed : spoken_zone(folded);
    if (!zone) return invalid(person.say("page.error.zone", {{"words", quoted}}));
    return key + " " + *zone;
  }
  if (const auto part = usual_part_of_day(key)) {
    const auto clock = read_typed_clock(folded, part);
    if (!clock) return invalid(person.say("page.error.clock", {{"words", quoted}}));
    return key + " " + format_clock(*clock);
  }
  return check_typed_size(person, setting_schemas().at(key), typed).map([&] { return std::string(words); });
}

}  // namespace kith
