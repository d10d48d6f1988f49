#pragma once

#include "tests/faults/disk.h"
#include "tests/support/child.h"
#include "tests/support/story.h"

namespace kith::test {

/// Kills `work` at its first system call that writes, and then at every `stride`th, until it gets to its end. Each
/// time it has a new copy of `original`, which `audit` then looks at. Returns the number of kills.
inline int kill_at_each_write(const Path& original, int stride, const std::function<void(const Path&)>& work,
                              const std::function<void(const Path&, const Disk&)>& audit,
                              bool spares_databases = false) {
  stride = amount("KITH_STRIDE", stride);
  for (int kills = 0;; ++kills) {
    const Folder home;
    std::filesystem::copy(original, home.path, std::filesystem::copy_options::recursive);
    const auto armed = shared_with_children<Disk>();
    armed->trouble = Disk::Trouble::kill;
    armed->spares_databases = spares_databases;
    armed->left = kills * stride;
    const std::string end = end_of(start_child([&] {
      disk = armed.get();
      work(home.path);
    }));
    SCOPED_TRACE("after " + std::to_string(kills * stride) + " calls, in a " + armed->call.data() + " of " +
                 armed->file.data());
    EXPECT_EQ(end, armed->call[0] == '\0' ? "passed" : "signal 9");
    audit(home.path, *armed);
    if (end != "signal 9" || testing::Test::HasFailure()) return kills;
  }
}

}  // namespace kith::test
