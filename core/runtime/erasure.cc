#include "core/runtime/erasure.h"

#include "core/base/attempt.h"
#include "core/store/snapshots.h"

namespace kith {

void erase_changes_to(PersonContext& person, std::string_view subject) {
  person.db.run("DELETE FROM journal WHERE person = ? AND subject = ?", person.id, subject);
}

void erase_deleted_rows(Runtime& runtime) {
  const Path& data = runtime.folders().data;
  store::remove_copies(data);
  runtime.scrub();
  const Instant now = runtime.host().now();
  if (const auto taken = attempt([&] { store::take_snapshot(data, now); }); !taken)
    runtime.log().failed("taking a snapshot", taken.error());
}

}  // namespace kith
