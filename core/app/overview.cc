// The page's two tools. Each of its actions is a chat command, so a page that may not write can show that instead.
#include "core/app/overview.h"

#include "core/app/commands.h"
#include "core/app/services.h"
#include "core/base/attempt.h"
#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "core/runtime/journal.h"

namespace kith {
namespace {

constexpr std::string_view kPageWording = "page.";

/// All that the page may do: from each action to the words with which its command begins.
const Json& page_actions() {
  static const Json& actions = keep(Json::parse(resource("manifest/page-actions.json")));
  return actions;
}

Json page_section(Transaction& tx) {
  const PersonContext& person = tx.person;
  Json words;
  for (const auto& entry : wording_entries(Language::en)) {
    if (entry.starts_with(kPageWording)) words[entry.substr(kPageWording.size())] = person.say(entry);
  }
  // A command with Chinese words is answered in Chinese.
  Json commands = page_actions();
  for (const auto& line : wording_lines(person.presence.language, "commands.translated")) {
    const auto parts = first_word(line);
    commands[std::string(parts.first)] = parts.second;
  }
  return {{"words", words}, {"commands", commands}};
}

Result<Json> overview_tool(const ToolCall& call, const PageQuery& query) {
  const PageRequest request{query, call.runtime, *call.caller.person_id};
  Json overview;
  call.runtime.preview(request.person_id, [&](Transaction& tx) {
    const PersonContext& person = tx.person;
    overview = {{"now", person.zone().iso(person.now)},
                {"timezone", person.zone().name()},
                {"has_timezone", person.settings.stated.contains("timezone")},
                {"language", person.presence.language},
                {"has_written", person.presence.turn > 0},
                {"faults", Json::object()}};
  });
  for (const auto& section : call.runtime.registry().page_sections) {
    if (query.sections && !has(*query.sections, section.first)) continue;
    // If a section fails, as on a file that cannot be read, the other sections are still shown.
    const auto shown = attempt([&] { return section.second(request); });
    if (shown) overview[section.first] = *shown;
    if (!shown) overview["faults"][section.first] = shown.error().message;
  }
  return overview;
}

/// A row as the page drew it. Outside the two long lists, `row` is a key of the section and `revision` is its JSON.
struct SeenRow {
  std::string section, row, revision;
};
KITH_JSON(SeenRow, section, row, revision)

struct PageAction {
  std::string action, words;
  std::optional<Language> language;
  std::optional<SeenRow> seen;
};
KITH_JSON(PageAction, action, words, language, seen)

bool is_as_seen(PageRequest request, const SeenRow& seen) {
  request.row = seen.row;
  const Json section = request.runtime.registry().page_sections.at(seen.section)(request);
  if (seen.section != "followups" && seen.section != "memory") {
    const auto drawn = parse_json(seen.revision, "the revision");
    return drawn && section.contains(seen.row) && section.at(seen.row) == *drawn;
  }
  const Json& rows = section.at("rows");
  return rows.size() == 1 && rows[0].at("revision") == seen.revision;
}

/// Kith writes in this language until the user's own messages show another.
void set_language(Runtime& runtime, const Caller& caller, Language language) {
  runtime.transact(*caller.person_id, [&](Transaction& tx) {
    tx.person.presence.language = language;
    tx.person.save_presence();
  });
}

CommandReply language_command(const CommandCall& call) {
  const auto language = find_named<Language>(call.arguments);
  if (!language) return call.transact([](Transaction& tx) { return invalid(tx.person.say("page.error.language")); });
  set_language(call.runtime, call.caller, *language);
  return say(*language, "page.language.set");
}

Result<Json> page_action_tool(const ToolCall& call, const PageAction& args) {
  const auto command = member<std::string>(page_actions(), args.action.c_str());
  if (!command) return fail(Code::forbidden, "the page has no action named " + quote(args.action, 40));
  // Without words a command would guess what is meant.
  Result<std::string> words = std::string(trim(one_line(args.words)));
  if (words->empty()) return invalid("words is empty");

  const PageRequest page{{.language = args.language}, call.runtime, *call.caller.person_id};
  const bool is_stale = args.seen && !is_as_seen(page, *args.seen);
  bool has_written = false;
  int64_t last_change = 0;
  page.preview([&](Transaction& tx) {
    const PersonContext& person = tx.person;
    has_written = person.presence.turn > 0;
    for (const JournalEntry& entry : latest_changes(person, 1)) last_change = entry.id;
    if (is_stale) words = fail(Code::not_found, person.say("page.error.stale"));
    return Json();
  });
  if (!words) return tl::unexpected(words.error());
  if (args.language && !has_written) set_language(call.runtime, call.caller, *args.language);

  return run_command(call, *command + " " + *words, args.language).value().map([&](const std::string& text) {
    return page.preview([&](Transaction& tx) {
      Json result{{"text", text}};
      const auto made = find_change(tx.person, last_change + 1);
      if (made && made->reversible && made->reader == Reader::user) result["change"] = made->id;
      return result;
    });
  });
}

}  // namespace

void register_page(Runtime& runtime) {
  Registry& registry = runtime.registry();
  registry.add_tool<PageQuery>("kith_overview", overview_tool);
  registry.add_tool<PageAction>("kith_page_action", page_action_tool);
  registry.commands["/care language"] = language_command;
  registry.commands["/care gentle"] = in_transaction(gentle_command);
  const auto add_section = [&](const char* section, Json (*read)(Transaction&)) {
    registry.page_sections[section] = [read](const PageRequest& request) { return request.preview(read); };
  };
  add_section("page", page_section);
  add_section("settings", settings_section);
  add_section("today", today_section);
  add_section("messages", messages_section);
  registry.page_sections["activity"] = [](const PageRequest& request) {
    return request.preview([&](Transaction& tx) { return activity_section(tx, request); });
  };
}

}  // namespace kith
