#include "core/app/import/run.h"

namespace kith::importer {
bool Run::is_new(const Strings& keys) {
  bool fresh = true;
  for (const auto& key : std::set(keys.begin(), keys.end()))
    fresh &= record.taken.insert(digest_of(name(history->system) + " " + key)).second;
  known += fresh ? 0 : 1;
  return fresh;
}

bool Run::should_replace(const std::string& key, const Json& old, const Json& current, bool touched, Entry conflict) {
  const std::string own_key = name(history->system) + " " + key;
  const auto last = record.values.find(own_key);
  const bool brought = last != record.values.end();
  if ((old == current && (touched || brought)) || (brought && last->second == digest_of(dump(old)))) {
    ++known;
    return false;
  }
  if (brought ? last->second != digest_of(dump(current)) : touched) {
    kept.push_back(std::move(conflict));
    return false;
  }
  record.values[own_key] = digest_of(dump(old));
  return old != current;
}

}  // namespace kith::importer
