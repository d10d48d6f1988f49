#include "core/features/companion/actions.h"

#include "core/features/companion/greetings.h"

namespace kith::companion {
namespace {

Result<> set_types(Companion& companion, const Json& args) {
  if (!args.contains("types")) return {};
  const Strings wanted =
      args["types"].is_string() ? Strings{args["types"].get<std::string>()} : args["types"].get<Strings>();
  companion.greetings.clear();
  for (const Greeting type : kGreetings) {
    if (has(wanted, "all") || has(wanted, name(type))) companion.greetings.push_back(type);
  }
  return companion.greetings.empty() && !wanted.empty()
             ? invalid("types are morning, lunch, dinner, evening, random, or all")
             : Result<>();
}

Result<> set_schedule(Companion& companion, const Json& args) {
  if (!args.contains("type"))
    return args.contains("types") ? set_types(companion, args) : invalid("schedule needs type, or types");
  Timing& timing = companion.timings.at(static_cast<size_t>(args["type"].get<Greeting>()));
  timing.jitter = args.value("jitter_minutes", timing.jitter);
  if (args.contains("time")) {
    const auto clock = parse_clock(args["time"].get<std::string>());
    if (!clock) return tl::unexpected(clock.error());
    const Settings& settings = companion.person.settings;
    if (settings.quiet.holds(*clock) || settings.sleep().holds(*clock))
      return invalid(companion.person.say("companion.reply.in_quiet", {{"clock", format_clock(*clock)}}));
    timing.time = *clock;
  }
  return set_types(companion, args);
}

Result<> remember(Transaction& tx, Companion& companion, const Json& args) {
  if (!args.contains("kind") || !args.contains("text")) return invalid("remember needs kind and text");
  const std::string text = args["text"];
  if (args["kind"] == "birthday") {
    if (!parse_day("2000-" + text)) return invalid("a birthday is MM-DD");
    companion.keepsakes().birthday = text;
    tx.publish(
        FactLearned{tx.person.say("companion.fact.birthday", {{"date", text}}), "companion", {"identity"}, true});
    return {};
  }
  if (args["kind"] != "fact") return companion.keepsakes().add(args["kind"].get<MemoryKind>(), text, tx.person.today());
  tx.publish(FactLearned{text, "companion", {}, true});
  // The note is the fact's only record, so it is written now, when a failure still fails the call.
  for (auto& write : std::exchange(tx.person.effects, {}))
    tx.next_steps.emplace_back([write](Runtime& /*runtime*/) { write(); });
  return {};
}

Result<> set_romance(Companion& companion, const Json& args, Role role) {
  const bool wanted = args.value("enabled", true);
  if (wanted && companion.minor) return fail(Code::forbidden, companion.person.say("companion.reply.romance_minor"));
  if (wanted && (role == Role::agent || !args.value("adult", false)))
    return fail(Code::forbidden, companion.person.say("companion.reply.romance_how"));
  companion.romance = wanted;
  return {};
}

Result<> change(Transaction& tx, Companion& companion, const std::string& action, const Json& args, Role role) {
  if (action == "enable") {
    companion.turn_on();
    return (args.contains("persona") ? companion.choose(args["persona"].get<std::string>()) : Result<>()).and_then([&] {
      return set_types(companion, args);
    });
  }
  if (action == "disable" || action == "stop") {
    companion.enabled &= action == "stop";
    companion.greetings.clear();
    return {};
  }
  if (!companion.enabled) return invalid(tx.person.say("companion.reply.off"));
  if (action == "switch")
    return args.contains("persona") ? companion.choose(args["persona"].get<std::string>())
                                    : invalid("switch needs persona");
  if (action == "schedule") return set_schedule(companion, args);
  if (action == "remember") return remember(tx, companion, args);
  if (action == "romance") return set_romance(companion, args, role);
  if (action == "soul") {
    companion.in_soul = args.value("enabled", true);
    return {};
  }
  if (!args.contains("text")) return invalid(action + " needs text");
  const std::string text = args["text"];
  if (action == "correct")
    return args.contains("dimension") ? companion.profile.correct(args["dimension"].get<Dimension>(), text)
                                      : invalid("correct needs dimension");
  Memory* promise = companion.keepsakes().about(fold(text), MemoryKind::promise);
  if (!promise) return fail(Code::not_found, "no promise fits those words");
  promise->done = true;
  return {};
}

Json list_personas(const Companion& companion) {
  Strings faults;
  Json personas = Json::array();
  for (const auto& persona : companion.cast().all(faults)) {
    personas.push_back({{"id", persona->id()},
                        {"name", persona->text(companion.language(), "name")},
                        {"summary", persona->text(companion.language(), "summary")}});
  }
  return {{"personas", personas}, {"faults", faults}};
}

}  // namespace

Result<Json> act(Transaction& tx, const Json& args, Role role) {
  Companion companion(tx.person);
  const std::string action = args["action"];
  if (action == "personas") return list_personas(companion);
  if (action == "memories") return companion.keepsakes().describe(companion.bond);
  if (action == "export") return export_shapes(companion);
  if (action == "status") {
    if (companion.enabled) companion.save();  // A stage that has been seen has begun.
    return status_of(companion);
  }
  const bool was_in_soul = companion.in_soul;
  if (auto done = change(tx, companion, action, args, role); !done) return tl::unexpected(done.error());
  if (was_in_soul || companion.in_soul) companion.update_soul();
  replan(companion);
  return status_of(companion);
}

}  // namespace kith::companion
