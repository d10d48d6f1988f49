#include "core/features/companion/memories.h"

#include "core/base/utf8.h"
#include "core/language/festivals.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/language/terms.h"
#include "core/person/boundaries.h"

namespace kith::companion {
namespace {

constexpr size_t kMostMemories = 2000;
/// Only the newest are searched on a turn, which keeps its cost flat.
constexpr size_t kMemoriesSearched = 60;
constexpr Days kRecallAgainAfter{7};
constexpr Days kAskAfter{2};
/// A milestone that passed without a message may still be celebrated this many days later.
constexpr int kMilestoneGrace = 3;
constexpr int kManyConversations = 100;

std::optional<Occasion> milestone(const PersonContext& person, const Bond& bond,
                                  const std::map<std::string, LocalDay>& celebrated) {
  const int days = bond.days_together(person.today());
  std::vector<Occasion> reached;
  const int years = days / 365;
  for (const int mark : {7, 30, 365 * years}) {
    if (mark == 0 || days < mark || days > mark + kMilestoneGrace) continue;
    const std::string key = std::to_string(mark) + "days";
    reached.push_back({key,
                       person.say(mark > 365 ? "companion.occasion.years" : "companion.occasion." + key,
                                  {{"n", std::to_string(years)}}),
                       mark >= 365});
  }
  if (bond.conversations >= kManyConversations)
    reached.push_back({"100conversations", person.say("companion.occasion.100conversations")});
  const auto fresh = std::find_if(reached.begin(), reached.end(),
                                  [&](const Occasion& each) { return !celebrated.contains(each.key); });
  return fresh == reached.end() ? std::nullopt : std::optional(*fresh);
}

bool keeps_festival(const PersonContext& person, const std::string& festival, bool romance) {
  const auto listed = [&](std::string_view entry) { return has(split(person.say(entry), ' '), festival); };
  return listed("companion.festivals") || (romance && listed("companion.festivals.romantic"));
}

}  // namespace

Result<> Keepsakes::add(MemoryKind kind, std::string_view text, LocalDay today) {
  const std::string clean = one_line(redact(text));
  if (clean.empty()) return invalid("text must not be empty");
  if (std::any_of(memories.begin(), memories.end(),
                  [&](const Memory& each) { return each.kind == kind && each.text == clean; }))
    return {};
  if (memories.size() >= kMostMemories)
    return fail(Code::too_large, "there are " + std::to_string(kMostMemories) + " shared memories already");
  memories.push_back({kind, clean, today});
  return {};
}

Memory* Keepsakes::about(std::string_view folded, std::optional<MemoryKind> kind) {
  const Strings said = distinct_terms(folded);
  Memory* best = nullptr;
  size_t most = 0;
  for (size_t i = kind ? 0 : memories.size() - std::min(memories.size(), kMemoriesSearched); i < memories.size(); ++i) {
    if (kind && memories[i].kind != *kind) continue;
    const Strings own = distinct_terms(fold(memories[i].text));
    const size_t shared = shared_terms(own, said);
    if (shared < std::max<size_t>({most, 1, kind ? 1 : std::min<size_t>(2, own.size())})) continue;
    most = shared;
    best = &memories[i];
  }
  return best;
}

const Memory* Keepsakes::recall(const PersonContext& person, std::string_view folded, bool opening) {
  const LocalDay today = person.today();
  const auto rested = [&](const Memory& memory) {
    return memory.day < today && (!memory.recalled || today - *memory.recalled >= kRecallAgainAfter) &&
           memory.kind != MemoryKind::stress && memory.kind != MemoryKind::comfort && may_raise(person, memory.text);
  };
  Memory* chosen = memories.empty() ? nullptr : about(folded);
  if (chosen && !rested(*chosen)) chosen = nullptr;
  for (auto memory = memories.begin(); !chosen && opening && memory != memories.end(); ++memory) {
    const bool owed = (memory->kind == MemoryKind::story || memory->kind == MemoryKind::promise) && !memory->done;
    if (owed && rested(*memory) && today - memory->day >= kAskAfter) chosen = &*memory;
  }
  if (!chosen) return nullptr;
  chosen->recalled = today;
  chosen->done |= chosen->kind == MemoryKind::story;
  return chosen;
}

std::optional<Occasion> Keepsakes::occasion(const PersonContext& person, const Bond& bond, bool romance,
                                            std::string_view birth_date) const {
  const LocalDay today = person.today();
  const std::string date = format_day(today);
  const std::string year = ":" + date.substr(0, 4);
  const bool leap_birthday = birth_date == "02-29" && date.ends_with("02-28") && !Date(today).year().is_leap();
  if ((date.substr(5) == birth_date || leap_birthday) && !celebrated.contains("birthday" + year)) {
    return Occasion{"birthday" + year, person.say("companion.occasion.birthday"), true};
  }
  for (const auto& festival : festivals_on(today, person.zone())) {
    if (!keeps_festival(person, festival, romance) || celebrated.contains(festival + year)) continue;
    return Occasion{festival + year, person.say("companion.occasion." + festival)};
  }
  return milestone(person, bond, celebrated);
}

Json Keepsakes::describe(const Bond& bond) const {
  const Json none = Json::array();
  Json out{{"insideJokes", none}, {"milestones", none}, {"userStories", none}, {"promises", none}, {"giftList", none}};
  out["firsts"] = {{"firstChat", format_day(bond.first_day)},
                   {"firstPersonalShare", ""},
                   {"firstConflict", ""},
                   {"firstResolution", ""}};
  for (const auto& [first, day] : firsts) out["firsts"][first] = format_day(day);
  for (const auto& [key, day] : celebrated) {
    if (!contains(key, ":"))
      out["milestones"].push_back({{"type", key}, {"date", format_day(day)}, {"acknowledged", true}});
  }
  for (const Memory& memory : memories) {
    const std::string date = format_day(memory.day);
    switch (memory.kind) {
      case MemoryKind::joke:
        out["insideJokes"].push_back({{"date", date}, {"joke", memory.text}, {"context", ""}});
        break;
      case MemoryKind::story:
        out["userStories"].push_back({{"date", date}, {"summary", memory.text}, {"followedUp", memory.done}});
        break;
      case MemoryKind::promise:
        out["promises"].push_back({{"date", date}, {"content", memory.text}, {"fulfilled", memory.done}});
        break;
      case MemoryKind::gift: out["giftList"].push_back({{"date", date}, {"item", memory.text}, {"context", ""}}); break;
      case MemoryKind::stress: out["stresses"].push_back(memory.text); break;
      case MemoryKind::comfort: out["comforts"].push_back(memory.text); break;
      case MemoryKind::first: out["firsts"][memory.text] = date; break;
    }
  }
  return out;
}

std::optional<std::string> spoken_birthday(const PersonContext& person, std::string_view folded) {
  const auto said = phrase("companion.birthday").find(folded);
  if (!said) return std::nullopt;
  for (TimePhrase time : find_times((*said)["when"])) {
    time.year.reset();
    if (!(time.month && time.day) && !time.days_ahead) continue;
    if (const auto moment = resolve_time(time, person.present()))
      return format_day(person.zone().day(moment->at)).substr(5);
  }
  return std::nullopt;
}

}  // namespace kith::companion
