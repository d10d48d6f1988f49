#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/names.h"
#include "core/base/result.h"
#include "core/base/time.h"

namespace kith {

using Json = nlohmann::json;

inline constexpr size_t kMaxJsonBytes = size_t{64} << 20;
inline constexpr size_t kMaxJsonDepth = 64;
inline constexpr size_t kMaxJsonValues = 4'000'000;

/// Parses text from outside. `what` names it in an error, which never quotes it.
Result<Json> parse_json(std::string_view text, const std::string& what);
/// The one JSON object in a model's answer, which may stand in a code fence or amid prose.
std::optional<Json> json_in_answer(std::string_view answer);
std::string dump(const Json& value, int indent = -1);

/// The member, unless it is missing or null.
template <typename T>
std::optional<T> member(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return std::nullopt;
  return found->template get<T>();
}

}  // namespace kith

namespace nlohmann {

template <kith::Named Enum>
struct adl_serializer<Enum> {
  static void to_json(json& out, Enum value) { out = kith::name(value); }
  static void from_json(const json& in, Enum& value) { value = kith::named<Enum>(in.get<std::string>()); }
};

template <typename T>
struct adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional<T>(in.get<T>());
  }
};

/// Stored times are counts of their own unit. Results for callers use ISO 8601 instead.
template <typename Rep, typename Period>
struct adl_serializer<std::chrono::duration<Rep, Period>> {
  using Duration = std::chrono::duration<Rep, Period>;
  static void to_json(json& out, Duration value) { out = value.count(); }
  static void from_json(const json& in, Duration& value) { value = Duration(in.get<Rep>()); }
};

template <typename Clock, typename Duration>
struct adl_serializer<std::chrono::time_point<Clock, Duration>> {
  using Point = std::chrono::time_point<Clock, Duration>;
  static void to_json(json& out, Point value) { out = value.time_since_epoch(); }
  static void from_json(const json& in, Point& value) { value = Point(in.get<Duration>()); }
};

}  // namespace nlohmann

/// Converts a struct to and from a JSON object, for storage or for a tool's arguments. A member that is missing keeps
/// its default, so what an older release stored still opens.
#define KITH_JSON NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT
