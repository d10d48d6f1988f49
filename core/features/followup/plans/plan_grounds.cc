#include "core/features/followup/plans/plan_grounds.h"

#include <algorithm>

#include "core/features/followup/conversation.h"
#include "core/language/own_words.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/language/time_phrase.h"
#include "core/outreach/outbox.h"
#include "core/runtime/journal.h"

namespace kith::followup {
namespace {

constexpr Hours kAnswersSendWithin{12};
constexpr size_t kSendsSearched = 30;
constexpr int64_t kPlanInFocusTurns = 2;

/// Whether the quote stands in a question. "Can you move it?" is an instruction.
bool quotes_a_question(const ChangeSource& source) {
  const std::string quoted = fold(source.quote);
  const std::string_view message = source.message;
  const size_t begin = message.find(quoted);
  const Span place = begin == std::string_view::npos ? Span{0, message.size()} : Span{begin, begin + quoted.size()};
  const auto spans = sentences(message);
  return std::all_of(spans.begin(), spans.end(), [&](Span span) {
    const std::string_view sentence = trim(Span{span.begin, span.end + 1}.of(message));
    return !span.overlaps(place) || (phrase("plan.question").in(sentence) && !phrase("plan.polite").in(sentence));
  });
}

bool answers_its_reminder(const PersonContext& person, const Item& item, Instant said_at) {
  for (const auto& send : outreach::recent_sends(person, kSendsSearched)) {
    if (send.at > said_at || !outreach::is_reminder(send.proposals.at(0).purpose)) continue;
    return said_at <= send.at + kAnswersSendWithin &&
           std::any_of(send.proposals.begin(), send.proposals.end(),
                       [&](const outreach::Proposal& each) { return each.subject == item.public_id(); });
  }
  return false;
}

/// Whether the message has words of the kind that such a change needs.
bool has_words_for(PlanIntent intent, std::string_view message) {
  switch (intent) {
    case PlanIntent::finish: return phrase("plan.finish").in(message);
    case PlanIntent::drop: return phrase("plan.drop").in(message) || phrase("reply.pauses").in(message);
    case PlanIntent::alter:
      return !find_times(message).empty() || phrase("plan.alter").in(message) || phrase("plan.drop").in(message);
    case PlanIntent::reopen: return phrase("plan.reopen").in(message) || phrase("reply.resumes").in(message);
  }
  return false;
}

/// Stems and single Chinese characters, since a model may put Chinese words in another order.
Strings wording_units(std::string_view folded) {
  Strings units;
  for (const auto token : tokens(folded)) {
    const bool ascii = static_cast<unsigned char>(token.front()) < 0x80;
    if (!ascii || !terms(token).empty()) units.push_back(stem(token));
  }
  std::sort(units.begin(), units.end());
  units.erase(std::unique(units.begin(), units.end()), units.end());
  return units;
}

}  // namespace

Result<> check_plan_grounds(const PersonContext& person, const Item& item, PlanIntent intent,
                            const ChangeSource& source) {
  if (source.reader != Reader::reading) return {};
  const auto history = changes_to(person, item.public_id(), 8);
  const bool changed_later = std::any_of(history.begin(), history.end(), [&](const JournalEntry& entry) {
    return entry.reader != Reader::reading && (entry.turn > source.turn || (entry.undone && entry.turn == source.turn));
  });
  if (changed_later || item.created_turn > source.turn) return invalid("the plan has changed since that message");
  if (quotes_a_question(source)) return invalid("a question changes no plan");
  const std::string& message = source.message;
  if (intent == PlanIntent::finish && phrase("plan.not_done").in(fold(source.quote)))
    return invalid("the message says that it is not done");

  const bool fitting = has_words_for(intent, message);
  // The message that asked for a plan names it too, and is no reason to end it.
  const bool ends = intent == PlanIntent::finish || intent == PlanIntent::drop;
  if (ends && item.created_turn == source.turn && source.turn > 0 && !fitting && phrase("plan.asks").in(message))
    return invalid("the message asks for that reminder");
  if (shared_terms(item.terms(), distinct_terms(message)) > 0) return {};
  if (fitting && phrase("plan.all").in(message) && (source.handed_over || phrase("plan.asks").in(message))) return {};

  // A message that names no plan can mean only one.
  const auto done = changes_from_turn(person, source.turn);
  const bool first = std::none_of(done.begin(), done.end(), [&](const JournalEntry& entry) {
    return entry.type.starts_with("plan_") && !entry.undone && entry.subject != item.public_id();
  });
  const bool answers = answers_its_reminder(person, item, source.said_at);
  const bool in_focus = item.created_turn + kPlanInFocusTurns >= source.turn ||
                        (!history.empty() && history.front().turn + kPlanInFocusTurns >= source.turn);
  if (fitting && (answers || (first && (in_focus || source.handed_over)))) return {};
  return invalid("the message does not say which plan it means");
}

bool asks_for_plan(const ChangeSource& source) { return source.handed_over || phrase("plan.asks").in(source.message); }

bool is_users_wording(const PersonContext& person, const std::string& text, const ChangeSource& source,
                      const std::string& old_text) {
  const std::string folded = fold(text);
  std::string own = source.message + "\n" + fold(old_text);
  std::string all = own + "\n" + fold(source.quote);
  for (const std::string& line : recent_user_lines(person)) {
    own += "\n" + own_words(fold(line));
    all += "\n" + fold(line);
  }
  for (const Match& link : phrase("plan.link").find_all(folded)) {
    if (!contains(all, link.span.of(folded))) return false;
  }
  const Strings units = wording_units(folded);
  return shared_terms(units, wording_units(own)) > 0 && shared_terms(units, wording_units(all)) * 2 >= units.size();
}

bool only_trims_text(const Item& before, const Item& after) {
  const Strings kept = wording_units(fold(after.matter));
  return shared_terms(kept, wording_units(fold(before.matter))) == kept.size() && before.status == after.status &&
         before.due_at == after.due_at && before.event_at == after.event_at &&
         Json(before.schedule) == Json(after.schedule);
}

}  // namespace kith::followup
