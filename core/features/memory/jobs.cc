#include "core/features/memory/jobs.h"

namespace kith::memory {

Aliases read_aliases(const Path& workspace) {
  const auto text = read_file(workspace / kAliasFile);
  if (!text) return {};
  const Json map = require(parse_json(*text, std::string(kAliasFile)));
  if (!map.is_object() || !std::all_of(map.begin(), map.end(), [](const Json& word) { return word.is_string(); }))
    throw Failure(Code::invalid_argument, std::string(kAliasFile) + " must be an object from each alias to a word");
  return map.get<Aliases>();
}

Concepts::Concepts(const Aliases& aliases) {
  for (const auto& [alias, word] : aliases)
    aliases_.emplace_back(" " + normal_form(alias) + " ", " " + normal_form(word) + " ");
  std::stable_sort(aliases_.begin(), aliases_.end(),
                   [](const auto& a, const auto& b) { return a.first.size() > b.first.size(); });
}

std::string Concepts::of(std::string_view text) const {
  std::string form = " " + normal_form(text) + " ";
  for (const auto& [alias, word] : aliases_) form = replace_all(std::move(form), alias, word);
  return std::string(trim(form));
}

Instant next_slot(Job job, Instant after, const Zone& zone) {
  // Jobs of one cadence share a time, so that the host is woken once for them.
  constexpr Minutes kNightly = 3h + 10min;
  constexpr int kSunday = 7;
  if (job == Job::importance || job == Job::extract) return std::chrono::floor<Hours>(after) + 1h;
  Instant slot = zone.next(kNightly, after);
  while ((job == Job::drift || job == Job::promote) && weekday_of(zone.day(slot)) != kSunday)
    slot = zone.next(kNightly, slot);
  return slot;
}

}  // namespace kith::memory
