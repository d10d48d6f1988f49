#include "core/features/style/fingerprint.h"

#include <cmath>
#include <unordered_map>

#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "core/features/style/background.h"
#include "core/features/style/measures.h"

namespace kith::style {
namespace {

constexpr size_t kShortestRun = 2;
constexpr size_t kLongestRun = 4;
/// The most features that are stored, so that the cost of a check does not grow with the number of samples.
constexpr size_t kFeaturesKept = 12'000;
/// The user is taken to write this much like their samples, and the rest like anyone. So no feature that their
/// samples happen to lack counts for more than log 2 against a draft.
constexpr double kOwnWeight = 0.5;
constexpr size_t kMessagesToCalibrate = 150;
/// The least gap between the user's typical score and a stranger's. Few or bland samples give a tiny gap, which would
/// make noise look like certainty.
constexpr double kLeastAnchorGap = 0.3;
constexpr double kOwnScore = 0.8;

using Features = std::array<std::vector<uint32_t>, kFeatureKinds>;
using Counts = std::array<FeatureCounts, kFeatureKinds>;
enum class Among { neither, samples, background };

uint32_t feature_id(uint64_t hash) { return static_cast<uint32_t>(hash ^ (hash >> 32)); }

void add_runs(const std::u32string& points, std::vector<uint32_t>& features) {
  for (size_t first = 0; first < points.size(); ++first) {
    uint64_t hash = hash_of("");
    for (size_t length = 1; length <= kLongestRun && first + length <= points.size(); ++length) {
      hash = (hash ^ points[first + length - 1]) * 0x9e3779b97f4a7c15ULL;
      hash ^= hash >> 29;
      if (length >= kShortestRun) features.push_back(feature_id(hash));
    }
  }
}

char32_t shape_of(char32_t point) {
  if (point >= 'A' && point <= 'Z') return 'A';
  if (point >= '0' && point <= '9') return '0';
  if (is_han(point)) return U'字';
  return is_letter_or_digit(point) ? 'a' : point;
}

Features features_of(std::string_view message) {
  constexpr char32_t kEdge = 0;
  const std::string text = prose_of(message);
  std::u32string points{kEdge};
  std::u32string shape{kEdge};
  for (size_t at = 0; at < text.size();) {
    const char32_t point = next_code_point(text, at);
    if (point == '\r') continue;
    points += point;
    if (shape_of(point) != shape.back() || !is_letter_or_digit(point)) shape += shape_of(point);
  }
  Features features;
  const std::string folded = fold(text);
  for (const auto word : tokens(folded)) features[0].push_back(feature_id(hash_of(word)));
  add_runs(points + kEdge, features[1]);
  add_runs(shape + kEdge, features[2]);
  for (auto& kind : features) {
    std::sort(kind.begin(), kind.end());
    kind.erase(std::unique(kind.begin(), kind.end()), kind.end());
  }
  return features;
}

Counts count_features(const Strings& messages, size_t most) {
  std::array<std::unordered_map<uint32_t, uint32_t>, kFeatureKinds> seen;
  Counts all;
  for (const auto& message : messages) {
    const Features features = features_of(message);
    for (size_t kind = 0; kind < kFeatureKinds; ++kind) {
      for (const uint32_t feature : features[kind]) ++seen[kind][feature];
      all[kind].total += static_cast<double>(features[kind].size());
    }
  }
  for (size_t kind = 0; kind < kFeatureKinds; ++kind) {
    std::vector<std::pair<uint32_t, uint32_t>> entries(seen[kind].begin(), seen[kind].end());
    if (entries.size() > most) {
      std::nth_element(entries.begin(), entries.begin() + static_cast<ptrdiff_t>(most), entries.end(),
                       [](auto a, auto b) { return std::pair(a.second, a.first) > std::pair(b.second, b.first); });
      entries.resize(most);
    }
    std::sort(entries.begin(), entries.end());
    for (const auto& [feature, count] : entries) {
      all[kind].features.push_back(feature);
      all[kind].counts.push_back(count);
    }
  }
  return all;
}

const Counts& background_counts(bool chinese) {
  static const auto& counts =
      keep(std::array{count_features(background(false), SIZE_MAX), count_features(background(true), SIZE_MAX)});
  return counts.at(chinese ? 1 : 0);
}

/// The mean log likelihood ratio of the message's features, with each kind weighing the same.
double evidence(const Fingerprint& print, std::string_view message, Among among) {
  const Features features = features_of(message);
  const bool chinese_message = is_chinese(message);
  double sum = 0;
  for (size_t kind = 0; kind < kFeatureKinds; ++kind) {
    const FeatureCounts& own = print.kinds[kind];
    const auto usual_rate = [&](uint32_t feature, bool chinese) {
      const FeatureCounts& usual = background_counts(chinese)[kind];
      const bool counted = among == Among::background && chinese == chinese_message;
      return (usual.of(feature) + (counted ? 0 : 1)) / usual.total;
    };
    double of_kind = 0;
    for (const uint32_t feature : features[kind]) {
      const double rate = std::max(own.of(feature) - (among == Among::samples ? 1 : 0), 0.0) / std::max(own.total, 1.0);
      const double usual = std::lerp(usual_rate(feature, false), usual_rate(feature, true), print.chinese_share);
      of_kind += std::log(kOwnWeight * rate / usual + 1 - kOwnWeight);
    }
    sum += features[kind].empty() ? std::log(1 - kOwnWeight) : of_kind / static_cast<double>(features[kind].size());
  }
  return sum / kFeatureKinds;
}

double median_evidence(const Fingerprint& print, const Strings& messages, Among among) {
  std::vector<double> all;
  for (const auto& message : spread(messages, kMessagesToCalibrate)) all.push_back(evidence(print, message, among));
  std::sort(all.begin(), all.end());
  return all[all.size() / 2];
}

}  // namespace

double FeatureCounts::of(uint32_t feature) const {
  const auto found = std::lower_bound(features.begin(), features.end(), feature);
  return found == features.end() || *found != feature ? 0 : counts.at(static_cast<size_t>(found - features.begin()));
}

Fingerprint Fingerprint::of(const Strings& samples) {
  if (samples.empty()) return {};
  Fingerprint print{.kinds = count_features(samples, kFeaturesKept)};
  print.chinese_share = static_cast<double>(std::count_if(samples.begin(), samples.end(), is_chinese)) /
                        static_cast<double>(samples.size());
  print.stranger = median_evidence(print, background(print.chinese_share > 0.5), Among::background);
  print.own = std::max(median_evidence(print, samples, Among::samples), print.stranger + kLeastAnchorGap);
  return print;
}

double Fingerprint::score(std::string_view draft) const {
  const double place = 2 * (evidence(*this, draft, Among::neither) - stranger) / (own - stranger) - 1;
  return 100 / (1 + std::pow(kOwnScore / (1 - kOwnScore), -place));
}

}  // namespace kith::style
