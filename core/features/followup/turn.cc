#include "core/features/followup/turn.h"

#include "core/base/utf8.h"
#include "core/features/followup/conversation.h"
#include "core/features/followup/events/concern.h"
#include "core/features/followup/events/grounds.h"
#include "core/features/followup/events/inferred.h"
#include "core/features/followup/events/overtaken.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/rules/referents.h"
#include "core/features/followup/rules/reminders.h"
#include "core/features/followup/rules/request.h"
#include "core/features/followup/rules/statements.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

/// How sure the classifier has to be of a concern in a message that also states a setting.
constexpr float kSureBesideOtherNews = 0.85F;

void note_answers(PersonContext& person, const Answered& answered) {
  for (const Item& item : answered.restored) {
    person.note(ContextNote::Rank::outcome, item.awaits_message() ? "note.restored" : "note.reopened",
                {{"matter", quoted_matter(item)},
                 {"id", item.public_id()},
                 {"when", item.due_at ? person.say_time(*item.due_at) : ""}});
  }
  if (answered.doubtful.empty()) return;
  Strings listed;
  for (const Item& item : answered.doubtful) {
    listed.push_back(item.public_id() + " " + quoted_matter(item) +
                     (item.due_at ? " (" + person.say_time(*item.due_at) + ")" : ""));
  }
  person.note(ContextNote::Rank::outcome, "note.may_settle", {{"items", join(listed, "; ")}});
}

std::optional<std::string> tracked_keyword(const Settings& settings, std::string_view folded) {
  if (settings.tracking_keywords.empty()) return std::nullopt;
  const Strings said = distinct_terms(folded);
  for (const auto& keyword : settings.tracking_keywords) {
    const Strings wanted = distinct_terms(fold(keyword));
    if (!wanted.empty() && shared_terms(wanted, said) == wanted.size()) return keyword;
  }
  return std::nullopt;
}

/// In "paid the water, haven't paid the gas", the second clause says nothing of the water.
bool may_be_undone(const Item& item, std::string_view folded) {
  const auto said = statements_of(folded);
  const auto undone = [](const Statement& each) { return phrase("answer.not_yet").in(each.text); };
  const auto names_it = [&](const Statement& each) { return shared_terms(item.terms(), subject_of(each.text)) > 0; };
  const auto told_done = [&](const Statement& each) {
    return !undone(each) && names_it(each) && phrase("reply.happened").in(each.text);
  };
  return std::any_of(said.begin(), said.end(), [&](const Statement& each) {
    return undone(each) &&
           (names_it(each) || subject_of(each.text).empty() || std::none_of(said.begin(), said.end(), told_done));
  });
}

void take_standing(Ledger& ledger, const Text& message, TurnResult& result) {
  PersonContext& person = ledger.person;
  for (Item& item : result.answered.standing) {
    // If the message began a new item of the same kind, it is about that item and adds no news to this one.
    if (std::any_of(result.items.begin(), result.items.end(), [&](const Item& kept) { return kept.kind == item.kind; }))
      continue;
    const bool old_topic = item.stage == Stage::candidate && person.presence.turn - item.touched_turn > 2;
    if (old_topic) {
      person.note(ContextNote::Rank::thread, "note.earlier",
                  {{"words", quote(item.words, 120)},
                   {"ago", say_span(person.presence.language, person.now - item.touched_at)}});
    }
    // A reminder that has gone out is taken up again only if the user says that the thing is not done.
    if (item.kind != Kind::delegated_task || item.sends == 0 || may_be_undone(item, message.folded())) {
      keep_open(ledger, item, message.original());
    }
  }
}

