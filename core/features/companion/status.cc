#include "core/features/companion/actions.h"
#include "core/features/companion/greetings.h"
#include "core/outreach/tickets.h"
#include "core/runtime/routes.h"

namespace kith::companion {

Json status_of(const Companion& companion) {
  const PersonContext& person = companion.person;
  const Pool pool = load_pool(person);
  Json next = Json::array();
  for (const auto& [type, at] : greetings_ahead(person))
    next.push_back({{"type", type}, {"at", person.zone().iso(at)}});
  Json left = Json::object();
  for (const Greeting type : companion.greetings) left[name(type)] = pool.left(type);
  const auto watch = person.db.value<Instant>("SELECT at FROM companion_watch WHERE person = ?", person.id);
  const bool begun = companion.seed != 0;
  const double warmth = begun ? companion.warmth() : 1;
  return {{"enabled", companion.enabled},
          {"persona", companion.persona},
          {"automatic", !companion.chosen},
          {"stage", companion.bond.stage},
          {"days", begun ? companion.bond.days_together(person.today()) : 0},
          {"warmth", warmth},
          {"growth", companion.growth()},
          {"romance", companion.romance},
          {"types", companion.greetings},
          {"next", next},
          {"next_planning", watch ? Json(person.zone().iso(*watch)) : Json()},
          {"sent_today", greetings_sent(person).size()},
          {"daily_limit", greetings_a_day(companion.bond.stage, warmth)},
          {"pool_left", left},
          {"route", route_of(person.db, person.id)},
          {"profile", companion.profile.describe(person.today())}};
}

Json export_shapes(const Companion& companion) {
  const PersonContext& person = companion.person;
  const Bond& bond = companion.bond;
  const Json status = status_of(companion);
  const Json route = status["route"].is_null() ? Json::object() : status["route"];
  const Pool pool = load_pool(person);
  Json chains;
  for (const Greeting type : kGreetings) {
    Json& chain = chains[name(type)] = {{"poolPointer", pool.next.at(static_cast<size_t>(type))}};
    if (type == Greeting::random) {
      chain.update({{"minGapHours", kLeastRandomGap / 1h},
                    {"maxGapHours", kMostRandomGap / 1h},
                    {"maxPerDay", kMostRandomADay}});
    } else {
      chain.update({{"baseTime", format_clock(usual_time(companion, type) % 24h)},
                    {"jitterMinutes", companion.timings.at(static_cast<size_t>(type)).jitter}});
    }
  }
  Json moods = Json::array();
  for (const MoodEntry& entry : companion.moods)
    moods.push_back({{"date", format_day(person.zone().day(entry.at))}, {"mood", entry.mood}, {"context", ""}});
  Json topics = Json::array();
  for (const auto& topic : companion.profile.topics(person.today())) {
    topics.push_back(
        {{"date", format_day(companion.profile.interests.at(topic).last_day)}, {"topic", topic}, {"followUp", false}});
  }
  Json growth = Json::object();
  for (const auto& [persona, own] : bond.growth) {
    growth[persona] = {{"interactionCount", own.interactions},
                       {"growthLevel", bond.growth_of(persona)},
                       {"lastActiveDate", format_day(own.last_active)}};
  }
  const DailyWindow night = person.settings.sleeps ? person.settings.sleep() : person.settings.quiet;
  const Json profile{
      {"activePersona", companion.persona},
      {"relationshipStage", bond.stage},
      {"daysSinceFirstChat", status["days"]},
      {"firstChatDate", companion.seed == 0 ? "" : format_day(bond.first_day)},
      {"timezone", person.zone().name()},
      {"language", name(companion.language()).substr(0, 2)},
      {"delivery",
       {{"channel", route.value("channel", "")},
        {"to", route.value("to", "")},
        {"accountId", route.value("account", "")},
        {"autoDetected", true}}},
      {"chainConfig", {{"enabledTypes", companion.greetings}, {"chains", chains}}},
      {"dailyMessageLog",
       {{"date", format_day(person.today())}, {"count", status["sent_today"]}, {"types", greetings_sent(person)}}},
      {"watchdogJobId", outreach::upkeep_ticket(person.db).value_or(outreach::Ticket()).job},
      {"moodLog", moods},
      {"recentTopics", topics},
      {"sleepPattern", {{"usual", format_clock(night.start) + "-" + format_clock(night.end)}}},
      {"mealPreferences", Json::object()},
      {"lastInteraction", person.presence.spoke_at ? person.zone().iso(*person.presence.spoke_at) : ""},
      {"totalConversations", bond.conversations},
      {"conflictCooldown", companion.conflict.phase != Conflict::Phase::none},
      {"personaGrowth", growth},
      {"warmth", status["warmth"]},
      {"profile", status["profile"]}};
  return {{"user_profile", profile},
          {"shared_memories", companion.keepsakes().describe(bond)},
          {"message_pool", pool.describe()}};
}

}  // namespace kith::companion
