#pragma once

#include <functional>

#include "core/features/memory/jobs.h"

namespace kith::memory {

enum class MirrorMode { sanitized, full, off };
constexpr auto names_of(MirrorMode /*unused*/) { return names("sanitized", "full", "off"); }

inline constexpr Days kMirrorDays{7};
inline constexpr std::string_view kMirrorRoot = "archive/transcripts";
/// Where older installations kept the mirror, within reach of the host's own search.
inline constexpr std::string_view kOldMirrorRoot = "memory/transcripts";

struct MirrorOptions {
  MirrorMode mode = MirrorMode::sanitized;
  Path root = kMirrorRoot;
  bool allow_external = false;
  bool allow_under_memory = false;
  bool risk_acknowledged = false;
};

struct Excerpt {
  LocalDay day;
  std::string header, text, file;
  size_t score = 0;
};

struct MirroredMessage {
  LocalTime at;
  std::string text;
  Strings replies;
};

/// The last week of one person's conversation, a file a day. Recall never reads it.
class Mirror {
 public:
  /// An error says which of the rules for paths and risks the options break.
  static Result<Mirror> open(const Path& workspace, const MirrorOptions& options);

  bool is_on() const { return mode_ != MirrorMode::off; }
  bool is_sanitized() const { return mode_ != MirrorMode::full; }
  const Path& root() const { return root_; }
  /// The files that are named for a day, without links.
  std::map<LocalDay, Path> files() const;

  /// Not synced, since it is on the way to every reply and only echoes what the host keeps.
  void record(std::string_view role, std::string_view text, LocalTime at) const;
  /// Bounded and redacted, in every mode.
  std::vector<Excerpt> look_up(std::string_view topic, LocalDay today, Days days, size_t most) const;
  /// Those of the latest `files_read` days that have any.
  std::vector<MirroredMessage> user_messages(size_t files_read = SIZE_MAX) const;
  /// Removes the messages that `mentions` picks, with the replies to them. Returns how many went.
  size_t erase_messages(const std::function<bool(std::string_view)>& mentions) const;
  /// Deletes the days that are over a week old, or all if it is off, and takes in an old mirror.
  void rotate(JobRun& run, bool dry_run) const;

 private:
  Mirror(Path workspace, Path root, MirrorMode mode)
      : workspace_(std::move(workspace)), root_(std::move(root)), mode_(mode) {}

  Path workspace_, root_;
  MirrorMode mode_;
};

}  // namespace kith::memory
