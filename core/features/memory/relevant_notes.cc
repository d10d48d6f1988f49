#include "core/features/memory/relevant_notes.h"

#include <cmath>
#include <set>

#include "core/features/memory/cues.h"
#include "core/features/memory/query.h"
#include "core/features/memory/recall.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

// Each way of finding a note adds to its score. The unit is that of `CosineScale`: 1 is a note that bears on the
// message.
namespace kith::memory {
namespace {

constexpr size_t kBytesReadForCues = 1200;
constexpr size_t kTermsReadForCues = 40;
constexpr size_t kMostNamesInAMessage = 4;
constexpr int kNotesReadForACue = 60;

constexpr double kStrongMatchScore = 2;
constexpr double kOccasionScore = 0.9;
constexpr double kRelatedOccasionShare = 0.6;
constexpr size_t kMostByOccasion = 5;
constexpr double kPersonScore = 1;
constexpr size_t kMostByPerson = 4;

constexpr size_t kNearestInTurn = 24;
/// No note joins by meaning unless the nearest is this relevant. The others then need only the lower bar.
constexpr double kRelevanceOfNearest = 0.8;
constexpr double kRelevanceOfOthers = 0.5;
/// Among more notes than this, the nearest is closer by chance alone, so its bar rises with the logarithm of their
/// number.
constexpr double kFewNotes = 100;
constexpr double kBarRise = 0.15;

using Scores = std::map<Position, double>;

class Search {
 public:
  Search(Index& index, const Text& message, Instant now)
      : index_(index),
        now_(now),
        original_(std::string_view(message.original()).substr(0, kBytesReadForCues)),
        folded_(std::string_view(message.folded()).substr(0, kBytesReadForCues)) {
    for (auto& term : search_terms(phrase("recall.vague").replace(std::string(folded_), " "))) {
      if (terms_.size() < kTermsReadForCues && !has(terms_, term)) terms_.push_back(std::move(term));
    }
  }

  void add_strong_matches() {
    for (const IndexedNote& note : strong_matches(index_, folded_, now_)) {
      if (const auto position = index_.position_of(note.id)) scores_[*position] += kStrongMatchScore;
    }
  }

  void add_occasions() {
    Scores found;
    for (const auto& term : terms_) {
      // A note counts once for a term, and for less the more notes share the occasion.
      Scores of_term;
      const auto take = [&](const std::string& word, double share) {
        const auto postings = index_.postings(occasion_cue(word), kNotesReadForACue);
        const double score = share * kOccasionScore / std::log2(1 + std::sqrt(static_cast<double>(postings.size())));
        for (const Posting& posting : postings) of_term.try_emplace(posting.position, score);
      };
      take(term, 1);
      for (const auto& kind : kinds_of(term)) take(kind, kRelatedOccasionShare);
      for (const auto& [position, score] : of_term) found[position] += score;
    }
    add_best(found, kMostByOccasion);
  }

  void add_meaning(const Meaning& meaning) {
    const Nearest nearest = index_.vectors().nearest(meaning.vector, kNearestInTurn);
    const double crowding = std::log(std::max(static_cast<double>(nearest.searched) / kFewNotes, 1.0));
    bool is_nearest = true;
    for (const auto& match : nearest.matches) {
      const double relevance = meaning.scale.relevance(match.cosine);
      if (relevance < (is_nearest ? kRelevanceOfNearest : kRelevanceOfOthers) + kBarRise * crowding) return;
      for (const Posting& posting : index_.notes_with_vector(match.key)) {
        if (!current_note(posting.position)) continue;
        scores_[posting.position] += relevance;
        is_nearest = false;
      }
    }
  }

  /// Call this last, since it prefers those of a person's notes that were also found in another way.
  void add_people() {
    Scores found;
    for (const Position position : notes_about_people()) {
      const IndexedNote* note = current_note(position);
      if (!note) continue;
      const auto listed = split(note->terms, ' ');
      const auto shared =
          std::count_if(terms_.begin(), terms_.end(), [&](const std::string& term) { return has(listed, term); });
      found[position] =
          kPersonScore * (1 + 0.25 * static_cast<double>(shared) + (scores_.contains(position) ? 0.5 : 0));
    }
    add_best(found, kMostByPerson);
  }

