// All that Kith adds to what a user pays their model's provider for, on a light and on a heavy day. Tokens are
// estimated from lengths. It reads the tools and skills of build/package, and counts them as OpenClaw shows them.
#include "core/language/tokens.h"

#include <cstdio>
#include <iostream>

#include "tests/bench/life.h"

namespace kith::bench {
namespace {

/// By then the profile is full.
constexpr int kDaysBefore = 21;
constexpr int kDaysCounted = 7;
/// OpenClaw lists a tool that is not always shown by its name and this much of its description.
constexpr size_t kListedCharacters = 180;

/// What every request of the agent's carries, with Claworld off.
struct Fixed {
  size_t schemas = 0, listed_tools = 0, listed_skills = 0;
};

Fixed fixed_tokens(const Path& package) {
  Fixed fixed;
  for (Json tool : Json::parse(read_file(package / "tools.json").value())) {
    const std::string name = tool["name"];
    if (contains(name, "claworld")) continue;
    if (tool.erase("catalogMode") > 0) {
      fixed.schemas += estimate_tokens(dump(tool));
    } else {
      fixed.listed_tools += estimate_tokens(
          "- " + name + " (kith): " + shorten(tool["description"].get<std::string>(), kListedCharacters));
    }
  }
  for (const auto& folder : std::filesystem::directory_iterator(package / "skills")) {
    if (folder.path().filename() == "kith-claworld") continue;
    const std::string skill = read_file(folder.path() / "SKILL.md").value();
    fixed.listed_skills += estimate_tokens(skill.substr(0, skill.find("\n---")));
  }
  return fixed;
}

struct Use {
  size_t turns = 0, stable = 0, notes = 0;
  /// The calls and their tokens, by purpose.
  std::map<std::string, size_t> calls, prompts, answers;
};

Use live(const Talk& talk, Pace pace, bool companion) {
  const Scratch scratch(quick_folder());
  Life life(scratch.path, talk);
  if (companion) life.call("kith_companion", {{"action", "enable"}});
  for (int day = 0; day < kDaysBefore; ++day) life.live_a_day({pace.conversations, pace.messages_each, false});
  Use use;
  const auto tokens_in = [](const Json& object, const char* key) { return estimate_tokens(object.value(key, "")); };
  life.on_turn = [&](const Json& context) {
    ++use.turns;
    use.stable += tokens_in(context, "stable");
    use.notes += tokens_in(context, "turn");
  };
  life.on_completion = [&](const Json& request, const std::string& answer) {
    const std::string purpose = request["purpose"];
    const std::string kind = purpose == "reading" || purpose == "wording" ? purpose : "other";
    ++use.calls[kind];
    use.prompts[kind] += tokens_in(request, "system") + tokens_in(request, "prompt");
    use.answers[kind] += estimate_tokens(answer);
  };
  for (int day = 0; day < kDaysCounted; ++day) life.live_a_day(pace);
  return use;
}

void report(const char* language, const Fixed& fixed) {
  const Talk talk(language);
  std::array uses{live(talk, kLightDay, false), live(talk, kHeavyDay, false), live(talk, kHeavyDay, true)};
  const auto row = [&](const std::string& what, const std::function<size_t(Use&)>& total) {
    std::printf("  %-44s", what.c_str());
    for (Use& use : uses) std::printf(" %10.0f", static_cast<double>(total(use)) / kDaysCounted);
    std::printf("\n");
  };
  const auto repeated = [&](Use& use) {
    return use.turns * (fixed.schemas + fixed.listed_tools + fixed.listed_skills) + use.stable;
  };
  std::printf("%-46s %10s %10s %10s\n", (std::string("Tokens a day, in ") + language).c_str(), "light", "heavy",
              "companion");
  row("messages", [](Use& use) { return use.turns; });
  row("tool schemas", [&](Use& use) { return use.turns * fixed.schemas; });
  row("listed tools and skills", [&](Use& use) { return use.turns * (fixed.listed_tools + fixed.listed_skills); });
  row("stable block", [](Use& use) { return use.stable; });
  row("turn notes", [](Use& use) { return use.notes; });
  for (const std::string kind : {"reading", "wording", "other"}) {
    row(kind + ": calls", [&](Use& use) { return use.calls[kind]; });
    row(kind + ": prompts and answers", [&](Use& use) { return use.prompts[kind] + use.answers[kind]; });
  }
  row("all", [&](Use& use) {
    size_t all = repeated(use) + use.notes;
    for (const auto& each : use.prompts) all += each.second + use.answers[each.first];
    return all;
  });
  row("of which a repeated start of the prompt", repeated);
}

}  // namespace
}  // namespace kith::bench

int main() try {
  const auto fixed = kith::bench::fixed_tokens("build/package");
  std::printf("Each request carries %zu tokens of tool schemas, %zu of listed tools and %zu of listed skills.\n",
              fixed.schemas, fixed.listed_tools, fixed.listed_skills);
  for (const char* language : {"en", "zh"}) kith::bench::report(language, fixed);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
