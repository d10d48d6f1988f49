#include "core/features/followup/reminders.h"

#include <algorithm>

#include "core/base/utf8.h"
#include "core/features/followup/concern.h"
#include "core/features/followup/conversation.h"
#include "core/features/followup/lifecycle.h"
#include "core/features/followup/request.h"
#include "core/features/followup/when.h"
#include "core/language/phrases.h"

namespace kith::followup {
namespace {

constexpr size_t kRequestsNoted = 4;
constexpr Minutes kZoneCorrectsWithin{10};
constexpr size_t kMostRezoned = 1000;

void leave_to_agent(PersonContext& person, TurnResult& result) {
  result.handed_over = true;
  person.save("left_to_agent", person.presence.turn);
}

void note_refusal(PersonContext& person, const Text& message, const Request& request, TurnResult& result) {
  if (request.left) {
    const Gap gap = request.left->gap;
    const std::string words = quote(reminder_text(message.source(request.left->span)), kQuotedMatter);
    const char* entry = gap == Gap::unsure ? "note.maybe_request" : gap == Gap::repeat ? "note.repeating" : "note.left";
    person.note(ContextNote::Rank::outcome, entry, {{"why", person.say("left." + name(gap), {{"words", words}})}});
  } else if (request.when.error().code == Code::too_large) {
    result.problems.push_back(request.when.error());
    person.note(ContextNote::Rank::outcome, "note.too_many");
  } else {
    result.problems.push_back({Code::invalid_argument, request.time_words + ": " + request.when.error().message});
    person.note(ContextNote::Rank::outcome, "note.bad_time", {{"words", quote(request.time_words, kQuotedMatter)}});
  }
  leave_to_agent(person, result);
}

/// Each time that a reminder's words name, as they read in `zone` at the moment that they were said.
std::vector<std::optional<Moment>> times_as_asked(const PersonContext& person, const Item& item, const Zone& zone) {
  const Present then{item.created_at, zone, person.settings.wakes, person.settings.sleeps};
  std::vector<std::optional<Moment>> times;
  for (const Request& request : read_requests(Text(item.words), then))
    times.push_back(request.time_words == item.time_words ? request.when.value_or(std::nullopt) : std::nullopt);
  const auto alone = read_moment(then, item.time_words);
  times.push_back(alone ? std::optional(*alone) : std::nullopt);
  return times;
}

/// Nothing if the reminder has been moved since, so that its words no longer give its time.
std::optional<Moment> time_in_new_zone(const PersonContext& person, const Item& item, const Zone& old) {
  const auto before = times_as_asked(person, item, old);
  const auto after = times_as_asked(person, item, person.zone());
  for (size_t i = 0; i < before.size() && i < after.size(); ++i) {
    if (before[i] && before[i]->at == item.due_at) return after[i];
  }
  return std::nullopt;
}

}  // namespace

void take_requests(Ledger& ledger, const Text& message, TurnResult& result) {
  PersonContext& person = ledger.person;
  const auto requests = read_requests(message, person.present());
  const auto refused =
      std::find_if(requests.begin(), requests.end(), [](const Request& each) { return each.left || !each.when; });
  if (refused != requests.end()) {
    const bool unsure =
        !phrase("request.plain").in(message.folded()) || (refused->left && refused->left->gap == Gap::unsure);
    if (unsure && speaks_of_plans(message.folded())) return hand_over_rest(person, message, result);
    // With neither a cue nor a time, only the routing model took this for a request.
    const bool cued = phrase("cue.request").in(message.folded()) || phrase("request.cue").in(message.folded());
    if (unsure && !cued && refused->time_words.empty()) return;
    return note_refusal(person, message, *refused, result);
  }
  // These come first, so that they are not the notes left out where room is short.
  for (std::string& warning : delivery_warnings(person))
    person.notes.push_back({ContextNote::Rank::outcome, std::move(warning)});
  for (const Request& request : requests) {
    Item item = draft_item(person, Kind::delegated_task, message.original());
    item.before = last_user_line(person);
    set_reminder_text(item, !request.full_text.empty() ? request.full_text
                            : !item.before.empty()     ? item.before
                                                       : item.words);
    item.time_words = request.time_words;
    open_request(ledger, item, **request.when);
    if (result.items.size() < kRequestsNoted) {
      person.note(ContextNote::Rank::outcome, "note.reminder_set",
                  {{"matter", quoted_matter(item)}, {"when", person.say_time(*item.due_at)}});
    }
    result.items.push_back(std::move(item));
  }
  if (result.items.size() > kRequestsNoted)
    person.note(ContextNote::Rank::outcome, "note.reminders_more", {{"n", std::to_string(result.items.size())}});
  person.note(ContextNote::Rank::outcome, person.reachable() ? "note.confirm" : "note.correct");
}

void hand_over_rest(PersonContext& person, const Text& message, TurnResult& result) {
  const std::string& folded = message.folded();
  const bool acted =
      result.answered.settled_any() || std::any_of(result.items.begin(), result.items.end(),
                                                   [](const Item& item) { return item.origin == Origin::request; });
  if (result.handed_over || (acted && !changes_many_plans(folded))) return;
  if (speaks_of_plans(folded)) {
    person.note(ContextNote::Rank::outcome, "note.plans");
    leave_to_agent(person, result);
  } else if (might_request(folded)) {
    note_refusal(person, message, {.left = Leftover{Gap::unsure, message.all()}}, result);
  }
}

void set_reminder_text(Item& item, std::string_view words) {
  const std::string text = reminder_text(words);
  item.matter = shorten(one_line(text), kLongestMatter);
  item.full_text = text == item.matter ? "" : text;
}

Strings delivery_warnings(const PersonContext& person) {
  Strings warnings;
  if (!person.reachable()) warnings.push_back(person.say("note.no_route"));
  if (!person.settings.stated.contains("timezone"))
    warnings.push_back(person.say("note.zone_assumed", {{"zone", person.zone().name()}}));
  return warnings;
}

void follow_zone(Ledger& ledger, const Zone& old, bool assumed) {
  PersonContext& person = ledger.person;
  if (old.name() == person.zone().name()) return;
  size_t noted = 0;
  for (Item& item : ledger.live(kMostRezoned)) {
    if (item.origin != Origin::request || !item.awaits_message() || *item.due_at <= person.now) continue;
    if (!assumed && person.now > item.created_at + kZoneCorrectsWithin) continue;
    const auto when = time_in_new_zone(person, item, old);
    const bool moves = when && when->at > person.now && when->at != item.due_at;
    if (moves) move_item(ledger, item, *when, true);
    if (noted++ < kRequestsNoted) {
      person.note(ContextNote::Rank::outcome, moves ? "note.zone_moved" : "note.zone_kept",
                  {{"matter", quoted_matter(item)}, {"when", person.say_time(*item.due_at)}});
    }
  }
}

}  // namespace kith::followup
