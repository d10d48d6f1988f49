#pragma once

#include "core/engine/part.h"
#include "core/followup/ledger.h"
#include "core/outreach/proposal.h"

namespace kith {

/// One transaction's work for one person. It joins the parts of Kith, which do not know of one another: what one of
/// them changes becomes a proposal for outreach here, and what outreach decides goes back to it.
class Visit final : public outreach::Proposers {
 public:
  Visit(Scene& scene, const Parts& parts);

  /// Takes the result of `check_settings`.
  void change_settings(const Json& changes);
  /// Ends check-ins and whatever else the user did not ask for one by one.
  void stop_messages();
  void keep_fact(const Fact& fact);
  /// Turns the changes so far into proposals and traces.
  void settle();

  std::optional<outreach::Draft> draft(const outreach::Proposal& proposal) override;
  void settled(const outreach::Proposal& proposal, bool sent) override;
  void returned(const outreach::Proposal& proposal) override;
  std::string voice() override;

  /// How the user has asked to be spoken to, for a prompt.
  std::string preferences() const;
  outreach::Draft draft(const followup::Item& item) const;
  std::optional<followup::Item> item_of(std::string_view subject) const;

  Scene& scene;
  const Parts& parts;
  followup::Ledger ledger;
  /// The person has confirmed that they want to be forgotten, which happens once this visit has ended.
  bool forgetting = false;
};

}  // namespace kith
