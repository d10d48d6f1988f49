#include "core/app/danger.h"

#include "core/app/reading/turns.h"
#include "core/app/services.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

/// The reading has found that the user may be at risk, in a message that the rules passed or were unsure of.
struct NoteRisk {
  static constexpr std::string_view kType = "risk";
};
void to_json(Json& out, const NoteRisk& /*change*/) { out = Json::object(); }
void from_json(const Json& /*in*/, NoteRisk& /*change*/) {}

/// True from the time that the reading finds such a risk until the agent has been told of it.
constexpr store::Document<bool> kRiskUntold{"risk_untold"};

void note_danger(PersonContext& person, ContextNote::Rank rank, std::string_view entry) {
  const std::string& line = person.settings.crisis_line;
  person.note(rank, entry, {{"line", line.empty() ? person.say("crisis.line") : line}});
}

Result<Applied> apply_risk(Transaction& tx, const NoteRisk& /*change*/, const ChangeSource& source) {
  PersonContext& person = tx.person;
  person.presence.crisis_at = person.now;
  person.save_presence();
  person.save(kRiskUntold, true);
  reading::erase_turn(person, source.turn);
  return Applied{.summary = person.say("change.risk"), .keeps_quote = false};
}

void tell_agent_of_risk(Transaction& tx, const UserMessage& message) {
  PersonContext& person = tx.person;
  if (!person.in_crisis() || !person.load(kRiskUntold)) return;
  person.erase(kRiskUntold);
  if (!message.outcome.crisis && !message.outcome.possible_risk)
    note_danger(person, ContextNote::Rank::outcome, "note.earlier_risk");
}

}  // namespace

void respond_to_danger(PersonContext& person, const Text& message, followup::Danger danger, TurnOutcome& outcome) {
  using followup::Danger;
  if (danger == Danger::none) return;
  outcome.crisis = danger >= Danger::risk;
  outcome.possible_risk = !outcome.crisis;
  const auto rank = outcome.crisis ? ContextNote::Rank::crisis : ContextNote::Rank::outcome;
  note_danger(person, rank,
              danger == Danger::attempt ? "note.attempt"
              : outcome.crisis          ? "note.crisis"
                                        : "note.maybe_danger");
  outcome.handed_over = phrase("request.plain").in(message.folded());
  if (outcome.handed_over) person.note(rank, "note.danger_reminder");
  if (!outcome.crisis) return;
  person.presence.crisis_at = person.now;
  outcome.route = MessageRoute::tracked;
  outcome.kind = FollowUpKind::watchful_state;
}

void register_danger(Runtime& runtime) {
  runtime.registry().add_change<NoteRisk>(apply_risk);
  runtime.registry().subscribe<UserMessage>(tell_agent_of_risk);
}

}  // namespace kith
