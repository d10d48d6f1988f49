#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"

namespace kith {

/// SplitMix64. Unlike the standard distributions it gives the same rolls with every compiler, so a seed replays a run.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() {
    uint64_t mixed = state_ += 0x9e3779b97f4a7c15ULL;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9ULL;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebULL;
    return mixed ^ (mixed >> 31);
  }

  size_t below(size_t bound) { return next() % bound; }
  int between(int low, int high) { return low + static_cast<int>(below(static_cast<size_t>(high - low) + 1)); }
  bool chance(double probability) { return static_cast<double>(next() >> 11) * 0x1p-53 < probability; }

  std::string hex(size_t digits) {
    std::string text;
    while (text.size() < digits) text += "0123456789abcdef"[below(16)];
    return text;
  }

  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  uint64_t state_;
};

/// A name for the text that is safe in a path and does not show it. Stored names depend on it, so it never changes.
inline std::string digest_of(std::string_view text, size_t digits = 16) { return Random(hash_of(text)).hex(digits); }

}  // namespace kith
