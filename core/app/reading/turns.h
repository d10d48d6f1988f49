#pragma once

#include "core/person/person_context.h"
#include "core/runtime/turn_outcome.h"

// The `turns` table: the messages that wait for the reading.
namespace kith::reading {

struct Turn {
  int64_t number = 0;
  Instant at;
  /// Both have their secrets redacted, and are cut to a bounded length.
  std::string text, reply;
  bool handed_over = false;
  bool possible_risk = false;
  bool is_read = false;
};

/// Keeps the user's latest message, and drops the oldest unread ones once there are too many or they are too old.
void keep_turn(PersonContext& person, std::string_view text, const TurnOutcome& outcome);
/// Adds the agent's reply to the user's latest message.
void keep_reply(PersonContext& person, std::string_view reply);

/// The turns that were read lately, and then as many unread ones as one reading takes, oldest first.
std::vector<Turn> turns_for_reading(const PersonContext& person);
std::optional<Turn> find_turn(const PersonContext& person, int64_t number);
int count_unread(const PersonContext& person);

/// Marks every turn up to this one as read. Only the last few are kept, and none that showed a possible risk.
void mark_read(PersonContext& person, int64_t last_number);
void erase_turn(PersonContext& person, int64_t number);
/// Drops what is past its time, whether it was read or not.
void expire_turns(PersonContext& person);

/// The kept turns and the messages that Kith last sent, which is what "him" or "it" in a message can stand for.
std::string recent_conversation(const PersonContext& person);

}  // namespace kith::reading
