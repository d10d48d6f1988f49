#include "core/outreach/dispatch.h"

#include <array>

#include "core/outreach/holds.h"
#include "core/outreach/receipts.h"
#include "core/outreach/unconfirmed.h"

namespace kith::outreach {
namespace {

constexpr Minutes kLease{2};
constexpr std::array<Minutes, 3> kRetryAfter{2min, 10min, 30min};
constexpr std::array<Minutes, 5> kUnclaimedWait{1min, 5min, 20min, 1h, 6h};
constexpr size_t kWeighedAtOnce = 400;
constexpr size_t kRemindersAMessage = 200;
constexpr Days kSendsKept{90};

std::vector<Proposal> fired(const Scene& scene) {
  return read_proposals(scene.db.query(
      std::string(kProposalColumns) + "INDEXED BY proposals_by_time WHERE consented AND fire_at <= ? AND person = ? "
                                      "ORDER BY fire_at, length(subject), subject LIMIT ?",
      scene.now, scene.person, kWeighedAtOnce));
}

void set_fire_time(Scene& scene, const Proposal& proposal, Instant at,
                   const std::optional<std::string>& lease = std::nullopt) {
  scene.db.run("UPDATE proposals SET fire_at = ?, lease = ?, failures = ? WHERE person = ? AND subject = ?", at, lease,
               proposal.failures, scene.person, proposal.subject);
}

void give_up(Scene& scene, Proposers& proposers, const Proposal& proposal, Reason reason) {
  record_decision(scene, proposal.subject, reason);
  withdraw(scene, proposal.subject);
  proposers.settled(proposal, false);
}

/// The piece if it may go now. Otherwise it is postponed or given up.
std::optional<Piece> weigh(Scene& scene, Proposers& proposers, const Proposal& proposal) {
  if (const auto hold = find_hold(scene, proposal)) {
    if (hold->until || hold->reason == Reason::no_consent) {
      record_decision(scene, proposal.subject, hold->reason, hold->until);
      set_fire_time(scene, proposal, hold->until.value_or(scene.now));
    } else {
      give_up(scene, proposers, proposal, hold->reason);
    }
    return std::nullopt;
  }
  if (auto draft = proposers.draft(proposal)) return Piece{proposal, std::move(*draft)};
  withdraw(scene, proposal.subject);
  return std::nullopt;
}

Send record_send(Scene& scene, const std::string& ticket, const std::vector<Piece>& pieces, std::string text) {
  Send send{.at = scene.now, .kind = pieces[0].draft.kind, .text = std::move(text)};
  for (const Piece& piece : pieces) send.proposals.push_back(piece.proposal);
  scene.db.run("DELETE FROM sends WHERE person = ? AND at < ?", scene.person, scene.now - kSendsKept);
  scene.db.run(
      "INSERT INTO sends (person, ticket, at, purpose, kind, text, outcome, proposals) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
      scene.person, ticket, send.at, pieces[0].proposal.purpose, send.kind, send.text, send.outcome,
      Json(send.proposals));
  send.id = scene.db.last_id();
  return send;
}

/// Returns whether its proposer still wants it sent.
bool try_again(Scene& scene, Proposers& proposers, Proposal& proposal) {
  const Instant again = scene.now + kRetryAfter.at(static_cast<size_t>(proposal.failures++));
  record_decision(scene, proposal.subject, Reason::failed, again);
  proposers.returned(proposal);
  return scene.db.run("UPDATE proposals SET fire_at = ?, failures = ? WHERE person = ? AND subject = ? AND due_at = ?",
                      again, proposal.failures, scene.person, proposal.subject, proposal.due_at) > 0;
}

}  // namespace

Claim claim_due(Scene& scene, Proposers& proposers, const std::string& ticket) {
  Claim claim{.ticket = ticket, .lease = scene.random.hex(16)};
  scene.save("unclaimed_runs", nullptr);
  // While another job is wording a message, only reminders may join it.
  const bool busy = scene.db
                        .value<bool>(
                            "SELECT 1 FROM proposals INDEXED BY proposals_by_time WHERE consented AND fire_at BETWEEN "
                            "? AND ? AND person = ? AND lease IS NOT NULL",
                            scene.now + 1s, scene.now + kLease, scene.person)
                        .has_value();
  for (const Proposal& proposal : fired(scene)) {
    if (claim.pieces.size() == kRemindersAMessage) break;
    if ((busy || !claim.pieces.empty()) && !is_reminder(proposal.purpose)) {
      set_fire_time(scene, proposal, scene.now + kLease);
    } else if (auto piece = weigh(scene, proposers, proposal)) {
      set_fire_time(scene, proposal, scene.now + kLease, claim.lease);
      claim.pieces.push_back(std::move(*piece));
    }
  }
  if (!claim.pieces.empty()) claim.question = wording_question(scene, claim.pieces, proposers.voice());
  return claim;
}

std::optional<Send> hand_over(Scene& scene, Proposers& proposers, const Claim& claim,
                              const std::optional<std::string>& answer) {
  std::vector<Piece> pieces;
  for (const Piece& claimed : claim.pieces) {
    const auto leased =
        read_proposals(scene.db.query(std::string(kProposalColumns) + "WHERE person = ? AND subject = ? AND lease = ?",
                                      scene.person, claimed.proposal.subject, claim.lease));
    if (leased.empty()) continue;
    if (auto piece = weigh(scene, proposers, leased[0])) pieces.push_back(std::move(*piece));
  }
  if (pieces.empty()) return std::nullopt;
  if (answer && model_skips(pieces[0], *answer)) {
    give_up(scene, proposers, pieces[0].proposal, Reason::model_skipped);
    return std::nullopt;
  }
  const auto worded = answer ? usable_wording(scene, pieces[0], *answer) : std::nullopt;
  const Send send = record_send(scene, claim.ticket, pieces, worded ? *worded : builtin_text(scene, pieces));
  await_confirmation(scene, pieces);
  for (const Piece& piece : pieces) {
    record_decision(scene, piece.proposal.subject, Reason::sent);
    withdraw(scene, piece.proposal.subject);
    proposers.settled(piece.proposal, true);
  }
  return send;
}

void report_outcome(Scene& scene, Proposers& proposers, std::string_view ticket, Outcome outcome) {
  auto send = send_of_ticket(scene, ticket);
  if (!send || send->outcome != Outcome::handed) return;
  Outcome recorded = outcome;
  Strings sure;
  Strings doubtful;
  for (Proposal& proposal : send->proposals) {
    bool seen_to = outcome == Outcome::delivered;
    if (outcome == Outcome::failed && std::cmp_less(proposal.failures, kRetryAfter.size())) {
      seen_to = try_again(scene, proposers, proposal);
    } else if (outcome == Outcome::failed) {
      record_decision(scene, proposal.subject, Reason::gave_up);
      recorded = Outcome::lost;
    }
    (seen_to ? sure : doubtful).push_back(proposal.subject);
  }
  if (outcome != Outcome::failed) write_receipts(scene, send->proposals, send->at);
  end_doubt(scene, sure);
  doubt_delivery(scene, doubtful);
  scene.db.run("UPDATE sends SET outcome = ? WHERE id = ?", recorded, send->id);
}

void postpone_unclaimed(Scene& scene) {
  const auto due = fired(scene);
  if (due.empty()) return;
  const auto runs = scene.load_as<size_t>("unclaimed_runs");
  scene.save("unclaimed_runs", runs + 1);
  const Instant again = scene.now + kUnclaimedWait.at(std::min(runs, kUnclaimedWait.size() - 1));
  for (const Proposal& proposal : due) {
    record_decision(scene, proposal.subject, Reason::unclaimed, again);
    set_fire_time(scene, proposal, again);
  }
}

}  // namespace kith::outreach
