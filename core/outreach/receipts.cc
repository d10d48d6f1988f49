#include "core/outreach/receipts.h"

#include "core/base/folder_lock.h"
#include "core/outreach/outbox.h"

namespace kith::outreach {

KITH_JSON(Receipt, person_id, subject, due_at, sent_at)

namespace {

Path receipts_file(const Path& data) { return data / "delivered.jsonl"; }

std::string receipt_lines(const std::vector<Receipt>& receipts) {
  std::string lines;
  for (const Receipt& receipt : receipts) lines += dump(receipt) + "\n";
  return lines;
}

void drop_receipts(const Path& data, const std::function<bool(const Receipt&)>& goes) {
  const FolderLock lock(data);
  auto receipts = read_receipts(data);
  if (std::erase_if(receipts, goes) > 0) replace_file(receipts_file(data), receipt_lines(receipts));
}

}  // namespace

void write_receipts(PersonContext& person, const std::vector<Proposal>& delivered, Instant sent_at) {
  std::vector<Receipt> receipts;
  receipts.reserve(delivered.size());
  for (const Proposal& each : delivered) receipts.push_back({person.id, each.subject, each.due_at, sent_at});
  person.effects.emplace_back(
      [file = receipts_file(person.folders.data), lines = receipt_lines(receipts)] { append_file(file, lines); });
}

std::vector<Receipt> read_receipts(const Path& data) {
  std::vector<Receipt> receipts;
  const std::string lines = read_file(receipts_file(data)).value_or("");
  for (const auto line : lines_of(lines)) {
    try {
      receipts.push_back(Json::parse(line).get<Receipt>());
    } catch (const Json::exception& /*damaged*/) {
      continue;
    }
  }
  return receipts;
}

void drop_receipts_before(const Path& data, Instant time) {
  drop_receipts(data, [&](const Receipt& receipt) { return receipt.sent_at < time; });
}

void drop_receipts_of(const Path& data, const std::string& person_id) {
  drop_receipts(data, [&](const Receipt& receipt) { return receipt.person_id == person_id; });
}

bool honour_receipt(PersonContext& person, Proposers& proposers, const Receipt& receipt) {
  // An earlier due time matches too, since the proposal may have been postponed after the snapshot and then sent.
  const auto waiting =
      read_proposals(person.db.query(std::string(kProposalColumns) + "WHERE person = ? AND subject = ? AND due_at <= ?",
                                     person.id, receipt.subject, receipt.due_at));
  if (waiting.empty()) return false;
  record_decision(person, receipt.subject, Reason::sent);
  withdraw(person, receipt.subject);
  proposers.settled(waiting.front(), true);
  return true;
}

}  // namespace kith::outreach
