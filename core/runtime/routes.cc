#include "core/runtime/routes.h"

#include "core/store/schema.h"

namespace kith {
namespace {

struct KnownRoutes {  // NOLINT(bugprone-exception-escape): a null Json is made without throwing
  Json latest;
  Json channel;
  bool shared = false;
  /// Whether the host's configuration listed that channel, so that its absence means that it was removed.
  bool listed = false;
};
KITH_JSON(KnownRoutes, latest, channel, shared, listed)

KnownRoutes known_routes(store::Database& db, std::string_view person_id) {
  const Json stored = store::load_document(db, person_id, "routes");
  return stored.is_null() ? KnownRoutes() : stored.get<KnownRoutes>();
}

bool lists_channel(const AccessRules& access, const Json& route) {
  return route.is_object() && access.channels.contains(route.value("channel", ""));
}

void save_routes(store::Database& db, std::string_view person_id, const KnownRoutes& known) {
  store::save_document(db, person_id, "routes", known);
  const Json& usable = known.shared || !known.channel.is_null() ? known.channel : known.latest;
  if (usable.is_null()) {
    db.run("DELETE FROM routes WHERE person = ?", person_id);
  } else {
    db.run("INSERT INTO routes VALUES (?1, ?2) ON CONFLICT DO UPDATE SET route = ?2 WHERE route != ?2", person_id,
           usable);
  }
}

}  // namespace

void note_route(store::Database& db, const Caller& caller) {
  if (!caller.session.empty()) {
    const Json bound{{"session", caller.session}};
    for (const auto& other : db.column<std::string>("SELECT person FROM routes WHERE route = ? AND person IS NOT ?",
                                                    bound, caller.person_id)) {
      KnownRoutes known = known_routes(db, other);
      known.shared = true;
      save_routes(db, other, known);
    }
  }
  if (!caller.person_id || caller.route.is_null()) return;
  KnownRoutes known = known_routes(db, *caller.person_id);
  known.latest = caller.route;
  known.shared = caller.session_shared;
  if (!caller.route.contains("session")) {
    known.channel = caller.route;
    known.listed = lists_channel(caller.access, known.channel);
  } else if (known.listed && !caller.session.empty() && !lists_channel(caller.access, known.channel)) {
    known.channel = nullptr;
    known.listed = false;
  }
  save_routes(db, *caller.person_id, known);
}

Json route_of(store::Database& db, std::string_view person_id) {
  return db.value<Json>("SELECT route FROM routes WHERE person = ?", person_id).value_or(Json());
}

}  // namespace kith
