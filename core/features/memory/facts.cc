// The facts that the reading finds in a conversation, and those that it finds to be no longer true.
#include "core/base/utf8.h"
#include "core/features/memory/fact_checks.h"
#include "core/features/memory/note_changes.h"
#include "core/language/secrets.h"
#include "core/language/text.h"

namespace kith::memory {
namespace {

constexpr double kReadConfidence = 0.8;
constexpr size_t kOccasionsKept = 8;
/// One conversation seldom changes more, so a longer list is more likely a model's mistake.
constexpr size_t kMostRetiredByAReading = 6;
/// How much less a fact weighs if it is about someone else.
constexpr double kOtherPersonDiscount = 0.08;

enum class FactKind { name, health, life, person, goal, like, other };
constexpr auto names_of(FactKind /*unused*/) {
  return names("name", "health", "life", "person", "goal", "like", "other");
}

struct KindRule {
  Section section;
  Durability durability;
  double importance;
};

/// In the order of `FactKind`.
constexpr std::array<KindRule, 7> kKindRules{{{Section::identity, Durability::foundational, 1},
                                              {Section::identity, Durability::foundational, 0.98},
                                              {Section::identity, Durability::foundational, 0.92},
                                              {Section::identity, Durability::foundational, 0.92},
                                              {Section::semantic, Durability::project_stable, 0.85},
                                              {Section::semantic, Durability::project_stable, 0.75},
                                              {Section::semantic, Durability::project_stable, 0.6}}};

struct StatedFact {
  static constexpr std::string_view kType = "fact";
  std::string text;
  FactKind kind = FactKind::other;
  /// Whom it is about. All three are empty for the user.
  std::string name, relation;
  Strings nicknames;
  Strings occasions;
  std::string tag, until, replaces;
};
KITH_JSON(StatedFact, text, kind, name, relation, nicknames, occasions, tag, until, replaces)

struct EndedFact {
  static constexpr std::string_view kType = "fact_ended";
  std::string id;
};
KITH_JSON(EndedFact, id)

/// What the reading was shown, and what it has kept and retired so far in this transaction.
struct ReadingSoFar {
  explicit ReadingSoFar(Transaction& /*tx*/) {}
  std::shared_ptr<const ShownToReading> shown;
  Strings kept;
  std::set<std::string> retired;

  /// Null unless the note was shown, and one more may be retired.
  const StoredNote* note_to_retire(std::string_view id) const {
    const auto found = std::find_if(shown->notes.begin(), shown->notes.end(),
                                    [&](const StoredNote& note) { return public_id(note.id) == id; });
    return found == shown->notes.end() || retired.size() >= kMostRetiredByAReading ? nullptr : &*found;
  }

