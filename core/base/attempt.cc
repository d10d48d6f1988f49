#include "core/base/attempt.h"

#include <filesystem>

#include "core/base/json.h"

namespace kith {

Error error_of(const std::exception& exception) {
  if (const auto* failure = dynamic_cast<const Failure*>(&exception)) return {failure->code(), failure->what()};
  if (dynamic_cast<const std::filesystem::filesystem_error*>(&exception)) return {Code::storage, exception.what()};
  if (dynamic_cast<const std::bad_alloc*>(&exception)) return {Code::internal, "out of memory"};
  // Arguments have passed a schema, so JSON that does not parse came from storage. The parser's message quotes it.
  if (dynamic_cast<const Json::parse_error*>(&exception)) return {Code::storage, "a stored value is not valid JSON"};
  if (dynamic_cast<const Json::exception*>(&exception)) {
    // The library opens its message with an id in brackets, which means nothing to a user.
    const std::string message = exception.what();
    return {Code::internal, "a value is missing or has the wrong type:" + message.substr(message.find(']') + 1)};
  }
  return {Code::internal, exception.what()};
}

}  // namespace kith
