#pragma once

#include <mutex>
#include <set>

#include "core/claworld/account.h"
#include "core/claworld/actions.h"
#include "core/claworld/health.h"
#include "core/claworld/report.h"
#include "core/claworld/service.h"
#include "core/engine/tools.h"

namespace kith::claworld {

class ClaworldPart final : public Part {
 public:
  explicit ClaworldPart(Account configured) : configured_(std::move(configured)) {}
  static ClaworldPart& of(const Engine& engine) { return engine.part<ClaworldPart>("claworld"); }

  Account account(store::Database& db) const { return current_account(db, configured_); }
  Service service(Engine& engine) const;

  void hear(Visit& visit, const Text& message, const Json& turn) override;
  void hear_answer(Visit& visit, const Text& answer) override;
  std::optional<outreach::Draft> draft(Visit& visit, const outreach::Proposal& proposal) override;
  void settled(Visit& visit, const outreach::Proposal& proposal, bool sent) override;
  void returned(Visit& visit, const outreach::Proposal& proposal) override;
  void stop_messages(Visit& visit) override;
  std::string status(Visit& visit) override;
  std::optional<CommandReply> command(Visit& visit, std::string_view name, std::string_view arguments) override;
  Json overview(const Viewing& viewing) override;
  std::optional<std::string> kind_of(Visit& visit, std::string_view subject) override {
    return find_report(visit.scene, subject) ? std::optional("report") : std::nullopt;
  }
  void examine(Engine& engine, bool full, bool fix, Findings& findings) override;
  Json export_files(Engine& engine, const std::string& person) override;
  void restore_files(Engine& engine, const std::string& person, const Json& files) override;
  void forget(Engine& engine, const std::string& person) override;
  void sign_out(store::Database& db, const std::string& person) override;

  /// The lanes in which a turn is running. They are not stored, so after a crash every lane is free at once.
  std::set<std::string> busy_lanes;
  std::mutex lanes_mutex;

 private:
  bool serves(Visit& visit) const { return visit.scene.is_owner() && account(visit.scene.db).standing == Standing::on; }

  const Account configured_;
};

inline void visit_owner(Engine& engine, const std::function<void(Scene&)>& work) {
  engine.visit(std::string(kOwner), [&](Visit& visit) { work(visit.scene); });
}

inline constexpr std::string_view kReportTool = "claworld_report_to_human";
inline constexpr std::string_view kOwnTool = "kith_claworld";

// reports.cc
/// Both steps of a report, in one transaction.
void file_report(Scene& scene, Report& report);
/// Files a word of Kith's own, at most once a day for each wording.
void file_notice(Scene& scene, const std::string& entry, bool outage);
/// Takes the report out of the owner's context, and holds back its message if that has not gone yet.
void close_report(Scene& scene, Report& report);
/// Closes the reports that this action of the owner's answers.
void close_answered_reports(Scene& scene, const Action& action, const Json& args);
Reply report_to_human(Scene& scene, const Account& account, const Event& event, const Json& args);
/// Learns from outreach what became of the reports that were handed to the host.
void review_reports(Scene& scene);
bool reports_paused(const Scene& scene);
void pause_reports(Scene& scene, bool paused);

// own_tool.cc. `event` is that of the Management turn which calls, or null for the owner.
Reply run_own_tool(Scene& scene, const Account& account, const Event* event, const Json& args);
// tools.cc
/// All that a Management turn may call.
Strings management_tools();
/// A tool call of the Management turn for the event. A failure is a result too.
Json act_for_event(Engine& engine, int64_t event, const std::string& tool, const Json& args);
// turns.cc
/// Runs the next turn that is due, and says whether there was one.
bool work_once(Engine& engine);
// relay.cc
Result<Json> relay_tool(const Call& call);

}  // namespace kith::claworld
