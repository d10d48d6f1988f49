#pragma once

#include "core/features/style/state.h"

// What the user is shown of their styles, by the tool, the page and `/care style`.
namespace kith::style {

struct ChannelStatus {
  std::string channel;
  size_t sample_count = 0;
  std::optional<int> best_score;
  Confidence confidence = Confidence::none;
  /// The round of the training run that is under way.
  std::optional<int> round;
  std::string path, text;
};
KITH_JSON(ChannelStatus, channel, sample_count, best_score, confidence, round, path, text)

struct OwnMessagesStatus {
  std::optional<bool> consent;
  size_t kept = 0;
};
KITH_JSON(OwnMessagesStatus, consent, kept)

struct StyleStatus {
  std::optional<bool> consent;
  OwnMessagesStatus own_messages;
  std::vector<ChannelStatus> styles;
  std::string text;
};
KITH_JSON(StyleStatus, consent, own_messages, styles, text)

/// The channels that have a style file, and those of them whose style was learned by another program.
struct StylesOnDisk {
  Strings channels, foreign;
};
/// This reads files, so it comes before the transaction in which `style_status` is called.
StylesOnDisk find_styles(Runtime& runtime, const std::string& person_id);

ChannelStatus channel_status(const PersonContext& person, const std::string& name);
StyleStatus style_status(const PersonContext& person, const StylesOnDisk& on_disk);

}  // namespace kith::style
