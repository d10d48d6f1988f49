#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/runtime/transaction.h"

namespace kith::companion {

/// An event that the user has told of. It is kept for a while after its time, for the check-in that follows it.
struct KnownEvent {
  std::string id;
  /// A few words that are safe to send, such as "the interview".
  std::string name;
  Instant at;
  bool has_clock_time = false;
  bool wished_luck = false;
};
KITH_JSON(KnownEvent, id, name, at, has_clock_time, wished_luck)

/// What has to be remembered of earlier greetings, apart from their text, in order to choose the next ones.
struct GreetingLog {
  /// The nearest first.
  std::vector<KnownEvent> events;
  /// The waking day on which a message last consoled the user.
  std::optional<LocalDay> consoled_on;
  std::optional<LocalDay> hello_on;
  /// The last greeting was only a word or an emoji.
  bool last_was_light = false;
  /// The topics of the present conversation, once for each message that had one.
  Strings conversation_topics;
  std::string afterthought_topic;
  std::optional<LocalDay> afterthought_on;
};
KITH_JSON(GreetingLog, events, consoled_on, hello_on, last_was_light, conversation_topics, afterthought_topic,
          afterthought_on)
inline constexpr store::Document<GreetingLog> kGreetingLog{"companion.greetings"};

/// The stored log, with the events ahead as they stand now.
GreetingLog current_log(Transaction& tx);

}  // namespace kith::companion
