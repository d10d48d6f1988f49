#include "core/features/memory/recall.h"

#include <cmath>
#include <queue>

#include "core/features/memory/recall_candidates.h"
#include "core/language/phrases.h"

// Ranking has two passes, and each adds points to a note's score. The best match by words gets about five. The first
// pass is `find_candidates`. The second reads the best few notes, and weighs who said them, when, and how much they
// matter. A strong sign is worth two points and a weak one half a point.
namespace kith::memory {
namespace {

constexpr double kPointsForANamedPerson = 2;
/// A question such as "what did Ana tell Ben?" is mostly about the person whom it names first.
constexpr double kPointsForTheFirstNamed = 1;
constexpr double kPointsForTheTimeAskedFor = 2;
constexpr double kPointsForAsking = -0.5;
constexpr double kPointsForLogOfLength = 0.5;
constexpr double kPointsForBeingRetired = -3;
/// Age and importance only break near ties, since recall has to reach all ages.
constexpr double kPointsForRecency = 0.5;
constexpr double kPointsForImportance = 0.5;
// Much of a dialogue is greetings and reactions. These tell against a line that is unlikely to state a fact.
constexpr double kPointsWithoutTheSpeaker = -0.5;
constexpr double kPointsWithoutATime = -0.5;
constexpr double kPointsWithoutASpecific = -0.5;
/// How many more notes than are wanted the second pass reads: many if it can change the order much.
constexpr size_t kLongList = 100;
constexpr size_t kShortList = 6;

struct ScoresLower {
  static auto key(const Candidate& each) { return std::pair(std::max(each.alone, each.in_dialogue), each.position); }
  bool operator()(const Candidate& a, const Candidate& b) const { return key(a) < key(b); }
};
/// Only the best few are ever read, so the rest are never put in order.
using Queue = std::priority_queue<Candidate, std::vector<Candidate>, ScoresLower>;

Queue queue_of(const std::vector<Candidate>& candidates, Layer layer) {
  std::vector<Candidate> in_layer;
  std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(in_layer),
               [&](const Candidate& each) { return layer_of(each.section) == layer; });
  return Queue({}, std::move(in_layer));
}

/// A note whose words are already among the results would only take another's place.
bool is_copy(const IndexedNote& shown, const IndexedNote& other) {
  return shown.text == other.text && shown.status == other.status;
}

/// A line of dialogue is about its speaker, and any other note is about the people whom it names.
double points_for_people(const IndexedNote& note, const Query& query) {
  const auto people = split(note.speaker.empty() ? note.terms : note.speaker, ' ');
  const auto named = std::find_first_of(query.speakers.begin(), query.speakers.end(), people.begin(), people.end());
  if (named == query.speakers.end()) return 0;
  return kPointsForANamedPerson + (named == query.speakers.begin() ? kPointsForTheFirstNamed : 0);
}

double points_for_line(const IndexedNote& line) {
  const auto unless = [&](std::string_view section, double points) {
    return phrase(section).in(line.text) ? 0 : points;
  };
  return unless("recall.first_person", kPointsWithoutTheSpeaker) + unless("memory.tells_when", kPointsWithoutATime) +
         unless("recall.specific", kPointsWithoutASpecific);
}

double score_of(const Candidate& candidate, const IndexedNote& note, const Query& query, Instant now) {
  double score = note.speaker.empty() ? candidate.alone : candidate.in_dialogue + points_for_line(note);
  score += points_for_people(note, query) + kPointsForLogOfLength * std::log(std::max(note.length, 1)) +
           kPointsForImportance * note.importance + kPointsForRecency * decay(note.durability, now - note.time);
  if (query.asks_when && phrase("memory.tells_when").in(note.text)) score += kPointsForTheTimeAskedFor;
  if (note.text.ends_with('?')) score += kPointsForAsking;
  return note.status == Status::historical ? score + kPointsForBeingRetired : score;
}

}  // namespace

std::vector<Hit> recall(Index& index, const Request& request, Instant now, const Zone& zone) {
  // One lock for all the reads, which would otherwise each take their own.
  const store::SqlTransaction reading(index.db());
  if (const auto position =
          request.query.starts_with("mem:") ? index.position_of(request.query.substr(4)) : std::nullopt)
    return {{index.note_at(*position).value(), 1, 1}};
  const Query query = read_query(index, request.query, now, zone);
  const auto candidates = find_candidates(index, query, request.meaning);
  const size_t spare = query.asks_when || !query.speakers.empty() ? kLongList : kShortList;
  std::vector<Hit> results;
  for (const Layer layer : {Layer::identity, Layer::semantic, Layer::episodic}) {
    std::vector<Hit> hits;
    for (Queue queue = queue_of(candidates, layer); !queue.empty() && hits.size() < spare + request.per_layer;
         queue.pop()) {
      const Candidate& candidate = queue.top();
      auto note = index.note_at(candidate.position);
      if (!note) continue;
      if (note->valid_until && *note->valid_until <= now) note->status = Status::historical;
      if (note->status == Status::historical && !request.include_historical) continue;
      if (std::any_of(results.begin(), results.end(), [&](const Hit& hit) { return is_copy(hit.note, *note); }))
        continue;
      if (note->speaker.empty() && !candidate.is_match) continue;
      const double score = score_of(candidate, *note, query, now);
      hits.push_back({std::move(*note), score, candidate.similarity});
    }
    std::stable_sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) {
      return std::pair(a.score, a.note.time) > std::pair(b.score, b.note.time);
    });
    for (auto kept = hits.begin(); kept != hits.end(); ++kept) {
      const auto is_repeat = [&](const Hit& hit) { return is_copy(kept->note, hit.note); };
      hits.erase(std::remove_if(kept + 1, hits.end(), is_repeat), hits.end());
    }
    hits.resize(std::min({hits.size(), request.per_layer, request.limit - results.size()}));
    std::stable_sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) {
      return std::pair(a.note.status == Status::historical, a.note.section) <
             std::pair(b.note.status == Status::historical, b.note.section);
    });
    std::move(hits.begin(), hits.end(), std::back_inserter(results));
  }
  return results;
}

}  // namespace kith::memory
