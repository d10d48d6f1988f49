#include "core/base/json.h"

#include "core/base/utf8.h"

namespace kith {
namespace {

/// Counts nesting and values before anything is allocated for them.
Result<> check_json_shape(std::string_view text, const std::string& what) {
  size_t depth = 0;
  size_t values = 0;
  bool quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == '"') quoted = !quoted;
    if (quoted) {
      if (byte == '\\') ++at;
      continue;
    }
    const bool opens = byte == '[' || byte == '{';
    if (opens && ++depth > kMaxJsonDepth) {
      return fail(Code::too_large, what + " is nested deeper than " + std::to_string(kMaxJsonDepth) + " levels");
    }
    if ((byte == ']' || byte == '}') && depth > 0) --depth;
    if ((opens || byte == ',') && ++values > kMaxJsonValues) {
      return fail(Code::too_large, what + " holds more than " + std::to_string(kMaxJsonValues) + " values");
    }
  }
  return {};
}

}  // namespace

Result<Json> parse_json(std::string_view text, const std::string& what) {
  if (text.size() > kMaxJsonBytes) {
    return fail(Code::too_large, what + " is larger than " + std::to_string(kMaxJsonBytes >> 20) + " MiB");
  }
  // The parser would take a NUL for the end, and drop the rest.
  if (text.find('\0') != std::string_view::npos)
    return invalid(what + " is not UTF-8: it holds NUL bytes, as UTF-16 does");
  if (!is_utf8(text)) return invalid(what + " is not valid UTF-8");
  if (auto shape = check_json_shape(text, what); !shape) return tl::unexpected(shape.error());
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    return invalid(what + " is not valid JSON: syntax error at byte " + std::to_string(error.byte));
  } catch (const Json::out_of_range&) {
    return invalid(what + " holds a number that is too large");
  }
}

std::optional<Json> json_in_answer(std::string_view answer) {
  const size_t open = answer.find('{');
  const size_t close = answer.rfind('}');
  if (open == std::string_view::npos || close == std::string_view::npos || close < open) return std::nullopt;
  auto parsed = parse_json(answer.substr(open, close - open + 1), "the answer");
  return parsed ? std::optional<Json>(std::in_place, std::move(*parsed)) : std::nullopt;
}

std::string dump(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace kith
