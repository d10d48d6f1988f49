#pragma once

#include <array>
#include <atomic>

namespace kith::test {

/// The test program stands between Kith, SQLite included, and the system calls that change a file. It passes them on
/// until `left` of them have been made, and then makes its trouble.
struct Disk {
  enum class Trouble { none, full, kill };

  Trouble trouble = Trouble::none;
  int left = 0;
  /// SQLite makes most of the calls, so a kill that is meant for the other files counts only theirs.
  bool spares_databases = false;
  /// A kill falls only in a sync, which ends each commit.
  bool only_syncs = false;
  /// Whether the trouble has come.
  bool struck = false;
  /// Whether one of those calls is under way.
  std::atomic<bool> busy = false;
  /// The call that the kill fell in, and whether it had written a part of its bytes.
  std::array<char, 16> call{};
  std::array<char, 512> file{};
  bool torn = false;
};

/// Null while no test is using it.
inline Disk* disk = nullptr;

}  // namespace kith::test
