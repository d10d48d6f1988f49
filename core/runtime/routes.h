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

/// Null if there is no safe way to reach the person.
Json route_of(store::Database& db, std::string_view person_id);

}  // namespace kith
