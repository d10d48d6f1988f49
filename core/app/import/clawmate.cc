#include "core/app/import/dates.h"
#include "core/app/import/readers.h"
#include "core/language/phrases.h"

namespace kith::importer {
namespace {

/// What ClawMate's files say before anyone has used it.
constexpr std::string_view kTemplateZone = "Asia/Shanghai";
constexpr std::string_view kTemplatePersona = "gentle";
constexpr std::string_view kTemplateStage = "acquaintance";
constexpr std::array<std::pair<std::string_view, int>, 3> kTemplateRandom{
    {{"minGapHours", 3}, {"maxGapHours", 8}, {"maxPerDay", 2}}};
constexpr double kInteractionsAtFullGrowth = 200;
constexpr double kMostJitterMinutes = 120;
constexpr double kMostDaysTogether = 36500;

std::optional<Located<std::string>> placed_text(const Field& field) {
  const auto text = field.text();
  return text ? std::optional(Located<std::string>{*text, field.place()}) : std::nullopt;
}

void read_growth(const Field& growth, Relationship& old) {
  for (const auto& [persona, own] : growth.members()) {
    int interactions = own.chief({"interactionCount"}).count().value_or(0);
    if (interactions == 0)
      interactions = static_cast<int>(own.beside("growthLevel").number(0, 1).value_or(0) * kInteractionsAtFullGrowth);
    if (interactions > 0) old.growth[persona] = {interactions, own.beside("lastActiveDate").past_day(), own.place()};
  }
}

void read_greetings(const Field& config, Relationship& old) {
  const Field enabled = config["enabledTypes"];
  old.greetings = {enabled.texts(), enabled.place()};
  for (const auto& [type, chain] : config["chains"].members()) {
    if (bare_key(type) == "random") {
      for (const auto& [key, usual] : kTemplateRandom) {
        if (chain[key].count().value_or(usual) != usual) chain[key].skip("no_such_setting");
      }
      continue;
    }
    const auto jitter = chain.beside("jitterMinutes").number(0, kMostJitterMinutes);
    old.times[type] = {chain.chief({"baseTime", "time"}).clock(),
                       jitter ? std::optional(Minutes(static_cast<int>(*jitter))) : std::nullopt, chain.place()};
  }
}

/// Ignores a trait with low confidence, which is the template's default or a guess that ClawMate itself did not act on.
Field trusted(Reader& reader, const Field& trait) {
  return trait.beside("confidence").word() == "low" ? Field(reader, nullptr, trait.place()) : trait.chief({"value"});
}

void read_portrait(Reader& reader, const Field& profile, Relationship& old) {
  const Field style = profile["communicationStyle"];
  const Field feelings = profile["emotionalPatterns"];
  for (const auto& [dimension, trait] : {std::pair{"verbosity", style["verbosity"]},
                                         {"emoji", style["emojiUsage"]},
                                         {"mood", feelings["baselineMood"]},
                                         {"humor", profile["personality"]["humorStyle"]}}) {
    if (const auto value = placed_text(trusted(reader, trait))) old.traits[dimension] = *value;
  }
  if (const auto peaks = trusted(reader, profile["activityPatterns"]["peakHours"]).items(); !peaks.empty()) {
    const auto span = read_window(peaks[0].word());
    const auto peak = span ? (span->start + (span->end + 24h - span->start) % 24h / 2) % 24h : peaks[0].clock();
    if (peak) old.traits["peak_hour"] = {format_clock(*peak), peaks[0].place()};
  }
  for (const auto& [subject, key] : {std::pair{"stress", "stressTriggers"}, {"comfort", "comfortTopics"}}) {
    for (const auto& text : trusted(reader, feelings[key]).texts()) reader.history.details.push_back({subject, text});
  }
  const Field interests = profile["interests"];
  for (const bool dormant : {false, true}) {
    for (const Field& item : (dormant ? interests.beside("dormant") : interests.chief({"active"})).items()) {
      const Strings topics = item.chief({"topic", "name", "interest", "value"}).texts();
      if (topics.empty()) item.skip("no_text");
      for (const auto& topic : topics) old.likings.push_back({topic, dormant});
    }
  }
}

void read_details(Reader& reader, const Field& user, Relationship& old) {
  auto& details = reader.history.details;
  if (const auto nickname = user.chief({"nickname", "userName", "name"}).text()) details.push_back({"name", *nickname});
  if (const Field birthday = user["birthday"]) {
    old.birthday = read_birthday(birthday.text().value_or(""));
    if (!old.birthday) birthday.skip("not_a_date");
  }
  const Field meals = user["mealPreferences"];
  if (!meals.is_object()) {
    for (const auto& text : meals.texts()) details.push_back({"meals", text});
    return;
  }
  for (const auto& [label, value] : meals.members()) {
    if (const Strings texts = value.texts(); !texts.empty())
      details.push_back({"meals", label + ": " + join(texts, ", ")});
  }
}

void read_logs(Reader& reader, const Field& user, Relationship& old) {
  for (const Field& entry : user["moodLog"].items()) {
    const auto at = entry["date"].past_instant();
    const auto mood = entry["mood"].text();
    if (at && mood) old.moods.push_back({*at, entry["date"].word(), *mood, entry["mood"].place()});
    if (mood && !entry["date"]) entry.skip("no_date");
  }
  for (const Field& entry : user["recentTopics"].items()) {
    if (!entry.beside("followUp").flag().value_or(false)) continue;
    const auto topic = entry.chief({"topic", "text"}).text();
    if (!topic) {
      entry.skip("no_text");
      continue;
    }
    reader.history.matters.push_back({.keys = {"topic " + fold(*topic)},
                                      .words = *topic,
                                      .said_at = entry["date"].past_instant().value_or(reader.now),
                                      .place = entry.place()});
  }
}

void read_routine(Reader& reader, const Field& user) {
  auto& settings = reader.history.settings;
  if (const Field field = user["timezone"]; const auto zone = field.text()) {
    // ClawMate asks for the zone only while it sets up greetings.
    const bool unasked = *zone == kTemplateZone && !user["chainConfig"]["enabledTypes"] &&
                         value_of("import.language", user["language"].word()) == "en";
    if (unasked) {
      field.skip("sample_value");
    } else {
      settings.push_back({{{"timezone", *zone}}, field.place()});
      reader.zone = Zone::parse(*zone).value_or(reader.zone);
    }
  }
  const Field usual = user["sleepPattern"].chief({"usual"});
  if (const auto night = usual.window()) {
    settings.push_back(
        {{{"sleep_time", format_clock(night->start)}, {"wake_time", format_clock(night->end)}}, usual.place()});
  }
}

void read_user(Reader& reader, const Field& user, Relationship& old) {
  read_routine(reader, user);
  old.persona = placed_text(user["activePersona"]);
  old.stage = placed_text(user["relationshipStage"]);
  old.language = placed_text(user["language"]);
  old.first_day = user["firstChatDate"].past_day();
  old.last_day = user["lastInteraction"].past_day();
  old.warmth = user["warmth"].number(0, 1);
  old.conversations = user["totalConversations"].count().value_or(0);
  read_growth(user["personaGrowth"], old);
  if (user) read_greetings(user["chainConfig"], old);
  if (const Field delivery = user["delivery"]; delivery["channel"] && delivery["to"]) {
    old.address = {
        {delivery["channel"].word(), delivery["to"].text().value_or(""), delivery["accountId"].text().value_or("")},
        delivery.place()};
  }
  read_portrait(reader, user["profile"], old);
  read_details(reader, user, old);
  read_logs(reader, user, old);
  user.expect_only({"activePersona",
                    "relationshipStage",
                    "daysSinceFirstChat",
                    "firstChatDate",
                    "timezone",
                    "language",
                    "delivery",
                    "chainConfig",
                    "dailyMessageLog",
                    "watchdogJobId",
                    "moodLog",
                    "recentTopics",
                    "sleepPattern",
                    "mealPreferences",
                    "lastInteraction",
                    "totalConversations",
                    "conflictCooldown",
                    "personaGrowth",
                    "warmth",
                    "profile",
                    "nickname",
                    "userName",
                    "name",
                    "birthday"});
}

struct KeepsakeList {
  const char *key, *kind, *text, *done;
};

constexpr std::array<KeepsakeList, 4> kKeepsakeLists{{{"insideJokes", "joke", "joke", "done"},
                                                      {"userStories", "story", "summary", "followedUp"},
                                                      {"promises", "promise", "content", "fulfilled"},
                                                      {"giftList", "gift", "item", "done"}}};

void read_keepsakes(const Field& shared, Relationship& old) {
  for (const KeepsakeList& list : kKeepsakeLists) {
    for (const Field& entry : shared[list.key].items()) {
      const auto text = entry.chief({list.text, list.kind, "text", "content", "summary", "description"}).text();
      const Field date = entry.beside("date");
      if (text) {
        old.keepsakes.push_back({list.kind, *text, entry.beside("context").text().value_or(""), date.past_day(),
                                 entry.beside(list.done).flag().value_or(false), entry.place()});
      } else if (entry.is_object()) {
        // The template's own entry has nothing but empty values and the flag.
        const auto members = entry.members();
        if (members.size() > (entry[list.done] ? 1U : 0U)) entry.skip("no_text");
      }
    }
  }
}

void read_firsts(Reader& reader, const Field& firsts, Relationship& old) {
  for (const auto& [key, first] : firsts.members()) {
    const Field when = first.chief({"date"});
    const std::string said = when.word();
    const auto dated = read_instant(said, reader.zone);
    const bool in_words = !first.is_object() && !said.empty() && !dated && dated.error() == DateFault::not_a_date &&
                          !phrase("import.like_a_date").in(said);
    const auto day = in_words ? std::nullopt : when.past_day();
    const auto known = value_of("import.first", bare_key(key));
    const auto told = in_words            ? when.text()
                      : first.is_object() ? first.chief({"summary", "text"}).text()
                                          : std::nullopt;
    if (day && known == "firstChat") {
      if (!old.first_day) old.first_day = day;
    } else if (day && known) {
      old.firsts[*known] = *day;
    }
    if (told || (day && !known)) old.keepsakes.push_back({"first", told.value_or(key), "", day, false, first.place()});
  }
}

void read_milestones(const Field& milestones, Relationship& old) {
  for (const Field& entry : milestones.items()) {
    const auto type = entry.chief({"type", "name"}).text();
    if (!type) {
      entry.skip("no_text");
      continue;
    }
    const bool marked = entry.beside("acknowledged").flag().value_or(!entry.is_object());
    const bool usual = phrase("import.milestone").is(bare_key(*type));
    // A standard milestone is imported only if it was already celebrated. Kith reaches the later ones by itself.
    if (usual && marked) old.milestones[bare_key(*type)] = entry.beside("date").past_day();
    if (!usual) old.keepsakes.push_back({"first", *type, "", entry.beside("date").past_day(), false, entry.place()});
  }
}

/// Works out a missing first or last day from the other dates in the files.
void settle_days(const Reader& reader, const Field& user, Relationship& old) {
  // The last day is filled in only if the date is missing. An unreadable date is no evidence that the user was away, so
  // it must not cool the relationship.
  if (!user["lastInteraction"]) {
    for (const auto& own : old.growth) old.last_day = std::max(old.last_day, own.second.last_active);
  }
  if (old.first_day) return;
  if (const auto days = user["daysSinceFirstChat"].number(0, kMostDaysTogether); days > 0)
    old.first_day = old.last_day.value_or(reader.zone.day(reader.now)) - Days(static_cast<int>(*days));
  if (!old.first_day) old.first_day = old.last_day;
  for (const Keepsake& keepsake : old.keepsakes) {
    if (keepsake.day) old.first_day = std::min(*keepsake.day, old.first_day.value_or(*keepsake.day));
  }
}

bool was_used(const Relationship& old) {
  return old.first_day || old.conversations > 0 || !old.growth.empty() || !old.keepsakes.empty() ||
         (old.greetings && !old.greetings->value.empty()) || (old.persona && old.persona->value != kTemplatePersona) ||
         (old.stage && old.stage->value != kTemplateStage);
}

}  // namespace

void read_clawmate(Reader& reader) {
  Relationship old;
  const Field user = reader.open("user_profile.json");
  read_user(reader, user, old);
  const Field shared = reader.open("shared_memories.json");
  read_keepsakes(shared, old);
  read_firsts(reader, shared["firsts"], old);
  read_milestones(shared["milestones"], old);
  shared.expect_only({"insideJokes", "firsts", "milestones", "userStories", "promises", "giftList"});
  settle_days(reader, user, old);

  // ClawMate's ready-made messages are not imported. They are romantic, and Kith allows that only after the user has
  // said that they are an adult.
  const Field pool = reader.open("message_pool.json");
  if (!pool["pools"].members().empty()) reader.skip(pool["pools"].place(), "pool");
  if (!old.language) old.language = placed_text(pool["metadata"]["language"]);
  if (!old.persona) old.persona = placed_text(pool["metadata"]["persona"]);
  if (!old.stage) old.stage = placed_text(pool["metadata"]["stage"]);

  History& history = reader.history;
  if (was_used(old)) {
    history.relationship = std::move(old);
  } else if (history.readable) {
    history.settings.clear();
    reader.skip({"", ""}, "never_used");
  }
}

}  // namespace kith::importer
