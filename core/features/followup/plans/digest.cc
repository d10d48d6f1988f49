#include "core/features/followup/plans/digest.h"

#include "core/features/followup/plans/agenda.h"
#include "core/features/followup/plans/plan_changes.h"
#include "core/language/phrases.h"
#include "core/outreach/guard.h"
#include "core/outreach/outbox.h"

namespace kith::followup {
namespace {

constexpr std::string_view kDigestSubject = "digest";
constexpr size_t kMostDigestLines = 40;
constexpr Minutes kUsualDigestClock = 8h;
/// A digest that is later than this, as after downtime, is no longer sent.
constexpr Hours kDigestLifetime{6};

/// The clock time of the digest. It is missing while the digest is off.
constexpr store::Document<Minutes> kDigestClock{"followup.digest"};

void propose_digest(PersonContext& person, Instant due_at) {
  outreach::propose(person,
                    {std::string(kDigestSubject), outreach::Purpose::reminder, due_at, due_at + kDigestLifetime});
}

void plan_next_digest(PersonContext& person) {
  const auto clock = person.find(kDigestClock);
  if (!clock) return outreach::withdraw(person, kDigestSubject);
  propose_digest(person, person.zone().next(*clock, person.now));
}

Result<Applied> apply_digest(Transaction& tx, const SetDigest& change, const ChangeSource& source) {
  PersonContext& person = tx.person;
  if (source.reader == Reader::reading && !phrase("plan.digest").in(source.message))
    return invalid("the message does not speak of a digest");
  if (change.at && !change.at->clock && !change.at->moment)
    return invalid("the digest needs a clock time such as 07:30");
  const auto before = person.find(kDigestClock);
  Minutes clock = before.value_or(person.settings.wakes.value_or(kUsualDigestClock));
  if (change.at) clock = change.at->moment ? person.zone().clock(change.at->moment->at) : *change.at->clock;
  if (before == (change.on ? std::optional(clock) : std::nullopt))
    return Applied{.subject = std::string(kDigestSubject)};
  if (change.on) {
    person.save(kDigestClock, clock);
  } else {
    person.erase(kDigestClock);
  }
  plan_next_digest(person);
  return Applied{std::string(kDigestSubject),
                 person.say(change.on ? "digest.on" : "digest.off", {{"clock", format_clock(clock)}}),
                 SetDigest{before.has_value(), PlanTime{.clock = before.value_or(clock)}}, true};
}

/// Outreach withdraws a proposal that gives no draft, so the next one is made when the transaction ends.
struct DigestSkipped {
  explicit DigestSkipped(Transaction& /*tx*/) {}
  bool today = false;
};

class DigestMessages final : public MessageSource {
 public:
  std::optional<outreach::Draft> draft(Transaction& tx, const outreach::Proposal& proposal) override {
    if (proposal.subject != kDigestSubject) return std::nullopt;
    const PersonContext& person = tx.person;
    Strings lines;
    for (const std::string& line : agenda_lines(tx, person.today(), person.today(), false)) {
      if (lines.size() > kMostDigestLines) break;
      lines.push_back(lines.size() == kMostDigestLines
                          ? person.say("care.more", {{"page", ""}})
                          : "• " + outreach::defuse(line, person.settings.forbidden_emoji));
    }
    if (lines.empty()) {
      tx.state<DigestSkipped>().today = proposal.due_at <= person.now;
      return std::nullopt;
    }
    const std::string text = person.say("digest.head") + "\n" + join(lines, "\n");
    return outreach::Draft{name(Kind::delegated_task), person.presence.language, text, text};
  }

  void settled(Transaction& tx, const outreach::Proposal& proposal, bool /*sent*/) override {
    if (proposal.subject == kDigestSubject) plan_next_digest(tx.person);
  }

  void returned(Transaction& tx, const outreach::Proposal& proposal) override {
    if (proposal.subject == kDigestSubject && tx.person.find(kDigestClock)) propose_digest(tx.person, proposal.due_at);
  }

  std::optional<SubjectLabel> label(Transaction& tx, std::string_view subject) override {
    return subject == kDigestSubject ? std::optional(SubjectLabel{tx.person.say("digest.label")}) : std::nullopt;
  }
};

}  // namespace

void register_digest(Registry& registry) {
  registry.add_change<SetDigest>(apply_digest);
  registry.message_sources.push_back(std::make_shared<DigestMessages>());
  registry.subscribe<TransactionEnding>([](Transaction& tx, const TransactionEnding& /*event*/) {
    if (tx.state<DigestSkipped>().today) plan_next_digest(tx.person);
  });
  registry.subscribe<SettingsChanged>([](Transaction& tx, const SettingsChanged& event) {
    if (event.zone_before.name() != tx.person.zone().name()) plan_next_digest(tx.person);
  });
  registry.subscribe<ClockWentBack>(
      [](Transaction& tx, const ClockWentBack& /*event*/) { plan_next_digest(tx.person); });
  registry.subscribe<MessagesStopped>([](Transaction& tx, const MessagesStopped& /*event*/) {
    tx.person.erase(kDigestClock);
    plan_next_digest(tx.person);
  });
}

}  // namespace kith::followup
