#include "core/base/attempt.h"
#include "core/base/utf8.h"
#include "core/features/memory/fact_checks.h"
#include "core/features/memory/maintenance.h"
#include "core/features/memory/note_changes.h"
#include "core/features/memory/profile.h"
#include "core/features/memory/recall.h"
#include "core/features/memory/revisions.h"
#include "core/language/own_words.h"
#include "core/language/secrets.h"

namespace kith::memory {
namespace {

constexpr double kStatedConfidence = 0.9;
constexpr size_t kSimilarNotesShown = 3;
constexpr size_t kSimilarNoteCharacters = 200;
/// The share of a new note that an older one has to hold for the agent to be shown it.
constexpr double kSimilarFrom = 0.25;
constexpr double kFactConfidence = 0.75;
/// A note that the agent saves later than this after a message is not taken to come from it.
constexpr Minutes kAnsweredWithin{10};

struct RememberArguments {
  std::string text;
  Layer layer = Layer::episodic;
  std::optional<std::string> time, source, valid_until;
  Strings tags;
  std::optional<double> importance;
  double confidence = kStatedConfidence;
  std::optional<Durability> durability;
  bool pinned = true;
  std::string replaces;
  Strings about, occasions;
};
KITH_JSON(RememberArguments, text, layer, time, source, valid_until, tags, importance, confidence, durability, pinned,
          replaces, about, occasions)

KeepNote note_from(const RememberArguments& args, Instant time, const Caller& caller, PersonContext& person) {
  const std::string source = args.source.value_or("session:" + (caller.session.empty() ? "local" : caller.session));
  Entry entry = new_entry(person.random.hex(kIdDigits), args.layer, time, redact(args.text), redact(source));
  entry.fields["tags"] = redact(write_list(args.tags));
  if (!args.about.empty()) entry.fields["about"] = redact(write_list(args.about));
  if (!args.occasions.empty()) entry.fields["occasions"] = redact(write_list(args.occasions));
  if (args.durability) entry.fields["durability"] = name(*args.durability);
  if (args.valid_until) entry.fields["valid_until"] = *args.valid_until;
  if (args.pinned) entry.fields["pinned"] = "true";
  const Traits traits = traits_of(entry);
  entry.fields["importance"] = decimal(args.importance.value_or(usual_importance(traits)), 2);
  entry.fields["confidence"] = decimal(args.confidence, 2);
  const auto section = args.layer == Layer::identity ? traits.identity_section() : named<Section>(name(args.layer));
  return {entry.id, file_for(section, person.zone().day(time)), entry.text, entry.fields, bare_id(args.replaces)};
}

/// It is taken from the mirror, which leaves out whatever is not to be kept.
std::optional<MirroredMessage> last_mirrored_message(const Service& service, const std::string& person_id) {
  const auto mirror = service.mirror_of(person_id);
  const auto messages = mirror && mirror->is_on() ? mirror->user_messages(1) : std::vector<MirroredMessage>();
  return messages.empty() ? std::nullopt : std::optional(messages.back());
}

/// Gives the note the sentence of the message that bears it out, if one does, as the words that it came from.
void quote_origin(KeepNote& note, const MirroredMessage& message, const PersonContext& person) {
  if (person.zone().local(person.now) - message.at > kAnsweredWithin) return;
  const Text said(message.text);
  const std::string own = own_words(said.folded());
  for (const Span sentence : sentences(said.folded())) {
    if (!is_grounded(note.text, {.message = std::string(sentence.of(own))}, {})) continue;
    note.fields["quote"] = note_quote(trim(said.source(sentence)));
    return;
  }
}

/// Older notes on the same matter, so that the agent can retire at once one that the new note makes untrue.
Json similar_notes(const PersonNotes& own, const KeepNote& kept) {
  Json similar = Json::array();
  own.notebook->read_index([&](Index& index) {
    for (const Hit& hit : recall(index, {kept.text}, own.now, own.zone)) {
      if (similar.size() < kSimilarNotesShown && hit.note.text != kept.text && hit.similarity >= kSimilarFrom)
        similar.push_back({{"id", hit.note.id}, {"text", shorten(hit.note.text, kSimilarNoteCharacters)}});
    }
  });
  return similar;
}

Result<Json> remember_tool(Service& service, const ToolCall& call, const RememberArguments& args) {
  if (trim(one_line(args.text)).empty()) return invalid("text is empty");
  const auto stated_time = args.time ? std::optional(require(parse_instant(*args.time))) : std::nullopt;
  if (args.valid_until && !read_time(*args.valid_until))
    return invalid("valid_until must be a day or an ISO 8601 time");
  if (!args.replaces.empty() && !find_note(service.notebook_of(*call.caller.person_id), bare_id(args.replaces)))
    return fail(Code::not_found, "there is no note with the id " + quote(args.replaces, 40));
  std::optional<MirroredMessage> said;
  // A transcript that cannot be read is no reason to lose the note.
  if (call.caller.role == Role::agent)
    said = attempt([&] { return last_mirrored_message(service, *call.caller.person_id); }).value_or(std::nullopt);
  PersonNotes own;
  KeepNote note;
  auto result = call.transact([&](Transaction& tx) {
    own = service.notes_of(tx.person);
    note = note_from(args, stated_time.value_or(own.now), call.caller, tx.person);
    if (said) quote_origin(note, *said, tx.person);
    return apply_change(tx, note, tx.source(call.reader())).map([&](const Applied& /*applied*/) {
      return Json{{"id", note.id}, {"layer", args.layer}, {"file", note.file}, {"redacted", note.text != args.text}};
    });
  });
  if (!result || call.caller.role != Role::agent) return result;
  // The note is safe by now, and an error would have the agent write it again.
  if (const auto similar = attempt([&] { return similar_notes(own, note); }); similar && !similar->empty())
    (*result)["similar"] = *similar;
  return result;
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
  if (!has_cached_tag(fact.tags)) return;
  // A person has one birthday, so a new one from the same feature replaces the old.
  const Strings replaced = has(fact.tags, "birthday") ? tagged_ids(person, "birthday", fact.source) : Strings();
  tx.next_steps.emplace_back([&service, own = service.notes_of(person), replaced, id = entry.id](Runtime& runtime) {
    for (const auto& old : replaced) retire_note(own, old, id);
    refresh_profile(service, runtime, own.person_id);
  });
}

}  // namespace

void register_remembering(Registry& registry, const SharedService& service) {
  add_tool(registry, service, "kith_remember", remember_tool);
  registry.subscribe<FactLearned>(
      [service](Transaction& tx, const FactLearned& fact) { keep_learned_fact(*service, tx, fact); });
}

}  // namespace kith::memory
