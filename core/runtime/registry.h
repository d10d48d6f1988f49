#pragma once

#include <functional>
#include <map>
#include <memory>
#include <typeindex>
#include <vector>

#include "core/base/attempt.h"
#include "core/person/person_context.h"
#include "core/runtime/brief.h"
#include "core/runtime/change.h"
#include "core/runtime/events.h"
#include "core/runtime/interfaces.h"
#include "core/runtime/personal_files.h"

namespace kith {

class Findings;
struct CommandCall;
struct PageRequest;
struct ToolCall;

/// The reply to a chat command. An error is a reply too: it says why nothing was done.
using CommandReply = Result<std::string>;

/// The arguments of a tool that takes none.
struct NoArguments {};
inline void from_json(const Json& /*in*/, NoArguments& /*none*/) {}

/// The arguments of a tool that takes one text.
struct TextArgument {
  std::string text;
};
KITH_JSON(TextArgument, text)

/// A schema leaves some nested values open, so a wrong type among them is still the caller's mistake.
template <typename Args>
Args parse_arguments(const Json& args) {
  try {
    return args.get<Args>();
  } catch (const Json::type_error& error) {
    throw Failure(Code::invalid_argument, error_of(error).message);
  }
}

/// What the doctor was asked to do.
struct DoctorOptions {
  /// Also run the checks that take time.
  bool full = false;
  /// Mend what can be mended safely.
  bool fix = false;
};

struct ChangeHandler {
  std::function<Result<Applied>(Transaction&, const Change&, const ChangeSource&)> apply;
  Change (*from_json)(const Json&);
  Json (*to_json)(const Change&);
};

/// The part of a turn that runs inside its transaction, with what was prepared for it outside.
using TurnStep = std::function<void(Transaction&, const TurnOutcome&)>;

/// Everything that the features offer. Each fills in its part once, while the engine opens, and from then on any
/// thread may read it. Lists are called in the order of registration.
class Registry {
 public:
  template <typename Event>
  void subscribe(std::function<void(Transaction&, const Event&)> handler) {
    subscribers_[typeid(Event)].emplace_back([handler = std::move(handler)](Transaction& tx, const void* event) {
      handler(tx, *static_cast<const Event*>(event));
    });
  }

  /// Gives a tool of `manifest/tools/` its function. The arguments pass the schema, and are then parsed into `Args`.
  template <typename Args>
  void add_tool(const std::string& name, std::function<Result<Json>(const ToolCall&, const Args&)> handler) {
    tools[name] = [handler = std::move(handler)](const ToolCall& call, const Json& args) {
      return handler(call, parse_arguments<Args>(args));
    };
  }

  /// Registers a type of change. The handler makes every check before its first write, so a refusal changes nothing.
  template <typename T>
  void add_change(std::function<Result<Applied>(Transaction&, const T&, const ChangeSource&)> handler) {
    change_types.push_back(T::kType);
    change_handlers_[T::kType] = {
        [handler = std::move(handler)](Transaction& tx, const Change& change, const ChangeSource& source) {
          return handler(tx, change.as<T>(), source);
        },
        [](const Json& fields) { return Change(fields.get<T>()); },
        [](const Change& change) { return Json(change.as<T>()); }};
  }

  void publish(Transaction& tx, std::type_index type, const void* event) const;
  const ChangeHandler& change_handler(std::string_view type) const;

  std::vector<std::string_view> change_types;
  std::map<std::string, std::function<Result<Json>(const ToolCall&, const Json&)>, std::less<>> tools;
  /// By name, such as `/clawmate` or `/care done`.
  std::map<std::string, std::function<CommandReply(const CommandCall&)>, std::less<>> commands;
  /// The sections of `kith_overview`, by name.
  std::map<std::string, std::function<Json(const PageRequest&)>, std::less<>> page_sections;

  // A turn, in the order of its steps.
  /// These run before the turn's transaction, and may read files or ask the host. The step may be empty.
  std::vector<std::function<TurnStep(Runtime&, const std::string& person_id, const Text& message)>> turn_preparers;
  /// These handle a message that is a command in plain words. Returning true keeps it from being read as anything else.
  std::vector<std::function<bool(Transaction&, const Text& message)>> plain_commands;
  /// These act on what a message states unambiguously, and add what they did to the outcome.
  std::vector<std::function<void(Transaction&, const Text& message, TurnOutcome&)>> message_rules;
  /// These give notes for the agent that outlast one message, such as the thread that a new session picks up.
  std::vector<std::function<std::vector<ContextNote>(Transaction&)>> standing_notes;

  // Each of these gives a piece of text, or an empty one if it has nothing to say.
  using TextSources = std::vector<std::function<std::string(Transaction&)>>;
  /// For the system prompt. The text has to stay the same from turn to turn, so that prompt caches hold.
  TextSources stable_context;
  /// For the prompt that words a message.
  TextSources voices;
  /// For `/care status`.
  TextSources status_lines;
  /// A last word to someone who is being forgotten.
  TextSources farewells;

  /// These run before every transaction for a person, so that a feature can refresh what it has cached from files.
  std::vector<std::function<void(Runtime&, const std::string& person_id)>> file_loaders;
  std::vector<std::function<std::vector<BriefLine>(Runtime&, const BriefRequest&)>> brief_sources;
  /// These give the events that lie ahead, the nearest first.
  std::vector<std::function<std::vector<UpcomingEvent>(Transaction&)>> upcoming_events;
  /// These give the text of each note with a tag, such as `birthday`, that is still true. The newest is first.
  std::vector<std::function<Strings(Transaction&, std::string_view tag)>> tagged_notes;
  std::vector<std::function<void(Runtime&, DoctorOptions, Findings&)>> health_checks;
  std::vector<std::shared_ptr<MessageSource>> message_sources;
  /// With a name for the log.
  std::vector<std::pair<std::string, std::shared_ptr<BackgroundWork>>> background_work;
  /// By the key under which an export holds the files.
  std::map<std::string, std::shared_ptr<PersonalFiles>> personal_files;

 private:
  std::map<std::type_index, std::vector<std::function<void(Transaction&, const void*)>>> subscribers_;
  std::map<std::string_view, ChangeHandler, std::less<>> change_handlers_;
};

/// The texts that are not empty.
Strings gather(const Registry::TextSources& sources, Transaction& tx);

}  // namespace kith
