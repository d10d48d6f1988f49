#include "core/app/boundaries.h"

#include "core/app/services.h"
#include "core/features/followup/events/events.h"
#include "core/language/phrases.h"
#include "core/outreach/guard.h"
#include "core/outreach/silence.h"
#include "core/person/hard_spell.h"
#include "core/person/spoken_boundaries.h"
#include "core/person/spoken_settings.h"

namespace kith {
namespace {

/// "Don't bring him up" is taken to mean the person of a hard spell, if the spell began no longer ago than this.
constexpr Days kSpellIsTopicFor{3};

enum class BoundaryAction { set, lift, list };
constexpr auto names_of(BoundaryAction /*unused*/) { return names("set", "lift", "list"); }

struct BoundaryArguments {
  BoundaryAction action = BoundaryAction::list;
  std::optional<SetBoundary> set;
  LiftBoundary lift;
};
void from_json(const Json& in, BoundaryArguments& args) {
  args.action = in.at("action").get<BoundaryAction>();
  if (in.contains("kind")) args.set = in.get<SetBoundary>();
  args.lift = in.get<LiftBoundary>();
}

Result<Applied> act_on_boundary(Transaction& tx, const BoundaryArguments& args, Reader reader) {
  switch (args.action) {
    case BoundaryAction::set:
      if (!args.set) return invalid("set needs a kind");
      return apply_change(tx, *args.set, tx.source(reader));
    case BoundaryAction::lift: return apply_change(tx, args.lift, tx.source(reader));
    case BoundaryAction::list: break;
  }
  return Applied{};
}

Result<Json> boundary_tool(const ToolCall& call, const BoundaryArguments& args) {
  return call.transact([&](Transaction& tx) {
    return act_on_boundary(tx, args, call.reader()).map([&](const Applied& applied) {
      Json listed = Json::array();
      for (const Boundary& boundary : standing_boundaries(tx.person)) {
        listed.push_back({{"id", boundary.public_id()},
                          {"kind", boundary.kind},
                          {"text", describe_boundary(tx.person, boundary, tx.person.presence.language)}});
      }
      return Json{{"summary", applied.summary}, {"boundaries", listed}};
    });
  });
}

/// `/care boundaries` lists them, and `/care boundaries lift 2` lifts one.
CommandReply boundaries_command(Transaction& tx, std::string_view arguments) {
  const PersonContext& person = tx.person;
  if (!arguments.empty()) {
    auto [verb, number] = first_word(arguments);
    if (!phrase("boundary.lift_verb").is(fold(verb))) return invalid(person.say("boundary.how"));
    if (number.starts_with('#')) number.remove_prefix(1);
    return apply_change(tx, LiftBoundary{fold(number)}, tx.source(Reader::user)).map([](const Applied& applied) {
      return outreach::defuse(applied.summary, {});
    });
  }
  Strings lines;
  for (const Boundary& boundary : standing_boundaries(person)) {
    lines.push_back("#" + std::to_string(boundary.id) + " " +
                    outreach::defuse(describe_boundary(person, boundary, person.presence.language), {}));
  }
  lines.push_back(person.say(lines.empty() ? "boundary.none" : "boundary.how"));
  return join(lines, "\n");
}

/// The names that "it" or "him" refers to: those of an event that the rest of the message tells of, of the event that
/// has just come up, or of a recent hard spell.
Strings names_of_latest_matter(Transaction& tx, const std::string& rest) {
  if (const auto told = followup::name_of_event_told(tx.person, Text(rest))) return {*told};
  Strings found = followup::names_of_event_in_focus(tx);
  const auto spells = current_hard_spells(tx.person);
  if (spells.empty()) return found;
  const HardSpell& spell = spells.back();
  const bool just_told = tx.person.presence.turn - spell.turn <= 2;
  if (just_told || (found.empty() && tx.person.now < spell.began + kSpellIsTopicFor))
    found.insert(found.begin(), spell.wound.begin(), spell.wound.end());
  return found;
}

SetBoundary change_for(const PersonContext& person, const Boundary& spoken) {
  SetBoundary change{.kind = spoken.kind,
                     .per_days = spoken.days,
                     .message_kind = spoken.message_kind,
                     .from = format_clock(spoken.from),
                     .to = format_clock(spoken.to),
                     .weekdays = spoken.weekdays,
                     .subject = spoken.subject};
  if (spoken.messages > 0) change.messages = spoken.messages;
  if (spoken.until) change.for_days = std::chrono::duration<double, Days::period>(*spoken.until - person.now).count();
  return change;
}

/// The settings rules leave a note for the agent about what they cannot store, such as "not during work". Once that has
/// been stored as a boundary, the note would wrongly say that nothing was done, so it is removed.
void withdraw_settings_note(PersonContext& person, const SpokenBoundaries& spoken, TurnOutcome& outcome) {
  if (!spoken.unclear && read_settings(Text(spoken.rest), person.settings).handed_over) return;
  const std::string left = person.say("note.settings_left");
  if (std::erase_if(person.notes, [&](const ContextNote& note) { return note.text == left; }) > 0)
    outcome.handed_over = false;
}

void read_boundaries_by_rule(Transaction& tx, const Text& message, TurnOutcome& outcome) {
  PersonContext& person = tx.person;
  // A "stop messages" in the same message has already stopped more than any boundary would.
  if (outcome.possible_risk || outcome.settings_changed.contains("proactive_care")) return;
  const SpokenBoundaries spoken = read_boundaries(person, message);
  bool unclear = spoken.unclear && outcome.settings_changed.empty() && !outcome.handed_over;
  std::map<std::string, std::string> summaries;
  const auto apply = [&](const Change& change) {
    const auto applied = apply_change(tx, change, tx.source(Reader::rules, message.original()));
    unclear |= !applied;
    if (applied && (!applied->summary.empty() || !summaries.contains(applied->subject)))
      summaries[applied->subject] = applied->summary;
  };
  for (const Boundary& boundary : spoken.lifted) apply(LiftBoundary{boundary.public_id()});
  for (const Boundary& boundary : spoken.set) {
    SetBoundary change = change_for(person, boundary);
    if (boundary.kind == BoundaryKind::subject && boundary.subject.empty()) {
      change.subject = names_of_latest_matter(tx, spoken.rest);
      // A passing "I don't want to talk about it" is not stored, unless it refers to something that Kith was going to
      // raise.
      if (change.subject.empty() && boundary.until) continue;
    }
    apply(change);
  }
  if (summaries.empty() && !unclear) return;

  if (!summaries.empty()) withdraw_settings_note(person, spoken, outcome);
  unclear |= spoken.unclear;
  for (const auto& entry : summaries) {
    if (!entry.second.empty()) person.note(ContextNote::Rank::outcome, "note.boundary", {{"words", entry.second}});
  }
  if (unclear) person.note(ContextNote::Rank::outcome, "note.boundary_left");
  outcome.handed_over |= unclear;
  outcome.about_settings |= !summaries.empty();
}

std::string boundaries_for_prompt(Transaction& tx) {
  Strings lines;
  for (const Boundary& boundary : standing_boundaries(tx.person))
    lines.push_back(describe_boundary(tx.person, boundary, tx.person.presence.language));
  return lines.empty() ? "" : tx.person.say("boundary.stable", {{"words", join(lines, "; ")}});
}

std::string boundaries_status(Transaction& tx) {
  const size_t count = standing_boundaries(tx.person).size();
  return count == 0 ? "" : tx.person.say("boundary.status", {{"n", std::to_string(count)}});
}

std::vector<BriefLine> boundaries_for_brief(Runtime& runtime, const BriefRequest& request) {
  std::vector<BriefLine> lines;
  runtime.preview(request.person_id, [&](Transaction& tx) {
    const auto standing = standing_boundaries(tx.person);
    for (auto each = standing.rbegin(); each != standing.rend(); ++each) {
      if (request.purpose == BriefRequest::Purpose::reading || each->kind == BoundaryKind::subject)
        lines.push_back(
            {BriefSection::boundaries, describe_boundary(tx.person, *each, Language::en), each->public_id()});
    }
  });
  return lines;
}

void forget_boundaries(Transaction& tx, const SubjectForgotten& event) {
  StoredBoundaries stored = tx.person.load(kBoundaries);
  const auto erased = std::erase_if(stored.all, [&](const Boundary& boundary) {
    return std::any_of(boundary.subject.begin(), boundary.subject.end(), event.mentions);
  });
  if (erased == 0) return;
  tx.person.save(kBoundaries, stored);
  event.erased.push_back(tx.person.say("boundary.forgotten", {{"n", std::to_string(erased)}}));
}

/// The user is back, so messages that were held because of their silence are considered again.
void end_silence(Transaction& tx, const UserMessage& /*message*/) {
  if (outreach::current_silence(tx.person).unanswered.size() > 1) outreach::release_holds(tx.person);
}

}  // namespace

void register_boundaries(Runtime& runtime) {
  Registry& registry = runtime.registry();
  register_boundary_changes(registry);
  registry.add_tool<BoundaryArguments>("kith_boundary", boundary_tool);
  registry.commands["/care boundaries"] = in_transaction(boundaries_command);
  registry.message_rules.emplace_back(read_boundaries_by_rule);
  registry.stable_context.emplace_back(boundaries_for_prompt);
  registry.status_lines.emplace_back(boundaries_status);
  registry.brief_sources.emplace_back(boundaries_for_brief);
  registry.subscribe<SubjectForgotten>(forget_boundaries);
  registry.subscribe<UserMessage>(end_silence);
}

}  // namespace kith
