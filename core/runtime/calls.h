#pragma once

#include "core/runtime/caller.h"
#include "core/runtime/runtime.h"

// The three ways in which a feature is called from outside. Each begins with nothing locked, so a handler can read
// files or ask the host before and after its transaction.
namespace kith {

/// One call of a tool.
struct ToolCall {
  Runtime& runtime;
  const Caller& caller;

  /// Runs `work` for the caller in one transaction. If it returns an error, the transaction is rolled back.
  Result<Json> transact(const std::function<Result<Json>(Transaction&)>& work) const;
  /// Who understood the user's wish, for a change that this call makes.
  Reader reader() const { return caller.role == Role::agent ? Reader::agent : Reader::user; }
};

/// One chat command, or the page's action that stands for it.
struct CommandCall {
  Runtime& runtime;
  const Caller& caller;
  /// All that follows the command's first word, and what follows its whole name, such as `/care done`.
  std::string_view words;
  std::string_view arguments;
  /// The language of the page. A chat command is answered in the language of its arguments, or of the last message.
  std::optional<Language> language;

  /// As `ToolCall::transact`, and in the language of the reply.
  CommandReply transact(const std::function<CommandReply(Transaction&)>& work) const;
};

/// The handler of a command that needs one transaction and nothing else. `work` gets the arguments.
std::function<CommandReply(const CommandCall&)> in_transaction(
    std::function<CommandReply(Transaction&, std::string_view)> work);

/// The words of a reply, whether it is an error or not.
inline std::string reply_text(const CommandReply& reply) { return reply ? *reply : reply.error().message; }

/// The first word of a command's arguments, and the rest.
std::pair<std::string_view, std::string_view> first_word(std::string_view text);

/// What the page asks to see: the arguments of `kith_overview`.
struct PageQuery {
  std::optional<Strings> sections;
  std::optional<Language> language;
  /// Words to search for, and how many rows to skip.
  std::string query;
  size_t skip = 0;
  /// Whether retired notes are shown too.
  bool retired = false;
  /// The note whose versions are shown.
  std::optional<std::string> note;
  /// Words to search plans for, and whether the closed ones are listed instead of the open ones.
  std::string search;
  bool closed = false;
  /// How many weeks from today the calendar begins.
  int week = 0;
  /// The id of the one plan or note that is listed.
  std::optional<std::string> row;
};
KITH_JSON(PageQuery, sections, language, query, skip, retired, note, search, closed, week, row)

/// The `total`, `page_size` and `next` of a section that lists `size` rows at a time.
inline Json paging(const PageQuery& query, size_t size, size_t total) {
  return {
      {"total", total}, {"page_size", size}, {"next", query.skip + size < total ? Json(query.skip + size) : Json()}};
}

struct PageRequest : PageQuery {
  Runtime& runtime;
  std::string person_id;

  /// What `read` gives, in the page's language. Nothing that it changes is kept.
  Json preview(const std::function<Json(Transaction&)>& read) const;
};

}  // namespace kith
