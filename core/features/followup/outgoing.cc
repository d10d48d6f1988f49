#include "core/features/followup/outgoing.h"

#include "core/features/followup/lifecycle.h"
#include "core/features/followup/messages.h"
#include "core/features/followup/trace.h"
#include "core/language/phrases.h"
#include "core/outreach/guard.h"
#include "core/outreach/outbox.h"
#include "core/outreach/unconfirmed.h"

namespace kith::followup {
namespace {

outreach::Purpose purpose_of(const Item& item) {
  if (item.origin != Origin::request) return outreach::Purpose::check_in;
  return item.precision <= Precision::part_of_day ? outreach::Purpose::reminder : outreach::Purpose::loose_reminder;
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
      const auto purpose = purpose_of(item);
      outreach::propose(person,
                        {item.public_id(), purpose, *item.due_at, item.lapses_at(), item.has_consent(person.settings)});
      continue;
    }
    if (action == Action::expired && item.stage == Stage::hook && item.sends == 0) {
      outreach::record_decision(person, item.public_id(),
                                person.settings.check_ins ? outreach::Reason::stale : outreach::Reason::no_consent);
    }
    outreach::withdraw(person, item.public_id());
    if (action == Action::closed && (item.closed_as(Closure::answered) || item.closed_as(Closure::said_done))) {
      tx.publish(
          FactLearned{(item.kind == Kind::delegated_task ? item.matter : item.words) + " → " + item.updates.back(),
                      "followup:" + item.public_id(),
                      {"followup"}});
    } else if (action == Action::closed && item.closed_as(Closure::marked_done)) {
      tx.publish(FactLearned{item.matter + " ✓", "followup:" + item.public_id(), {"followup"}});
    }
  }
  trace_changes(ledger);
  ledger.changes.clear();
}

outreach::Draft draft_message(const PersonContext& person, const Item& item) {
  const Strings& forbidden = person.settings.forbidden_emoji;
  Strings lines;
  for (const auto line : lines_of(item.full_text.empty() ? item.matter : item.full_text))
    lines.push_back(outreach::defuse(line, forbidden));
  const std::string matter = join(lines, "\n");
  outreach::Draft draft{name(item.kind), item.language, matter, builtin_message(person, item, matter),
                        message_brief(person, item)};
  // A list, a long text or a link goes exactly as it was written, since a model could only damage it.
  if (item.origin == Origin::request && (!item.full_text.empty() || phrase("guard.link").in(matter)))
    draft.brief.clear();
  // A reminder repeats what the user asked to hear, whatever it is. A check-in quotes only what the guard passes.
  if (item.origin != Origin::request && !outreach::guard_message(draft.builtin, forbidden).allow) {
    draft.builtin = say(item.language, "message.unnamed");
  }
  return draft;
}

std::shared_ptr<MessageSource> make_message_source() { return std::make_shared<ItemMessages>(); }

}  // namespace kith::followup
