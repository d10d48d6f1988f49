#pragma once

#include <optional>

#include "core/features/style/training.h"
#include "core/person/person_context.h"

namespace kith::style {

/// In lower case, if it is a name that can stand in a file's.
Result<std::string> channel_name(std::string_view text);

/// An entry of tenant memory.
struct Record {
  std::string type, key, insight;
  int confidence = 0;
  std::string source = "observed";
};

/// One person's files under `outclaw/` in the host's state folder. Every path is made here, from checked names.
class Shelf {
 public:
  Shelf(const Folders& folders, std::string_view person_id);

  /// The agent's id for the owner. For anyone else it has a suffix that no agent's id can have.
  const std::string& tenant() const { return tenant_; }
  Path style_file(const std::string& channel) const;
  Path raw_file(const std::string& channel, const std::string& stamp) const;
  Path capability_map() const { return root_ / "capabilities" / (tenant_ + ".json"); }

  /// The channels that have a style file.
  Strings channels() const;
  /// Returns the new file's stamp.
  std::string write_raw(const std::string& channel, const Strings& samples, Instant now) const;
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
