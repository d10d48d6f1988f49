#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/features/followup/items/ledger.h"

// Which of the open items a message is about.
namespace kith::followup {

struct Referents {
  std::vector<Item> items;
  /// The message's content words.
  Strings subject;
  /// True if the message names the items. If false, they are the items that came up last.
  bool named = false;
  /// The message names the item and says what to do with it, as "move the dentist reminder to Friday" does.
  bool edits = false;
};

Referents find_referents(const Ledger& ledger, const std::string& folded);

/// The reminder that a quoted message of Kith's was about. It is empty if the text fits none, or fits several alike.
std::optional<Item> find_quoted_item(const Ledger& ledger, std::string_view quoted);

/// The item that came up last, if that was in the last turns.
std::vector<Item> items_in_focus(const Ledger& ledger);
Strings subject_of(std::string_view folded);
bool in_focus(const PersonContext& person, const Item& item);
/// Whether the match is probably chance: the item is an earlier task, both it and the message have several content
/// words, and they share only one.
bool named_in_passing(const PersonContext& person, const Item& item, const Strings& subject);

}  // namespace kith::followup
