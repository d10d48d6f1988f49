#include "core/language/linear_model.h"

#include <cmath>

#include "core/base/strings.h"
#include "core/language/terms.h"
#include "core/language/text.h"

namespace kith {
namespace {

// A file is one byte with the number of classes, then rows sorted by hash: four bytes of hash, high byte first, and
// one signed byte a class, in units of `kWeightUnit`.
constexpr float kWeightUnit = 1.0F / 24;
constexpr size_t kHashBytes = 4;
constexpr int64_t kHashes = int64_t{1} << 32;
constexpr int kGuesses = 3;
constexpr size_t kLetterGram = 4;

/// A feature's hash is that of its family, a separator and its value, so the hashes of its parts can be chained.
uint64_t family_hash(std::string_view family) { return hash_of("\x1f", hash_of(family)); }
uint32_t shortened(uint64_t hash) { return static_cast<uint32_t>(hash ^ (hash >> 32)); }

}  // namespace

void Features::add(std::string_view family, std::string_view value, float weight) {
  values_[shortened(hash_of(value, family_hash(family)))] = weight;
}

void Features::add_text(std::string_view family, std::string_view folded, float weight) {
  const uint64_t start = family_hash(family);
  std::vector<std::string_view> words{"^"};
  std::vector<uint64_t> grams;
  std::vector<uint64_t> pieces;
  for (const auto token : tokens(folded, true)) {
    const bool letters = token.front() >= 'a' && token.front() <= 'z';
    const bool digits = token.front() >= '0' && token.front() <= '9';
    words.push_back(digits ? "0" : token);
    grams.push_back(hash_of(words.back(), start));
    if (!letters) continue;
    grams.push_back(hash_of(stem(token), hash_of("~", start)));
    const std::string edged = "<" + std::string(token) + ">";
    for (size_t at = 0; at + kLetterGram <= edged.size(); ++at)
      pieces.push_back(hash_of(std::string_view(edged).substr(at, kLetterGram), hash_of("#", start)));
  }
  words.emplace_back("$");
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    grams.push_back(hash_of(words[i + 1], hash_of(" ", hash_of(words[i], start))));
    if (i + 2 < words.size()) grams.push_back(hash_of(words[i + 2], hash_of(" ", grams.back())));
  }
  std::sort(grams.begin(), grams.end());
  grams.erase(std::unique(grams.begin(), grams.end()), grams.end());
  const float scale = weight * 3 / std::sqrt(static_cast<float>(grams.size()) + 8);
  for (const uint64_t gram : grams) values_[shortened(gram)] = scale;
  for (const uint64_t piece : pieces) values_[shortened(piece)] = scale / 2;
}

LinearModel::LinearModel(std::string_view bytes)
    : rows_(bytes.substr(1)), classes_(static_cast<size_t>(bytes.front())) {}

std::string LinearModel::pack(const std::map<uint32_t, std::vector<float>>& weights, size_t classes) {
  std::string bytes(1, static_cast<char>(classes));
  for (const auto& [hash, row] : weights) {
    std::string packed;
    for (const float weight : row)
      packed += static_cast<char>(std::clamp(std::lround(weight / kWeightUnit), -127L, 127L));
    if (packed == std::string(classes, '\0')) continue;
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(hash >> shift);
    bytes += packed;
  }
  return bytes;
}

std::vector<float> LinearModel::probabilities(const Features& features) const {
  const size_t width = kHashBytes + classes_;
  const size_t count = rows_.size() / width;
  const auto hash_at = [&](size_t row) {
    uint32_t hash = 0;
    for (const char byte : rows_.substr(row * width, kHashBytes)) hash = hash << 8 | static_cast<unsigned char>(byte);
    return hash;
  };
  std::vector<float> scores(classes_);
  const auto rows = static_cast<int64_t>(count);
  for (const auto& [hash, value] : features.values()) {
    if (count == 0) break;
    // This is an interpolation search. Hashes are spread evenly, so each guess lands much nearer and few cache lines
    // are read.
    int64_t guess = 0;
    for (int64_t tries = 0, found = 0; tries < kGuesses; ++tries) {
      guess = std::clamp<int64_t>(guess + (hash - found) * rows / kHashes, 0, rows - 1);
      found = hash_at(static_cast<size_t>(guess));
    }
    auto row = static_cast<size_t>(guess);
    while (row > 0 && hash_at(row) > hash) --row;
    while (row + 1 < count && hash_at(row) < hash) ++row;
    if (hash_at(row) != hash) continue;
    for (size_t i = 0; i < classes_; ++i) {
      scores[i] += value * kWeightUnit * static_cast<float>(static_cast<int8_t>(rows_[row * width + kHashBytes + i]));
    }
  }
  softmax(scores);
  return scores;
}

void softmax(std::vector<float>& scores) {
  const float top = *std::max_element(scores.begin(), scores.end());
  float sum = 0;
  for (float& score : scores) sum += score = std::exp(score - top);
  for (float& score : scores) score /= sum;
}

}  // namespace kith
