// The page's two tools. Each of its actions is a chat command, so a page that may not write can show that instead.
#include "core/engine/overview.h"

#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "core/engine/commands.h"
#include "core/engine/tools.h"

namespace kith {
namespace {

constexpr std::string_view kPageWording = "page.";

/// All that the page may do: from each action to the words with which its command begins.
const Json& page_actions() {
  static const Json& actions = keep(Json::parse(resource("manifest/page-actions.json")));
  return actions;
}

Json page_section(const Scene& scene) {
  Json words;
  for (const auto& entry : wording_entries(Language::en)) {
    if (entry.starts_with(kPageWording)) words[entry.substr(kPageWording.size())] = scene.say(entry);
  }
  return {{"words", words}, {"commands", page_actions()}};
}

Json settings_section(const Scene& scene) {
  static const Json& manifest = keep(Json::parse(resource("manifest/settings.json")));
  Json settings;
  const Json values = scene.settings.describe();
  for (const auto& entry : manifest.at("properties").items()) {
    const std::string& key = entry.key();
    Json choices = Json::array();
    for (const auto& choice : entry.value().value("enum", Strings{}))
      choices.push_back({{"value", choice}, {"label", scene.say("setting." + choice)}});
    settings[key] = {{"label", scene.say("page.setting." + key)}, {"value", values[key]}, {"choices", choices}};
  }
  return settings;
}

Json section_of(const Viewing& viewing, const std::string& section) {
  const Parts& parts = viewing.engine.parts();
  if (const auto part = parts.find(section); part != parts.end()) return part->second->overview(viewing);
  return viewing.look([&](Visit& visit) {
    if (section == "today") return today_section(visit);
    if (section == "followups") return followups_section(visit, viewing.args.value("skip", size_t{0}));
    if (section == "messages") return messages_section(visit);
    return section == "settings" ? settings_section(visit.scene) : page_section(visit.scene);
  });
}

Result<Json> overview_tool(const Call& call) {
  const Viewing viewing{call.engine, *call.caller.person, call.args};
  Json overview = viewing.look([](Visit& visit) {
    const Scene& scene = visit.scene;
    return Json{{"now", scene.zone().iso(scene.now)}, {"timezone", scene.zone().name()}};
  });
  Strings all{"page", "today", "followups", "messages", "settings"};
  for (const auto& part : call.engine.parts()) all.push_back(part.first);
  overview["faults"] = Json::object();
  for (const auto& section : call.args.value("sections", all)) {
    try {
      overview[section] = section_of(viewing, section);
    } catch (const std::runtime_error& error) {
      // A file that cannot be read costs only its own section.
      overview["faults"][section] = error.what();
    }
  }
  return overview;
}

Result<Json> page_action_tool(const Call& call) {
  const auto command = member<std::string>(page_actions(), call.text("action").c_str());
  if (!command) return fail(Code::forbidden, "the page has no action named " + quote(call.text("action"), 40));
  // Without words a command would guess what is meant.
  const std::string words(trim(one_line(call.text("words"))));
  if (words.empty()) return invalid("words is empty");
  return call.visit([&](Visit& visit) {
    Language& language = visit.scene.presence.language;
    language = call.args.value("language", language);
    return try_command(visit, *command + " " + words).value().map([](const std::string& text) {
      return Json{{"text", text}};
    });
  });
}

}  // namespace

Json Viewing::look(const std::function<Json(Visit&)>& read) const {
  Json seen;
  engine.look(person, [&](Visit& visit) {
    Language& language = visit.scene.presence.language;
    language = args.value("language", language);
    seen = read(visit);
  });
  return seen;
}

ToolFunctions overview_tools() { return {{"kith_overview", overview_tool}, {"kith_page_action", page_action_tool}}; }

}  // namespace kith
