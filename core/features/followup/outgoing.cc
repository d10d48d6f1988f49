#include "core/features/followup/outgoing.h"

#include "core/features/followup/events/check_ins.h"
#include "core/features/followup/items/closing_notes.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/items/trace.h"
#include "core/features/followup/messages.h"
#include "core/features/followup/plans/plan_text.h"
#include "core/features/followup/plans/timetable.h"
#include "core/language/phrases.h"
#include "core/outreach/guard.h"
#include "core/outreach/outbox.h"
#include "core/outreach/unconfirmed.h"

namespace kith::followup {
namespace {

bool is_nag(const Item& item) {
  return item.schedule.nag && item.schedule.again_at && item.schedule.again_at == item.due_at && item.sends > 0;
}

outreach::Purpose purpose_of(const PersonContext& person, const Item& item) {
  if (item.origin != Origin::request) return outreach::Purpose::check_in;
  // The user did not name a nag's time, so it waits if they have gone to bed or their hours have changed by then.
  if (is_nag(item) && item.unanswered > 0 && !nag_may_wake(person, item)) return outreach::Purpose::loose_reminder;
  if (item.is_appointment() && item.due_at != item.schedule.again_at) {
    const auto next = planned_reminders(person, item, 1);
    return !next.empty() && next.front().loose ? outreach::Purpose::loose_reminder : outreach::Purpose::reminder;
  }
  if (item.schedule.again_at) return outreach::Purpose::reminder;
  return item.precision <= Precision::part_of_day ? outreach::Purpose::reminder : outreach::Purpose::loose_reminder;
}

/// Adds to a reminder the time of its appointment, or how many of its occurrences were missed.
std::string with_timetable(const PersonContext& person, const Item& item, const std::string& matter) {
  if (!has_timetable(item)) return matter;
  const auto due = reminders_due(person, item);
  if (item.is_appointment()) {
    const auto ahead = standing_occurrences(person, item, person.now - 1h, 1);
    const auto at = !due.empty() ? due.back().occurrence : !ahead.empty() ? ahead.front() : item.event_at;
    if (!at) return matter;
    return say(item.language, "message.appointment",
               {{"matter", matter}, {"when", appointment_time(person, item, *at, item.language)}});
  }
  if (due.size() < 2) return matter;
  return say(item.language, "message.missed",
             {{"matter", matter},
              {"n", std::to_string(due.size())},
              {"when", say_time(item.language, person.zone(), due.back().at, person.now)}});
}

class ItemMessages final : public MessageSource {
 public:
  std::optional<outreach::Draft> draft(Transaction& tx, const outreach::Proposal& proposal) override {
    const auto item = ledger_of(tx).named(proposal.subject);
    return item && item->awaits_message() ? std::optional(draft_message(tx.person, *item)) : std::nullopt;
  }

  void settled(Transaction& tx, const outreach::Proposal& proposal, bool sent) override {
    auto item = ledger_of(tx).named(proposal.subject);
    if (item && sent) record_sent(ledger_of(tx), *item);
    if (item && !sent) close_item(ledger_of(tx), *item, Closure::not_sent);
  }

  void returned(Transaction& tx, const outreach::Proposal& proposal) override {
    if (auto item = ledger_of(tx).named(proposal.subject)) record_unsent(ledger_of(tx), *item, proposal.due_at);
    plan_messages(tx);
  }

  std::optional<Instant> next_named_time(Transaction& tx, const outreach::Proposal& proposal, Instant from) override {
    auto item = ledger_of(tx).named(proposal.subject);
    if (!item || !has_timetable(*item)) return std::nullopt;
    item->schedule.covered_until = std::max(item->schedule.covered_until, from - 1s);
    for (const PlannedReminder& reminder : planned_reminders(tx.person, *item, item->schedule.leads.size() + 1)) {
      if (!reminder.loose) return reminder.at;
    }
    return std::nullopt;
  }

  std::optional<SubjectLabel> label(Transaction& tx, std::string_view subject) override {
    const auto item = ledger_of(tx).named(subject);
    return item ? std::optional(SubjectLabel{item->matter, item->id}) : std::nullopt;
  }
};

}  // namespace

void plan_messages(Transaction& tx) {
  PersonContext& person = tx.person;
  Ledger& ledger = ledger_of(tx);
  for (const auto& [item, action] : ledger.changes) {
    if (item.sends > 0 && (action == Action::closed || action == Action::moved))
      outreach::clear_unconfirmed(person, {item.public_id()});
    if (item.awaits_message()) {
      const auto purpose = purpose_of(person, item);
      outreach::propose(person,
                        {item.public_id(), purpose, *item.due_at, item.lapses_at(), item.has_consent(person.settings)});
      continue;
    }
    if (action == Action::expired && item.stage == Stage::hook && item.sends == 0) {
      outreach::record_decision(person, item.public_id(),
                                person.settings.check_ins ? outreach::Reason::stale : outreach::Reason::no_consent);
    }
    outreach::withdraw(person, item.public_id());
    if (action == Action::closed && !closing_note_waits(item)) publish_closing_note(tx, item);
  }
  trace_changes(ledger);
  ledger.changes.clear();
}

outreach::Draft draft_message(const PersonContext& person, const Item& item) {
  const Strings& forbidden = person.settings.forbidden_emoji;
  Strings lines;
  for (const auto line : lines_of(item.full_text.empty() ? item.matter : item.full_text))
    lines.push_back(outreach::defuse(line, forbidden));
  const std::string matter = with_timetable(person, item, join(lines, "\n"));
  outreach::Draft draft{name(item.kind), item.language, matter, builtin_message(person, item, matter),
                        message_brief(person, item)};
  word_check_in(person, item, draft);
  // A list, a long text or a link goes exactly as it was written, since a model could only damage it.
  if (item.origin == Origin::request && (!item.full_text.empty() || phrase("guard.link").in(matter)))
    draft.brief.clear();
  // Times and counts are Kith's to state, and a nag is not worth a call to the model.
  if (matter != join(lines, "\n")) draft.brief.clear();
  if (is_nag(item)) {
    draft.builtin =
        say_one(item.language, "message.nag", static_cast<uint64_t>(item.schedule.nags_sent), {{"matter", matter}});
    draft.brief.clear();
  }
  // A reminder repeats the user's words, whatever they are. A check-in quotes them only if they pass the guard.
  if (item.origin != Origin::request && !outreach::guard_message(draft.builtin, forbidden).allow) {
    draft.builtin = say(item.language, "message.unnamed");
  }
  return draft;
}

std::shared_ptr<MessageSource> make_message_source() { return std::make_shared<ItemMessages>(); }

}  // namespace kith::followup
