#include "core/engine/engine.h"

#include <random>

#include "core/base/folder_lock.h"
#include "core/base/resources.h"
#include "core/base/schema.h"
#include "core/base/utf8.h"
#include "core/engine/recovery.h"
#include "core/engine/restoring.h"
#include "core/engine/routes.h"
#include "core/engine/tools.h"
#include "core/language/phrases.h"
#include "core/store/schema.h"

namespace kith {
namespace {

/// The doctor needs to know roughly when a hook last fired, which is not worth a write on every turn.
constexpr Minutes kHookNotedEvery{5};

Places places_from(const Json& options) {
  require(Schema(Json::parse(resource("manifest/options.json"))).check(options));
  const std::string agent = options.value("agent", "main");
  if (!phrase("host.safe_name").is(agent))
    throw Failure(Code::invalid_argument, "agent must be a plain name, such as main");
  const Path home = std::filesystem::absolute(options["home"].get<std::string>());
  return {home, home / "kith" / agent, home / "workspace"};
}

Json checked_config(const Json& config) {
  Json schema{{"type", "object"}, {"additionalProperties", false}};
  for (const auto& file : resources_under("manifest/config/"))
    schema["properties"][Path(file.path).stem().string()] = Json::parse(file.bytes);
  require(Schema(schema).check(config));
  return config;
}

/// A draft that a killed process left may hold a whole file of private notes.
void remove_all_drafts(const Places& places) {
  remove_drafts(places.workspace, 0);
  for (const char* folder : {"memory", "archive", "kith", ".claworld"}) remove_drafts(places.workspace / folder, 1);
  remove_drafts(places.home / "outclaw", 2);
  remove_drafts(places.data / "people", 3);
}

}  // namespace

Engine::Engine(const Json& options, std::unique_ptr<Host> host)
    : host_(std::move(host)),
      places_(places_from(options)),
      recovered_(options.value("repair", false) && recover_database(places_.data, host_->now())),
      database_(places_.data),
      seed_(options.contains("seed") ? options["seed"].get<uint64_t>()
                                     : uint64_t{std::random_device()()} << 32 | std::random_device()()) {
  // A client that does not know these, such as the command line, uses what the host last reported.
  Json facts = store::load_document(database_.get(), "", "host");
  if (facts.is_null()) facts = Json::object();
  facts.update(options);
  places_.workspace = std::filesystem::absolute(facts.value("workspace", places_.workspace.string()));
  host_zone_ = require(Zone::parse(facts.value("timezone", "UTC")));
  config_ = checked_config(facts.value("config", Json::object()));
  remove_all_drafts(places_);
  for (const auto& [name, make] : {std::pair{"companion", &make_companion},
                                   {"memory", &make_memory},
                                   {"claworld", &make_claworld},
                                   {"style", &make_style}}) {
    parts_[name] = make(places_, config_.value(name, Json::object()));
  }
  if (const auto recovery = last_recovery(database_.get()); recovery && !recovery->settled) settle_recovery(*this);
}

uint64_t Engine::next_seed(Instant now) {
  seed_ = Random(seed_ + static_cast<uint64_t>(now.time_since_epoch().count())).next();
  return seed_;
}

void Engine::visit(const std::string& person, const std::function<void(Visit&)>& work) {
  visit_at(host_->now(), person, work);
}

void Engine::visit_at(Instant now, const std::string& person, const std::function<void(Visit&)>& work) {
  Strings faults;
  {
    const std::lock_guard lock(mutex_);
    store::Database& db = database_.get();
    store::Transaction transaction(db);
    Scene scene(db, places_, person, now, host_zone_, next_seed(now));
    Visit visit(scene, parts_);
    work(visit);
    visit.settle();
    if (!database_.unwritable().empty()) scene.afterwards.clear();
    // Taken before the commit, so that processes change the files in the order in which they changed the database.
    std::optional<FolderLock> echoing;
    if (!scene.afterwards.empty()) echoing.emplace(places_.data);
    transaction.commit();
    for (const auto& write : scene.afterwards) {
      try {
        write();
      } catch (const std::exception& error) {
        faults.emplace_back(error.what());
      }
    }
  }
  for (const auto& fault : faults) host_->log(LogLevel::warning, fault);
}

void Engine::transact(const std::function<void(store::Database&, Instant, Random&)>& work) {
  const Instant now = host_->now();
  const std::lock_guard lock(mutex_);
  store::Database& db = database_.get();
  store::Transaction transaction(db);
  Random random(next_seed(now));
  work(db, now, random);
  transaction.commit();
}

void Engine::look(const std::string& person, const std::function<void(Visit&)>& work) {
  const Instant now = host_->now();
  const std::lock_guard lock(mutex_);
  store::Database& db = database_.get();
  const store::Transaction never_committed(db);
  Scene scene(db, places_, person, now, host_zone_, seed_);
  Visit visit(scene, parts_);
  work(visit);
}

void Engine::scrub() {
  const std::lock_guard lock(mutex_);
  remove_all_drafts(places_);
  database_.get().scrub();
}

bool Engine::prepare_storage(std::string_view tool, const Json& args) {
  const std::lock_guard lock(mutex_);
  database_.get();
  if (database_.unwritable().empty()) return true;
  if (tool == "kith_status" || (tool == "kith_data" && args.contains("action") && args["action"] == "export"))
    return false;
  throw Failure(Code::storage, database_.unwritable());
}

void Engine::note_hook(const std::string& hook) {
  transact([&](store::Database& db, Instant now, Random& /*random*/) {
    if (std::chrono::abs(now - hooks_noted_[hook]) < kHookNotedEvery) return;
    hooks_noted_[hook] = now;
    Json fired = store::load_document(db, "", "hooks");
    fired[hook] = now;
    store::save_document(db, "", "hooks", fired);
  });
}

Result<Json> Engine::call(std::string_view tool_name, const Json& args, const Caller& caller) {
  const Tool* tool = find_tool(tool_name);
  if (!tool) return fail(Code::not_found, "there is no tool named \"" + shorten(tool_name, 60) + "\"");
  if (caller.role < tool->least_role) return fail(Code::forbidden, tool->name + " is not for this caller");
  if (prepare_storage(tool_name, args)) resume_restoring(*this);
  if (!caller.hook.empty()) note_hook(caller.hook);
  if (!caller.person && (!tool->for_anyone || caller.role == Role::agent))
    return fail(Code::forbidden, say(Language::en, "care.refused"));
  if (auto valid = tool->check(args); !valid) return tl::unexpected(valid.error());
  return tool->run({*this, caller, args});
}

}  // namespace kith
