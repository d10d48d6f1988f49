#include "core/features/companion/status.h"

#include "core/features/companion/greetings.h"
#include "core/outreach/tickets.h"
#include "core/runtime/routes.h"

namespace kith::companion {

Json status_of(const Companion& companion) {
  const PersonContext& person = companion.person;
  Json next = Json::array();
  for (const auto& [type, at] : greetings_ahead(companion))
    next.push_back({{"type", type}, {"at", person.zone().iso(at)}});
  // No greeting is written ahead any more. The released field stays, with nothing in it for each type.
  Json left = Json::object();
  for (const Greeting type : companion.greetings) left[name(type)] = 0;
  const auto watch = planning_time(person);
  return {{"enabled", companion.enabled},
          {"persona", companion.persona},
          {"automatic", !companion.chosen},
          {"stage", companion.bond.stage},
          {"days", companion.days_together()},
          {"warmth", companion.warmth()},
          {"growth", companion.growth()},
          {"romance", companion.romance},
          {"types", companion.greetings},
          {"next", next},
          {"next_planning", watch ? Json(person.zone().iso(*watch)) : Json()},
          {"sent_today", greetings_sent(person).size()},
          {"daily_limit", companion.daily_limit()},
          {"nickname", companion.nickname},
          {"pool_left", left},
          {"route", route_of(person.db, person.id)},
          {"profile", companion.profile.describe(person.today())}};
}

Json personas_of(const Companion& companion) {
  Json personas = Json::array();
  for (const auto& persona : companion.personas().all()) {
    personas.push_back({{"id", persona->id()},
                        {"name", persona->text(companion.language(), "name")},
                        {"summary", persona->text(companion.language(), "summary")}});
  }
  return {{"personas", personas}, {"faults", companion.personas().faults()}};
}

std::string trait_text(const PersonContext& person, Dimension dimension, const Trait& trait) {
  if (dimension == Dimension::peak_hour) return trait.value + ":00";
  if (dimension != Dimension::interests) return person.say("companion.trait." + trait.value);
  Strings topics;
  for (const auto topic : split(trait.value, ',')) topics.push_back(topic_name(person, trim(topic)));
  return join(topics, person.say("companion.list_separator", {{"space", " "}}));
}

Json export_shapes(const Companion& companion) {
  const PersonContext& person = companion.person;
  const Bond& bond = companion.bond;
  const Json stored_route = route_of(person.db, person.id);
  const Json route = stored_route.is_null() ? Json::object() : stored_route;
  Json chains;
  Json pool{{"metadata",
             {{"generatedAt", ""},
              {"persona", companion.persona},
              {"language", companion.language()},
              {"stage", bond.stage},
              {"warmth", companion.warmth()}}}};
  for (const Greeting type : kGreetings) {
    pool["pools"][name(type)] = Json::array();
    Json& chain = chains[name(type)] = {{"poolPointer", 0}};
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
  const Json profile{{"activePersona", companion.persona},
                     {"relationshipStage", bond.stage},
                     {"daysSinceFirstChat", companion.days_together()},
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
                      {{"date", format_day(person.today())},
                       {"count", greetings_sent(person).size()},
                       {"types", greetings_sent(person)}}},
                     {"watchdogJobId", outreach::upkeep_ticket(person.db).value_or(outreach::Ticket()).job},
                     {"moodLog", moods},
                     {"recentTopics", topics},
                     {"sleepPattern", {{"usual", format_clock(night.start) + "-" + format_clock(night.end)}}},
                     {"mealPreferences", Json::object()},
                     {"lastInteraction", person.presence.spoke_at ? person.zone().iso(*person.presence.spoke_at) : ""},
                     {"totalConversations", bond.conversations},
                     {"conflictCooldown", companion.conflict.phase != Conflict::Phase::none},
                     {"personaGrowth", growth},
                     {"warmth", companion.warmth()},
                     {"profile", companion.profile.describe(person.today())}};
  return {{"user_profile", profile}, {"shared_memories", companion.keepsakes().describe(bond)}, {"message_pool", pool}};
}

}  // namespace kith::companion
