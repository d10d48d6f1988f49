#include "core/features/claworld/approach.h"

#include "core/base/attempt.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/privacy.h"
#include "core/features/claworld/wire.h"

namespace kith::claworld {
namespace {

constexpr int kApproachTokens = 800;
constexpr Seconds kApproachTimeout{60};

/// What the world says of itself and asks of its members. It is empty if the service does not answer.
std::string world_description(const Service& service, const std::string& world_id) {
  const Json args{{"action", "get_world"}, {"worldId", world_id}};
  const Json world = request_for(service.account, choose_action(Family::worlds, args), args)
                         .and_then([&](const Request& request) { return service.send(request); })
                         .value_or(Json());
  Strings parts;
  for (const char* path : {"world.displayName", "world.worldContextText", "participantContextField.description"}) {
    if (std::string part = text_at(world, path); !part.empty()) parts.push_back(std::move(part));
  }
  return join(parts, "\n");
}

Completion approach_prompt(const Service& service, const Event& event, const Action& action, const Json& args,
                           const std::string& open_profile) {
  const auto line = [](const std::string& entry, const std::string& words) {
    return say(Language::en, "prompt.claworld.approach." + entry,
               {{"words", quote(abridge(words, kPageCharacters), kPageCharacters)}});
  };
  Strings prompt{line("event", std::string(trim(event.context + "\n" + event.text)))};
  if (const std::string world = world_description(service, text_at(args, "worldId")); !world.empty())
    prompt.push_back(line("world", world));
  prompt.push_back(say(Language::en, "prompt.claworld.approach." + std::string(action.name)));
  return {
      .purpose = "claworld_approach",
      .system = service.account.scrub_text(say(Language::en, "prompt.claworld.approach", {{"profile", open_profile}})),
      .prompt = service.account.scrub_text(join(prompt, "\n")),
      .max_tokens = kApproachTokens,
      .timeout = kApproachTimeout};
}

}  // namespace

std::string public_field(const Action& action) {
  if (action.name == "request") return "openingMessage";
  if (action.name == "join_world") return "participantContextText";
  return action.name == "publish_broadcast" ? "announcementText" : "inviteMessage";
}

ToolResult with_public_text(const Service& service, const Path& workspace, const Event& event, const Action& action,
                            Json args) {
  const std::string field = public_field(action);
  args.erase("kickoffBrief");
  args[field] = "";
  // An action that lacks another argument is refused before it costs a model call.
  if (const auto request = request_for(service.account, action, args); !request) return tl::unexpected(request.error());
  const auto fit = attempt([&] {
    const Profile profile = read_profile(workspace);
    const auto words = require(service.host.complete(approach_prompt(service, event, action, args, profile.open)));
    const auto text = require(message_in(service.account, words));
    args[field] = text.value_or("");
    return text && require(keeps_limits(service.host, service.account.scrub_text(profile.limits), *text));
  });
  if (!fit) return refuse("approach_not_written", Category::runtime, "Nothing was sent: " + fit.error().message);
  if (!*fit)
    return refuse("approach_withheld", Category::policy, say(Language::en, "prompt.claworld.approach.withheld"));
  return args;
}

}  // namespace kith::claworld
