#include "core/app/reading/turns.h"
#include "core/app/services.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/person/hard_news.h"
#include "core/person/hard_spell.h"
#include "core/person/subject.h"

namespace kith {
namespace {

constexpr size_t kMostHardSpells = 4;
constexpr size_t kLongestCause = 80;
constexpr size_t kLongestSpellSubject = 40;
constexpr size_t kMostSpellSubjects = 12;

/// How hard something has hit the user, or that they are over it.
enum class MoodLevel { setback, blow, grief, better };
constexpr auto names_of(MoodLevel /*unused*/) { return names("setback", "blow", "grief", "better"); }

Days spell_length(MoodLevel level) { return Days(level == MoodLevel::grief ? 21 : level == MoodLevel::blow ? 8 : 2); }

struct ChangeMood {
  static constexpr std::string_view kType = "mood";
  MoodLevel level = MoodLevel::setback;
  /// The names of whom or what it hurts to be reminded of.
  Strings about;
};
KITH_JSON(ChangeMood, level, about)

struct RestoreSpells {
  static constexpr std::string_view kType = "mood_restore";
  std::vector<HardSpell> spells;
};
KITH_JSON(RestoreSpells, spells)

Applied put_spells(PersonContext& person, const std::vector<HardSpell>& spells) {
  const RestoreSpells undo{current_hard_spells(person)};
  if (Json(undo.spells) == Json(spells)) return {};
  person.save(kHardSpells, spells);
  Instant until = person.now;
  for (const HardSpell& spell : spells) until = std::max(until, spell.until);
  return {.subject = "mood",
          .summary = until > person.now ? person.say("spell.began", {{"when", person.say_time(until)}})
                                        : person.say("spell.ended"),
          .undo = undo};
}

Result<Applied> end_spells(PersonContext& person, const ChangeSource& source) {
  auto spells = current_hard_spells(person);
  const bool says_so = source.reader != Reader::reading || phrase("hard_news.recovering").in(source.message);
  // The reading may also take back a spell that the rules began from this very message. Later news stands.
  std::erase_if(spells, [&](const HardSpell& spell) {
    return source.reader == Reader::reading && spell.turn == source.turn
               ? phrase("cue.fiction").in(source.message) || phrase("cue.joke").in(source.message)
               : says_so && spell.turn <= source.turn;
  });
  return put_spells(person, spells);
}

Result<Applied> change_mood(Transaction& tx, const ChangeMood& change, const ChangeSource& source) {
  PersonContext& person = tx.person;
  if (change.level == MoodLevel::better) return end_spells(person, source);
  HardSpell spell{source.said_at, source.said_at + spell_length(change.level), source.turn,
                  shorten(one_line(redact(source.quote)), kLongestCause)};
  for (const std::string& each : change.about) {
    if (!phrase("subject.not_a_name").in(fold(each)))
      spell.wound.push_back(shorten(one_line(redact(each)), kLongestSpellSubject));
  }
  if (source.reader == Reader::reading) {
    const bool grounded = std::any_of(spell.wound.begin(), spell.wound.end(),
                                      [&](const std::string& each) { return is_grounded_name(each, source.message); });
    const bool sounds_hard = phrase("concern.topic").in(source.message) || phrase("concern.state").in(source.message);
    if ((!grounded && !sounds_hard) || phrase("hard_news.fiction").in(source.message))
      return invalid("the message tells of nothing hard in their own life");
    if (!grounded) {
      const std::string said = reading::recent_conversation(person);
      std::erase_if(spell.wound, [&](const std::string& each) { return !is_grounded_name(each, said); });
    }
  }
  if (spell.until <= person.now) return Applied{};

  auto spells = current_hard_spells(person);
  const auto known = std::find_if(spells.begin(), spells.end(), [&](const HardSpell& each) {
    return each.turn == spell.turn || speaks_of(join(spell.wound, ", "), each.wound);
  });
  if (known == spells.end()) {
    if (spells.size() == kMostHardSpells) {
      spells.erase(std::min_element(spells.begin(), spells.end(),
                                    [](const HardSpell& a, const HardSpell& b) { return a.until < b.until; }));
    }
    spells.push_back(spell);
    return put_spells(person, spells);
  }
  known->until = std::max(known->until, spell.until);
  known->turn = std::max(known->turn, spell.turn);
  for (const std::string& each : spell.wound) {
    if (!has(known->wound, each) && known->wound.size() < kMostSpellSubjects) known->wound.push_back(each);
  }
  return put_spells(person, spells);
}

void begin_spell(Transaction& tx, HardNewsKind kind, const std::string& who, bool of_pet, std::string_view words) {
  ChangeMood change{kind == HardNewsKind::death && !of_pet ? MoodLevel::grief : MoodLevel::blow,
                    wording_lines(tx.person.presence.language, "spell.subjects." + name(kind))};
  if (!who.empty()) change.about.insert(change.about.begin(), who);
  require(apply_change(tx, change, tx.source(Reader::rules, words)));
}

void begin_grief(Transaction& tx, const DeathTold& death) {
  begin_spell(tx, HardNewsKind::death, death.who, death.of_pet, death.words);
}

void end_spell_just_begun(PersonContext& person) {
  auto spells = current_hard_spells(person);
  if (std::erase_if(spells, [&](const HardSpell& spell) { return spell.turn + 1 == person.presence.turn; }) > 0)
    person.save(kHardSpells, spells);
}

void read_mood_by_rule(Transaction& tx, const Text& message, TurnOutcome& outcome) {
  const auto news = find_hard_news(message);
  if (!news && takes_news_back(message)) end_spell_just_begun(tx.person);
  if (outcome.possible_risk) return;
  if (news) {
    begin_spell(tx, news->kind, news->who, phrase("people.pet").in(message.folded()),
                trim(message.source(news->clause)));
  } else if (in_hard_spell(tx.person) && says_better(message)) {
    require(apply_change(tx, ChangeMood{MoodLevel::better}, tx.source(Reader::rules, message.original())));
  }
}

/// A spell fades: in its second half the agent may be lighter again if the user is.
std::vector<ContextNote> spell_notes(Transaction& tx) {
  const PersonContext& person = tx.person;
  const auto spells = current_hard_spells(person);
  if (spells.empty()) return {};
  const bool fresh = std::any_of(spells.begin(), spells.end(), [&](const HardSpell& spell) {
    return person.now - spell.began < spell.until - person.now;
  });
  // Notes of a lower rank are left out of a crowded turn, and this one must not be.
  return {{ContextNote::Rank::outcome, person.say(fresh ? "note.hard_spell" : "note.hard_spell_fading")}};
}

std::vector<BriefLine> spells_for_brief(Runtime& runtime, const BriefRequest& request) {
  std::vector<BriefLine> lines;
  runtime.preview(request.person_id, [&](Transaction& tx) {
    const auto spells = current_hard_spells(tx.person);
    for (auto spell = spells.rbegin(); spell != spells.rend(); ++spell) {
      // A model that words a greeting is not told the cause, so that it cannot bring it up.
      const bool with_cause = request.purpose == BriefRequest::Purpose::reading && !spell->cause.empty();
      lines.push_back({BriefSection::state,
                       say(Language::en, with_cause ? "prompt.brief.hard_spell.cause" : "prompt.brief.hard_spell",
                           {{"ago", say_span(Language::en, tx.person.now - spell->began)},
                            {"words", quote(spell->cause, kLongestCause)}})});
    }
  });
  return lines;
}

/// The words go, and the gentleness stays for as long as it would have.
void forget_spell_causes(Transaction& tx, const SubjectForgotten& event) {
  auto spells = tx.person.load(kHardSpells);
  if (spells.empty()) return;
  for (HardSpell& spell : spells) {
    if (!event.mentions(spell.cause) && std::none_of(spell.wound.begin(), spell.wound.end(), event.mentions)) continue;
    spell.cause.clear();
    spell.wound.clear();
  }
  tx.person.save(kHardSpells, spells);
}

Result<Json> mood_tool(const ToolCall& call, const ChangeMood& change) {
  return call.transact([&](Transaction& tx) {
    return apply_change(tx, change, tx.source(call.reader())).map([&](const Applied& applied) {
      return Json{{"summary", applied.summary}, {"gentle", in_hard_spell(tx.person)}};
    });
  });
}

}  // namespace

void register_hard_spells(Runtime& runtime) {
  Registry& registry = runtime.registry();
  registry.add_change<ChangeMood>(change_mood);
  registry.add_change<RestoreSpells>([](Transaction& tx, const RestoreSpells& change, const ChangeSource& /*source*/) {
    return put_spells(tx.person, change.spells);
  });
  registry.add_tool<ChangeMood>("kith_mood", mood_tool);
  registry.message_rules.emplace_back(read_mood_by_rule);
  registry.subscribe<DeathTold>(begin_grief);
  registry.standing_notes.emplace_back(spell_notes);
  registry.voices.emplace_back(
      [](Transaction& tx) { return in_hard_spell(tx.person) ? tx.person.say("voice.hard_spell") : std::string(); });
  registry.brief_sources.emplace_back(spells_for_brief);
  registry.subscribe<SubjectForgotten>(forget_spell_causes);
}

}  // namespace kith
