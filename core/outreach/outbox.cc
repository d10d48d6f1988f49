#include "core/outreach/outbox.h"

namespace kith::outreach {
namespace {

constexpr int kDecisionsKept = 500;
constexpr std::string_view kSendColumns = "SELECT id, at, kind, text, outcome, answered, proposals FROM sends ";

std::vector<Send> read_sends(store::Rows rows) {
  std::vector<Send> sends;
  while (rows.next()) {
    sends.push_back({rows.get<int64_t>(0), rows.get<Instant>(1), rows.get<std::string>(2), rows.get<std::string>(3),
                     rows.get<Outcome>(4), rows.get<bool>(5), rows.get<Json>(6).get<std::vector<Proposal>>()});
  }
  return sends;
}

}  // namespace

void propose(Scene& scene, const Proposal& proposal) {
  scene.db.run(
      "INSERT INTO proposals (person, subject, purpose, due_at, fire_at, expires_at, consented) "
      "VALUES (?1, ?2, ?3, ?4, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET purpose = ?3, due_at = ?4, fire_at = ?4, "
      "expires_at = ?5, consented = ?6, lease = NULL, failures = 0 WHERE due_at != ?4 OR purpose != ?3",
      scene.person, proposal.subject, proposal.purpose, proposal.due_at, proposal.expires_at, proposal.consented);
}

void withdraw(Scene& scene, std::string_view subject) {
  scene.db.run("DELETE FROM proposals WHERE person = ? AND subject = ?", scene.person, subject);
}

void set_consent(Scene& scene, Purpose purpose, bool consented) {
  scene.db.run("UPDATE proposals SET consented = ?1 WHERE person = ?2 AND purpose = ?3 AND consented != ?1", consented,
               scene.person, purpose);
}

void release_holds(Scene& scene) {
  scene.db.run(
      "UPDATE proposals SET fire_at = max(due_at, ?1) WHERE person = ?2 AND fire_at > max(due_at, ?1) AND lease IS "
      "NULL AND failures = 0",
      scene.now, scene.person);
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

std::vector<Proposal> proposals_due(const Scene& scene, Instant by, size_t limit) {
  return read_proposals(
      scene.db.query(std::string(kProposalColumns) + "WHERE person = ? AND due_at <= ? ORDER BY due_at LIMIT ?",
                     scene.person, by, limit));
}

std::vector<std::pair<std::string, Instant>> subjects_ahead(const Scene& scene, const std::string& prefix) {
  std::vector<std::pair<std::string, Instant>> ahead;
  auto rows = scene.db.query(
      "SELECT subject, fire_at FROM proposals WHERE person = ?1 AND subject >= ?2 AND subject < ?2 || char(127) ORDER "
      "BY fire_at",
      scene.person, prefix);
  while (rows.next()) ahead.emplace_back(rows.text(0), rows.get<Instant>(1));
  return ahead;
}

void record_decision(Scene& scene, std::string_view subject, Reason reason, std::optional<Instant> until) {
  scene.db.run("INSERT INTO decisions (person, subject, at, reason, until) VALUES (?, ?, ?, ?, ?)", scene.person,
               subject, scene.now, reason, until);
  scene.db.run(
      "DELETE FROM decisions WHERE person = ?1 AND id <= (SELECT id FROM decisions WHERE person = ?1 ORDER BY id DESC "
      "LIMIT 1 OFFSET ?2)",
      scene.person, kDecisionsKept);
}

std::vector<Decision> decisions(const Scene& scene, std::string_view subject, size_t limit) {
  std::vector<Decision> found;
  auto rows = scene.db.query(
      "SELECT subject, at, reason, until FROM decisions WHERE person = ?1 AND ?2 IN ('', subject) ORDER BY id DESC "
      "LIMIT ?3",
      scene.person, subject, limit);
  while (rows.next()) {
    found.push_back(
        {rows.get<std::string>(0), rows.get<Instant>(1), rows.get<Reason>(2), rows.get<std::optional<Instant>>(3)});
  }
  return found;
}

std::vector<Send> recent_sends(const Scene& scene, size_t limit) {
  return read_sends(scene.db.query(std::string(kSendColumns) + "WHERE person = ? ORDER BY at DESC, id DESC LIMIT ?",
                                   scene.person, limit));
}

Strings kinds_sent_today(const Scene& scene, Purpose purpose) {
  return scene.db.column<std::string>("SELECT kind FROM sends WHERE person = ? AND at >= ? AND purpose = ?",
                                      scene.person, scene.zone().instant(scene.today()), purpose);
}

std::optional<Send> send_of_ticket(const Scene& scene, std::string_view ticket) {
  auto sends = read_sends(scene.db.query(
      std::string(kSendColumns) + "WHERE ticket = ? AND +person = ? ORDER BY id DESC LIMIT 1", ticket, scene.person));
  return sends.empty() ? std::nullopt : std::optional(std::move(sends.front()));
}

void mark_answered(Scene& scene) {
  scene.db.run("UPDATE sends SET answered = 1 WHERE person = ? AND at >= ? AND NOT answered", scene.person,
               scene.presence.spoke_at.value_or(Instant()));
}

}  // namespace kith::outreach
