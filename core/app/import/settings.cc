#include "core/app/import/run.h"
#include "core/language/phrases.h"
#include "core/runtime/routes.h"
#include "core/store/schema.h"

namespace kith::importer {
namespace {

/// Lists settings for the report, as in "care_tone warm" or "sleep_time 23:00, wake_time 07:00".
std::string setting_words(const Json& values) {
  Strings parts;
  for (const auto& entry : values.items()) {
    const Json& value = entry.value();
    const std::string shown = value.is_string()  ? value.get<std::string>()
                              : value.is_array() ? join(value.get<Strings>(), ", ")
                                                 : dump(value);
    if (!value.is_null()) parts.push_back(entry.key() + " = " + shown);
  }
  // The keys come sorted, which puts the end of the quiet hours before their start.
  if (values.contains("quiet_hours_end")) std::reverse(parts.begin(), parts.end());
  return join(parts, ", ");
}

}  // namespace

void bring_language(Run& run) {
  const auto& old = run.history->relationship;
  // Once the user has written to Kith, their own messages are a better guide to their language.
  if (!old || !old->language || run.person.presence.spoke_at) return;
  const auto stated = value_of("import.language", fold(old->language->value));
  if (!stated) return run.skip(old->language->place, "unknown_value", dump(old->language->value));
  Language& language = run.person.presence.language;
  language = named<Language>(*stated);
  std::string texts;
  for (const Keepsake& keepsake : old->keepsakes) texts += keepsake.text + "\n";
  // ClawMate says `zh` for either script.
  if (language == Language::zh_cn && detect_language(texts, language) == Language::zh_tw) language = Language::zh_tw;
  run.person.save_presence();
}

void bring_settings(Run& run) {
  Json usual = Settings::from(Json::object(), Zone()).describe();
  usual["timezone"] = nullptr;
  Json changes = Json::object();
  for (const auto& [values, place] : run.history->settings) {
    const auto checked = check_settings(values);
    if (!checked) {
      run.skip(place, "refused", checked.error().message);
      continue;
    }
    const Json& stated = run.person.settings.stated;
    Json current;
    bool touched = false;
    for (const auto& entry : checked->items()) {
      touched |= stated.contains(entry.key());
      current[entry.key()] = stated.value(entry.key(), usual[entry.key()]);
    }
    const bool is_usual = checked->size() == 1 && checked->front() == usual[checked->begin().key()];
    if (is_usual && !touched) continue;
    const std::string words = setting_words(*checked);
    const size_t conflicts = run.kept.size();
    if (run.should_replace(checked->begin().key(), *checked, current, touched,
                           run.entry("kept.setting", {{"own", setting_words(current)}, {"old", words}}))) {
      changes.update(*checked);
      run.note(checked->value("proactive_care", false) ? "check_ins" : "setting", {{"setting", words}});
    }
    // A default of the old system was never the user's choice, so it is not reported as a conflict.
    if (is_usual) run.kept.resize(conflicts);
  }
  run.tx.change_settings(changes);
}

void bring_address(Run& run) {
  const auto& old = run.history->relationship;
  store::Database& db = run.person.db;
  if (!old || !old->address || has_known_route(db, run.person.id)) return;
  const Address& address = old->address->value;
  const Json host = store::load(db, store::kWholeAgent, kHostFacts);
  // A model wrote this address down, so it is used only if the host's access rules say that it is the owner's.
  const auto caller = read_caller({{"origin",
                                    {{"channel", address.channel},
                                     {"sender", address.to},
                                     {"to", address.to},
                                     {"account", address.account},
                                     {"access", host.contains("access") ? host["access"] : Json::object()}}}});
  if (!caller || caller->person_id != run.person.id || caller->route.is_null())
    return run.skip(old->address->place, "not_owner");
  note_route(db, *caller);
  run.note("address", {{"channel", address.channel}});
}

}  // namespace kith::importer
