#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "core/base/host.h"
#include "core/base/log.h"
#include "core/runtime/transaction.h"
#include "core/store/live_database.h"

namespace kith {

/// What the host last reported of itself. A client that has no host, such as the command line, goes by it.
inline constexpr store::Document<Json> kHostFacts{"host"};

/// The folders that the `options` of `docs/abi.md` name, once they have passed their schema.
Folders folders_from(const Json& options);

/// What a feature is given: the host, the agent's folders and settings, and transactions on its database.
///
/// Any thread may call it, also from inside a host callback. Work has three phases. It prepares with nothing locked,
/// and may then read files and ask the host. It transacts under the engine's lock, and may then use only the
/// database. Its effects on files follow the commit, again with nothing locked.
class Runtime {
 public:
  using Work = std::function<void(Transaction&)>;

  /// Takes the `options` of `docs/abi.md`.
  Runtime(const Json& options, std::unique_ptr<Host> host);

  /// Runs `work` for a person in one transaction, and then its effects.
  void transact(const std::string& person_id, const Work& work);
  /// The same as of another time.
  void transact_at(Instant now, const std::string& person_id, const Work& work);
  /// The same, but the transaction is rolled back if `work` returns false.
  void transact_if(const std::string& person_id, const std::function<bool(Transaction&)>& work);
  /// Runs `work` in a transaction that is always rolled back.
  void preview(const std::string& person_id, const Work& work);
  /// One transaction for what belongs to no one person.
  void with_database(const std::function<void(store::Database&, Instant now, Random&)>& work);
  /// Reads the database without asking the host for the time, which makes it the one call that an effect may make.
  void read_database(const std::function<void(store::Database&)>& work);

  /// Leaves no trace of deleted rows in the database or its log.
  void scrub();
  /// Why the database cannot be written, or empty if it can.
  std::string unwritable();

  Host& host() const { return *host_; }
  const Log& log() const { return log_; }
  const Folders& folders() const { return folders_; }
  /// The operator's settings: one key for each file of `manifest/config/`.
  const Json& config() const { return config_; }
  Registry& registry() { return registry_; }
  const Registry& registry() const { return registry_; }

 private:
  using Effects = std::vector<std::function<void()>>;

  void run_transaction(Instant now, const std::string& person_id, const std::function<bool(Transaction&)>& work);
  /// Waits until the effects of all earlier commits have run, so that files change in the order of the database.
  void run_effects(const Effects& effects, uint64_t place_in_line);
  uint64_t next_seed(Instant now);

  std::unique_ptr<Host> host_;
  Log log_;
  Folders folders_;
  Json config_;
  Zone host_zone_;
  Registry registry_;

  /// The engine's lock. It guards the three members that follow.
  std::mutex mutex_;
  store::LiveDatabase database_;
  uint64_t seed_;
  uint64_t effects_queued_ = 0;

  std::mutex effects_mutex_;
  std::condition_variable effects_advanced_;
  uint64_t effects_done_ = 0;
};

}  // namespace kith
