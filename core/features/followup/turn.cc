#include "core/features/followup/turn.h"

#include "core/base/utf8.h"
#include "core/features/followup/concern.h"
#include "core/features/followup/conversation.h"
#include "core/features/followup/grounds.h"
#include "core/features/followup/lifecycle.h"
#include "core/features/followup/reminders.h"
#include "core/features/followup/request.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

using Rank = ContextNote::Rank;

/// Beside settings or an answer, only a reading this sure begins something else.
constexpr float kSureBesideOtherNews = 0.85F;
constexpr size_t kConcernsWeighed = 6;

/// "Check on me tomorrow" makes the check-in a request, at the time that it names.
void take_check_request(Ledger& ledger, const Text& message, Item& item) {
  PersonContext& person = ledger.person;
  const auto requests = read_requests(message, person.present());
  const auto named = requests.empty() ? std::nullopt : requests.front().when.value_or(std::nullopt);
  const bool own_time = named && !(item.event_at && named->at <= *item.event_at);
  move_item(ledger, item, own_time ? *named : Moment{check_in_time(person, item), Precision::vague}, true);
  person.note(Rank::outcome, "note.check_set", {{"when", person.say_time(*item.due_at)}});
}

void note_check_in(PersonContext& person, const Item& item) {
  if (!item.awaits_message()) return;
  if (person.settings.check_ins) {
    person.note(Rank::thread, "note.will_ask",
                {{"matter", quoted_matter(item)}, {"when", person.say_time(*item.due_at)}});
  } else if (!person.settings.stated.contains("proactive_care") && !kCheckInOffer.was_ever_asked(person)) {
    kCheckInOffer.ask(person);
    person.note(Rank::outcome, "note.offer_care", {{"matter", quoted_matter(item)}});
  }
}

void note_answers(PersonContext& person, const Answered& answered) {
  const auto note = [&](const char* entry, const Item& item, std::optional<Instant> when) {
    person.note(
        Rank::outcome, entry,
        {{"matter", quoted_matter(item)}, {"id", item.public_id()}, {"when", when ? person.say_time(*when) : ""}});
  };
  for (const Item& item : answered.closed) {
    const auto was_due = item.origin == Origin::request ? item.earlier->due_at : std::nullopt;
    note(was_due ? "note.reminder_closed" : "note.closed", item, was_due);
  }
  for (const Item& item : answered.moved)
    note(item.origin == Origin::request ? "note.moved" : "note.event_moved", item, item.due_at);
  for (const Item& item : answered.restored)
    note(item.awaits_message() ? "note.restored" : "note.reopened", item, item.due_at);
  if (answered.doubtful.empty()) return;
  Strings listed;
  for (const Item& item : answered.doubtful) {
    listed.push_back(item.public_id() + " " + quoted_matter(item) +
                     (item.due_at ? " (" + person.say_time(*item.due_at) + ")" : ""));
  }
  person.note(Rank::outcome, "note.may_settle", {{"items", join(listed, "; ")}});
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

/// Whether the message brings a matter besides the ones that it answers.
bool brings_more(const PersonContext& person, const Reading& reading, const Item& news, const Answered& answered) {
  const auto apart = [&](const Item& item) {
    if (item.kind == Kind::delegated_task) return shared_terms(item.terms(), news.terms()) == 0;
    return news.kind == Kind::sensitive_event && !news.topic.empty() && item.topic != news.topic &&
           !same_matter(person, item, news);
  };
  return reading.confidence >= kSureBesideOtherNews && route_of(reading.label) == Route::tracked &&
         std::all_of(answered.closed.begin(), answered.closed.end(), apart) &&
         std::all_of(answered.moved.begin(), answered.moved.end(), apart);
}

void take_concern(Ledger& ledger, const Text& message, const Reading& reading, TurnResult& result) {
  PersonContext& person = ledger.person;
  Item news = read_concern(person, *kind_of(reading.label), message);
  if (result.answered.settled_any() && !brings_more(person, reading, news, result.answered)) return;
  // Nerves about a known event are news of that event, not a matter of their own.
  const auto& standing = result.answered.standing;
  const bool of_event = !standing.empty() && standing.front().kind == Kind::sensitive_event;
  if (news.kind == Kind::watchful_state && of_event && !phrase("cue.lasting").in(message.folded()) &&
      !phrase("request.check_on_me").in(message.folded()))
    return;
  news.before = last_user_line(person);
  news.guess = !is_plainly_named(news);
  const bool tracked = route_of(reading.label) == Route::tracked;
  Item item = keep_concern(ledger, std::move(news), tracked);
  // A request to be checked on, with neither a trouble nor a time, is a wish for check-ins in general.
  const bool particular = !item.guess || phrase("cue.ahead").in(message.folded());
  if (tracked && particular && phrase("request.check_on_me").in(message.folded()) &&
      !phrase("request.not_one").in(message.folded())) {
    take_check_request(ledger, message, item);
  } else if (item.mentions == 1 || ledger.changes.back().action == Action::promoted) {
    note_check_in(person, item);
  }
  result.items.push_back(std::move(item));
}

void take_standing(Ledger& ledger, const Text& message, TurnResult& result) {
  PersonContext& person = ledger.person;
  for (Item& item : result.answered.standing) {
    // What was kept as a matter of its own is no news of another of its kind.
    if (std::any_of(result.items.begin(), result.items.end(), [&](const Item& kept) { return kept.kind == item.kind; }))
      continue;
    const bool old_topic = item.stage == Stage::candidate && person.presence.turn - item.touched_turn > 2;
    if (old_topic) {
      person.note(Rank::thread, "note.earlier",
                  {{"words", quote(item.words, 120)},
                   {"ago", say_span(person.presence.language, person.now - item.touched_at)}});
    }
    // A reminder that has gone out is taken up again only if the user says that the thing is not done.
    if (item.kind != Kind::delegated_task || item.sends == 0 || phrase("answer.not_yet").in(message.folded())) {
      keep_open(ledger, item, message.original());
    }
  }
}

}  // namespace

