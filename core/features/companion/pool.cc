#include "core/features/companion/pool.h"

#include "core/base/utf8.h"
#include "core/features/companion/conversation.h"
#include "core/features/companion/day_plan.h"

namespace kith::companion {
namespace {

constexpr size_t kPoolSize = 14;
constexpr size_t kRandomPoolSize = 20;
constexpr std::array<std::pair<Flavour, double>, 3> kMix{
    {{Flavour::light, 0.10}, {Flavour::share, 0.30}, {Flavour::surprise, 0.05}}};
constexpr Days kPoolLifetime{7};
constexpr double kWarmthShift = 0.3;
constexpr Days kNoRepeatWithin{7};
constexpr size_t kLongestGreeting = 400;
constexpr size_t kLongestLight = 30;
constexpr double kRomanceChance = 0.15;
constexpr size_t kMemoriesOffered = 5;

size_t index_of(Greeting type) { return static_cast<size_t>(type); }
std::string line_key(std::string_view text) { return digest_of(text, 12); }

/// Fourteen slots cannot hold 10% exactly, so each fraction of a slot is a chance.
std::vector<Slot> deal(size_t size, Random& random) {
  std::vector<Slot> slots;
  for (const auto& [flavour, share] : kMix) {
    const double exact = share * static_cast<double>(size);
    const auto whole = static_cast<size_t>(exact);
    slots.insert(slots.end(), whole + (random.chance(exact - static_cast<double>(whole)) ? 1 : 0), Slot{flavour});
  }
  slots.resize(size);
  random.shuffle(slots);
  return slots;
}

/// Picks lines of the persona's own that have not been sent this week.
class LinePicker {
 public:
  LinePicker(const Companion& companion, const Pool& pool, Greeting type, const Vetting& vet)
      : random(hash_of(
            name(type) + format_day(waking_day(companion.person)) + std::to_string(pool.next.at(index_of(type))),
            companion.seed)),
        companion_(companion),
        pool_(pool),
        vet_(vet) {}

  std::optional<std::string> pick(const std::string& section, const std::string& occasion = "",
                                  bool even_if_used = false) {
    Strings lines = companion_.active().lines(companion_.language(), section);
    random.shuffle(lines);
    if (companion_.trait(Dimension::verbosity).is("terse")) {
      std::stable_sort(lines.begin(), lines.end(), [](const auto& a, const auto& b) { return a.size() < b.size(); });
    }
    for (const auto& line : lines) {
      auto text = vet_(fill(line, {{"occasion", occasion}}));
      if (text && (even_if_used || !pool_.used.contains(line_key(*text)))) return text;
    }
    return std::nullopt;
  }

  Random random;

