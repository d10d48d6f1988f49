// The JSON forms of the changes to plans, as a model or the agent writes them.
#include <charconv>

#include "core/features/followup/plans/plan_changes.h"

namespace kith::followup {
namespace {

/// A lead that cannot be read gets a negative length, which the handlers refuse.
Lead parse_lead(std::string_view text) {
  constexpr int kLargestCount = 1'000'000;
  int count = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), count).ptr;
  const std::string_view rest = text.substr(static_cast<size_t>(end - text.data()));
  const Lead unreadable{-1min, std::nullopt};
  if (rest.empty() || end == text.data() || count < 0 || count > kLargestCount) return unreadable;
  if (rest == "m") return {Minutes(count), std::nullopt};
  if (rest == "h") return {Hours(count), std::nullopt};
  if (rest[0] != 'd' && rest[0] != 'w') return unreadable;
  const Minutes before = Days(count) * (rest[0] == 'w' ? 7 : 1);
  if (before > Days(kLargestCount)) return unreadable;
  if (rest.size() == 1) return {before, std::nullopt};
  const auto clock = parse_clock(rest.substr(2));
  return rest[1] == '@' && clock ? Lead{before, *clock} : unreadable;
}

}  // namespace

std::string lead_text(const Lead& lead) {
  if (lead.clock) return std::to_string(lead.before / Days(1)) + "d@" + format_clock(*lead.clock);
  if (lead.before == 0min || lead.before % 1h != 0min) return std::to_string(lead.before.count()) + "m";
  return lead.before % Days(1) == 0min ? std::to_string(lead.before / Days(1)) + "d"
                                       : std::to_string(lead.before / 1h) + "h";
}

PlanTime parse_plan_time(std::string_view text) {
  constexpr size_t kDayLength = 10;
  constexpr size_t kClockLength = 5;
  if (const auto at = parse_instant(text)) return PlanTime::of({*at});
  if (const auto clock = parse_clock(text)) return {.clock = *clock};
  const auto day = parse_day(text.substr(0, kDayLength));
  if (!day || text.size() == kDayLength) return {.day = day};
  std::string_view rest = text.substr(kDayLength + 1);
  if (rest.size() == kClockLength + 3 && rest[kClockLength] == ':') rest = rest.substr(0, kClockLength);
  const auto clock = parse_clock(rest);
  return clock ? PlanTime{.day = day, .clock = *clock} : PlanTime();
}

std::string plan_time_text(const PlanTime& time) {
  if (time.moment) return format_utc(time.moment->at);
  return (time.day ? format_day(*time.day) : "") + (time.day && time.clock ? "T" : "") +
         (time.clock ? format_clock(*time.clock) : "");
}

void from_json(const Json& in, PlanTime& time) { time = parse_plan_time(in.get<std::string>()); }
void to_json(Json& out, const PlanTime& time) { out = plan_time_text(time); }

void from_json(const Json& in, PlanDetails& details) {
  details.text = in.value("text", "");
  details.at = member<PlanTime>(in, "at");
  details.repeat = in.value("repeat", "");
  for (const std::string& time : in.value("times", Strings()))
    details.times.push_back(parse_clock(time).value_or(-1min));
  details.zone = in.value("zone", "");
  details.nag_minutes = member<int>(in, "nag_minutes");
  details.nag_overnight = in.value("nag_overnight", false);
  if (const auto leads = member<Strings>(in, "leads")) {
    details.leads.emplace();
    for (const std::string& lead : *leads) details.leads->push_back(parse_lead(lead));
  }
}

void to_json(Json& out, const PlanDetails& details) {
  out = {{"text", details.text},
         {"at", details.at},
         {"repeat", details.repeat},
         {"times", Json::array()},
         {"zone", details.zone},
         {"nag_minutes", details.nag_minutes},
         {"nag_overnight", details.nag_overnight}};
  for (const Minutes time : details.times) out["times"].push_back(format_clock(time));
  if (!details.leads) return;
  out["leads"] = Json::array();
  for (const Lead& lead : *details.leads) out["leads"].push_back(lead_text(lead));
}

void from_json(const Json& in, ChangePlan& change) {
  from_json(in, static_cast<PlanDetails&>(change));
  change.id = in.value("id", "");
  change.scope = in.value("scope", Scope::occurrence);
  change.on = member<PlanTime>(in, "on");
  change.snooze = in.value("snooze", false);
}

void to_json(Json& out, const ChangePlan& change) {
  to_json(out, static_cast<const PlanDetails&>(change));
  out.update({{"id", change.id}, {"scope", change.scope}, {"on", change.on}, {"snooze", change.snooze}});
}

}  // namespace kith::followup
