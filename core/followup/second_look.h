#pragma once

#include <optional>

#include "core/base/host.h"
#include "core/followup/turn.h"

// Where the local reading is unsure, the host's model reads the message once more, after the reply has gone.
namespace kith::followup {

struct Doubt {
  std::string words;
  Instant at;
  int64_t turn = 0;
  /// The item that the local reading made of it, if any.
  int64_t item = 0;
};

/// Keeps the message for a second look, within the day's limit.
void keep_doubt(Scene& scene, const Text& message, const TurnResult& result);
/// Takes the doubt that is waiting, so that it is asked about once whatever the model does.
std::optional<Doubt> take_doubt(Scene& scene);
Completion doubt_question(const Doubt& doubt);
/// Adds, confirms or drops an inferred item. An answer outside the schema changes nothing, and neither does any once
/// the user has spoken again. It never drops a request.
void settle_doubt(Ledger& ledger, const Doubt& doubt, std::string_view answer);

}  // namespace kith::followup
