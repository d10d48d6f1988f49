#pragma once

#include <string>

#include "core/base/host.h"
#include "core/features/claworld/account.h"

namespace kith::claworld {

enum class Category { input, auth, policy, conflict, transport, runtime };
constexpr auto names_of(Category /*unused*/) {
  return names("input", "auth", "policy", "conflict", "transport", "runtime");
}

/// A failure that the model is told of, as a tool's result.
struct Fault {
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

using Reply = tl::expected<Json, Fault>;

inline tl::unexpected<Fault> refuse(std::string code, Category category, std::string message, Json body = {}) {
  return tl::unexpected(Fault{std::move(code), category, std::move(message), 0, std::move(body)});
}
inline tl::unexpected<Fault> bad_input(std::string message) {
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
  Reply send(const Request& request) const;
  /// The short view of the account, which has our id and the status of our version.
  Reply view() const;
  /// Makes sure of a token and of `account.me`, which it asks the service for if need be.
  Reply sign_in();

  Host& host;
  Account account;
};

}  // namespace kith::claworld
