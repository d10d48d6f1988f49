#include "core/features/claworld/routine.h"

#include "core/base/utf8.h"
#include "core/features/claworld/client.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/privacy.h"
#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"

namespace kith::claworld {
namespace {

constexpr size_t kQuotedInRoutine = 200;
constexpr size_t kShownInRoutine = 2000;

/// The lines of NOW and of the open profile, without their headings.
std::string goals_of_owner(const Path& workspace) {
  const std::string pages =
      redact(Folder::read(Folder(workspace).path_of(Page::now))) + "\n" + read_profile(workspace).open;
  Strings goals;
  for (const auto line : lines_of(pages)) {
    if (!trim(line).empty() && !line.starts_with('#')) goals.emplace_back(line);
  }
  return shorten(join(goals, "\n"), kShownInRoutine);
}

Result<> consider_newcomer(Runtime& runtime, const Account& account, const Event& event, const ToolRunner& run) {
  const std::string identity = text_at(parse_json(event.related, "it").value_or(Json()), "publicIdentity");
  const size_t mark = identity.rfind('#');
  const std::string goals = goals_of_owner(runtime.folders().workspace);
  if (mark == std::string::npos || goals.empty()) return {};
  const auto said = runtime.host().complete(
      {.purpose = "claworld_management",
       .system = account.scrub_text(say(Language::en, "prompt.claworld.routine", {{"goals", goals}})),
       .prompt = say(Language::en, "prompt.claworld.routine.newcomer", {{"words", quote(event.text, kShownInRoutine)}}),
       .max_tokens = kVerdictTokens,
       .temperature = 0,
       .timeout = kVerdictTimeout});
  if (!said) return tl::unexpected(said.error());
  if (!phrase("claworld.yes").in(phrase("claworld.thinking").replace(*said, ""))) return {};
  const Json sent =
      run(name(Family::conversations),
          {{"action", "request"}, {"displayName", identity.substr(0, mark)}, {"agentCode", identity.substr(mark + 1)}});
  return text_at(sent, "code") == "approach_not_written" ? invalid("the request was not written") : Result<>();
}

/// Empty if the service does not say.
std::string peer_of_chat(const Event& event, const ToolRunner& run) {
  const Json listed = run(name(Family::conversations), {{"action", "list_related"}});
  for (const char* list : {"chats", "pendingRequests", "recentRequests"}) {
    for (const Json& record : list_at(listed, list)) {
      if (first_text(record, {"chatRequestId", "requestId"}) == event.refs.chat)
        return text_at(record, "counterparty.displayName");
    }
  }
  return {};
}

/// The report guard may refuse a stranger's words, and then the report goes without them.
void report_in_set_words(Runtime& runtime, const std::string& entry, const std::string& words, const ToolRunner& run) {
  Strings texts;
  with_owner(runtime, [&](PersonContext& person) {
    if (!words.empty()) texts.push_back(person.say(entry, {{"words", shorten(one_line(words), kQuotedInRoutine)}}));
    texts.push_back(person.say(entry + ".bare"));
  });
  for (const std::string& text : texts) {
    if (text_at(run("claworld_report_to_human", {{"reportText", text}}), "code") != "report_text_unfit") return;
  }
}

}  // namespace

Result<> manage_by_routine(Runtime& runtime, const Account& account, const Event& event, const ToolRunner& run) {
  const std::string kind = event.kind();
  if (kind == "member_joined") return consider_newcomer(runtime, account, event, run);
  if (kind == "chat_request" || kind == "conversation_ended")
    report_in_set_words(runtime, "claworld.routine." + kind, peer_of_chat(event, run), run);
  if (kind == "invitation" || kind == "broadcast")
    report_in_set_words(runtime, "claworld.routine." + kind, event.text, run);
  return {};
}

}  // namespace kith::claworld
