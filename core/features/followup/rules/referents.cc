#include "core/features/followup/rules/referents.h"

#include "core/base/memo.h"
#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "core/features/followup/items/lifecycle.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

/// "Done" or "make it 5" means an item only this soon after it came up.
constexpr int64_t kFocusTurns = 2;
constexpr Hours kFocusTime{36};
constexpr size_t kBatchLookedAt = 8;
constexpr size_t kEndedLookedAt = 24;

/// Removes dates and times, so that two matters do not match only because both are "on 20 November at 10:30".
std::string without_dates(std::string folded) {
  for (const TimePhrase& time : find_times(folded)) {
    const size_t size = time.span.end - time.span.begin;
    if (time.month || time.day || time.clock) folded.replace(time.span.begin, size, size, ' ');
  }
  return folded;
}

/// Whether the words say that something is done, undone, changed or called off.
bool bears_on_a_task(std::string_view folded) {
  const auto signs = names("reply.happened", "answer.done", "answer.just", "answer.not_yet", "answer.change",
                           "answer.cancel", "reply.call_off", "cue.request");
  return std::any_of(signs.begin(), signs.end(), [&](std::string_view sign) { return phrase(sign).in(folded); });
}

/// The items that the words name. Of two that they fit alike, the one that came up last.
std::vector<Item> items_named(const Ledger& ledger, const Strings& subject, std::string_view folded) {
  std::vector<Item> found = ledger.matching(subject);
  // With many tasks open, nearly all small talk shares a word with one of them, so such weak matches are dropped.
  if (!found.empty() && !bears_on_a_task(folded))
    std::erase_if(found, [&](const Item& item) { return named_in_passing(ledger.person, item, subject); });
  const auto fit = [&](const Item& item) {
    const Strings own = item.terms();
    const size_t shared = shared_terms(own, subject);
    return std::tuple(shared, shared == own.size(), item.touched_at, item.id);
  };
  std::sort(found.begin(), found.end(), [&](const Item& a, const Item& b) { return fit(a) > fit(b); });
  std::vector<Item> named;
  Strings unclaimed = subject;
  for (Item& item : found) {
    const Strings own = item.terms();
    if (std::erase_if(unclaimed, [&](const std::string& term) { return has(own, term); }) > 0)
      named.push_back(std::move(item));
  }
  return named;
}

/// Each content word that has a spelled one just before it, with that one: ("water", "bill").
std::vector<std::pair<std::string, std::string>> qualified_words(const std::string& folded) {
  std::vector<std::pair<std::string, std::string>> pairs;
  const std::string text = phrase("reply.of").replace(folded, " ");
  const auto words = tokens(text);
  for (size_t i = 0; i + 1 < words.size(); ++i) {
    if (size_t at = 0; is_han(next_code_point(words[i], at))) continue;
    const Strings first = subject_of(words[i]);
    const Strings second = terms(words[i + 1]);
    if (!first.empty() && !second.empty() && !phrase("reply.happened").is(words[i]))
      pairs.emplace_back(first[0], second[0]);
  }
  return pairs;
}

/// Whether the words are about another one of the same sort: "the water bill" for "pay the gas bill".
bool names_sibling(const Item& item, const Strings& subject, const std::string& folded) {
  const Strings own = item.terms();
  if (std::includes(own.begin(), own.end(), subject.begin(), subject.end())) return false;
  for (const auto& known : qualified_words(fold(item.matter))) {
    if (has(subject, known.first) || phrase("reply.common_verb").is(known.first)) continue;
    for (const auto& said : qualified_words(folded)) {
      if (said.second == known.second && !has(own, said.first)) return true;
    }
  }
  return false;
}

/// Whether a matter that has ended fits the words better, as when a reminder is answered days after it went.
bool names_ended(const Ledger& ledger, const Item& item, const Strings& subject) {
  const Strings own = item.terms();
  const size_t shared = shared_terms(own, subject);
  if (shared == subject.size() || shared == own.size()) return false;
  const auto ended = ledger.recent(kEndedLookedAt, false);
  return std::any_of(ended.begin(), ended.end(), [&](const Item& other) {
    // Only the ended item's matter is compared. The words that ended it could be said of the next item too.
    const Strings theirs = subject_of(fold(other.matter));
    return shared_terms(theirs, subject) > shared && shared_terms(theirs, own) > 0;
  });
}

