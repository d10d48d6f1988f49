#include "core/features/followup/rules/task_answers.h"

#include <algorithm>

#include "core/features/followup/rules/referents.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

constexpr Hours kChoreDoneEarlyBy{3};

/// The content words that are left of the text without those of a section.
Strings words_besides(std::string_view section, std::string text) {
  return words_of(phrase("task.padding").replace(phrase(section).replace(std::move(text), " "), " "));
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

std::optional<Match> deed_in(const std::string& clause) {
  for (const Pattern& form : rules("task.deed")) {
    if (auto match = form.find(clause)) return match;
  }
  return std::nullopt;
}

/// What a clause of the form "I did such and such" has in common with a task.
struct Deed {
  /// It has the task's verb or one like it, or else one such as "sorted" that stands for any.
  bool own_verb = false, any_verb = false;
  bool names_object = false;
  /// It has a word that the task lacks: another verb, object or recipient.
  bool foreign = false;
};

Deed compare_deed(const std::string& matter, std::string clause, std::string_view verb, Recency recency) {
  const Strings own = words_of(matter);
  // An English task begins with its verb. In a Chinese one the verb may stand anywhere.
  const std::string own_verb = verb.empty() ? matter : own.empty() ? "" : own.front();
  const Strings doings = values_in("task.doing", own_verb);
  Deed deed;
  // A general verb such as "done" does not fit every task: "the report is done" does not say that it was sent.
  deed.any_verb = phrase("task.any_doing").in(clause);
  const bool only_made = has(doings, "send") && phrase("task.made").in(clause);
  const auto leave_out = [&](const char* section) {
    const auto match = recency >= Recency::last_turn ? phrase(section).find(clause) : std::nullopt;
    const Span span = match ? match->where("words") : Span{};
    if (!span.empty()) clause.replace(span.begin, span.end - span.begin, " ");
  };
  leave_out("task.circumstance");
  if (!phrase("task.addressed").in(matter)) leave_out("task.addressee");
  bool after_verb = false;
  for (const std::string& word : words_besides("task.any_doing", std::move(clause))) {
    const bool may_be_verb = verb.empty() || word == stem(verb);
    const bool same = word == own_verb || (has(own, word) && phrase("task.verb").is(word));
    if (may_be_verb && (same || any_among(values_in("task.doing", word), doings))) {
      deed.own_verb = after_verb = true;
    } else if (!after_verb || !phrase("task.complement").is(word)) {
      (has(own, word) && (verb.empty() || !may_be_verb) ? deed.names_object : deed.foreign) = true;
      after_verb = false;
    }
  }
  if (only_made && deed.names_object) deed.any_verb = false;
  return deed;
}

/// Whether the clause is about another person's thing, or says that the task's recipient acted and not the user.
bool changes_roles(const std::string& matter, const std::string& clause) {
  if (phrase("task.done_to_me").in(clause)) return true;
  if (phrase("task.theirs").in(clause) && phrase("task.mine").in(matter)) return true;
  const auto recipient = phrase("task.recipient").find(matter);
  return recipient && contains(clause, (*recipient)["who"]) && !phrase("task.recipient").in(clause);
}

/// "Bought the milk" leaves "buy milk and eggs" undone.
bool names_every_part(const std::string& matter, const std::vector<Statement>& said, Recency recency) {
  Strings heard;
  for (const Statement& each : said) {
    if (each.asks || phrase("task.not_a_deed").in(each.text)) continue;
    for (std::string& word : words_of(each.text)) heard.push_back(std::move(word));
  }
  std::string list = phrase("task.list_joint").replace(matter, ",");
  if (recency < Recency::last_turn) list = phrase("task.purpose").replace(list, ",");
  const auto parts = clauses(list);
  return parts.size() < 2 || std::all_of(parts.begin(), parts.end(), [&](Span part) {
           const Strings words = words_besides("task.any_doing", std::string(part.of(list)));
           return words.empty() || has(heard, words.back());
         });
}

/// "I called the bank, but nobody answered". A clause such as "I haven't fed the cat" is of another task.
bool has_setback(const std::string& matter, const std::vector<Statement>& said) {
  const Strings own = words_of(matter);
  return std::any_of(said.begin(), said.end(), [&](const Statement& each) {
    if (!phrase("task.setback").in(each.text)) return false;
    const auto undone = phrase("task.undone").find(each.text);
    if (!undone) return true;
    const Strings rest = words_besides("task.undone", each.text);
    const auto foreign = std::count_if(rest.begin(), rest.end(), [&](const std::string& w) { return !has(own, w); });
    return foreign == 0 || values_in("task.doing", join(rest, " ")).empty();
  });
}

/// "Move the party" is about the party, and not about the reminder to buy a cake for it.
bool names_only_its_occasion(const Item& item, const Strings& named, std::string_view clause) {
  const std::string matter = fold(item.matter);
  const auto occasion = phrase("task.for_occasion").find(matter);
  return occasion && !named.empty() && !phrase("task.names_reminder").in(clause) &&
         !any_among(named, words_of(matter.substr(0, occasion->span.begin)));
}

}  // namespace

