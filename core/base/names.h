#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"

namespace kith {

/// An enum gets its stored and public names from a function `names_of(Enum)` beside it, in the order of its values.
template <typename... Texts>
constexpr std::array<std::string_view, sizeof...(Texts)> names(Texts... texts) {
  return {texts...};
}

template <typename Enum>
concept Named = requires(Enum value) {
  names_of(value);
};

template <Named Enum>
std::string name(Enum value) {
  return std::string(names_of(value).at(static_cast<size_t>(value)));
}

template <Named Enum>
std::optional<Enum> find_named(std::string_view text) {
  const auto all = names_of(Enum{});
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i] == text) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

/// Converts a name that is known to be valid, because it has passed a schema or comes from Kith's own storage.
template <Named Enum>
Enum named(std::string_view text) {
  if (auto value = find_named<Enum>(text)) return *value;
  throw Failure(Code::internal, "unknown name \"" + std::string(text) + "\"");
}

constexpr auto names_of(Code /*unused*/) {
  return names("invalid_argument", "too_large", "not_found", "forbidden", "storage", "newer_version", "host",
               "internal");
}

}  // namespace kith
