#include "core/features/memory/fact_checks.h"

#include "core/features/memory/comparison.h"
#include "core/language/own_words.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/person/subject.h"

namespace kith::memory {
namespace {

using WordSet = std::set<std::string>;

/// The least share of a fact's words that the user has to have used.
constexpr double kGroundedShare = 0.5;

/// Stems and single Chinese characters. Pairs of characters would not survive a model's rewording.
WordSet telling_words(std::string_view text) {
  const std::string folded = phrase("words.filler").replace(fold(text), " ");
  WordSet words;
  for (const auto token : tokens(folded)) {
    if (is_single_han(token) || !terms(token).empty())
      words.insert(is_single_han(token) ? std::string(token) : stem(token));
  }
  return words;
}

/// The same without the words that any note may use to frame a fact, such as "works as".
WordSet stated_words(std::string_view text) {
  return telling_words(phrase("memory.fact.framing").replace(fold(text), " "));
}

size_t count_shared(const WordSet& words, const WordSet& others) {
  return static_cast<size_t>(std::count_if(words.begin(), words.end(), [&](const std::string& word) {
    // Folding drops the apostrophe of "Chris's", which leaves a letter that the stemmer does not always remove.
    return others.contains(word) || others.contains(word + "s") ||
           (word.ends_with('s') && others.contains(word.substr(0, word.size() - 1)));
  }));
}

std::string searchable_text(const Entry& note) {
  return note.text + " , " + std::string(note.field("about")) + " , " + std::string(note.field("occasions"));
}

/// What a note is about apart from the person: its words and its occasions.
Strings matter_terms(const Entry& note, const Entry& other) {
  Strings found = distinct_terms(fold(note.text + " , " + std::string(note.field("occasions"))));
  const Strings people =
      distinct_terms(fold(std::string(note.field("about")) + " , " + std::string(other.field("about"))));
  std::erase_if(found, [&](const std::string& term) {
    return has(people, term) || (term.ends_with('s') && has(people, term.substr(0, term.size() - 1)));
  });
  return found;
}

bool is_about_the_user(const Entry& note) {
  return note.list("about").empty() && (!note.field("kind").empty() || parse_note(note.text).subject.empty());
}

bool is_same_person(const Entry& old, const Entry& next, const ChangeSource& source) {
  const Strings old_names = names_in(old);
  const Strings new_names = names_in(next);
  if (!old_names.empty() && !new_names.empty()) {
    if (speaks_of(join(old_names, " , "), new_names)) return true;
    // Two sisters share a relation. Only a corrected name, or a new partner, is one role under two names.
    return !old.field("relation").empty() && fold(old.field("relation")) == fold(next.field("relation")) &&
           phrase("memory.fact.renames").in(source.message);
  }
  if (is_about_the_user(old) && is_about_the_user(next))
    return !old.field("kind").empty() ||
           compare_people(parse_note(old.text), parse_note(next.text)) != People::different;
  return speaks_of(old.text + " , " + std::string(old.field("about")), next.list("about")) ||
         (is_about_the_user(next) && speaks_of(next.text, old.list("about")));
}

bool is_same_matter(const Entry& old, const Entry& next) {
  // Who someone is, or what they are called, is itself the matter.
  if (old.field("kind") == next.field("kind") && (old.field("kind") == "name" || old.field("kind") == "person"))
    return true;
  return shared_terms(matter_terms(old, next), matter_terms(next, old)) > 0 ||
         (next.list("about").empty() &&
          compare_notes(parse_note(old.text), parse_note(next.text)).likeness >= Likeness::kind);
}

bool says_it_changed(const ChangeSource& source) { return phrase("memory.fact.changed").in(source.message); }

}  // namespace

bool is_imagined(const ChangeSource& source) {
  const std::string& message = source.message;
  const std::string quoted = fold(source.quote);
  const size_t begin = message.find(trim(quoted));
  const size_t end = begin == std::string::npos ? message.size() : begin + trim(quoted).size();
  if (phrase("memory.fact.acted").in(std::string_view(message).substr(0, end))) return true;
  const auto all = sentences(message);
  return std::any_of(all.begin(), all.end(), [&](Span sentence) {
    if (begin != std::string::npos && !sentence.overlaps({begin, end})) return false;
    const auto supposed = phrase("memory.fact.supposed").find(sentence.of(message));
    return supposed && sentence.begin + supposed->span.begin < end;
  });
}

bool is_grounded(std::string_view text, const ChangeSource& source, const ShownToReading& shown) {
  const WordSet in_message = telling_words(source.message);
  WordSet known = in_message;
  for (const auto line : split(shown.words, '\n')) known.merge(telling_words(own_words(fold(line))));
  for (const StoredNote& note : shown.notes)
    known.merge(telling_words(note.text + " " + std::string(note.field("about"))));

  WordSet stated = stated_words(text);
  if (stated.empty()) stated = telling_words(text);
  if (count_shared(stated, in_message) == 0) return false;
  if (static_cast<double>(count_shared(stated, known)) < kGroundedShare * static_cast<double>(stated.size()))
    return false;
  const auto proper_nouns = phrase("memory.fact.proper_noun").find_all(text);
  return std::all_of(proper_nouns.begin(), proper_nouns.end(), [&](const Match& noun) {
    const WordSet words = stated_words(noun["name"]);
    return count_shared(words, known) == words.size();
  });
}

bool adds_nothing(std::string_view old_text, std::string_view new_text) {
  if (normal_form(old_text) == normal_form(new_text)) return true;
  if (telling_words(old_text) != telling_words(new_text) || contains(old_text, "+") || contains(new_text, "+"))
    return false;
  const ParsedNote old = parse_note(old_text);
  const ParsedNote next = parse_note(new_text);
  const Comparison comparison = compare_notes(old, next);
  return comparison.newer_repeated >= 1 && !comparison.clash && old.subject == next.subject &&
         compare_people(old, next) == People::same;
}

bool may_replace(const Entry& old, const Entry& next, const ChangeSource& source) {
  if (old.time > source.said_at || !is_same_person(old, next, source) || !is_same_matter(old, next)) return false;
  // A second allergy or medicine does not end the first, unless the user says so or the new note repeats it.
  const bool about_health = old.field("kind") == "health" || parse_note(old.text).vital;
  const WordSet old_words = stated_words(old.text);
  return !about_health || says_it_changed(source) ||
         count_shared(old_words, telling_words(next.text)) == old_words.size();
}

bool may_end(const Entry& note, const ChangeSource& source) {
  if (note.time > source.said_at || !says_it_changed(source)) return false;
  const ParsedNote old = parse_note(note.text);
  const ParsedNote said = parse_note(source.quote);
  // "My brother quit smoking" does not end the user's own habit.
  if (!said.subject.empty() && !speaks_of(searchable_text(note), {said.subject})) return false;
  if (old.vital) return count_shared(stated_words(note.text), telling_words(source.message)) > 0;
  return shared_terms(distinct_terms(fold(searchable_text(note))), distinct_terms(source.message)) > 0 ||
         compare_notes(old, said).likeness >= Likeness::character;
}

Strings names_in(const Entry& note) {
  Strings found = note.list("about");
  std::erase(found, note.field("relation"));
  return found;
}

}  // namespace kith::memory
