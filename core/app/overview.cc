// The page's two tools. Each of its actions is a chat command, so a page that may not write can show that instead.
#include "core/app/overview.h"

#include "core/app/commands.h"
#include "core/app/services.h"
#include "core/base/attempt.h"
#include "core/base/resources.h"
#include "core/base/utf8.h"

namespace kith {
namespace {

constexpr std::string_view kPageWording = "page.";

/// All that the page may do: from each action to the words with which its command begins.
const Json& page_actions() {
  static const Json& actions = keep(Json::parse(resource("manifest/page-actions.json")));
  return actions;
}

Json page_section(const PersonContext& person) {
  Json words;
  for (const auto& entry : wording_entries(Language::en)) {
    if (entry.starts_with(kPageWording)) words[entry.substr(kPageWording.size())] = person.say(entry);
  }
  return {{"words", words}, {"commands", page_actions()}};
}

Json settings_section(const PersonContext& person) {
  static const Json& manifest = keep(Json::parse(resource("manifest/settings.json")));
  Json settings;
  const Json values = person.settings.describe();
  for (const auto& entry : manifest.at("properties").items()) {
    const std::string& key = entry.key();
    Json choices = Json::array();
    for (const auto& choice : entry.value().value("enum", Strings{}))
      choices.push_back({{"value", choice}, {"label", person.say("setting." + choice)}});
    settings[key] = {{"label", person.say("page.setting." + key)}, {"value", values[key]}, {"choices", choices}};
  }
  return settings;
}

Result<Json> overview_tool(const ToolCall& call, const PageQuery& query) {
  const PageRequest request{query, call.runtime, *call.caller.person_id};
  Json overview = request.preview([](Transaction& tx) {
    const PersonContext& person = tx.person;
    return Json{{"now", person.zone().iso(person.now)}, {"timezone", person.zone().name()}};
  });
  overview["faults"] = Json::object();
  for (const auto& section : call.runtime.registry().page_sections) {
    if (query.sections && !has(*query.sections, section.first)) continue;
    // A file that cannot be read costs only its own section.
    const auto shown = attempt([&] { return section.second(request); });
    if (shown) overview[section.first] = *shown;
    if (!shown) overview["faults"][section.first] = shown.error().message;
  }
  return overview;
}

struct PageAction {
  std::string action, words;
  std::optional<Language> language;
};
KITH_JSON(PageAction, action, words, language)

Result<Json> page_action_tool(const ToolCall& call, const PageAction& args) {
  const auto command = member<std::string>(page_actions(), args.action.c_str());
  if (!command) return fail(Code::forbidden, "the page has no action named " + quote(args.action, 40));
  // Without words a command would guess what is meant.
  const std::string words(trim(one_line(args.words)));
  if (words.empty()) return invalid("words is empty");
  return run_command(call, *command + " " + words, args.language).value().map([](const std::string& text) {
    return Json{{"text", text}};
  });
}

}  // namespace

void register_page(Runtime& runtime) {
  Registry& registry = runtime.registry();
  registry.add_tool<PageQuery>("kith_overview", overview_tool);
  registry.add_tool<PageAction>("kith_page_action", page_action_tool);
  const auto add_section = [&](const char* section, Json (*read)(Transaction&)) {
    registry.page_sections[section] = [read](const PageRequest& request) { return request.preview(read); };
  };
  add_section("page", [](Transaction& tx) { return page_section(tx.person); });
  add_section("settings", [](Transaction& tx) { return settings_section(tx.person); });
  add_section("today", today_section);
  add_section("messages", messages_section);
}

}  // namespace kith
