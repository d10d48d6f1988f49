// What the page shows of follow-ups, and of the messages that are planned, sent or held.
#include "core/app/overview.h"
#include "core/base/utf8.h"
#include "core/outreach/holds.h"
#include "core/runtime/message_sources.h"
#include "core/runtime/routes.h"

namespace kith {
namespace {

constexpr size_t kRowsASection = 50;
constexpr size_t kCharactersARow = 600;

/// What a message is about: an item's matter, or else the kind of message.
Json subject_row(Transaction& tx, const std::string& subject, Instant at) {
  const PersonContext& person = tx.person;
  Json row{{"at", person.zone().iso(at)}, {"text", person.say("page.kind.gone")}};
  if (const auto label = MessageSources(tx).label(subject)) {
    row["text"] = label->text;
    if (label->item) row["item"] = *label->item;
  }
  return row;
}

std::string hold_text(const PersonContext& person, outreach::Reason reason, std::optional<Instant> until) {
  const std::string why = person.say("why." + name(reason));
  return until ? person.say("care.why.until", {{"reason", why}, {"when", person.say_time(*until)}}) : why;
}

Json sent_row(const PersonContext& person, const outreach::Send& send) {
  using outreach::Outcome;
  const auto purpose = send.proposals.at(0).purpose;
  const bool arrived = send.outcome == Outcome::delivered || send.outcome == Outcome::handed;
  const std::string why = !arrived                                 ? "page.outcome." + name(send.outcome)
                          : is_reminder(purpose)                   ? "why.sent_asked"
                          : purpose == outreach::Purpose::check_in ? "why.sent_inferred"
                                                                   : "page.sent." + name(purpose);
  return {{"at", person.zone().iso(send.at)},
          {"state", arrived ? "sent" : "trouble"},
          {"purpose", purpose},
          {"text", shorten(send.text, kCharactersARow)},
          {"why", person.say(why)}};
}

/// With what will hold it when its time comes, if nothing changes until then.
Json planned_row(Transaction& tx, const outreach::Proposal& proposal) {
  const PersonContext& person = tx.person;
  const PersonContext then(person.db, person.folders, person.id, std::max(person.now, proposal.due_at),
                           person.host_zone, 0);
  const auto hold = find_hold(then, proposal);
  Json row = subject_row(tx, proposal.subject, proposal.due_at);
  row.update({{"state", hold ? "held" : "planned"},
              {"purpose", proposal.purpose},
              {"why", hold ? hold_text(person, hold->reason, hold->until) : ""}});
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

Json today_section(Transaction& tx) {
  const PersonContext& person = tx.person;
  std::vector<std::pair<Instant, Json>> rows;
  const auto sends = outreach::recent_sends(person, kRowsASection);
  for (auto send = sends.rbegin(); send != sends.rend(); ++send) {
    if (person.zone().day(send->at) == person.today()) rows.emplace_back(send->at, sent_row(person, *send));
  }
  const auto planned =
      outreach::proposals_due(person, person.zone().instant(person.today() + Days(1)) - 1s, kRowsASection);
  for (const auto& proposal : planned) rows.emplace_back(proposal.due_at, planned_row(tx, proposal));
  return {{"rows", in_order(std::move(rows))},
          {"more", planned.size() == kRowsASection},
          {"quiet", window_json(person.settings.quiet)},
          {"sleep", window_json(person.settings.sleep())},
          {"reachable", !route_of(person.db, person.id).is_null()}};
}

Json messages_section(Transaction& tx) {
  const PersonContext& person = tx.person;
  Json sent = Json::array();
  for (const auto& send : outreach::recent_sends(person, kRowsASection)) sent.push_back(sent_row(person, send));
  Json held = Json::array();
  for (const auto& decision : outreach::decisions(person, "", std::numeric_limits<int>::max())) {
    if (decision.reason == outreach::Reason::sent || held.size() == kRowsASection) continue;
    held.push_back(subject_row(tx, decision.subject, decision.at));
    held.back().update({{"state", "held"}, {"why", hold_text(person, decision.reason, decision.until)}});
  }
  return {{"sent", sent}, {"held", held}};
}

}  // namespace kith
