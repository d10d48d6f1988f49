#include "core/features/companion/conversation.h"

#include "core/language/phrases.h"
#include "core/outreach/compose.h"
#include "core/person/hard_spell.h"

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
constexpr double kNoticeableCooling = 0.05;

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

void note_return(const Companion& companion, bool low) {
  PersonContext& person = companion.person;
  // A persona's welcome may be loud, which would jar with someone who comes back unhappy.
  if (low) return person.note(Rank::manner, "companion.note.return_low");
  person.note(Rank::manner, "companion.note.return", {{"text", companion.direction("return")}});
  const Strings& examples = companion.active().lines(companion.language(), "welcome");
  if (!examples.empty())
    person.note(Rank::manner, "companion.note.welcome", {{"text", examples[person.random.below(examples.size())]}});
}

/// Adds the notes on the user's tastes, which apply whatever their mood is.
void note_tastes(const Companion& companion, std::string_view folded, bool low) {
  PersonContext& person = companion.person;
  if (!companion.nickname.empty())
    person.note(Rank::manner, "companion.note.nickname", {{"words", quote(companion.nickname, 40)}});
  if (!companion.romance && phrase("companion.asks_romance").in(folded))
    person.note(Rank::outcome, companion.minor ? "companion.note.romance_minor" : "companion.note.romance_how");
  if (const Strings comforts = low ? companion.comforts() : Strings(); !comforts.empty())
    person.note(Rank::background, "companion.note.comforts", {{"words", quote(join(comforts, "; "), 160)}});
  for (auto& taste : companion.tastes()) person.notes.push_back({Rank::background, std::move(taste)});
}

void offer_persona(Companion& companion, std::string_view folded) {
  const auto wanted = companion.persona_signs.follow(folded, companion.person.today());
  if (!wanted || companion.chosen) return;
  companion.person.note(Rank::manner, "companion.note.offer_persona",
                        {{"name", companion.personas().find_or_default(*wanted)->text(companion.language(), "name")}});
}

void note_closeness(Companion& companion, bool low) {
  PersonContext& person = companion.person;
  const Bond& bond = companion.bond;
  if (1 - bond.warmth >= kNoticeableCooling) {
    person.note(Rank::manner, "companion.note.cooling",
                {{"percent", percent(1 - bond.warmth)},
                 {"earlier", earlier_stage(companion)},
                 {"text", companion.direction("cooling")}});
  } else if (bond.blend(person.today()) < 1) {
    person.note(Rank::manner, "companion.note.blend",
                {{"percent", percent(0.75 * (1 - bond.blend(person.today())))}, {"earlier", earlier_stage(companion)}});
    if (!low && companion.keepsakes().celebrated.try_emplace("stage:" + name(bond.stage), person.today()).second)
      person.note(Rank::manner, "companion.note.new_stage");
  }
  if (companion.romance && !low)
    person.note(Rank::manner, "companion.note.romance",
                {{"text", stage_text(companion.language(), name(bond.stage) + ".romance")}});
  if (const Depth depth = depth_of(companion.growth()); depth != Depth::low)
    person.note(Rank::background, "companion.note.vocabulary." + name(depth));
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
    const Strings gifts = companion.memories_to_raise(MemoryKind::gift);
    if (occasion->with_gifts && !gifts.empty())
      person.note(Rank::thread, "companion.note.gifts", {{"words", quote(join(gifts, "; "), 200)}});
  } else if (const Memory* memory = keepsakes.recall(person, folded, opening)) {
    person.note(Rank::manner, "companion.note.recall." + name(memory->kind), {{"words", quote(memory->text, 160)}});
  }
}

/// Asks for at most one of the persona's special moment, a surprise, or something of its own.
void maybe_add_extra(Companion& companion, std::string_view folded, bool deep) {
  PersonContext& person = companion.person;
  const auto phase = companion.conflict.phase;
  if (phase != Conflict::Phase::none && phase != Conflict::Phase::closer) return;
  const bool moment = deep || phase == Conflict::Phase::closer || phrase("companion.weather").in(folded);
  if (person.random.chance(
          mechanic_chance(companion.persona, companion.bond.stage, companion.growth(), companion.bond.warmth))) {
    if (!companion.direction("mechanic").empty())
      person.note(Rank::manner, "companion.note.mechanic", {{"text", companion.direction("mechanic")}});
  } else if (moment && companion.may_surprise() && person.random.chance(kSurpriseChance)) {
    companion.record_surprise();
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
  // The notes of one turn must agree, so a low user gets none that asks for cheer, play or a celebration.
  const bool hard_time = outreach::needs_gentleness(person);
  const bool low =
      hard_time || is_low(mood) || (mood != Mood::happy && lingering_mood(companion.moods, person.now) == Mood::sad);
  if (hard_time) {
    companion.conflict.phase = Conflict::Phase::none;
    // A hard spell has a note of its own in every turn, to which the companion only adds.
    person.note(Rank::outcome, person.in_crisis()      ? "companion.note.after_crisis"
                               : in_hard_spell(person) ? "companion.note.no_grievance"
                                                       : "companion.note.hard_spell");
  } else {
    note_feeling(companion, folded, mood);
    note_closeness(companion, low);
  }
  if (!person.in_crisis()) {
    if (days_away >= kDaysOfAnAbsence) note_return(companion, low);
    note_tastes(companion, folded, low);
  }
  if (!low) {
    note_shared_past(companion, folded, opening);
    offer_persona(companion, folded);
    maybe_add_extra(companion, folded, deep);
  }
  companion.tally(mood);
  if (mood != Mood::neutral && mood <= Mood::happy)
    companion.moods.push_back({person.now, mood, companion.bond.warmth});
  if (companion.moods.size() > kMoodsKept) companion.moods.erase(companion.moods.begin());
}

}  // namespace kith::companion
