#include "core/features/companion/own_lines.h"

#include "core/language/phrases.h"
#include "core/outreach/compose.h"
#include "core/outreach/guard.h"
#include "core/outreach/outbox.h"
#include "core/person/boundaries.h"

namespace kith::companion {
namespace {

constexpr size_t kSendsAvoided = 200;
/// A line may come again after this long, if no fresh one is left.
constexpr Days kLineRestsFor{14};

/// Picks lines that may be sent, preferring those that the user has not seen.
class LinePicker {
 public:
  LinePicker(const Companion& companion, Random random)
      : companion_(companion), random_(random), sent_(outreach::recent_sends(companion.person, kSendsAvoided)) {}

  Strings persona_lines(const std::string& section) const {
    const Persona& persona = companion_.active();
    const bool speaks = persona.speaks(companion_.language());
    return speaks ? persona.lines(companion_.language(), section) : Strings();
  }
  Strings plain_lines(const std::string& entry) const {
    return wording_lines(companion_.language(), "companion.plain." + entry);
  }

  /// Takes a line that has not been sent lately from the first list that has one, or else the line sent longest ago.
  std::optional<std::string> pick(const std::vector<Strings>& lists, Blanks blanks = {}) {
    std::optional<Candidate> best;
    for (Strings lines : lists) {
      random_.shuffle(lines);
      if (companion_.trait(Dimension::verbosity).is("terse"))
        std::stable_sort(lines.begin(), lines.end(), [](const auto& a, const auto& b) { return a.size() < b.size(); });
      for (const auto& line : lines) {
        auto candidate = consider(line, blanks);
        if (candidate && candidate->last_sent == Instant()) return candidate->text;
        if (candidate && (!best || candidate->last_sent < best->last_sent)) best = std::move(candidate);
      }
      if (best && best->last_sent + kLineRestsFor <= companion_.person.now) break;
    }
    return best ? std::optional(best->text) : std::nullopt;
  }

  /// Takes a line only if it has not been sent lately. This is for a greeting that could as well be about something
  /// else.
  std::optional<std::string> pick_rested(Strings lines) {
    std::erase_if(lines, [&](const std::string& line) {
      const auto candidate = consider(line, {});
      return !candidate || candidate->last_sent + kLineRestsFor > companion_.person.now;
    });
    return pick({lines});
  }

  /// Chooses between the persona's `early` and `close` lines. The more the relationship has cooled, the likelier the
  /// early ones are.
  std::string band() {
    const Stage stage = companion_.bond.stage;
    if (stage < Stage::passionate) return "early";
    const double closeness = companion_.warmth() * companion_.bond.blend(companion_.person.today());
    return stage == Stage::steady || random_.chance(closeness) ? "close" : "early";
  }

 private:
  struct Candidate {
    std::string text;
    Instant last_sent;
  };

  std::optional<Candidate> consider(const std::string& line, Blanks blanks) const {
    const PersonContext& person = companion_.person;
    // A persona file has one entry a line, so it marks the line breaks of a poem with a slash.
    const std::string text = fill(replace_all(line, " / ", "\n"), blanks);
    const auto guarded = outreach::guard_message(text, person.settings.forbidden_emoji);
    if (!guarded.allow || !may_raise(person, text)) return std::nullopt;
    const auto same = std::find_if(sent_.begin(), sent_.end(),
                                   [&](const outreach::Send& send) { return contains(send.text, guarded.text); });
    return Candidate{guarded.text, same == sent_.end() ? Instant() : same->at};
  }

