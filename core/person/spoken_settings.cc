#include "core/person/spoken_settings.h"

#include <cmath>

#include "core/base/utf8.h"
#include "core/language/numerals.h"
#include "core/language/phrases.h"
#include "core/language/time_phrase.h"
#include "core/person/spoken_hours.h"
#include "core/person/spoken_zone.h"

namespace kith {
namespace {

/// People state settings in few words, so a longer message is taken to be a pasted text or a story.
constexpr size_t kLongestSettingsMessage = 2000;
/// About twenty words. A longer message that asks for nothing mentions a home or a bedtime as part of a story.
constexpr size_t kLongestStatement = 100;

bool only_wonders(std::string_view folded, Span sentence) {
  const std::string_view with_mark = Span{sentence.begin, sentence.end + 1}.of(folded);
  return phrase("settings.wondering").in(with_mark) && !phrase("settings.asking_nicely").in(with_mark);
}

/// The clauses in which the writer says how things are for themselves from now on. A subject carries on into the
/// clauses after it, so all of "my son sleeps at 7, and wakes at 5" is left out.
std::string own_statements(std::string_view folded) {
  std::string kept;
  for (const Span sentence : sentences(folded)) {
    if (only_wonders(folded, sentence)) continue;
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
    if (phrase("settings.other_care").in(clause)) continue;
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

/// Whether the text asks for a kind of setting of which `changes` holds nothing.
bool asks_for_more(std::string_view text, const Json& changes) {
  for (const auto& kind : values_in("settings.asks", text)) {
    bool met = false;
    for (const auto prefix : split(kind, '|')) {
      for (const auto& entry : changes.items()) met = met || entry.key().starts_with(prefix);
    }
    if (!met) return true;
  }
  return false;
}

/// Whether a wish for peace may be meant for one day or one subject, or was said to or by someone else.
bool may_not_be_standing(std::string_view folded, const Json& changes) {
  const auto says = [&](const char* section) { return phrase(section).in(folded); };
  if (changes == Json{{"proactive_care", false}})
    return says("settings.only_some_check_ins") || says("settings.told_another_to_stop");
  if (!changes.contains("quiet_hours_start") && !changes.contains("quiet_hours_end")) return false;
  if (says("settings.names_quiet_hours")) return false;
  const bool once = says("settings.this_once") || (changes.size() == 1 && says("settings.until_late"));
  return says("settings.retold") || says("settings.on_one_subject") || (once && !says("settings.lasting"));
}

/// The message as clauses in the form of `own_statements`, with the passing ones too but without questions of fact.
std::string without_questions(std::string_view folded) {
  std::string kept;
  for (const Span sentence : sentences(folded)) {
    if (!only_wonders(folded, sentence)) kept.append(sentence.of(folded)).append(", . ");
  }
  return kept;
}

}  // namespace

SpokenSettings read_settings(const Text& message, const Settings& current) {
  const std::string& folded = message.folded();
  if (folded.size() > kLongestSettingsMessage || !phrase("settings.cue").in(folded)) return {};
  const std::string own = phrase("text.borrowed").replace(folded, " ");
  const std::string text = own_statements(own);
  Json changes = Json::object();
  const bool all_hours_read = read_spoken_hours(text, changes);
  read_spoken_pace(text, changes);
  read_spoken_consent(text, changes);
  read_spoken_choices(text, changes);
  read_spoken_lists(message, current, changes);
  if (const auto zone = stated_zone(text)) changes["timezone"] = *zone;

  const std::string said = without_questions(own);
  const auto checked = check_settings(changes);
  // A request for a limited time is left to the agent, so that it does not change a setting for good. The exception is
  // turning check-ins off, which always takes effect at once.
  const bool for_a_while =
      !changes.empty() && changes != Json{{"proactive_care", false}} && phrase("settings.for_a_while").in(text);
  const bool in_passing =
      folded.size() > kLongestStatement && !phrase("settings.order").in(text) &&
      !phrase("settings.names_zone").in(text) &&
      (changes.contains("timezone") || changes.contains("sleep_time") || changes.contains("wake_time"));
  if (!checked || !all_hours_read || for_a_while || in_passing || may_not_be_standing(own, changes) ||
      asks_for_more(said, changes))
    return {.handed_over = true};
  const auto visited = changes.empty() ? zone_after(phrase("settings.travel"), said) : std::nullopt;
  return {.changes = *checked, .travelling = visited && *visited != current.zone.name()};
}

Json spoken_settings(const Text& message, const Settings& current) { return read_settings(message, current).changes; }

}  // namespace kith
