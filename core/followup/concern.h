#pragma once

#include "core/followup/item.h"

namespace kith::followup {

/// A new, unsaved item for a message.
Item draft_item(const Scene& scene, Kind kind, std::string_view words);
/// The same for an event, a state or a parked topic, with what the message says of it: the matter, who and when.
Item read_concern(const Scene& scene, Kind kind, const Text& message);
/// When a friend would ask: soon after the event, and at a waking hour.
Instant check_in_time(const Scene& scene, const Item& item);
/// Whether `news` is more of the matter that `known` already keeps.
bool same_matter(const Scene& scene, const Item& known, const Item& news);

}  // namespace kith::followup