bool says_done(const PersonContext& person, const Item& item, const std::vector<Statement>& said, Recency recency) {
  const std::string matter = fold(item.matter);
  const bool asked_today = person.zone().day(item.created_at) == person.today();
  if (any_says(said, "task.long_past") || (asked_today && any_says(said, "task.yesterday"))) return false;
  // "Took my pills", said in the morning, is not about the dose that is due in the evening.
  const bool far_ahead = item.sends == 0 && !item.repeats() && item.due_at > person.now + kChoreDoneEarlyBy;
  if (far_ahead && recency < Recency::last_turn && phrase("task.comes_round").in(matter)) return false;
  // After a clause about something or someone else, "it" and a missing subject stand for those.
  bool other_deed = false;
  bool other_doer = false;
  for (const auto& [clause, asks] : said) {
    const auto form = deed_in(clause);
    const bool theirs = other_doer && !phrase("task.own_subject").in(clause);
    other_doer = other_doer || asks || phrase("task.other_doer").in(clause);
    if (asks || phrase("task.not_a_deed").in(clause)) continue;
    // Somebody else's deed counts only where the user says that it was this very task, done in their place.
    const auto favour = phrase("task.favour").find(clause);
    const bool done_for_them =
        favour && says_done(person, item, {{std::string((*favour)["thing"]) + std::string((*favour)["deed"])}},
                            recency >= Recency::last_turn ? Recency::just_sent : recency);
    if (done_for_them) return !has_setback(matter, said);
    if (theirs || changes_roles(matter, clause)) continue;
    if (!form) continue;
    const Deed deed = compare_deed(matter, clause, (*form)["verb"], recency);
    if (deed.foreign || !(deed.own_verb || deed.any_verb)) {
      other_deed = other_deed || deed.foreign;
      continue;
    }
    const bool of_it = recency == Recency::just_sent ||
                       (recency == Recency::last_turn && (deed.own_verb || any_says(said, "task.already")));
    if (deed.names_object ? names_every_part(matter, said, recency) : of_it && !other_deed)
      return !has_setback(matter, said);
  }
  return false;
}

bool tells_end_unnamed(const Item& item, const std::vector<Statement>& said) {
  const std::string matter = fold(item.matter);
  if (any_says(said, "task.long_past") || any_says(said, "task.yesterday") || any_says(said, "reply.keep_it") ||
      any_says(said, "task.ask_again") || has_setback(matter, said))
    return false;
  for (const auto& [clause, asks] : said) {
    if (asks) return false;
    if (phrase("task.let_go").in(clause)) return true;
    if (phrase("task.unnamed_deed").is(clause) && !phrase("task.not_a_deed").in(clause)) return true;
    // After a clause about another action, "it" refers to the object of that action.
    if (phrase("reply.other_object").in(clause) && shared_terms(item.terms(), distinct_terms(clause)) < 2) return false;
  }
  return false;
}

bool tells_other_deed(const Item& item, const std::vector<Statement>& said) {
  return std::any_of(said.begin(), said.end(), [&](const Statement& each) {
    const auto form = deed_in(each.text);
    if (!form || phrase("task.unnamed_deed").is(each.text)) return false;
    const Deed deed = compare_deed(fold(item.matter), each.text, (*form)["verb"], Recency::last_turn);
    return deed.foreign && !(deed.names_object && (deed.own_verb || deed.any_verb));
  });
}

