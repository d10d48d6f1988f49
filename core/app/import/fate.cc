#include "core/app/import/fate.h"

namespace kith::importer {
namespace {

constexpr std::array<Minutes, 5> kFixedWaits{1h, 3h, 4h, 6h, 12h};

}  // namespace

std::optional<Instant> next_due(const Matter& matter, std::optional<Instant> named, Instant now) {
  if (!matter.dated) named.reset();
  if (matter.sends > 0 || matter.due_at <= now) return named;
  const bool fixed = has(kFixedWaits, std::chrono::round<Minutes>(*matter.due_at - matter.said_at));
  return fixed && named > now ? named : matter.due_at;
}

Fate fate_of(const Matter& matter, std::optional<Instant> due_at, Instant now) {
  if (due_at > now) return matter.silenced ? Fate::waiting : Fate::planned;
  const bool task = matter.kind == Matter::Kind::delegated_task;
  if (matter.expires_at && !(task && matter.asked)) {
    if (matter.expires_at <= now) return Fate::lapsed;
    if (!task && !matter.silenced) return Fate::staged;
  }
  // A task of which the user was never reminded stays open however old it is, until they close it.
  return (task && matter.sends == 0) || now < matter.said_at + kMatterStaysFresh ? Fate::waiting : Fate::noted;
}

}  // namespace kith::importer
