// Finding the 10 nearest of 100,000 vectors. The baselines are a plain loop over floats and, where libhnswlib-dev is
// installed, hnswlib's exact search.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <random>
#include <set>

#include "core/features/memory/vector_search.h"

#if __has_include(<hnswlib/hnswlib.h>)
#include <hnswlib/hnswlib.h>
#define KITH_HAS_HNSWLIB
#endif

namespace kith::memory {
namespace {

constexpr size_t kVectors = 100'000;
constexpr size_t kWanted = 10;
constexpr size_t kQueries = 15;

using Vector = std::vector<float>;
using Keys = std::set<int64_t>;

std::vector<Vector> unit_vectors(size_t count, size_t dimensions, std::mt19937& random) {
  std::uniform_real_distribution<float> any(-1, 1);
  std::vector<Vector> vectors(count, Vector(dimensions));
  for (Vector& vector : vectors) {
    std::generate(vector.begin(), vector.end(), [&] { return any(random); });
    const float length = std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0F));
    for (float& number : vector) number /= length;
  }
  return vectors;
}

Keys search_plainly(const std::vector<Vector>& vectors, const Vector& query) {
  std::vector<std::pair<float, int64_t>> scored;
  scored.reserve(vectors.size());
  for (const Vector& vector : vectors)
    scored.emplace_back(std::inner_product(query.begin(), query.end(), vector.begin(), 0.0F), scored.size());
  std::partial_sort(scored.begin(), scored.begin() + kWanted, scored.end(), std::greater<>());
  Keys keys;
  for (size_t i = 0; i < kWanted; ++i) keys.insert(scored[i].second);
  return keys;
}

/// Prints the median time, and how many of the `exact` results were found. The first search that is measured sets them.
void measure(const char* label, const std::vector<Vector>& queries, std::vector<Keys>& exact,
             const std::function<Keys(const Vector&)>& search) {
  std::vector<double> times;
  size_t agreed = 0;
  for (size_t i = 0; i < queries.size(); ++i) {
    const auto start = std::chrono::steady_clock::now();
    const Keys found = search(queries[i]);
    times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    if (exact.size() == i) exact.push_back(found);
    for (const int64_t key : found) agreed += exact[i].count(key);
  }
  std::sort(times.begin(), times.end());
  std::cout << "vectors, " << queries[0].size() << " dimensions, " << label << ": " << std::fixed
            << std::setprecision(1) << times[times.size() / 2] << " ms, " << agreed << " of "
            << queries.size() * kWanted << " exact results\n";
}

void run(size_t dimensions) {
  std::mt19937 random(dimensions);
  const auto vectors = unit_vectors(kVectors, dimensions, random);
  const auto queries = unit_vectors(kQueries, dimensions, random);
  std::vector<Keys> exact;
  measure("plain loop", queries, exact, [&](const Vector& query) { return search_plainly(vectors, query); });

  VectorMatrix matrix;
  for (size_t i = 0; i < vectors.size(); ++i) matrix.put(static_cast<int64_t>(i), pack_vector(vectors[i]));
  measure("Kith", queries, exact, [&](const Vector& query) {
    Keys keys;
    for (const auto& match : matrix.nearest(pack_vector(query), kWanted).matches) keys.insert(match.key);
    return keys;
  });

#ifdef KITH_HAS_HNSWLIB
  hnswlib::InnerProductSpace space(dimensions);
  hnswlib::BruteforceSearch<float> library(&space, vectors.size());
  for (size_t i = 0; i < vectors.size(); ++i) library.addPoint(vectors[i].data(), i);
  measure("hnswlib", queries, exact, [&](const Vector& query) {
    Keys keys;
    for (auto found = library.searchKnn(query.data(), kWanted); !found.empty(); found.pop())
      keys.insert(static_cast<int64_t>(found.top().second));
    return keys;
  });
#else
  std::cout << "vectors: install libhnswlib-dev to compare with hnswlib\n";
#endif
}

}  // namespace
}  // namespace kith::memory

int main() {  // NOLINT(bugprone-exception-escape): a failure should end the benchmark
  for (const size_t dimensions : {384, 1536}) kith::memory::run(dimensions);
}
