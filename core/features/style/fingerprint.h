#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/base/json.h"
#include "core/base/strings.h"

namespace kith::style {

/// In how many messages each feature of one kind occurs.
struct FeatureCounts {
  /// Hashes, in order, and the count of each.
  std::vector<uint32_t> features, counts;
  /// The sum of the counts, before rare features were dropped.
  double total = 0;

  double of(uint32_t feature) const;
};
KITH_JSON(FeatureCounts, features, counts, total)

/// Words; runs of characters; and the shape of case, digits and punctuation.
inline constexpr size_t kFeatureKinds = 3;

/// Tells a user's writing from other people's, by how much likelier its features are in their samples than in the
/// background.
struct Fingerprint {
  std::array<FeatureCounts, kFeatureKinds> kinds;
  /// The background is mixed in the user's own proportion of languages.
  double chinese_share = 0;
  /// The median evidence for a message of the user's, and for one of the background, each left out of its own counts.
  double own = 1, stranger = 0;

  static Fingerprint of(const Strings& samples);
  /// From 0 to 100. A typical message of the user's gets 80, and a typical one of someone else's 20.
  double score(std::string_view draft) const;
};
KITH_JSON(Fingerprint, kinds, chinese_share, own, stranger)

}  // namespace kith::style
