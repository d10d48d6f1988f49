// What the page shows of the relationship and the profile.
#include "core/features/companion/greetings.h"
#include "core/features/companion/status.h"
#include "core/language/phrases.h"
#include "core/runtime/calls.h"

namespace kith::companion {
namespace {

constexpr size_t kKeepsakesOnThePage = 30;

/// The values to which a trait can be corrected. None where it takes free words.
Json trait_choices(const PersonContext& person, Dimension dimension) {
  Json choices = Json::array();
  for (Hours hour = 0h; dimension == Dimension::peak_hour && hour < 24h; ++hour)
    choices.push_back({{"value", std::to_string(hour.count())}, {"label", format_clock(hour)}});
  if (dimension == Dimension::peak_hour || dimension == Dimension::interests) return choices;
  for (const auto& line : phrase_lines("companion.trait." + name(dimension))) {
    const std::string value(split(line, ' ').front());
    const Json choice{{"value", value}, {"label", person.say("companion.trait." + value)}};
    if (!has(choices, choice)) choices.push_back(choice);
  }
  return choices;
}

Json traits_json(const Companion& companion) {
  const PersonContext& person = companion.person;
  Json traits = Json::array();
  for (const auto dimension_name : names_of(Dimension{})) {
    const auto dimension = named<Dimension>(dimension_name);
    const Trait trait = companion.trait(dimension);
    traits.push_back({{"dimension", dimension},
                      {"value", trait.value},
                      {"text", companion.knows(trait) ? Json(trait_text(person, dimension, trait)) : Json()},
                      {"confidence", trait.confidence},
                      {"corrected", companion.profile.corrections.contains(std::string(dimension_name))},
                      {"choices", trait_choices(person, dimension)}});
  }
  return traits;
}

Json history_json(const Companion& companion) {
  Json days = companion.history();
  for (Json& day : days) day["day"] = format_day(day["day"].get<LocalDay>());
  return days;
}

Json keepsakes_json(const Companion& companion) {
  const auto& memories = companion.keepsakes().memories;
  Json rows = Json::array();
  for (auto memory = memories.rbegin(); memory != memories.rend() && rows.size() < kKeepsakesOnThePage; ++memory) {
    if (memory->kind == MemoryKind::stress || memory->kind == MemoryKind::comfort) continue;
    rows.push_back({{"day", format_day(memory->day)}, {"kind", memory->kind}, {"text", memory->text}});
  }
  return rows;
}

/// `/care trait TRAIT default` gives a trait back to inference, and `/care trait interests off` clears the interests.
CommandReply trait_command(Transaction& tx, std::string_view arguments) {
  const auto words = first_word(arguments);
  const auto dimension = find_named<Dimension>(value_of("companion.dimension", fold(words.first)).value_or(""));
  const bool clears = dimension == Dimension::interests && value_of("care.switch", fold(words.second)) == "off";
  if (!dimension || (!clears && !phrase("care.default").is(fold(words.second))))
    return invalid(tx.person.say("page.error.trait"));
  Companion& companion = companion_of(tx);
  if (!companion.enabled) return invalid(tx.person.say("companion.reply.off"));
  companion.profile.corrections.erase(name(*dimension));
  if (clears) companion.profile.interests.clear();
  companion.save();
  return tx.person.say(clears ? "page.profile.cleared" : "page.profile.inferred",
                       {{"trait", tx.person.say("page.trait." + name(*dimension))}});
}

Json overview_of(Transaction& tx) {
  const Companion& companion = companion_of(tx);
  Json overview = personas_of(companion);
  overview.update({{"enabled", companion.enabled},
                   {"persona", companion.persona},
                   {"automatic", !companion.chosen},
                   {"days", companion.days_together()},
                   {"warmth", companion.warmth()},
                   {"growth", companion.growth()}});
  for (const auto stage : names_of(Stage{})) {
    overview["stages"].push_back({{"title", stage_text(companion.language(), std::string(stage) + ".title")},
                                  {"current", stage == name(companion.bond.stage)}});
  }
  for (const Greeting type : kGreetings) {
    overview["greetings"].push_back(
        {{"type", type},
         {"on", has(companion.greetings, type)},
         {"time", type == Greeting::random ? Json() : Json(format_clock(usual_time(companion, type) % 24h))}});
  }
  overview.update({{"name", companion.direction("name")},
                   {"history", history_json(companion)},
                   {"keepsakes", keepsakes_json(companion)},
                   {"traits", traits_json(companion)},
                   {"observations", companion.profile.observations}});
  return overview;
}

}  // namespace

void register_page(Registry& registry) {
  registry.page_sections["companion"] = [](const PageRequest& request) { return request.preview(overview_of); };
  registry.commands["/care trait"] = in_transaction(trait_command);
}

}  // namespace kith::companion
