// What a message does to an event, a state or a parked topic that it may be about.
#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/rules/reply_parts.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

constexpr size_t kMostTermsOfABareAnswer = 3;
constexpr Hours kSurelyAhead{12};

/// The model's verdict counts only where the words show some sign of it.
bool has_grounds(const PersonContext& person, const Item& item, Effect effect, std::string_view heard, bool named) {
  const auto says = [&](const char* section) { return phrase(section).in(heard); };
  if (effect == Effect::moved) {
    const auto topic = value_in("concern.topic", heard);
    const bool other_event = !named && topic && *topic != item.topic && !says("answer.change");
    if (says("answer.change") || says("cue.request") || says("answer.not_yet")) return !other_event;
    // A bare date is a new one only for what is still waiting for its own. Elsewhere it belongs to a new matter, and
    // moving the item would make a reminder that nobody asked for.
    const bool awaits_date = item.origin == Origin::request || (item.kind == Kind::sensitive_event && item.sends == 0);
    return !other_event && awaits_date && !says("reply.introduces") && (named || subject_of(heard).size() <= 3);
  }
  if (says("answer.cancel")) return true;
  if (says("reply.undone")) return false;
  if (item.kind == Kind::parked_topic) return says("reply.happened") || says("answer.done") || says("answer.just");
  const bool still_ahead = item.event_at > person.now;
  return !says("reply.hopes") &&
         (says("answer.outcome") || says("cue.settled") ||
          (says(still_ahead ? "answer.just" : "reply.happened") && (named || says("concern.pronoun"))));
}

/// "The exam went fine" is not about an operation, even if one message told of both.
bool names_other_occasion(const Item& item, std::string_view heard) {
  if (const Strings topics = values_in("concern.topic", heard); !topics.empty())
    return !item.topic.empty() && !has(topics, item.topic);
  const auto occasion = phrase("event.occasion_name").find(heard);
  return occasion && !item.event_name.empty() && !contains(fold(item.event_name), (*occasion)["name"]);
}

/// Whether the words only ask about a concern, or tell of another person's: "my sister passed her exam".
bool is_beside(const PersonContext& person, const Item& item, std::string_view heard) {
  const auto said = statements_of(heard);
  if (std::all_of(said.begin(), said.end(), [](const Statement& each) { return each.asks; })) return true;
  if (item.event_at > person.now + kSurelyAhead && names_other_occasion(item, heard)) return true;
  const auto who = phrase("reply.of_their_own").in(heard) ? value_in("concern.who", heard) : std::nullopt;
  return who && *who != item.who;
}

/// People who are asked how something went say so first. "Good morning" is no answer, and nor is a "great" further on.
bool opens_with_outcome(std::string_view heard) {
  const auto said = statements_of(heard);
  const auto first = std::find_if(said.begin(), said.end(),
                                  [](const Statement& each) { return !phrase("text.greeting").is(each.text); });
  return first != said.end() && !first->asks && phrase("reply.outcome").in(first->text);
}

/// What the words do to an event, a state or a parked topic. A mistake here costs a check-in at most.
Effect effect_on(const PersonContext& person, const Item& item, std::string_view heard, bool named) {
  if (item.kind == Kind::sensitive_event && item.origin == Origin::inferred && phrase("reply.event_off").is(heard))
    return Effect::closed;
  if (is_beside(person, item, heard) || phrase("text.greeting").is(heard)) return Effect::open;
  if (phrase("reply.call_off").in(heard) && !phrase("reply.keep_it").in(heard) && find_times(heard).empty()) {
    if (named || subject_of(heard).empty()) return Effect::closed;
  }
  if (item.kind == Kind::sensitive_event && item.shape == Shape::occasion && phrase("reply.bare_outcome").is(heard))
    return Effect::closed;
  if (named && item.shape == Shape::trouble && phrase("reply.recovered").in(heard)) return Effect::closed;
  Effect effect = read_reply(fold(item.matter), heard);
  if (effect != Effect::open && !has_grounds(person, item, effect, heard, named)) effect = Effect::open;
  // An event that is said to have moved has, whatever else the message says.
  if (effect == Effect::open && item.kind == Kind::sensitive_event && phrase("reply.rescheduled").in(heard) &&
      (named || phrase("concern.pronoun").in(heard)))
    return Effect::moved;
  // Whatever the user says of an event that Kith has asked about is the answer.
  // "My other exam is on Friday" only shares a word with it.
  const bool answers = item.kind == Kind::sensitive_event && item.status == Status::sent &&
                       (opens_with_outcome(heard) || (named && !new_time(person, item, heard, true))) &&
                       !phrase("reply.hopes").in(heard) && !phrase("answer.not_yet").in(heard);
  return effect == Effect::open && answers ? Effect::closed : effect;
}

