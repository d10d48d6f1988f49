#include "core/outreach/outbox.h"

#include "core/base/memo.h"
#include "core/base/resources.h"

namespace kith::outreach {
namespace {

constexpr int kDecisionsKept = 500;
constexpr std::string_view kSendColumns = "SELECT id, at, kind, text, outcome, answered, proposals FROM sends ";

std::vector<Send> read_sends(store::Rows rows) {
  // Every turn reads the latest few.
  static const auto& parsed = keep(Memo<std::vector<Proposal>>(32, 1000));
  std::vector<Send> sends;
  while (rows.next()) {
    auto proposals = parsed.of(rows.text(6), [&] { return rows.get<Json>(6).get<std::vector<Proposal>>(); });
    sends.push_back({rows.get<int64_t>(0), rows.get<Instant>(1), rows.get<std::string>(2), rows.get<std::string>(3),
                     rows.get<Outcome>(4), rows.get<bool>(5), std::move(proposals)});
  }
  return sends;
}

}  // namespace

void propose(PersonContext& person, const Proposal& proposal) {
  person.db.run(
      "INSERT INTO proposals (person, subject, purpose, due_at, fire_at, expires_at, consented) "
      "VALUES (?1, ?2, ?3, ?4, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET purpose = ?3, due_at = ?4, fire_at = ?4, "
      "expires_at = ?5, consented = ?6, lease = NULL, failures = 0 WHERE due_at != ?4 OR purpose != ?3",
      person.id, proposal.subject, proposal.purpose, proposal.due_at, proposal.expires_at, proposal.consented);
}

void withdraw(PersonContext& person, std::string_view subject) {
  person.db.run("DELETE FROM proposals WHERE person = ? AND subject = ?", person.id, subject);
}

void set_consent(PersonContext& person, Purpose purpose, bool consented) {
  person.db.run("UPDATE proposals SET consented = ?1 WHERE person = ?2 AND purpose = ?3 AND consented != ?1", consented,
                person.id, purpose);
}

void release_holds(PersonContext& person) {
  person.db.run(
      "UPDATE proposals SET fire_at = max(due_at, ?1) WHERE person = ?2 AND fire_at > max(due_at, ?1) AND lease IS "
      "NULL AND failures = 0",
      person.now, person.id);
}

std::vector<Proposal> read_proposals(store::Rows rows) {
  std::vector<Proposal> found;
  while (rows.next()) {
    found.push_back({rows.get<std::string>(0), rows.get<Purpose>(1), rows.get<Instant>(2),
                     rows.get<std::optional<Instant>>(3), rows.get<bool>(4), rows.get<int>(5)});
  }
  std::stable_sort(found.begin(), found.end(), [](const Proposal& a, const Proposal& b) {
    return std::max(a.purpose, Purpose::loose_reminder) < std::max(b.purpose, Purpose::loose_reminder);
  });
  return found;
}

std::vector<Proposal> proposals_due(const PersonContext& person, Instant by, size_t limit) {
  return read_proposals(
      person.db.query(std::string(kProposalColumns) + "WHERE person = ? AND due_at <= ? ORDER BY due_at LIMIT ?",
                      person.id, by, limit));
}

std::vector<std::pair<std::string, Instant>> subjects_ahead(const PersonContext& person, const std::string& prefix) {
  std::vector<std::pair<std::string, Instant>> ahead;
  auto rows = person.db.query(
      "SELECT subject, fire_at FROM proposals WHERE person = ?1 AND subject >= ?2 AND subject < ?2 || char(127) ORDER "
      "BY fire_at",
      person.id, prefix);
  while (rows.next()) ahead.emplace_back(rows.text(0), rows.get<Instant>(1));
  return ahead;
}

void record_decision(PersonContext& person, std::string_view subject, Reason reason, std::optional<Instant> until) {
  person.db.run("INSERT INTO decisions (person, subject, at, reason, until) VALUES (?, ?, ?, ?, ?)", person.id, subject,
                person.now, reason, until);
  person.db.run(
      "DELETE FROM decisions WHERE person = ?1 AND id <= (SELECT id FROM decisions WHERE person = ?1 ORDER BY id DESC "
      "LIMIT 1 OFFSET ?2)",
      person.id, kDecisionsKept);
}

std::vector<Decision> decisions(const PersonContext& person, std::string_view subject, size_t limit) {
  std::vector<Decision> found;
  auto rows = person.db.query(
      "SELECT subject, at, reason, until FROM decisions WHERE person = ?1 AND ?2 IN ('', subject) ORDER BY id DESC "
      "LIMIT ?3",
      person.id, subject, limit);
  while (rows.next()) {
    found.push_back(
        {rows.get<std::string>(0), rows.get<Instant>(1), rows.get<Reason>(2), rows.get<std::optional<Instant>>(3)});
  }
  return found;
}

std::vector<Send> recent_sends(const PersonContext& person, size_t limit) {
  return read_sends(person.db.query(std::string(kSendColumns) + "WHERE person = ? ORDER BY at DESC, id DESC LIMIT ?",
                                    person.id, limit));
}

Strings kinds_sent_today(const PersonContext& person, Purpose purpose) {
  return person.db.column<std::string>("SELECT kind FROM sends WHERE person = ? AND at >= ? AND purpose = ?", person.id,
                                       person.zone().instant(person.today()), purpose);
}

std::optional<Send> send_of_ticket(const PersonContext& person, std::string_view ticket) {
  auto sends = read_sends(person.db.query(
      std::string(kSendColumns) + "WHERE ticket = ? AND +person = ? ORDER BY id DESC LIMIT 1", ticket, person.id));
  return sends.empty() ? std::nullopt : std::optional(std::move(sends.front()));
}

void mark_answered(PersonContext& person) {
  person.db.run("UPDATE sends SET answered = 1 WHERE person = ? AND at >= ? AND NOT answered", person.id,
                person.presence.spoke_at.value_or(Instant()));
}

}  // namespace kith::outreach
