#pragma once

#include <mutex>

#include "core/features/memory/mirror.h"
#include "core/runtime/part.h"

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
  std::string person_id;
  memory::Notebook* notebook = nullptr;
  Instant now;
  Zone zone;
  uint64_t seed = 0;
};

class MemoryPart final : public Part {
 public:
  MemoryPart(const Folders& folders, const Json& config);

  void hear(Transaction& tx, const Text& message, const Json& turn) override;
  void hear_answer(Transaction& tx, const Text& answer) override;
  void keep_fact(Transaction& tx, const Fact& fact) override;
  std::optional<CommandReply> command(Transaction& tx, std::string_view name, std::string_view arguments) override;
  Json overview(const Viewing& viewing) override;
  std::optional<Instant> next_upkeep(store::Database& db) override;
  void upkeep(Runtime& runtime) override;
  void examine(Runtime& runtime, bool full, bool fix, Findings& findings) override;
  Json export_files(Runtime& runtime, const std::string& person_id) override;
  void restore_files(Runtime& runtime, const std::string& person_id, const Json& files) override;
  void forget(Runtime& runtime, const std::string& person_id) override;

  MemoryDesk desk(const PersonContext& person);
  MemoryDesk desk(Runtime& runtime, const std::string& person_id);
  Result<memory::Mirror> mirror(const MemoryDesk& desk) const;
  /// Runs one job now, and gives its report.
  Json run_job(Runtime& runtime, const std::string& person_id, memory::Job job, bool dry_run, size_t limit = 0);

  const MemoryOptions options;
  /// Where hosts before the SQLite session store kept this agent's transcripts.
  const Path legacy_sessions;

 private:
  void mirror_turn(PersonContext& person, const char* role, const std::string& text);
  void offer_matches(PersonContext& person, const Text& message);
  void do_job(const MemoryDesk& desk, memory::Job job, memory::Run& run, bool dry_run) const;

  std::mutex mutex_;
  std::map<std::string, memory::Notebook> notebooks_;
  /// The workspace held something to look after when Kith started.
  const bool found_work_;
};

/// Has the job run at its first regular time after `after`, or sooner if it already is to.
void plan_memory_job(const PersonContext& person, memory::Job job, Instant after, Instant since);
/// Has every job run, since a note with this time was written.
void plan_memory_jobs(const PersonContext& person, Instant since);

/// The number of the turn in which the user was last asked whether to search transcripts.
inline constexpr std::string_view kLookupOffered = "memory.lookup_offered";

Json problems_json(const std::vector<memory::Problem>& problems);
Result<Json> maintain_tool(const ToolCall& call);
Result<Json> revise_tool(const ToolCall& call);

}  // namespace kith
