#include "core/features/memory/recall.h"

#include <cmath>
#include <queue>
#include <unordered_map>

#include "core/features/memory/query.h"
#include "core/language/phrases.h"

// Ranking has two passes. The first scores postings and vectors alone: BM25, meaning, neighbours and threads. The
// second reads the best few notes, and weighs who said them, when, and how much they matter.
namespace kith::memory {
namespace {

constexpr double kSaturation = 1.2;
constexpr double kLengthNorm = 0.75;
constexpr double kRelatedWeight = 0.45;
/// The share of a match's score that a note gets, by its distance before (negative) or after the matching note.
constexpr std::array<std::pair<int, double>, 4> kNeighbours{{{-2, 0.35}, {-1, 0.5}, {1, 0.3}, {2, 0.25}}};
constexpr double kThreadBoost = 2;
constexpr double kSpeakerBoost = 3;
constexpr double kPeriodBoost = 5;
constexpr double kTimeWordBoost = 2;
constexpr double kAsksOnly = 0.8;
constexpr double kLengthPower = 0.2;
constexpr double kHistoricalWeight = 0.35;
/// Age and importance only break near ties, since recall has to reach all ages.
constexpr double kRecencyShare = 0.1;
constexpr double kImportanceShare = 0.2;
/// How many more notes than are wanted the second pass reads: many if it can change the order much.
constexpr size_t kLongList = 100;
constexpr size_t kShortList = 6;
constexpr size_t kMatchesWithNeighbours = 400;
constexpr int kMostInAPeriod = 2000;
constexpr double kInPeriodAlone = 0.3;
constexpr size_t kNearestInRecall = 100;
/// Meaning counts from this relevance on and, among many notes, from this many deviations above their mean.
constexpr double kLeastRelevanceInRecall = 0.5;
constexpr double kLeastDeviations = 1;
constexpr size_t kNotesForAMean = 30;
/// What each further unit of relevance is worth, as a share of a word that only one note holds.
constexpr double kMeaningWeight = 0.6;
/// These scale closeness in meaning so that a note passes the gate by meaning alone only if it is nearly twice as close
/// as a merely related one.
constexpr double kSimilarityOfRelated = 0.4;
constexpr double kMostSimilarityByMeaning = 0.9;

struct Candidate {
  Position position = 0;
  Section section = Section::episodic;
  /// From its own words, and from the notes around it.
  double own = 0, near = 0;
  double covered = 0, similarity_by_meaning = 0;
  double boost = 1;
  double score() const { return (own + near) * boost; }
  bool operator<(const Candidate& other) const {
    return std::pair(score(), position) < std::pair(other.score(), other.position);
  }
};
/// Only the best few are ever read, so the rest are never put in order.
using Queue = std::priority_queue<Candidate>;

class Ranking {
 public:
  Ranking(Index& index, const Query& query, const std::optional<Meaning>& meaning)
      : index_(index), totals_(index.totals()) {
    for (const auto& term : query.terms) add_term(term);
    if (meaning) add_meaning(*meaning);
    if (index.holds_dialogue()) add_neighbours();
    if (query.period) add_period(*query.period);
  }

  Queue of(Layer layer) const {
    double best_thread = 1e-9;
    for (const auto& thread : threads_) best_thread = std::max(best_thread, thread.second);
    std::vector<Candidate> found;
    for (const auto& each : candidates_) {
      if (layer_of(each.second.section) != layer) continue;
      const auto thread = threads_.find(each.first / kThreadCapacity);
      found.push_back(each.second);
      found.back().covered /= std::max(whole_, 1e-9);
      if (thread != threads_.end()) found.back().boost *= 1 + kThreadBoost * thread->second / best_thread;
    }
    return Queue({}, std::move(found));
  }

 private:
  double rarity(size_t notes) const {
    const auto count = static_cast<double>(notes);
    return std::log(1 + (totals_.notes - count + 0.5) / (count + 0.5));
  }

  Candidate& at(Position position, Section section) {
    return candidates_.try_emplace(position, Candidate{position, section}).first->second;
  }

  void add_term(const Query::Term& term) {
    struct Found {
      Section section;
      double score, covered;
    };
    // A note counts once for a term, by the best of the term and its related words.
    std::unordered_map<Position, Found> found;
    const auto exact = index_.postings(term.text);
    const double weight = term.weight * rarity(std::max<size_t>(exact.size(), 1));
    const auto take = [&](const std::vector<Posting>& postings, double share) {
      const double worth = share * std::min(weight, term.weight * rarity(postings.size()));
      for (const Posting& posting : postings) {
        const double norm =
            1 - kLengthNorm + kLengthNorm * posting.length * totals_.notes / std::max(totals_.length, 1.0);
        const double score = worth * posting.count * (kSaturation + 1) / (posting.count + kSaturation * norm);
        Found& best = found[posting.position];
        best = {posting.section, std::max(best.score, score), std::max(best.covered, share * weight)};
      }
    };
    take(exact, 1);
    for (const auto& word : term.related) take(index_.postings(word), kRelatedWeight);
    if (term.is_required) whole_ += weight;
    std::unordered_map<Position, double> by_thread;
    for (const auto& [position, best] : found) {
      Candidate& candidate = at(position, best.section);
      candidate.own += best.score;
      if (term.is_required) candidate.covered += best.covered;
      by_thread[position / kThreadCapacity] += best.score / weight;
    }
    for (const auto& [thread, count] : by_thread) threads_[thread] += weight * count / (count + kSaturation);
  }