/// Among other words, and long after the matter came up, one word in common is chance.
bool is_news_of(const PersonContext& person, const Item& item, const Strings& subject) {
  const size_t shared = shared_terms(item.terms(), subject);
  return in_focus(person, item) || shared >= std::min({size_t{2}, item.terms().size(), subject.size()});
}

/// Whether a message opens with how an event went, and then turns to other news that does not name the event.
bool opens_with_end_of(const PersonContext& person, const Item& item, std::string_view heard) {
  if (item.kind != Kind::sensitive_event || item.shape != Shape::occasion || !item.event_at ||
      *item.event_at > person.now)
    return false;
  const auto parts = sentences(heard);
  if (parts.size() < 2) return false;
  const auto names_it = [&](std::string_view words) { return shared_terms(item.terms(), subject_of(words)) > 0; };
  const std::string_view opening = parts.front().of(heard);
  return names_it(opening) && !heard.substr(parts.front().end).starts_with('?') &&
         !names_it(heard.substr(parts.front().end)) && effect_on(person, item, opening, true) == Effect::closed;
}

}  // namespace

void settle_concern(Ledger& ledger, Item item, const Reply& reply, Answered& answered) {
  const PersonContext& person = ledger.person;
  const auto& [items, subject, by_name, edit] = reply.referents;
  const std::string& heard = reply.folded;
  // Which of its words are about which matter is for the reading to tell.
  if (by_name && items.size() > 1) return;
  Effect effect = edit               ? Effect::moved
                  : reply.is_request ? (replaces_time(person, item, reply.message) ? Effect::moved : Effect::open)
                                     : effect_on(person, item, heard, by_name);
  if (!edit && !reply.is_request && opens_with_end_of(person, item, heard)) effect = Effect::closed;
  // One word in common with an old item is no ground to close or move it.
  const size_t shared = shared_terms(item.terms(), subject);
  if (!in_focus(person, item) && shared < 2 && shared < item.terms().size() &&
      phrase("reply.common_verb").in(join(subject, " ")) && subject.size() > 3)
    effect = Effect::open;
  // Where a model has noted the event, it also reads whether words on a subject of their own tell its outcome.
  const bool noted_by_model = !item.by_rules && !item.event_name.empty();
  if (effect == Effect::closed && noted_by_model && !by_name && subject.size() > kMostTermsOfABareAnswer)
    effect = Effect::open;
  const bool asked = reply.is_request || edit || phrase("cue.request").in(heard);
  const bool is_event = item.kind == Kind::sensitive_event;
  const bool has_begun = !item.event_at || *item.event_at <= person.now + kSameSitting || effect == Effect::closed;
  // Only an event has a time of its own. To move anything else unasked would make a reminder of it.
  const bool moves = effect == Effect::moved && item.stage == Stage::hook && (asked || is_event);
  if (is_event && !item.guess && !asked && item.origin == Origin::inferred && item.topic == "health" && has_begun &&
      phrase("reply.bad_news").in(heard) && !phrase("plain.over").in(heard) && !is_beside(person, item, heard)) {
    take_bad_news(ledger, item, reply.message.original());
    answered.standing.push_back(item);
  } else if (effect == Effect::closed && person.settings.close_on_reply && item.guess) {
    // The user was never told of a guess, so its end is no change to report or to undo.
    add_update(item, reply.message.original());
    close_item(ledger, item, Closure::answered);
    answered.closed.push_back(item);
  } else if (effect == Effect::closed && person.settings.close_on_reply) {
    apply_answer(ledger, ClosePlan{item.public_id()}, item, reply.message, answered);
  } else if (const auto when = moves ? new_time(person, item, heard, asked) : std::nullopt) {
    apply_answer(ledger, move_to(item, *when, asked), item, reply.message, answered);
  } else if (!reply.is_request && (by_name ? is_news_of(person, item, subject) : goes_on_about(item, heard))) {
    answered.standing.push_back(item);
  }
}

}  // namespace kith::followup
