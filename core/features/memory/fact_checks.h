#pragma once

#include "core/features/memory/service.h"

// The checks on a fact that the reading proposes. The model may be weak, wrong or misled, so each asks whether the
// user's own words bear the fact out.
namespace kith::memory {

/// Whether the quote stands in something imagined or acted, such as "if I lived in Rome".
bool is_imagined(const ChangeSource& source);

/// Whether the text draws on the quoted message, says little that the conversation and the notes shown do not, and
/// names nobody and no place that they do not.
bool is_grounded(std::string_view text, const ChangeSource& source, const ShownToReading& shown);

/// Whether the new text says nothing that the old one does not.
bool adds_nothing(std::string_view old_text, std::string_view new_text);

/// Whether a new note may retire an old one: both are about the same person and the same matter.
bool may_replace(const Entry& old, const Entry& next, const ChangeSource& source);

/// Whether the message says that something is over or was wrong, and is about the matter of this note.
bool may_end(const Entry& note, const ChangeSource& source);

/// The name and nicknames of the person whom a note is about, without their relation to the user.
Strings names_in(const Entry& note);

}  // namespace kith::memory
