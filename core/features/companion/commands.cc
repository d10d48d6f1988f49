#include "core/features/companion/commands.h"

#include "core/features/companion/actions.h"
#include "core/features/companion/age.h"
#include "core/features/companion/greetings.h"
#include "core/features/companion/status.h"
#include "core/language/phrases.h"
#include "core/outreach/guard.h"
#include "core/runtime/calls.h"
#include "core/runtime/forgetting.h"
#include "core/runtime/routes.h"

namespace kith::companion {
namespace {

constexpr size_t kMemoriesShown = 12;
constexpr size_t kLongestCommand = 200;
constexpr size_t kLongestRelay = 850;

/// The word that follows `/clawmate`.
enum class Command {
  help,
  on,
  off,
  persona,
  schedule,
  stop,
  status,
  profile,
  memories,
  export_data,
  forget,
  soul,
  romance,
  nickname,
  channel
};
constexpr auto names_of(Command /*unused*/) {
  return names("help", "on", "off", "persona", "schedule", "stop", "status", "profile", "memories", "export", "forget",
               "soul", "romance", "nickname", "channel");
}

struct ParsedCommand {
  Command command = Command::help;
  /// What follows the command's word.
  std::string words;
};

std::string schedule_text(const Companion& companion) {
  const PersonContext& person = companion.person;
  Strings parts;
  for (const Greeting type : companion.greetings) {
    parts.push_back(person.say("companion.type." + name(type)) +
                    (type == Greeting::random ? "" : " " + format_clock(usual_time(companion, type) % 24h)));
  }
  return parts.empty() ? person.say("companion.reply.no_greetings")
                       : person.say("companion.reply.greetings",
                                    {{"list", join(parts, person.say("companion.list_separator", {{"space", " "}}))}});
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
  Strings lines{person.say("companion.reply.status",
                           {{"name", companion.direction("name")},
                            {"stage", stage_text(companion.language(), name(companion.bond.stage) + ".title")},
                            {"days", std::to_string(companion.days_together())},
                            {"growth", decimal(companion.growth() * 100, 0)}})};
  if (companion.warmth() < 1)
    lines.push_back(person.say("companion.reply.cooling", {{"percent", decimal((1 - companion.warmth()) * 100, 0)}}));
  lines.push_back(schedule_text(companion));
  if (!companion.greetings.empty()) {
    Strings times;
    for (const auto& ahead : greetings_ahead(companion))
      times.push_back(format_clock(person.zone().clock(ahead.second)));
    lines.push_back(person.say("companion.reply.today", {{"sent", std::to_string(greetings_sent(person).size())},
                                                         {"limit", std::to_string(companion.daily_limit())},
                                                         {"times", times.empty() ? "–" : join(times, ", ")},
                                                         {"planning", person.say_time(next_planning(person))},
                                                         {"route", channel_of(person.db, person.id).value_or("–")}}));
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

std::string personas_text(const Companion& companion) {
  Strings lines;
  for (const auto& persona : companion.personas().all())
    lines.push_back(persona->text(companion.language(), "name") + ": " +
                    persona->text(companion.language(), "summary"));
  for (const auto& fault : companion.personas().faults()) lines.push_back("⚠ " + fault);
  return join(lines, "\n") + "\n" + companion.person.say("companion.reply.choose");
}

std::string export_to_files(const Companion& companion) {
  const Path workspace = companion.person.workspace();
  // The files are all that this command makes, so a failure to write them has to fail it.
  companion.tx.next_steps.emplace_back([workspace, shapes = export_shapes(companion)](Runtime& /*runtime*/) {
    for (const auto shape : kExportedShapes)
      replace_file(shape_file(workspace, shape), dump(shapes.at(shape), 2) + "\n");
  });
  return companion.person.say("companion.reply.exported",
                              {{"folder", shape_file(workspace, kExportedShapes[0]).parent_path().string()}});
}

/// "morning 7:30" moves one greeting; "morning evening" or "all" says which to have.
Request schedule_request(const Companion& companion, const std::string& folded) {
  Strings types = values_in("companion.type", folded);
  const auto type = types.size() == 1 ? find_named<Greeting>(types[0]) : std::nullopt;
  const auto times = find_times(phrase("companion.type").replace(folded, " at "));
  if (!type || *type == Greeting::random || times.empty() || !times[0].clock)
    return {.action = Action::schedule, .types = require(GreetingTypes::parse(types))};
  const std::array parts{DayPart::morning, DayPart::noon, DayPart::evening, DayPart::night};
  const ClockReading clock = *times[0].clock;
  const bool real = clock.hour <= 24 && clock.minute < 60;
  const DayPart part = times[0].part.value_or(parts.at(static_cast<size_t>(*type)));
  for (const Greeting kept : companion.greetings) types.push_back(name(kept));
  return {.action = Action::schedule,
          .types = require(GreetingTypes::parse(types)),
          .type = type,
          .time = real ? format_clock(place_clock(clock, part) % 24h)
                       : padded(clock.hour, 2) + ":" + padded(clock.minute, 2)};
}

/// The change that a command asks for. A command that only shows something gives `Action::status`.
Request request_for(const Companion& companion, const ParsedCommand& parsed) {
  const std::string folded = fold(parsed.words);
  const bool off = phrase("companion.switch_off").is(folded);
  const auto words = parsed.words.empty() ? std::nullopt : std::optional(parsed.words);
  switch (parsed.command) {
    case Command::on: return {.action = Action::enable, .persona = words};
    case Command::off: return {.action = Action::disable};
    case Command::persona:
      if (!words) return {};
      return {.action = companion.enabled ? Action::switch_persona : Action::enable, .persona = words};
    case Command::schedule:
      if (off) return {.action = Action::stop};
      return phrase("companion.type").in(folded) ? schedule_request(companion, folded) : Request();
    case Command::soul: return {.action = Action::soul, .enabled = !off};
    case Command::romance:
      return {.action = Action::romance,
              .enabled = !off,
              .adult = phrase("companion.adult").in(folded) && !phrase("companion.not_adult").in(folded)};
    case Command::nickname:
      return words ? Request{.action = Action::remember, .kind = Remembered::nickname, .text = words} : Request();
    case Command::channel: return words ? Request{.action = Action::channel, .text = words} : Request();
    case Command::profile: {
      const auto [first, value] = first_word(parsed.words);
      const auto dimension = value_of("companion.dimension", fold(first));
      if (!dimension) return {};
      return {.action = Action::correct, .text = std::string(value), .dimension = named<Dimension>(*dimension)};
    }
    default: return {};
  }
}

std::string reply_to(const Companion& companion, const ParsedCommand& parsed) {
  const PersonContext& person = companion.person;
  const Command command = parsed.command;
  const bool bare = parsed.words.empty();
  const bool works_while_off = command == Command::off || command == Command::channel ||
                               (command == Command::persona && bare) ||
                               (command == Command::export_data && companion.seed != 0);
  if (!companion.enabled && !works_while_off) return person.say("companion.reply.off");
  switch (command) {
    case Command::on:
      return person.say("companion.reply.turned_on",
                        {{"name", companion.direction("name")}, {"zone", person.zone().name()}});
    case Command::off: return person.say("companion.reply.turned_off");
    case Command::persona:
      if (bare) return personas_text(companion);
      return person.say(companion.chosen ? "companion.reply.switched" : "companion.reply.automatic",
                        {{"name", companion.direction("name")}});
    case Command::schedule:
      return schedule_text(companion) + (bare ? "\n" + person.say("companion.reply.schedule_how") : "");
    case Command::profile:
      return profile_text(companion) + (bare ? "\n" + person.say("companion.reply.profile_how") : "");
    case Command::soul: return person.say(companion.in_soul ? "companion.reply.soul_on" : "companion.reply.soul_off");
    case Command::romance:
      return person.say(companion.romance ? "companion.reply.romance_on" : "companion.reply.romance_off");
    case Command::nickname:
      return person.say(companion.nickname.empty() ? "companion.reply.no_nickname" : "companion.reply.nickname",
                        {{"name", companion.nickname}});
    case Command::channel:
      return person.say(
          has_chosen_route(person.db, person.id) ? "companion.reply.channel_chosen" : "companion.reply.channel_latest",
          {{"route", channel_of(person.db, person.id).value_or("–")}});
    case Command::export_data: return export_to_files(companion);
    case Command::memories: return memories_text(companion);
    case Command::status: return full_status(companion);
    default: return person.say("companion.reply.help");
  }
}

CommandReply run_parsed(Transaction& tx, const ParsedCommand& parsed) {
  if (parsed.command == Command::forget)
    return forget_command(tx, phrase("companion.forget_words").replace(fold(parsed.words), ""));
  if (parsed.command == Command::stop) return stop_messages_command(tx);
  Companion& companion = companion_of(tx);
  return perform(companion, request_for(companion, parsed), Role::user).map([&] {
    return reply_to(companion, parsed);
  });
}

/// The command that a whole message stands for, if it is one in plain words.
std::optional<ParsedCommand> spoken_command(Transaction& tx, const Text& message) {
  if (message.folded().size() > kLongestCommand) return std::nullopt;
  const std::string bare(trim(phrase("companion.politeness").replace(message.folded(), "")));
  if (!phrase("companion.spoken").is(bare)) return std::nullopt;
  const auto command = named<Command>(*value_of("companion.spoken", bare));
  const auto& spoken = rules("companion.spoken");
  const auto rule = std::find_if(spoken.begin(), spoken.end(), [&](const Pattern& each) { return each.is(bare); });
  const std::string words(trim((*rule->find(bare))["words"]));
  // "Switch to Tokyo" names no persona, and so is no command.
  const bool names_nobody = command == Command::persona && !words.empty() && !phrase("companion.automatic").is(words) &&
                            !companion_of(tx).personas().find(words);
  return names_nobody ? std::nullopt : std::optional(ParsedCommand{command, words});
}

CommandReply run_slash_command(Transaction& tx, std::string_view arguments) {
  const bool minor = check_for_minor(tx, fold(arguments));
  const auto [word, words] = first_word(arguments);
  const ParsedCommand typed{named<Command>(value_of("companion.command", fold(word)).value_or("help")),
                            std::string(words)};
  const CommandReply reply = run_parsed(tx, spoken_command(tx, Text(arguments)).value_or(typed));
  // An error would roll the transaction back, and with it the record that the user is a minor.
  return minor ? reply_text(reply) : reply;
}

bool run_spoken_command(Transaction& tx, const Text& message) {
  const auto spoken = spoken_command(tx, message);
  if (!spoken || (!companion_of(tx).enabled && spoken->command != Command::on)) return false;
  const std::string reply = replace_all(reply_text(run_parsed(tx, *spoken)), "\n", " | ");
  tx.person.note(ContextNote::Rank::outcome, "note.relay", {{"words", quote(reply, kLongestRelay)}});
  return true;
}

}  // namespace

void register_commands(Registry& registry) {
  registry.commands["/clawmate"] = in_transaction(run_slash_command);
  registry.plain_commands.emplace_back(run_spoken_command);
}

}  // namespace kith::companion
