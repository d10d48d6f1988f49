#pragma once

#include "core/runtime/transaction.h"

namespace kith {

/// A check-in has been drafted. A feature that gives the agent a voice may reword its built-in text.
struct CheckInDrafted {
  const outreach::Proposal& proposal;
  outreach::Draft& draft;
};

/// Presents every registered `MessageSource` to outreach as one, within a transaction.
class MessageSources final : public outreach::Proposers {
 public:
  explicit MessageSources(Transaction& tx) : tx_(tx) {}

  std::optional<outreach::Draft> draft(const outreach::Proposal& proposal) override;
  void settled(const outreach::Proposal& proposal, bool sent) override;
  void returned(const outreach::Proposal& proposal) override;
  std::optional<Instant> next_named_time(const outreach::Proposal& proposal, Instant from) override;
  std::string voice() override;
  std::optional<SubjectLabel> label(std::string_view subject);

 private:
  Transaction& tx_;
};

}  // namespace kith
