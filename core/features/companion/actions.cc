#include "core/features/companion/actions.h"

#include "core/base/utf8.h"
#include "core/features/companion/greetings.h"
#include "core/language/phrases.h"
#include "core/outreach/guard.h"
#include "core/runtime/routes.h"

namespace kith::companion {
namespace {

constexpr size_t kLongestNickname = 30;

Result<> enable(Companion& companion, const Request& request) {
  companion.turn_on();
  if (request.types) companion.greetings = request.types->types;
  return request.persona ? companion.choose(*request.persona) : Result<>();
}

Result<> set_schedule(Companion& companion, const Request& request) {
  if (!request.type && !request.types) return invalid("schedule needs type, or types");
  if (request.types) companion.greetings = request.types->types;
  if (!request.type) return {};
  Timing& timing = companion.timings.at(static_cast<size_t>(*request.type));
  timing.jitter = request.jitter_minutes.value_or(timing.jitter);
  if (!request.time) return {};
  const auto clock = parse_clock(*request.time);
  if (!clock) return tl::unexpected(clock.error());
  const Settings& settings = companion.person.settings;
  if (settings.quiet.holds(*clock) || settings.sleep().holds(*clock))
    return invalid(companion.person.say("companion.reply.in_quiet", {{"clock", format_clock(*clock)}}));
  timing.time = *clock;
  return {};
}

Result<> remember_fact(Transaction& tx, const std::string& text) {
  tx.publish(FactLearned{text, "companion", {}, true});
  // The note is the fact's only record, so it is written as a step whose failure fails the call.
  for (auto& write : std::exchange(tx.person.effects, {}))
    tx.next_steps.emplace_back([write](Runtime& /*runtime*/) { write(); });
  return {};
}

Result<> set_nickname(Companion& companion, const std::string& text) {
  if (count_characters(text) > kLongestNickname)
    return invalid("a nickname has at most " + std::to_string(kLongestNickname) + " characters");
  companion.nickname = phrase("companion.switch_off").is(fold(text)) ? "" : outreach::defuse(text, {});
  return {};
}

Result<> remember(Companion& companion, const Request& request) {
  if (!request.kind || !request.text) return invalid("remember needs kind and text");
  const std::string& text = *request.text;
  const auto keep_as = [&](MemoryKind kind) { return companion.keepsakes().add(kind, text, companion.person.today()); };
  switch (*request.kind) {
    case Remembered::joke: return keep_as(MemoryKind::joke);
    case Remembered::promise: return keep_as(MemoryKind::promise);
    case Remembered::gift: return keep_as(MemoryKind::gift);
    case Remembered::first: return keep_as(MemoryKind::first);
    case Remembered::stress: return keep_as(MemoryKind::stress);
    case Remembered::comfort: return keep_as(MemoryKind::comfort);
    case Remembered::story: return remember_story(companion.tx, companion.keepsakes(), text);
    case Remembered::birthday: return remember_birthday(companion.tx, companion.keepsakes(), text);
    case Remembered::fact: return remember_fact(companion.tx, text);
    case Remembered::nickname: return set_nickname(companion, text);
  }
  return invalid("unknown kind");
}

Result<> fulfil(Companion& companion, const Request& request) {
  if (!request.text) return invalid("fulfil needs text");
  Memory* promise = companion.keepsakes().about(fold(*request.text), MemoryKind::promise);
  if (!promise) return fail(Code::not_found, "no promise fits those words");
  promise->done = true;
  return {};
}

Result<> set_romance(Companion& companion, const Request& request, Role role) {
  const PersonContext& person = companion.person;
  if (request.enabled && companion.minor) return fail(Code::forbidden, person.say("companion.reply.romance_minor"));
  if (request.enabled && (role == Role::agent || !request.adult))
    return fail(Code::forbidden, person.say("companion.reply.romance_how"));
  companion.romance = request.enabled;
  return {};
}

Result<> set_channel(PersonContext& person, const Request& request) {
  if (!request.text) return invalid("channel needs text");
  const std::string wanted = fold(trim(*request.text));
  if (phrase("companion.automatic").is(wanted)) {
    follow_latest_route(person.db, person.id);
    return {};
  }
  if (choose_route(person.db, person.id, phrase("companion.here").is(wanted) ? "" : wanted)) return {};
  return fail(Code::not_found, person.say("companion.reply.no_channel"));
}

Result<> change_state(Companion& companion, const Request& request, Role role) {
  switch (request.action) {
    case Action::enable: return enable(companion, request);
    case Action::disable:
      companion.enabled = false;
      companion.greetings.clear();
      return {};
    case Action::stop: companion.greetings.clear(); return {};
    case Action::switch_persona:
      return request.persona ? companion.choose(*request.persona) : invalid("switch needs persona");
    case Action::schedule: return set_schedule(companion, request);
    case Action::remember: return remember(companion, request);
    case Action::fulfil: return fulfil(companion, request);
    case Action::correct:
      if (!request.text) return invalid("correct needs text");
      return request.dimension ? companion.profile.correct(*request.dimension, *request.text)
                               : invalid("correct needs dimension");
    case Action::soul: companion.in_soul = request.enabled; return {};
    case Action::romance: return set_romance(companion, request, role);
    case Action::channel: return set_channel(companion.person, request);
    case Action::status:
    case Action::personas:
    case Action::memories:
    case Action::export_data: break;
  }
  return {};
}

}  // namespace

Result<GreetingTypes> GreetingTypes::parse(const Strings& wanted) {
  GreetingTypes set;
  for (const Greeting type : kGreetings) {
    if (has(wanted, "all") || has(wanted, name(type))) set.types.push_back(type);
  }
  if (set.types.empty() && !wanted.empty()) return invalid("types are morning, lunch, dinner, evening, random, or all");
  return set;
}

void to_json(Json& out, const GreetingTypes& set) { out = set.types; }

void from_json(const Json& in, GreetingTypes& set) {
  set = require(GreetingTypes::parse(in.is_string() ? Strings{in.get<std::string>()} : in.get<Strings>()));
}

Result<> perform(Companion& companion, const Request& request, Role role) {
  constexpr std::array kOnlyShow{Action::status, Action::personas, Action::memories, Action::export_data};
  constexpr std::array kWorkWhileOff{Action::enable, Action::disable, Action::stop, Action::channel};
  if (has(kOnlyShow, request.action)) return {};
  if (!companion.enabled && !has(kWorkWhileOff, request.action))
    return invalid(companion.person.say("companion.reply.off"));
  // A refused command does not roll back the turn that holds it, so the state has to be put back here.
  State& state = companion;
  const State before = state;
  if (auto changed = change_state(companion, request, role); !changed) {
    state = before;
    return changed;
  }
  if (before.in_soul || companion.in_soul) companion.update_soul();
  replan(companion);
  return {};
}

}  // namespace kith::companion