Item keep_concern(Ledger& ledger, Item news, bool tracked) {
  std::vector<Item> known = ledger.matching(news.terms());
  for (Item& item : ledger.recent(kConcernsWeighed)) known.push_back(std::move(item));
  if (news.kind == Kind::watchful_state) {
    if (auto last = ledger.find(ledger.person.load_as<int64_t>("state_item")); last && last->live())
      known.push_back(*last);
  }
  for (Item& item : known) {
    if (!same_matter(ledger.person, item, news)) continue;
    enrich(ledger, item, news, tracked);
    return item;
  }
  if (tracked) {
    open_concern(ledger, news);
  } else {
    open_candidate(ledger, news);
  }
  if (news.kind == Kind::watchful_state) ledger.person.save("state_item", news.id);
  return news;
}

TurnResult follow_turn(Ledger& ledger, const Text& message, bool about_settings) {
  PersonContext& person = ledger.person;
  const std::string& folded = message.folded();
  TurnResult result;
  Reading reading = read_message(folded);
  if (route_of(reading.label) != Route::tracked) {
    if (const auto kind = plainly_named_kind(person, message))
      reading = {kind == Kind::sensitive_event ? Label::event : Label::state};
  }
  const bool asks = phrase("request.plain").in(folded);
  if (about_settings &&
      (reading.label == Label::task ? !asks
                                    : reading.confidence < kSureBesideOtherNews || !phrase("concern.topic").in(folded)))
    reading = {};
  const bool calls_off = phrase("reply.call_off").in(folded) && !asks;
  const bool is_request = reading.label == Label::task && !calls_off && (asks || phrase("request.cue").in(folded));
  if (!about_settings) result.answered = apply_reply(ledger, message, is_request);
  note_answers(person, result.answered);
  result.handed_over = !result.answered.doubtful.empty();

  if (reading.label == Label::task) {
    if (!result.answered.settled_any() && !calls_off && !result.handed_over &&
        (is_request || result.answered.standing.empty())) {
      take_requests(ledger, message, result);
      result.route = Route::tracked;
      result.kind = Kind::delegated_task;
    }
  } else if (reading.label != Label::casual) {
    take_concern(ledger, message, reading, result);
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

  if (!result.items.empty()) {
    result.route = result.items.front().stage == Stage::candidate ? Route::staged : Route::tracked;
    result.kind = result.items.front().kind;
  }
  const bool guessed = result.route == Route::tracked && !result.items.empty() && result.items.front().guess;
  result.unsure = (reading.unsure || guessed) && !about_settings && !result.answered.settled_any() &&
                  result.answered.standing.empty() && !recalls_ended_errand(ledger, folded);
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
  if (!promise || subject.empty() || person.in_crisis() || person.load("left_to_agent") == person.presence.turn) return;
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
