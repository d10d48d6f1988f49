#include "core/features/followup/items/item.h"

#include <charconv>

#include "core/base/memo.h"
#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "core/features/followup/plans/plan_changes.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

constexpr Hours kCheckInLifetime{48};
constexpr size_t kLongestFact = 120;

struct KindCodes {
  std::string_view open_loop, focus, writeback;
};

/// In the order of `Kind`.
constexpr std::array<KindCodes, 4> kKindCodes{{
    {"deferred_topic", "resume_when_context_fits", "on_reactivation_or_expiry"},
    {"state_monitoring", "watch_state_change", "on_state_change"},
    {"delegated_action", "check_action_progress", "on_completion_or_24h"},
    {"safety_tracking", "track_safety_and_impact", "immediate"},
}};

Json causal_memory(const Settings& settings, const Item& item) {
  Strings facts;
  const Text words(item.words);
  for (const Span clause : clauses(words.folded())) facts.push_back(shorten(trim(words.source(clause)), kLongestFact));
  // Later news is more important than the rest of the original message, so it comes straight after the first clause.
  facts.insert(facts.begin() + (facts.empty() ? 0 : 1), item.updates.rbegin(), item.updates.rend());
  facts.resize(std::min(facts.size(), settings.max_facts));
  const KindCodes& codes = kKindCodes.at(static_cast<size_t>(item.kind));
  Json memory{{"facts", facts},
              {"open_loop", item.live() ? codes.open_loop : "resolved_completion"},
              {"followup_focus_code", codes.focus},
              {"writeback_policy", codes.writeback}};
  if (settings.with_state_marker) memory["state"] = item.state.empty() ? "neutral" : item.state;
  if (settings.with_time_anchor) memory["time_anchor"] = item.time_words;
  return memory;
}

/// Adds what a plan has beyond one time, in the forms that `kith_track` takes.
void describe_schedule(const Zone& zone, const Schedule& schedule, Json& out) {
  if (schedule.repeat) {
    out["repeat"] = schedule.repeat->rule;
    for (const Minutes time : schedule.repeat->times) out["times"].push_back(format_clock(time));
    if (!schedule.repeat->zone.empty()) out["zone"] = schedule.repeat->zone;
  }
  for (const Lead& lead : schedule.leads) out["leads"].push_back(lead_text(lead));
  if (schedule.nag) out["nag_minutes"] = schedule.nag->every;
  if (schedule.paused_from) out["paused_from"] = zone.iso(*schedule.paused_from);
  if (schedule.paused_until) out["paused_until"] = zone.iso(*schedule.paused_until);
}

}  // namespace

std::optional<Instant> Item::lapses_at() const {
  if (origin == Origin::request || !due_at) return std::nullopt;
  return *due_at + kCheckInLifetime;
}

Strings Item::terms() const {
  static const auto& known = keep(Memo<Strings>(512, 1000));
  const std::string text = matter + "\n" + (kind == Kind::delegated_task ? "" : join(updates, "\n"));
  return known.of(text, [&] { return distinct_terms(phrase("reply.not_a_subject").replace(fold(text), " ")); });
}

std::optional<int64_t> parse_item_id(std::string_view text) {
  for (const std::string_view prefix : {"kith_", "#"}) {
    if (text.starts_with(prefix)) text.remove_prefix(prefix.size());
  }
  int64_t id = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(id) : std::nullopt;
}

Json describe(const PersonContext& person, const Item& item, bool with_chain) {
  const auto iso = [&](std::optional<Instant> at) { return at ? Json(person.zone().iso(*at)) : Json(); };
  Json out{{"id", item.public_id()},
           {"kind", item.kind},
           {"stage", item.stage},
           {"status", item.status},
           {"origin", item.origin},
           {"matter", item.matter},
           {"due_at", iso(item.due_at)},
           {"sends", item.sends},
           {"event_at", iso(item.event_at)},
           {"created_at", iso(item.created_at)}};
  if (!item.full_text.empty()) out["full_text"] = item.full_text;
  if (!item.live()) out["closure_reason"] = item.closure;
  describe_schedule(person.zone(), item.schedule, out);
  if (!with_chain) return out;
  for (const Occurrence& each : item.schedule.record)
    out["record"].push_back({{"at", iso(each.at)}, {"outcome", each.outcome}, {"done_at", iso(each.done_at)}});
  out["words"] = item.words;
  out["event_chain"] = {{"context_before", item.before},
                        {"event_core", item.matter},
                        {"immediate_result", item.updates.empty() ? "" : item.updates.back()},
                        {"followup_focus", say(item.language, "focus." + name(item.kind))}};
  out["causal_memory"] = causal_memory(person.settings, item);
  return out;
}

}  // namespace kith::followup
