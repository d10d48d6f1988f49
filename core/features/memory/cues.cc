#include "core/features/memory/cues.h"

#include "core/features/memory/traits.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::memory {
namespace {

/// People are looked for only in this much of a note, since a note names its subject early and a long one may mention
/// anybody.
constexpr size_t kBytesReadForPeople = 400;

void add_aliases(Strings& cues, const std::string& relation, const Strings& name_terms) {
  cues.push_back(person_cue(relation));
  for (const auto& term : name_terms) {
    if (term == relation) continue;
    cues.insert(cues.end(), {person_cue(term), alias_cue(relation) + term, alias_cue(term) + relation});
  }
}

}  // namespace

Strings cues_of(const Entry& entry) {
  Strings cues;
  for (const auto& term : terms(phrase("recall.vague").replace(fold(entry.field("occasions")), " ")))
    cues.push_back(occasion_cue(term));

  const std::string about = phrase("recall.the_user").replace(fold(entry.field("about")), " ");
  for (const auto& term : terms(about)) cues.push_back(person_cue(term));
  // With a relation, the `about` field lists the names of that one person.
  if (const std::string stated = fold(entry.field("relation")); !stated.empty()) {
    for (const auto& relation : values_in("recall.relation", stated))
      add_aliases(cues, relation, terms(phrase("recall.relation").replace(about, " ")));
  }
  const std::string_view text = statement(entry.text).substr(0, kBytesReadForPeople);
  const std::string folded = fold(text);
  const std::string both = about + ", " + folded;
  if (!phrase("recall.relation").in(both)) return cues;
  for (const auto& relation : values_in("recall.relation", both)) cues.push_back(person_cue(relation));

  // An English name shows by its capital, and a Chinese one needs the simplified characters of the folded text.
  for (const std::string_view form : {text, std::string_view(folded)}) {
    for (const Pattern& rule : rules("recall.introduction")) {
      for (const Match& match : rule.find_all(form)) {
        if (const auto relation = value_of("recall.relation", fold(match["relation"])))
          add_aliases(cues, *relation, terms(phrase("recall.not_a_name").replace(fold(match["name"]), " ")));
      }
    }
  }
  return cues;
}

Strings relations_in(std::string_view folded) {
  if (!phrase("recall.relation").in(folded)) return {};
  return values_in("recall.relation", phrase("recall.others_relation").replace(std::string(folded), " "));
}

}  // namespace kith::memory
