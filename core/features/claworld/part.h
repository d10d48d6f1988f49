#pragma once

#include <mutex>
#include <set>

#include "core/features/claworld/account.h"
#include "core/features/claworld/actions.h"
#include "core/features/claworld/health.h"
#include "core/features/claworld/report.h"
#include "core/features/claworld/service.h"
#include "core/runtime/part.h"

namespace kith::claworld {

class ClaworldPart final : public Part {
 public:
  explicit ClaworldPart(Account configured) : configured_(std::move(configured)) {}
  static ClaworldPart& of(const Runtime& runtime) { return runtime.part<ClaworldPart>("claworld"); }

  Account account(store::Database& db) const { return current_account(db, configured_); }
  Service service(Runtime& runtime) const;

  void hear(Transaction& tx, const Text& message, const Json& turn) override;
  void hear_answer(Transaction& tx, const Text& answer) override;
  std::optional<outreach::Draft> draft(Transaction& tx, const outreach::Proposal& proposal) override;
  void settled(Transaction& tx, const outreach::Proposal& proposal, bool sent) override;
  void returned(Transaction& tx, const outreach::Proposal& proposal) override;
  void stop_messages(Transaction& tx) override;
  std::string status(Transaction& tx) override;
  std::optional<CommandReply> command(Transaction& tx, std::string_view name, std::string_view arguments) override;
  Json overview(const Viewing& viewing) override;
  std::optional<std::string> kind_of(Transaction& tx, std::string_view subject) override {
    return find_report(tx.person, subject) ? std::optional("report") : std::nullopt;
  }
  void examine(Runtime& runtime, bool full, bool fix, Findings& findings) override;
  Json export_files(Runtime& runtime, const std::string& person_id) override;
  void restore_files(Runtime& runtime, const std::string& person_id, const Json& files) override;
  void forget(Runtime& runtime, const std::string& person_id) override;
  void sign_out(store::Database& db, const std::string& person_id) override;

  /// The lanes in which a turn is running. They are not stored, so after a crash every lane is free at once.
  std::set<std::string> busy_lanes;
  std::mutex lanes_mutex;

 private:
  bool serves(Transaction& tx) const { return tx.person.is_owner() && account(tx.person.db).standing == Standing::on; }

  const Account configured_;
};

inline void visit_owner(Runtime& runtime, const std::function<void(PersonContext&)>& work) {
  runtime.transact(std::string(kOwner), [&](Transaction& tx) { work(tx.person); });
}

inline constexpr std::string_view kReportTool = "claworld_report_to_human";
inline constexpr std::string_view kOwnTool = "kith_claworld";

// reports.cc
/// Both steps of a report, in one transaction.
void file_report(PersonContext& person, Report& report);
/// Files a word of Kith's own, at most once a day for each wording.
void file_notice(PersonContext& person, const std::string& entry, bool outage);
/// Takes the report out of the owner's context, and holds back its message if that has not gone yet.
void close_report(PersonContext& person, Report& report);
/// Closes the reports that this action of the owner's answers.
void close_answered_reports(PersonContext& person, const Action& action, const Json& args);
Reply report_to_human(PersonContext& person, const Account& account, const Event& event, const Json& args);
/// Learns from outreach what became of the reports that were handed to the host.
void review_reports(PersonContext& person);
bool reports_paused(const PersonContext& person);
void pause_reports(PersonContext& person, bool paused);

// own_tool.cc. `event` is that of the Management turn which calls, or null for the owner.
Reply run_own_tool(PersonContext& person, const Account& account, const Event* event, const Json& args);
// tools.cc
/// All that a Management turn may call.
Strings management_tools();
/// A tool call of the Management turn for the event. A failure is a result too.
Json act_for_event(Runtime& runtime, int64_t event, const std::string& tool, const Json& args);
// turns.cc
/// Runs the next turn that is due, and says whether there was one.
bool work_once(Runtime& runtime);
// relay.cc
Result<Json> relay_tool(const ToolCall& call);

}  // namespace kith::claworld
