#pragma once

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/features/style/samples.h"

// Messages from the files that people have. An error names the file and the cause, and quotes no message.
// A reader stops one message past `kMostMessages`, which is enough for its caller to refuse.
namespace kith::style {

/// A file of any known format, or the folder of a Slack export.
Result<Batch> read_export(const Path& path);

/// A list of strings, or of objects with `text` and perhaps a sender.
Result<Messages> read_records(const Json& records, const std::string& origin);

// These are defined in mail.cc.
bool is_mailbox(std::string_view bytes);
Result<Messages> read_mailbox(std::string_view bytes, const std::string& origin);

// These are defined in chats.cc.
bool is_telegram(const Json& json);
Messages read_telegram(const Json& json);
bool is_slack(const Json& json);
/// One day of one channel. `users` is the export's `users.json`, or null.
Messages read_slack(const Json& day, const Json& users);

/// The member if it is a string or a number, and otherwise nothing: exports vary, and are not Kith's to validate.
std::string text_at(const Json& object, const char* key);

}  // namespace kith::style
