#pragma once

#include <set>

#include "core/features/memory/parsed_note.h"

namespace kith::memory {

/// What a word of one note finds in another, weakest first. `character` is one Chinese character of a longer word.
enum class Likeness { none, topic, character, kind, word };
constexpr auto names_of(Likeness /*unused*/) { return names("X", "T", "C", "K", "S"); }

/// The share of a note's words from which another note is about the same thing.
inline constexpr double kSameMatterShare = 0.5;

/// What two notes have in common, and where they part. It decides nothing.
struct Comparison {
  /// The strongest of any word or state.
  Likeness likeness = Likeness::none;
  /// General findings, such as "state clash", and those that name their matter, such as "couple clash".
  std::set<std::string> findings, details;
  /// The newer note with each content word as its tie, and each cue as its class: "end my S".
  Strings shape;
  /// The shares of each note's content words that the other repeats, affirmed or denied alike.
  double older_repeated = 0, newer_repeated = 0;
  /// The share of the older note's that the newer names at all.
  double older_named = 0;
  /// They give two values for one thing, or one ends or denies just what the other says.
  bool clash = false;
  /// They give two values for something of which a person has one, such as a home.
  bool two_values = false;
  /// The newer note says, with no hedge, that just what the older one says is over.
  bool ends_it = false;
  /// One of them is a question or a ramble, in which any two words may meet by chance, and no named value differs.
  bool by_chance = false;
};

Comparison compare_notes(const ParsedNote& older, const ParsedNote& newer);

enum class People { same, unsure, different };

/// Whether two notes are about the same person, by the words with which they open, such as "Ann's son Ben".
People compare_people(const ParsedNote& older, const ParsedNote& newer);

}  // namespace kith::memory
