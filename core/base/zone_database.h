#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/files.h"
#include "core/base/zone_rules.h"

namespace kith {

/// The zones that are built in. Where the system's database is a later release, its files are used instead, so that
/// an update of the system brings a country's new clocks without an update of Kith.
class ZoneDatabase {
 public:
  struct Found {
    std::string_view name;
    const ZoneRules* rules;
  };

  /// The one that `Zone` uses. The system's folder is `TZDIR`, or else `/usr/share/zoneinfo`.
  static const ZoneDatabase& shared();

  explicit ZoneDatabase(const Path& system_folder);

  /// Takes a name in any case. What it gives lasts as long as the database.
  std::optional<Found> find(std::string_view name) const;
  std::vector<std::string> names() const;

 private:
  struct Entry {
    std::string name;
    std::string_view built_in;
    /// Empty unless the system has a newer file.
    Path newer_file;
    /// Read on first use, under `mutex_`.
    mutable std::optional<ZoneRules> rules;
  };

  /// By name in lower case.
  std::map<std::string, Entry> entries_;
  mutable std::mutex mutex_;
};

}  // namespace kith
