#pragma once

#include <string>
#include <vector>

#include "core/features/claworld/event.h"
#include "core/person/person_context.h"
#include "core/runtime/runtime.h"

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

/// A line as the model is shown it.
struct ShownLine {
  Speaker from = Speaker::peer;
  std::string text, created_at;
};
void to_json(Json& out, const ShownLine& line);

/// What the two sides said. A chat from before Kith is read from the session index, so this is for use outside a
/// transaction.
std::vector<ShownLine> transcript_of(Runtime& runtime, const std::string& chat);

}  // namespace kith::claworld
