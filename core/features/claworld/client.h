#pragma once

#include <mutex>
#include <set>

#include "core/features/claworld/account.h"
#include "core/features/claworld/service.h"
#include "core/runtime/calls.h"

namespace kith::claworld {

/// One engine's Claworld client: what the feature's handlers share for as long as the engine is open.
struct Client {
  explicit Client(Runtime& runtime);

  /// The configured account, with what has been stored about it since.
  Account account(store::Database& db) const { return current_account(db, configured); }
  /// This reads the database, so it cannot be called inside a transaction.
  Service service() const;
  /// Whether Claworld is on for this person. It never is for anyone but the owner.
  bool serves(const PersonContext& person) const {
    return person.is_owner() && account(person.db).availability == Availability::on;
  }

  Runtime& runtime;
  const Account configured;
  /// The lanes in which a turn is running. They are not stored, so after a crash every lane is free at once.
  std::set<std::string> busy_lanes;
  std::mutex lanes_mutex;
};

/// Runs `work` in one transaction for the owner.
void with_owner(Runtime& runtime, const std::function<void(PersonContext&)>& work);

}  // namespace kith::claworld
