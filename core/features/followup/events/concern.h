#pragma once

#include "core/features/followup/items/item.h"

namespace kith::followup {

/// A new, unsaved item for a message.
Item draft_item(const PersonContext& person, Kind kind, std::string_view words);
/// The same for an event, a state or a parked topic, with what the message says of it: the matter, who and when.
Item read_concern(const PersonContext& person, Kind kind, const Text& message);
/// When a friend would ask: soon after the event, and at a waking hour.
Instant check_in_time(const PersonContext& person, const Item& item);
/// Whether `news` is more of the matter that `known` already keeps.
bool same_matter(const PersonContext& person, const Item& known, const Item& news);

}  // namespace kith::followup
