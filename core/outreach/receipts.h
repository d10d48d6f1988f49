#pragma once

#include <string>
#include <vector>

#include "core/outreach/proposal.h"

// What has been delivered in the last days, kept in a file beside the database so that it outlives damage to it. A
// receipt holds no text.
namespace kith::outreach {

struct Receipt {
  std::string person_id, subject;
  Instant due_at, sent_at;
};

void write_receipts(PersonContext& person, const std::vector<Proposal>& delivered, Instant sent_at);
/// The oldest first. A line that cannot be read is left out.
std::vector<Receipt> read_receipts(const Path& data);
void drop_receipts_before(const Path& data, Instant time);
void drop_receipts_of(const Path& data, const std::string& person_id);
/// Settles the receipt's proposal as sent, if it is still waiting. Returns whether it was.
bool honour_receipt(PersonContext& person, Proposers& proposers, const Receipt& receipt);

}  // namespace kith::outreach
