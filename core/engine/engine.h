#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "core/base/host.h"
#include "core/engine/caller.h"
#include "core/engine/visit.h"
#include "core/store/live_database.h"

namespace kith {

/// One agent's Kith. Any thread may call it, also from inside a host callback: its one lock is held only for the
/// length of a transaction.
class Engine {
 public:
  /// Takes the `options` of `docs/abi.md`.
  Engine(const Json& options, std::unique_ptr<Host> host);

  Result<Json> call(std::string_view tool, const Json& args, const Caller& caller);

  /// Runs `work` for a person in one transaction. It must not call the host.
  void visit(const std::string& person, const std::function<void(Visit&)>& work);
  /// The same as of another time.
  void visit_at(Instant now, const std::string& person, const std::function<void(Visit&)>& work);
  /// The same for what belongs to no one person.
  void transact(const std::function<void(store::Database&, Instant now, Random&)>& work);
  /// A visit that leaves no trace: it sees items as of now, and whatever it changes is undone.
  void look(const std::string& person, const std::function<void(Visit&)>& work);

  /// Leaves no trace of deleted rows in the database or its log.
  void scrub();

  /// Whether opening this engine replaced a lost database.
  bool recovered() const { return recovered_; }

  Host& host() { return *host_; }
  const Places& places() const { return places_; }
  const Parts& parts() const { return parts_; }
  template <typename T>
  T& part(const std::string& name) const {
    return static_cast<T&>(*parts_.at(name));
  }
  /// The operator's settings: one key for each file of `manifest/config/`.
  const Json& config() const { return config_; }

  /// How many callers want the host's jobs reconciled. The first does it for all.
  std::atomic<int> reconcilers{0};

 private:
  uint64_t next_seed(Instant now);
  /// Whether the database can be written. If it cannot, this throws for any call that does more than read.
  bool prepare_storage(std::string_view tool, const Json& args);
  void note_hook(const std::string& hook);

  std::unique_ptr<Host> host_;
  Places places_;
  Json config_;
  Zone host_zone_;
  Parts parts_;

  std::mutex mutex_;
  bool recovered_;
  store::LiveDatabase database_;
  uint64_t seed_;
  std::map<std::string, Instant> hooks_noted_;
};

}  // namespace kith
