#include "core/base/zone_database.h"

#include <re2/re2.h>

#include <cstdlib>
#include <fstream>
#include <system_error>

#include "core/base/built_in_zones.h"

namespace kith {
namespace {

constexpr size_t kLargestZoneFile = size_t{64} << 10;

std::string zone_key(std::string_view name) {
  std::string key(name);
  for (char& letter : key) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return key;
}

/// Empty if the file cannot be read. This is not `read_file`, since a zone's one small read may fall in a transaction.
std::string start_of_zone_file(const Path& path, size_t limit) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return {};
  std::string bytes(limit, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(bytes.data(), static_cast<std::streamsize>(limit));
  bytes.resize(static_cast<size_t>(file.gcount()));
  return bytes;
}

/// Linux has the release at the top of `tzdata.zi`, and macOS in `+VERSION`. Releases sort as text.
std::string zones_version_in(const Path& folder) {
  static const re2::LazyRE2 pattern = {R"(^(?:# version )?(\d{4}[a-z]+))"};
  std::string version;
  for (const char* file : {"tzdata.zi", "+VERSION"}) {
    if (RE2::PartialMatch(start_of_zone_file(folder / file, 32), *pattern, &version)) break;
  }
  return version;
}

}  // namespace

const ZoneDatabase& ZoneDatabase::shared() {
  // Never destroyed, since a host may exit while one of its threads is still inside Kith.
  static const ZoneDatabase* const database = [] {
    const char* folder = std::getenv("TZDIR");  // NOLINT(concurrency-mt-unsafe): Kith never changes the environment
    return new ZoneDatabase(folder != nullptr && *folder != '\0' ? folder : "/usr/share/zoneinfo");
  }();
  return *database;
}

ZoneDatabase::ZoneDatabase(const Path& system_folder) {
  for (const ZoneFile& file : built_in_zones())
    entries_[zone_key(file.name)] = {.name = std::string(file.name), .built_in = file.bytes};
  if (zones_version_in(system_folder) <= built_in_zones_version()) return;

  std::error_code error;
  std::filesystem::recursive_directory_iterator file(system_folder, error);
  for (; !error && file != std::filesystem::recursive_directory_iterator(); file.increment(error)) {
    const std::string name = file->path().lexically_relative(system_folder).string();
    // A zone's name begins with a capital letter, unlike posix/, right/ and localtime.
    if (name[0] < 'A' || name[0] > 'Z' || name == "Factory") {
      file.disable_recursion_pending();
    } else if (start_of_zone_file(file->path(), 4) == "TZif") {
      Entry& entry = entries_[zone_key(name)];
      entry.name = name;
      entry.newer_file = file->path();
    }
  }
}

std::optional<ZoneDatabase::Found> ZoneDatabase::find(std::string_view name) const {
  const auto found = entries_.find(zone_key(name));
  if (found == entries_.end()) return std::nullopt;
  const Entry& entry = found->second;
  const std::scoped_lock lock(mutex_);
  if (!entry.rules && !entry.newer_file.empty())
    entry.rules = ZoneRules::parse(start_of_zone_file(entry.newer_file, kLargestZoneFile));
  if (!entry.rules) entry.rules = ZoneRules::parse(entry.built_in);
  if (!entry.rules) return std::nullopt;
  return Found{.name = entry.name, .rules = &*entry.rules};
}

std::vector<std::string> ZoneDatabase::names() const {
  std::vector<std::string> all;
  all.reserve(entries_.size());
  for (const auto& [key, entry] : entries_) all.push_back(entry.name);
  return all;
}

}  // namespace kith
