#include "core/features/followup/events/overtaken.h"

#include <algorithm>

#include "core/base/utf8.h"
#include "core/features/followup/events/concern.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/features/followup/rules/referents.h"
#include "core/features/followup/rules/statements.h"
#include "core/language/own_words.h"
#include "core/language/phrases.h"
#include "core/person/hard_news.h"
#include "core/person/spoken_clauses.h"

namespace kith::followup {
namespace {

constexpr size_t kItemsSearched = 100;
constexpr size_t kRemindersNamed = 6;
/// "She" may mean someone whose illness came up no longer ago than this, or whose operation is this near.
constexpr Days kIllnessIsTopicFor{3};

/// The live events that Kith would ask about unasked, other than a death or a funeral.
std::vector<Item> events_to_ask_about(const Ledger& ledger) {
  std::vector<Item> items = ledger.recent_events(kItemsSearched);
  std::erase_if(items, [](const Item& item) {
    return item.kind != Kind::sensitive_event || item.origin == Origin::request || item.shape == Shape::loss ||
           item.topic == "loss";
  });
  return items;
}

/// Whether the words are plainly about someone other than the item is: a grandpa and not a grandma, or a cat and not a
/// dog.
bool is_about_another(const Item& item, std::string_view words) {
  const auto sections = names("death.gender", "death.animal");
  return std::any_of(sections.begin(), sections.end(), [&](std::string_view section) {
    const auto told = value_in(section, words);
    const Strings known = values_in(section, fold(item.matter));
    return told && !known.empty() && !has(known, *told);
  });
}

/// Kith closes no reminder without the user's word, so the agent is told of those that name someone who has died.
void note_reminders_about(Ledger& ledger, const std::string& who) {
  Strings listed;
  for (const Item& item : ledger.live(kItemsSearched)) {
    if (item.kind == Kind::delegated_task && item.due_at && listed.size() < kRemindersNamed &&
        has(values_in("concern.who", fold(item.matter)), who))
      listed.push_back(item.public_id() + " " + quoted_matter(item));
  }
  if (!listed.empty())
    ledger.person.note(ContextNote::Rank::outcome, "note.reminders_of_the_dead", {{"items", join(listed, "; ")}});
}

/// A lost job ends the wait for a review at work, and a miscarriage the wait for a scan.
void end_events_overtaken_by(Ledger& ledger, const HardNews& news) {
  if (const auto who = value_in("concern.who", fold(news.who)); who && news.kind == HardNewsKind::death) {
    end_events_of_the_dead(ledger, fold(news.who), ledger.person.presence.turn);
    note_reminders_about(ledger, *who);
    if (*who != "child") return;
  }
  if (news.kind == HardNewsKind::emergency && !news.who.empty()) return;
  for (Item& item : events_to_ask_about(ledger)) {
    const bool own = item.who.empty() || (item.who == "partner" && news.kind != HardNewsKind::lost_job);
    const bool is_wait =
        item.shape == Shape::occasion && (news.kind != HardNewsKind::emergency || item.topic == "health");
    if (own && is_wait && has(values_in("event.overtaken_by", fold(item.words)), name(news.kind)))
      close_item(ledger, item, Closure::dropped);
  }
}

/// The illnesses of someone close that the words may be about.
std::vector<Item> illnesses_meant(const Ledger& ledger, std::string_view words) {
  const auto who = value_in("concern.who", words);
  const auto is_near = [&](Instant at) { return std::chrono::abs(ledger.person.now - at) <= kIllnessIsTopicFor; };
  std::vector<Item> items = events_to_ask_about(ledger);
  std::erase_if(items, [&](const Item& item) {
    return item.topic != "health" || item.who.empty() || (who && item.who != *who) || is_about_another(item, words) ||
           !(is_near(item.touched_at) || (item.event_at && is_near(*item.event_at)));
  });
  return items;
}

void keep_loss(Ledger& ledger, const Text& message, const Item& illness, TurnResult& result) {
  const Text earlier(illness.words);
  const auto named = phrase("hard_news.who.death").find(earlier.folded());
  const std::string who = named ? written_word(earlier, named->where("who")) : "";
  Item loss = draft_item(ledger.person, Kind::sensitive_event, message.original());
  loss.matter = shorten(loss.words, kQuotedMatter);
  loss.shape = Shape::loss;
  loss.topic = "loss";
  loss.who = illness.who;
  loss.by_rules = true;
  if (!who.empty() && illness.language == loss.language)
    loss.event_name = say(loss.language, "event.name.death", {{"who", who}});
  open_concern(ledger, loss);
  ledger.tx.publish(DeathTold{who, loss.matter, illness.who == "pet"});
  note_reminders_about(ledger, illness.who);
  result.items.push_back(std::move(loss));
}

/// Words such as "she didn't make it" end the check-in about an illness even where they may mean something else, since
/// a missing check-in costs far less than a wrong one. Sympathy follows only words that are certain, and true is then
/// returned.
bool end_illnesses(Ledger& ledger, const Text& message, bool may_keep, TurnResult& result) {
  if (!phrase("death.possible").in(message.folded()) || phrase("hard_news.unreal").in(message.folded())) return false;
  const std::string own = own_words(message.folded());
  const auto said = statements_of(own);
  const auto told = std::find_if(said.begin(), said.end(), [](const Statement& each) {
    return !each.asks && phrase("death.possible").in(each.text) && !phrase("death.only_feared").in(each.text);
  });
  std::vector<Item> ill = told == said.end() ? std::vector<Item>() : illnesses_meant(ledger, told->text);
  if (ill.empty()) return false;

  const bool of_one = std::all_of(ill.begin(), ill.end(), [&](const Item& item) { return item.who == ill[0].who; });
  // After an earlier clause, "he" may be someone of that clause.
  const bool certain =
      of_one && told == said.begin() && in_focus(ledger.person, ill[0]) && !phrase("death.only_feared").in(own) &&
      (phrase("death.certain").is(told->text) || (ill[0].who == "pet" && phrase("death.of_pet").is(told->text)));
  for (Item& item : ill) {
    if (may_keep) add_update(item, message.original());
    // The reading sees an event that was closed as answered, and can take it up again if nobody has died.
    close_item(ledger, item, certain ? Closure::dropped : Closure::answered);
    result.answered.closed.push_back(item);
  }
  if (certain && may_keep) keep_loss(ledger, message, ill[0], result);
  return certain;
}

bool end_event_taken_back(Ledger& ledger, const Text& message, TurnResult& result) {
  if (!ledger.person.settings.close_on_reply || !takes_news_back(message)) return false;
  std::vector<Item> items = items_in_focus(ledger);
  if (items.empty() || items[0].kind != Kind::sensitive_event || items[0].origin == Origin::request ||
      items[0].touched_turn + 1 != ledger.person.presence.turn)
    return false;
  close_item(ledger, items[0], Closure::answered);
  result.answered.closed.push_back(items[0]);
  return true;
}

bool end_events(Ledger& ledger, const Text& message, bool may_keep, TurnResult& result) {
  const auto news = find_hard_news(message);
  if (news) end_events_overtaken_by(ledger, *news);
  if (news && news->kind == HardNewsKind::death) return false;
  return end_illnesses(ledger, message, may_keep, result) || (!news && end_event_taken_back(ledger, message, result));
}

}  // namespace

void end_events_of_the_dead(Ledger& ledger, std::string_view folded_name, int64_t told_in_turn) {
  const auto who = value_in("concern.who", folded_name);
  for (Item& item : events_to_ask_about(ledger)) {
    if (item.who == who && item.created_turn < told_in_turn && !is_about_another(item, folded_name))
      close_item(ledger, item, Closure::dropped);
  }
}

bool end_overtaken_events(Ledger& ledger, const Text& message, TurnResult& result) {
  return end_events(ledger, message, true, result);
}

void end_events_overtaken_in_danger(Transaction& tx, const UserMessage& message) {
  TurnResult unreported;
  if (message.outcome.crisis || message.outcome.possible_risk)
    end_events(ledger_of(tx), message.text, false, unreported);
}

}  // namespace kith::followup
