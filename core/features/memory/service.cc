#include "core/features/memory/service.h"

#include "core/base/attempt.h"
#include "core/base/resources.h"
#include "core/runtime/model_use.h"

namespace kith::memory {
namespace {

constexpr size_t kProblemsListed = 50;

Options read_options(const Json& stated) {
  const Json schema = Json::parse(resource("manifest/config/memory.json"));
  const auto get = [&](const char* key) { return stated.value(key, schema["properties"].at(key).at("default")); };
  return {.mirror = {get("transcript_mode").get<MirrorMode>(), get("transcript_root").get<std::string>(),
                     get("allow_external_root"), get("allow_under_memory"), get("acknowledge_risk")},
          .episodic_retention = get("episodic_retention_days").get<Days>(),
          .auto_recall = get("auto_recall"),
          .ask_model = get("ask_model"),
          .clean_legacy_sessions = get("clean_legacy_sessions"),
          .legacy_retention = get("legacy_retention_days").get<Days>()};
}

}  // namespace

Service::Service(const Runtime& runtime)
    : options(read_options(runtime.config().value("memory", Json::object()))),
      legacy_sessions(runtime.folders().home / "agents" / runtime.folders().data.filename() / "sessions"),
      folders_(runtime.folders()) {}

Notebook& Service::notebook_of(const std::string& person_id) {
  const std::lock_guard lock(mutex_);
  if (const auto known = notebooks_.find(person_id); known != notebooks_.end()) return known->second;
  const Path index = folders_.data / "index" / (digest_of(person_id) + ".db");
  return notebooks_.try_emplace(person_id, folders_.workspace_of(person_id), index).first->second;
}

PersonNotes Service::notes_of(const PersonContext& person) {
  return {person.id, &notebook_of(person.id), person.now, person.zone(), Random(person.random).next()};
}

PersonNotes Service::notes_of(Runtime& runtime, const std::string& person_id) {
  PersonNotes found;
  runtime.transact(person_id, [&](Transaction& tx) { found = notes_of(tx.person); });
  return found;
}

Result<Mirror> Service::mirror_of(const std::string& person_id) const {
  MirrorOptions own = options.mirror;
  // The operator's folder may be anywhere, so only the owner's conversation goes there.
  if (person_id != kOwner) own.root = kMirrorRoot;
  return attempt([&] { return require(Mirror::open(folders_.workspace_of(person_id), own)); });
}

std::vector<Mirror> Service::all_mirrors_of(const std::string& person_id) const {
  std::vector<Mirror> mirrors;
  for (const auto& opened : {mirror_of(person_id), Mirror::open(folders_.workspace_of(person_id), {})}) {
    if (opened && (mirrors.empty() || mirrors[0].root() != opened->root())) mirrors.push_back(*opened);
  }
  return mirrors;
}

bool Service::may_ask_model(Runtime& runtime, const std::string& person_id) const {
  if (!options.ask_model || !runtime.host().has_model()) return false;
  bool allowed = false;
  runtime.preview(person_id, [&](Transaction& tx) { allowed = reading_is_on(runtime, tx.person); });
  return allowed;
}

void Service::set_shown(const std::string& person_id, ShownToReading shown) {
  const std::lock_guard lock(mutex_);
  shown_[person_id] = std::make_shared<const ShownToReading>(std::move(shown));
}

std::shared_ptr<const ShownToReading> Service::shown_to(const std::string& person_id) {
  const std::lock_guard lock(mutex_);
  const auto found = shown_.find(person_id);
  return found == shown_.end() ? std::make_shared<const ShownToReading>() : found->second;
}

ProfileState& Service::profile_state(const std::string& person_id) {
  const std::lock_guard lock(mutex_);
  return profile_states_[person_id];
}

JobInput& Service::job_input(const std::string& person_id) {
  const std::lock_guard lock(mutex_);
  return job_inputs_[person_id];
}

Json problems_json(const std::vector<Problem>& problems) {
  Json list = Json::array();
  for (const auto& problem : problems) {
    if (list.size() < kProblemsListed)
      list.push_back({{"file", problem.file}, {"line", problem.line}, {"message", problem.cause}});
  }
  return list;
}

}  // namespace kith::memory
