#pragma once

#include <deque>

#include "core/base/json.h"
#include "core/base/random.h"
#include "tests/simulation/world/run.h"

namespace kith::simulation {

/// What a model that reads well would make of one message.
struct Understanding {
  /// Without their quotes. Small talk has none.
  Json changes = Json::array();
  /// Set for a request that the agent overlooked. It is owed from the moment that the model reports it.
  std::optional<Asks> request{};
  bool reported = false;
};

/// What the parts of one run share: the dice, world.json, and the way to the witness.
struct Stage {
  Random random;
  const Json& world;
  const Json& mix;
  const Witness& witness;
  Tally& tally;
  /// People take the languages in turn, from this one on.
  int first_language = 0;
  bool stopped = false;
  size_t names_made = 0;
  /// By the text of the message.
  std::map<std::string, Understanding> understandings{};
  /// The texts of `understandings`, oldest first.
  std::deque<std::string> understood{};
  /// No run's clock gets as far as this.
  Time horizon{};

  void understand(const std::string& text, Understanding understanding) {
    // Kith keeps an unread message for a week, in which nobody writes so many.
    constexpr size_t kMessagesRemembered = 3000;
    if (!understandings.insert_or_assign(text, std::move(understanding)).second) return;
    understood.push_back(text);
    if (understood.size() <= kMessagesRemembered) return;
    understandings.erase(understood.front());
    understood.pop_front();
  }

  void tell(const Event& event) { stopped = stopped || !witness(event); }
  Name new_name(Who person) { return make_name(person, names_made++); }
  const Json& one_of(const Json& list) { return list.at(random.below(list.size())); }
  Span between(Span least, Span most) { return least + Span(random.below((most - least).count() + 1)); }
  /// The wait for something that happens about so many times a day.
  Span wait_for(double a_day) { return between(1s, hours(48 / a_day)); }

  /// A key of an object whose values are weights.
  std::string weighted(const Json& weights) {
    size_t total = 0;
    for (const Json& weight : weights) total += weight.get<size_t>();
    size_t roll = random.below(total);
    auto entry = weights.begin();
    for (; roll >= entry->get<size_t>(); ++entry) roll -= entry->get<size_t>();
    return entry.key();
  }
};

}  // namespace kith::simulation
