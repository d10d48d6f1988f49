#include "core/features/companion/state.h"

#include "core/base/marked_block.h"
#include "core/language/phrases.h"
#include "core/person/boundaries.h"

namespace kith::companion {
namespace {

constexpr store::Document<State> kState{"companion"};
constexpr store::Document<Keepsakes> kKeepsakes{"companion.keepsakes"};
constexpr store::Document<std::vector<DayTally>> kHistory{"companion.history"};

constexpr Days kBetweenSurprises{10};
constexpr std::string_view kLastSurprise = "surprise:last";
constexpr size_t kMemoriesRaised = 4;

Strings with_topics(const Companion& companion, Strings said, int Interest::*count) {
  for (const auto& topic : companion.profile.topics_with(count, companion.person.today())) {
    std::string shown = topic_name(companion.person, topic);
    if (may_raise(companion.person, shown)) said.push_back(std::move(shown));
  }
  return said;
}

MarkedBlock soul_block(const Path& workspace) { return {workspace / "SOUL.md", "companion"}; }

}  // namespace

Companion::Companion(Transaction& tx) : State(tx.person.load(kState)), tx(tx), person(tx.person) {
  if (enabled) bond.advance(person.today());
}

void Companion::save() {
  person.save(kState, static_cast<const State&>(*this));
  if (keepsakes_) person.save(kKeepsakes, *keepsakes_);
}

const Persona& Companion::active() const {
  if (!active_ || active_->id() != persona) active_ = personas().find_or_default(persona);
  return *active_;
}

Keepsakes& Companion::keepsakes() const {
  if (!keepsakes_) {
    keepsakes_ = person.load(kKeepsakes);
    if (enabled) sync_stories(tx, *keepsakes_);
  }
  return *keepsakes_;
}

std::optional<Occasion> Companion::occasion() const {
  return keepsakes().occasion(person, bond, romance, birthday_of(tx, keepsakes()));
}

Strings Companion::memories_to_raise(MemoryKind kind) const {
  Strings texts;
  const auto& all = keepsakes().memories;
  for (auto memory = all.rbegin(); memory != all.rend() && texts.size() < kMemoriesRaised; ++memory) {
    if (memory->kind == kind && may_raise(person, memory->text)) texts.push_back(memory->text);
  }
  return texts;
}

Strings Companion::stresses() const {
  return with_topics(*this, memories_to_raise(MemoryKind::stress), &Interest::when_low);
}

Strings Companion::comforts() const {
  return with_topics(*this, memories_to_raise(MemoryKind::comfort), &Interest::when_happy);
}

Strings Companion::tastes() const {
  Strings sentences;
  for (const auto& [dimension, value] : {std::pair{Dimension::verbosity, "terse"},
                                         {Dimension::verbosity, "verbose"},
                                         {Dimension::emoji, "none"},
                                         {Dimension::emoji, "heavy"},
                                         {Dimension::humor, "earnest"}}) {
    if (trait(dimension).is(value)) sentences.push_back(person.say(std::string("companion.note.likes.") + value));
  }
  if (profile.openness().is("reserved")) sentences.push_back(person.say("companion.note.likes.reserved"));
  if (profile.initiative().is("follows")) sentences.push_back(person.say("companion.note.likes.follows"));
  return sentences;
}

bool Companion::may_surprise() const {
  const auto& celebrated = keepsakes().celebrated;
  const auto last = celebrated.find(std::string(kLastSurprise));
  return last == celebrated.end() || person.today() - last->second >= kBetweenSurprises;
}

void Companion::record_surprise() { keepsakes().celebrated[std::string(kLastSurprise)] = person.today(); }

std::vector<DayTally> Companion::history() const {
  auto kept = person.load(kHistory);
  if (latest.messages > 0) kept.push_back(latest);
  const LocalDay first = person.today() - kHistorySpan + Days(1);
  const auto rhythm = profile.sessions_a_week();
  std::vector<DayTally> days;
  for (size_t i = 0; i < kept.size(); ++i) {
    if (kept[i].day >= first) days.push_back(kept[i]);
    // Days without a message are not stored. Their warmth is worked out from the last day that had one.
    const Bond left{.last_day = kept[i].day, .warmth = kept[i].warmth};
    const LocalDay back = i + 1 < kept.size() ? kept[i + 1].day : person.today() + Days(1);
    for (LocalDay day = std::max(first, kept[i].day + Days(1)); day < back; day += Days(1))
      days.push_back({.day = day, .warmth = left.warmth_on(day, rhythm)});
  }
  return days;
}

void Companion::tally(Mood mood) {
  if (latest.messages > 0 && latest.day < person.today()) {
    auto kept = person.load(kHistory);
    std::erase_if(kept, [&](const DayTally& each) { return each.day <= latest.day - kHistorySpan; });
    kept.push_back(std::exchange(latest, {}));
    person.save(kHistory, kept);
  }
  // After a flight westwards it may be yesterday again, and the days have to stay in order.
  latest.day = std::max(latest.day, person.today());
  ++latest.messages;
  latest.low += is_low(mood) ? 1 : 0;
  latest.happy += mood == Mood::happy ? 1 : 0;
  latest.warmth = bond.warmth;
}

void Companion::turn_on() {
  enabled = true;
  if (seed != 0) return;
  seed = person.random.next() | 1;
  bond.first_day = bond.last_day = bond.stage_since = person.today();
}

Result<> Companion::choose(std::string_view wanted) {
  if (phrase("companion.automatic").is(fold(wanted))) {
    chosen = false;
    return {};
  }
  return personas().find(wanted).map([&](const auto& found) {
    persona = found->id();
    chosen = true;
  });
}

void Companion::update_soul() {
  if (!person.is_owner()) return;
  const std::string text = enabled && in_soul ? person.say("companion.soul", {{"name", direction("name")}}) : "";
  person.effects.emplace_back([workspace = person.workspace(), text] {
    text.empty() ? remove_soul_block(workspace) : soul_block(workspace).write(text);
  });
}

void remove_soul_block(const Path& workspace) { soul_block(workspace).remove(); }

}  // namespace kith::companion
