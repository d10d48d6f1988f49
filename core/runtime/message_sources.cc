#include "core/runtime/message_sources.h"

#include "core/outreach/compose.h"

namespace kith {

std::optional<outreach::Draft> MessageSources::draft(const outreach::Proposal& proposal) {
  for (const auto& source : tx_.registry.message_sources) {
    auto drafted = source->draft(tx_, proposal);
    if (!drafted) continue;
    drafted->gentle |= outreach::needs_gentleness(tx_.person);
    if (proposal.purpose == outreach::Purpose::check_in) tx_.publish(CheckInDrafted{proposal, *drafted});
    return drafted;
  }
  return std::nullopt;
}

void MessageSources::settled(const outreach::Proposal& proposal, bool sent) {
  for (const auto& source : tx_.registry.message_sources) source->settled(tx_, proposal, sent);
}

void MessageSources::returned(const outreach::Proposal& proposal) {
  for (const auto& source : tx_.registry.message_sources) source->returned(tx_, proposal);
}

std::optional<Instant> MessageSources::next_named_time(const outreach::Proposal& proposal, Instant from) {
  for (const auto& source : tx_.registry.message_sources) {
    if (const auto at = source->next_named_time(tx_, proposal, from)) return at;
  }
  return std::nullopt;
}

std::string MessageSources::voice() { return join(gather(tx_.registry.voices, tx_), "\n"); }

std::optional<SubjectLabel> MessageSources::label(std::string_view subject) {
  for (const auto& source : tx_.registry.message_sources) {
    if (auto label = source->label(tx_, subject)) return label;
  }
  return std::nullopt;
}

}  // namespace kith
