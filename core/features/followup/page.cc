#include "core/features/followup/page.h"

#include <algorithm>

#include "core/base/utf8.h"
#include "core/features/followup/events/concern.h"
#include "core/features/followup/items/ledger.h"
#include "core/features/followup/plans/plan_changes.h"
#include "core/features/followup/plans/plan_editing.h"
#include "core/features/followup/plans/plan_text.h"
#include "core/features/followup/plans/recurrence.h"
#include "core/features/followup/plans/timetable.h"
#include "core/outreach/expected_hold.h"
#include "core/runtime/calls.h"
#include "core/runtime/message_sources.h"

namespace kith::followup {
namespace {

constexpr size_t kRowsASection = 50;
constexpr size_t kCharactersARow = 600;
constexpr size_t kRecordOnThePage = 14;
constexpr Hours kAnswerAwaitedFor{12};

/// Changes whenever something that the page shows of the item does.
std::string row_revision(const Item& item) {
  const Json shown{item.matter, item.full_text, item.status, item.due_at, item.event_at, item.sends, item.schedule};
  return std::to_string(hash_of(dump(shown)));
}

Json record_rows(const PersonContext& person, const Item& item) {
  const auto& record = item.schedule.record;
  Json rows = Json::array();
  for (size_t i = record.size() - std::min(record.size(), kRecordOnThePage); i < record.size(); ++i)
    rows.push_back({{"at", person.zone().iso(record[i].at)}, {"outcome", record[i].outcome}});
  return rows;
}

/// The present values of the form's fields.
Json form_values(const PersonContext& person, const Item& item) {
  const Schedule& schedule = item.schedule;
  auto at = own_time_of(item);
  if (item.repeats()) {
    const auto next = standing_occurrences(person, item, person.now, 1);
    if (!next.empty()) at = next.front();
  }
  const Zone zone = zone_of_plan(person, item);
  Strings leads;
  for (const Lead& lead : schedule.leads) leads.push_back(lead_text(lead));
  // One time a day is part of `when`. Several have a field of their own.
  Strings times;
  if (item.repeats() && schedule.repeat->times.size() > 1) {
    for (const Minutes time : schedule.repeat->times) times.push_back(format_clock(time));
  }
  const std::string clock = at && !schedule.whole_day && times.empty() ? " " + format_clock(zone.clock(*at)) : "";
  return {{"text", item.full_text.empty() ? item.matter : item.full_text},
          {"when", at ? format_day(zone.day(*at)) + clock : ""},
          {"repeat", item.repeats() ? without_fixed_day(schedule.repeat->rule) : "none"},
          {"times", join(times, ", ")},
          {"leads", join(leads, ",")},
          {"nag", std::to_string(schedule.nag ? schedule.nag->every.count() : 0)}};
}

/// A check-in that would fall in the night is planned for the morning, so it never meets a hold. This tells so by
/// planning it again for someone who has no night.
std::string night_hold(const PersonContext& person, const Item& item) {
  if (item.origin == Origin::request) return "";
  PersonContext then(person.db, person.folders, person.id, item.touched_at, person.host_zone, 0);
  if (check_in_time(then, item) != item.due_at) return "";
  then.settings.quiet = {};
  then.settings.sleeps = then.settings.wakes = std::nullopt;
  const Minutes natural = person.zone().clock(check_in_time(then, item));
  if (person.settings.quiet.holds(natural))
    return outreach::hold_text(person, outreach::Reason::quiet_hours, item.due_at);
  return person.settings.sleep().holds(natural) ? outreach::hold_text(person, outreach::Reason::asleep, item.due_at)
                                                : "";
}

/// The ids of the items that the list holds, in its order.
std::vector<int64_t> listed_ids(const PersonContext& person, const PageQuery& query) {
  const std::string rest =
      std::string(" FROM items WHERE person = ? AND ") +
      (query.closed ? "live = 0 ORDER BY touched_at DESC, id DESC" : "live = 1 ORDER BY due_at NULLS LAST, id");
  const std::string wanted = fold(query.search);
  if (trim(wanted).empty()) return person.db.column<int64_t>("SELECT id" + rest, person.id);
  const auto words = split(wanted, ' ');
  std::vector<int64_t> ids;
  auto rows = person.db.query("SELECT id, (body ->> '$.matter') || ' ' || coalesce(body ->> '$.full_text', '')" + rest,
                              person.id);
  while (rows.next()) {
    const std::string text = fold(rows.text(1));
    if (std::all_of(words.begin(), words.end(), [&](std::string_view word) { return contains(text, word); }))
      ids.push_back(rows.get<int64_t>(0));
  }
  return ids;
}

Json followups_section(Transaction& tx, const PageQuery& query) {
  const PersonContext& person = tx.person;
  const auto ids = query.row ? std::vector{parse_item_id(*query.row).value_or(0)} : listed_ids(person, query);
  Json rows = Json::array();
  for (size_t i = query.skip; i < std::min(ids.size(), query.skip + kRowsASection); ++i) {
    if (const auto item = ledger_of(tx).find(ids[i])) rows.push_back(page_row(tx, *item));
  }
  // Check-ins are off without consent, or else paused.
  const char* switched_off =
      person.settings.describe()["proactive_care"] == true ? "heartbeat_enabled" : "proactive_care";
  Json section = paging(query, kRowsASection, ids.size());
  section.update({{"rows", rows}, {"check_ins_need", person.settings.check_ins ? Json() : Json(switched_off)}});
  return section;
}

}  // namespace

bool awaits_answer(const PersonContext& person, const Item& item) {
  return item.live() &&
         (item.status == Status::sent || (item.unanswered > 0 && item.sent_at > person.now - kAnswerAwaitedFor));
}

std::string hold_of(Transaction& tx, const Item& item) {
  const PersonContext& person = tx.person;
  if (!item.awaits_message() || !item.has_consent(person.settings)) return "";
  MessageSources sources(tx);
  const std::string hold = outreach::expected_hold(person, sources, item.public_id());
  return hold.empty() ? night_hold(person, item) : hold;
}

Json page_row(Transaction& tx, const Item& item) {
  const PersonContext& person = tx.person;
  const Zone& zone = person.zone();
  const Instant snooze_from =
      awaits_answer(person, item) ? person.now : std::max(person.now, item.due_at.value_or(person.now));
  return {{"item", item.id},
          {"revision", row_revision(item)},
          {"text", item.matter},
          {"asked", item.origin == Origin::request},
          {"due_at", item.awaits_message() ? Json(zone.iso(*item.due_at)) : Json()},
          {"state", item_state(person, item)},
          {"held", hold_of(tx, item)},
          {"words", shorten(item.words, kCharactersARow)},
          {"closed_at", item.live() ? Json() : Json(zone.iso(item.touched_at))},
          {"dropped", item.closed_as(Closure::dropped)},
          {"repeats", item.repeats()},
          {"appointment", item.is_appointment()},
          {"paused", item.paused_beyond(person.now)},
          {"snooze_from", zone.iso(snooze_from)},
          {"record", record_rows(person, item)},
          {"form", form_values(person, item)}};
}

void register_page_section(Registry& registry) {
  registry.page_sections["followups"] = [](const PageRequest& request) {
    return request.preview([&](Transaction& tx) { return followups_section(tx, request); });
  };
  register_page_week(registry);
  register_plan_form(registry);
}

}  // namespace kith::followup
