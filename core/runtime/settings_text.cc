#include "core/runtime/settings_text.h"

#include "core/base/resources.h"
#include "core/language/wording.h"

namespace kith {
namespace {

std::string setting_value_in_words(Language language, const std::string& key, const Json& value) {
  // Of this number it only matters whether it is zero.
  if (key == "second_look_per_day" && value.is_number()) return say(language, value != 0 ? "care.on" : "care.off");
  if (value.is_boolean()) return say(language, value == true ? "care.on" : "care.off");
  if (value.is_number()) return dump(value);
  Strings parts;
  for (const Json& each : value) parts.push_back(each.is_string() ? each.get<std::string>() : dump(each));
  std::string words = join(parts, ", ");
  if (words.empty()) return say(language, "care.unset");
  return has(setting_schemas().at(key).value("enum", Strings{}), words) ? say(language, "setting." + words) : words;
}

/// The key of the setting, if the text begins with `KEY=`.
std::optional<std::string> leading_setting_key(std::string_view text) {
  const size_t end = text.find('=');
  if (end == std::string_view::npos || !setting_schemas().contains(text.substr(0, end))) return std::nullopt;
  return std::string(text.substr(0, end));
}

}  // namespace

const Json& setting_schemas() {
  static const Json& schemas = keep(Json(Json::parse(resource("manifest/settings.json")).at("properties")));
  return schemas;
}

std::string settings_in_words(Language language, const Json& settings) {
  std::string words;
  for (const auto& entry : settings.items()) {
    const std::string part = say(language, "page.setting." + entry.key()) + " → " +
                             setting_value_in_words(language, entry.key(), entry.value());
    words = words.empty() ? part : say(language, "setting.list", {{"first", words}, {"rest", part}});
  }
  return words;
}

std::optional<Json> read_settings_line(std::string_view line) {
  constexpr std::string_view kSeparator = ", ";
  Json settings;
  while (const auto key = leading_setting_key(line)) {
    line.remove_prefix(key->size() + 1);
    size_t end = line.find(kSeparator);
    while (end != std::string_view::npos && !leading_setting_key(line.substr(end + kSeparator.size())))
      end = line.find(kSeparator, end + 1);
    const std::string_view value = line.substr(0, end);
    const bool is_text = setting_schemas().at(*key).at("type") == "string" && value != "null";
    settings[*key] = is_text ? Json(value) : parse_json(value, "the setting").value_or(value);
    if (end == std::string_view::npos) return settings;
    line.remove_prefix(end + kSeparator.size());
  }
  return std::nullopt;
}

}  // namespace kith
