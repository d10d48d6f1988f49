#include "core/features/style/readers.h"

#include "core/base/attempt.h"
#include "core/base/utf8.h"
#include "core/features/style/transcripts.h"
#include "core/language/phrases.h"

namespace kith::style {
namespace {

namespace fs = std::filesystem;

Result<Message> read_record(const Json& record, const std::string& place) {
  if (record.is_string()) return Message{record.get<std::string>()};
  Message message;
  bool has_text = false;
  for (const char* key : {"text", "body", "content", "message"}) {
    if (has_text || !record.contains(key) || !(record[key].is_string() || record[key].is_null())) continue;
    message.text = text_at(record, key);
    has_text = true;
  }
  if (!has_text) return invalid(place + " is neither a string nor an object with \"text\"");
  for (const char* key : {"from", "author", "sender", "user", "sender_name", "senderName", "from_name", "author_name",
                          "speaker", "username", "role"}) {
    if (!record.contains(key)) continue;
    for (const auto& each : {text_at(record, key), text_at(record[key], "name"), text_at(record[key], "username"),
                             text_at(record[key], "email"), text_at(record[key], "id")}) {
      if (each.empty()) continue;
      message.sender.push_back(each);
      const auto address = phrase("style.address").find(each);
      if (address) message.sender.emplace_back(address->span.of(each));
    }
  }
  if (has(message.sender, "me")) message.mine = true;
  for (const char* key :
       {"from_me", "fromMe", "is_from_me", "isFromMe", "is_sender", "isSender", "isSend", "outbound", "direction"}) {
    if (!record.contains(key) || record[key].is_null()) continue;
    const auto way =
        value_of("style.direction", fold(record[key].is_string() ? text_at(record, key) : dump(record[key])));
    if (!way) return invalid(place + " has a \"" + key + "\" that says neither sent nor received");
    message.mine = *way == "sent";
  }
  return message;
}

Result<Messages> refuse_conversation(const std::string& origin) {
  return invalid(origin + " looks like a conversation in a layout that Kith does not know. Keep only the user's " +
                 "own messages, without names and times");
}

/// The headers of several mails recur as the names in a conversation do, so the two have to be told apart.
bool has_mail_headers(const Lines& lines) {
  const auto has_header = [&](std::string_view header) {
    return std::any_of(lines.begin(), lines.end(), [&](auto line) { return trim(line).starts_with(header); });
  };
  return has_header("From:") && (has_header("Subject:") || has_header("Date:") || has_header("To:"));
}

Result<Messages> refuse_damaged_mailbox(const std::string& origin) {
  return invalid(origin + " looks like a damaged mbox: it holds mail headers, but does not begin with a mail's " +
                 "\"From \" line. Export it again");
}

/// Records that name no sender may still be the lines of a conversation.
Result<Messages> unless_conversation(Messages messages, const std::string& origin) {
  Lines lines;
  for (const auto& message : messages) {
    if (!message.sender.empty() || message.mine.has_value()) continue;
    // A letter may open with its reader's name and a colon, so a record of several lines counts as plain prose.
    lines.push_back(contains(trim(message.text), "\n") ? std::string_view("...") : message.text);
    lines.emplace_back();
  }
  if (looks_like_conversation(lines)) return refuse_conversation(origin);
  return messages;
}

Result<Messages> read_json_lines(const std::vector<std::string_view>& lines, const std::string& origin) {
  Messages messages;
  for (size_t i = 0; i < lines.size() && messages.size() <= kMostMessages; ++i) {
    if (trim(lines[i]).empty()) continue;
    const std::string place = "line " + std::to_string(i + 1) + " of " + origin;
    auto message = parse_json(lines[i], place).and_then([&](const Json& json) { return read_record(json, place); });
    if (!message) return tl::unexpected(message.error());
    messages.push_back(std::move(*message));
  }
  return unless_conversation(std::move(messages), origin);
}

/// Messages stand between lines of `---`; failing those, between blank lines; failing those, one a line.
Messages read_plain(std::vector<std::string_view> lines) {
  const auto blank = [](std::string_view line) { return trim(line).empty(); };
  const auto rule = [](std::string_view line) { return trim(line) == "---"; };
  while (!lines.empty() && blank(lines.back())) lines.pop_back();
  lines.erase(lines.begin(), std::find_if_not(lines.begin(), lines.end(), blank));
  const bool ruled = std::any_of(lines.begin(), lines.end(), rule);
  const bool spaced = std::any_of(lines.begin(), lines.end(), blank);
  Messages messages;
  bool open = false;
  for (const auto line : lines) {
    if (ruled ? rule(line) : blank(line)) {
      open = false;
      continue;
    }
    if (messages.size() > kMostMessages) break;
    if (!open) messages.emplace_back();
    messages.back().text.append(line).append("\n");
    open = ruled || spaced;
  }
  return messages;
}

Result<Json> read_json_file(const Path& path, const std::string& origin) {
  return parse_json(read_file(path, kMaxJsonBytes).value_or(""), origin);
}

/// Links are not followed, so that a folder gives access to nothing outside it.
std::vector<Path> entries_of(const Path& folder, fs::file_type type) {
  std::vector<Path> found;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.symlink_status().type() == type) found.push_back(entry.path());
  }
  std::sort(found.begin(), found.end());
  return found;
}

