#include "core/engine/commands.h"

#include "core/base/utf8.h"
#include "core/engine/tools.h"

namespace kith {

std::pair<std::string_view, std::string_view> first_word(std::string_view text) {
  text = trim(text);
  const size_t end = std::min(text.find(' '), text.size());
  return {text.substr(0, end), trim(text.substr(end))};
}

std::optional<CommandReply> try_command(Visit& visit, std::string_view text) {
  const std::string line = one_line(text);
  const auto [word, arguments] = first_word(line);
  const std::string command = fold(word.substr(0, word.find('@')));
  Presence& presence = visit.scene.presence;
  // The reply follows the command's language, which says nothing about the user's next message.
  const Language usual = presence.language;
  if (const Language used = detect_language(arguments, usual); used != Language::en) presence.language = used;
  std::optional<CommandReply> reply;
  if (command == "/care") reply = run_care(visit, arguments);
  for (const auto& part : visit.parts) {
    if (!reply) reply = part.second->command(visit, command, arguments);
  }
  presence.language = usual;
  return reply;
}

std::optional<std::string> run_command(Visit& visit, std::string_view text) {
  const auto reply = try_command(visit, text);
  return reply ? std::optional(words_of(*reply)) : std::nullopt;
}

Result<Json> command_tool(const Call& call) {
  return call.visit([&](Visit& visit) -> Result<Json> {
    const auto reply = run_command(visit, call.text("text"));
    if (!reply) return fail(Code::not_found, "that is not one of Kith's commands");
    return Json{{"text", *reply}};
  });
}

std::string settings_line(const Json& settings) {
  Strings parts;
  for (const auto& entry : settings.items()) {
    parts.push_back(entry.key() + "=" +
                    (entry.value().is_string() ? entry.value().get<std::string>() : dump(entry.value())));
  }
  return join(parts, ", ");
}

}  // namespace kith
