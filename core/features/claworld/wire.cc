#include "core/features/claworld/wire.h"

#include "core/base/resources.h"
#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace kith::claworld {

const Json& value_at(const Json& json, std::string_view path) {
  static const Json& nothing = keep(Json());
  const Json* value = &json;
  for (const auto step : split(path, '.')) {
    const auto found = value->find(step);
    if (found == value->end()) return nothing;
    value = &*found;
  }
  return *value;
}

std::string text_at(const Json& json, std::string_view path) {
  const Json& value = value_at(json, path);
  return value.is_string() ? std::string(trim(value.get_ref<const std::string&>())) : std::string();
}

std::string first_text(const Json& json, std::initializer_list<std::string_view> paths) {
  for (const auto path : paths) {
    if (std::string text = text_at(json, path); !text.empty()) return text;
  }
  return {};
}

const Json& list_at(const Json& json, std::string_view path) {
  static const Json& empty = keep(Json::array());
  const Json& value = value_at(json, path);
  return value.is_array() ? value : empty;
}

Json chat_records(const Json& listed) {
  Json records = Json::array();
  for (const char* list : {"chats", "pendingRequests", "recentRequests"}) {
    for (const Json& record : list_at(listed, list)) records.push_back(record);
  }
  return records;
}

std::string request_id_of(const Json& record) { return first_text(record, {"chatRequestId", "requestId"}); }

Json without_blanks(const Json& object) {
  Json kept = Json::object();
  for (const auto& entry : object.items()) {
    const Json& value = entry.value();
    if (!value.is_string()) {
      if (!value.is_null()) kept[entry.key()] = value;
    } else if (const auto text = trim(value.get_ref<const std::string&>()); !text.empty()) {
      kept[entry.key()] = text;
    }
  }
  return kept;
}

std::string abridge(std::string_view text, size_t characters) {
  const size_t length = count_characters(text);
  if (length <= characters) return std::string(text);
  const size_t head = characters / 3;
  size_t tail = 0;
  for (size_t skipped = 0; skipped < length - (characters - head - 1); ++skipped) next_code_point(text, tail);
  return shorten(text, head) + std::string(text.substr(tail));
}

std::string url_encoded(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string encoded;
  for (const unsigned char byte : text) {
    const bool plain = (byte < 0x80 && std::isalnum(byte)) || std::string_view("-._~").find(byte) != std::string::npos;
    encoded += plain ? std::string(1, byte) : std::string{'%', kDigits[byte >> 4], kDigits[byte & 15]};
  }
  return encoded;
}

}  // namespace kith::claworld
