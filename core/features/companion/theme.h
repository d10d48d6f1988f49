#pragma once

#include <optional>

#include "core/features/companion/greeting_log.h"
#include "core/features/companion/state.h"

// Code decides what a greeting is about. Only its words are left to the model or to the persona's own lines.
namespace kith::companion {

enum class Theme {
  /// Good luck before an event.
  luck,
  /// A few consoling words during a hard spell.
  consolation,
  /// The first greeting after the user was sad, or the evening of a weekday that is usually hard for them.
  soft,
  /// A later greeting of such a day, which is plain and makes no joke.
  quiet,
  /// A birthday, a festival or a milestone.
  occasion,
  /// A short hello after a long silence, which asks for no reply.
  hello,
  /// One more thought on a conversation that has just ended.
  afterthought,
  letter,
  poem,
  /// Only a word or an emoji.
  light,
  /// Something of the persona's own.
  share,
  /// The persona's special moment.
  mechanic,
  romance,
  plain
};
constexpr auto names_of(Theme /*unused*/) {
  return names("luck", "consolation", "soft", "quiet", "occasion", "hello", "afterthought", "letter", "poem", "light",
               "share", "mechanic", "romance", "plain");
}

/// One of a day's greetings. `number` tells those of one type apart.
struct GreetingSlot {
  Greeting type = Greeting::random;
  int number = 0;

  static constexpr int kAfterthought = 9;
  bool is_afterthought() const { return number == kAfterthought; }
};

struct GreetingIdea {
  Theme theme = Theme::plain;
  /// For `luck`, and for `occasion`.
  std::optional<KnownEvent> event;
  std::optional<Occasion> occasion;
};

/// The random choices for one greeting, which are the same each time that they are asked for.
Random greeting_random(const Companion& companion, GreetingSlot slot, std::string_view purpose);

/// What the greeting is about if it goes at the time `at`, or nothing if it has no place then. It changes nothing.
std::optional<GreetingIdea> choose_idea(const Companion& companion, const GreetingLog& log, GreetingSlot slot,
                                        Instant at);
/// Records a greeting that has been sent, so that the next ones do not do the same.
void record_idea(Companion& companion, GreetingLog& log, const GreetingIdea& idea);

}  // namespace kith::companion
