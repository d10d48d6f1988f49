#include "core/features/style/readers.h"
#include "core/language/phrases.h"

namespace kith::style {
namespace {

const Json& child(const Json& object, const char* key) {
  static const Json nothing;
  const auto found = object.find(key);
  return found == object.end() ? nothing : *found;
}

Strings known_names(Strings names) {
  std::erase(names, "");
  return names;
}

/// Formatted text is a list of strings and entities.
std::string telegram_text(const Json& message) {
  std::string text;
  for (const Json& piece : child(message, "text")) {
    if (piece.is_string()) text += piece.get<std::string>();
    if (text_at(piece, "type") != "blockquote") text += text_at(piece, "text");
  }
  return text;
}

void read_telegram_chat(const Json& chat, const std::string& account, Messages& messages) {
  // In a chat between two people, the chat's id is the other person's id.
  const bool of_two = text_at(chat, "type") == "personal_chat" && chat.contains("id");
  for (const Json& each : child(chat, "messages")) {
    if (messages.size() > kMostMessages) break;
    if (!each.is_object() || text_at(each, "type") == "service" || each.contains("forwarded_from")) continue;
    const std::string id = text_at(each, "from_id");
    Message message{telegram_text(each), known_names({text_at(each, "from"), id})};
    message.automatic = each.contains("via_bot");
    const auto is = [&](const std::string& number) { return id == number || id == "user" + number; };
    if (!account.empty()) {
      message.mine = is(account);
    } else if (of_two && !id.empty()) {
      message.mine = !is(text_at(chat, "id"));
    }
    messages.push_back(std::move(message));
  }
}

std::string slack_text(const Json& message) {
  std::string text = phrase("style.slack_markup").replace(text_at(message, "text"), "");
  for (const auto& [from, to] : {std::pair{"&gt;", ">"}, {"&lt;", "<"}, {"&amp;", "&"}})
    text = replace_all(text, from, to);
  return text;
}

}  // namespace

bool is_telegram(const Json& json) {
  return child(child(json, "chats"), "list").is_array() ||
         (json.contains("type") && child(json, "messages").is_array());
}

Messages read_telegram(const Json& json) {
  Messages messages;
  const std::string account = text_at(child(json, "personal_information"), "user_id");
  read_telegram_chat(json, account, messages);
  for (const Json& chat : child(child(json, "chats"), "list")) read_telegram_chat(chat, account, messages);
  return messages;
}

bool is_slack(const Json& json) {
  return json.is_array() && !json.empty() && json[0].contains("ts") && json[0].contains("type");
}

Messages read_slack(const Json& day, const Json& users) {
  Messages messages;
  std::map<std::string, const Json*> accounts;
  for (const Json& user : users) accounts[text_at(user, "id")] = &user;
  for (const Json& each : day) {
    if (messages.size() > kMostMessages) break;
    const std::string id = text_at(each, "user");
    const std::string subtype = text_at(each, "subtype");
    if (id.empty() || !(subtype.empty() || subtype == "thread_broadcast" || subtype == "file_share")) continue;
    const bool listed = accounts.contains(id);
    const Json& profile = listed ? child(*accounts[id], "profile") : child(each, "user_profile");
    messages.push_back(
        {.text = slack_text(each),
         .sender = known_names({text_at(profile, "real_name"), text_at(profile, "display_name"),
                                text_at(listed ? *accounts[id] : profile, "name"), text_at(profile, "email"), id}),
         .automatic = each.contains("bot_id")});
  }
  return messages;
}

}  // namespace kith::style
