#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/features/style/samples.h"

// Conversations that were saved as text. They are known by their shape, since apps write them in every language.
namespace kith::style {

using Lines = std::vector<std::string_view>;

/// The messages of an export of WhatsApp or LINE, without the app's own notices. Nothing if it is neither.
std::optional<Messages> read_transcript(const Lines& lines);

/// Whether the lines have senders or times. Read as plain text, they would pass other people's words off as the user's.
bool looks_like_conversation(const Lines& lines);

/// Whether the line has the time and the sender of a message that was copied from a chat.
bool is_copied_message(std::string_view line);

}  // namespace kith::style
