#include "core/features/memory/recall_candidates.h"

#include <cmath>
#include <unordered_map>

namespace kith::memory {
namespace {

// BM25.
constexpr double kSaturation = 1.2;
constexpr double kLengthNorm = 0.75;
constexpr double kRelatedWeight = 0.45;
/// How much of another line's evidence a line of dialogue gets, by that line's distance before (negative) or after it.
constexpr std::array<std::pair<int, double>, 4> kNeighbours{{{-2, 0.5}, {-1, 0.75}, {1, 0.75}, {2, 0.5}}};
constexpr size_t kMatchesWithNeighbours = 400;
constexpr int kMostInAPeriod = 2000;

constexpr size_t kNearestInRecall = 200;
/// Meaning alone finds a note from this relevance on and, among many notes, this many deviations above their mean.
constexpr double kLeastRelevanceInRecall = 0.5;
constexpr double kLeastDeviations = 1;
constexpr size_t kNotesForAMean = 30;
/// These scale closeness in meaning so that a note passes the gate by meaning alone only if it is nearly twice as close
/// as a merely related one.
constexpr double kSimilarityOfRelated = 0.4;
constexpr double kMostSimilarityByMeaning = 0.9;

/// What one kind of evidence adds to a score if it is in the note itself, in the lines around it, and in its thread.
struct Points {
  double own, around, thread;
  double all() const { return own + around + thread; }
};
/// For the best match by words. Others get their share.
constexpr Points kPointsForWords{1, 3, 1};
/// For each unit of relevance above that of the average note.
constexpr Points kPointsForMeaning{1, 0.5, 0.5};
constexpr double kPointsInPeriod = 4;
constexpr double kPointsAfterPeriod = 2;

using ByPosition = std::unordered_map<Position, double>;

double value_or_zero(const ByPosition& values, Position position) {
  const auto found = values.find(position);
  return found == values.end() ? 0 : found->second;
}

class CandidateSearch {
 public:
  CandidateSearch(Index& index, const Query& query, const std::optional<Meaning>& meaning)
      : index_(index), totals_(index.totals()), has_dialogue_(index.holds_dialogue()) {
    for (const auto& term : query.terms) add_term(term);
    if (meaning) add_meaning(*meaning);
    if (has_dialogue_) add_neighbours();
    if (query.period) add_period(*query.period);
  }

  std::vector<Candidate> candidates() const {
    // If no note matches even one rare word, the best of the weak matches does not get full points.
    double best_words = rarity(1);
    for (const auto& each : found_) best_words = std::max(best_words, each.second.words_with_neighbours());
    double best_thread = 1e-9;
    for (const auto& thread : words_of_thread_) best_thread = std::max(best_thread, thread.second);

    std::vector<Candidate> all;
    all.reserve(found_.size());
    for (const auto& [position, note] : found_) {
      const double words = note.words / best_words;
      Candidate candidate{position, note.section, note.is_match};
      candidate.alone = kPointsForWords.all() * words + kPointsForMeaning.all() * note.meaning + note.date_points;
      candidate.similarity = std::clamp(note.covered / std::max(whole_, 1e-9), note.similarity_by_meaning, 1.0);
      if (has_dialogue_) {
        const Position thread = position / kThreadCapacity;
        candidate.in_dialogue = kPointsForWords.own * words +
                                kPointsForWords.around * note.words_with_neighbours() / best_words +
                                kPointsForWords.thread * value_or_zero(words_of_thread_, thread) / best_thread +
                                kPointsForMeaning.own * note.meaning + kPointsForMeaning.around * note.meaning_around +
                                kPointsForMeaning.thread * value_or_zero(meaning_of_thread_, thread) + note.date_points;
      }
      all.push_back(candidate);
    }
    return all;
  }

 private:
  struct Evidence {
    Section section = Section::episodic;
    bool is_match = false;
    double words = 0, words_around = 0;
    double meaning = 0, meaning_around = 0;
    double date_points = 0;
    double covered = 0, similarity_by_meaning = 0;
    double words_with_neighbours() const { return std::max(words, words_around); }
  };

  double rarity(size_t notes) const {
    const auto count = static_cast<double>(notes);
    return std::log(1 + (totals_.notes - count + 0.5) / (count + 0.5));
  }

  Evidence& at(Position position, Section section) {
    return found_.try_emplace(position, Evidence{section}).first->second;
  }