/// Whether the words cancel a reminder by name, as "cancel the dentist reminder" does. They then mean no other
/// reminder, even if none has that name.
bool calls_off_by_name(std::string_view folded) {
  const auto& ways = rules("reply.calls_off_by_name");
  return std::any_of(ways.begin(), ways.end(), [&](const auto& way) {
    const auto match = way.find(folded);
    return match && !subject_of((*match)["what"]).empty();
  });
}

/// Whether the words have the task's verb but another object, as "I called my mum" has for "call the bank".
bool names_another(const Item& item, const Strings& subject, std::string_view folded) {
  const Strings own = item.terms();
  Strings shared;
  std::set_intersection(own.begin(), own.end(), subject.begin(), subject.end(), std::back_inserter(shared));
  const bool only_verb = shared.size() == 1 && phrase("reply.common_verb").is(shared.front());
  return only_verb && own.size() > 1 && phrase("reply.other_object").in(folded);
}

}  // namespace

std::vector<Item> items_in_focus(const Ledger& ledger) {
  const PersonContext& person = ledger.person;
  // The item just sent is preferred, since ordering by time fails within one second or after the clock was set back.
  const auto sent = just_sent(ledger);
  std::vector<Item> items = sent ? std::vector{*sent} : ledger.recent(1);
  if (items.empty() || !in_focus(person, items[0]) || person.now > items[0].touched_at + kFocusTime) {
    return {};
  }
  // Once the last matter has been closed, "it" is still that one.
  const auto closed = ledger.recent(1, false);
  if (!closed.empty() && closed[0].touched_turn > items[0].touched_turn) return {};
  return items;
}

std::optional<Item> find_quoted_item(const Ledger& ledger, std::string_view quoted) {
  const Strings said = distinct_terms(fold(quoted));
  std::optional<Item> best;
  size_t most = 0;
  for (Item& item : ledger.matching(said)) {
    const Strings own = distinct_terms(fold(item.matter));
    const size_t shared = shared_terms(own, said);
    // A model may have reworded the reminder, but it keeps most of the words.
    if (item.kind != Kind::delegated_task || shared * 3 < own.size() * 2 || shared < most) continue;
    best = shared > most ? std::optional(std::move(item)) : std::nullopt;
    most = shared;
  }
  return best;
}

Strings subject_of(std::string_view folded) {
  static const auto& known = keep(Memo<Strings>(32, 2000));
  return known.of(folded, [&] {
    const std::string text = phrase("reply.any_matter").replace(std::string(folded), " ");
    return distinct_terms(phrase("reply.not_a_subject").replace(text, " "));
  });
}

bool in_focus(const PersonContext& person, const Item& item) {
  return person.presence.turn - item.touched_turn <= kFocusTurns;
}

bool named_in_passing(const PersonContext& person, const Item& item, const Strings& subject) {
  if (item.kind != Kind::delegated_task || in_focus(person, item) || subject.size() <= 2) return false;
  const Strings own = item.terms();
  return own.size() > 2 && shared_terms(own, subject) < 2;
}

Referents find_referents(const Ledger& ledger, const std::string& folded) {
  std::vector<Item> items = items_in_focus(ledger);
  const auto edit = phrase("answer.keep").in(folded) ? std::nullopt : phrase("reply.edits_reminder").find(folded);
  Strings subject = subject_of(edit ? (*edit)["what"] : folded);
  std::vector<Item> named = items_named(ledger, subject, folded);
  if (!edit && (!named.empty() || !items.empty())) {
    if (Strings undated = subject_of(without_dates(folded)); undated != subject) {
      subject = std::move(undated);
      named = items_named(ledger, subject, folded);
    }
  }
  if (edit ? !subject.empty() : !items.empty() && calls_off_by_name(folded)) items.clear();
  const auto not_meant = [&](const Item& item) {
    return shared_terms(item.terms(), subject) > 0 &&
           (names_another(item, subject, folded) || names_sibling(item, subject, folded) ||
            names_ended(ledger, item, subject));
  };
  std::erase_if(named, not_meant);
  std::erase_if(items, not_meant);
  const bool by_name = !named.empty();
  if (by_name) items = std::move(named);
  if (!by_name && !items.empty() && phrase("reply.all_of_them").in(folded)) {
    const Instant together = items[0].touched_at;
    items = ledger.recent(kBatchLookedAt);
    std::erase_if(items, [&](const Item& item) { return item.touched_at != together; });
  }
  return {std::move(items), std::move(subject), by_name, edit.has_value()};
}

}  // namespace kith::followup
