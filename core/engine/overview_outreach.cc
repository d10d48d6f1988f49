// What the page shows of follow-ups, and of the messages that are planned, sent or held.
#include "core/base/utf8.h"
#include "core/engine/commands.h"
#include "core/engine/overview.h"
#include "core/engine/routes.h"
#include "core/outreach/holds.h"

namespace kith {
namespace {

constexpr size_t kRowsASection = 50;
constexpr size_t kCharactersARow = 600;

/// What a message is about: an item's matter, or else the kind of message.
Json subject_row(Visit& visit, const std::string& subject, Instant at) {
  const Scene& scene = visit.scene;
  Json row{{"at", scene.zone().iso(at)}, {"text", scene.say("page.kind.gone")}};
  if (const auto item = visit.item_of(subject)) row.update({{"text", item->matter}, {"item", item->id}});
  for (const auto& part : visit.parts) {
    if (const auto kind = part.second->kind_of(visit, subject)) row["text"] = scene.say("page.kind." + *kind);
  }
  return row;
}

std::string hold_text(const Scene& scene, outreach::Reason reason, std::optional<Instant> until) {
  const std::string why = scene.say("why." + name(reason));
  return until ? scene.say("care.why.until", {{"reason", why}, {"when", scene.say_time(*until)}}) : why;
}

Json sent_row(const Scene& scene, const outreach::Send& send) {
  using outreach::Outcome;
  const auto purpose = send.proposals.at(0).purpose;
  const bool arrived = send.outcome == Outcome::delivered || send.outcome == Outcome::handed;
  const std::string why = !arrived                                 ? "page.outcome." + name(send.outcome)
                          : is_reminder(purpose)                   ? "why.sent_asked"
                          : purpose == outreach::Purpose::check_in ? "why.sent_inferred"
                                                                   : "page.sent." + name(purpose);
  return {{"at", scene.zone().iso(send.at)},
          {"state", arrived ? "sent" : "trouble"},
          {"purpose", purpose},
          {"text", shorten(send.text, kCharactersARow)},
          {"why", scene.say(why)}};
}

/// With what will hold it when its time comes, if nothing changes until then.
Json planned_row(Visit& visit, const outreach::Proposal& proposal) {
  const Scene& scene = visit.scene;
  const Scene then(scene.db, scene.places, scene.person, std::max(scene.now, proposal.due_at), scene.host_zone, 0);
  const auto hold = find_hold(then, proposal);
  Json row = subject_row(visit, proposal.subject, proposal.due_at);
  row.update({{"state", hold ? "held" : "planned"},
              {"purpose", proposal.purpose},
              {"why", hold ? hold_text(scene, hold->reason, hold->until) : ""}});
  return row;
}

Json window_json(const DailyWindow& window) { return {{"start", window.start}, {"end", window.end}}; }

/// Stable, so that of two rows at one time the first listed stays first.
Json in_order(std::vector<std::pair<Instant, Json>> rows) {
  std::stable_sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  Json ordered = Json::array();
  for (auto& row : rows) ordered.push_back(std::move(row.second));
  return ordered;
}

}  // namespace

Json today_section(Visit& visit) {
  const Scene& scene = visit.scene;
  std::vector<std::pair<Instant, Json>> rows;
  const auto sends = outreach::recent_sends(scene, kRowsASection);
  for (auto send = sends.rbegin(); send != sends.rend(); ++send) {
    if (scene.zone().day(send->at) == scene.today()) rows.emplace_back(send->at, sent_row(scene, *send));
  }
  const auto planned =
      outreach::proposals_due(scene, scene.zone().instant(scene.today() + Days(1)) - 1s, kRowsASection);
  for (const auto& proposal : planned) rows.emplace_back(proposal.due_at, planned_row(visit, proposal));
  return {{"rows", in_order(std::move(rows))},
          {"more", planned.size() == kRowsASection},
          {"quiet", window_json(scene.settings.quiet)},
          {"sleep", window_json(scene.settings.sleep())},
          {"reachable", !route_of(scene.db, scene.person).is_null()}};
}

Json followups_section(Visit& visit, size_t skip) {
  const Scene& scene = visit.scene;
  auto items = visit.ledger.live(kRowsASection + 1, skip);
  const bool more = items.size() > kRowsASection;
  if (more) items.pop_back();
  Json rows = Json::array();
  for (const auto& item : items) {
    rows.push_back({{"item", item.id},
                    {"text", item.matter},
                    {"asked", item.origin == followup::Origin::request},
                    {"due_at", item.awaits_message() ? Json(scene.zone().iso(*item.due_at)) : Json()},
                    {"state", item_state(scene, item)},
                    {"words", shorten(item.words, kCharactersARow)}});
  }
  // Check-ins are off without consent, or else paused.
  const char* switched_off =
      scene.settings.describe()["proactive_care"] == true ? "heartbeat_enabled" : "proactive_care";
  return {{"rows", rows},
          {"next", more ? Json(skip + kRowsASection) : Json()},
          {"check_ins_need", scene.settings.check_ins ? Json() : Json(switched_off)}};
}

Json messages_section(Visit& visit) {
  const Scene& scene = visit.scene;
  Json sent = Json::array();
  for (const auto& send : outreach::recent_sends(scene, kRowsASection)) sent.push_back(sent_row(scene, send));
  Json held = Json::array();
  for (const auto& decision : outreach::decisions(scene, "", std::numeric_limits<int>::max())) {
    if (decision.reason == outreach::Reason::sent || held.size() == kRowsASection) continue;
    held.push_back(subject_row(visit, decision.subject, decision.at));
    held.back().update({{"state", "held"}, {"why", hold_text(scene, decision.reason, decision.until)}});
  }
  return {{"sent", sent}, {"held", held}};
}

}  // namespace kith
