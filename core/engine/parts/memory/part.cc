#include "core/engine/parts/memory/part.h"

#include "core/base/resources.h"
#include "core/base/text_files.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/memory/recall.h"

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

MemoryPart::MemoryPart(const Places& places, const Json& config)
    : options(memory_options(config)),
      legacy_sessions(places.home / "agents" / places.data.filename() / "sessions"),
      found_work_(options.clean_legacy_sessions || holds_notes(places.workspace)) {}

MemoryDesk MemoryPart::desk(const Scene& scene) {
  const std::lock_guard lock(mutex_);
  const Path index = scene.places.data / "index" / (digest_of(scene.person) + ".db");
  auto& notebook = notebooks_.try_emplace(scene.person, scene.workspace(), index).first->second;
  return {scene.person, &notebook, scene.now, scene.zone(), Random(scene.random).next()};
}

MemoryDesk MemoryPart::desk(Engine& engine, const std::string& person) {
  MemoryDesk found;
  engine.visit(person, [&](Visit& visit) { found = desk(visit.scene); });
  return found;
}

Result<memory::Mirror> MemoryPart::mirror(const MemoryDesk& desk) const {
  memory::MirrorOptions own = options.mirror;
  // The operator's folder may be anywhere, so only the owner's conversation goes there.
  if (desk.person != kOwner) own.root = memory::kMirrorRoot;
  try {
    return memory::Mirror::open(desk.notebook->workspace(), own);
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(Code::storage, error.what());
  }
}

void MemoryPart::mirror_turn(Scene& scene, const char* role, const std::string& text) {
  const auto opened = mirror(desk(scene));
  if (!opened || !opened->is_on()) return;
  scene.afterwards.emplace_back(
      [to = *opened, role, text, at = scene.zone().local(scene.now)] { to.record(role, text, at); });
  plan_memory_job(scene, memory::Job::consolidate, scene.zone().instant(scene.today() + memory::kMirrorDays),
                  scene.now);
}

void MemoryPart::offer_matches(Scene& scene, const Text& message) {
  memory::Notebook& notebook = *desk(scene).notebook;
  std::vector<memory::Card> matches;
  const auto search = [&](memory::Index& index) { matches = strong_matches(index, message.folded(), scene.now); };
  try {
    notebook.glance(scene.now, false, search);
    // What a person has just deleted from a file must not be said, so a match is checked against the files.
    if (!std::exchange(matches, {}).empty()) notebook.glance(scene.now, true, search);
  } catch (const std::runtime_error& error) {
    // The turn goes on without notes. A failure of `afterwards` is logged.
    scene.afterwards.emplace_back([cause = std::string(error.what())] { throw Failure(Code::storage, cause); });
  }
  if (notebook.take_edited()) plan_memory_jobs(scene, scene.now);
  for (const auto& card : matches) {
    scene.note(Note::Rank::background, "memory.match",
               {{"day", format_day(scene.zone().day(card.time))}, {"words", quote(redact(card.text), kQuotedMatch)}});
  }
}

void MemoryPart::hear(Visit& visit, const Text& message, const Json& turn) {
  Scene& scene = visit.scene;
  if (turn.value("crisis", false)) return;
  mirror_turn(scene, "user", message.original());
  if (phrase("memory.asks_lookup").in(message.folded())) scene.save(kLookupOffered, scene.presence.turn - 1);
  if (options.auto_recall) offer_matches(scene, message);
}

void MemoryPart::hear_answer(Visit& visit, const Text& answer) {
  const Presence& presence = visit.scene.presence;
  if (!presence.crisis_at || presence.crisis_at != presence.spoke_at)
    mirror_turn(visit.scene, "assistant", answer.original());
}

void MemoryPart::keep_fact(Visit& visit, const Fact& fact) {
  Scene& scene = visit.scene;
  if (trim(fact.text).empty()) return;
  const auto shelf = fact.lasting ? memory::Shelf::semantic : memory::Shelf::episodic;
  auto entry =
      new_entry(scene.random.hex(memory::kIdDigits), layer_of(shelf), scene.now, redact(fact.text), fact.source);
  entry.fields["tags"] = memory::write_list(fact.tags);
  if (fact.lasting) entry.fields["durability"] = name(memory::Durability::project_stable);
  entry.fields["importance"] = decimal(fact.lasting ? memory::kIdentityImportance : memory::usual_importance({}), 2);
  entry.fields["confidence"] = decimal(kFactConfidence, 2);
  scene.afterwards.emplace_back([notebook = desk(scene).notebook, file = file_for(shelf, scene.today()), entry] {
    notebook->add(file, {entry});
  });
  plan_memory_jobs(scene, scene.now);
}

Json MemoryPart::export_files(Engine& engine, const std::string& person) {
  const MemoryDesk own = desk(engine, person);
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

void MemoryPart::restore_files(Engine& engine, const std::string& person, const Json& files) {
  if (files.empty()) return;
  const MemoryDesk own = desk(engine, person);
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
  engine.visit(person, [](Visit& visit) { plan_memory_jobs(visit.scene, visit.scene.now); });
}

void MemoryPart::forget(Engine& engine, const std::string& person) {
  const MemoryDesk own = desk(engine, person);
  own.notebook->erase();
  // The usual folder too, which holds what was mirrored before the options changed.
  for (const auto& opened : {mirror(own), memory::Mirror::open(own.notebook->workspace(), {})}) {
    if (!opened) continue;
    for (const auto& file : opened->files()) std::filesystem::remove(file.second);
  }
}

std::unique_ptr<Part> make_memory(const Places& places, const Json& config) {
  return std::make_unique<MemoryPart>(places, config);
}

}  // namespace kith
