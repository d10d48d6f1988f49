#pragma once

#include <string>
#include <vector>

#include "core/features/claworld/event.h"
#include "core/person/person_context.h"

namespace kith::claworld {

/// A `brief` is the service's background for our side. It is kept for later turns, and left out of what is shown.
enum class Speaker { brief, peer, local };
constexpr auto names_of(Speaker /*unused*/) { return names("brief", "peer", "local"); }

struct Line {
  Speaker speaker;
  std::string delivery, text;
  Instant at;
};

/// Recording the same line again changes nothing.
void record_line(PersonContext& person, const Event& event, Speaker speaker, const std::string& text);
std::vector<Line> recorded_lines(const PersonContext& person, const std::string& chat);
/// What the two sides said, as `from`, `text` and `createdAt`; from the index for a chat from before Kith.
Json transcript_of(const PersonContext& person, const std::string& chat);

}  // namespace kith::claworld
