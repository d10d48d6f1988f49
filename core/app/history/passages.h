#pragma once

#include <tuple>

#include "core/runtime/runtime.h"

// What there is to read of the owner's past: their messages in the host's transcripts, and the prose of the
// workspace's memory files.
namespace kith::history {

/// Where a passage stands in the order of reading, which is the order of time.
struct Position {
  Instant at;
  /// Orders the passages of one instant.
  std::string key;

  bool operator<(const Position& other) const { return std::tie(at, key) < std::tie(other.at, other.key); }
  bool operator==(const Position& other) const = default;
};
KITH_JSON(Position, at, key)

/// One of the owner's messages, or a few paragraphs of a file. Secrets are redacted.
struct Passage {
  Position position;
  std::string text;
  /// The start of the agent's answer to a message.
  std::string reply;
  /// The path inside the workspace, or empty for a message.
  std::string file;

  size_t tokens() const;
};

struct Past {
  /// Oldest first.
  std::vector<Passage> passages;
  /// Why a file was left out, one line each.
  Strings problems;
};

/// What the owner wrote before `before`, and what the files hold. It asks the host, so call it with nothing locked.
Result<Past> gather_past(Runtime& runtime, Instant before, const Zone& zone);

/// The prose of a Markdown file in parts of bounded length, without code, comments and the blocks that Kith writes.
Strings prose_of(std::string_view markdown);

}  // namespace kith::history
