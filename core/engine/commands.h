#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/engine/visit.h"

namespace kith {

/// The reply to a slash command, or nothing if it is not Kith's.
std::optional<CommandReply> try_command(Visit& visit, std::string_view text);
/// The same for a chat, where a refusal reads like any other reply.
std::optional<std::string> run_command(Visit& visit, std::string_view text);
CommandReply run_care(Visit& visit, std::string_view arguments);

std::string status_text(Visit& visit);
/// When an item's message goes, or why none does.
std::string item_state(const Scene& scene, const followup::Item& item);
/// `key=value, key=value`.
std::string settings_line(const Json& settings);
std::vector<followup::Item> standing_reminders(const Visit& visit, size_t limit);

/// The first word of a command's arguments, and the rest.
std::pair<std::string_view, std::string_view> first_word(std::string_view text);

}  // namespace kith
