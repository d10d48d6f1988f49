#pragma once

#include <string>

#include "core/base/host.h"
#include "core/features/claworld/account.h"

namespace kith::claworld {

enum class Category { input, auth, policy, conflict, transport, runtime };
constexpr auto names_of(Category /*unused*/) {
  return names("input", "auth", "policy", "conflict", "transport", "runtime");
}

/// Why Kith or the service did not do what a Claworld tool was asked. It is the content of a tool's result, in the form
/// that Claworld's skills expect, and the call itself succeeds. A failure of Kith's own is a `Failure`, as elsewhere.
struct Refusal {
  std::string code;
  Category category = Category::input;
  std::string message;
  /// Zero if the service gave no answer.
  int status = 0;
  /// The service's error body, or Kith's own further fields.
  Json body;

  /// The request may have taken effect all the same.
  bool in_doubt() const { return category == Category::transport || status >= 500; }
  Json describe(std::string_view tool) const;
};

/// What the model is told: the payload of the service, or a refusal.
using ToolResult = tl::expected<Json, Refusal>;

inline tl::unexpected<Refusal> refuse(std::string code, Category category, std::string message, Json body = {}) {
  return tl::unexpected(Refusal{std::move(code), category, std::move(message), 0, std::move(body)});
}
inline tl::unexpected<Refusal> bad_input(std::string message) {
  return refuse("tool_input_invalid", Category::input, std::move(message));
}

inline constexpr Seconds kQuickCall{15};
inline constexpr Seconds kOrdinaryCall{30};
inline constexpr Seconds kChatRequestCall{60};

/// Which credentials a route is given.
enum class Keys { both, api_key_only, token_only };

struct Request {
  std::string method, path;
  /// The query of a GET, or else the body.
  Json fields = Json::object();
  Seconds timeout = kQuickCall;
  Keys keys = Keys::both;
  std::chrono::milliseconds delay{0};
};

/// The hosted service, over the host's HTTP callback. It never sends anything twice.
struct Service {
  ToolResult send(const Request& request) const;
  /// The short view of the account, which has our id and the status of our version.
  ToolResult view() const;
  /// Makes sure of a token and of `account.me`, which it asks the service for if need be.
  ToolResult sign_in();

  Host& host;
  Account account;
};

}  // namespace kith::claworld
