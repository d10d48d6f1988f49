#include "core/settings/speech.h"

#include <cmath>

#include "core/base/utf8.h"
#include "core/language/numerals.h"
#include "core/language/phrases.h"
#include "core/language/time_phrase.h"
#include "core/settings/spoken_hours.h"
#include "core/settings/spoken_zone.h"

namespace kith {
namespace {

/// Settings are short to say. Anything longer is a pasted text or a story.
constexpr size_t kLongestSettingsMessage = 2000;

/// The clauses in which the writer says how things are for themselves from now on. A subject carries on into the
/// clauses after it, so all of "my son sleeps at 7, and wakes at 5" is left out.
std::string own_statements(std::string_view folded) {
  std::string kept;
  for (const Span sentence : sentences(folded)) {
    const std::string_view with_mark = Span{sentence.begin, sentence.end + 1}.of(folded);
    if (phrase("settings.wondering").in(with_mark) && !phrase("settings.asking_nicely").in(with_mark)) continue;
    const std::string text = phrase("settings.turn_of_clause").replace(std::string(sentence.of(folded)), ",");
    bool others = false;
    bool passing = false;
    for (const Span span : clauses(text)) {
      const std::string_view clause = span.of(text);
      const bool lasting = phrase("settings.lasting").in(clause) && !phrase("settings.bygone").in(clause);
      const bool order = phrase("settings.order").in(clause);
      const bool own = order || phrase("settings.own").in(clause);
      others = phrase("settings.someone_else").in(clause) ? !order : others && !own;
      passing = phrase("settings.passing").in(clause) ? !lasting : passing && !lasting && !order;
      if (!others && !passing) kept.append(trim(clause)).append(", ");
    }
    kept += ". ";
  }
  return kept;
}

Json tidy_number(double value) {
  return value == std::floor(value) ? Json(static_cast<int64_t>(value)) : Json(std::round(value * 1e4) / 1e4);
}

void read_spoken_pace(std::string text, Json& changes) {
  const auto take = [&](const char* section) -> std::optional<std::string> {
    for (const auto& rule : rules(section)) {
      const auto match = rule.find(text);
      if (!match) continue;
      std::string value((*match)["value"]);
      text.replace(match->where("value").begin, value.size(), "\x01");
      return value;
    }
    return std::nullopt;
  };
  for (const auto& [section, key] :
       {std::pair{"settings.retry", "retry_after_hours"}, {"settings.interval", "proactive_interval_hours"}}) {
    const auto value = take(section);
    if (!value) continue;
    const auto length = read_length(value_of("settings.rate", *value).value_or(*value));
    if (length) changes[key] = tidy_number(static_cast<double>(length->roughly().count()) / 3600);
  }
  if (const auto count = read_number(take("settings.unanswered").value_or(""))) {
    changes["max_unanswered_before_park"] = tidy_number(*count);
  }
}

void read_spoken_consent(std::string_view text, Json& changes) {
  for (const Span span : clauses(text)) {
    const std::string_view clause = span.of(text);
    // "No check-ins after ten" and "stop checking in after two tries" limit them without ending them.
    if (phrase("settings.care_limit").in(clause) && !changes.empty()) continue;
    if (const auto value = value_in("settings.care", clause)) changes["proactive_care"] = *value == "true";
  }
  if (const auto value = value_in("settings.heartbeat", text)) changes["heartbeat_enabled"] = *value == "true";
}

void read_spoken_choices(std::string_view text, Json& changes) {
  if (phrase("settings.about_tone").in(text)) {
    const auto tone = value_in("settings.tone", phrase("settings.unwanted_tone").replace(std::string(text), " "));
    if (tone) changes["care_tone"] = *tone;
  }
  if (phrase("settings.about_new_session").in(text)) {
    if (const auto mode = value_in("settings.carry_mode", text)) changes["new_session_continuity_mode"] = *mode;
  }
  for (const auto& [section, key] : {std::pair{"settings.modality", "modality_continuity_mode"},
                                     {"settings.relationship", "relationship"},
                                     {"settings.use_case", "use_case"}}) {
    if (const auto value = value_in(section, text)) changes[key] = *value;
  }
}

void read_spoken_lists(const Text& message, const Settings& current, Json& changes) {
  const std::string& folded = message.folded();
  if (const auto ban = phrase("settings.emoji_ban").find(folded)) {
    Strings emoji = current.forbidden_emoji;
    for (const auto token : tokens(ban->span.of(folded))) {
      if (size_t at = 0; is_emoji(next_code_point(token, at)) && !has(emoji, token)) emoji.emplace_back(token);
    }
    changes["emoji_forbidden"] = emoji;
  }
  if (const auto list = phrase("settings.keywords").find(folded)) {
    Strings keywords = current.tracking_keywords;
    const std::string parted = phrase("settings.list_joiner").replace(std::string((*list)["value"]), ",");
    for (const auto part : split(parted, ',')) {
      if (!trim(part).empty() && !has(keywords, trim(part))) keywords.emplace_back(trim(part));
    }
    changes["tracking_keywords"] = keywords;
  }
}

}  // namespace

Json spoken_settings(const Text& message, const Settings& current) {
  Json changes = Json::object();
  const std::string& folded = message.folded();
  if (folded.size() > kLongestSettingsMessage || !phrase("settings.cue").in(folded)) return changes;
  const std::string text = own_statements(phrase("text.borrowed").replace(folded, " "));
  read_spoken_hours(text, changes);
  read_spoken_pace(text, changes);
  read_spoken_consent(text, changes);
  read_spoken_choices(text, changes);
  read_spoken_lists(message, current, changes);
  if (phrase("settings.about_zone").in(text)) {
    if (const auto zone = spoken_zone(text)) changes["timezone"] = *zone;
  }
  // A value out of range is no reason to lose the rest.
  Json valid = Json::object();
  for (const auto& entry : changes.items()) {
    if (const auto checked = check_settings({{entry.key(), entry.value()}})) valid.update(*checked);
  }
  return valid;
}

}  // namespace kith
