#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/strings.h"

// What an older system knew of someone, in a neutral form that depends neither on that system nor on Kith's features.
namespace kith::importer {

enum class System { continuity, clawmate };
constexpr auto names_of(System /*unused*/) { return names("continuity", "clawmate"); }

/// Where a value stood. The key is a path such as `promises[2].date`, and empty for the whole file.
struct Location {
  std::string file, key;
};

template <typename T>
struct Located {
  T value;
  Location place;
};

struct Skipped {
  Location place;
  /// Names the wording `import.cause.*`, whose `{detail}` this fills.
  std::string cause, detail;
};

struct Keepsake {
  /// `joke`, `story`, `promise`, `gift` or `first`.
  std::string kind;
  std::string text, context;
  std::optional<LocalDay> day;
  bool done = false;
  Location place;
};

struct Familiarity {
  int interactions = 0;
  std::optional<LocalDay> last_active;
  Location place;
};

struct GreetingTime {
  std::optional<Minutes> time, jitter;
  Location place;
};

struct Liking {
  std::string topic;
  bool dormant = false;
};

struct Feeling {
  Instant at;
  /// The date as it was written, which no change of zone or of clock alters.
  std::string date;
  std::string mood;
  Location place;
};

struct Address {
  std::string channel, to, account;
};

struct Relationship {
  std::optional<LocalDay> first_day, last_day;
  std::optional<Located<std::string>> persona, stage, language;
  std::optional<double> warmth;
  int conversations = 0;
  std::map<std::string, Familiarity> growth;

  /// The greetings that the user agreed to, if the files say.
  std::optional<Located<Strings>> greetings;
  std::map<std::string, GreetingTime> times;
  std::optional<Located<Address>> address;

  std::vector<Keepsake> keepsakes;
  std::map<std::string, LocalDay> firsts;
  /// Those that have been celebrated, with the day if it is known.
  std::map<std::string, std::optional<LocalDay>> milestones;
  /// `MM-DD`.
  std::optional<std::string> birthday;

  /// By the name of the profile's dimension.
  std::map<std::string, Located<std::string>> traits;
  std::vector<Liking> likings;
  std::vector<Feeling> moods;
};

/// Something lasting about the user. Its subject names the wording `import.fact.*`.
struct Detail {
  std::string subject, text;
};

/// A follow-up that was still open.
struct Matter {
  enum class Kind { parked_topic, watchful_state, delegated_task, sensitive_event };

  /// One key for each old record of the matter, so that a later import recognises it even if it has gained a record.
  Strings keys;
  Kind kind = Kind::parked_topic;
  std::string words;
  Instant said_at;
  /// False where `said_at` is only the time of the import, against which "tomorrow" cannot be read.
  bool dated = false;
  /// When the old system meant to write, and when it meant to forget a matter that it was only keeping in mind.
  std::optional<Instant> due_at, expires_at;
  int sends = 0;
  /// The user asked for it, or the agent promised it.
  bool asked = false, promised = false;
  /// The user had turned such messages off.
  bool silenced = false;
  Location place;
};
constexpr auto names_of(Matter::Kind /*unused*/) {
  return names("parked_topic", "watchful_state", "delegated_task", "sensitive_event");
}

struct History {
  System system = System::continuity;
  Path folder;
  /// Whether any of its files could be read.
  bool readable = false;
  /// Objects of Kith's settings. Those that only make sense together, as the two ends of a night, share one.
  std::vector<Located<Json>> settings;
  std::optional<Relationship> relationship;
  std::vector<Detail> details;
  std::vector<Matter> matters;
  std::vector<Skipped> skipped;
};

}  // namespace kith::importer
