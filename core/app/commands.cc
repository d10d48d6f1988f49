#include "core/app/commands.h"

#include "core/app/services.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/outreach/guard.h"
#include "core/runtime/forgetting.h"
#include "core/runtime/journal.h"
#include "core/runtime/journal_text.h"

namespace kith {
namespace {

Result<Json> command_tool(const ToolCall& call, const TextArgument& args) {
  const auto reply = run_command(call, args.text);
  if (!reply) return fail(Code::not_found, "that is not one of Kith's commands");
  return Json{{"text", reply_text(*reply)}};
}

/// Takes back the last change, or the one with the given number or subject.
CommandReply undo_command(Transaction& tx, std::string_view words) {
  const PersonContext& person = tx.person;
  const auto entries = changes_to_undo(person, words);
  if (entries.empty()) return invalid(person.say("undo.nothing"));
  Strings lines;
  const auto add_line = [&](const char* form, const std::string& summary) {
    lines.push_back(
        person.say(form, {{"summary", outreach::defuse(reword_summary(person.presence.language, summary), {})}}));
  };
  for (const JournalEntry& entry : entries) {
    const auto undone = undo_change(tx, entry);
    if (!undone) return tl::unexpected(undone.error());
    add_line("undo.done", entry.summary);
    if (!undone->summary.empty()) add_line("undo.now", undone->summary);
  }
  return join(lines, "\n");
}

CommandReply help_command(Transaction& tx, std::string_view /*words*/) { return tx.person.say("care.help"); }

}  // namespace

std::optional<CommandReply> run_command(const ToolCall& call, std::string_view text, std::optional<Language> language) {
  const auto& commands = call.runtime.registry().commands;
  const std::string line = one_line(text);
  const auto [word, arguments] = first_word(line);
  // In a Telegram chat a command may end in the bot's name.
  std::string name = fold(word.substr(0, word.find('@')));
  CommandCall command{call.runtime, call.caller, arguments, arguments, language};
  if (name == "/care") {
    const auto [verb, rest] = first_word(arguments);
    name += " " + (verb.empty() ? "status" : value_of("care.command", fold(verb)).value_or("help"));
    if (!commands.contains(name)) name = "/care help";
    command.arguments = rest;
  }
  const auto found = commands.find(name);
  return found == commands.end() ? std::nullopt : std::optional(found->second(command));
}

void register_commands(Runtime& runtime) {
  Registry& registry = runtime.registry();
  registry.add_tool<TextArgument>("kith_command", command_tool);
  registry.commands["/care help"] = in_transaction(help_command);
  registry.commands["/care forget"] = in_transaction(forget_command);
  registry.commands.try_emplace("/care undo", in_transaction(undo_command));
}

}  // namespace kith
