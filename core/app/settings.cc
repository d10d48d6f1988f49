#include "core/app/settings.h"

#include "core/app/overview.h"
#include "core/app/services.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/outreach/guard.h"
#include "core/person/profile_files.h"
#include "core/person/spoken_period.h"
#include "core/person/spoken_settings.h"
#include "core/runtime/settings_change.h"
#include "core/runtime/settings_text.h"
#include "core/runtime/temporary_settings.h"

namespace kith {
namespace {

/// How the user has asked to be spoken to, for a prompt.
std::string preferences(Transaction& tx) {
  const PersonContext& person = tx.person;
  const Settings& settings = person.settings;
  Strings lines;
  if (settings.stated.contains("care_tone")) lines.push_back(person.say("voice." + name(settings.tone)));
  for (const auto& [entry, words] : {std::pair{"voice.relationship", settings.relationship},
                                     {"voice.use_case", settings.use_case},
                                     {"voice.emoji", join(settings.forbidden_emoji, " ")}}) {
    if (!words.empty()) lines.push_back(person.say(entry, {{"words", quote(words, 100)}}));
  }
  return join(lines, " ");
}

/// Applies a trip, a homecoming or temporary hours that the message states plainly. Returns nothing if it states none.
std::optional<Applied> apply_spoken_period(Transaction& tx, const Text& message, Reader reader) {
  const PersonContext& person = tx.person;
  const auto spoken = read_period(message, person.settings, home_zone(person), person.now);
  if (!spoken) return std::nullopt;
  auto change = spoken->values.get<TemporarySettings>();
  if (spoken->last_day) change.until = format_day(*spoken->last_day);
  const auto applied = apply_change(tx, change, tx.source(reader, message.original()));
  return applied ? std::optional(*applied) : std::nullopt;
}

/// Names the settings that `changes` has keys for, each with the value that is now in force.
std::string say_changed(const PersonContext& person, Json changes) {
  const Json all = person.settings.describe();
  for (const auto& entry : changes.items()) entry.value() = all.at(entry.key());
  return person.say("care.changed",
                    {{"words", outreach::defuse(settings_in_words(person.presence.language, changes), {})}});
}

CommandReply care_setup(Transaction& tx, std::string_view words) {
  PersonContext& person = tx.person;
  const Text message(words);
  if (const auto applied = apply_spoken_period(tx, message, Reader::user); applied && !applied->summary.empty())
    return applied->summary;
  const Json changes = spoken_settings(message, person.settings);
  if (changes.empty() && !trim(words).empty()) return invalid(person.say("settings.not_understood"));
  require(apply_change(tx, ChangeSettings{changes}, tx.source(Reader::user)));
  const Settings& settings = person.settings;
  const auto or_unset = [&](const std::string& text) { return text.empty() ? person.say("care.unset") : text; };
  const auto clock = [&](std::optional<Minutes> time) { return or_unset(time ? format_clock(*time) : ""); };
  const std::string changed = changes.empty() ? "" : say_changed(person, changes) + "\n";
  return changed + person.say("care.config",
                              {{"zone", person.zone().name()},
                               {"sleep", clock(settings.sleeps)},
                               {"wake", clock(settings.wakes)},
                               {"quiet", quiet_hours(settings)},
                               {"care", on_or_off(person, settings.check_ins)},
                               {"interval", dump(settings.describe()["proactive_interval_hours"])},
                               {"unanswered", std::to_string(settings.max_unanswered)},
                               {"keywords", or_unset(outreach::defuse(join(settings.tracking_keywords, ", "), {}))},
                               {"carry", person.say("setting." + name(settings.carry_mode))},
                               {"modality", person.say("setting." + settings.modality)},
                               {"tone", person.say("setting." + name(settings.tone))}});
}

/// Typed words as a value of the same type as `present`. What does not fit stays text, for the schema to refuse.
Json setting_value(const Json& present, std::string_view words) {
  const std::string folded = fold(words);
  if (phrase("care.default").is(folded)) return nullptr;
  if (const auto position = value_of("care.switch", folded); position && present.is_boolean()) return position == "on";
  if (present.is_number() && parse_number(folded)) return parse_json(folded, "the number").value_or(words);
  if (!present.is_array()) return words;
  const std::string list = phrase("care.list_separator").replace(std::string(words), ",");
  Strings items;
  for (const auto item : split(list, ',')) {
    if (!trim(item).empty()) items.emplace_back(trim(item));
  }
  return items;
}

CommandReply care_set(Transaction& tx, std::string_view arguments) {
  const PersonContext& person = tx.person;
  const auto typed = read_typed_setting(person, arguments);
  if (!typed) return tl::unexpected(typed.error());
  const auto [word, words] = first_word(*typed);
  const std::string key = fold(word);
  const Json present = person.settings.describe();
  if (words.empty() || !present.contains(key)) return invalid(person.say("care.set_how"));
  const Json changes{{key, setting_value(present[key], words)}};
  const auto applied = apply_change(tx, ChangeSettings{changes}, tx.source(Reader::user));
  if (!applied) return tl::unexpected(applied.error());
  return say_changed(person, changes);
}

/// The arguments of `kith_setup`. With `from`, `until` or `end`, the settings are temporary.
struct SetupArguments {
  Json values;
};
void from_json(const Json& in, SetupArguments& arguments) { arguments.values = in; }

Result<Json> setup_tool(const ToolCall& call, const SetupArguments& arguments) {
  const auto change = is_temporary(arguments.values) ? parse_temporary(arguments.values)
                                                     : Result<Change>(ChangeSettings{arguments.values});
  if (!change) return tl::unexpected(change.error());
  return call.transact([&](Transaction& tx) {
    return apply_change(tx, *change, tx.source(call.reader())).map([&](const Applied& /*applied*/) {
      Json result{{"settings", tx.person.settings.describe()}, {"missing", tx.person.settings.missing()}};
      if (const Strings lines = describe_temporary(tx.person); !lines.empty()) result["temporary"] = lines;
      return result;
    });
  });
}

void read_settings_by_rule(Transaction& tx, const Text& message, TurnOutcome& outcome) {
  PersonContext& person = tx.person;
  const std::string& folded = message.folded();
  if (const auto applied = apply_spoken_period(tx, message, Reader::rules)) {
    if (!applied->summary.empty())
      person.note(ContextNote::Rank::outcome, "note.temporary", {{"words", applied->summary}});
    return;
  }
  SpokenSettings spoken = read_settings(message, person.settings);
  // "I'm in Lisbon now", said on a trip to Lisbon, does not make it home.
  if (person.zone().name() != home_zone(person).name() &&
      spoken.changes.value("timezone", "") == person.zone().name() && !phrase("settings.for_good").in(folded))
    spoken.changes.erase("timezone");
  const Json& changes = spoken.changes;
  apply_spoken_settings(tx, changes, message, outcome);

  const std::string bare(trim(phrase("text.closing_marks").replace(folded, "")));
  const bool guided = changes.empty() && phrase("settings.guide").in(bare);
  if (guided) {
    Json shown = person.settings.stated;
    shown["timezone"] = person.zone().name();
    shown["proactive_care"] = person.settings.check_ins;
    person.note(ContextNote::Rank::outcome, "note.guided", {{"words", quote(settings_line(shown), 400)}});
  } else if (spoken.handed_over || spoken.travelling) {
    person.note(ContextNote::Rank::outcome, spoken.handed_over ? "note.settings_left" : "note.travelling");
  } else if (changes.empty() && phrase("settings.life_change").in(folded)) {
    person.note(ContextNote::Rank::background, "note.life_change");
  }
  outcome.about_settings |= guided || spoken.handed_over;
  outcome.handed_over |= spoken.handed_over || spoken.travelling;
}

TurnStep prepare_onboarding(Runtime& runtime, const std::string& person_id, const Text& /*message*/) {
  if (person_id != kOwner || !wants_onboarding(runtime.folders().workspace)) return {};
  return [](Transaction& tx, const TurnOutcome& outcome) {
    const Strings missing = tx.person.settings.missing();
    if (!missing.empty() && !outcome.was_command)
      tx.person.note(ContextNote::Rank::thread, "note.onboard", {{"words", join(missing, ", ")}});
  };
}

/// The effect reads the settings again, so the file ends up right whichever of two processes writes it last.
void update_profile_file(Runtime& runtime, PersonContext& person) {
  if (!person.is_owner()) return;
  person.effects.emplace_back([&runtime] {
    Json stated;
    runtime.read_database([&](store::Database& db) { stated = store::load(db, kOwner, kStatedSettings); });
    write_profile(runtime.folders().workspace, Settings::from(stated, Zone()));
  });
}

}  // namespace

std::string on_or_off(const PersonContext& person, bool on) { return person.say(on ? "care.on" : "care.off"); }

std::string quiet_hours(const Settings& settings) {
  return format_clock(settings.quiet.start) + "–" + format_clock(settings.quiet.end);
}

void register_settings(Runtime& runtime) {
  Registry& registry = runtime.registry();
  register_settings_change(registry);
  register_temporary_settings(runtime);
  registry.add_tool<SetupArguments>("kith_setup", setup_tool);
  registry.commands["/care setup"] = in_transaction(care_setup);
  registry.commands["/care set"] = in_transaction(care_set);
  registry.turn_preparers.emplace_back(prepare_onboarding);
  registry.message_rules.emplace_back(read_settings_by_rule);
  registry.stable_context.emplace_back(preferences);
  registry.voices.emplace_back(preferences);
  registry.subscribe<SettingsChanged>(
      [&runtime](Transaction& tx, const SettingsChanged& /*event*/) { update_profile_file(runtime, tx.person); });
}

}  // namespace kith
