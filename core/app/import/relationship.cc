#include "core/app/import/field.h"
#include "core/app/import/keepsakes.h"
#include "core/features/companion/greetings.h"
#include "core/language/phrases.h"

namespace kith::importer {
namespace {

using companion::Companion;
using companion::Greeting;

/// ClawMate switched among these personas by the user's mood. Any other persona was the user's own choice.
constexpr std::array<std::string_view, 4> kMoodPersonas{"gentle", "tsundere", "cheerful", "intellectual"};

std::string as_percent(double share) { return decimal(share * 100, 0); }

std::shared_ptr<const companion::Persona> find_persona(Run& run, const Companion& companion, const std::string& wanted,
                                                       const Location& place) {
  for (const auto& persona : companion.personas().all()) {
    if (bare_key(persona->id()) == bare_key(Path(wanted).stem().string())) return persona;
  }
  // ClawMate's Chinese persona names end in a word for "type", which Kith's names lack.
  if (const auto found = companion.personas().find(phrase("import.persona_suffix").replace(wanted, ""))) return *found;
  run.skip(place, "unknown_value", dump(wanted));
  return nullptr;
}

void bring_persona(Run& run, Companion& companion, const Relationship& old) {
  const auto persona = old.persona ? find_persona(run, companion, old.persona->value, old.persona->place) : nullptr;
  if (!persona) return;
  const std::string title = persona->text(companion.language(), "name");
  if (!run.should_replace("persona", persona->id(), companion.persona, companion.chosen,
                          run.entry("kept.persona", {{"own", companion.direction("name")}, {"old", title}})))
    return;
  companion.persona = persona->id();
  companion.chosen = !has(kMoodPersonas, persona->id());
  if (companion.in_soul) companion.update_soul();
  run.note("persona", {{"name", title}});
}

companion::Stage old_stage(Run& run, const Relationship& old, LocalDay first_day) {
  if (old.stage) {
    if (const auto stage = value_in("import.stage", fold(old.stage->value))) return named<companion::Stage>(*stage);
    run.skip(old.stage->place, "unknown_value", dump(old.stage->value));
  }
  companion::Bond lived{.first_day = first_day};
  for (LocalDay day = first_day; day <= run.person.today() && lived.stage != companion::Stage::steady; day += Days(1))
    lived.advance(day);
  return lived.stage;
}

/// Where Kith and ClawMate both have a figure, the greater one is kept, so that importing twice counts nothing twice.
void bring_bond(Run& run, Companion& companion, const Relationship& old, bool fresh) {
  companion::Bond& bond = companion.bond;
  const LocalDay today = run.person.today();
  const Json before = bond;
  bond.first_day = std::min(bond.first_day, old.first_day.value_or(today));
  if (const auto stage = old_stage(run, old, bond.first_day); stage > bond.stage) {
    bond.stage = stage;
    bond.stage_since = bond.first_day;
  }
  if (companion.enabled) bond.advance(today);
  if (fresh || old.last_day > bond.last_day) {
    bond.last_day = std::min(today, old.last_day.value_or(today));
    bond.warmth = old.warmth.value_or(1);
  }
  bond.conversations = std::max(bond.conversations, old.conversations);
  Strings grown;
  for (const auto& [wanted, own] : old.growth) {
    const auto persona = find_persona(run, companion, wanted, own.place);
    if (!persona || bond.growth[persona->id()].interactions >= own.interactions) continue;
    companion::Growth& growth = bond.growth[persona->id()];
    growth = {own.interactions, std::max(growth.last_active, own.last_active.value_or(bond.last_day))};
    grown.push_back(persona->text(companion.language(), "name") + " " + as_percent(bond.growth_of(persona->id())) +
                    "%");
  }
  if (before == Json(bond)) {
    ++run.known;
    return;
  }
  run.note("bond", {{"days", std::to_string(bond.days_together(today))},
                    {"since", format_day(bond.first_day)},
                    {"stage", companion::stage_text(companion.language(), name(bond.stage) + ".title")},
                    {"warmth", as_percent(companion.warmth())},
                    {"conversations", std::to_string(bond.conversations)}});
  if (!grown.empty()) run.note("growth", {{"list", join(grown, ", ")}});
}

void bring_times(Run& run, Companion& companion, const Relationship& old) {
  const Settings& settings = run.person.settings;
  for (const auto& [label, own] : old.times) {
    const auto type = find_named<Greeting>(value_of("import.greeting", fold(label)).value_or(""));
    if (!type || *type == Greeting::random) {
      run.skip(own.place, "unknown_key");
      continue;
    }
    companion::Timing& timing = companion.timings.at(static_cast<size_t>(*type));
    companion::Timing wanted{own.time, own.jitter.value_or(companion::Timing().jitter)};
    // ClawMate's usual times are Kith's too, and left unset they follow the user's waking time.
    if (own.time && format_clock(*own.time) == value_of("import.usual_time", name(*type))) wanted.time.reset();
    if (wanted.time && (settings.quiet.holds(*wanted.time) || settings.sleep().holds(*wanted.time))) {
      run.skip(own.place, "in_quiet", format_clock(*wanted.time));
      continue;
    }
    if (Json(wanted) == Json(companion::Timing())) continue;
    const std::string title = run.person.say("companion.type." + name(*type));
    if (!run.should_replace("time " + name(*type), wanted, timing, Json(timing) != Json(companion::Timing()),
                            run.entry("kept.time", {{"type", title}})))
      continue;
    timing = wanted;
    run.note("time", {{"type", title},
                      {"clock", format_clock(companion::usual_time(companion, *type) % 24h)},
                      {"jitter", std::to_string(timing.jitter.count())}});
  }
}

void bring_greetings(Run& run, Companion& companion, const Relationship& old) {
  if (!old.greetings) return;
  Strings agreed;
  for (const auto& label : old.greetings->value) {
    const auto type = value_of("import.greeting", fold(label));
    if (type) agreed.push_back(*type);
    if (!type) run.skip(old.greetings->place, "unknown_value", dump(label));
  }
  std::vector<Greeting> types;
  Strings ids;
  Strings titles;
  for (const Greeting type : companion::kGreetings) {
    if (!has(agreed, "all") && !has(agreed, name(type))) continue;
    types.push_back(type);
    ids.push_back(name(type));
    titles.push_back(run.person.say("companion.type." + name(type)));
  }
  // Consent given to ClawMate does not override a later "stop", or a choice that the user has made in Kith.
  const bool stopped = !companion.enabled || run.person.settings.stated.value("proactive_care", Json()) == false;
  const bool touched = stopped || !run.record.began_companion || !companion.greetings.empty();
  if (types.empty() && companion.greetings.empty()) return;
  const Entry conflict =
      types.empty() ? run.entry("kept.no_greetings") : run.entry("kept.greetings", {{"types", join(ids, " ")}});
  if (!run.should_replace("greetings", types, companion.greetings, touched, conflict)) return;
  companion.greetings = types;
  run.note(types.empty() ? "no_greetings" : "greetings", {{"list", join(titles, ", ")}});
}

}  // namespace

void bring_relationship(Run& run) {
  if (!run.history->relationship) return;
  const Relationship& old = *run.history->relationship;
  Companion& companion = companion::companion_of(run.tx);
  const bool fresh = companion.seed == 0;
  if (fresh) {
    companion.turn_on();
    run.record.began_companion = true;
    run.note("companion");
  } else if (!companion.enabled) {
    run.kept.push_back(run.entry("kept.off"));
  }
  bring_persona(run, companion, old);
  bring_bond(run, companion, old, fresh);
  bring_greetings(run, companion, old);
  bring_times(run, companion, old);
  bring_keepsakes(run, companion, old);
  bring_portrait(run, companion, old);
  replan(companion);
}

}  // namespace kith::importer