bool says_called_off(const Item& item, const std::vector<Statement>& said, Recency recency) {
  if (any_says(said, "reply.keep_it") || any_says(said, "task.ask_again")) return false;
  const Strings own = words_of(fold(item.matter));
  return std::any_of(said.begin(), said.end(), [&](const Statement& each) {
    if (each.asks) return false;
    if (recency >= Recency::last_turn && phrase("task.never_mind").in(each.text)) return true;
    if (const auto needless = recency >= Recency::last_turn ? phrase("task.needless").find(each.text) : std::nullopt) {
      const Strings what =
          words_besides("task.pointer", std::string((*needless)["what"]) + " " + std::string((*needless)["more"]));
      if (all_among(what, own) && find_times(each.text).empty()) return true;
    }
    const auto& ways = rules("task.call_off");
    return std::any_of(ways.begin(), ways.end(), [&](const Pattern& way) {
      const auto match = way.find(each.text);
      if (!match) return false;
      // "Cancel the dentist" may ask the agent to cancel the appointment, unless its reminder has just come up.
      if (!match->has("reminder") && recency < Recency::last_turn) return false;
      const Strings what =
          words_besides("task.pointer", std::string((*match)["what"]) + " " + std::string((*match)["more"]));
      return what.empty() ? recency >= Recency::last_turns : all_among(what, own);
    });
  });
}

std::optional<std::string> clause_with_new_time(const Item& item, const std::vector<Statement>& said, Recency recency,
                                                bool likely) {
  if (any_says(said, "task.keep_time")) return std::nullopt;
  const Strings own = words_of(fold(item.matter));
  // A bare time next to a clause about something else may belong to that clause.
  const bool nothing_else = std::all_of(said.begin(), said.end(), [&](const Statement& each) {
    return phrase("task.reason").in(each.text) || words_besides("task.move_words", without_times(each.text)).empty();
  });
  const auto found = std::find_if(said.rbegin(), said.rend(), [&](const Statement& each) {
    const std::string rest = without_times(each.text);
    const bool timed = rest != each.text || phrase("reply.not_now").in(rest);
    if (!timed || each.asks || phrase("text.greeting").is(each.text) || phrase("task.not_a_move").in(rest) ||
        phrase("task.refuses_time").in(each.text))
      return false;
    const bool orders = phrase("task.move").in(each.text);
    const Strings what = words_besides("task.move_words", rest);
    const bool just_named = recency >= Recency::last_turn;
    const bool instead = just_named && phrase("task.instead").in(rest);
    if (just_named && likely && phrase("task.moves_it").in(each.text)) return true;
    if (!all_among(what, own) || names_only_its_occasion(item, what, rest)) return false;
    if (!what.empty() && phrase("task.has_moved").in(rest)) return just_named && likely;
    if (!what.empty()) return orders || instead;
    if (just_named) return orders || instead || nothing_else || likely;
    return recency == Recency::last_turns && (orders || likely) && phrase("task.corrects").in(rest);
  });
  return found == said.rend() ? std::nullopt : std::optional(found->text);
}

bool tells_of_other_matter(const Item& item, const std::vector<Statement>& said, bool fresh) {
  const Strings own = words_of(fold(item.matter));
  bool found = false;
  for (const Statement& each : said) {
    const bool changes = phrase("answer.change").in(each.text);
    if (!changes && !phrase("answer.not_yet").in(each.text)) continue;
    const std::string rest = phrase("request.cue").replace(without_times(each.text), " ");
    const std::string matter = phrase("answer.change").replace(phrase("answer.not_yet").replace(rest, " "), " ");
    const Strings what = subject_of(matter);
    if (what.empty() || any_among(what, own) || phrase("answer.it").in(rest)) return false;
    const bool is_task =
        phrase("request.must").in(rest) || !values_in("task.doing", join(words_of(matter), " ")).empty();
    // Nothing can be late for a reminder that has not gone yet.
    if (fresh && !is_task && (changes || item.sends > 0)) return false;
    found = true;
  }
  return found;
}

bool may_ask_for_another(const Item& item, const std::vector<Statement>& said) {
  return std::any_of(said.begin(), said.end(), [&](const Statement& each) {
    const auto other = phrase("task.another_matter").find(each.text);
    if (!other || phrase("task.detains").in(each.text)) return false;
    const Strings what = subject_of(std::string((*other)["what"]) + " " + std::string((*other)["more"]));
    return !what.empty() && shared_terms(item.terms(), subject_of(each.text)) == 0;
  });
}

bool says_undone(const Item& item, const std::vector<Statement>& said) {
  const Strings own = words_of(fold(item.matter));
  return std::any_of(said.begin(), said.end(), [&](const Statement& each) {
    if (each.asks || !phrase("task.undone").in(each.text)) return false;
    const Strings what = words_besides("task.undone", each.text);
    return what.size() > 1 && all_among(what, own);
  });
}

}  // namespace kith::followup
