#pragma once

#include "core/runtime/caller.h"
#include "core/store/database.h"

namespace kith {

/// Remembers where the caller can be reached: the outside chat that they last wrote from, since that one reaches their
/// phone, or else their latest WebChat session.
///
/// A job bound to a session also delivers to the outside chat that last wrote in it, and by default all senders share
/// one session. So once someone else has written there, a person's messages go to their own channel, or wait.
void note_route(store::Database& db, const Caller& caller);

/// Sends the person's messages to one channel from now on, wherever they write next. An empty name means the channel
/// of their latest message. Returns false, and changes nothing, if they have never written from that channel.
bool choose_route(store::Database& db, std::string_view person_id, std::string_view channel);
/// Takes that choice back.
void follow_latest_route(store::Database& db, std::string_view person_id);
bool has_chosen_route(store::Database& db, std::string_view person_id);
/// The name of the channel to which the person's messages go now.
std::optional<std::string> channel_of(store::Database& db, std::string_view person_id);

/// Whether the person has ever written from anywhere, even if no route to them is safe now.
bool has_known_route(store::Database& db, std::string_view person_id);

/// Null if there is no safe way to reach the person.
Json route_of(store::Database& db, std::string_view person_id);

}  // namespace kith
