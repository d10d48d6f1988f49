#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/followup/ledger.h"
#include "core/outreach/proposal.h"

namespace kith {

class Engine;
class Findings;
class Visit;
struct Call;

using ToolFunction = Result<Json> (*)(const Call&);
using ToolFunctions = std::map<std::string, ToolFunction>;

/// The reply to a chat command. An error is a reply too: it says why nothing was done.
using CommandReply = Result<std::string>;
inline std::string words_of(const CommandReply& reply) { return reply ? *reply : reply.error().message; }

/// What the page asks to see. `args` are those of `kith_overview`.
struct Viewing {
  Engine& engine;
  std::string person;
  const Json& args;

  /// What `read` gives, in the page's language. Nothing that it changes is kept.
  Json look(const std::function<Json(Visit&)>& read) const;
};

/// Something about a person that is worth keeping beyond the part that learnt it.
struct Fact {
  std::string text;
  /// Such as `followup:kith_12`.
  std::string source;
  Strings tags;
  /// True of them from now on, as against something that happened.
  bool lasting = false;
};

/// A capability beside follow-ups. Its rules live in its own folder of `core/`; its subclass here, in
/// `core/engine/parts/`, only joins them to turns, outreach and the host.
///
/// A function that takes a `Visit` or a database runs inside the engine's transaction and must not call the host. One
/// that takes the `Engine` runs with nothing locked, on any thread.
// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
class Part {
 public:
  virtual ~Part() = default;

  /// A message of the user's that is a command in plain words. True keeps it from being read as anything else.
  virtual bool obey(Visit& visit, const Text& message) { return false; }
  /// Every message of the user's, after follow-ups have read it. `turn` is the result of `intercept_message`, and
  /// `presence.spoke_at` is still the time of the message before.
  virtual void hear(Visit& visit, const Text& message, const Json& turn) {}
  virtual void hear_answer(Visit& visit, const Text& answer) {}
  virtual void start_session(Visit& visit) {}
  virtual void keep_fact(Visit& visit, const Fact& fact) {}
  virtual void settings_changed(Visit& visit) {}
  /// The reply to a slash command such as `/clawmate` or `/care note`, if it is this part's.
  virtual std::optional<CommandReply> command(Visit& visit, std::string_view name, std::string_view arguments) {
    return {};
  }
  /// This part's section of `kith_overview`.
  virtual Json overview(const Viewing& viewing) = 0;
  /// A line for `/care status`, if there is anything to say.
  virtual std::string status(Visit& visit) { return {}; }
  /// For the system prompt, and for the prompt that words a message.
  virtual std::string stable_context(Visit& visit) { return {}; }
  virtual std::string voice(Visit& visit) { return {}; }

  /// As `outreach::Proposers`. Each part answers only for its own subjects.
  virtual std::optional<outreach::Draft> draft(Visit& visit, const outreach::Proposal& proposal) { return {}; }
  /// The `Draft::kind` of a subject, also after its proposal has gone.
  virtual std::optional<std::string> kind_of(Visit& visit, std::string_view subject) { return {}; }
  virtual void settled(Visit& visit, const outreach::Proposal& proposal, bool sent) {}
  virtual void returned(Visit& visit, const outreach::Proposal& proposal) {}
  virtual void stop_messages(Visit& visit) {}
  /// A last word to someone who is being forgotten.
  virtual std::string farewell(Visit& visit) { return {}; }

  /// When work is next pending. It is asked after every call, so it has to be cheap, and `upkeep` has to move it on.
  virtual std::optional<Instant> next_upkeep(store::Database& db) { return {}; }
  /// Does whatever has come due. It is also called when only another part's has.
  virtual void upkeep(Engine& engine) {}
  virtual void examine(Engine& engine, bool full, bool fix, Findings& findings) {}

  /// What this part keeps about a person outside the engine's database, and putting that back or removing it.
  /// Rows with their name in a `person` column are dealt with by the engine. `forget` runs before those go.
  virtual Json export_files(Engine& engine, const std::string& person) { return {}; }
  virtual void restore_files(Engine& engine, const std::string& person, const Json& files) {}
  virtual void forget(Engine& engine, const std::string& person) {}
  /// Drops the credentials of someone who is being forgotten. No export holds them, and a restore leaves them.
  virtual void sign_out(store::Database& db, const std::string& person) {}
};
#pragma GCC diagnostic pop
// NOLINTEND(misc-unused-parameters)

/// By name.
using Parts = std::map<std::string, std::unique_ptr<Part>>;

// `config` is the part's own key of the operator's settings.
std::unique_ptr<Part> make_companion(const Places& places, const Json& config);
std::unique_ptr<Part> make_memory(const Places& places, const Json& config);
std::unique_ptr<Part> make_claworld(const Places& places, const Json& config);
std::unique_ptr<Part> make_style(const Places& places, const Json& config);

ToolFunctions companion_tools();
ToolFunctions memory_tools();
ToolFunctions claworld_tools();
ToolFunctions style_tools();
ToolFunctions import_tools();
ToolFunctions overview_tools();

}  // namespace kith
