#pragma once

#include <map>

#include "core/base/names.h"
#include "core/base/strings.h"
#include "core/language/text.h"

// What a note says, and of whom, as far as is needed to tell whether a later note makes it untrue.
namespace kith::memory {

/// The classes of `memory.cue`.
enum class Cue {
  none,
  idiom,
  still,
  wish,
  past,
  over,
  end,
  deny,
  once,
  also,
  change,
  begin,
  now,
  only,
  habit,
  likes,
  prefers,
  pending,
  turn
};
constexpr auto names_of(Cue /*unused*/) {
  return names("none", "idiom", "still", "wish", "past", "over", "end", "deny", "once", "also", "change", "begin",
               "now", "only", "habit", "likes", "prefers", "pending", "turn");
}

/// An English word, a Chinese character or a mark.
struct Word {
  Span span;
  std::string stem;
  Cue cue = Cue::none;
  /// It is neither a cue nor a mere word of grammar.
  bool content = false;
  /// It stands where the note denies or ends something.
  bool negated = false;
  bool han = false;
  Strings kinds, topics;
};

/// What a denial or an ending covers, as positions in `ParsedNote::words`.
struct Scope {
  Cue cue;
  std::vector<size_t> content;
};

/// Such as "Leeds" for the kind `position`, or "engaged" for the state `couple`.
struct Mention {
  std::string name, value;
  /// For a kind, the last part of its section's name; for a state, empty.
  std::string_view sort;
  bool negated = false;
  /// It lies in the words that name the subject: "my puppy chews shoes" also says that the user has a pet.
  bool in_subject = false;
};

struct ParsedNote {
  /// Folded, and without the user's own name for themselves.
  std::string text;
  /// Who said it, in a line of dialogue, and whom it is about. Both are empty for the user.
  std::string speaker, subject;
  /// The stems of the words before its verb, and whether that verb is one that is said of people.
  Strings opening;
  bool opens_with_person = false;
  /// The opening words show whom it is about: they are "I", or end at a verb that is known.
  bool has_clear_opening = false;
  std::vector<Word> words;
  std::vector<Scope> scopes;
  std::vector<Mention> kinds, states;
  /// Things of which a person has one, such as a home, with the positions of the value's words.
  std::map<std::string, std::vector<size_t>> attributes;
  Strings topics;
  bool vital = false;

  bool has_cue(Cue cue) const;
};

ParsedNote parse_note(std::string_view text);

}  // namespace kith::memory
