#pragma once

#include <map>

#include "core/base/names.h"
#include "core/base/strings.h"

// What a note says, and of whom, as far as is needed to tell whether a later note makes it untrue.
namespace kith::memory {

enum class Relation { unrelated, reinforces, refines, supersedes, unsure };
constexpr auto names_of(Relation /*unused*/) {
  return names("UNRELATED", "REINFORCES", "REFINES", "SUPERSEDES", "UNSURE");
}

/// Words are English stems and single Chinese characters, sorted.
struct Claim {
  /// Empty for the user.
  std::string subject;
  Strings words;
  /// Pairs of Chinese characters instead, which are rare enough to look notes up by.
  Strings terms;
  /// Things of which a person has one, such as a home, with the words of the value.
  std::map<std::string, Strings> attributes;
  /// Things with a few values that exclude one another, such as single or married.
  std::map<std::string, Strings> states;
  /// The user's states that the subject's very existence gives away: "my puppy" means that they have a pet.
  std::map<std::string, Strings> presupposed;
  /// The words, with the kinds of thing that they name: a beagle is a dog and a pet.
  Strings implied;
  /// Days, amounts and times by kind, and the words that are left without them.
  std::map<std::string, Strings> figures;
  Strings frame;
  /// The words of each thing that it says is over, and of each that it says is not so.
  std::vector<Strings> ended, denied;
  /// The things that it says are never done or had, without the verb.
  std::vector<Strings> avoided;
  /// When it holds, if only at weekends or the like.
  Strings occasions;
  /// A wish, a single occasion, an addition or the distant past, none of which changes what is so.
  bool hedged = false;
  bool negative = false;
  bool habitual = false;
  bool vital = false;
};

Claim read_claim(std::string_view text);
Relation relate(const Claim& older, const Claim& newer);

}  // namespace kith::memory
