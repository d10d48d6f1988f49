#include <unordered_map>

#include "core/features/memory/jobs.h"

namespace kith::memory {
namespace {

constexpr Days kScoringWindow{30};
/// How much of the new score replaces the old at each pass.
constexpr double kSmoothing = 0.3;
constexpr double kHistoricalShare = 0.65;

struct Signal {
  const char* name;
  double weight;
  double value;
};

std::array<Signal, 5> signals_of(const Traits& traits, size_t times_stated) {
  const auto repeats = static_cast<double>(times_stated - 1);
  return {{{"goal", 0.35, traits.project ? 0.78 : 0.45},
           {"recurrence", 0.20, std::min(1.0, repeats / 4)},
           {"future", 0.20, traits.useful ? 0.80 : 0.45},
           {"preference", 0.15, traits.preference ? 0.85 : 0.20},
           {"novelty", 0.10, times_stated == 1 ? 0.95 : std::max(0.15, 1 - repeats / 6)}}};
}

Instant rescoring_due(const StoredNote& note) {
  const auto scored = note.instant("last_scored_at");
  if (!scored) return {};
  const auto durability = find_named<Durability>(note.field("durability")).value_or(Durability::transient);
  return *scored + Days(std::array{1, 3, 7}.at(static_cast<size_t>(durability)));
}

}  // namespace

bool is_scored(const StoredNote& note, Instant now) {
  return layer_of(note.section) != Layer::identity && last_seen(note) >= now - kScoringWindow;
}

void score_importance(JobRun& run, const Aliases& aliases) {
  const Concepts concepts(aliases);
  // A copy has the time of its origin, so a set of times counts the two once.
  std::unordered_map<std::string, std::set<Instant>> seen;
  std::vector<std::pair<Instant, const StoredNote*>> due;
  for (const StoredNote& note : run.notes) {
    if (!is_scored(note, run.now)) continue;
    const auto times = times_stated(note);
    seen[concepts.of(note.text)].insert(times.begin(), times.end());
    if (const Instant at = rescoring_due(note); at <= run.now) {
      due.emplace_back(at, &note);
    } else if (at < times.back() + kScoringWindow) {
      run.again_at(at);
    }
  }
  std::stable_sort(due.begin(), due.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  if (due.size() > run.limit) due.resize(run.limit);
  // Scores decay slowly, so the notes beyond the limit can wait for the next day's run.
  if (!due.empty()) run.again_at(run.now + Days(1) - 1h);
  run.counts["updated"] = due.size();

  for (const auto& each : due) {
    const StoredNote& note = *each.second;
    Entry canonical = note;
    Strings tags = note.list("tags");
    for (auto& tag : tags) tag = concepts.of(tag);
    canonical.fields["tags"] = write_list(tags);
    const Traits traits = traits_of(canonical);
    const auto& times = seen.at(concepts.of(note.text));
    double raw = 0;
    for (const Signal& signal : signals_of(traits, times.size())) {
      raw += signal.weight * signal.value;
      run.changes.set(note, std::string("score_") + signal.name, decimal(signal.value, 4));
    }
    raw *= decay(traits.durability, run.now - *times.begin());
    const double score =
        ((1 - kSmoothing) * note.importance() + kSmoothing * raw) * (note.retired() ? kHistoricalShare : 1);
    run.changes.set(note, "importance", decimal(std::clamp(score, 0.0, 1.0), 2));
    run.changes.set(note, "last_scored_at", format_utc(run.now));
    for (const auto& [key, value] : Fields{{"initial_importance", decimal(note.importance(), 2)},
                                           {"durability", name(traits.durability)},
                                           {"scope", traits.scope()}}) {
      if (note.field(key).empty()) run.changes.set(note, key, value);
    }
  }
}

}  // namespace kith::memory
