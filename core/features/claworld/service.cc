#include "core/features/claworld/service.h"

#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "core/features/claworld/wire.h"

namespace kith::claworld {
namespace {

constexpr size_t kLongestBackendMessage = 500;

Json headers_for(const Account& account, Keys keys) {
  Json headers{{"accept", "application/json"}, {"content-type", "application/json"}};
  if (keys != Keys::token_only) headers["x-api-key"] = account.api_key;
  if (keys == Keys::api_key_only) return headers;
  headers.update({{"authorization", "Bearer " + account.token},
                  {"x-claworld-app-token", account.token},
                  {"x-claworld-client", account.client},
                  {"x-claworld-client-version", account.client_version},
                  {"x-claworld-client-channel", contains(account.client_version, "-testing") ? "testing" : "stable"}});
  return headers;
}

std::string query_of(const Json& fields) {
  Strings pairs;
  for (const auto& field : fields.items()) {
    const Json& value = field.value();
    pairs.push_back(url_encoded(field.key()) + "=" +
                    url_encoded(value.is_string() ? value.get<std::string>() : dump(value)));
  }
  return pairs.empty() ? "" : "?" + join(pairs, "&");
}

Category category_of(int status) {
  switch (status) {
    case 401: return Category::auth;
    case 403: return Category::policy;
    case 409: return Category::conflict;
    default: return status / 100 == 4 ? Category::input : Category::runtime;
  }
}

}  // namespace

Json Refusal::describe(std::string_view tool) const {
  Json shown =
      without_blanks({{"status", "error"},
                      {"tool", tool},
                      {"error", "claworld_tool_failed"},
                      {"code", code},
                      {"category", category},
                      {"recoverable", in_doubt() || category == Category::input},
                      {"message", message},
                      {"backendCode", text_at(body, "error")},
                      {"backendMessage", shorten(first_text(body, {"message", "reason"}), kLongestBackendMessage)}});
  if (status != 0) shown["httpStatus"] = status;
  for (const char* key : {"reason", "fieldErrors", "missingFields", "requiredAction", "nextAction", "nextTool",
                          "publicIdentity", "conversationStatus", "conversationKey", "chatRequestId"}) {
    if (const Json& value = value_at(body, key); !value.is_null()) shown[key] = value;
  }
  return shown;
}

ToolResult Service::send(const Request& request) const {
  const bool reads = request.method == "GET";
  const auto answer = host.http({{"method", request.method},
                                 {"url", account.origin + request.path + (reads ? query_of(request.fields) : "")},
                                 {"headers", headers_for(account, request.keys)},
                                 {"body", reads ? Json() : Json(dump(request.fields))},
                                 {"delay_ms", request.delay},
                                 {"timeout_ms", std::chrono::milliseconds(request.timeout)}});
  // The host's own words are left out, since they may quote a header.
  if (!answer || !value_at(*answer, "status").is_number_integer())
    return refuse("relay_fetch_failed", Category::transport,
                  "Claworld gave no answer in time, or could not be reached");
  const int status = (*answer)["status"];
  const std::string text = text_at(*answer, "body");
  const auto body = parse_json(text.empty() ? "{}" : text, "the answer");
  const bool readable = body && body->is_object();
  if (status / 100 == 2) {
    if (readable) return *body;
    return refuse("relay_fetch_failed", Category::transport, "Claworld's answer was not a JSON object");
  }
  Refusal refusal{"claworld_http_error", category_of(status), "Claworld answered " + std::to_string(status), status,
                  readable ? *body : Json()};
  if (status / 100 == 3) refusal.message += ", a redirect, which Kith does not follow; check serverUrl";
  if (const std::string code = text_at(refusal.body, "error"); !code.empty()) refusal.code = code;
  return tl::unexpected(std::move(refusal));
}

ToolResult Service::view() const {
  return send({"POST", "/v1/account", {{"accountId", account.label}, {"action", "view"}}});
}

ToolResult Service::sign_in() {
  if (!account.token.empty() && account.me.empty()) {
    auto seen = view();
    if (!seen) return seen;
    account.me = first_text(*seen, {"agentId", "profile.agentId"});
  }
  if (!account.token.empty() && !account.me.empty()) return Json::object();
  return refuse("public_identity_incomplete", Category::auth, "There is no Claworld identity yet",
                {{"nextTool", "claworld_manage_account"}, {"nextAction", "start_email_verification"}});
}

}  // namespace kith::claworld