 private:
  const Companion& companion_;
  const Pool& pool_;
  const Vetting& vet_;
};

/// A cooled companion speaks in the earlier band as often as it has cooled.
std::string band_of(const Companion& companion, Random& random) {
  const Stage stage = companion.bond.stage;
  const double closeness = stage == Stage::passionate
                               ? companion.warmth() * companion.bond.blend(companion.person.today())
                           : stage == Stage::steady ? 1
                                                    : 0;
  return random.chance(closeness) ? "close" : "early";
}

std::string special_section(const Companion& companion, Flavour flavour, const std::string& band, Random& random) {
  switch (flavour) {
    case Flavour::light: return "light";
    case Flavour::share: return "share." + band;
    case Flavour::surprise: return "gift";
    case Flavour::plain: break;
  }
  if (random.chance(mechanic_chance(companion.persona, companion.bond.stage, companion.growth(), companion.warmth())))
    return "rare";
  return companion.romance && band == "close" && random.chance(kRomanceChance) ? "romance" : "";
}

}  // namespace

bool Pool::suits(const Companion& companion) const {
  return persona == companion.persona && stage == companion.bond.stage && language == companion.language() &&
         romance == companion.romance && std::abs(warmth - companion.warmth()) <= kWarmthShift &&
         companion.person.now <= made_at + kPoolLifetime;
}

std::vector<Greeting> Pool::refresh(Companion& companion) {
  const LocalDay today = waking_day(companion.person);
  std::erase_if(used, [&](const auto& entry) { return today - entry.second >= kNoRepeatWithin; });
  if (!suits(companion)) {
    *this = {companion.persona,
             companion.bond.stage,
             companion.language(),
             companion.romance,
             companion.warmth(),
             companion.person.now,
             {},
             {},
             std::move(used)};
  }
  std::vector<Greeting> dealt;
  for (const Greeting type : companion.greetings) {
    if (left(type) > 0) continue;
    slots.at(index_of(type)) = deal(type == Greeting::random ? kRandomPoolSize : kPoolSize, companion.person.random);
    next.at(index_of(type)) = 0;
    dealt.push_back(type);
  }
  return dealt;
}

Json Pool::describe() const {
  Json out{{"metadata",
            {{"generatedAt", persona.empty() ? "" : format_utc(made_at)},
             {"persona", persona},
             {"language", language},
             {"stage", stage},
             {"warmth", warmth}}}};
  for (const Greeting type : kGreetings) {
    Json& list = out["pools"][name(type)] = Json::array();
    for (const Slot& slot : slots.at(index_of(type))) {
      list.push_back({{"id", name(type).substr(0, 1) + "-" + padded(static_cast<int>(list.size()) + 1, 3)},
                      {"text", slot.text},
                      {"light", slot.flavour == Flavour::light},
                      {"flavour", slot.flavour}});
    }
  }
  return out;
}

Completion pool_question(const Companion& companion, const Pool& pool, Greeting type) {
  const PersonContext& person = companion.person;
  Strings flavours;
  for (const Slot& slot : pool.slots.at(index_of(type)))
    flavours.push_back(std::to_string(flavours.size() + 1) + " " + name(slot.flavour));
  Strings lines{person.say("companion.pool.task",
                           {{"n", std::to_string(flavours.size())},
                            {"type", person.say("companion.type." + name(type))},
                            {"slots", join(flavours, ", ")},
                            {"sharing", companion.direction("sharing." + name(depth_of(companion.growth())))}})};
  if (companion.romance)
    lines.push_back(person.say("companion.note.romance",
                               {{"text", stage_text(companion.language(), name(pool.stage) + ".romance")}}));
  if (companion.warmth() < 1) lines.push_back(companion.direction("cooling"));
  const double rare = mechanic_chance(companion.persona, pool.stage, companion.growth(), companion.warmth()) *
                      static_cast<double>(flavours.size());
  if (rare >= 0.5)
    lines.push_back(
        person.say("companion.pool.mechanic", {{"n", decimal(rare, 0)}, {"text", companion.direction("mechanic")}}));
  for (const char* value : {"terse", "verbose"}) {
    if (companion.trait(Dimension::verbosity).is(value))
      lines.push_back(person.say(std::string("companion.note.likes.") + value));
  }
  if (const Trait topics = companion.trait(Dimension::interests);
      topics.confidence != Confidence::low && !topics.value.empty()) {
    lines.push_back(person.say("companion.pool.topics", {{"words", quote(topics.value, 200)}}));
  }
  Strings jokes;
  for (const Memory& memory : companion.keepsakes().memories) {
    if (memory.kind == MemoryKind::joke) jokes.insert(jokes.begin(), quote(memory.text, 120));
  }
  jokes.resize(std::min(jokes.size(), kMemoriesOffered));
  if (!jokes.empty()) lines.push_back(person.say("companion.pool.jokes", {{"words", join(jokes, " ")}}));
  return {.purpose = "greetings",
          .system = persona_block(companion),
          .prompt = join(lines, "\n"),
          .max_tokens = 2500,
          .temperature = 0.9,
          .timeout = 60s};
}

void fill_pool(Pool& pool, Greeting type, std::string_view answer, const Vetting& vet) {
  const Json messages = json_in_answer(answer).value_or(Json::object()).value("messages", Json());
  auto& slots = pool.slots.at(index_of(type));
  Strings taken;
  for (size_t i = 0; messages.is_array() && i < std::min(messages.size(), slots.size()); ++i) {
    const auto text = messages[i].is_string() ? vet(std::string(trim(messages[i].get<std::string>()))) : std::nullopt;
    const size_t longest = slots[i].flavour == Flavour::light ? kLongestLight : kLongestGreeting;
    if (!text || count_characters(*text) > longest || has(taken, *text) ||
        detect_language(*text, pool.language) != pool.language)
      continue;
    taken.push_back(slots[i].text = *text);
  }
}

std::optional<Chosen> choose_greeting(const Companion& companion, const Pool& pool, Greeting type, const Vetting& vet) {
  const PersonContext& person = companion.person;
  LinePicker picker(companion, pool, type, vet);
  const auto& celebrated = companion.keepsakes().celebrated;
  const auto gentle_day = celebrated.find("gentle:last");
  const bool low = lingering_mood(companion.moods, person.now).has_value();
  if (const auto occasion =
          low ? std::nullopt : companion.occasion()) {
    return Chosen{picker.pick("occasion", occasion->sentence, true).value_or(occasion->sentence), Flavour::plain,
                  occasion->key};
  }
  const bool stress_due = type == Greeting::evening && companion.profile.stressful_day(person.today());
  if ((low || stress_due) && (gentle_day == celebrated.end() || gentle_day->second != person.today())) {
    if (auto text = picker.pick("gentle")) return Chosen{*text, Flavour::plain, "gentle:last"};
  }

  Slot slot = pool.left(type) > 0 ? pool.slots.at(index_of(type))[pool.next.at(index_of(type))] : Slot();
  if (low && slot.flavour != Flavour::plain) slot = {};
  if (const auto written = pool.suits(companion) && !slot.text.empty() ? vet(slot.text) : std::nullopt)
    return Chosen{*written, slot.flavour};
  const std::string band = band_of(companion, picker.random);
  if (auto text = picker.pick(special_section(companion, slot.flavour, band, picker.random)))
    return Chosen{*text, slot.flavour};
  for (const bool even_if_used : {false, true}) {
    for (const std::string& section : {name(type) + "." + band, name(type) + ".early", "random." + band}) {
      if (auto text = picker.pick(section, "", even_if_used)) return Chosen{*text};
    }
  }
  const auto plain = vet(person.say("companion.plain." + name(type)));
  return plain ? std::optional(Chosen{*plain}) : std::nullopt;
}

void record_greeting(Companion& companion, Pool& pool, Greeting type, const Chosen& chosen) {
  pool.used[line_key(chosen.text)] = waking_day(companion.person);
  if (!chosen.occasion.empty()) {
    companion.keepsakes().celebrated[chosen.occasion] = companion.person.today();
  } else if (pool.left(type) > 0) {
    ++pool.next.at(index_of(type));
  }
}

}  // namespace kith::companion
