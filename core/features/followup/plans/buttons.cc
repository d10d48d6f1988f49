#include "core/features/followup/plans/buttons.h"

#include <algorithm>

#include "core/base/utf8.h"
#include "core/features/followup/items/ledger.h"
#include "core/features/followup/plans/plan_changes.h"
#include "core/features/followup/plans/timetable.h"
#include "core/outreach/guard.h"
#include "core/runtime/calls.h"

namespace kith::followup {
namespace {

constexpr Hours kButtonSnooze{1};
/// Until this hour, "tomorrow" for last evening's reminder is the day that has just begun.
constexpr Hours kSmallHoursEnd{4};
constexpr size_t kMostButtonRows = 6;
constexpr size_t kMostButtonOffers = 100;
constexpr size_t kMatterOnButton = 14;
constexpr size_t kButtonTokenDigits = 12;

enum class Button { done, snooze, tomorrow };
constexpr auto names_of(Button /*unused*/) { return names("done", "snooze", "tomorrow"); }
constexpr std::array kButtons{Button::done, Button::snooze, Button::tomorrow};

/// The buttons of one reminder that have not been pressed yet.
struct ButtonOffer {
  /// A random part of each button's value. Only the person who was sent the reminder has it among their offers.
  std::string token;
  std::string id;
  Instant sent_at;
  /// The result of `state_for_buttons` just after the latest message.
  std::string state;
  /// Whether the message held no other reminder.
  bool alone = true;
};
KITH_JSON(ButtonOffer, token, id, sent_at, state, alone)

constexpr store::Document<std::vector<ButtonOffer>> kButtonOffers{"followup.buttons"};

struct PressArguments {
  std::string value;
};
KITH_JSON(PressArguments, value)

/// The occurrence of a series that the latest reminder was for, unless it has been done or skipped since.
std::optional<Instant> unanswered_occurrence(const Item& item) {
  const auto& record = item.schedule.record;
  const auto last = std::find_if(record.rbegin(), record.rend(),
                                 [](const Occurrence& each) { return each.outcome == Outcome::unanswered; });
  return last == record.rend() ? std::nullopt : std::optional(last->at);
}

/// Changes when the reminder is moved, snoozed or done, but not when it is only spoken of.
std::string state_for_buttons(const Item& item) {
  return digest_of(dump(Json::array({item.event_at, item.schedule.again_at, unanswered_occurrence(item),
                                     has_timetable(item) ? std::nullopt : item.due_at})));
}

std::string button_value(Button button, const ButtonOffer& offer) { return name(button) + ":" + offer.token; }

Instant time_for_button(const PersonContext& person, Button button, Instant sent_at) {
  if (button != Button::tomorrow) return std::chrono::floor<Minutes>(person.now) + kButtonSnooze;
  const Zone& zone = person.zone();
  const LocalDay day = std::max(zone.day(person.now - kSmallHoursEnd), zone.day(sent_at)) + Days(1);
  const Instant at = zone.instant(day + zone.clock(sent_at));
  return at > person.now ? at : zone.next(zone.clock(sent_at), person.now);
}

/// Leaves out a button that would cost the user a later reminder, or remind them only once it is too late.
bool button_fits(const PersonContext& person, const Item& item, Button button, Instant sent_at) {
  if (!has_timetable(item)) return true;
  if (button == Button::done) {
    const auto next = item.is_appointment() ? planned_reminders(person, item, 1) : std::vector<PlannedReminder>();
    return next.empty() || (item.repeats() && next.front().occurrence != unanswered_occurrence(item));
  }
  const auto ahead = standing_occurrences(person, item, sent_at, 1);
  return ahead.empty() || time_for_button(person, button, sent_at) < ahead.front();
}

Result<Applied> apply_button(Transaction& tx, const Item& item, Button button, const ButtonOffer& offer) {
  const PersonContext& person = tx.person;
  ChangeSource source = tx.source(Reader::user);
  if (button == Button::done) {
    // A late press is still about the occurrence that was sent, even when the next one is nearer by then.
    const auto sent = unanswered_occurrence(item);
    const auto nearest = sent ? occurrence_meant(person, item, person.now) : std::nullopt;
    if (nearest && nearest->at != sent) source.said_at = *sent;
    return apply_change(tx, ClosePlan{offer.id, Ending::done, Scope::occurrence}, source);
  }
  ChangePlan change;
  change.id = offer.id;
  change.at = PlanTime::of({time_for_button(person, button, offer.sent_at)});
  change.snooze = true;
  // For the same reason a late snooze repeats the reminder that was sent, and does not move the next one.
  source.said_at = item.sent_at.value_or(person.now);
  return apply_change(tx, change, source);
}

Json press_button(Transaction& tx, const std::string& value) {
  PersonContext& person = tx.person;
  const auto answer = [](const std::string& text, bool known, bool spent) {
    return Json{{"text", text}, {"known", known}, {"spent", spent}};
  };
  auto offers = person.load(kButtonOffers);
  for (auto offer = offers.begin(); offer != offers.end(); ++offer) {
    const auto* button = std::find_if(kButtons.begin(), kButtons.end(),
                                      [&](Button each) { return button_value(each, *offer) == value; });
    if (button == kButtons.end()) continue;
    const bool alone = offer->alone;
    const auto item = ledger_of(tx).named(offer->id);
    if (!item || !item->live() || state_for_buttons(*item) != offer->state)
      return answer(person.say("button.stale"), true, alone);
    if (!button_fits(person, *item, *button, offer->sent_at)) return answer(person.say("button.too_late"), true, false);
    const auto applied = apply_button(tx, *item, *button, *offer);
    if (!applied) return answer(outreach::defuse(applied.error().message, {}), true, false);
    offers.erase(offer);
    person.save(kButtonOffers, offers);
    return answer(applied->summary.empty() ? person.say("care.unchanged") : outreach::defuse(applied->summary, {}),
                  true, alone);
  }
  return answer(person.say("button.stale"), false, false);
}

}  // namespace

Json offer_buttons(Transaction& tx, const outreach::Send& send) {
  PersonContext& person = tx.person;
  Json rows = Json::array();
  auto offers = person.load(kButtonOffers);
  for (const outreach::Proposal& proposal : send.proposals) {
    const auto item = is_reminder(proposal.purpose) ? ledger_of(tx).named(proposal.subject) : std::nullopt;
    if (!item || !item->live()) continue;
    ButtonOffer offer{person.random.hex(kButtonTokenDigits), item->public_id(), person.now, state_for_buttons(*item),
                      send.proposals.size() == 1};
    const auto earlier =
        std::find_if(offers.begin(), offers.end(), [&](const ButtonOffer& each) { return each.id == offer.id; });
    if (earlier != offers.end()) {
      if (item->schedule.nag && item->schedule.nags_sent > 0) {
        offer.token = earlier->token;
        offer.sent_at = earlier->sent_at;
        offer.alone &= earlier->alone;
      }
      offers.erase(earlier);
    }
    Json row = Json::array();
    for (const Button button : kButtons) {
      if (!button_fits(person, *item, button, offer.sent_at)) continue;
      std::string label = say(item->language, "button." + name(button));
      if (row.empty() && send.proposals.size() > 1) {
        label = say(item->language, "button.named",
                    {{"label", label}, {"matter", shorten(outreach::defuse(item->matter, {}), kMatterOnButton)}});
      }
      row.push_back({{"label", label}, {"value", button_value(button, offer)}});
    }
    if (!row.empty() && rows.size() < kMostButtonRows) rows.push_back(std::move(row));
    offers.push_back(std::move(offer));
    if (offers.size() > kMostButtonOffers) offers.erase(offers.begin());
  }
  if (!offers.empty()) person.save(kButtonOffers, offers);
  return rows;
}

void register_buttons(Registry& registry) {
  registry.add_tool<PressArguments>("press_button", [](const ToolCall& call, const PressArguments& args) {
    Json answer;
    // A press names no chat, so it must not change the person's route as `call.transact` would.
    call.runtime.transact(*call.caller.person_id, [&](Transaction& tx) { answer = press_button(tx, args.value); });
    return answer;
  });
}

}  // namespace kith::followup
