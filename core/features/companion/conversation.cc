#include "core/features/companion/conversation.h"

#include "core/language/phrases.h"

namespace kith::companion {
namespace {

using Rank = ContextNote::Rank;

constexpr size_t kMoodsKept = 60;
constexpr size_t kWordsOfADisclosure = 40;
constexpr int kDaysOfAnAbsence = 3;
constexpr int kTurnsOfATransition = 3;
constexpr double kSharingChance = 0.1;
constexpr double kSurpriseChance = 0.25;
constexpr int kSharesADay = 2;

std::string percent(double share) { return decimal(share * 100, 0); }

std::string earlier_stage(const Companion& companion) {
  const auto stage = static_cast<Stage>(std::max(0, static_cast<int>(companion.bond.stage) - 1));
  return stage_text(companion.language(), name(stage) + ".manner");
}

void note_honesty(Companion& companion, std::string_view folded, Seconds notice_every) {
  PersonContext& person = companion.person;
  const bool notice_due =
      notice_every > 0s && (!companion.notice_at || person.now >= *companion.notice_at + notice_every);
  if (phrase("companion.asks_if_real").in(folded)) {
    person.note(Rank::outcome, "companion.note.honest");
  } else if (notice_due) {
    person.note(Rank::outcome, "companion.note.notice");
  }
  if (notice_due) companion.notice_at = person.now;
}

void note_closeness(Companion& companion, int days_away) {
  PersonContext& person = companion.person;
  const Bond& bond = companion.bond;
  if (days_away >= kDaysOfAnAbsence)
    person.note(Rank::manner, "companion.note.return", {{"text", companion.direction("return")}});
  if (bond.warmth < 1) {
    person.note(Rank::manner, "companion.note.cooling",
                {{"percent", percent(1 - bond.warmth)},
                 {"earlier", earlier_stage(companion)},
                 {"text", companion.direction("cooling")}});
  } else if (bond.blend(person.today()) < 1) {
    person.note(Rank::manner, "companion.note.blend",
                {{"percent", percent(0.75 * (1 - bond.blend(person.today())))}, {"earlier", earlier_stage(companion)}});
    if (companion.keepsakes().celebrated.try_emplace("stage:" + name(bond.stage), person.today()).second)
      person.note(Rank::manner, "companion.note.new_stage");
  }
  if (companion.romance)
    person.note(Rank::manner, "companion.note.romance",
                {{"text", stage_text(companion.language(), name(bond.stage) + ".romance")}});
  if (const Depth depth = depth_of(companion.growth()); depth != Depth::low)
    person.note(Rank::background, "companion.note.vocabulary." + name(depth));
  for (const auto& [dimension, value] : {std::pair{Dimension::verbosity, "terse"},
                                         {Dimension::verbosity, "verbose"},
                                         {Dimension::emoji, "none"},
                                         {Dimension::emoji, "heavy"}}) {
    if (companion.trait(dimension).is(value))
      person.note(Rank::background, std::string("companion.note.likes.") + value);
  }
}

void note_feeling(Companion& companion, std::string_view folded, Mood mood) {
  PersonContext& person = companion.person;
  if (!companion.chosen) {
    if (const auto next = companion.drift.follow(companion.persona, mood,
                                                 companion.profile.stressful_hour(person.zone().clock(person.now)))) {
      companion.persona = *next;
      companion.update_soul();
    }
    if (companion.drift.turns_since_switch < kTurnsOfATransition)
      person.note(Rank::manner, "companion.note.transition");
  }
  const auto lingering = lingering_mood(companion.moods, person.now);
  if (mood != Mood::neutral && mood <= Mood::happy) {
    person.note(Rank::manner, "companion.note.mood." + name(mood));
  } else if (lingering) {
    person.note(Rank::manner, "companion.note.lingering");
  }
  companion.conflict.follow(folded, (is_low(mood) && mood != Mood::angry) || lingering);
  const auto phase = companion.conflict.phase;
  if (phase == Conflict::Phase::none) return;
  person.note(Rank::manner, "companion.note.conflict." + name(phase));
  if (phase == Conflict::Phase::hurt || phase == Conflict::Phase::repair) {
    companion.keepsakes().firsts.try_emplace(phase == Conflict::Phase::hurt ? "firstConflict" : "firstResolution",
                                             person.today());
  }
}

void note_shared_past(Companion& companion, std::string_view folded, bool opening) {
  PersonContext& person = companion.person;
  Keepsakes& keepsakes = companion.keepsakes();
  if (const auto occasion = companion.occasion()) {
    keepsakes.celebrated[occasion->key] = person.today();
    person.note(Rank::thread, "companion.note.occasion", {{"text", occasion->sentence}});
    Strings gifts;
    for (const Memory& memory : keepsakes.memories) {
      if (memory.kind == MemoryKind::gift) gifts.push_back(memory.text);
    }
    if (occasion->with_gifts && !gifts.empty())
      person.note(Rank::thread, "companion.note.gifts", {{"words", quote(join(gifts, "; "), 200)}});
  } else if (const Memory* memory = keepsakes.recall(folded, opening, person.today())) {
    person.note(Rank::manner, "companion.note.recall." + name(memory->kind), {{"words", quote(memory->text, 160)}});
  }
}

/// At most one flourish a turn.
void roll_flourish(Companion& companion, std::string_view folded, bool deep) {
  PersonContext& person = companion.person;
  const auto phase = companion.conflict.phase;
  if (phase != Conflict::Phase::none && phase != Conflict::Phase::closer) return;
  const bool moment = deep || phase == Conflict::Phase::closer || phrase("companion.weather").in(folded);
  const bool rested =
      person.today() - companion.keepsakes().celebrated.emplace("surprise:last", LocalDay()).first->second >= Days(7);
  if (person.random.chance(
          mechanic_chance(companion.persona, companion.bond.stage, companion.growth(), companion.bond.warmth))) {
    if (!companion.direction("mechanic").empty())
      person.note(Rank::manner, "companion.note.mechanic", {{"text", companion.direction("mechanic")}});
  } else if (moment && rested && person.random.chance(kSurpriseChance)) {
    companion.keepsakes().celebrated["surprise:last"] = person.today();
    person.note(Rank::manner, "companion.note.surprise");
  } else if (person.random.chance(kSharingChance) && person.take_allowance("companion.shares", kSharesADay)) {
    person.note(Rank::background, "companion.note.share",
                {{"text", companion.direction("sharing." + name(depth_of(companion.growth())))}});
  }
}

}  // namespace

std::string persona_block(const Companion& companion) {
  const Language language = companion.language();
  return say(language, "companion.block",
             {{"name", companion.direction("name")},
              {"voice", companion.direction("voice")},
              {"comfort", companion.direction("comfort")},
              {"conflict", companion.direction("conflict")},
              {"surprise", companion.direction("surprise")},
              {"stage", stage_text(language, name(companion.bond.stage))}});
}

std::string wording_voice(const Companion& companion) {
  if (companion.person.in_crisis()) return {};
  return companion.person.say("companion.voice", {{"voice", companion.direction("voice")}});
}

void converse(Companion& companion, const Text& message, Gravity gravity, Seconds notice_every) {
  PersonContext& person = companion.person;
  const std::string& folded = message.folded();
  Mood mood = person.presence.crisis_at == person.now ? Mood::sad : read_mood(folded);
  if (gravity == Gravity::trouble && mood == Mood::neutral) mood = Mood::sad;
  const bool deep = gravity != Gravity::light || (is_low(mood) && tokens(folded).size() >= kWordsOfADisclosure);
  const int days_away = companion.bond.days_away(person.today());
  companion.bond.interact(companion.persona, person.today(), companion.profile.sessions_a_week(), deep);
  const bool opening = companion.profile.observe(person, message, mood, deep);
  companion.bond.conversations += opening ? 1 : 0;
  if (deep) companion.keepsakes().firsts.try_emplace("firstPersonalShare", person.today());

  note_honesty(companion, folded, notice_every);
  if (person.in_crisis()) {
    companion.conflict.phase = Conflict::Phase::none;
    person.note(Rank::outcome, "companion.note.after_crisis");
  } else {
    note_feeling(companion, folded, mood);
    note_closeness(companion, days_away);
    if (!is_low(mood)) note_shared_past(companion, folded, opening);
    if (!is_low(mood) || deep) roll_flourish(companion, folded, deep);
  }
  companion.tally(mood);
  if (mood != Mood::neutral && mood <= Mood::happy)
    companion.moods.push_back({person.now, mood, companion.bond.warmth});
  if (companion.moods.size() > kMoodsKept) companion.moods.erase(companion.moods.begin());
}

}  // namespace kith::companion
