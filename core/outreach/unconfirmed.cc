#include "core/outreach/unconfirmed.h"

#include "core/base/utf8.h"
#include "core/outreach/tickets.h"

namespace kith::outreach {
namespace {

constexpr size_t kQuotedReminder = 200;
constexpr size_t kQuotedAtOnce = 400;

struct Unconfirmed {
  std::string subject, text;
  /// The host may still report on the delivery until this time.
  std::optional<Instant> awaited_until;
  std::optional<int64_t> told_in_turn;
};
KITH_JSON(Unconfirmed, subject, text, awaited_until, told_in_turn)

constexpr store::Document<std::vector<Unconfirmed>> kUnconfirmed{"unconfirmed"};

void save_unconfirmed(PersonContext& person, const std::vector<Unconfirmed>& all) {
  if (all.empty()) return person.erase(kUnconfirmed);
  person.save(kUnconfirmed, all);
}

void change_unconfirmed(PersonContext& person, const Strings& subjects,
                        const std::function<void(Unconfirmed&)>& change) {
  auto all = person.load(kUnconfirmed);
  for (Unconfirmed& each : all) {
    if (has(subjects, each.subject)) change(each);
  }
  if (!all.empty()) save_unconfirmed(person, all);
}

}  // namespace

void await_confirmation(PersonContext& person, const std::vector<DueMessage>& messages) {
  if (!is_reminder(messages.front().proposal.purpose)) return;
  auto all = person.load(kUnconfirmed);
  for (const DueMessage& message : messages)
    all.push_back(
        {message.proposal.subject, shorten(message.draft.builtin, kQuotedReminder), person.now + kTimeToDeliver});
  save_unconfirmed(person, all);
}

void mark_unconfirmed(PersonContext& person, const Strings& subjects) {
  change_unconfirmed(person, subjects, [](Unconfirmed& each) { each.awaited_until.reset(); });
}

void clear_unconfirmed(PersonContext& person, const Strings& subjects) {
  auto all = person.load(kUnconfirmed);
  if (std::erase_if(all, [&](const Unconfirmed& each) { return has(subjects, each.subject); }) > 0)
    save_unconfirmed(person, all);
}

std::optional<UnconfirmedNote> unconfirmed_note(PersonContext& person) {
  auto all = person.load(kUnconfirmed);
  const auto told = [&](const Unconfirmed& each) {
    return each.told_in_turn && each.told_in_turn != person.presence.turn;
  };
  if (std::erase_if(all, told) > 0) save_unconfirmed(person, all);
  Strings subjects;
  std::string words;
  for (const Unconfirmed& each : all) {
    if (person.now < each.awaited_until) continue;
    if (count_characters(words) + count_characters(each.text) > kQuotedAtOnce) break;
    words += (words.empty() ? "" : " ") + quote(each.text, kQuotedReminder);
    subjects.push_back(each.subject);
  }
  if (subjects.empty()) return std::nullopt;
  return UnconfirmedNote{{ContextNote::Rank::outcome, person.say("note.maybe_unsent", {{"words", words}})}, subjects};
}

void mark_told(PersonContext& person, const UnconfirmedNote& told) {
  change_unconfirmed(person, told.subjects, [&](Unconfirmed& each) { each.told_in_turn = person.presence.turn; });
}

}  // namespace kith::outreach