/// Follows a message that is neither about a series or an appointment, nor about many reminders at once.
void follow_plain_message(Ledger& ledger, const Text& message, bool about_settings, std::string_view reply_to,
                          TurnResult& result) {
  PersonContext& person = ledger.person;
  const std::string& folded = message.folded();
  Classification classified = classify_message(folded);
  if (route_of(classified.label) != Route::tracked) {
    if (const auto kind = plainly_named_kind(person, message))
      classified = {kind == Kind::sensitive_event ? Label::event : Label::state};
  }
  const bool asks = phrase("request.plain").in(folded);
  if (about_settings && (classified.label == Label::task
                             ? !asks
                             : classified.confidence < kSureBesideOtherNews || !phrase("concern.topic").in(folded)))
    classified = {};
  const bool calls_off = phrase("reply.call_off").in(folded) && !asks;
  const bool is_request = classified.label == Label::task && !calls_off && (asks || phrase("request.cue").in(folded));
  if (!about_settings) result.answered = apply_reply(ledger, message, is_request, reply_to);
  result.handed_over = !result.answered.doubtful.empty();

  if (classified.label == Label::task) {
    if (!result.answered.settled_any() && !calls_off && !result.handed_over &&
        (is_request || result.answered.standing.empty())) {
      take_requests(ledger, message, result);
      result.route = Route::tracked;
      result.kind = Kind::delegated_task;
    }
  } else if (classified.label != Label::casual) {
    // In "no reminders for now, I'll say when", what is put off is the reminder, and not a topic to come back to.
    if (kind_of(classified.label) != Kind::parked_topic || !result.handed_over)
      take_concern(ledger, message, classified, result);
  }
  const auto keyword =
      about_settings || result.answered.settled_any() ? std::nullopt : tracked_keyword(person.settings, folded);
  if (keyword && result.route == Route::casual && result.items.empty()) {
    Item news = draft_item(person, Kind::parked_topic, message.original());
    news.matter = *keyword;
    news.due_at = person.settings.next_waking(person.now + 24h).value_or(person.now + 24h);
    result.items.push_back(keep_concern(ledger, news, true));
  }
  take_standing(ledger, message, result);
  hand_over_rest(person, message, result);
}

}  // namespace

TurnResult follow_turn(Ledger& ledger, const Text& message, bool about_settings, std::string_view reply_to) {
  PersonContext& person = ledger.person;
  const std::string& folded = message.folded();
  TurnResult result;
  const bool all_read = end_overtaken_events(ledger, message, result) && !about_settings && !might_request(folded) &&
                        !speaks_of_plans(folded);
  // These are set aside, because the other rules read no news from a message that has settled something.
  const std::vector<Item> overtaken = std::exchange(result.answered.closed, {});
  if (!all_read && !take_plan_edits(ledger, message, result) && !take_scheduled_request(ledger, message, result))
    follow_plain_message(ledger, message, about_settings, reply_to, result);
  result.answered.closed.insert(result.answered.closed.end(), overtaken.begin(), overtaken.end());
  note_answers(person, result.answered);
  result.handed_over |= !result.answered.doubtful.empty();

  if (!result.items.empty()) {
    result.route = result.items.front().stage == Stage::candidate ? Route::staged : Route::tracked;
    result.kind = result.items.front().kind;
  }
  const bool greeting = phrase("text.greeting").is(folded);
  if (greeting) pass_greeting(person);
  record_line(person, {true, message.original(), person.now,
                       !greeting && !about_settings && !phrase("text.feedback").in(folded)});
  return result;
}

void follow_answer(Ledger& ledger, const Text& answer) {
  PersonContext& person = ledger.person;
  const std::string subject = last_user_line(person);
  record_line(person, {false, answer.original(), person.now});
  const std::string text = own_words(answer.folded());
  const auto promise = phrase("promise.made").find(text);
  if (!promise || subject.empty() || person.in_crisis() || person.load(kTurnLeftToAgent) == person.presence.turn)
    return;
  const auto spans = sentences(text);
  const Span sentence =
      *std::find_if(spans.begin(), spans.end(), [&](Span span) { return span.overlaps(promise->span); });
  if (phrase("promise.only_offered").in(Span{sentence.begin, sentence.end + 1}.of(text))) return;

  const auto last = ledger.recent(1);
  const bool of_this_turn = !last.empty() && last[0].touched_turn == person.presence.turn;
  Item item = of_this_turn ? last[0] : draft_item(person, Kind::parked_topic, subject);
  item.promise = shorten(one_line(answer.source(sentence)), 160);
  if (item.matter.empty()) item.matter = shorten(subject, kQuotedMatter);
  item.guess = (item.guess || !of_this_turn) && !is_plainly_promised(item);
  if (of_this_turn && item.stage == Stage::hook) return ledger.save(item, Action::upkeep);
  const auto times = find_times(sentence.of(text));
  const auto named =
      times.empty() || times[0].past ? std::nullopt : std::optional(resolve_time(times[0], person.present()));
  const Instant usual = person.now + Hours(std::stoi(value_in("promise.wait", sentence.of(text)).value_or("4")));
  item.origin = Origin::promise;
  item.due_at = named && *named && (*named)->at > person.now ? (*named)->at : usual;
  open_concern(ledger, item);
}

}  // namespace kith::followup
