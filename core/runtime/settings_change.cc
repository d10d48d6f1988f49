#include "core/runtime/settings_change.h"

#include "core/language/numerals.h"
#include "core/language/phrases.h"
#include "core/language/time_phrase.h"
#include "core/person/spoken_zone.h"
#include "core/runtime/temporary_settings.h"

namespace kith {
namespace {

constexpr size_t kQuotedSettings = 300;

/// Whether the message supplies what a request that was handed over lacked, as "at eleven" or "Lisbon" does.
bool completes_request(const Json& values, const ChangeSource& source) {
  const std::string& message = source.message;
  if (!source.handed_over || !phrase("settings.cue").in(source.nearby) || values.contains("care_tone")) return false;
  const bool has_zone = values.contains("timezone");
  const bool names_time = !find_times(message).empty() || read_number(trim(message)) ||
                          message.find_first_of("0123456789") != std::string::npos;
  return (!has_zone || spoken_zone(message)) && (values.size() == (has_zone ? 1U : 0U) || names_time);
}

Result<Applied> apply_settings(Transaction& tx, const ChangeSettings& change, const ChangeSource& source) {
  PersonContext& person = tx.person;
  // The reading's schema has no key for a consent. Beyond that, the message has to be about settings at all.
  if (source.reader == Reader::reading && !phrase("settings.cue").in(source.message) &&
      !completes_request(change.values, source))
    return invalid("the message is not about settings");
  const auto values = check_settings(change.values);
  if (!values) return tl::unexpected(values.error());

  ChangeSettings undo;
  for (const auto& entry : values->items()) {
    const Json before = person.settings.stated.value(entry.key(), Json());
    if (before != entry.value()) undo.values[entry.key()] = before;
  }
  tx.change_settings(*values);
  // Naming the home zone ends a trip. The reading may be repeating an old fact, so only a new zone counts from it.
  if ((source.reader == Reader::reading ? undo.values : *values).contains("timezone"))
    require(apply_change(tx, TemporarySettings{.end = TemporaryKind::zone, .only_in_force = true}, source));
  if (undo.values.empty()) return Applied{};
  const Json all = person.settings.describe();
  Json changed;
  for (const auto& entry : undo.values.items()) changed[entry.key()] = all.at(entry.key());
  return Applied{.subject = "settings",
                 .summary = person.say("change.settings", {{"words", settings_line(changed)}}),
                 .undo = undo,
                 .affects_reminder = changed.contains("timezone")};
}

}  // namespace

void register_settings_change(Registry& registry) { registry.add_change<ChangeSettings>(apply_settings); }

void apply_spoken_settings(Transaction& tx, const Json& values, const Text& message, TurnOutcome& outcome) {
  if (values.empty()) return;
  PersonContext& person = tx.person;
  require(apply_change(tx, ChangeSettings{values}, tx.source(Reader::rules, message.original())));
  outcome.settings_changed.update(values);
  outcome.about_settings = true;
  if (values.value("proactive_care", true) == false) {
    const Strings remaining = tx.stop_messages();
    person.note(ContextNote::Rank::outcome, "note.stopped");
    if (!remaining.empty())
      person.note(ContextNote::Rank::outcome, "note.reminders_remain",
                  {{"words", quote(join(remaining, " "), kQuotedSettings)}});
  }
  person.note(ContextNote::Rank::outcome, "note.settings", {{"words", quote(settings_line(values), kQuotedSettings)}});
}

std::string settings_line(const Json& settings) {
  Strings parts;
  for (const auto& entry : settings.items()) {
    parts.push_back(entry.key() + "=" +
                    (entry.value().is_string() ? entry.value().get<std::string>() : dump(entry.value())));
  }
  return join(parts, ", ");
}

}  // namespace kith
