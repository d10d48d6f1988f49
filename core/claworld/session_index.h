#pragma once

#include "core/claworld/account.h"
#include "core/claworld/event.h"
#include "core/settings/scene.h"

// `sessions/index.json`, which echoes the database for the agent and for other Claworld clients. Members that Kith
// does not know are kept, and a file that it cannot read is left alone.
namespace kith::claworld {

Result<Json> read_index(const Path& workspace);

// These write once the transaction has committed.
void index_main(Scene& scene, const std::string& session);
void index_management(Scene& scene, const Account& account, const Event& event);
void index_conversation(Scene& scene, const Account& account, const Event& event);

}  // namespace kith::claworld
