#include "core/features/followup/errands.h"

#include <algorithm>

#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

/// The content words that are left of the text without those of a section.
Strings words_besides(std::string_view section, std::string text) {
  return words_of(phrase("errand.padding").replace(phrase(section).replace(std::move(text), " "), " "));
}

bool all_among(const Strings& words, const Strings& known) {
  return std::all_of(words.begin(), words.end(), [&](const std::string& word) { return has(known, word); });
}

bool any_among(const Strings& words, const Strings& known) {
  return std::any_of(words.begin(), words.end(), [&](const std::string& word) { return has(known, word); });
}

bool any_says(const std::vector<Statement>& said, std::string_view section) {
  return std::any_of(said.begin(), said.end(), [&](const Statement& each) { return phrase(section).in(each.text); });
}

std::string without_times(std::string text) {
  for (const TimePhrase& time : find_times(text)) {
    const size_t size = time.span.end - time.span.begin;
    text.replace(time.span.begin, size, size, ' ');
  }
  return text;
}

/// What a clause of the form "I did such and such" has in common with an errand.
struct Deed {
  /// It has the errand's verb or one like it, or else one such as "sorted" that stands for any.
  bool own_verb = false, any_verb = false;
  bool names_object = false;
  /// It has a word that the errand lacks: another verb, object or recipient.
  bool foreign = false;
};

Deed compare_deed(const std::string& matter, std::string clause, std::string_view verb, Recency recency) {
  const Strings own = words_of(matter);
  // An English errand begins with its verb. In a Chinese one the verb may stand anywhere.
  const std::string own_verb = verb.empty() ? matter : own.empty() ? "" : own.front();
  const Strings doings = values_in("errand.doing", own_verb);
  Deed deed;
  // That the report is done does not say that it was sent.
  deed.any_verb = phrase("errand.any_doing").in(clause);
  const bool only_made = has(doings, "send") && phrase("errand.made").in(clause);
  const auto leave_out = [&](const char* section) {
    const auto match = recency >= Recency::last_turn ? phrase(section).find(clause) : std::nullopt;
    const Span span = match ? match->where("words") : Span{};
    if (!span.empty()) clause.replace(span.begin, span.end - span.begin, " ");
  };
  leave_out("errand.circumstance");
  if (!phrase("errand.addressed").in(matter)) leave_out("errand.addressee");
  bool after_verb = false;
  for (const std::string& word : words_besides("errand.any_doing", std::move(clause))) {
    const bool may_be_verb = verb.empty() || word == stem(verb);
    const bool same = word == own_verb || (has(own, word) && phrase("errand.verb").is(word));
    if (may_be_verb && (same || any_among(values_in("errand.doing", word), doings))) {
      deed.own_verb = after_verb = true;
    } else if (!after_verb || !phrase("errand.complement").is(word)) {
      (has(own, word) && (verb.empty() || !may_be_verb) ? deed.names_object : deed.foreign) = true;
      after_verb = false;
    }
  }
  if (only_made && deed.names_object) deed.any_verb = false;
  return deed;
}

/// Whether the clause is of another person's thing, or has the errand's recipient as the one who acted.
bool changes_roles(const std::string& matter, const std::string& clause) {
  if (phrase("errand.done_to_me").in(clause)) return true;
  if (phrase("errand.theirs").in(clause) && phrase("errand.mine").in(matter)) return true;
  const auto recipient = phrase("errand.recipient").find(matter);
  return recipient && contains(clause, (*recipient)["who"]) && !phrase("errand.recipient").in(clause);
}

/// "Bought the milk" leaves "buy milk and eggs" undone.
bool names_every_part(const std::string& matter, const std::vector<Statement>& said, Recency recency) {
  Strings heard;
  for (const Statement& each : said) {
    if (each.asks || phrase("errand.not_a_deed").in(each.text)) continue;
    for (std::string& word : words_of(each.text)) heard.push_back(std::move(word));
  }
  std::string list = phrase("errand.list_joint").replace(matter, ",");
  if (recency < Recency::last_turn) list = phrase("errand.purpose").replace(list, ",");
  const auto parts = clauses(list);
  return parts.size() < 2 || std::all_of(parts.begin(), parts.end(), [&](Span part) {
           const Strings words = words_besides("errand.any_doing", std::string(part.of(list)));
           return words.empty() || has(heard, words.back());
         });
}