  const Companion& companion_;
  Random random_;
  /// The newest first.
  std::vector<outreach::Send> sent_;
};

std::optional<std::string> capitalized(std::optional<std::string> text) {
  if (text && text->front() >= 'a' && text->front() <= 'z') text->front() += 'A' - 'a';
  return text;
}

std::optional<std::string> luck_line(const PersonContext& person, LinePicker& picker, const KnownEvent& event,
                                     bool gentle) {
  if (gentle || is_solemn(event)) return picker.pick({picker.plain_lines("solemn")}, {{"event", event.name}});
  Strings lines = picker.persona_lines("luck");
  // On the evening before the event, a clock time with no day would be misleading.
  if (!event.has_clock_time || person.zone().day(event.at) != person.today())
    std::erase_if(lines, [](const auto& line) { return contains(line, "{time}"); });
  return capitalized(picker.pick({lines, picker.plain_lines("luck")},
                                 {{"event", event.name}, {"time", format_clock(person.zone().clock(event.at))}}));
}

}  // namespace

std::string greeting_moment(const PersonContext& person, Greeting type) {
  const Minutes clock = person.zone().clock(person.now);
  if (type == Greeting::morning && (clock >= 12h || clock < 4h)) return "waking";
  return type == Greeting::evening && clock >= 5h && clock < 18h ? "bedtime" : name(type);
}

bool is_solemn(const KnownEvent& event) { return phrase("companion.solemn_event").in(fold(event.name)); }

std::optional<std::string> own_greeting(const Companion& companion, const GreetingLog& log, GreetingSlot slot,
                                        const GreetingIdea& idea) {
  const PersonContext& person = companion.person;
  LinePicker picker(companion, greeting_random(companion, slot, "line"));
  const std::string band = picker.band();
  const std::string moment = greeting_moment(person, slot.type);
  const auto own = [&](const std::string& section) { return picker.persona_lines(section); };
  const auto usual_or = [&](const std::string& section) {
    return picker.pick({own(section), own(moment + "." + band), own(moment + ".early"), picker.plain_lines(moment)});
  };
  switch (idea.theme) {
    case Theme::luck: return luck_line(person, picker, *idea.event, outreach::needs_gentleness(person));
    case Theme::consolation: return picker.pick({own("hard_spell"), picker.plain_lines("hard_spell")});
    case Theme::soft: {
      // The `gentle` lines speak of a hard yesterday, so they would be wrong on the day itself.
      const bool day_after = !companion.moods.empty() &&
                             person.zone().day(companion.moods.back().at) == person.today() - Days(1) &&
                             companion.moods.back().mood == Mood::sad;
      return picker.pick({own(day_after ? "gentle" : "hard_spell"), picker.plain_lines("hard_spell")});
    }
    case Theme::quiet: return picker.pick({picker.plain_lines(moment)});
    case Theme::occasion:
      return picker.pick({own("occasion"), {"{occasion}"}}, {{"occasion", idea.occasion->sentence}});
    case Theme::hello: return picker.pick({own("hello"), picker.plain_lines("hello")});
    case Theme::afterthought:
      return capitalized(picker.pick({own("afterthought"), picker.plain_lines("afterthought")},
                                     {{"topic", topic_name(person, log.afterthought_topic)}}));
    case Theme::letter: return usual_or("letter");
    case Theme::poem: return usual_or("gift");
    case Theme::light: return usual_or("light");
    case Theme::mechanic: return usual_or("rare");
    case Theme::romance: return usual_or("romance");
    case Theme::share: {
      const auto shared = picker.pick_rested(own("share." + band));
      if (!shared) break;
      // Whatever its theme, a morning or evening greeting still has to say good morning or good night.
      const bool framed = moment == "morning" || moment == "evening";
      return framed ? person.say("companion.frame." + moment, {{"text", *shared}}) : shared;
    }
    case Theme::plain: break;
  }
  return usual_or(moment + "." + band);
}

std::optional<std::string> own_check_in(const Companion& companion, const KnownEvent& event) {
  if (is_solemn(event)) return std::nullopt;
  LinePicker picker(companion, Random(hash_of(event.id, companion.seed)));
  return capitalized(picker.pick({picker.persona_lines("check_in")}, {{"event", event.name}}));
}

}  // namespace kith::companion
