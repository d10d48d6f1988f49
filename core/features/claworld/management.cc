#include "core/features/claworld/management.h"

#include "core/base/utf8.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/inbox.h"
#include "core/features/claworld/transcript.h"
#include "core/features/claworld/wire.h"
#include "core/language/secrets.h"

namespace kith::claworld {
namespace {

constexpr size_t kJournalLinesShown = 15;
constexpr size_t kLongestQuote = 12'000;
constexpr store::Document<std::pair<LocalDay, int>> kApproachesDocument{"claworld.approaches"};

int approaches_today(const PersonContext& person) {
  const auto counted = person.load(kApproachesDocument);
  return counted.first == person.today() ? counted.second : 0;
}

void count_approach(PersonContext& person, int change) {
  person.save(kApproachesDocument, std::pair(person.today(), std::max(0, approaches_today(person) + change)));
}

std::string approach_key(const Action& action, const Json& args) {
  return join({std::string(action.name), text_at(args, "worldId"),
               first_text(args, {"agentCode", "targetAgentId", "identity"})},
              " ");
}

ToolResult scoped_request(const Event& event, Json args) {
  const std::string& world = event.refs.world;
  if (world.empty()) return args;
  // A direct chat may only follow a chat in a world, with a recorded reason. It is never the first contact.
  if (event.kind() == "conversation_ended" && args.contains("directReason") && !args.contains("worldId")) return args;
  if (args.value("worldId", world) != world)
    return refuse("world_scope_mismatch", Category::input,
                  "This event belongs to worldId " + world + "; use exactly that");
  args["worldId"] = world;
  return args;
}

}  // namespace

Briefing brief_management(Runtime& runtime, const Account& account, const Event& event) {
  const auto line = [](const std::string& entry, Blanks blanks = {}) {
    return say(Language::en, "prompt.claworld." + entry, blanks);
  };
  Language language{};
  Present present;
  int approaches = 0;
  runtime.preview(std::string(kOwner), [&](Transaction& tx) {
    language = tx.person.presence.language;
    present = tx.person.present();
    approaches = approaches_today(tx.person);
  });
  const Folder folder(runtime.folders().workspace);
  Strings system{line("management", {{"language", name(language)}})};
  for (const Page page : {Page::profile, Page::memory, Page::now}) {
    const std::string text = shorten(redact(Folder::read(folder.path_of(page))), kPageCharacters);
    system.push_back(line("page", {{"name", name(page)}, {"text", text}}));
  }

  Strings message{
      line("event", {{"when", present.zone.iso(present.now)},
                     {"name", quote(event.name, kLongestQuote)},
                     {"words", quote(abridge(event.context + "\n" + event.text, kLongestQuote), kLongestQuote)},
                     {"refs", quote(dump(event.refs.describe()) + " " + event.related, kLongestQuote)}})};
  if (!event.refs.chat.empty()) {
    for (const ShownLine& said : transcript_of(runtime, event.refs.chat))
      message.push_back(line("line." + name(said.from), {{"words", quote(said.text, kLongestQuote)}}));
  }
  if (const Strings recent = folder.recent_journal(present.now, kJournalLinesShown); !recent.empty())
    message.push_back(line("journal", {{"words", quote(join(recent, "; "), kLongestQuote)}}));
  message.push_back(line("allowance", {{"n", std::to_string(std::max(0, account.approaches_a_day - approaches))}}));
  if (event.attempts > 1) message.push_back(line("again"));
  message.push_back(line("on." + event.kind()));
  return {account.scrub_text(join(system, "\n\n")), account.scrub_text(join(message, "\n"))};
}

ToolResult admit_action(PersonContext& person, const Account& account, const Event& event, const Action& action,
                        Json args) {
  if (action.permission == Permission::owner_only)
    return refuse("owner_approval_required", Category::policy, "Only the owner may do this; ask them in a report");
  if (action.permission == Permission::free) return args;
  auto scoped = action.name == "request" ? scoped_request(event, std::move(args)) : ToolResult(std::move(args));
  if (!scoped) return scoped;
  const std::string key = approach_key(action, *scoped);
  if (has(event.approaches, key))
    return refuse("already_approached", Category::conflict, "This was already sent for this event; check its state");
  if (approaches_today(person) >= account.approaches_a_day)
    return refuse("daily_approach_limit", Category::policy, "No more approaches today; note them in NOW for later");
  count_approach(person, 1);
  Event begun = event;
  begun.approaches.push_back(key);
  save_progress(person.db, begun);
  return scoped;
}

void settle_action(PersonContext& person, int64_t event_number, const Action& action, const Json& args,
                   const ToolResult& reply) {
  if (action.permission != Permission::approach) return;
  const bool reached_nobody = !reply && !reply.error().in_doubt();
  if (reached_nobody) count_approach(person, -1);
  // A chat request is looked up before it is sent, so one that may or may not have arrived is safe to try again.
  const bool may_repeat = reached_nobody || (!reply && action.name == "request");
  if (auto event = waiting_event(person.db, event_number); event && may_repeat) {
    std::erase(event->approaches, approach_key(action, args));
    save_progress(person.db, *event);
  }
}

}  // namespace kith::claworld
