#pragma once

#include <mutex>

#include "core/features/memory/job_input.h"
#include "core/features/memory/mirror.h"
#include "core/runtime/calls.h"

namespace kith::memory {

/// The operator's settings, as `manifest/config/memory.json` describes them.
struct Options {
  MirrorOptions mirror;
  Days episodic_retention{};
  bool auto_recall = true;
  bool ask_model = true;
  bool clean_legacy_sessions = false;
  Days legacy_retention{};
};

/// One person's notebook, with what work outside a transaction needs to know about them.
struct PersonNotes {
  std::string person_id;
  Notebook* notebook = nullptr;
  Instant now;
  Zone zone;
  uint64_t seed = 0;
};

/// What the latest reading was given. Its answer is checked against this inside a transaction, which reads no file.
struct ShownToReading {
  std::vector<StoredNote> notes;
  /// The unread messages, a line each.
  std::string words;
};

/// The profile as the stable block has it, with what it was made from and the time for which it holds.
struct ProfileText {
  std::string text;
  Strings sources;
  Instant from, until = Instant::max();
};

/// What this process knows of a person's cached profile.
struct ProfileState {
  /// The fingerprint that the note files had when the cache last agreed with them.
  std::atomic<uint64_t> fingerprint = UINT64_MAX;
  std::atomic<uint64_t> updates_begun = 0;
  std::atomic<bool> was_loaded = false, has_tagged_notes = false;
  std::atomic<Instant> checked_at = Instant();
  /// Used only inside a transaction, whose lock guards it.
  ProfileText text;
};

/// What all of memory's handlers share: the options, and one notebook for each person. Any thread may use it.
class Service {
 public:
  explicit Service(const Runtime& runtime);

  /// These two touch no file, so they may be called inside a transaction.
  Notebook& notebook_of(const std::string& person_id);
  PersonNotes notes_of(const PersonContext& person);
  /// The same, in a transaction of its own.
  PersonNotes notes_of(Runtime& runtime, const std::string& person_id);
  /// This looks at the file system, so it must be called outside a transaction.
  Result<Mirror> mirror_of(const std::string& person_id) const;
  /// That mirror and the one in the usual folder, which holds what was mirrored before the options changed.
  std::vector<Mirror> all_mirrors_of(const std::string& person_id) const;

  /// Whether a job may show the person's notes to the model. It takes a transaction of its own.
  bool may_ask_model(Runtime& runtime, const std::string& person_id) const;

  void set_shown(const std::string& person_id, ShownToReading shown);
  std::shared_ptr<const ShownToReading> shown_to(const std::string& person_id);
  ProfileState& profile_state(const std::string& person_id);
  JobInput& job_input(const std::string& person_id);

  const Options options;
  /// Where hosts before the SQLite session store kept this agent's transcripts.
  const Path legacy_sessions;

 private:
  const Folders& folders_;
  std::mutex mutex_;
  std::map<std::string, Notebook> notebooks_;
  std::map<std::string, std::shared_ptr<const ShownToReading>> shown_;
  std::map<std::string, ProfileState> profile_states_;
  std::map<std::string, JobInput> job_inputs_;
};

using SharedService = std::shared_ptr<Service>;

/// Registers a tool whose handler also takes the service.
template <typename Args>
void add_tool(Registry& registry, const SharedService& service, const std::string& name,
              Result<Json> (*handler)(Service&, const ToolCall&, const Args&)) {
  registry.add_tool<Args>(
      name, [service, handler](const ToolCall& call, const Args& args) { return handler(*service, call, args); });
}

/// The broken entries as tools and the page show them.
Json problems_json(const std::vector<Problem>& problems);

// Each of these is defined in the file that it is named for.
void register_brief_notes(Registry& registry, const SharedService& service);
void register_facts(Registry& registry, const SharedService& service);
void register_forget_requests(Registry& registry, const SharedService& service);
void register_forgetting(Registry& registry, const SharedService& service);
void register_note_changes(Registry& registry, const SharedService& service);
void register_page(Registry& registry, const SharedService& service);
void register_profile(Registry& registry, const SharedService& service);
void register_checks(Registry& registry, const SharedService& service);
void register_maintenance(Runtime& runtime, const SharedService& service);
void register_note_commands(Registry& registry, const SharedService& service);
void register_personal_files(Registry& registry, const SharedService& service);
void register_recall_tool(Registry& registry, const SharedService& service);
void register_remembering(Registry& registry, const SharedService& service);
void register_transcripts(Registry& registry, const SharedService& service);
void register_turn_notes(Registry& registry, const SharedService& service);

}  // namespace kith::memory
