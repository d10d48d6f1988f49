#include <unordered_map>
#include <unordered_set>

#include "core/features/memory/jobs.h"

// The two ways up: from episodic to semantic, and from semantic to identity.
namespace kith::memory {
namespace {

constexpr double kSemanticImportance = 0.60;
constexpr Days kEvidenceWindow{30};
constexpr size_t kLeastRecurrence = 3;
constexpr size_t kLeastDistinctDays = 2;
constexpr Days kLeastEvidenceAge{7};

/// The copy keeps the time at which the thing was said, since recurrence and drift are judged by it.
Entry copy_to(Layer layer, const StoredNote& note, Instant said, const std::string& source, Random& random) {
  Entry copy = new_entry(random.hex(kIdDigits), layer, said, std::string(statement(note.text)), source);
  copy.fields["importance"] = decimal(best_importance(note), 2);
  copy.fields["confidence"] = decimal(note.confidence(), 2);
  copy.fields["tags"] = write_list(note.list("tags"));
  copy.fields["origin_id"] = note.id;
  for (const char* key : {"durability", "scope", "valid_until", "quote", "about", "relation", "occasions", "kind"}) {
    if (!note.field(key).empty()) copy.fields[key] = note.field(key);
  }
  return copy;
}

struct Recurring {
  const StoredNote* best = nullptr;
  std::vector<Instant> times;
};

}  // namespace

bool awaits_extraction(const StoredNote& note, Instant now) {
  return note.section == Section::episodic && best_importance(note) >= kSemanticImportance && !note.retired() &&
         !has_expired(note, now) && note.field("copied_to").empty();
}

bool bears_on_promotion(const StoredNote& note, Instant now) {
  if (note.section == Section::episodic || note.retired()) return false;
  return note.section != Section::semantic || !note.field("copied_to").empty() ||
         last_seen(note) >= now - kEvidenceWindow;
}

void extract_semantic(JobRun& run) {
  std::unordered_set<std::string_view> copied;
  for (const StoredNote& note : run.notes) {
    if (note.section == Section::semantic) copied.insert(note.field("origin_id"));
  }
  size_t& count = run.counts["extracted"];
  for (const StoredNote& note : run.notes) {
    if (!awaits_extraction(note, run.now) || copied.contains(note.id)) continue;
    if (count == run.limit) return run.again_at(run.now);
    ++count;
    Entry copy = copy_to(Layer::semantic, note, note.time, "job:hourly-semantic-extract", run.random);
    // With this mark, a copy that is merged away, or that a person deletes, does not come back.
    run.changes.set(note, "copied_to", copy.id);
    run.changes.added[file_for(Section::semantic, run.zone.day(note.time))].push_back(std::move(copy));
  }
}

void promote_identity(JobRun& run, const Aliases& aliases) {
  const Concepts concepts(aliases);
  std::unordered_set<std::string> settled;
  std::map<std::string, Recurring> groups;
  for (const StoredNote& note : run.notes) {
    if (!bears_on_promotion(note, run.now)) continue;
    auto times = times_stated(note);
    std::erase_if(times, [&](Instant time) { return time < run.now - kEvidenceWindow; });
    if (note.section != Section::semantic || !note.field("copied_to").empty()) {
      settled.insert(concepts.of(note.text));
      settled.emplace(note.field("origin_id"));
    } else if (!times.empty()) {
      Recurring& group = groups[concepts.of(note.text)];
      group.times.insert(group.times.end(), times.begin(), times.end());
      if (!group.best ||
          std::pair(best_importance(note), note.time) > std::pair(best_importance(*group.best), group.best->time))
        group.best = &note;
    }
  }
  size_t& count = run.counts["promoted"];
  for (auto& [form, group] : groups) {
    const StoredNote& best = *group.best;
    if (group.times.size() < kLeastRecurrence || best_importance(best) < kIdentityImportance ||
        has_expired(best, run.now) || settled.contains(form) || settled.contains(best.id)) {
      continue;
    }
    std::sort(group.times.begin(), group.times.end());
    std::set<LocalDay> days;
    for (const Instant time : group.times) days.insert(run.zone.day(time));
    const Traits traits = traits_of(best);
    if (days.size() < kLeastDistinctDays || traits.durability == Durability::transient) continue;
    if (const Instant ripe = group.times.front() + kLeastEvidenceAge; ripe > run.now || count == run.limit) {
      run.again_at(ripe);
      continue;
    }
    ++count;
    Entry copy = copy_to(Layer::identity, best, group.times.back(), "job:weekly-identity-promote", run.random);
    copy.fields["recurrence"] = std::to_string(group.times.size());
    copy.fields.merge(
        Fields{{"durability", name(traits.durability)}, {"scope", traits.scope()}, {"valid_until", "none"}});
    run.changes.set(best, "copied_to", copy.id);
    run.changes.added[file_for(traits.identity_section(), {})].push_back(std::move(copy));
  }
}

}  // namespace kith::memory
