#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

// Exact search by cosine. One byte a number keeps a hundred thousand vectors small enough to scan in a few
// milliseconds, so there is no approximate index to build, to tune or to keep in step with deletions.
namespace kith::memory {

/// A vector of length 1, as `scale` times whole numbers from -127 to 127.
struct PackedVector {
  std::vector<int8_t> numbers;
  float scale = 0;
};

PackedVector pack_vector(std::span<const float> vector);
/// The two have the same number of dimensions.
double cosine(const PackedVector& a, const PackedVector& b);

/// Uses AVX2 where the processor has it, NEON on arm64, and otherwise a plain loop. All give the same result.
int32_t dot_product(const int8_t* a, const int8_t* b, size_t size);

struct Nearest {
  struct Match {
    int64_t key;
    float cosine;
  };
  /// The most alike first.
  std::vector<Match> matches;
  /// How many vectors were searched, and the mean and the standard deviation of their cosines.
  size_t searched = 0;
  double mean = 0, deviation = 0;
};

/// Vectors of one number of dimensions, side by side in memory.
class VectorMatrix {
 public:
  /// Replaces the vector that the key had. One with other dimensions than those before it is ignored.
  void put(int64_t key, const PackedVector& vector);
  void erase(int64_t key);
  Nearest nearest(const PackedVector& query, size_t count) const;

 private:
  size_t dimensions_ = 0;
  std::vector<int8_t> numbers_;
  std::vector<float> scales_;
  std::vector<int64_t> keys_;
  std::unordered_map<int64_t, size_t> rows_;
};

}  // namespace kith::memory
