#include "tests/simulation/world/model.h"

#include "core/base/strings.h"

namespace kith::simulation {
namespace {

constexpr int kGreetingsWritten = 20;
constexpr double kSkipChance = 0.05;

const Json& lines_asked_for(const Stage& stage, const std::string& instructions) {
  for (const Json& lines : stage.world["languages"]) {
    if (contains(instructions, lines["sign"].get<std::string>())) return lines;
  }
  return stage.world["languages"]["en"];
}

std::string first_quotation(std::string_view prompt) {
  const size_t begin = prompt.find("«") + std::string_view("«").size();
  return std::string(prompt.substr(begin, prompt.find("»") - begin));
}

}  // namespace

std::string model_answer(Stage& stage, const Json& request, const std::string& leak) {
  const std::string purpose = request["purpose"];
  const std::string prompt = request["prompt"];
  if (purpose == "wording") {
    if (stage.random.chance(kSkipChance)) return "SKIP";
    const Json& lines = lines_asked_for(stage, request["system"]);
    return replace_all(lines["worded"], "{matter}", first_quotation(prompt)) + leak;
  }
  if (purpose == "greetings") {
    const std::string line =
        lines_asked_for(stage, prompt)["greeting"].get<std::string>() + join(names_in(prompt), " ");
    Strings messages;
    for (int i = 0; i < kGreetingsWritten; ++i) messages.push_back(line + " " + std::to_string(i) += leak);
    return dump({{"messages", messages}});
  }
  if (purpose == "second-look") return dump({{"label", stage.one_of(stage.world["second_looks"])}});
  return "That sounds good to me." + leak;
}

}  // namespace kith::simulation