  Evidence& match(Position position, Section section) {
    Evidence& note = at(position, section);
    note.is_match = true;
    return note;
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
    for (const auto& [position, best] : found) {
      Evidence& note = match(position, best.section);
      note.words += best.score;
      if (term.is_required) note.covered += best.covered;
    }
    if (!has_dialogue_) return;
    ByPosition& scores = words_by_term_.emplace_back();
    ByPosition by_thread;
    for (const auto& [position, best] : found) {
      scores[position] = best.score;
      by_thread[position / kThreadCapacity] += best.score / weight;
    }
    for (const auto& [thread, count] : by_thread) words_of_thread_[thread] += weight * count / (count + kSaturation);
  }

  void add_meaning(const Meaning& meaning) {
    const Nearest nearest = index_.vectors().nearest(meaning.vector, kNearestInRecall);
    if (nearest.matches.empty()) return;
    double average = 0;
    double least = kLeastRelevanceInRecall;
    if (nearest.searched >= kNotesForAMean) {
      // Notes that are not among the nearest get nothing, so the last of the nearest gets nothing either.
      average = meaning.scale.relevance(std::max<double>(nearest.mean, nearest.matches.back().cosine));
      least = std::max(least, meaning.scale.relevance(nearest.mean + kLeastDeviations * nearest.deviation));
    }
    for (const auto& near : nearest.matches) {
      const double relevance = meaning.scale.relevance(near.cosine);
      if (relevance < std::min(average, least)) break;
      for (const Posting& posting : index_.notes_with_vector(near.key)) {
        const double above_average = std::max(relevance - average, 0.0);
        meaning_[posting.position] = above_average;
        double& of_thread = meaning_of_thread_[posting.position / kThreadCapacity];
        of_thread = std::max(of_thread, above_average);
        if (relevance <= least) continue;
        match(posting.position, posting.section).similarity_by_meaning =
            std::min(kSimilarityOfRelated * relevance, kMostSimilarityByMeaning);
      }
    }
    for (auto& [position, note] : found_) note.meaning = value_or_zero(meaning_, position);
  }

  /// Weighs the best matches and the lines around them, each together with its own neighbours.
  void add_neighbours() {
    std::vector<std::pair<double, Position>> best;
    best.reserve(found_.size());
    for (const auto& [position, note] : found_) best.emplace_back(note.words + rarity(1) * note.meaning, position);
    const auto last = best.begin() + static_cast<ptrdiff_t>(std::min(best.size(), kMatchesWithNeighbours));
    std::nth_element(best.begin(), last, best.end(), std::greater());
    best.erase(last, best.end());
    std::map<Position, Section> lines;
    for (const auto& each : best) {
      const Section section = found_.at(each.second).section;
      lines.emplace(each.second, section);
      for (const auto& neighbour : kNeighbours) lines.emplace(each.second - neighbour.first, section);
    }
    for (const auto& [position, section] : lines) weigh_with_neighbours(position, at(position, section));
  }

  void weigh_with_neighbours(Position position, Evidence& line) const {
    // A word counts once, so that a passage with all of a question's words beats one that repeats a single word.
    for (const ByPosition& scores : words_by_term_) {
      double best = value_or_zero(scores, position);
      for (const auto& [distance, share] : kNeighbours)
        best = std::max(best, share * value_or_zero(scores, position + distance));
      line.words_around += best;
    }
    line.meaning = value_or_zero(meaning_, position);
    for (const auto& [distance, share] : kNeighbours)
      line.meaning_around += share * value_or_zero(meaning_, position + distance);
  }

  void add_period(const Period& period) {
    for (const Posting& posting : index_.between(period.from, period.to, kMostInAPeriod))
      match(posting.position, posting.section).date_points = kPointsInPeriod;
    for (const Posting& posting : index_.between(period.to, period.to + period.told_late, kMostInAPeriod)) {
      if (const auto note = found_.find(posting.position); note != found_.end())
        note->second.date_points = kPointsAfterPeriod;
    }
  }

  Index& index_;
  const Index::Totals totals_;
  const bool has_dialogue_;
  std::unordered_map<Position, Evidence> found_;
  std::vector<ByPosition> words_by_term_;
  ByPosition meaning_, words_of_thread_, meaning_of_thread_;
  /// The weight of all the words that a full answer holds.
  double whole_ = 0;
};

}  // namespace

std::vector<Candidate> find_candidates(Index& index, const Query& query, const std::optional<Meaning>& meaning) {
  return CandidateSearch(index, query, meaning).candidates();
}

}  // namespace kith::memory