  std::vector<IndexedNote> results() {
    std::vector<IndexedNote> notes;
    std::set<std::string> texts;
    for (const Position position : best_first(scores_)) {
      const IndexedNote& note = *current_note(position);
      if (texts.insert(note.text).second) notes.push_back(note);
    }
    return notes;
  }

 private:
  /// Null for a note that is retired or has expired.
  const IndexedNote* current_note(Position position) {
    const auto [entry, is_new] = notes_.try_emplace(position);
    if (is_new) entry->second = index_.note_at(position);
    const auto& note = entry->second;
    const bool current =
        note && note->status != Status::historical && (!note->valid_until || *note->valid_until > now_);
    return current ? &*note : nullptr;
  }

  /// Importance decides between notes that score nearly alike, and then the newer one comes first.
  std::vector<Position> best_first(const Scores& scores) {
    constexpr double kImportanceScore = 0.3;
    std::vector<std::tuple<double, Instant, Position>> ranked;
    for (const auto& [position, score] : scores) {
      if (const IndexedNote* note = current_note(position))
        ranked.emplace_back(score + kImportanceScore * note->importance, note->time, position);
    }
    std::sort(ranked.rbegin(), ranked.rend());
    std::vector<Position> positions;
    positions.reserve(ranked.size());
    for (const auto& each : ranked) positions.push_back(std::get<2>(each));
    return positions;
  }

  void add_best(const Scores& found, size_t most) {
    auto positions = best_first(found);
    positions.resize(std::min(positions.size(), most));
    for (const Position position : positions) scores_[position] += found.at(position);
  }

  std::set<Position> notes_about_people() {
    std::set<Position> found;
    const auto take = [&](const std::string& term) {
      const auto postings = index_.postings(term, kNotesReadForACue);
      for (const Posting& posting : postings) found.insert(posting.position);
      return !postings.empty();
    };
    // A term that is also a relation counts only through `relations_in`, which leaves out other people's.
    Strings people = relations_in(folded_);
    std::copy_if(terms_.begin(), terms_.end(), std::back_inserter(people),
                 [](const std::string& term) { return !phrase("recall.relation").is(term); });
    for (const auto& person : people) {
      if (!take(person_cue(person))) continue;
      take(person);
      for (const auto& alias : index_.aliases_of(person)) {
        take(person_cue(alias));
        take(alias);
      }
    }
    add_capitalised_names(found);
    return found;
  }

  /// Finds the notes that spell a name as the message does, although nothing marks them as being about someone.
  void add_capitalised_names(std::set<Position>& found) {
    auto names = phrase("recall.capitalised").find_all(original_);
    names.resize(std::min(names.size(), kMostNamesInAMessage));
    for (const Match& match : names) {
      const Strings words = terms(phrase("recall.not_a_name").replace(fold(match["name"]), " "));
      if (words.empty()) continue;
      for (const Posting& posting : index_.postings(words.back(), kNotesReadForACue)) {
        const IndexedNote* note = current_note(posting.position);
        if (note && contains(note->text, match["name"])) found.insert(posting.position);
      }
    }
  }

  Index& index_;
  const Instant now_;
  const std::string_view original_, folded_;
  Strings terms_;
  Scores scores_;
  std::map<Position, std::optional<IndexedNote>> notes_;
};

}  // namespace

bool is_small_talk(const Text& message) {
  if (message.folded().size() > kBytesReadForCues) return false;
  return terms(phrase("recall.small_talk").replace(message.folded(), " ")).empty();
}

std::vector<IndexedNote> relevant_notes(Index& index, const Text& message, const std::optional<Meaning>& meaning,
                                        Instant now) {
  Search search(index, message, now);
  search.add_strong_matches();
  search.add_occasions();
  if (meaning) search.add_meaning(*meaning);
  search.add_people();
  return search.results();
}

}  // namespace kith::memory
