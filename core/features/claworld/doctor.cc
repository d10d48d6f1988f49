#include "core/features/claworld/doctor.h"

#include "core/base/attempt.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/health.h"
#include "core/features/claworld/inbox.h"
#include "core/features/claworld/session_index.h"
#include "core/features/claworld/wire.h"
#include "core/runtime/findings.h"

namespace kith::claworld {
namespace {

void examine_version(const Json& status, const Account& account, Findings& findings) {
  if (status.is_null()) return;
  const bool refused = value_at(status, "compatible") == false;
  findings.add("claworld.version", refused ? Severity::warn : Severity::ok,
               refused ? "claworld.version.old" : "claworld.version.fine",
               {{"client", account.client + " " + account.client_version},
                {"status", status.value("status", "unknown")},
                {"least", status.value("minSupportedVersion", "unknown")}});
}

void examine_files(const Path& workspace, Findings& findings) {
  const auto read = attempt([&] {
    for (const Page page : {Page::now, Page::memory, Page::profile}) Folder::read(Folder(workspace).path_of(page));
    require(read_index(workspace));
  });
  if (!read) findings.add("claworld.files", Severity::warn, "claworld.files", {{"cause", read.error().message}});
}

}  // namespace

void examine_claworld(const Client& client, Findings& findings) {
  const Account account = client.service().account;
  if (account.availability == Availability::off) return;
  if (account.availability != Availability::on) {
    findings.add("claworld", account.availability == Availability::misconfigured ? Severity::fail : Severity::ok,
                 "claworld." + name(account.availability));
    return;
  }
  client.runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    const SocketState socket = socket_state(db).value_or(SocketState::down);
    const bool signed_in = !account.token.empty();
    findings.add("claworld", signed_in && socket == SocketState::connected ? Severity::ok : Severity::warn,
                 "claworld." + (signed_in ? name(socket) : "no_identity"), {{"reason", current_outage(db).reason}});
    examine_version(recorded_version(db), account, findings);
    if (const int failed = count_events(db, EventState::failed); failed > 0)
      findings.add("claworld.events", Severity::warn, "claworld.events", {{"n", std::to_string(failed)}});
  });
  examine_files(client.runtime.folders().workspace, findings);
}

}  // namespace kith::claworld
