#include "core/engine/turn.h"

#include "core/engine/commands.h"
#include "core/engine/context.h"
#include "core/engine/forgetting.h"
#include "core/followup/conversation.h"
#include "core/followup/danger.h"
#include "core/followup/second_look.h"
#include "core/language/phrases.h"
#include "core/outreach/outbox.h"
#include "core/settings/profile_files.h"
#include "core/settings/rest.h"
#include "core/settings/speech.h"

namespace kith {
namespace {

/// A call without a turn id is the same turn if it repeats the text this soon.
constexpr Minutes kSameTurnWithin{2};
constexpr size_t kRemindersListed = 3;

bool repeats_turn(const LastTurn& last, const Caller& caller, uint64_t text_hash, Instant now) {
  if (last.result.is_null()) return false;
  if (!caller.turn.empty()) return caller.turn == last.id;
  return text_hash == last.text_hash && std::chrono::abs(now - last.at) <= kSameTurnWithin;
}

Json turn_result(const Scene& scene, const followup::TurnResult& turn) {
  Json result = unread_turn();
  result["route"] = turn.route;
  result["kind"] = turn.kind;
  result["handed_over"] = turn.handed_over;
  for (const auto& item : turn.items) {
    if (item.stage == followup::Stage::hook) result["hooks"].push_back(describe(scene, item));
  }
  if (!result["hooks"].empty()) result["hook"] = result["hooks"][0];
  for (const auto& item : turn.answered.closed) result["closed"].push_back(item.public_id());
  for (const auto& item : turn.answered.moved) result["moved"].push_back(item.public_id());
  for (const Error& problem : turn.problems)
    result["problems"].push_back({{"code", problem.code}, {"message", problem.message}});
  return result;
}

void note_danger(Scene& scene, Note::Rank rank, std::string_view entry) {
  const std::string& line = scene.settings.crisis_line;
  scene.note(rank, entry, {{"line", line.empty() ? scene.say("crisis.line") : line}});
}

/// No item is made of a message with signs of danger, so a reminder that it asks for is left to the agent.
bool hand_over_reminder(Scene& scene, const Text& message, Note::Rank rank) {
  scene.save("left_to_agent", scene.presence.turn);
  const bool asks = phrase("request.plain").in(message.folded());
  if (asks) scene.note(rank, "note.danger_reminder");
  return asks;
}

/// Nothing of such a message is kept, and nothing follows from it but a day without inferred messages.
Json meet_crisis(Scene& scene, const Text& message, followup::Danger danger) {
  scene.presence.crisis_at = scene.now;
  note_danger(scene, Note::Rank::crisis, danger == followup::Danger::attempt ? "note.attempt" : "note.crisis");
  Json result = turn_result(scene, {.route = followup::Route::tracked, .kind = followup::Kind::watchful_state});
  result["crisis"] = true;
  result["handed_over"] = hand_over_reminder(scene, message, Note::Rank::crisis);
  return result;
}

/// The agent judges what the words mean. They are not tracked, so that no check-in can quote them.
followup::TurnResult meet_unsure_signs(Scene& scene, const Text& message) {
  note_danger(scene, Note::Rank::outcome, "note.maybe_danger");
  const auto label = followup::read_message(message.folded()).label;
  followup::TurnResult turn{.route = followup::route_of(label), .kind = followup::kind_of(label)};
  turn.handed_over = hand_over_reminder(scene, message, Note::Rank::outcome);
  return turn;
}

void note_stopped(Visit& visit) {
  visit.scene.note(Note::Rank::outcome, "note.stopped");
  Strings matters;
  for (const auto& item : standing_reminders(visit, kRemindersListed)) matters.push_back(quote(item.matter, 50));
  if (!matters.empty()) visit.scene.note(Note::Rank::outcome, "note.reminders_remain", {{"words", join(matters, " ")}});
}

/// Applies what the message says of settings. The result is whether it is about them.
bool take_settings(Visit& visit, const Text& message, SpokenSettings& spoken) {
  Scene& scene = visit.scene;
  const std::string& folded = message.folded();
  Json& changes = spoken.changes;
  const bool was_offered = scene.load("care_offered") == scene.presence.turn - 1 &&
                           phrase("reply.offer").in(fold(followup::last_agent_line(scene)));
  if (was_offered && phrase("reply.yes").is(folded)) changes["proactive_care"] = true;
  visit.change_settings(changes);
  if (changes.value("proactive_care", true) == false) {
    visit.stop_messages();
    note_stopped(visit);
  }
  if (!changes.empty())
    scene.note(Note::Rank::outcome, "note.settings", {{"words", quote(settings_line(changes), 300)}});

  const std::string bare(trim(phrase("text.closing_marks").replace(folded, "")));
  const bool guided = changes.empty() && phrase("settings.guide").in(bare);
  if (guided) {
    Json shown = scene.settings.stated;
    shown["timezone"] = scene.zone().name();
    shown["proactive_care"] = scene.settings.check_ins;
    scene.note(Note::Rank::outcome, "note.guided", {{"words", quote(settings_line(shown), 400)}});
  } else if (spoken.handed_over || spoken.travelling) {
    scene.note(Note::Rank::outcome, spoken.handed_over ? "note.settings_left" : "note.travelling");
  } else if (changes.empty() && phrase("settings.life_change").in(folded)) {
    scene.note(Note::Rank::background, "note.life_change");
  }
  const Strings missing = scene.settings.missing();
  if (!missing.empty() && scene.is_owner() && wants_onboarding(scene.workspace())) {
    scene.note(Note::Rank::thread, "note.onboard", {{"words", join(missing, ", ")}});
  }
  return guided || spoken.handed_over || !changes.empty();
}

Json follow_message(Visit& visit, const Text& message, bool has_model) {
  Scene& scene = visit.scene;
  const auto rest_until = scene.presence.rest_until;
  follow_rest(scene, message.folded());
  if (rest_until && !scene.presence.rest_until) outreach::release_holds(scene);
  const followup::Danger danger = followup::read_danger(message.folded());
  if (danger >= followup::Danger::risk) return meet_crisis(scene, message, danger);

  if (obey_forgetting(visit, message)) return unread_turn();
  for (const auto& part : visit.parts) {
    if (part.second->obey(visit, message)) return unread_turn();
  }
  SpokenSettings settings = read_settings(message, scene.settings);
  const bool about_settings = take_settings(visit, message, settings);
  const bool unsure = danger == followup::Danger::unsure;
  const followup::TurnResult turn =
      unsure ? meet_unsure_signs(scene, message) : followup::follow_turn(visit.ledger, message, about_settings);
  if (has_model && !unsure) followup::keep_doubt(scene, message, turn);
  Json result = turn_result(scene, turn);
  result["settings_changed"] = settings.changes;
  result["handed_over"] = turn.handed_over || settings.handed_over || settings.travelling;
  return result;
}

}  // namespace

Json unread_turn() {
  const Json none = Json::array();
  return {{"route", followup::Route::casual},
          {"kind", nullptr},
          {"hook", nullptr},
          {"hooks", none},
          {"closed", none},
          {"moved", none},
          {"settings_changed", Json::object()},
          {"crisis", false},
          {"handed_over", false},
          {"problems", none}};
}

Json take_turn(Visit& visit, const Caller& caller, std::string_view text, bool has_model) {
  Scene& scene = visit.scene;
  text = followup::without_timestamp(text);
  auto last = scene.load_as<LastTurn>("turn");
  if (repeats_turn(last, caller, hash_of(text), scene.now)) return last.result;
  if (phrase("text.command").in(text)) {
    Json result = unread_turn();
    if (const auto reply = caller.role == Role::agent ? std::nullopt : run_command(visit, text))
      result["reply"] = *reply;
    last.notes = scene.notes;
    last.at = scene.now;
    scene.save("turn", last);
    return result;
  }

  Presence& presence = scene.presence;
  presence.language = detect_language(text, presence.language);
  scene.notes = caller.continues ? std::move(last.notes) : unanswered_notes(scene);
  outreach::mark_answered(scene);
  ++presence.turn;
  const Text message(text);
  Json result = follow_message(visit, message, has_model);
  for (const auto& part : visit.parts) {
    if (!visit.forgetting) part.second->hear(visit, message, result);
  }
  presence.spoke_at = scene.now;
  scene.save_presence();
  scene.save("turn", LastTurn{caller.turn, hash_of(text), scene.now, result, scene.notes});
  return result;
}

}  // namespace kith
