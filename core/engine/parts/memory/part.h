#pragma once

#include <mutex>

#include "core/engine/tools.h"
#include "core/memory/mirror.h"

namespace kith {

/// `manifest/config/memory.json`.
struct MemoryOptions {
  memory::MirrorOptions mirror;
  Days episodic_retention{};
  bool auto_recall = true;
  bool ask_model = true;
  bool clean_legacy_sessions = false;
  Days legacy_retention{};
};

/// What work outside a transaction needs to know of a person.
struct MemoryDesk {
  std::string person;
  memory::Notebook* notebook = nullptr;
  Instant now;
  Zone zone;
  uint64_t seed = 0;
};

class MemoryPart final : public Part {
 public:
  MemoryPart(const Places& places, const Json& config);

  void hear(Visit& visit, const Text& message, const Json& turn) override;
  void hear_answer(Visit& visit, const Text& answer) override;
  void keep_fact(Visit& visit, const Fact& fact) override;
  std::optional<CommandReply> command(Visit& visit, std::string_view name, std::string_view arguments) override;
  Json overview(const Viewing& viewing) override;
  std::optional<Instant> next_upkeep(store::Database& db) override;
  void upkeep(Engine& engine) override;
  void examine(Engine& engine, bool full, bool fix, Findings& findings) override;
  Json export_files(Engine& engine, const std::string& person) override;
  void restore_files(Engine& engine, const std::string& person, const Json& files) override;
  void forget(Engine& engine, const std::string& person) override;

  MemoryDesk desk(const Scene& scene);
  MemoryDesk desk(Engine& engine, const std::string& person);
  Result<memory::Mirror> mirror(const MemoryDesk& desk) const;
  /// Runs one job now, and gives its report.
  Json run_job(Engine& engine, const std::string& person, memory::Job job, bool dry_run, size_t limit = 0);

  const MemoryOptions options;
  /// Where hosts before the SQLite session store kept this agent's transcripts.
  const Path legacy_sessions;

 private:
  void mirror_turn(Scene& scene, const char* role, const std::string& text);
  void offer_matches(Scene& scene, const Text& message);
  void do_job(const MemoryDesk& desk, memory::Job job, memory::Run& run, bool dry_run) const;

  std::mutex mutex_;
  std::map<std::string, memory::Notebook> notebooks_;
  /// The workspace held something to look after when Kith started.
  const bool found_work_;
};

/// Has the job run at its first regular time after `after`, or sooner if it already is to.
void plan_memory_job(const Scene& scene, memory::Job job, Instant after, Instant since);
/// Has every job run, since a note with this time was written.
void plan_memory_jobs(const Scene& scene, Instant since);

/// The number of the turn in which the user was last asked whether to search transcripts.
inline constexpr std::string_view kLookupOffered = "memory.lookup_offered";

Json problems_json(const std::vector<memory::Problem>& problems);
Result<Json> maintain_tool(const Call& call);
Result<Json> revise_tool(const Call& call);

}  // namespace kith
