#pragma once

#include <map>

#include "core/features/memory/vector_search.h"
#include "core/store/database.h"

namespace kith::memory {

/// The cosines that one model gives to unrelated texts and to related ones. Models differ widely in both.
struct CosineScale {
  double unrelated = 0, related = 1;

  /// 0 for the usual cosine of unrelated texts, and 1 for that of a message and a note that bears on it.
  double relevance(double cosine) const { return (cosine - unrelated) / (related - unrelated); }
};
KITH_JSON(CosineScale, unrelated, related)

/// A message or a question as a vector of the model that embedded the notes.
struct Meaning {
  PackedVector vector;
  CosineScale scale;
};

struct EmbeddingModel {
  /// The provider, the model and the number of dimensions.
  std::string name;
  /// By the name of the language.
  std::map<std::string, CosineScale> scales;
};

/// The vectors of the notes, in the index's database. A vector's key is the hash of the embedded text, so a note that
/// moves keeps its vector, and copies share one. Writes need a transaction.
class VectorStore {
 public:
  explicit VectorStore(store::Database& db) : db_(db) {}

  /// Has the text with this key embedded, unless it already is.
  void want(int64_t key);
  void erase(int64_t key);
  void clear();

  /// The model that made the vectors. Nothing until the first note is embedded.
  std::optional<EmbeddingModel> model();
  /// From now on, every stored vector waits to be made again, and none of them is searched.
  void change_model(const EmbeddingModel& model);

  /// Keys that have no vector of the present model.
  std::vector<int64_t> waiting(size_t limit);
  std::optional<int64_t> any_key();
  /// Does nothing if the key was erased while it was being embedded.
  void put(int64_t key, const PackedVector& vector);

  /// Brings the copy in memory up to date with the database, which other processes may have written.
  void load();
  Nearest nearest(const PackedVector& query, size_t count);

  /// Whether this process has seen that the host still uses the stored model.
  bool model_is_confirmed = false;
  /// When the host last failed to embed notes.
  std::optional<Instant> failed_at;

 private:
  /// Each stored vector gets the next serial number. Those below this one are of an earlier model, or 0 for none.
  int64_t first_serial();

  store::Database& db_;
  VectorMatrix matrix_;
  /// The serial numbers that `matrix_` covers.
  int64_t loaded_from_ = 0, loaded_to_ = 0;
};

}  // namespace kith::memory
