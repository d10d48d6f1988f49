#include "core/features/companion/greeting_prompt.h"

#include "core/features/companion/own_lines.h"
#include "core/outreach/compose.h"
#include "core/person/boundaries.h"

namespace kith::companion {
namespace {

constexpr Days kTopicIsRecentFor{4};
constexpr size_t kQuotedList = 240;
constexpr double kJokeChance = 0.2;

/// Adds a line that quotes the words, unless there are none.
void add_list(Strings& lines, const PersonContext& person, std::string_view entry, const Strings& words) {
  if (!words.empty()) lines.push_back(person.say(entry, {{"words", quote(join(words, "; "), kQuotedList)}}));
}

std::string theme_task(const Companion& companion, const GreetingLog& log, const GreetingIdea& idea) {
  const PersonContext& person = companion.person;
  const std::string entry = "companion.task." + name(idea.theme);
  switch (idea.theme) {
    case Theme::luck: {
      const KnownEvent& event = *idea.event;
      const std::string when = event.has_clock_time ? person.say_time(event.at)
                                                    : weekday_name(companion.language(), person.zone().day(event.at));
      return person.say(is_solemn(event) ? "companion.task.solemn" : entry,
                        {{"words", quote(event.name, 100)}, {"when", when}});
    }
    case Theme::occasion:
      return person.say(idea.occasion->with_gifts ? "companion.task.occasion_letter" : entry,
                        {{"text", idea.occasion->sentence}});
    case Theme::afterthought: return person.say(entry, {{"text", topic_name(person, log.afterthought_topic)}});
    case Theme::share:
      return person.say(entry, {{"text", companion.direction("sharing." + name(depth_of(companion.growth())))}});
    case Theme::mechanic: return person.say(entry, {{"text", companion.direction("mechanic")}});
    case Theme::romance:
      return person.say(entry, {{"text", stage_text(companion.language(), name(companion.bond.stage) + ".romance")}});
    default: return person.say(entry);
  }
}

}  // namespace

std::string wording_voice(const Companion& companion) {
  const PersonContext& person = companion.person;
  if (person.in_crisis()) return {};
  Strings lines{outreach::needs_gentleness(person)
                    ? person.say("companion.voice.gentle", {{"text", companion.direction("comfort")}})
                    : person.say("companion.voice", {{"voice", companion.direction("voice")}}),
                person.say("companion.voice.manner",
                           {{"text", stage_text(companion.language(), name(companion.bond.stage) + ".manner")}})};
  if (!companion.romance) lines.push_back(person.say("companion.voice.friend"));
  if (!companion.nickname.empty()) add_list(lines, person, "companion.note.nickname", {companion.nickname});
  for (auto& taste : companion.tastes()) lines.push_back(std::move(taste));
  return join(lines, "\n");
}

std::string greeting_task(const Companion& companion, const GreetingLog& log, GreetingSlot slot,
                          const GreetingIdea& idea) {
  const PersonContext& person = companion.person;
  Strings lines{person.say("companion.moment." + greeting_moment(person, slot.type), {{"zone", person.zone().name()}}),
                theme_task(companion, log, idea)};
  if (person.presence.spoke_at) {
    lines.push_back(person.say("companion.task.last_spoke",
                               {{"ago", say_span(companion.language(), person.now - *person.presence.spoke_at)}}));
  }
  add_list(lines, person, "companion.task.stresses", companion.stresses());
  if (idea.theme == Theme::consolation || idea.theme == Theme::soft || idea.theme == Theme::luck)
    add_list(lines, person, "companion.note.comforts", companion.comforts());
  if (idea.occasion && idea.occasion->with_gifts)
    add_list(lines, person, "companion.note.gifts", companion.memories_to_raise(MemoryKind::gift));
  if (idea.theme != Theme::plain && idea.theme != Theme::share) return join(lines, "\n");

  lines.push_back(person.say("companion.task.season", {{"zone", person.zone().name()}}));
  add_list(lines, person, "companion.task.topics", recent_topics(companion));
  if (lingering_mood(companion.moods, person.now)) {
    lines.push_back(person.say("companion.note.lingering"));
  } else if (greeting_random(companion, slot, "joke").chance(kJokeChance)) {
    add_list(lines, person, "companion.note.recall.joke", companion.memories_to_raise(MemoryKind::joke));
  }
  if (log.last_was_light) lines.push_back(person.say("companion.task.after_light"));
  return join(lines, "\n");
}

Strings recent_topics(const Companion& companion) {
  const PersonContext& person = companion.person;
  Strings topics;
  for (const auto& [topic, interest] : companion.profile.interests) {
    std::string shown = topic_name(person, topic);
    if (person.today() - interest.last_day <= kTopicIsRecentFor && may_raise(person, shown))
      topics.push_back(std::move(shown));
  }
  return topics;
}

}  // namespace kith::companion
