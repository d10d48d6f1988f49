#include "core/features/companion/profile.h"

#include <numeric>

#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/time_resolve.h"
#include "core/outreach/outbox.h"

namespace kith::companion {
namespace {

constexpr int kMediumFrom = 20;
constexpr int kHighFrom = 50;
constexpr Days kDormantAfter{30};
constexpr Hours kSessionGap{2};
constexpr Minutes kQuickReply{2};
constexpr size_t kSessionsKept = 24;
constexpr size_t kTopicsNamed = 3;
constexpr int kLeastLowMoods = 3;
constexpr double kReservedBelow = 0.03;
constexpr double kFollowsAbove = 0.7;
constexpr Minutes kAnswersWithin{30};

Confidence confidence_of(int observations) {
  return observations >= kHighFrom     ? Confidence::high
         : observations >= kMediumFrom ? Confidence::medium
                                       : Confidence::low;
}

double share_of(int part, int whole) { return whole == 0 ? 0 : static_cast<double>(part) / whole; }

const char* graded(double value, double low, double high, std::array<const char*, 3> grades) {
  return grades.at(value < low ? 0 : value < high ? 1 : 2);
}

/// Whether low moods occur at least twice as often at this time as at other times.
bool stands_out(const Profile& profile, int low_here, int here) {
  return confidence_of(profile.observations) != Confidence::low && low_here >= kLeastLowMoods &&
         share_of(low_here, here) >= 2 * share_of(profile.low - low_here, profile.observations - here);
}

}  // namespace

bool Profile::observe(const PersonContext& person, const Text& message, Mood mood, bool deep) {
  const auto all = tokens(message.folded());
  const auto hour = static_cast<size_t>(person.zone().clock(person.now) / 1h);
  const auto weekday = static_cast<size_t>(weekday_of(person.today()) - 1);
  const int is_down = is_low(mood) ? 1 : 0;
  const int is_up = mood == Mood::happy ? 1 : 0;
  ++observations;
  // The tokens of Chinese are single characters, and two of them say about as much as one word.
  const auto single = std::count_if(
      all.begin(), all.end(), [](std::string_view token) { return token.size() == 3 && count_characters(token) == 1; });
  words += static_cast<int>(std::ssize(all) - single / 2);
  characters += static_cast<int>(count_characters(message.original()));
  with_emoji += phrase("settings.emoji").in(message.folded()) ? 1 : 0;
  joking += mood == Mood::teasing || phrase("companion.laughter").in(message.folded()) ? 1 : 0;
  personal += deep || is_down ? 1 : 0;
  low += is_down;
  happy += is_up;
  ++by_hour.at(hour);
  ++by_weekday.at(weekday);
  low_by_hour.at(hour) += is_down;
  low_by_weekday.at(weekday) += is_down;
  for (const auto& topic : values_in("companion.interest", message.folded())) {
    Interest& interest = interests[topic];
    interest = {interest.mentions + 1, interest.when_low + is_down, interest.when_happy + is_up, person.today()};
  }
  const auto last = person.presence.spoke_at;
  if (last && person.now < *last + kSessionGap && !sessions.empty()) {
    ++replies;
    quick_replies += person.now < *last + kQuickReply ? 1 : 0;
    return false;
  }
  const auto sent = outreach::recent_sends(person, 1);
  ++(!sent.empty() && person.now < sent[0].at + kAnswersWithin ? answered : began);
  sessions.push_back(person.now);
  if (sessions.size() > kSessionsKept) sessions.erase(sessions.begin());
  return true;
}

Result<> Profile::correct(Dimension dimension, std::string_view value) {
  std::optional<std::string> understood = one_line(value);
  if (dimension == Dimension::peak_hour) {
    auto clock = parse_clock(contains(value, ":") ? std::string(value) : std::string(value) + ":00");
    if (const auto typed = clock ? std::nullopt : read_typed_clock(fold(value), std::nullopt)) clock = *typed;
    if (!clock) return tl::unexpected(clock.error());
    understood = std::to_string(*clock / 1h);
  } else if (dimension != Dimension::interests) {
    const std::string table = "companion.trait." + name(dimension);
    understood = value_in(table, fold(value));
    Strings choices;
    for (const auto& line : phrase_lines(table)) {
      if (const std::string choice(split(line, ' ').front()); !has(choices, choice)) choices.push_back(choice);
    }
    if (!understood) return invalid(name(dimension) + " is one of " + join(choices, ", "));
  }
  corrections[name(dimension)] = shorten(*understood, 200);
  return {};
}

Strings Profile::topics(LocalDay today, bool dormant) const {
  Strings found;
  for (const auto& [topic, interest] : interests) {
    if ((today - interest.last_day >= kDormantAfter) == dormant) found.push_back(topic);
  }
  std::stable_sort(found.begin(), found.end(),
                   [&](const auto& a, const auto& b) { return interests.at(a).mentions > interests.at(b).mentions; });
  return found;
}

Strings Profile::topics_with(int Interest::*count, LocalDay today) const {
  Strings found = topics(today);
  std::erase_if(found, [&](const auto& topic) { return interests.at(topic).*count < 2; });
  return found;
}

Trait Profile::openness() const {
  return {share_of(personal, observations) < kReservedBelow ? "reserved" : "open", confidence_of(observations)};
}

Trait Profile::initiative() const {
  return {share_of(answered, began + answered) > kFollowsAbove ? "follows" : "leads", confidence_of(began + answered)};
}

Trait Profile::trait(Dimension dimension, LocalDay today) const {
  if (const auto own = corrections.find(name(dimension)); own != corrections.end())
    return {own->second, Confidence::high};
  const Confidence usual = confidence_of(observations);
  switch (dimension) {
    case Dimension::verbosity:
      return {observations == 0 ? "moderate"
                                : graded(share_of(words, observations), 6, 25, {"terse", "moderate", "verbose"}),
              usual};
    case Dimension::emoji:
      return {graded(share_of(with_emoji, observations), 0.03, 0.4, {"none", "light", "heavy"}), usual};
    case Dimension::peak_hour:
      return {std::to_string(std::max_element(by_hour.begin(), by_hour.end()) - by_hour.begin()), usual};
    case Dimension::mood:
      return {graded(share_of(happy - low, observations), -0.15, 0.15, {"low", "neutral", "bright"}), usual};
    case Dimension::humor: return {share_of(joking, observations) < 0.15 ? "earnest" : "playful", usual};
    case Dimension::interests: break;
  }
  Strings top = topics(today);
  top.resize(std::min(top.size(), kTopicsNamed));
  return {join(top, ", "),
          confidence_of(std::accumulate(interests.begin(), interests.end(), 0,
                                        [](int sum, const auto& each) { return sum + each.second.mentions; }))};
}

std::optional<double> Profile::sessions_a_week() const {
  if (confidence_of(observations) == Confidence::low || sessions.size() < 3) return std::nullopt;
  // The longest gap is left out, so that one absence does not pass for a slow rhythm.
  Seconds longest{0};
  for (size_t i = 1; i < sessions.size(); ++i) longest = std::max(longest, sessions[i] - sessions[i - 1]);
  const Seconds span = sessions.back() - sessions.front() - longest;
  return span <= 0s ? std::nullopt
                    : std::optional(static_cast<double>(sessions.size() - 2) /
                                    (span / std::chrono::duration<double>(Days(7))));
}

bool Profile::stressful_day(LocalDay day) const {
  const auto weekday = static_cast<size_t>(weekday_of(day) - 1);
  return stands_out(*this, low_by_weekday.at(weekday), by_weekday.at(weekday));
}

bool Profile::stressful_hour(Minutes clock) const {
  const auto hour = static_cast<size_t>(clock / 1h);
  return stands_out(*this, low_by_hour.at(hour), by_hour.at(hour));
}

Json Profile::describe(LocalDay today) const {
  const auto measured = [&](Json value) {
    return Json{{"value", std::move(value)}, {"confidence", confidence_of(observations)}};
  };
  const auto inferred = [&](Dimension dimension) {
    const Trait found = trait(dimension, today);
    return Json{{"value", found.value}, {"confidence", found.confidence}};
  };
  Json peak = inferred(Dimension::peak_hour);
  const Hours hour(std::stoi(peak["value"].get<std::string>()));
  peak["value"] = observations == 0 && peak["confidence"] == "low"
                      ? Strings{}
                      : Strings{format_clock(hour) + "-" + format_clock(hour + 1h)};
  Strings active = topics(today);
  if (corrections.contains("interests")) active = {corrections.at("interests")};
  return {{"communicationStyle",
           {{"verbosity", inferred(Dimension::verbosity)},
            {"emojiUsage", inferred(Dimension::emoji)},
            {"averageMessageLength", measured(observations == 0 ? 0 : characters / observations)}}},
          {"activityPatterns",
           {{"peakHours", peak},
            {"averageSessionsPerWeek", measured(sessions_a_week().value_or(0))},
            {"responseSpeed", measured(replies == 0 ? "moderate"
                                                    : graded(share_of(quick_replies, replies), 0.3, 0.7,
                                                             {"slow", "moderate", "fast"}))}}},
          {"emotionalPatterns",
           {{"baselineMood", inferred(Dimension::mood)},
            {"stressTriggers", measured(topics_with(&Interest::when_low, today))},
            {"comfortTopics", measured(topics_with(&Interest::when_happy, today))}}},
          {"interests", {{"active", active}, {"dormant", topics(today, true)}}},
          {"personality",
           {{"openness", measured(std::min(1.0, 3 * share_of(personal, observations)))},
            {"initiative", {{"value", initiative().value}, {"confidence", initiative().confidence}}},
            {"humorStyle", inferred(Dimension::humor)}}},
          {"observationCount", observations}};
}

std::string topic_name(const PersonContext& person, std::string_view topic) {
  const Strings& lines = phrase_lines("companion.interest");
  const bool known =
      std::any_of(lines.begin(), lines.end(), [&](const auto& line) { return split(line, ' ').front() == topic; });
  return known ? person.say("companion.topic." + std::string(topic)) : std::string(topic);
}

}  // namespace kith::companion
