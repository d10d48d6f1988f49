#include "core/features/memory/vector_search.h"

#include <gtest/gtest.h>

#include <numeric>

namespace kith::memory {

TEST(VectorSearch, MultipliesAsThePlainLoopDoesAtEveryLength) {
  std::vector<int8_t> a, b;
  for (int size = 0; size < 200; ++size) {
    EXPECT_EQ(dot_product(a.data(), b.data(), a.size()), std::inner_product(a.begin(), a.end(), b.begin(), 0)) << size;
    a.push_back(static_cast<int8_t>(size < 70 ? -127 : size * 37 % 255 - 127));
    b.push_back(static_cast<int8_t>(size < 35 ? -127 : size < 70 ? 127 : size * 101 % 255 - 127));
  }
}

TEST(VectorSearch, RanksByCosineWhateverTheLengthAndForgetsWhatIsErased) {
  const auto packed = [](std::vector<float> numbers) { return pack_vector(numbers); };
  VectorMatrix matrix;
  matrix.put(1, packed({0.01F, 0}));
  matrix.put(2, packed({300, 400}));
  matrix.put(3, packed({-1, 0}));
  matrix.put(4, packed({0, 0}));
  matrix.put(5, packed({1, 0, 0}));
  const Nearest found = matrix.nearest(packed({5, 0}), 2);
  ASSERT_EQ(found.matches.size(), 2);
  EXPECT_EQ(found.matches[0].key, 1);
  EXPECT_NEAR(found.matches[1].cosine, 0.6, 0.01);
  EXPECT_NEAR(found.mean, 0.15, 0.01);
  matrix.erase(1);
  EXPECT_EQ(matrix.nearest(packed({5, 0}), 1).matches[0].key, 2);
  EXPECT_EQ(matrix.nearest(packed({-5, 0}), 1).matches[0].key, 3);
  EXPECT_TRUE(matrix.nearest(packed({5, 0, 0}), 1).matches.empty());
}

}  // namespace kith::memory
