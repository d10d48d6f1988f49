#include "core/settings/scene.h"

#include "core/settings/profile_files.h"
#include "core/store/schema.h"

namespace kith {

KITH_STORED(Presence, turn, spoke_at, language, rest_since, rest_until, crisis_at)

Scene::Scene(store::Database& db, const Places& places, std::string person, Instant now, const Zone& host_zone,
             uint64_t seed)
    : db(db),
      places(places),
      person(std::move(person)),
      now(now),
      host_zone(host_zone),
      random(seed),
      settings(Settings::from(load("settings"), host_zone)),
      presence(load_as<Presence>("presence")) {}

Path Scene::workspace() const { return is_owner() ? places.workspace : places.data / "people" / digest_of(person); }

bool Scene::reachable() const { return db.value<bool>("SELECT 1 FROM routes WHERE person = ?", person).has_value(); }

Json Scene::load(std::string_view document) const { return store::load_document(db, person, document); }
void Scene::save(std::string_view document, const Json& value) { store::save_document(db, person, document, value); }
void Scene::save_presence() { save("presence", presence); }

bool Scene::take_allowance(std::string_view name, int limit) {
  const std::string document = "allowance." + std::string(name);
  const auto [day, used] = load_as<std::pair<LocalDay, int>>(document);
  const int count = day == today() ? used : 0;
  if (count >= limit) return false;
  save(document, std::pair(today(), count + 1));
  return true;
}

void Scene::change_settings(const Json& changes) {
  if (changes.empty()) return;
  Json stated = settings.stated;
  stated.merge_patch(changes);
  settings = Settings::from(stated, host_zone);
  save("settings", stated);
  if (!is_owner()) return;
  afterwards.emplace_back([folder = places.workspace, latest = settings] { write_profile(folder, latest); });
}

}  // namespace kith
