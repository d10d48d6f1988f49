#include "core/runtime/part.h"

#include "core/features/companion/actions.h"
#include "core/features/companion/greetings.h"
#include "core/language/phrases.h"
#include "core/outreach/guard.h"
#include "core/runtime/forgetting.h"

namespace kith::companion {
namespace {

constexpr size_t kMemoriesShown = 12;

std::string schedule_text(const Companion& companion) {
  const PersonContext& person = companion.person;
  Strings parts;
  for (const Greeting type : companion.greetings) {
    parts.push_back(person.say("companion.type." + name(type)) +
                    (type == Greeting::random ? "" : " " + format_clock(usual_time(companion, type) % 24h)));
  }
  return parts.empty() ? person.say("companion.reply.no_greetings")
                       : person.say("companion.reply.greetings", {{"list", join(parts, ", ")}});
}

std::string profile_text(const Companion& companion) {
  const PersonContext& person = companion.person;
  Strings lines{person.say("companion.reply.profile", {{"n", std::to_string(companion.profile.observations)}})};
  for (const auto dimension_name : names_of(Dimension{})) {
    const auto dimension = named<Dimension>(dimension_name);
    const Trait trait = companion.trait(dimension);
    if (!companion.knows(trait)) continue;
    lines.push_back(person.say("companion.reply.trait",
                               {{"name", person.say("companion.dimension." + name(dimension))},
                                {"value", outreach::defuse(trait_text(person, dimension, trait), {})},
                                {"confidence", person.say("companion.confidence." + name(trait.confidence))}}));
  }
  return join(lines, "\n");
}

std::string full_status(const Companion& companion) {
  const PersonContext& person = companion.person;
  const Json status = status_of(companion);
  Strings lines{person.say("companion.reply.status",
                           {{"name", companion.direction("name")},
                            {"stage", stage_text(companion.language(), name(companion.bond.stage) + ".title")},
                            {"days", dump(status["days"])},
                            {"growth", decimal(companion.growth() * 100, 0)}})};
  if (companion.warmth() < 1)
    lines.push_back(person.say("companion.reply.cooling", {{"percent", decimal((1 - companion.warmth()) * 100, 0)}}));
  lines.push_back(schedule_text(companion));
  if (!companion.greetings.empty()) {
    Strings times;
    for (const auto& ahead : greetings_ahead(person)) times.push_back(format_clock(person.zone().clock(ahead.second)));
    Strings left;
    for (const auto& count : status["pool_left"]) left.push_back(dump(count));
    lines.push_back(
        person.say("companion.reply.today",
                   {{"sent", dump(status["sent_today"])},
                    {"limit", dump(status["daily_limit"])},
                    {"times", times.empty() ? "–" : join(times, ", ")},
                    {"planning", person.say_time(next_planning(person))},
                    {"left", join(left, "/")},
                    {"route", status["route"].is_null() ? "–" : status["route"].value("channel", "WebChat")}}));
  }
  return join(lines, "\n") + "\n" + profile_text(companion);
}

std::string memories_text(const Companion& companion) {
  const PersonContext& person = companion.person;
  const Keepsakes& keepsakes = companion.keepsakes();
  Strings lines{person.say("companion.reply.first_day", {{"date", format_day(companion.bond.first_day)}})};
  for (const auto& [key, day] : keepsakes.celebrated) {
    if (has(Strings{"7days", "30days", "365days", "100conversations"}, key))
      lines.push_back(format_day(day) + " " + person.say("companion.occasion." + key));
  }
  for (size_t i = keepsakes.memories.size() - std::min(keepsakes.memories.size(), kMemoriesShown);
       i < keepsakes.memories.size(); ++i) {
    const Memory& memory = keepsakes.memories[i];
    lines.push_back(format_day(memory.day) + " " +
                    person.say("companion.kind." + name(memory.kind), {{"text", outreach::defuse(memory.text, {})}}));
  }
  return join(lines, "\n");
}

std::string personas_text(Transaction& tx) {
  const Json cast = require(act(tx, {{"action", "personas"}}, Role::user));
  Strings lines;
  for (const Json& persona : cast["personas"])
    lines.push_back(persona["name"].get<std::string>() + ": " + persona["summary"].get<std::string>());
  for (const Json& fault : cast["faults"]) lines.push_back("⚠ " + fault.get<std::string>());
  return join(lines, "\n") + "\n" + tx.person.say("companion.reply.choose");
}

std::string export_to_files(const Companion& companion) {
  const Json shapes = export_shapes(companion);
  Path file;
  for (const auto shape : kExportedShapes) {
    file = shape_file(companion.person.workspace(), shape);
    replace_file(file, dump(shapes.at(shape), 2) + "\n");
  }
  return companion.person.say("companion.reply.exported", {{"folder", file.parent_path().string()}});
}

/// "morning 7:30" moves one greeting; "morning evening" or "all" says which to have.
Json schedule_arguments(const Companion& companion, const std::string& folded) {
  Strings types = values_in("companion.type", folded);
  const auto type = types.size() == 1 ? find_named<Greeting>(types[0]) : std::nullopt;
  const auto times = find_times(phrase("companion.type").replace(folded, " at "));
  if (!type || *type == Greeting::random || times.empty() || !times[0].clock)
    return {{"action", "schedule"}, {"types", types}};
  const std::array parts{DayPart::morning, DayPart::noon, DayPart::evening, DayPart::night};
  const ClockReading clock = *times[0].clock;
  const bool real = clock.hour <= 24 && clock.minute < 60;
  for (const Greeting kept : companion.greetings) types.push_back(name(kept));
  return {{"action", "schedule"},
          {"type", *type},
          {"types", types},
          {"time",
           real ? format_clock(place_clock(clock, times[0].part.value_or(parts.at(static_cast<size_t>(*type)))) % 24h)
                : padded(clock.hour, 2) + ":" + padded(clock.minute, 2)}};
}

/// The arguments of the action that a command asks for, or null if it only shows something.
Json action_for(const Companion& companion, const std::string& command, std::string_view words) {
  const std::string folded = fold(words);
  const bool off = phrase("companion.switch_off").is(folded);
  if (command == "on")
    return words.empty() ? Json{{"action", "enable"}} : Json{{"action", "enable"}, {"persona", words}};
  if (command == "off") return {{"action", "disable"}};
  if (command == "persona" && !words.empty())
    return {{"action", companion.enabled ? "switch" : "enable"}, {"persona", words}};
  if (command == "schedule" && off) return {{"action", "stop"}};
  if (command == "schedule" && phrase("companion.type").in(folded)) return schedule_arguments(companion, folded);
  if (command == "soul") return {{"action", "soul"}, {"enabled", !off}};
  if (command == "romance") {
    const bool adult = phrase("companion.adult").in(folded) && !phrase("companion.not_adult").in(folded);
    return {{"action", "romance"}, {"enabled", !off}, {"adult", adult}};
  }
  const auto [first, value] = first_word(words);
  const auto dimension = value_of("companion.dimension", fold(first));
  return command == "profile" && dimension ? Json{{"action", "correct"}, {"dimension", *dimension}, {"text", value}}
                                           : Json();
}

}  // namespace

std::string trait_text(const PersonContext& person, Dimension dimension, const Trait& trait) {
  if (dimension == Dimension::peak_hour) return trait.value + ":00";
  return dimension == Dimension::interests ? trait.value : person.say("companion.trait." + trait.value);
}

CommandReply run_clawmate(Transaction& tx, std::string_view arguments) {
  PersonContext& person = tx.person;
  const std::string plain = spoken_command(person, Text(arguments)).value_or(std::string(arguments));
  const auto [word, words] = first_word(plain);
  const std::string command = value_of("companion.command", fold(word)).value_or("");
  if (command == "forget") return forget_command(tx, phrase("companion.forget_words").replace(fold(words), ""));
  if (command == "stop") return stop_messages_command(tx);
  if (const Json action = action_for(Companion(person), command, words); !action.is_null()) {
    if (const auto done = act(tx, action, Role::user); !done) return tl::unexpected(done.error());
  }
  const Companion companion(person);
  if (command == "persona" && words.empty()) return personas_text(tx);
  if (command == "off") return person.say("companion.reply.turned_off");
  if (command.empty()) return person.say(companion.enabled ? "companion.reply.help" : "companion.reply.off");
  if (command == "export" && companion.seed != 0) return export_to_files(companion);
  if (!companion.enabled) return person.say("companion.reply.off");
  if (command == "on")
    return person.say("companion.reply.turned_on",
                      {{"name", companion.direction("name")}, {"zone", person.zone().name()}});
  if (command == "persona")
    return person.say(companion.chosen ? "companion.reply.switched" : "companion.reply.automatic",
                      {{"name", companion.direction("name")}});
  if (command == "schedule")
    return schedule_text(companion) + (words.empty() ? "\n" + person.say("companion.reply.schedule_how") : "");
  if (command == "profile")
    return profile_text(companion) + (words.empty() ? "\n" + person.say("companion.reply.profile_how") : "");
  if (command == "soul") return person.say(companion.in_soul ? "companion.reply.soul_on" : "companion.reply.soul_off");
  if (command == "romance")
    return person.say(companion.romance ? "companion.reply.romance_on" : "companion.reply.romance_off");
  return command == "memories" ? memories_text(companion) : full_status(companion);
}

std::optional<std::string> spoken_command(const PersonContext& person, const Text& message) {
  const std::string bare(trim(phrase("companion.politeness").replace(message.folded(), "")));
  if (!phrase("companion.spoken").is(bare)) return std::nullopt;
  const std::string command = *value_of("companion.spoken", bare);
  const auto& spoken = rules("companion.spoken");
  const auto rule = std::find_if(spoken.begin(), spoken.end(), [&](const Pattern& each) { return each.is(bare); });
  const std::string words((*rule->find(bare))["words"]);
  // "Switch to Tokyo" names no persona, and so is no command.
  const bool names_nobody = command == "persona" && !words.empty() && !phrase("companion.automatic").is(words) &&
                            !Cast(person.workspace()).find(words);
  return names_nobody ? std::nullopt : std::optional(command + " " + words);
}

}  // namespace kith::companion