  bool already_holds(std::string_view text, const StoredNote* replaced) const {
    // A new wording of the very note that it replaces is a repeat only if nothing at all differs.
    if (replaced) return normal_form(replaced->text) == normal_form(text);
    return std::any_of(kept.begin(), kept.end(), [&](const std::string& each) { return adds_nothing(each, text); }) ||
           std::any_of(shown->notes.begin(), shown->notes.end(), [&](const StoredNote& note) {
             return !retired.contains(note.id) && adds_nothing(note.text, text);
           });
  }
};

ReadingSoFar& reading_so_far(Service& service, Transaction& tx) {
  auto& reading = tx.state<ReadingSoFar>();
  if (!reading.shown) reading.shown = service.shown_to(tx.person.id);
  return reading;
}

/// A fact about "my sister" gets her name and nicknames from the notes, if they know of just one sister.
Strings people_field(const StatedFact& fact, const ShownToReading& shown) {
  Strings about;
  const auto add = [&](const Strings& words) {
    for (const auto& word : words) {
      if (!trim(word).empty() && !has(about, trim(word))) about.emplace_back(trim(word));
    }
  };
  add({fact.name});
  add(fact.nicknames);
  std::map<std::string, Strings> known;
  for (const StoredNote& note : shown.notes) {
    const Strings its_names = names_in(note);
    const bool matches = fact.name.empty()
                             ? !fact.relation.empty() && fold(note.field("relation")) == fold(fact.relation)
                             : has(its_names, fact.name);
    if (matches && !its_names.empty() && public_id(note.id) != fact.replaces) known.emplace(its_names[0], its_names);
  }
  if (known.size() == 1) add(known.begin()->second);
  add({fact.relation});
  return about;
}

Entry entry_for(const StatedFact& fact, const ChangeSource& source, const ShownToReading& shown,
                PersonContext& person) {
  const KindRule& rule = kKindRules.at(static_cast<size_t>(fact.kind));
  Entry entry = new_entry(person.random.hex(kIdDigits), layer_of(rule.section), source.said_at,
                          redact(trim(one_line(fact.text))), "reading");
  // The user's own name says what they are called, and does not make the fact one about somebody else.
  const Strings about = fact.kind == FactKind::name && fact.relation.empty() ? Strings() : people_field(fact, shown);
  Strings occasions = fact.occasions;
  occasions.resize(std::min(occasions.size(), kOccasionsKept));
  entry.fields["kind"] = name(fact.kind);
  entry.fields["quote"] = note_quote(source.quote);
  if (!about.empty()) entry.fields["about"] = redact(write_list(about));
  if (!about.empty() && !trim(fact.relation).empty()) entry.fields["relation"] = redact(trim(fact.relation));
  if (!occasions.empty()) entry.fields["occasions"] = redact(write_list(occasions));
  // The companion greets the user on the date of a `birthday` note, so another person's must not have the tag.
  if (!fact.tag.empty() && (fact.tag != "birthday" || about.empty())) entry.fields["tags"] = write_list({fact.tag});
  if (const auto until = parse_day(fact.until); until && *until >= person.zone().day(source.said_at))
    entry.fields["valid_until"] = format_day(*until);
  entry.fields["durability"] = name(rule.durability);
  entry.fields["importance"] = decimal(rule.importance - (about.empty() ? 0 : kOtherPersonDiscount), 2);
  entry.fields["confidence"] = decimal(kReadConfidence, 2);
  return entry;
}

Result<Applied> keep_stated_fact(Service& service, Transaction& tx, const StatedFact& fact,
                                 const ChangeSource& source) {
  ReadingSoFar& reading = reading_so_far(service, tx);
  const std::string folded = fold(fact.text);
  if (tokens(folded).empty() || trim(folded).ends_with('?')) return invalid("the fact states nothing");
  if (is_imagined(source)) return invalid("the user only imagined it");
  if (!is_grounded(fact.text, source, *reading.shown)) return invalid("the user did not say it");

  const Entry entry = entry_for(fact, source, *reading.shown, tx.person);
  const StoredNote* old = reading.note_to_retire(fact.replaces);
  // In doubt, both notes stay.
  if (old && !may_replace(*old, entry, source)) old = nullptr;
  if (reading.already_holds(entry.text, old)) return Applied();
  reading.kept.push_back(entry.text);
  if (old) reading.retired.insert(old->id);
  const Section section = kKindRules.at(static_cast<size_t>(fact.kind)).section;
  return keep_note(
      service, tx,
      {entry.id, file_for(section, tx.person.zone().day(entry.time)), entry.text, entry.fields, old ? old->id : ""});
}

Result<Applied> end_fact(Service& service, Transaction& tx, const EndedFact& fact, const ChangeSource& source) {
  ReadingSoFar& reading = reading_so_far(service, tx);
  const StoredNote* note = reading.note_to_retire(fact.id);
  if (!note || is_imagined(source) || !may_end(*note, source))
    return invalid("the user did not say that this note is no longer true");
  if (!reading.retired.insert(note->id).second) return Applied();
  return revise_note(service, tx, {Revision::retire, note->id, note->text});
}

}  // namespace

void register_facts(Registry& registry, const SharedService& service) {
  registry.add_change<StatedFact>([service](Transaction& tx, const StatedFact& fact, const ChangeSource& source) {
    return keep_stated_fact(*service, tx, fact, source);
  });
  registry.add_change<EndedFact>([service](Transaction& tx, const EndedFact& fact, const ChangeSource& source) {
    return end_fact(*service, tx, fact, source);
  });
}

}  // namespace kith::memory
