#include "core/person/person_context.h"

#include "core/store/schema.h"

namespace kith {

KITH_JSON(Presence, turn, spoke_at, language, rest_since, rest_until, crisis_at)
constexpr store::Document<Presence> kPresence{"presence"};

namespace {

Settings stored_settings(store::Database& db, std::string_view person_id, const Zone& host_zone) {
  const std::string source = store::document_text(db, person_id, kStatedSettings.name) + host_zone.name();
  return db.parsed<Settings>("settings in force", source,
                             [&] { return Settings::from(store::load(db, person_id, kStatedSettings), host_zone); });
}

}  // namespace

PersonContext::PersonContext(store::Database& db, const Folders& folders, std::string person_id, Instant now,
                             const Zone& host_zone, uint64_t seed)
    : db(db),
      folders(folders),
      id(std::move(person_id)),
      now(now),
      host_zone(host_zone),
      random(seed),
      settings(stored_settings(db, id, host_zone)),
      presence(load(kPresence)) {}

Path Folders::workspace_of(std::string_view person_id) const {
  return person_id == kOwner ? workspace : data / "people" / digest_of(person_id);
}

bool PersonContext::reachable() const {
  return db.value<bool>("SELECT 1 FROM routes WHERE person = ?", id).has_value();
}

void PersonContext::save_presence() { save(kPresence, presence); }

bool PersonContext::take_allowance(std::string_view name, int limit) {
  const std::string document_name = "allowance." + std::string(name);
  const store::Document<std::pair<LocalDay, int>> document{document_name};
  const auto [day, used] = load(document);
  const int count = day == today() ? used : 0;
  if (count >= limit) return false;
  save(document, std::pair(today(), count + 1));
  return true;
}

void PersonContext::change_settings(const Json& changes) {
  if (changes.empty()) return;
  Json stated = settings.stated;
  stated.merge_patch(changes);
  settings = Settings::from(stated, host_zone);
  save(kStatedSettings, stated);
}

}  // namespace kith
