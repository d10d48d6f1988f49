#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kith {

/// The features of one message, as hashes with weights.
class Features {
 public:
  void add(std::string_view family, std::string_view value, float weight = 1);
  /// Words, stems, pairs and character n-grams of folded text, scaled so that length alone says little.
  void add_text(std::string_view family, std::string_view folded, float weight = 1);
  const std::map<uint32_t, float>& values() const { return values_; }

 private:
  std::map<uint32_t, float> values_;
};

/// A multinomial logistic regression, read in place from the bytes that `pack` makes.
class LinearModel {
 public:
  explicit LinearModel(std::string_view bytes);
  static std::string pack(const std::map<uint32_t, std::vector<float>>& weights, size_t classes);

  std::vector<float> probabilities(const Features& features) const;

 private:
  std::string_view rows_;
  size_t classes_;
};

void softmax(std::vector<float>& scores);

template <typename Enum>
float chance_of(const std::vector<float>& chances, Enum value) {
  return chances[static_cast<size_t>(value)];
}

template <typename Enum>
Enum likeliest(const std::vector<float>& chances, std::initializer_list<Enum> among) {
  return *std::max_element(among.begin(), among.end(),
                           [&](Enum a, Enum b) { return chance_of(chances, a) < chance_of(chances, b); });
}

}  // namespace kith
