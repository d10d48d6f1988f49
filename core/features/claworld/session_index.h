#pragma once

#include "core/features/claworld/account.h"
#include "core/features/claworld/event.h"
#include "core/person/person_context.h"

// `sessions/index.json`, which mirrors the database for the agent and for other Claworld clients. Members that Kith
// does not know are kept, and a file that it cannot read is left alone.
namespace kith::claworld {

Result<Json> read_index(const Path& workspace);

// These write once the transaction has committed.
void index_main(PersonContext& person, const std::string& session);
void index_management(PersonContext& person, const Account& account, const Event& event);
void index_conversation(PersonContext& person, const Account& account, const Event& event);

}  // namespace kith::claworld
