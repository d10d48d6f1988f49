#include "core/features/memory/maintenance.h"
#include "core/features/memory/service.h"
#include "core/language/secrets.h"

namespace kith::memory {
namespace {

constexpr double kStatedConfidence = 0.9;
constexpr double kFactConfidence = 0.75;

struct RememberArguments {
  std::string text;
  Layer layer = Layer::episodic;
  std::optional<std::string> time, source, valid_until;
  Strings tags;
  std::optional<double> importance;
  double confidence = kStatedConfidence;
  std::optional<Durability> durability;
  bool pinned = true;
};
KITH_JSON(RememberArguments, text, layer, time, source, valid_until, tags, importance, confidence, durability, pinned)

Result<Json> remember_tool(Service& service, const ToolCall& call, const RememberArguments& args) {
  const std::string text = redact(args.text);
  if (trim(one_line(text)).empty()) return invalid("text is empty");
  const auto stated_time = args.time ? std::optional(require(parse_instant(*args.time))) : std::nullopt;
  if (args.valid_until && !read_time(*args.valid_until))
    return invalid("valid_until must be a day or an ISO 8601 time");
  PersonNotes own;
  call.runtime.transact(*call.caller.person_id, [&](Transaction& tx) {
    own = service.notes_of(tx.person);
    plan_all_jobs(tx.person, stated_time.value_or(own.now));
  });

  const std::string source =
      args.source.value_or("session:" + (call.caller.session.empty() ? "local" : call.caller.session));
  auto entry =
      new_entry(Random(own.seed).hex(kIdDigits), args.layer, stated_time.value_or(own.now), text, redact(source));
  entry.fields["tags"] = redact(write_list(args.tags));
  if (args.durability) entry.fields["durability"] = name(*args.durability);
  if (args.valid_until) entry.fields["valid_until"] = *args.valid_until;
  if (args.pinned) entry.fields["pinned"] = "true";
  const Traits traits = traits_of(entry);
  entry.fields["importance"] = decimal(args.importance.value_or(usual_importance(traits)), 2);
  entry.fields["confidence"] = decimal(args.confidence, 2);
  const auto section = args.layer == Layer::identity ? traits.identity_section() : named<Section>(name(args.layer));
  const std::string file = file_for(section, own.zone.day(entry.time));
  own.notebook->add(file, {entry});
  return Json{{"id", entry.id}, {"layer", args.layer}, {"file", file}, {"redacted", text != args.text}};
}

void keep_learned_fact(Service& service, Transaction& tx, const FactLearned& fact) {
  PersonContext& person = tx.person;
  if (trim(fact.text).empty()) return;
  const auto section = fact.lasting ? Section::semantic : Section::episodic;
  auto entry = new_entry(person.random.hex(kIdDigits), layer_of(section), person.now, redact(fact.text), fact.source);
  entry.fields["tags"] = write_list(fact.tags);
  if (fact.lasting) entry.fields["durability"] = name(Durability::project_stable);
  entry.fields["importance"] = decimal(fact.lasting ? kIdentityImportance : usual_importance({}), 2);
  entry.fields["confidence"] = decimal(kFactConfidence, 2);
  person.effects.emplace_back([notebook = &service.notebook_of(person.id), file = file_for(section, person.today()),
                               entry] { notebook->add(file, {entry}); });
  plan_all_jobs(person, person.now);
}

}  // namespace

void register_remembering(Registry& registry, const SharedService& service) {
  add_tool(registry, service, "kith_remember", remember_tool);
  registry.subscribe<FactLearned>(
      [service](Transaction& tx, const FactLearned& fact) { keep_learned_fact(*service, tx, fact); });
}

}  // namespace kith::memory
