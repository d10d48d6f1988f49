#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/base/host.h"
#include "core/features/companion/state.h"

// Greetings are written ahead, so that sending one costs no model call.
namespace kith::companion {

enum class Flavour { plain, light, share, surprise };
constexpr auto names_of(Flavour /*unused*/) { return names("plain", "light", "share", "surprise"); }

struct Slot {
  Flavour flavour = Flavour::plain;
  /// Empty where no model has written it, and the persona's own lines serve.
  std::string text;
};
KITH_JSON(Slot, flavour, text)

struct Pool {
  std::string persona;
  Stage stage = Stage::acquaintance;
  Language language = Language::en;
  bool romance = false;
  double warmth = 1;
  Instant made_at;
  std::array<std::vector<Slot>, 5> slots;
  std::array<size_t, 5> next{};
  /// When each line was last sent, by its hash.
  std::map<std::string, LocalDay> used;

  /// Whether it was written for the companion as it is now, and within the last week.
  bool suits(const Companion& companion) const;
  /// Deals new slots for each type that is stale or used up, and returns those types.
  std::vector<Greeting> refresh(Companion& companion);
  size_t left(Greeting type) const {
    return slots.at(static_cast<size_t>(type)).size() - next.at(static_cast<size_t>(type));
  }
  /// As `message_pool.json` has it.
  Json describe() const;
};
KITH_JSON(Pool, persona, stage, language, romance, warmth, made_at, slots, next, used)

/// Gives a line in the form in which it may be sent, or nothing if it may not.
using Vetting = std::function<std::optional<std::string>(const std::string&)>;

Completion pool_question(const Companion& companion, const Pool& pool, Greeting type);
/// Takes what is usable of a model's answer.
void fill_pool(Pool& pool, Greeting type, std::string_view answer, const Vetting& vet);

struct Chosen {
  std::string text;
  Flavour flavour = Flavour::plain;
  /// The key of the occasion that it marks, if any.
  std::string occasion;
};

/// The greeting to send now. It changes nothing, so asking again gives the same.
std::optional<Chosen> choose_greeting(const Companion& companion, const Pool& pool, Greeting type, const Vetting& vet);
void record_greeting(Companion& companion, Pool& pool, Greeting type, const Chosen& chosen);

}  // namespace kith::companion