Result<Messages> read_slack_folder(const Path& folder, const std::string& origin) {
  Result<Json> users = Json();
  if (has(entries_of(folder, fs::file_type::regular), folder / "users.json"))
    users = read_json_file(folder / "users.json", "users.json of " + origin);
  if (!users) return tl::unexpected(users.error());
  auto channels = entries_of(folder, fs::file_type::directory);
  channels.push_back(folder);
  Messages messages;
  for (const auto& channel : channels) {
    for (const auto& file : entries_of(channel, fs::file_type::regular)) {
      if (!phrase("style.slack_day").is(file.filename().string()) || messages.size() > kMostMessages) continue;
      const auto day = read_json_file(file, file.lexically_relative(folder).string() + " of " + origin);
      if (!day) return tl::unexpected(day.error());
      for (auto& message : read_slack(*day, *users)) messages.push_back(std::move(message));
    }
  }
  if (messages.empty()) return invalid(origin + " is a folder, but not a Slack export. Name the files in it instead");
  return messages;
}

Result<Messages> read_json_export(const Json& json, Batch& batch) {
  batch.conversation = is_telegram(json) || is_slack(json);
  if (is_telegram(json)) return read_telegram(json);
  if (is_slack(json)) return read_slack(json, nullptr);
  if (json.contains("messages") && json["messages"].is_array()) return read_records(json["messages"], batch.origin);
  return read_records(json.is_array() ? json : Json::array({json}), batch.origin);
}

Result<Messages> read_text_export(std::string_view bytes, const std::string& extension, Batch& batch) {
  const std::string& origin = batch.origin;
  if (bytes.starts_with("PK\3\4")) return invalid(origin + " is a zip archive. Unpack it, and name what it holds");
  const std::string mended = contains(bytes, "\n") ? "" : replace_all(std::string(bytes), "\r", "\n");
  if (!mended.empty()) bytes = mended;
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  // Each mail names its own character set.
  if (is_mailbox(trim(bytes))) return read_mailbox(trim(bytes), origin);
  if (contains(bytes, std::string_view("\0", 1)))
    return invalid(origin + " is not UTF-8 text: it holds NUL bytes, as UTF-16 does. Save it as UTF-8");
  if (!is_utf8(bytes)) return invalid(origin + " is not UTF-8 text. Save it as UTF-8");
  if (phrase("style.unread_extension").is(extension)) {
    return invalid(origin + " is in a format that Kith does not read. It reads JSONL, plain text, mbox, and the " +
                   "exports of WhatsApp, LINE, Telegram (choose JSON) and Slack");
  }
  const auto lines = lines_of(bytes);
  if (extension == ".mbox" && has_mail_headers(lines)) return refuse_damaged_mailbox(origin);
  const bool by_line = extension == ".jsonl" || extension == ".ndjson";
  if (!by_line && extension != ".json" && !phrase("style.json_start").in(bytes)) {
    auto transcript = read_transcript(lines);
    batch.conversation = transcript.has_value();
    if (transcript) return std::move(*transcript);
    if (looks_like_conversation(lines))
      return has_mail_headers(lines) ? refuse_damaged_mailbox(origin) : refuse_conversation(origin);
    return read_plain(lines);
  }
  const auto json = parse_json(bytes, origin);
  if (json) return read_json_export(*json, batch);
  if (by_line || parse_json(lines.front(), origin)) return read_json_lines(lines, origin);
  return tl::unexpected(json.error());
}

Result<Messages> read_export_file(const Path& path, Batch& batch) {
  const std::string bytes = read_file(path).value_or("");
  auto read = attempt([&] { return read_text_export(bytes, fold(path.extension().string()), batch); });
  if (!read) return fail(read.error().code, batch.origin + ": " + read.error().message);
  return std::move(*read);
}

}  // namespace

std::string text_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end()) return {};
  return found->is_string() ? found->get<std::string>() : found->is_number() ? dump(*found) : "";
}

Result<Messages> read_records(const Json& records, const std::string& origin) {
  Messages messages;
  for (const Json& record : records) {
    if (messages.size() > kMostMessages) break;
    auto message = read_record(record, "item " + std::to_string(messages.size() + 1) + " of " + origin);
    if (!message) return tl::unexpected(message.error());
    messages.push_back(std::move(*message));
  }
  return unless_conversation(std::move(messages), origin);
}

Result<Batch> read_export(const Path& path) {
  Batch batch{.origin = path.string(), .conversation = fs::is_directory(path)};
  if (!fs::exists(path)) return fail(Code::not_found, batch.origin + " does not exist");
  // Reading a pipe or a device could wait for ever.
  if (!batch.conversation && !fs::is_regular_file(path)) return invalid(batch.origin + " is not an ordinary file");
  auto messages = batch.conversation ? read_slack_folder(path, batch.origin) : read_export_file(path, batch);
  if (!messages) return tl::unexpected(messages.error());
  if (messages->empty()) return invalid(batch.origin + " holds no messages");
  batch.messages = std::move(*messages);
  return batch;
}

}  // namespace kith::style
