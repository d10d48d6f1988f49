#include "core/app/reading/notices.h"

#include "core/outreach/guard.h"
#include "core/outreach/outbox.h"

namespace kith::reading {
namespace {

constexpr std::string_view kCorrectionSubject = "correction";
constexpr Hours kNoticeStands{48};
constexpr size_t kMostNotices = 6;
constexpr size_t kQuotedNotice = 200;

struct Notice {
  std::string text;
  Instant at;
  /// The user was told otherwise, and has not yet heard of this.
  bool correction = false;
  /// The text is a whole note for the agent, and not the summary of a change.
  bool refusal = false;
};
KITH_JSON(Notice, text, at, correction, refusal)
constexpr store::Document<std::vector<Notice>> kNotices{"reading.notices"};

void add_notice(PersonContext& person, Notice notice) {
  auto notices = person.load(kNotices);
  notices.push_back(std::move(notice));
  if (notices.size() > kMostNotices) notices.erase(notices.begin());
  person.save(kNotices, notices);
}

void note_for_agent(Transaction& tx, const UserMessage& message) {
  PersonContext& person = tx.person;
  const auto notices = person.load(kNotices);
  if (notices.empty() || message.outcome.crisis) return;
  person.erase(kNotices);
  outreach::withdraw(person, kCorrectionSubject);
  for (const Notice& notice : notices) {
    if (person.now > notice.at + kNoticeStands) continue;
    if (notice.refusal) {
      person.notes.push_back({ContextNote::Rank::outcome, notice.text});
    } else {
      person.note(notice.correction ? ContextNote::Rank::outcome : ContextNote::Rank::background,
                  notice.correction ? "reading.note.corrected" : "reading.note.changed",
                  {{"words", quote(notice.text, kQuotedNotice)}});
    }
  }
}

class Corrections final : public MessageSource {
 public:
  std::optional<outreach::Draft> draft(Transaction& tx, const outreach::Proposal& proposal) override {
    if (proposal.subject != kCorrectionSubject) return std::nullopt;
    const PersonContext& person = tx.person;
    Strings lines;
    for (const Notice& notice : person.load(kNotices)) {
      if (notice.correction) lines.push_back(outreach::defuse(notice.text, person.settings.forbidden_emoji));
    }
    if (lines.empty()) return std::nullopt;
    return outreach::Draft{.kind = "report",
                           .language = person.presence.language,
                           .builtin = person.say("reading.correction", {{"changes", join(lines, "\n")}})};
  }

  void settled(Transaction& tx, const outreach::Proposal& proposal, bool sent) override {
    if (proposal.subject == kCorrectionSubject && sent) mark_corrections(tx.person, false);
  }

  /// The agent passes the correction on in its next turn instead.
  void returned(Transaction& tx, const outreach::Proposal& proposal) override {
    if (proposal.subject == kCorrectionSubject) mark_corrections(tx.person, true);
  }

  std::optional<SubjectLabel> label(Transaction& tx, std::string_view subject) override {
    return subject == kCorrectionSubject ? std::optional(SubjectLabel{tx.person.say("reading.correction.label")})
                                         : std::nullopt;
  }

 private:
  static void mark_corrections(PersonContext& person, bool unheard) {
    auto notices = person.load(kNotices);
    for (Notice& notice : notices) notice.correction = unheard && !notice.refusal;
    if (!notices.empty()) person.save(kNotices, notices);
  }
};

}  // namespace

void announce_change(PersonContext& person, const std::string& summary, bool correction) {
  add_notice(person, {summary, person.now, correction});
  if (!correction) return;
  outreach::propose(
      person, {std::string(kCorrectionSubject), outreach::Purpose::report, person.now, person.now + kNoticeStands});
}

void tell_agent_of_refusal(PersonContext& person, const std::string& words, const Error& cause) {
  const std::string text = person.say(
      "reading.note.refused", {{"words", quote(words, kQuotedNotice)}, {"cause", quote(cause.message, kQuotedNotice)}});
  add_notice(person, {.text = text, .at = person.now, .refusal = true});
}

void register_notices(Registry& registry) {
  registry.subscribe<UserMessage>(note_for_agent);
  registry.subscribe<SubjectForgotten>([](Transaction& tx, const SubjectForgotten& forgotten) {
    auto notices = tx.person.load(kNotices);
    if (std::erase_if(notices, [&](const Notice& notice) { return forgotten.mentions(notice.text); }) > 0)
      tx.person.save(kNotices, notices);
  });
  registry.message_sources.push_back(std::make_shared<Corrections>());
}

}  // namespace kith::reading
