#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "core/base/json.h"

// Reading what the service sends, in which any field may be missing or of another type. Paths are dotted.
namespace kith::claworld {

/// Null where the path leads nowhere.
const Json& value_at(const Json& json, std::string_view path);
/// Trimmed, and empty unless it is a string.
std::string text_at(const Json& json, std::string_view path);
std::string first_text(const Json& json, std::initializer_list<std::string_view> paths);
/// Empty unless it is an array.
const Json& list_at(const Json& json, std::string_view path);
/// Every chat and request of the service's list of them. Chats come first.
Json chat_records(const Json& listed);
std::string request_id_of(const Json& record);
/// The object without its nulls and empty strings.
Json without_blanks(const Json& object);
/// Shortens the text to `characters` code points by cutting out its middle, since a brief ends with its task and the
/// waiting turns.
std::string abridge(std::string_view text, size_t characters);
std::string url_encoded(std::string_view text);

}  // namespace kith::claworld
