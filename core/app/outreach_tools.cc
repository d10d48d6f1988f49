#include "core/app/services.h"
#include "core/app/turn.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/language/phrases.h"
#include "core/outreach/guard.h"
#include "core/outreach/holds.h"
#include "core/runtime/message_sources.h"

namespace kith {
namespace {

constexpr size_t kDueByDefault = 20;
constexpr size_t kItemsOfATurn = 20;

struct DueArguments {
  size_t limit = kDueByDefault;
};
KITH_JSON(DueArguments, limit)

enum class GuardMode { proactive, reply };
constexpr auto names_of(GuardMode /*unused*/) { return names("proactive", "reply"); }

struct GuardArguments {
  std::string text;
  GuardMode mode = GuardMode::proactive;
};
KITH_JSON(GuardArguments, text, mode)

/// Whether the user's last message, or the agent in answering it, planned a message that Kith can deliver.
bool planned_this_turn(Transaction& tx) {
  const PersonContext& person = tx.person;
  const Instant began = person.load(kLastTurn).at;
  const auto items = followup::ledger_of(tx).recent(kItemsOfATurn);
  return person.reachable() && std::any_of(items.begin(), items.end(), [&](const followup::Item& item) {
           return item.touched_at >= began && item.awaits_message() && item.has_consent(person.settings);
         });
}

/// The host knows only of the agent's own jobs, so it adds a note that no reminder was set even when Kith has set one.
/// This removes that note. If nothing was planned the note is true, and it stays.
std::string without_false_denial(const ToolCall& call, std::string text) {
  const Pattern& denial = phrase("host.unscheduled_note");
  if (!denial.in(text)) return text;
  call.runtime.preview(*call.caller.person_id, [&](Transaction& tx) {
    if (planned_this_turn(tx)) text = denial.replace(text, "");
  });
  return text;
}

Result<Json> due_tool(const ToolCall& call, const DueArguments& args) {
  return call.transact([&](Transaction& tx) {
    const PersonContext& person = tx.person;
    MessageSources sources(tx);
    Json result{{"due", Json::array()}, {"held", Json::array()}};
    for (const auto& proposal : outreach::proposals_due(person, person.now, args.limit)) {
      const auto item = followup::ledger_of(tx).named(proposal.subject);
      Json entry = item ? describe(person, *item)
                        : Json{{"id", proposal.subject}, {"due_at", person.zone().iso(proposal.due_at)}};
      const auto hold = outreach::hold_until_next_time(person, sources, proposal);
      if (hold)
        entry.update(
            {{"reason", hold->reason}, {"until", hold->until ? Json(person.zone().iso(*hold->until)) : Json()}});
      result[hold ? "held" : "due"].push_back(std::move(entry));
    }
    return result;
  });
}

Result<Json> guard_tool(const ToolCall& call, const GuardArguments& args) {
  Strings forbidden;
  const bool reply = args.mode == GuardMode::reply;
  if (!reply)
    call.runtime.transact(*call.caller.person_id,
                          [&](Transaction& tx) { forbidden = tx.person.settings.forbidden_emoji; });
  const auto guarded = reply ? outreach::guard_reply(without_false_denial(call, args.text))
                             : outreach::guard_message(args.text, forbidden);
  return Json{{"allow", guarded.allow}, {"text", guarded.text}, {"reasons", guarded.reasons}};
}

}  // namespace

void register_outreach_tools(Runtime& runtime) {
  runtime.registry().add_tool<DueArguments>("due", due_tool);
  runtime.registry().add_tool<GuardArguments>("frontstage_guard", guard_tool);
}

}  // namespace kith
