#include "core/outreach/dispatch.h"

#include <array>

#include "core/outreach/boundary_holds.h"
#include "core/outreach/holds.h"
#include "core/outreach/receipts.h"
#include "core/outreach/unconfirmed.h"
#include "core/person/boundaries.h"

namespace kith::outreach {
namespace {

constexpr Minutes kLeaseTime{2};
constexpr std::array<Minutes, 3> kRetryAfter{2min, 10min, 30min};
constexpr std::array<Minutes, 5> kUnclaimedWait{1min, 5min, 20min, 1h, 6h};
constexpr Minutes kGreetingJoinsWithin{90};
constexpr size_t kWeighedAtOnce = 400;
constexpr size_t kRemindersAMessage = 200;
constexpr Days kSendsKept{90};
/// How many jobs in a row the host has run or lost without asking Kith.
constexpr store::Document<size_t> kUnclaimedRuns{"unclaimed_runs"};

std::vector<Proposal> fired(const PersonContext& person) {
  return read_proposals(person.db.query(
      std::string(kProposalColumns) + "INDEXED BY proposals_by_time WHERE consented AND fire_at <= ? AND person = ? "
                                      "ORDER BY fire_at, length(subject), subject LIMIT ?",
      person.now, person.id, kWeighedAtOnce));
}

void set_fire_time(PersonContext& person, const Proposal& proposal, Instant at,
                   const std::optional<std::string>& lease = std::nullopt) {
  person.db.run("UPDATE proposals SET fire_at = ?, lease = ?, failures = ? WHERE person = ? AND subject = ?", at, lease,
                proposal.failures, person.id, proposal.subject);
}

void give_up(PersonContext& person, Proposers& proposers, const Proposal& proposal, Reason reason) {
  record_decision(person, proposal.subject, reason);
  withdraw(person, proposal.subject);
  proposers.settled(proposal, false);
}

/// The message if it may go now. Otherwise it is postponed or given up.
std::optional<DueMessage> weigh(PersonContext& person, Proposers& proposers, const Proposal& proposal) {
  if (const auto hold = hold_until_next_time(person, proposers, proposal)) {
    if (hold->until || hold->reason == Reason::no_consent) {
      record_decision(person, proposal.subject, hold->reason, hold->until);
      set_fire_time(person, proposal, hold->until.value_or(person.now));
    } else {
      give_up(person, proposers, proposal, hold->reason);
    }
    return std::nullopt;
  }
  auto draft = proposers.draft(proposal);
  if (draft && raises_forbidden_subject(person, proposal, *draft)) {
    give_up(person, proposers, proposal, Reason::forbidden_subject);
    return std::nullopt;
  }
  if (draft) return DueMessage{proposal, std::move(*draft)};
  withdraw(person, proposal.subject);
  return std::nullopt;
}

/// Leases a greeting that would otherwise come just before or after the check-in that `lease` holds.
void attach_greeting(PersonContext& person, Proposers& proposers, Lease& lease) {
  const auto near = read_proposals(person.db.query(
      std::string(kProposalColumns) +
          "WHERE person = ? AND purpose = 'greeting' AND consented AND due_at <= ? AND expires_at >= ? ORDER BY due_at",
      person.id, person.now + kGreetingJoinsWithin, person.now));
  for (const Proposal& proposal : near) {
    auto draft = proposers.draft(proposal);
    if (!draft || !draft->salutation || is_unwanted_kind(person, draft->kind)) continue;
    set_fire_time(person, proposal, person.now + kLeaseTime, lease.code);
    lease.messages.push_back({proposal, std::move(*draft)});
    return;
  }
}

Send record_send(PersonContext& person, const std::string& ticket, const std::vector<DueMessage>& messages,
                 std::string text) {
  Send send{
      .at = person.now, .kind = messages[0].draft.kind, .text = std::move(text), .gentle = messages[0].draft.gentle};
  for (const DueMessage& message : messages) send.proposals.push_back(message.proposal);
  person.db.run("DELETE FROM sends WHERE person = ? AND at < ?", person.id, person.now - kSendsKept);
  person.db.run(
      "INSERT INTO sends (person, ticket, at, purpose, kind, text, outcome, proposals) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      person.id, ticket, send.at, messages[0].proposal.purpose, send.kind, send.text, send.outcome,
      Json(send.proposals));
  send.id = person.db.last_id();
  return send;
}

/// Plans another attempt after a failed delivery. Returns whether the feature that proposed it still wants it sent.
bool try_again(PersonContext& person, Proposers& proposers, Proposal& proposal) {
  const Instant again = person.now + kRetryAfter.at(static_cast<size_t>(proposal.failures++));
  record_decision(person, proposal.subject, Reason::failed, again);
  proposers.returned(proposal);
  return person.db.run("UPDATE proposals SET fire_at = ?, failures = ? WHERE person = ? AND subject = ? AND due_at = ?",
                       again, proposal.failures, person.id, proposal.subject, proposal.due_at) > 0;
}

}  // namespace

Lease lease_due(PersonContext& person, Proposers& proposers, const std::string& ticket) {
  Lease lease{.ticket = ticket, .code = person.random.hex(16)};
  person.erase(kUnclaimedRuns);
  // While another job is wording a message, only reminders may join it.
  const bool busy = person.db
                        .value<bool>(
                            "SELECT 1 FROM proposals INDEXED BY proposals_by_time WHERE consented AND fire_at BETWEEN "
                            "? AND ? AND person = ? AND lease IS NOT NULL",
                            person.now + 1s, person.now + kLeaseTime, person.id)
                        .has_value();
  for (const Proposal& proposal : fired(person)) {
    if (lease.messages.size() == kRemindersAMessage) break;
    if ((busy || !lease.messages.empty()) && !is_reminder(proposal.purpose)) {
      set_fire_time(person, proposal, person.now + kLeaseTime);
    } else if (auto message = weigh(person, proposers, proposal)) {
      set_fire_time(person, proposal, person.now + kLeaseTime, lease.code);
      lease.messages.push_back(std::move(*message));
    }
  }
  if (lease.messages.size() == 1 && lease.messages[0].proposal.purpose == Purpose::check_in)
    attach_greeting(person, proposers, lease);
  if (!lease.messages.empty()) lease.question = wording_question(person, lease.messages, proposers.voice());
  return lease;
}

std::optional<Send> hand_over(PersonContext& person, Proposers& proposers, const Lease& lease,
                              const std::optional<std::string>& answer) {
  std::vector<DueMessage> messages;
  for (const DueMessage& held : lease.messages) {
    const auto leased =
        read_proposals(person.db.query(std::string(kProposalColumns) + "WHERE person = ? AND subject = ? AND lease = ?",
                                       person.id, held.proposal.subject, lease.code));
    if (leased.empty()) continue;
    if (&held != &lease.messages.front() && held.proposal.purpose == Purpose::greeting) {
      // An attached greeting shares the check-in's fate. Without the check-in it is due again when the lease ends.
      if (!messages.empty()) messages.push_back(held);
    } else if (auto message = weigh(person, proposers, leased[0])) {
      messages.push_back(std::move(*message));
    }
  }
  if (messages.empty()) return std::nullopt;
  if (answer && model_skips(messages[0], *answer)) {
    give_up(person, proposers, messages[0].proposal, Reason::model_skipped);
    return std::nullopt;
  }
  const auto worded = answer && lease.question
                          ? usable_wording(person, messages[0], *lease.question, *answer, lease.brief)
                          : std::nullopt;
  Send send = record_send(person, lease.ticket, messages, worded ? *worded : builtin_text(person, messages));
  await_confirmation(person, messages);
  for (const DueMessage& message : messages) {
    record_decision(person, message.proposal.subject, Reason::sent);
    withdraw(person, message.proposal.subject);
    proposers.settled(message.proposal, true);
  }
  return send;
}

void report_outcome(PersonContext& person, Proposers& proposers, std::string_view ticket, Outcome outcome) {
  auto send = send_of_ticket(person, ticket);
  if (!send || send->outcome != Outcome::handed) return;
  Outcome recorded = outcome;
  Strings confirmed;
  Strings unconfirmed;
  for (Proposal& proposal : send->proposals) {
    bool seen_to = outcome == Outcome::delivered;
    if (outcome == Outcome::failed && std::cmp_less(proposal.failures, kRetryAfter.size())) {
      seen_to = try_again(person, proposers, proposal);
    } else if (outcome == Outcome::failed) {
      record_decision(person, proposal.subject, Reason::gave_up);
      recorded = Outcome::lost;
    }
    (seen_to ? confirmed : unconfirmed).push_back(proposal.subject);
  }
  if (outcome != Outcome::failed) write_receipts(person, send->proposals, send->at);
  clear_unconfirmed(person, confirmed);
  mark_unconfirmed(person, unconfirmed);
  person.db.run("UPDATE sends SET outcome = ? WHERE id = ?", recorded, send->id);
}

void postpone_unclaimed(PersonContext& person) {
  const auto due = fired(person);
  if (due.empty()) return;
  const auto runs = person.load(kUnclaimedRuns);
  person.save(kUnclaimedRuns, runs + 1);
  const Instant again = person.now + kUnclaimedWait.at(std::min(runs, kUnclaimedWait.size() - 1));
  for (const Proposal& proposal : due) {
    record_decision(person, proposal.subject, Reason::unclaimed, again);
    set_fire_time(person, proposal, again);
  }
}

}  // namespace kith::outreach
