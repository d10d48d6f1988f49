#pragma once

#include "core/features/memory/layout.h"

// What a note's tags and words say of how long it matters.
namespace kith::memory {

enum class Durability { transient, project_stable, foundational };
constexpr auto names_of(Durability /*unused*/) { return names("transient", "project-stable", "foundational"); }

inline constexpr double kIdentityImportance = 0.85;

struct Traits {
  bool preference = false;
  bool decision = false;
  bool project = false;
  bool useful = false;
  /// A standing fact about the person, such as their name or an allergy.
  bool lasting = false;
  Durability durability = Durability::transient;

  Section identity_section() const {
    return preference ? Section::preferences : decision ? Section::decisions : Section::identity;
  }
  std::string scope() const { return preference ? "personal" : project ? "project" : "global"; }
};

Traits traits_of(const Entry& entry);
/// The importance of a note whose writer gave none.
double usual_importance(const Traits& traits);
/// The higher of the present score and the one that the note was written with. The five signals cannot add up to
/// the bar for identity, so the present score alone would let nothing through.
double best_importance(const Entry& entry);
/// What is left of a weight after `age`.
double decay(Durability durability, Seconds age);
bool has_expired(const Entry& entry, Instant now);
/// Each time that the note was made: its own, and those of the repeats merged into it.
std::vector<Instant> times_stated(const Entry& entry);
Instant last_seen(const Entry& entry);

/// The text without the `Derived from mem:ID.` that other writers of this format put before a copy.
std::string_view statement(std::string_view text);
/// Equal for texts that differ only in case, punctuation or Chinese script.
std::string normal_form(std::string_view text);
/// The name before a colon that opens a line of dialogue, in folded text; or empty.
std::string_view speaker_of(std::string_view folded);

}  // namespace kith::memory
