#pragma once

#include <optional>

#include "core/features/style/training.h"
#include "core/person/person_context.h"

namespace kith::style {

/// The channel's name in lower case, or an error if it could not be part of a file name.
Result<std::string> channel_name(std::string_view text);

/// One line of `outclaw/memory/TENANT.jsonl`, the log of what has been learned that OutClaw's skills read.
struct Record {
  std::string type, key, insight;
  int confidence = 0;
  std::string source = "observed";
};

/// One person's files under `outclaw/` in the host's state folder. Every path is made here, from checked names.
class StyleFiles {
 public:
  StyleFiles(const Folders& folders, std::string_view person_id);

  /// The agent's id for the owner. For anyone else it has a suffix that no agent's id can have.
  const std::string& tenant() const { return tenant_; }
  Path style_file(const std::string& channel) const;
  Path raw_file(const std::string& channel, const std::string& stamp) const;
  Path capability_map() const { return root_ / "capabilities" / (tenant_ + ".json"); }

  /// The channels that have a style file.
  Strings channels() const;
  /// A time stamp, at `now` or just after it, that no sample file of the channel has yet.
  std::string unused_stamp(const std::string& channel, Instant now) const;
  void write_raw(const std::string& channel, const std::string& stamp, const Strings& samples) const;
  /// Removes the channel's style file, its records, and the sample files with these stamps.
  void remove_channel(const std::string& channel, const Strings& raw_stamps) const;
  void write_style(const std::string& channel, const Training& training, size_t sample_count,
                   const std::optional<std::string>& raw_stamp, Instant now) const;

  struct Style {
    /// The Instructions and Avoid sections, with whatever the user has changed in them.
    std::string prompt;
    bool neutral = false;
  };
  std::optional<Style> read_style(const std::string& channel) const;

  void add_record(const Record& record, Instant now) const;
  /// The entries about style. Tenant memory may hold other programs' too, which these leave alone.
  Strings records() const;
  void replace_records(const Strings& lines) const;

 private:
  Path memory_file() const { return root_ / "memory" / (tenant_ + ".jsonl"); }
  Strings memory_lines(bool about_style) const;

  Path root_;
  std::string tenant_;
};

}  // namespace kith::style