  void add_meaning(const Meaning& meaning) {
    const Nearest nearest = index_.vectors().nearest(meaning.vector, kNearestInRecall);
    double least = kLeastRelevanceInRecall;
    if (nearest.searched >= kNotesForAMean)
      least = std::max(least, meaning.scale.relevance(nearest.mean + kLeastDeviations * nearest.deviation));
    for (const auto& match : nearest.matches) {
      const double relevance = meaning.scale.relevance(match.cosine);
      if (relevance <= least) break;
      for (const Posting& posting : index_.notes_with_vector(match.key)) {
        Candidate& candidate = at(posting.position, posting.section);
        candidate.own += kMeaningWeight * rarity(1) * (relevance - least);
        candidate.similarity_by_meaning = std::min(kSimilarityOfRelated * relevance, kMostSimilarityByMeaning);
      }
    }
  }

  void add_neighbours() {
    std::vector<Candidate> matches;
    matches.reserve(candidates_.size());
    for (const auto& each : candidates_) matches.push_back(each.second);
    const auto last = matches.begin() + static_cast<ptrdiff_t>(std::min(matches.size(), kMatchesWithNeighbours));
    std::partial_sort(matches.begin(), last, matches.end(), [](const Candidate& a, const Candidate& b) {
      return std::pair(a.own, a.position) > std::pair(b.own, b.position);
    });
    std::for_each(matches.begin(), last, [&](const Candidate& match) {
      for (const auto& [distance, share] : kNeighbours)
        at(match.position - distance, match.section).near += share * match.own;
    });
  }

  void add_period(const Period& period) {
    for (const Posting& posting : index_.between(period.from, period.to, kMostInAPeriod)) {
      Candidate& candidate = at(posting.position, posting.section);
      candidate.own += kInPeriodAlone;
      candidate.boost *= kPeriodBoost;
    }
  }

  Index& index_;
  const Index::Totals totals_;
  std::unordered_map<Position, Candidate> candidates_;
  std::unordered_map<Position, double> threads_;
  double whole_ = 0;
};

/// A note whose words are already among the results would only take another's place.
bool is_copy(const IndexedNote& shown, const IndexedNote& other) {
  return shown.text == other.text && shown.status == other.status;
}

double weigh(const IndexedNote& note, const Query& query, Instant now) {
  double weight = std::pow(std::max(note.length, 1), kLengthPower) * (1 + kImportanceShare * note.importance) *
                  (1 + kRecencyShare * decay(note.durability, now - note.time));
  const auto speaker = split(note.speaker, ' ');
  if (std::any_of(speaker.begin(), speaker.end(), [&](std::string_view word) { return has(query.speakers, word); }))
    weight *= kSpeakerBoost;
  if (query.asks_when && phrase("memory.tells_when").in(note.text)) weight *= kTimeWordBoost;
  if (note.text.ends_with('?')) weight *= kAsksOnly;
  return note.status == Status::historical ? weight * kHistoricalWeight : weight;
}

}  // namespace

std::vector<Hit> recall(Index& index, const Request& request, Instant now, const Zone& zone) {
  // One lock for all the reads, which would otherwise each take their own.
  const store::SqlTransaction reading(index.db());
  if (const auto position =
          request.query.starts_with("mem:") ? index.position_of(request.query.substr(4)) : std::nullopt)
    return {{index.note_at(*position).value(), 1, 1}};
  const Query query = read_query(index, request.query, now, zone);
  const Ranking ranking(index, query, request.meaning);
  const size_t spare = query.asks_when || !query.speakers.empty() ? kLongList : kShortList;
  std::vector<Hit> results;
  for (const Layer layer : {Layer::identity, Layer::semantic, Layer::episodic}) {
    std::vector<Hit> hits;
    for (Queue queue = ranking.of(layer); !queue.empty() && hits.size() < spare + request.per_layer; queue.pop()) {
      const Candidate& candidate = queue.top();
      auto note = index.note_at(candidate.position);
      if (!note) continue;
      if (note->valid_until && *note->valid_until <= now) note->status = Status::historical;
      if (note->status == Status::historical && !request.include_historical) continue;
      if (std::any_of(results.begin(), results.end(), [&](const Hit& hit) { return is_copy(hit.note, *note); }))
        continue;
      // An answer goes with the question before it. Notes that are not dialogue stand by their own words.
      const bool dialogue = !note->speaker.empty();
      if (!dialogue && candidate.own == 0) continue;
      const double score = (dialogue ? candidate.score() : candidate.own * candidate.boost) * weigh(*note, query, now);
      hits.push_back({std::move(*note), score, std::clamp(candidate.covered, candidate.similarity_by_meaning, 1.0)});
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
