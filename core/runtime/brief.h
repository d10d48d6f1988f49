#pragma once

#include <string>
#include <vector>

#include "core/base/names.h"
#include "core/base/time.h"

// The brief is the one picture of a person that the features share. `app` builds it from the lines that each feature
// gives. The model is shown it when it reads the user's messages, and when it words a message of Kith's.
namespace kith {

/// In the order in which the sections appear.
enum class BriefSection { profile, state, boundaries, plans, events, notes, said };
constexpr auto names_of(BriefSection /*unused*/) {
  return names("profile", "state", "boundaries", "plans", "events", "notes", "said");
}

struct BriefLine {
  BriefSection section;
  /// One line. The user's own words in it have passed through `quote`.
  std::string text;
  /// The id by which a change can name what this line is about, or empty.
  std::string id;
};

/// Something weighty that the user has ahead of them, such as an interview.
struct UpcomingEvent {
  std::string id;
  /// A few natural words, such as "the interview".
  std::string name;
  Instant at;
  /// False if only the day is known.
  bool has_clock_time = false;
};

struct BriefRequest {
  enum class Purpose { reading, wording };

  std::string person_id;
  Purpose purpose;
  /// The messages that are being read, or the matter of the message that is being worded. A feature gives the lines
  /// that bear on these words first, because a section that is over its budget loses its last lines.
  std::string words;
};

}  // namespace kith
