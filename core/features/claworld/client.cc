#include "core/features/claworld/client.h"

namespace kith::claworld {

Client::Client(Runtime& runtime)
    : runtime(runtime),
      configured(configured_account(runtime.config().value("claworld", Json::object()),
                                    runtime.folders().data.filename().string())) {}

Service Client::service() const {
  Service service{runtime.host(), configured};
  if (configured.availability == Availability::on)
    runtime.with_database(
        [&](store::Database& db, Instant /*now*/, Random& /*random*/) { service.account = account(db); });
  return service;
}

void with_owner(Runtime& runtime, const std::function<void(PersonContext&)>& work) {
  runtime.transact(std::string(kOwner), [&](Transaction& tx) { work(tx.person); });
}

}  // namespace kith::claworld
