#pragma once

#include "core/runtime/calls.h"

// The former interface of a feature. It serves those that do not yet register themselves with the `Registry`.
namespace kith {

using ToolFunction = Result<Json> (*)(const ToolCall&);
using ToolFunctions = std::map<std::string, ToolFunction>;
using Fact = FactLearned;
inline std::string words_of(const CommandReply& reply) { return reply_text(reply); }

struct Viewing : PageRequest {
  Json args;
};

class Part : public MessageSource, public BackgroundWork, public PersonalFiles {
 public:
  virtual bool obey(Transaction&, const Text&) { return false; }
  virtual void hear(Transaction&, const Text&, const Json&) {}
  virtual void hear_answer(Transaction&, const Text&) {}
  virtual void start_session(Transaction&) {}
  virtual void keep_fact(Transaction&, const Fact&) {}
  virtual void settings_changed(Transaction&) {}
  virtual std::optional<CommandReply> command(Transaction&, std::string_view, std::string_view) { return {}; }
  virtual Json overview(const Viewing& viewing) = 0;
  virtual std::string status(Transaction&) { return {}; }
  virtual std::string stable_context(Transaction&) { return {}; }
  virtual std::string voice(Transaction&) { return {}; }
  std::optional<outreach::Draft> draft(Transaction&, const outreach::Proposal&) override { return {}; }
  virtual std::optional<std::string> kind_of(Transaction&, std::string_view) { return {}; }
  void settled(Transaction&, const outreach::Proposal&, bool) override {}
  void returned(Transaction&, const outreach::Proposal&) override {}
  virtual void stop_messages(Transaction&) {}
  virtual std::string farewell(Transaction&) { return {}; }
  virtual std::optional<Instant> next_upkeep(store::Database&) { return {}; }
  virtual void upkeep(Runtime&) {}
  virtual void examine(Runtime&, bool, bool, Findings&) {}
  Json export_files(Runtime&, const std::string&) override { return {}; }
  void restore_files(Runtime&, const std::string&, const Json&) override {}
  virtual void forget(Runtime&, const std::string&) {}
  virtual void sign_out(store::Database&, const std::string&) {}

  std::optional<SubjectLabel> label(Transaction& tx, std::string_view subject) override {
    const auto kind = kind_of(tx, subject);
    return kind ? std::optional(SubjectLabel{tx.person.say("page.kind." + *kind)}) : std::nullopt;
  }
  std::optional<Instant> next_due(store::Database& db) override { return next_upkeep(db); }
  void run(Runtime& runtime) override { upkeep(runtime); }
  void remove_files(Runtime& runtime, const std::string& person_id) override { forget(runtime, person_id); }
};

void register_tools(Registry& registry, const ToolFunctions& tools);
void register_part(Runtime& runtime, const std::string& name, const std::shared_ptr<Part>& part,
                   const Strings& commands);

}  // namespace kith
