#include "tests/simulation/audit/events.h"

#include <algorithm>
#include <array>
#include <unordered_set>

namespace kith::simulation {
namespace {

/// No stemmer changes a word of these.
constexpr std::string_view kNameLetters = "bcfhjkmnprtvw";
/// That makes 371,293 names, which is more than the longest run needs.
constexpr size_t kNameLength = 8;
constexpr size_t kTimesDescribed = 12;

char lowered(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }
std::string stamp(Time at) { return date::format("%F %T", at); }
std::string hours_of(Window window) { return date::format("%R", window.start) + "–" + date::format("%R", window.end); }

std::string times_of(const std::vector<date::local_seconds>& times) {
  std::string text;
  for (size_t i = 0; i < std::min(times.size(), kTimesDescribed); ++i) text += date::format(" %F %R", times[i]);
  return times.size() > kTimesDescribed ? text + " and so on" : text;
}

struct Describer {
  std::string operator()(const LivesIn& event) const { return "  means: lives in " + std::string(event.zone->name()); }
  std::string operator()(const WantsQuiet& event) const { return "  means: quiet " + hours_of(event.hours); }
  std::string operator()(const Sleeps& event) const { return "  means: sleeps " + hours_of(event.hours); }
  std::string operator()(const Asks& event) const {
    return "  means: remind of " + event.name + (event.due ? " at " + stamp(*event.due) : "");
  }
  std::string operator()(const AsksSeries& event) const {
    return "  means: remind of " + event.name + (event.zone ? " in UTC at" : " by their clock at") +
           times_of(event.times);
  }
  std::string operator()(const ChangesSeries& event) const {
    return "  means: " + event.name + " not at [" + times_of(event.dropped) + " ] but at [" + times_of(event.added) +
           " ]";
  }
  std::string operator()(const Visits& event) const {
    return "  means: in " + std::string(event.zone->name()) + " until " + stamp(event.until);
  }
  std::string operator()(const WorksShift& event) const {
    return "  means: sleeps " + hours_of(event.sleep) + ", quiet " + hours_of(event.quiet) + " until " +
           stamp(event.until);
  }
  std::string operator()(const Forbids& event) const { return "  means: never raise " + event.name; }
  std::string operator()(const Closes& event) const { return "  means: closes " + event.name; }
  std::string operator()(const Said& event) const { return (event.is_turn ? "says " : "calls ") + event.text; }
  std::string operator()(const Handed& event) const {
    constexpr std::array kFates{"arrived", "failed", "arrived unconfirmed", "vanished"};
    return "← " + event.kind + ", " + kFates.at(static_cast<size_t>(event.fate)) + ": " + event.text;
  }
  std::string operator()(const Shown& event) const {
    if (event.place == Place::model_answer) return "  model: " + event.text;
    return event.place == Place::context && !event.text.empty() ? "  context: " + event.text : "";
  }
  std::string operator()(const Trouble& event) const { return "! " + event.fault + ", until " + stamp(event.until); }
  std::string operator()(const CallFailed& event) const { return "! " + event.cause; }
  std::string operator()(const auto& /*event*/) const { return {}; }
};

}  // namespace

Name make_name(Who person, size_t number) {
  Name name{'Z', 'q', person};
  for (; name.size() < kNameLength; number /= kNameLetters.size()) name += kNameLetters[number % kNameLetters.size()];
  return name;
}

std::vector<Name> names_in(std::string_view text) {
  std::vector<Name> names;
  std::unordered_set<Name> seen;
  // Whole databases pass through here, so it jumps from one of the rare second letters to the next.
  size_t small = text.find('q');
  size_t capital = text.find('Q');
  for (size_t at = 0; (at = std::min(small, capital)) != std::string_view::npos;) {
    (at == small ? small : capital) = text.find(text[at], at + 1);
    if (at == 0 || lowered(text[at - 1]) != 'z' || at - 1 + kNameLength > text.size()) continue;
    Name name(text.substr(at - 1, kNameLength));
    std::transform(name.begin(), name.end(), name.begin(), lowered);
    name[0] = 'Z';
    if (name.find_first_not_of(kNameLetters, 3) == Name::npos && seen.insert(name).second)
      names.push_back(std::move(name));
  }
  return names;
}

std::string describe(const Event& event) {
  std::string text = std::visit(Describer(), event.what);
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text.empty() ? text : stamp(event.at) + "  " + event.person + " " + text;
}

}  // namespace kith::simulation
