#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/outreach/proposal.h"

// What is waiting to go, what has gone, and why.
namespace kith::outreach {

enum class Reason {
  sent,
  no_consent,
  quiet_hours,
  asleep,
  resting,
  in_conversation,
  crisis,
  spacing,
  daily_limit,
  yielded,
  stale,
  model_skipped,
  failed,
  gave_up,
  unclaimed,
  fewer_messages,
  paused,
  unwanted_kind,
  unwanted_hours,
  forbidden_subject,
  silence
};
constexpr auto names_of(Reason /*unused*/) {
  return names("sent", "no_consent", "quiet_hours", "asleep", "resting", "in_conversation", "crisis", "spacing",
               "daily_limit", "yielded", "stale", "model_skipped", "failed", "gave_up", "unclaimed", "fewer_messages",
               "paused", "unwanted_kind", "unwanted_hours", "forbidden_subject", "silence");
}

struct Decision {
  std::string subject;
  Instant at;
  Reason reason;
  std::optional<Instant> until;
};

/// `handed` is all that is known until the host reports. `failed` will be tried again; `lost` will not.
enum class Outcome { handed, delivered, uncertain, failed, lost };
constexpr auto names_of(Outcome /*unused*/) { return names("handed", "delivered", "uncertain", "failed", "lost"); }

struct Send {
  int64_t id = 0;
  Instant at;
  std::string kind, text;
  Outcome outcome = Outcome::handed;
  bool answered = false;
  std::vector<Proposal> proposals;
  /// As `Draft::gentle`. It is known when the message is handed over, and is not stored.
  bool gentle = false;
};

/// Proposing again what is already there keeps its hold and its lease.
void propose(PersonContext& person, const Proposal& proposal);
void withdraw(PersonContext& person, std::string_view subject);
void set_consent(PersonContext& person, Purpose purpose, bool consented);
/// Lets held proposals be weighed afresh, after the settings or the rest that held them have changed.
void release_holds(PersonContext& person);
/// Those that are due by `by`, the most urgent first, with or without consent.
std::vector<Proposal> proposals_due(const PersonContext& person, Instant by, size_t limit);
/// The subjects that begin with `prefix`, each with the time at which it will be weighed, in that order.
std::vector<std::pair<std::string, Instant>> subjects_ahead(const PersonContext& person, const std::string& prefix);
/// Reads the columns of `kProposalColumns`.
std::vector<Proposal> read_proposals(store::Rows rows);
inline constexpr std::string_view kProposalColumns =
    "SELECT subject, purpose, due_at, expires_at, consented, failures FROM proposals ";

void record_decision(PersonContext& person, std::string_view subject, Reason reason,
                     std::optional<Instant> until = std::nullopt);
/// The newest first; of every subject if none is given.
std::vector<Decision> decisions(const PersonContext& person, std::string_view subject, size_t limit);

std::vector<Send> recent_sends(const PersonContext& person, size_t limit);
Strings kinds_sent_today(const PersonContext& person, Purpose purpose);
std::optional<Send> send_of_ticket(const PersonContext& person, std::string_view ticket);
void mark_answered(PersonContext& person);

}  // namespace kith::outreach
