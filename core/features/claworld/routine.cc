#include "core/features/claworld/routine.h"

#include "core/base/utf8.h"
#include "core/features/claworld/client.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/privacy.h"
#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::claworld {
namespace {

constexpr size_t kQuotedInRoutine = 200;

/// Whether the event shares a word with NOW or the open profile, their headings aside.
bool touches_goals(const Path& workspace, const Event& event) {
  const std::string pages = Folder::read(Folder(workspace).path_of(Page::now)) + "\n" + read_profile(workspace).open;
  const Strings said = distinct_terms(fold(phrase("claworld.joined").replace(event.text, " ")));
  const auto lines = lines_of(pages);
  return std::any_of(lines.begin(), lines.end(), [&](std::string_view line) {
    return !line.starts_with('#') && shared_terms(said, distinct_terms(fold(line))) > 0;
  });
}

/// Empty if the service does not say.
std::string peer_of_chat(const Event& event, const ToolRunner& run) {
  const Json listed = run(name(Family::conversations), {{"action", "list_related"}});
  for (const Json& record : chat_records(listed)) {
    if (request_id_of(record) == event.refs.chat) return text_at(record, "counterparty.displayName");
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

void manage_by_routine(Runtime& runtime, const Event& event, const ToolRunner& run) {
  const std::string kind = event.kind();
  const std::string entry = "claworld.routine." + kind;
  if (kind == "chat_request" || kind == "conversation_ended")
    return report_in_set_words(runtime, entry, peer_of_chat(event, run), run);
  if (kind == "invitation" || kind == "broadcast" ||
      (kind == "member_joined" && touches_goals(runtime.folders().workspace, event)))
    report_in_set_words(runtime, entry, event.text, run);
}

}  // namespace kith::claworld
