#include "core/features/followup/events/check_ins.h"

#include "core/features/followup/events/event_changes.h"
#include "core/features/followup/turn.h"
#include "core/outreach/guard.h"
#include "core/person/boundaries.h"
#include "core/person/hard_spell.h"

namespace kith::followup {
namespace {

/// The id of the event that the offer of check-ins is going to mention.
constexpr store::Document<std::string> kOfferWaiting{"care_offer_waiting"};

bool may_ask_about(const PersonContext& person, const Item& item) {
  if (!item.awaits_message() || is_forbidden(person, all_words_of(item)) || is_unwanted_kind(person, "check_in"))
    return false;
  const auto standing = standing_boundaries(person);
  return std::none_of(standing.begin(), standing.end(), [&](const Boundary& boundary) {
    return boundary.kind == BoundaryKind::pause && boundary.until > item.due_at;
  });
}

bool may_offer_check_ins(const PersonContext& person) {
  return !person.settings.check_ins && !person.settings.stated.contains("proactive_care") &&
         !kCheckInOffer.was_ever_asked(person);
}

std::string check_in_entry(const Item& item) {
  const EventKind kind = event_kind_of(item);
  if (kind == EventKind::occasion && !item.event_at) return "check_in.undated";
  if (kind == EventKind::state && item.sends > 0) return "check_in.state_again";
  return "check_in." + name(kind);
}

}  // namespace

bool will_check_in(const PersonContext& person, const Item& item) {
  return item.has_consent(person.settings) && may_ask_about(person, item);
}

void note_check_in(PersonContext& person, const Item& item) {
  if (!may_ask_about(person, item)) return;
  if (person.settings.check_ins) {
    person.note(ContextNote::Rank::thread, "note.will_ask",
                {{"matter", quoted_matter(item)}, {"when", person.say_time(*item.due_at)}});
  } else if (may_offer_check_ins(person)) {
    kCheckInOffer.ask(person);
    person.note(ContextNote::Rank::outcome, "note.offer_care", {{"matter", quoted_matter(item)}});
  }
}

void offer_check_ins_later(PersonContext& person, const Item& item) {
  if (may_offer_check_ins(person)) person.save(kOfferWaiting, item.public_id());
}

void make_waiting_offer(Transaction& tx, const UserMessage& message) {
  PersonContext& person = tx.person;
  const TurnOutcome& outcome = message.outcome;
  if (person.settings.check_ins || person.in_crisis() || outcome.possible_risk || outcome.was_command ||
      outcome.about_settings)
    return;
  const auto id = person.find(kOfferWaiting);
  if (!id) return;
  person.erase(kOfferWaiting);
  if (const auto item = ledger_of(tx).named(*id)) note_check_in(person, *item);
}

void word_check_in(const PersonContext& person, const Item& item, outreach::Draft& draft) {
  if (item.origin == Origin::request) return;
  draft.gentle = in_hard_spell(person);
  if (item.event_name.empty() || item.origin == Origin::promise || item.kind == Kind::delegated_task) return;
  const std::string event_name = outreach::defuse(item.event_name, person.settings.forbidden_emoji);
  const std::string text =
      say_one(item.language, check_in_entry(item), static_cast<uint64_t>(item.id + item.sends), {{"name", event_name}});
  const bool warm = person.settings.tone != Tone::neutral;
  draft.builtin = warm ? say(item.language, "message.tone.warm", {{"text", text}}) : text;
  if (event_name != draft.matter) draft.matter = event_name + ": " + draft.matter;
}

}  // namespace kith::followup
