#include "core/features/claworld/feature.h"

#include "core/features/claworld/doctor.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/overview.h"
#include "core/features/claworld/relay.h"
#include "core/features/claworld/reporting.h"
#include "core/features/claworld/tools.h"
#include "core/outreach/outbox.h"

namespace kith::claworld {
namespace {

/// Gives outreach the reports to the owner, and records what became of each.
class ReportMessages final : public MessageSource {
 public:
  explicit ReportMessages(std::shared_ptr<Client> client) : client_(std::move(client)) {}

  std::optional<outreach::Draft> draft(Transaction& tx, const outreach::Proposal& proposal) override {
    const auto report = client_->serves(tx.person) ? find_report(tx.person, proposal.subject) : std::nullopt;
    if (!report || is_on_forbidden_subject(tx.person, *report)) return std::nullopt;
    return outreach::Draft{"report", tx.person.presence.language, report->text, report->text};
  }

  void settled(Transaction& tx, const outreach::Proposal& proposal, bool sent) override {
    if (auto report = find_report(tx.person, proposal.subject))
      move_report(tx.person, *report, sent ? ReportStage::handed : ReportStage::undelivered);
  }

  void returned(Transaction& tx, const outreach::Proposal& proposal) override {
    auto report = find_report(tx.person, proposal.subject);
    if (!report || report->closed) return;
    outreach::Proposal again = proposal;
    again.consented = !reports_paused(tx.person);
    outreach::propose(tx.person, again);
    move_report(tx.person, *report, ReportStage::undelivered);
  }

  std::optional<SubjectLabel> label(Transaction& tx, std::string_view subject) override {
    if (!find_report(tx.person, subject)) return std::nullopt;
    return SubjectLabel{tx.person.say("page.kind.report")};
  }

 private:
  std::shared_ptr<Client> client_;
};

/// Exports, restores and removes the owner's `.claworld/`.
class ExportedFolder final : public PersonalFiles {
 public:
  explicit ExportedFolder(std::shared_ptr<Client> client) : client_(std::move(client)) {}

  Json export_files(Runtime& runtime, const std::string& person_id) override {
    return is_kiths(person_id) ? Folder(runtime.folders().workspace).pack() : Json();
  }
  void restore_files(Runtime& runtime, const std::string& person_id, const Json& files) override {
    if (person_id == kOwner && files.is_object() && !is_standing_down())
      Folder(runtime.folders().workspace).unpack(files);
  }
  void remove_files(Runtime& runtime, const std::string& person_id) override {
    if (is_kiths(person_id)) Folder(runtime.folders().workspace).erase();
  }

 private:
  bool is_standing_down() const { return client_->service().account.availability == Availability::standing_down; }

  /// The folder belongs to the official plugin if that is enabled, or if Kith has never written there.
  bool is_kiths(const std::string& person_id) const {
    bool used = false;
    if (person_id == kOwner) with_owner(client_->runtime, [&](PersonContext& person) { used = folder_used(person); });
    return used && !is_standing_down();
  }

  std::shared_ptr<Client> client_;
};

void subscribe_to_events(Registry& registry, const std::shared_ptr<Client>& client) {
  registry.subscribe<UserMessage>([client](Transaction& tx, const UserMessage& message) {
    if (!client->serves(tx.person) || message.outcome.crisis) return;
    review_reports(tx.person);
    note_reports(tx.person, message.text);
  });
  registry.subscribe<AgentReply>([client](Transaction& tx, const AgentReply& reply) {
    if (!client->serves(tx.person)) return;
    for (Report& report : reports_passed_on(tx.person, reply.text)) {
      outreach::withdraw(tx.person, report.id);
      move_report(tx.person, report, ReportStage::notified);
    }
  });
  registry.subscribe<MessagesStopped>([client](Transaction& tx, const MessagesStopped& /*event*/) {
    if (client->serves(tx.person)) pause_reports(tx.person, true);
  });
  registry.subscribe<PersonForgotten>([](Transaction& tx, const PersonForgotten& /*event*/) {
    if (tx.person.is_owner()) forget_identity(tx.person.db);
  });
}

}  // namespace

void register_feature(Runtime& runtime) {
  const auto client = std::make_shared<Client>(runtime);
  Registry& registry = runtime.registry();
  subscribe_to_events(registry, client);
  add_tools(client);
  add_relay_tool(client);
  registry.commands["/care claworld"] = in_transaction(
      [client](Transaction& tx, std::string_view arguments) { return claworld_command(*client, tx, arguments); });
  registry.page_sections["claworld"] = [client](const PageRequest& request) { return claworld_page(*client, request); };
  registry.status_lines.emplace_back([client](Transaction& tx) { return status_line(*client, tx.person); });
  registry.health_checks.emplace_back([client](Runtime& /*runtime*/, DoctorOptions /*options*/, Findings& findings) {
    examine_claworld(*client, findings);
  });
  registry.message_sources.push_back(std::make_shared<ReportMessages>(client));
  registry.personal_files["claworld"] = std::make_shared<ExportedFolder>(client);
}

}  // namespace kith::claworld
