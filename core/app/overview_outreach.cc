// What the page shows of follow-ups, and of the messages that are planned, sent or held.
#include "core/app/overview.h"
#include "core/base/utf8.h"
#include "core/features/followup/items/ledger.h"
#include "core/features/followup/page.h"
#include "core/outreach/expected_hold.h"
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

/// The row of a planned message, with whatever will hold it at its time if nothing changes until then.
Json planned_row(Transaction& tx, const outreach::Proposal& proposal) {
  MessageSources sources(tx);
  const std::string hold = outreach::expected_hold(tx.person, sources, proposal);
  Json row = subject_row(tx, proposal.subject, proposal.due_at);
  row.update({{"state", hold.empty() ? "planned" : "held"}, {"purpose", proposal.purpose}, {"why", hold}});
  return row;
}

/// The open plans that a row's buttons act on. A sent message has those that still await an answer. `taken` holds the
/// plans of other rows, since one plan has one set of buttons.
Json plans_of_row(Transaction& tx, const std::vector<outreach::Proposal>& proposals, bool sent, Strings& taken) {
  Json plans = Json::array();
  for (const auto& proposal : proposals) {
    const auto item = followup::ledger_of(tx).named(proposal.subject);
    if (!item || !item->live() || has(taken, proposal.subject) || (sent && !followup::awaits_answer(tx.person, *item)))
      continue;
    taken.push_back(proposal.subject);
    plans.push_back(followup::page_row(tx, *item));
  }
  return plans;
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
  Strings taken;
  for (const auto& send : outreach::recent_sends(person, kRowsASection)) {
    if (person.zone().day(send.at) != person.today()) continue;
    rows.emplace_back(send.at, sent_row(person, send)).second["plans"] = plans_of_row(tx, send.proposals, true, taken);
  }
  std::reverse(rows.begin(), rows.end());
  const auto planned =
      outreach::proposals_due(person, person.zone().instant(person.today() + Days(1)) - 1s, kRowsASection);
  for (const auto& proposal : planned)
    rows.emplace_back(proposal.due_at, planned_row(tx, proposal)).second["plans"] =
        plans_of_row(tx, {proposal}, false, taken);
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
    held.back().update({{"state", "held"}, {"why", outreach::hold_text(person, decision.reason, decision.until)}});
  }
  return {{"sent", sent}, {"held", held}};
}

}  // namespace kith
