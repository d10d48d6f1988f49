#include "core/features/followup/plans/agenda.h"

#include <algorithm>

#include "core/base/utf8.h"
#include "core/features/followup/plans/calendar_events.h"
#include "core/features/followup/plans/plan_text.h"
#include "core/features/followup/plans/timetable.h"
#include "core/language/own_words.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/runtime/runtime.h"

namespace kith::followup {
namespace {

constexpr size_t kPlansOnAgenda = 300;
constexpr size_t kRecentPlansWeighed = 40;
constexpr Days kOverdueFor{14};
constexpr size_t kMatterOnAgenda = 60;
constexpr size_t kOverdueShownFirst = 3;
constexpr size_t kAgendaNotes = 12;
constexpr size_t kPlansShownInTurn = 4;
constexpr size_t kPlansInBrief = 30;
constexpr size_t kPlansInWordingBrief = 3;
constexpr Days kClosedInBriefFor{2};

bool is_plan(const Item& item) {
  return item.origin == Origin::request || (item.kind == Kind::delegated_task && !item.guess);
}

bool lists_item(const std::vector<Item>& items, const Item& item) {
  return std::any_of(items.begin(), items.end(), [&](const Item& each) { return each.id == item.id; });
}

void add_plans(std::vector<Item>& plans, std::vector<Item> more) {
  for (Item& item : more) {
    if (is_plan(item) && !lists_item(plans, item)) plans.push_back(std::move(item));
  }
}

/// When the reminder went that is still unanswered. A series counts only until its next occurrence.
std::optional<Instant> overdue_since(const PersonContext& person, const Item& item) {
  if (item.kind != Kind::delegated_task || !item.sent_at || person.now > *item.sent_at + kOverdueFor)
    return std::nullopt;
  if (!item.live()) return item.lapsed_unanswered() && !has_timetable(item) ? item.sent_at : std::nullopt;
  if (!has_timetable(item))
    return item.status == Status::sent || item.schedule.again_at || item.origin != Origin::request ? item.sent_at
                                                                                                   : std::nullopt;
  const auto& record = item.schedule.record;
  const auto last =
      std::find_if(record.rbegin(), record.rend(), [&](const Occurrence& each) { return each.at <= person.now; });
  const bool open = last != record.rend() && last->outcome == Outcome::unanswered && !item.is_appointment();
  return open && (person.zone().day(last->at) == person.today() || item.schedule.nag) ? std::optional(last->at)
                                                                                      : std::nullopt;
}

std::optional<Instant> first_time_from(const PersonContext& person, const Item& item, Instant from) {
  if (!item.live() || item.guess) return std::nullopt;
  if (item.repeats()) {
    const auto next = standing_occurrences(person, item, std::max(from, person.now) - 1s, 1);
    return next.empty() ? std::nullopt : std::optional(next.front());
  }
  // An event that the user mentioned is on their agenda too, whether or not Kith will ask about it.
  const auto at = item.event_at ? item.event_at : item.origin == Origin::request ? item.due_at : std::nullopt;
  const bool over = item.event_at && item.precision == Precision::exact && item.event_at < person.now;
  return at >= from && !over && !item.schedule.nags_sent ? at : std::nullopt;
}

void note_plan(PersonContext& person, const Item& item, const std::string& state, ContextNote::Rank rank) {
  const std::string record = record_text(person, item);
  person.note(rank, record.empty() ? "agenda.note" : "agenda.note.recorded",
              {{"id", item.public_id()},
               {"matter", quote(item.matter, kMatterOnAgenda)},
               {"state", state},
               {"record", record}});
}

/// Each plan is a note of its own, so that as many are shown as there is room for. Those of a day that the message
/// names come first.
void note_agenda(Transaction& tx, std::string_view folded) {
  PersonContext& person = tx.person;
  auto entries = read_agenda(tx, person.today(), person.today() + Days(3660));
  if (entries.empty()) return person.note(ContextNote::Rank::outcome, "agenda.empty");
  const auto coming =
      std::find_if(entries.begin(), entries.end(), [](const AgendaEntry& entry) { return !entry.overdue; });
  if (coming - entries.begin() > std::ptrdiff_t{kOverdueShownFirst})
    std::rotate(entries.begin() + kOverdueShownFirst, coming, entries.end());
  const auto times = find_times(folded);
  if (const auto asked = times.empty() ? invalid("") : resolve_time(times.front(), person.present())) {
    const LocalDay day = person.zone().day(asked->at);
    std::stable_partition(entries.begin(), entries.end(), [&](const AgendaEntry& entry) {
      const auto at = first_time_from(person, entry.item, person.zone().instant(day));
      return at && person.zone().day(*at) == day;
    });
  }
  person.note(ContextNote::Rank::outcome, "agenda.head", {{"n", std::to_string(entries.size())}});
  entries.resize(std::min(entries.size(), kAgendaNotes));
  for (const AgendaEntry& entry : entries) {
    std::string state = item_state(person, entry.item, 2);
    if (entry.overdue && !entry.item.repeats())
      state = person.say("agenda.overdue", {{"when", person.say_time(entry.at)}});
    if (!is_plan(entry.item)) state = person.say_time(entry.at);
    note_plan(person, entry.item, state, ContextNote::Rank::outcome);
  }
}

/// Shows the agent the plans that the message could mean. One word that a message shares by chance shows nothing.
void note_plans_meant(Transaction& tx, const UserMessage& message) {
  PersonContext& person = tx.person;
  const TurnOutcome& outcome = message.outcome;
  if (outcome.crisis || outcome.possible_risk || outcome.was_command) return;
  const std::string folded = own_words(message.text.folded());
  note_calendar_events(person, folded);
  if (phrase("agenda.ask").in(folded)) return note_agenda(tx, folded);
  const Ledger& ledger = ledger_of(tx);
  const bool asks_record = phrase("agenda.did_i").in(folded);
  const bool about_plans = outcome.handed_over || asks_record || phrase("agenda.reminder").in(folded);
  const Strings said = distinct_terms(folded);
  std::vector<Item> plans;
  add_plans(plans, ledger.matching(said));
  std::erase_if(plans, [&](const Item& item) {
    const Strings terms = item.terms();
    return !about_plans && shared_terms(terms, said) < std::min<size_t>(terms.size(), 2);
  });
  if (outcome.handed_over || asks_record) add_plans(plans, ledger.recent(kRecentPlansWeighed));
  if (asks_record) add_plans(plans, ledger.recent(1, false));
  // The rules have already told the agent of what they did in this turn.
  std::erase_if(plans, [&](const Item& item) {
    return item.touched_turn == person.presence.turn && item.touched_at == person.now &&
           (item.created_turn == item.touched_turn || has(outcome.closed, item.public_id()) ||
            has(outcome.moved, item.public_id()));
  });
  if (plans.empty()) return;
  plans.resize(std::min(plans.size(), kPlansShownInTurn));
  person.note(ContextNote::Rank::thread, "agenda.meant");
  for (const Item& item : plans) note_plan(person, item, item_state(person, item), ContextNote::Rank::thread);
}

std::vector<BriefLine> plans_in_brief(Transaction& tx, const BriefRequest& request) {
  const PersonContext& person = tx.person;
  const Ledger& ledger = ledger_of(tx);
  std::vector<Item> plans;
  if (request.purpose == BriefRequest::Purpose::wording) {
    for (AgendaEntry& entry : read_agenda(tx, person.today(), person.today() + Days(1))) {
      if (!entry.overdue && is_plan(entry.item) && plans.size() < kPlansInWordingBrief)
        plans.push_back(std::move(entry.item));
    }
  } else {
    const Strings said = distinct_terms(fold(request.words));
    auto closed = ledger.recent(kPlansShownInTurn, false);
    std::erase_if(closed, [&](const Item& item) { return person.now > item.touched_at + kClosedInBriefFor; });
    add_plans(plans, ledger.recent(kPlansShownInTurn));
    add_plans(plans, ledger.live(kPlansOnAgenda));
    add_plans(plans, std::move(closed));
    // Plans that the messages name come first, then those just sent or spoken of, then the rest as they fall due.
    std::stable_partition(plans.begin(), plans.end(),
                          [&](const Item& item) { return item.touched_at > person.now - 12h; });
    std::stable_partition(plans.begin(), plans.end(),
                          [&](const Item& item) { return shared_terms(item.terms(), said) > 0; });
    plans.resize(std::min(plans.size(), kPlansInBrief));
  }
  std::vector<BriefLine> lines;
  lines.reserve(plans.size());
  for (const Item& item : plans)
    lines.push_back({BriefSection::plans, plan_for_reading(person, item), item.public_id()});
  return lines;
}

}  // namespace

std::vector<AgendaEntry> read_agenda(Transaction& tx, LocalDay first, LocalDay last) {
  const PersonContext& person = tx.person;
  const Ledger& ledger = ledger_of(tx);
  std::vector<Item> items = ledger.live(kPlansOnAgenda);
  for (const bool live : {true, false}) add_plans(items, ledger.recent(kRecentPlansWeighed, live));
  std::vector<AgendaEntry> entries;
  for (Item& item : items) {
    const auto since = overdue_since(person, item);
    const auto at = since ? since : first_time_from(person, item, person.zone().instant(first));
    if (at && (since || person.zone().day(*at) <= last)) entries.push_back({std::move(item), *at, since.has_value()});
  }
  // The latest of what is overdue comes first, and then the soonest of what is ahead.
  std::stable_sort(entries.begin(), entries.end(), [](const AgendaEntry& a, const AgendaEntry& b) {
    return a.overdue != b.overdue ? a.overdue : a.overdue ? a.at > b.at : a.at < b.at;
  });
  return entries;
}

std::string agenda_line(const PersonContext& person, const AgendaEntry& entry) {
  const std::string when = appointment_time(person, entry.item, entry.at, person.presence.language);
  return person.say(entry.overdue          ? "agenda.line.overdue"
                    : entry.item.repeats() ? "agenda.line.repeats"
                                           : "agenda.line",
                    {{"when", when}, {"matter", shorten(entry.item.matter, kQuotedMatter)}});
}

Strings agenda_lines(Transaction& tx, LocalDay first, LocalDay last, bool numbered) {
  const PersonContext& person = tx.person;
  const auto events = coming_calendar_events(person, first, last);
  auto event = events.begin();
  Strings lines;
  for (const AgendaEntry& entry : read_agenda(tx, first, last)) {
    for (; !entry.overdue && event != events.end() && event->start < entry.at; ++event)
      lines.push_back(calendar_line(person, *event));
    lines.push_back((numbered ? "#" + std::to_string(entry.item.id) + " " : "") + agenda_line(person, entry));
  }
  for (; event != events.end(); ++event) lines.push_back(calendar_line(person, *event));
  return lines;
}

void register_agenda(Registry& registry) {
  registry.subscribe<UserMessage>(note_plans_meant);
  registry.brief_sources.emplace_back([](Runtime& runtime, const BriefRequest& request) {
    std::vector<BriefLine> lines;
    runtime.preview(request.person_id, [&](Transaction& tx) { lines = plans_in_brief(tx, request); });
    return lines;
  });
}

}  // namespace kith::followup
