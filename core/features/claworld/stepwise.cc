#include "core/features/claworld/stepwise.h"

#include "core/base/resources.h"
#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"

namespace kith::claworld {
namespace {

constexpr int kMostSteps = 16;
constexpr int kUnreadableStepsBorne = 1;
/// Room to write a whole page of working memory.
constexpr int kStepTokens = 6000;
constexpr Seconds kStepTimeout{120};
constexpr size_t kLongestStepText = 16'000;

bool is_owner_only(const Json& action) {
  const auto actions = all_actions();
  return std::any_of(actions.begin(), actions.end(), [&](const Action& each) {
    return each.permission == Permission::owner_only && action == std::string(each.name);
  });
}

/// The values that a field may have, or the fields of an object, or else the name of a type.
std::string shape_of(const Json& schema) {
  Strings parts;
  for (const Json& value : list_at(schema, "enum")) {
    if (!is_owner_only(value)) parts.push_back(value.is_string() ? value.get<std::string>() : dump(value));
  }
  if (!parts.empty()) return join(parts, "|");
  for (const auto& field : value_at(schema, "properties").items()) {
    const std::string description = text_at(field.value(), "description");
    parts.push_back(field.key() + ": " + shape_of(field.value()) +
                    (description.empty() ? "" : " (" + description + ")"));
  }
  return parts.empty() ? text_at(schema, "type") : "{" + join(parts, ", ") + "}";
}

/// The JSON schemas themselves would take most of a small model's window. A call is still checked against them.
std::string describe_tools(const Strings& tools) {
  Strings described;
  for (const std::string& tool : tools) {
    const Json manifest = Json::parse(resource("manifest/tools/" + tool + ".json"));
    described.push_back(tool + ": " + text_at(manifest, "description") + " " + shape_of(manifest["parameters"]));
  }
  return join(described, "\n");
}

}  // namespace

Result<StepsEnd> manage_stepwise(Host& host, const Briefing& briefing, const Strings& tools, const ToolRunner& run) {
  const std::string system =
      briefing.system + "\n\n" + say(Language::en, "prompt.claworld.steps", {{"tools", describe_tools(tools)}});
  std::string history = briefing.message;
  int unreadable = 0;
  for (int step = 0; step < kMostSteps; ++step) {
    const auto said = host.complete({.purpose = "claworld_management",
                                     .system = system,
                                     .prompt = history + "\n" + say(Language::en, "prompt.claworld.steps.next"),
                                     .max_tokens = kStepTokens,
                                     .temperature = 0.2,
                                     .timeout = kStepTimeout});
    if (!said) return tl::unexpected(said.error());
    const std::string words = phrase("claworld.thinking").replace(*said, "");
    const Json call = json_in_answer(words).value_or(Json());
    if (const std::string tool = text_at(call, "tool"); !tool.empty()) {
      const Json& args = value_at(call, "args");
      const Json result = run(tool, args.is_null() ? Json::object() : args);
      history +=
          "\n" + say(Language::en, "prompt.claworld.steps.result",
                     {{"call", quote(dump(call), kLongestStepText)}, {"words", quote(dump(result), kLongestStepText)}});
    } else if (phrase("claworld.done").in(words)) {
      return StepsEnd::done;
    } else if (++unreadable > kUnreadableStepsBorne) {
      return StepsEnd::named_no_tool;
    } else {
      history += "\n" + say(Language::en, "prompt.claworld.steps.unreadable");
    }
  }
  return invalid("the turn took too many steps");
}

}  // namespace kith::claworld
