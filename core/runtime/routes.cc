#include "core/runtime/routes.h"

#include <map>

#include "core/language/text.h"
#include "core/store/documents.h"

namespace kith {
namespace {

struct KnownRoutes {  // NOLINT(bugprone-exception-escape): a null Json is made without throwing
  Json latest;
  Json channel;
  bool shared = false;
  /// Whether the host's configuration listed that channel, so that its absence means that it was removed.
  bool listed = false;
  /// The latest route on each channel that the person has written from, by the channel's name in lower case.
  std::map<std::string, Json> by_channel;
  /// The key in `by_channel` that the person has chosen, or empty.
  std::string chosen;

  bool operator==(const KnownRoutes&) const = default;
};
KITH_JSON(KnownRoutes, latest, channel, shared, listed, by_channel, chosen)

constexpr store::Document<KnownRoutes> kKnownRoutes{"routes"};

std::string channel_name(const Json& route) {
  return route.contains("channel") && route["channel"].is_string() ? route["channel"].get<std::string>() : "WebChat";
}

const Json& usable_route(const KnownRoutes& known) {
  const auto chosen = known.by_channel.find(known.chosen);
  const bool safe = chosen != known.by_channel.end() && !(known.shared && chosen->second.contains("session"));
  if (safe) return chosen->second;
  return known.shared || !known.channel.is_null() ? known.channel : known.latest;
}

KnownRoutes known_routes(store::Database& db, std::string_view person_id) {
  return store::load(db, person_id, kKnownRoutes);
}

bool lists_channel(const AccessRules& access, const Json& route) {
  return route.is_object() && access.channels.contains(route.value("channel", ""));
}

void save_routes(store::Database& db, std::string_view person_id, const KnownRoutes& known) {
  store::save(db, person_id, kKnownRoutes, known);
  const Json& usable = usable_route(known);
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
  const KnownRoutes before = known_routes(db, *caller.person_id);
  KnownRoutes known = before;
  known.latest = caller.route;
  // A channel that the host no longer has cannot be chosen. Writing from it again brings it back.
  std::erase_if(known.by_channel, [&](const auto& each) {
    return known.listed && !caller.session.empty() && !each.second.contains("session") &&
           !lists_channel(caller.access, each.second);
  });
  known.by_channel[fold(channel_name(caller.route))] = caller.route;
  known.shared = caller.session_shared;
  if (!caller.route.contains("session")) {
    known.channel = caller.route;
    known.listed = lists_channel(caller.access, known.channel);
  } else if (known.listed && !caller.session.empty() && !lists_channel(caller.access, known.channel)) {
    known.channel = nullptr;
    known.listed = false;
  }
  if (known != before || route_of(db, *caller.person_id) != usable_route(known))
    save_routes(db, *caller.person_id, known);
}

bool choose_route(store::Database& db, std::string_view person_id, std::string_view channel) {
  KnownRoutes known = known_routes(db, person_id);
  known.chosen = fold(channel.empty() ? channel_name(known.latest) : channel);
  if (!known.by_channel.contains(known.chosen)) return false;
  save_routes(db, person_id, known);
  return true;
}

void follow_latest_route(store::Database& db, std::string_view person_id) {
  KnownRoutes known = known_routes(db, person_id);
  if (std::exchange(known.chosen, "").empty()) return;
  save_routes(db, person_id, known);
}

bool has_chosen_route(store::Database& db, std::string_view person_id) {
  const KnownRoutes known = known_routes(db, person_id);
  return known.by_channel.contains(known.chosen);
}

std::optional<std::string> channel_of(store::Database& db, std::string_view person_id) {
  const Json route = route_of(db, person_id);
  return route.is_null() ? std::nullopt : std::optional(channel_name(route));
}

bool has_known_route(store::Database& db, std::string_view person_id) {
  return store::find(db, person_id, kKnownRoutes).has_value();
}

Json route_of(store::Database& db, std::string_view person_id) {
  return db.value<Json>("SELECT route FROM routes WHERE person = ?", person_id).value_or(Json());
}

}  // namespace kith
