#pragma once

#include <string>
#include <vector>

#include "core/features/followup/items/ledger.h"

// How an item moves from candidate to incident to hook, and from there to its end.
namespace kith::followup {

/// Marks the item as the one that came up last.
void touch_item(const PersonContext& person, Item& item);
/// Keeps the words as the latest news of the item.
void add_update(Item& item, std::string_view words);

/// The time of a reminder whose request named none: in a few hours, while the user is awake.
Instant default_reminder_time(const PersonContext& person);

void open_request(Ledger& ledger, Item& item, Moment when);
/// Tracks an event or a state. Past the day's limit it stays an incident, without a message.
void open_concern(Ledger& ledger, Item& item);
void open_candidate(Ledger& ledger, Item& item);
/// Adds news to a known item, and makes a hook of a candidate if the news is strong or keeps coming.
void enrich(Ledger& ledger, Item& known, const Item& news, bool tracked);

/// `asked` makes the next message a request; otherwise it is the event itself that moved.
void move_item(Ledger& ledger, Item& item, Moment when, bool asked);
/// Puts off the item's next message. A check-in stays one, and so still needs consent and a waking hour.
void snooze_item(Ledger& ledger, Item& item, Moment when);
/// An event has turned out badly, so it is asked about again as a trouble.
void take_bad_news(Ledger& ledger, Item& item, std::string_view words);
void close_item(Ledger& ledger, Item& item, Closure reason);
/// The user has answered, and the matter still stands.
void keep_open(Ledger& ledger, Item& item, std::string_view words);

void record_sent(Ledger& ledger, Item& item);
/// The item of Kith's last message, if this turn is the first after it.
std::optional<Item> just_sent(const Ledger& ledger);
/// Takes back `record_sent` after the host could not deliver, unless the user has changed the item since.
void record_unsent(Ledger& ledger, Item& item, Instant due_at);

/// Plans every series again after the person's zone has changed. `corrected` means that the old one was only assumed.
void follow_zone_with_timetables(Ledger& ledger, const Zone& old, bool corrected);
/// Plans every series again after the clock has been set back, so that none waits for a time far ahead.
void rewind_timetables(Ledger& ledger);

/// Expires, promotes and prunes whatever has reached its time.
void review_items(Ledger& ledger);
/// Promotes the candidates whose evidence is strong enough, and reviews the rest.
void process_candidates(Ledger& ledger);

}  // namespace kith::followup
