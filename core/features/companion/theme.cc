#include "core/features/companion/theme.h"

#include "core/features/companion/day_plan.h"
#include "core/outreach/compose.h"
#include "core/outreach/silence.h"
#include "core/person/boundaries.h"

namespace kith::companion {
namespace {

constexpr Days kLongSilence{4};
constexpr Days kBetweenHellos{4};
/// Closer to an event than this, a message would only distract.
constexpr Minutes kLuckLead{20};
/// After this many unanswered messages, consoling ones come only every other day.
constexpr size_t kUnansweredConsolations = 2;
/// The friendship is not celebrated this soon after the user was sad.
constexpr Days kNoMilestoneAfterSadness{7};
constexpr double kLightShare = 0.10;
constexpr double kSharingShare = 0.30;
constexpr double kSurpriseShare = 0.05;
constexpr double kRomanceShare = 0.15;
constexpr int kDaysToShareALetter = 14;

/// Whether a greeting of this type, sent at `at`, is the one that should wish the user luck.
bool comes_before(const Companion& companion, Greeting type, Instant at, const KnownEvent& event) {
  const Zone& zone = companion.person.zone();
  const LocalDay day = waking_day(companion.person);
  const LocalDay event_day = zone.day(event.at);
  if (event.has_clock_time && event.at < at + kLuckLead) return false;
  if (type != Greeting::evening)
    return event_day == zone.day(at) && (event.has_clock_time || type == Greeting::morning);
  if (event_day != day + Days(1)) return event.has_clock_time && event_day == zone.day(at);
  const Instant next_morning = zone.instant(event_day + usual_time(companion, Greeting::morning));
  return !has(companion.greetings, Greeting::morning) || (event.has_clock_time && event.at < next_morning + 1h);
}

Theme draw_theme(const Companion& companion, GreetingSlot slot) {
  Random random = greeting_random(companion, slot, "theme");
  if (random.chance(kSurpriseShare) && companion.may_surprise()) {
    const bool letter = companion.days_together() >= kDaysToShareALetter && random.chance(0.5);
    return letter ? Theme::letter : Theme::poem;
  }
  // A lone word or emoji is play within a conversation, and only noise after a message that had no answer.
  if (random.chance(kLightShare) && outreach::current_silence(companion.person).unanswered.empty()) return Theme::light;
  if (random.chance(kSharingShare / (1 - kLightShare))) return Theme::share;
  const Stage stage = companion.bond.stage;
  if (random.chance(mechanic_chance(companion.persona, stage, companion.growth(), companion.warmth())))
    return Theme::mechanic;
  return companion.romance && stage >= Stage::passionate && random.chance(kRomanceShare) ? Theme::romance
                                                                                         : Theme::plain;
}

}  // namespace

Random greeting_random(const Companion& companion, GreetingSlot slot, std::string_view purpose) {
  return Random(hash_of(
      std::string(purpose) + name(slot.type) + std::to_string(slot.number) + format_day(waking_day(companion.person)),
      companion.seed));
}

std::optional<GreetingIdea> choose_idea(const Companion& companion, const GreetingLog& log, GreetingSlot slot,
                                        Instant at) {
  const PersonContext& person = companion.person;
  for (const KnownEvent& event : log.events) {
    if (!event.wished_luck && comes_before(companion, slot.type, at, event) && may_raise(person, event.name))
      return GreetingIdea{.theme = Theme::luck, .event = event};
  }
  const bool consoled = log.consoled_on == waking_day(person);
  // In a hard spell the user gets at most one consoling message a day, because more would be a burden.
  if (outreach::needs_gentleness(person)) {
    const bool needs_room = log.consoled_on == waking_day(person) - Days(1) &&
                            outreach::current_silence(person).unanswered.size() >= kUnansweredConsolations;
    if (consoled || needs_room || slot.is_afterthought()) return std::nullopt;
    return GreetingIdea{Theme::consolation};
  }
  const bool sad = lingering_mood(companion.moods, at) == Mood::sad;
  if (slot.is_afterthought()) {
    const bool fits =
        !sad && !log.afterthought_topic.empty() && may_raise(person, topic_name(person, log.afterthought_topic));
    return fits ? std::optional(GreetingIdea{Theme::afterthought}) : std::nullopt;
  }
  if (sad) return GreetingIdea{consoled ? Theme::quiet : Theme::soft};
  const bool silent = person.presence.spoke_at && at >= *person.presence.spoke_at + kLongSilence;
  // A milestone of the relationship is not celebrated while the user is silent, but a birthday or a festival is.
  const bool lately_sad = std::any_of(companion.moods.begin(), companion.moods.end(), [&](const auto& each) {
    return each.mood == Mood::sad && at < each.at + kNoMilestoneAfterSadness;
  });
  if (auto occasion = companion.occasion(); occasion && (!(silent || lately_sad) || !occasion->is_milestone()))
    return GreetingIdea{.theme = Theme::occasion, .occasion = std::move(occasion)};
  if (silent) {
    const bool rested = !log.hello_on || waking_day(person) - *log.hello_on >= kBetweenHellos;
    return rested ? std::optional(GreetingIdea{Theme::hello}) : std::nullopt;
  }
  if (slot.type == Greeting::evening && !consoled && companion.profile.stressful_day(waking_day(person)))
    return GreetingIdea{Theme::soft};
  const auto& firsts = companion.keepsakes().firsts;
  const auto made_up = firsts.find("firstResolution");
  if (made_up != firsts.end() && person.today() - made_up->second == Days(1) && companion.may_surprise())
    return GreetingIdea{Theme::letter};
  return GreetingIdea{draw_theme(companion, slot)};
}

void record_idea(Companion& companion, GreetingLog& log, const GreetingIdea& idea) {
  const PersonContext& person = companion.person;
  log.last_was_light = idea.theme == Theme::light;
  if (idea.theme == Theme::soft || outreach::needs_gentleness(person)) log.consoled_on = waking_day(person);
  if (idea.theme == Theme::hello) log.hello_on = waking_day(person);
  if (idea.theme == Theme::afterthought) log.afterthought_on = person.today();
  if (idea.theme == Theme::letter || idea.theme == Theme::poem) companion.record_surprise();
  if (idea.occasion) companion.keepsakes().celebrated[idea.occasion->key] = person.today();
  for (KnownEvent& event : log.events) event.wished_luck |= idea.event && idea.event->id == event.id;
}

}  // namespace kith::companion
