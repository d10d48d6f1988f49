#include "core/features/memory/vector_search.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#if defined(__x86_64__)
#include <cpuid.h>
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace kith::memory {
namespace {

constexpr double kLargestPacked = 127;

int32_t plain_dot_product(const int8_t* a, const int8_t* b, size_t size) {
  return std::inner_product(a, a + size, b, int32_t{0});
}

// NOLINTBEGIN(portability-simd-intrinsics): each processor has its own version, and the others have the plain loop
#if defined(__x86_64__)
__attribute__((target("avx2"))) int32_t avx2_dot_product(const int8_t* a, const int8_t* b, size_t size) {
  constexpr size_t kWidth = sizeof(__m256i);
  __m256i sums = _mm256_setzero_si256();
  size_t i = 0;
  for (; i + kWidth <= size; i += kWidth) {
    const __m256i left = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(a + i));
    const __m256i right = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(b + i));
    // This multiplication takes one unsigned side, so the left's signs move to the right. Two products of at most
    // 127 by 127 fit in its 16 bits.
    const __m256i pairs = _mm256_maddubs_epi16(_mm256_abs_epi8(left), _mm256_sign_epi8(right, left));
    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
  }
  __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
  half = _mm_hadd_epi32(half, half);
  return _mm_cvtsi128_si32(_mm_hadd_epi32(half, half)) + plain_dot_product(a + i, b + i, size - i);
}
#elif defined(__aarch64__)
int32_t neon_dot_product(const int8_t* a, const int8_t* b, size_t size) {
  constexpr size_t kWidth = sizeof(int8x16_t);
  int32x4_t sums = vdupq_n_s32(0);
  size_t i = 0;
  for (; i + kWidth <= size; i += kWidth) {
    const int8x16_t left = vld1q_s8(a + i);
    const int8x16_t right = vld1q_s8(b + i);
    sums = vpadalq_s16(sums, vmlal_high_s8(vmull_s8(vget_low_s8(left), vget_low_s8(right)), left, right));
  }
  return vaddvq_s32(sums) + plain_dot_product(a + i, b + i, size - i);
}
#endif
// NOLINTEND(portability-simd-intrinsics)

#if defined(__x86_64__)
/// `__builtin_cpu_supports` would say the same, but needs a part of the compiler's runtime that zig does not have.
__attribute__((target("xsave"))) bool can_use_avx2() {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) == 0 || (ecx & bit_OSXSAVE) == 0) return false;
  // The system has to save the SSE and AVX registers when it switches threads.
  constexpr uint64_t kVectorRegisters = 0b110;
  if ((static_cast<uint64_t>(_xgetbv(0)) & kVectorRegisters) != kVectorRegisters) return false;
  return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (ebx & bit_AVX2) != 0;
}
#endif

}  // namespace

int32_t dot_product(const int8_t* a, const int8_t* b, size_t size) {
#if defined(__x86_64__)
  static const bool has_avx2 = can_use_avx2();
  return has_avx2 ? avx2_dot_product(a, b, size) : plain_dot_product(a, b, size);
#elif defined(__aarch64__)
  return neon_dot_product(a, b, size);
#else
  return plain_dot_product(a, b, size);
#endif
}

PackedVector pack_vector(std::span<const float> vector) {
  double largest = 0;
  for (const double number : vector) largest = std::max(largest, std::abs(number));
  PackedVector packed{std::vector<int8_t>(vector.size())};
  if (largest == 0) return packed;
  for (size_t i = 0; i < vector.size(); ++i)
    packed.numbers[i] = static_cast<int8_t>(std::lround(vector[i] / largest * kLargestPacked));
  const int32_t squared_length = dot_product(packed.numbers.data(), packed.numbers.data(), vector.size());
  packed.scale = static_cast<float>(1 / std::sqrt(squared_length));
  return packed;
}

double cosine(const PackedVector& a, const PackedVector& b) {
  return static_cast<double>(dot_product(a.numbers.data(), b.numbers.data(), a.numbers.size())) * a.scale * b.scale;
}

void VectorMatrix::put(int64_t key, const PackedVector& vector) {
  erase(key);
  if (keys_.empty()) dimensions_ = vector.numbers.size();
  if (vector.numbers.size() != dimensions_) return;
  rows_[key] = keys_.size();
  keys_.push_back(key);
  scales_.push_back(vector.scale);
  numbers_.insert(numbers_.end(), vector.numbers.begin(), vector.numbers.end());
}

void VectorMatrix::erase(int64_t key) {
  const auto erased = rows_.extract(key);
  if (!erased) return;
  const size_t row = erased.mapped();
  const size_t last = keys_.size() - 1;
  if (row != last) {
    std::copy_n(&numbers_[last * dimensions_], dimensions_, &numbers_[row * dimensions_]);
    scales_[row] = scales_[last];
    keys_[row] = keys_[last];
    rows_[keys_[row]] = row;
  }
  numbers_.resize(last * dimensions_);
  scales_.pop_back();
  keys_.pop_back();
}

Nearest VectorMatrix::nearest(const PackedVector& query, size_t count) const {
  if (keys_.empty() || count == 0 || query.numbers.size() != dimensions_) return {};
  const auto more_alike = [](const Nearest::Match& a, const Nearest::Match& b) {
    return a.cosine != b.cosine ? a.cosine > b.cosine : a.key < b.key;
  };
  Nearest nearest{.searched = keys_.size()};
  // A heap with the least alike of the best at its front.
  auto& best = nearest.matches;
  double sum = 0;
  double sum_of_squares = 0;
  for (size_t row = 0; row < keys_.size(); ++row) {
    const int32_t dot = dot_product(query.numbers.data(), &numbers_[row * dimensions_], dimensions_);
    const Nearest::Match match{keys_[row], static_cast<float>(dot) * scales_[row] * query.scale};
    sum += match.cosine;
    sum_of_squares += match.cosine * match.cosine;
    if (best.size() == count) {
      if (!more_alike(match, best.front())) continue;
      std::pop_heap(best.begin(), best.end(), more_alike);
      best.pop_back();
    }
    best.push_back(match);
    std::push_heap(best.begin(), best.end(), more_alike);
  }
  std::sort_heap(best.begin(), best.end(), more_alike);
  const auto searched = static_cast<double>(nearest.searched);
  nearest.mean = sum / searched;
  nearest.deviation = std::sqrt(std::max(0.0, sum_of_squares / searched - nearest.mean * nearest.mean));
  return nearest;
}

}  // namespace kith::memory
