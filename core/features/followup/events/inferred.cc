#include "core/features/followup/events/inferred.h"

#include <algorithm>

#include "core/features/followup/conversation.h"
#include "core/features/followup/events/check_ins.h"
#include "core/features/followup/events/concern.h"
#include "core/features/followup/events/grounds.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/rules/request.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

using Rank = ContextNote::Rank;

constexpr size_t kConcernsWeighed = 6;
/// The id of the last item about how the user feels. Later messages about that add to it, however they are worded.
constexpr store::Document<int64_t> kLastState{"state_item"};

/// "Check on me tomorrow" makes the check-in a request, at the time that it names.
void take_check_request(Ledger& ledger, const Text& message, Item& item) {
  PersonContext& person = ledger.person;
  const auto requests = read_requests(message, person.present());
  const auto named = requests.empty() ? std::nullopt : requests.front().when.value_or(std::nullopt);
  const bool own_time = named && !(item.event_at && named->at <= *item.event_at);
  move_item(ledger, item, own_time ? *named : Moment{check_in_time(person, item), Precision::vague}, true);
  person.note(Rank::outcome, "note.check_set", {{"when", person.say_time(*item.due_at)}});
}

}  // namespace

Item keep_concern(Ledger& ledger, Item news, bool tracked) {
  std::vector<Item> known = ledger.matching(news.terms());
  for (Item& item : ledger.recent(kConcernsWeighed)) known.push_back(std::move(item));
  if (news.kind == Kind::watchful_state) {
    if (auto last = ledger.find(ledger.person.load(kLastState)); last && last->live()) known.push_back(*last);
  }
  for (Item& item : known) {
    if (!same_matter(ledger.person, item, news)) continue;
    // Once the agent has stated the matter too, it no longer counts as inferred by the rules alone.
    item.by_rules = item.by_rules && news.by_rules;
    if (item.guess && !news.guess) item.event_name = news.event_name;
    enrich(ledger, item, news, tracked);
    return item;
  }
  if (tracked) {
    open_concern(ledger, news);
  } else {
    open_candidate(ledger, news);
  }
  if (news.kind == Kind::watchful_state) ledger.person.save(kLastState, news.id);
  return news;
}

void take_concern(Ledger& ledger, const Text& message, const Classification& classified, TurnResult& result) {
  PersonContext& person = ledger.person;
  // Whether a message that settles one matter also brings another is for the reading to tell.
  if (result.answered.settled_any()) return;
  Item news = read_concern(person, *kind_of(classified.label), message);
  // Nervousness about a known event is added to that event as news, and does not become an item of its own.
  const auto& standing = result.answered.standing;
  const bool of_event = !standing.empty() && standing.front().kind == Kind::sensitive_event;
  if (news.kind == Kind::watchful_state && of_event && !phrase("cue.lasting").in(message.folded()) &&
      !phrase("request.check_on_me").in(message.folded()))
    return;
  news.before = last_user_line(person);
  const bool unwanted = phrase("event.not_to_be_asked").in(message.folded());
  news.guess = unwanted || !is_plainly_named(news);
  news.by_rules = true;
  const bool tracked = route_of(classified.label) == Route::tracked;
  Item item = keep_concern(ledger, std::move(news), tracked);
  // A request to be checked on, with neither a trouble nor a time, is a wish for check-ins in general.
  const bool particular = !item.guess || phrase("cue.ahead").in(message.folded());
  if (tracked && particular && !unwanted && phrase("request.check_on_me").in(message.folded()) &&
      !phrase("request.not_one").in(message.folded())) {
    take_check_request(ledger, message, item);
  } else if (item.mentions == 1 || ledger.changes.back().action == Action::promoted) {
    note_check_in(person, item);
  }
  result.items.push_back(std::move(item));
}

}  // namespace kith::followup
