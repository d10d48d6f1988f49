#pragma once

#include "core/features/memory/entry.h"

// A cue is an index term that finds a note by something other than its own words: an occasion on which it matters,
// or a person whom it is about. Each kind has a prefix that no word has.
namespace kith::memory {

inline std::string occasion_cue(std::string_view term) { return "#" + std::string(term); }
/// A person goes by the terms of a name, and by a relation to the user, such as `sister`.
inline std::string person_cue(std::string_view person) { return "%" + std::string(person); }
/// This is followed by something else that the same person goes by.
inline std::string alias_cue(std::string_view person) { return "=" + std::string(person) + "="; }

Strings cues_of(const Entry& entry);

/// The user's own relations that a folded message speaks of.
Strings relations_in(std::string_view folded);

}  // namespace kith::memory