/// "I called the bank, but nobody answered". A clause such as "I haven't fed the cat" is of another errand.
bool has_setback(const std::string& matter, const std::vector<Statement>& said) {
  const Strings own = words_of(matter);
  return std::any_of(said.begin(), said.end(), [&](const Statement& each) {
    if (!phrase("errand.setback").in(each.text)) return false;
    const auto undone = phrase("errand.undone").find(each.text);
    if (!undone) return true;
    const Strings rest = words_besides("errand.undone", each.text);
    const auto foreign = std::count_if(rest.begin(), rest.end(), [&](const std::string& w) { return !has(own, w); });
    return foreign == 0 || values_in("errand.doing", join(rest, " ")).empty();
  });
}

}  // namespace

bool says_done(const PersonContext& person, const Item& item, const std::vector<Statement>& said, Recency recency) {
  const std::string matter = fold(item.matter);
  const bool asked_today = person.zone().day(item.created_at) == person.today();
  if (any_says(said, "errand.long_past") || (asked_today && any_says(said, "errand.yesterday"))) return false;
  // After a clause about something or someone else, "it" and a missing subject stand for those.
  bool other_deed = false;
  bool other_doer = false;
  for (const auto& [clause, asks] : said) {
    const auto& forms = rules("errand.deed");
    std::optional<Match> form;
    for (auto each = forms.begin(); each != forms.end() && !form; ++each) form = each->find(clause);
    const bool theirs = other_doer && !phrase("errand.own_subject").in(clause);
    other_doer = other_doer || asks || phrase("errand.other_doer").in(clause);
    if (!form || asks || theirs || phrase("errand.not_a_deed").in(clause) || changes_roles(matter, clause)) continue;
    const Deed deed = compare_deed(matter, clause, (*form)["verb"], recency);
    if (deed.foreign || !(deed.own_verb || deed.any_verb)) {
      other_deed = other_deed || deed.foreign;
      continue;
    }
    const bool of_it = recency == Recency::just_sent ||
                       (recency == Recency::last_turn && (deed.own_verb || any_says(said, "errand.already")));
    if (deed.names_object ? names_every_part(matter, said, recency) : of_it && !other_deed)
      return !has_setback(matter, said);
  }
  return false;
}

bool says_called_off(const Item& item, const std::vector<Statement>& said, Recency recency) {
  if (any_says(said, "reply.keep_it") || any_says(said, "errand.ask_again")) return false;
  const Strings own = words_of(fold(item.matter));
  return std::any_of(said.begin(), said.end(), [&](const Statement& each) {
    if (each.asks) return false;
    if (recency >= Recency::last_turn && phrase("errand.never_mind").in(each.text)) return true;
    const auto& ways = rules("errand.call_off");
    return std::any_of(ways.begin(), ways.end(), [&](const Pattern& way) {
      const auto match = way.find(each.text);
      if (!match) return false;
      // "Cancel the dentist" may ask the agent to cancel the appointment, unless its reminder has just come up.
      if (!match->has("reminder") && recency < Recency::last_turn) return false;
      const Strings what =
          words_besides("errand.pointer", std::string((*match)["what"]) + " " + std::string((*match)["more"]));
      return what.empty() ? recency >= Recency::last_turns : all_among(what, own);
    });
  });
}

bool says_new_time(const Item& item, const std::vector<Statement>& said, Recency recency) {
  if (any_says(said, "errand.keep_time")) return false;
  const Strings own = words_of(fold(item.matter));
  // A time alone, beside a clause about something else, is the time of that.
  const bool nothing_else = std::all_of(said.begin(), said.end(), [&](const Statement& each) {
    return phrase("errand.reason").in(each.text) ||
           words_besides("errand.move_words", without_times(each.text)).empty();
  });
  return std::any_of(said.begin(), said.end(), [&](const Statement& each) {
    const std::string rest = without_times(each.text);
    const bool timed = rest != each.text || phrase("reply.not_now").in(rest);
    if (!timed || each.asks || phrase("text.greeting").is(each.text) || phrase("errand.not_a_move").in(rest))
      return false;
    const bool orders = phrase("errand.move").in(each.text);
    const Strings what = words_besides("errand.move_words", rest);
    const bool instead = recency >= Recency::last_turn && phrase("errand.instead").in(rest);
    if (!what.empty()) return (orders || instead) && all_among(what, own) && !phrase("errand.has_moved").in(rest);
    if (recency >= Recency::last_turn) return orders || instead || nothing_else;
    return recency == Recency::last_turns && orders && phrase("errand.the_reminder").in(rest);
  });
}

bool says_undone(const Item& item, const std::vector<Statement>& said) {
  const Strings own = words_of(fold(item.matter));
  return std::any_of(said.begin(), said.end(), [&](const Statement& each) {
    if (each.asks || !phrase("errand.undone").in(each.text)) return false;
    const Strings what = words_besides("errand.undone", each.text);
    return what.size() > 1 && all_among(what, own);
  });
}

}  // namespace kith::followup
