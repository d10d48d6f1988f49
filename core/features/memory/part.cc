#include "core/features/memory/part.h"

#include "core/base/resources.h"
#include "core/base/text_files.h"
#include "core/features/memory/recall.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"

namespace kith {
namespace {

constexpr size_t kQuotedMatch = 200;
constexpr double kFactConfidence = 0.75;
constexpr std::string_view kTranscriptsKey = "transcripts/";

MemoryOptions memory_options(const Json& stated) {
  const Json schema = Json::parse(resource("manifest/config/memory.json"));
  const auto get = [&](const char* key) { return stated.value(key, schema["properties"].at(key).at("default")); };
  return {.mirror = {get("transcript_mode").get<memory::MirrorMode>(), get("transcript_root").get<std::string>(),
                     get("allow_external_root"), get("allow_under_memory"), get("acknowledge_risk")},
          .episodic_retention = get("episodic_retention_days").get<Days>(),
          .auto_recall = get("auto_recall"),
          .ask_model = get("ask_model"),
          .clean_legacy_sessions = get("clean_legacy_sessions"),
          .legacy_retention = get("legacy_retention_days").get<Days>()};
}

bool holds_notes(const Path& workspace) {
  std::error_code unreadable;
  return std::any_of(memory::kNoteFolders.begin(), memory::kNoteFolders.end(),
                     [&](std::string_view folder) { return std::filesystem::exists(workspace / folder, unreadable); });
}

}  // namespace

MemoryPart::MemoryPart(const Folders& folders, const Json& config)
    : options(memory_options(config)),
      legacy_sessions(folders.home / "agents" / folders.data.filename() / "sessions"),
      found_work_(options.clean_legacy_sessions || holds_notes(folders.workspace)) {}

MemoryDesk MemoryPart::desk(const PersonContext& person) {
  const std::lock_guard lock(mutex_);
  const Path index = person.folders.data / "index" / (digest_of(person.id) + ".db");
  auto& notebook = notebooks_.try_emplace(person.id, person.workspace(), index).first->second;
  return {person.id, &notebook, person.now, person.zone(), Random(person.random).next()};
}

MemoryDesk MemoryPart::desk(Runtime& runtime, const std::string& person_id) {
  MemoryDesk found;
  runtime.transact(person_id, [&](Transaction& tx) { found = desk(tx.person); });
  return found;
}

Result<memory::Mirror> MemoryPart::mirror(const MemoryDesk& desk) const {
  memory::MirrorOptions own = options.mirror;
  // The operator's folder may be anywhere, so only the owner's conversation goes there.
  if (desk.person_id != kOwner) own.root = memory::kMirrorRoot;
  try {
    return memory::Mirror::open(desk.notebook->workspace(), own);
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(Code::storage, error.what());
  }
}

void MemoryPart::mirror_turn(PersonContext& person, const char* role, const std::string& text) {
  const auto opened = mirror(desk(person));
  if (!opened || !opened->is_on()) return;
  person.effects.emplace_back(
      [to = *opened, role, text, at = person.zone().local(person.now)] { to.record(role, text, at); });
  plan_memory_job(person, memory::Job::consolidate, person.zone().instant(person.today() + memory::kMirrorDays),
                  person.now);
}

void MemoryPart::offer_matches(PersonContext& person, const Text& message) {
  memory::Notebook& notebook = *desk(person).notebook;
  std::vector<memory::Card> matches;
  const auto search = [&](memory::Index& index) { matches = strong_matches(index, message.folded(), person.now); };
  try {
    notebook.glance(person.now, false, search);
    // What a person has just deleted from a file must not be said, so a match is checked against the files.
    if (!std::exchange(matches, {}).empty()) notebook.glance(person.now, true, search);
  } catch (const std::runtime_error& error) {
    // The turn goes on without notes. A failure of `effects` is logged.
    person.effects.emplace_back([cause = std::string(error.what())] { throw Failure(Code::storage, cause); });
  }
  if (notebook.take_edited()) plan_memory_jobs(person, person.now);
  for (const auto& card : matches) {
    person.note(ContextNote::Rank::background, "memory.match",
                {{"day", format_day(person.zone().day(card.time))}, {"words", quote(redact(card.text), kQuotedMatch)}});
  }
}

void MemoryPart::hear(Transaction& tx, const Text& message, const Json& turn) {
  PersonContext& person = tx.person;
  if (turn.value("crisis", false)) return;
  mirror_turn(person, "user", message.original());
  if (phrase("memory.asks_lookup").in(message.folded())) person.save(kLookupOffered, person.presence.turn - 1);
  if (options.auto_recall) offer_matches(person, message);
}

void MemoryPart::hear_answer(Transaction& tx, const Text& answer) {
  const Presence& presence = tx.person.presence;
  if (!presence.crisis_at || presence.crisis_at != presence.spoke_at)
    mirror_turn(tx.person, "assistant", answer.original());
}

void MemoryPart::keep_fact(Transaction& tx, const Fact& fact) {
  PersonContext& person = tx.person;
  if (trim(fact.text).empty()) return;
  const auto shelf = fact.lasting ? memory::Shelf::semantic : memory::Shelf::episodic;
  auto entry =
      new_entry(person.random.hex(memory::kIdDigits), layer_of(shelf), person.now, redact(fact.text), fact.source);
  entry.fields["tags"] = memory::write_list(fact.tags);
  if (fact.lasting) entry.fields["durability"] = name(memory::Durability::project_stable);
  entry.fields["importance"] = decimal(fact.lasting ? memory::kIdentityImportance : memory::usual_importance({}), 2);
  entry.fields["confidence"] = decimal(kFactConfidence, 2);
  person.effects.emplace_back([notebook = desk(person).notebook, file = file_for(shelf, person.today()), entry] {
    notebook->add(file, {entry});
  });
  plan_memory_jobs(person, person.now);
}

Json MemoryPart::export_files(Runtime& runtime, const std::string& person_id) {
  const MemoryDesk own = desk(runtime, person_id);
  const Path& workspace = own.notebook->workspace();
  Json files = Json::object();
  for (const auto& file : memory::kept_files(workspace))
    files[file] = pack_bytes(read_file(workspace / file).value_or(""));
  if (const auto opened = mirror(own)) {
    for (const auto& [day, path] : opened->files())
      files[std::string(kTranscriptsKey) + format_day(day)] = pack_bytes(read_file(path).value_or(""));
  }
  return files;
}

void MemoryPart::restore_files(Runtime& runtime, const std::string& person_id, const Json& files) {
  if (files.empty()) return;
  const MemoryDesk own = desk(runtime, person_id);
  const auto opened = mirror(own);
  std::map<Path, std::string> restored;
  for (const auto& file : files.items()) {
    const std::string& key = file.key();
    const auto day = key.starts_with(kTranscriptsKey) ? parse_day(key.substr(kTranscriptsKey.size())) : std::nullopt;
    if (!day && !memory::is_kept_file(key))
      throw Failure(Code::invalid_argument, quote(key, 80) + " is not a file of Kith's memory");
    if (!day) restored[own.notebook->workspace() / key] = unpack_bytes(file.value());
    if (day && opened && opened->is_on())
      restored[opened->root() / (format_day(*day) + ".md")] = unpack_bytes(file.value());
  }
  for (const auto& [path, content] : restored) replace_file(path, content);
  runtime.transact(person_id, [](Transaction& tx) { plan_memory_jobs(tx.person, tx.person.now); });
}

void MemoryPart::forget(Runtime& runtime, const std::string& person_id) {
  const MemoryDesk own = desk(runtime, person_id);
  own.notebook->erase();
  // The usual folder too, which holds what was mirrored before the options changed.
  for (const auto& opened : {mirror(own), memory::Mirror::open(own.notebook->workspace(), {})}) {
    if (!opened) continue;
    for (const auto& file : opened->files()) std::filesystem::remove(file.second);
  }
}

std::unique_ptr<Part> make_memory(const Folders& folders, const Json& config) {
  return std::make_unique<MemoryPart>(folders, config);
}

}  // namespace kith
