#include "core/features/followup/events/grounds.h"

#include <algorithm>

#include "core/features/followup/events/concern.h"
#include "core/features/followup/rules/referents.h"
#include "core/features/followup/rules/statements.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/person/hard_news.h"

namespace kith::followup {
namespace {

/// A longer clause is part of a story or an opinion, and reads badly when it is quoted back.
constexpr size_t kMostWordsQuoted = 16;
/// A message this short says nothing but its news.
constexpr size_t kMostWordsAlone = 8;

/// Whether a clause of the matter states, of the user or of someone close, something that the section names.
bool states_own(const Item& item, std::string_view section, bool needs_owner) {
  const std::string matter = fold(item.matter);
  const std::string words = own_words(fold(item.words));
  const bool of_someone_close = phrase("cue.relative").in(words) || phrase("plain.pet_care").in(words);
  const auto whole = statements_of(words);
  const auto said = statements_of(matter);
  return std::any_of(said.begin(), said.end(), [&](const Statement& each) {
    const auto named = phrase(section).find(each.text);
    if (!named || each.asks) return false;
    const std::string_view before = std::string_view(each.text).substr(0, named->span.begin);
    if (phrase("plain.denial").in(before) || phrase("plain.not_own").in(each.text)) return false;
    if (phrase("plain.third_person").in(before) && !of_someone_close) return false;
    // The stored matter has lost its question mark and its time words, so those are looked for in the whole message.
    const auto told = std::find_if(whole.begin(), whole.end(),
                                   [&](const Statement& clause) { return phrase(section).in(clause.text); });
    if (told == whole.end() || told->asks || phrase("plain.not_now").in(told->text)) return false;
    return !needs_owner || phrase("plain.owner").in(each.text) || words_of(before).size() <= 1;
  });
}

}  // namespace

bool is_plainly_named(const Item& item) {
  const std::string matter = fold(item.matter);
  const std::string words = fold(item.words);
  if (item.kind == Kind::sensitive_event && find_hard_news(Text(item.words))) return true;
  if (terms(matter).size() > kMostWordsQuoted || phrase("plain.unreal").in(words)) return false;
  // The Chinese for "mum has passed" is also "mum has left", so other words beside it have to show which is meant.
  if (phrase("plain.gone").in(words) && statements_of(words).size() > 1 && !phrase("plain.mourns").in(words))
    return false;
  switch (item.kind) {
    case Kind::sensitive_event: {
      const bool ahead = !phrase("plain.recounted").in(matter) &&
                         (item.event_at || (phrase("plain.coming").in(matter) && !phrase("concern.over").in(matter)));
      return !phrase("plain.over").in(words) &&
             ((ahead && states_own(item, "plain.occasion", true)) || states_own(item, "plain.trouble", true));
    }
    case Kind::watchful_state:
      return !phrase("plain.over").in(words) && !phrase("cue.joke").in(words) &&
             (states_own(item, "plain.state", false) || states_own(item, "plain.trouble", true));
    case Kind::parked_topic:
      return terms(words).size() <= kMostWordsQuoted && phrase("plain.put_off").in(words) &&
             phrase("cue.defer").in(words) && !phrase("plain.leave_taking").in(matter) &&
             !subject_of(phrase("plain.deferring").replace(matter, " ")).empty();
    case Kind::delegated_task: break;
  }
  return false;
}

std::optional<Kind> plainly_named_kind(const PersonContext& person, const Text& message) {
  if (find_hard_news(message)) return Kind::sensitive_event;
  const auto says = [&](const char* section) { return phrase(section).in(message.folded()); };
  const bool lasting_state = says("plain.state") && says("cue.lasting") && !says("cue.slight");
  const bool trouble = says("plain.trouble");
  if (!lasting_state && !trouble && !says("plain.occasion")) return std::nullopt;
  if (says("cue.defer") || says("cue.do_now") || says("cue.joke") || says("plain.routine")) return std::nullopt;
  const bool brief = terms(message.folded()).size() <= kMostWordsAlone;
  const Item event = read_concern(person, Kind::sensitive_event, message);
  if ((event.event_at > person.now || (trouble && (brief || !event.who.empty()))) && is_plainly_named(event))
    return event.kind;
  if (lasting_state && brief && is_plainly_named(read_concern(person, Kind::watchful_state, message)))
    return Kind::watchful_state;
  return std::nullopt;
}

bool is_plainly_promised(const Item& item) {
  const auto said = statements_of(fold(item.matter));
  return phrase("plain.promise").in(fold(item.promise)) &&
         std::any_of(said.begin(), said.end(), [](const Statement& each) {
           return !each.asks && !phrase("plain.leave_taking").in(each.text) && subject_of(each.text).size() > 1;
         });
}

}  // namespace kith::followup
