#include "core/runtime/runtime.h"

#include <random>

#include "core/base/attempt.h"
#include "core/base/file_watch.h"
#include "core/base/folder_lock.h"
#include "core/base/resources.h"
#include "core/base/schema.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

Json checked_config(const Json& config) {
  Json schema{{"type", "object"}, {"additionalProperties", false}};
  for (const auto& file : resources_under("manifest/config/"))
    schema["properties"][Path(file.path).stem().string()] = Json::parse(file.bytes);
  require(Schema(schema).check(config));
  return config;
}

/// A draft that a killed process left may hold a whole file of private notes.
void remove_all_drafts(const Folders& folders) {
  remove_drafts(folders.workspace, 0);
  for (const char* folder : {"memory", "archive", "kith", ".claworld"}) remove_drafts(folders.workspace / folder, 1);
  remove_drafts(folders.home / "outclaw", 2);
  remove_drafts(folders.data / "people", 3);
}

}  // namespace

Folders folders_from(const Json& options) {
  require(Schema(Json::parse(resource("manifest/options.json"))).check(options));
  const std::string agent = options.value("agent", "main");
  if (!phrase("host.safe_name").is(agent))
    throw Failure(Code::invalid_argument, "agent must be a plain name, such as main");
  const Path home = std::filesystem::absolute(options["home"].get<std::string>());
  return {home, home / "kith" / agent, home / "workspace"};
}

Runtime::Runtime(const Json& options, std::unique_ptr<Host> host)
    : host_(std::move(host)),
      log_(*host_),
      folders_(folders_from(options)),
      database_(folders_.data),
      seed_(options.contains("seed") ? options["seed"].get<uint64_t>()
                                     : uint64_t{std::random_device()()} << 32 | std::random_device()()) {
  Json facts = store::find(database_.get(), store::kWholeAgent, kHostFacts).value_or(Json::object());
  facts.update(options);
  folders_.workspace = std::filesystem::absolute(facts.value("workspace", folders_.workspace.string()));
  host_zone_ = require(Zone::parse(facts.value("timezone", "UTC")));
  config_ = checked_config(facts.value("config", Json::object()));
  remove_all_drafts(folders_);
}

uint64_t Runtime::next_seed(Instant now) {
  seed_ = Random(seed_ + static_cast<uint64_t>(now.time_since_epoch().count())).next();
  return seed_;
}

void Runtime::transact(const std::string& person_id, const Work& work) { transact_at(host_->now(), person_id, work); }

void Runtime::transact_at(Instant now, const std::string& person_id, const Work& work) {
  run_transaction(now, person_id, [&](Transaction& tx) {
    work(tx);
    return true;
  });
}

void Runtime::transact_if(const std::string& person_id, const std::function<bool(Transaction&)>& work) {
  run_transaction(host_->now(), person_id, work);
}

void Runtime::preview(const std::string& person_id, const Work& work) {
  run_transaction(host_->now(), person_id, [&](Transaction& tx) {
    work(tx);
    return false;
  });
}

void Runtime::run_transaction(Instant now, const std::string& person_id,
                              const std::function<bool(Transaction&)>& work) {
  for (const auto& load_files : registry_.file_loaders) load_files(*this, person_id);
  Effects effects;
  uint64_t place_in_line = 0;
  std::vector<std::function<void(Runtime&)>> next_steps;
  std::optional<Path> file_under_lock;
  {
    const std::lock_guard lock(mutex_);
    store::Database& db = database_.get();
    store::SqlTransaction sql(db);
    // A transaction that is rolled back also restores the random seed, so that viewing the page changes no later id.
    const uint64_t seed_before = seed_;
    PersonContext person(db, folders_, person_id, now, host_zone_, next_seed(now));
    const FileWatch watch;
    Transaction tx(person, registry_);
    if (work(tx)) {
      tx.publish(TransactionEnding{});
      sql.commit();
      // A database that cannot be written is a copy in memory, whose changes must not reach the files.
      if (database_.unwritable().empty()) effects = std::move(person.effects);
      if (!effects.empty()) place_in_line = effects_queued_++;
      next_steps = std::move(tx.next_steps);
    } else {
      seed_ = seed_before;
    }
    file_under_lock = watch.first_used();
  }
  if (file_under_lock) log_.warning("a file was used under the engine's lock: " + file_under_lock->string());
  if (!effects.empty()) run_effects(effects, place_in_line);
  for (const auto& step : next_steps) step(*this);
}

void Runtime::run_effects(const Effects& effects, uint64_t place_in_line) {
  std::unique_lock lock(effects_mutex_);
  effects_advanced_.wait(lock, [&] { return effects_done_ == place_in_line; });
  ++effects_done_;
  effects_advanced_.notify_all();
  std::vector<Error> failures;
  const auto keep_failure = [&](const Error& error) { failures.push_back(error); };
  attempt([&] {
    // This lock makes other processes take turns too.
    const FolderLock folder(folders_.data);
    for (const auto& effect : effects) attempt(effect).or_else(keep_failure);
  }).or_else(keep_failure);
  lock.unlock();
  for (const Error& failure : failures) log_.failed("writing a file", failure);
}

void Runtime::with_database(const std::function<void(store::Database&, Instant, Random&)>& work) {
  const Instant now = host_->now();
  const std::lock_guard lock(mutex_);
  store::Database& db = database_.get();
  store::SqlTransaction sql(db);
  Random random(next_seed(now));
  work(db, now, random);
  sql.commit();
}

void Runtime::read_database(const std::function<void(store::Database&)>& work) {
  const std::lock_guard lock(mutex_);
  work(database_.get());
}

void Runtime::scrub() {
  remove_all_drafts(folders_);
  const std::lock_guard lock(mutex_);
  database_.get().scrub();
}

std::string Runtime::unwritable() {
  const std::lock_guard lock(mutex_);
  database_.get();
  return database_.unwritable();
}

}  // namespace kith
