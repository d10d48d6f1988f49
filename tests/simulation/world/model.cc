#include "tests/simulation/world/model.h"

#include "core/base/strings.h"

namespace kith::simulation {
namespace {

constexpr double kSkipChance = 0.05;
constexpr double kCheerChance = 0.3;

const Json& lines_asked_for(const Stage& stage, const std::string& instructions) {
  for (const Json& lines : stage.world["languages"]) {
    if (contains(instructions, lines["sign"].get<std::string>())) return lines;
  }
  return stage.world["languages"]["en"];
}

std::string last_quotation(std::string_view text) {
  const size_t begin = text.rfind("«") + std::string_view("«").size();
  return std::string(text.substr(begin, text.rfind("»") - begin));
}

/// A greeting takes up any name in its prompt, even one that the prompt says to leave alone.
std::string wording(Stage& stage, const std::string& system, const std::string& prompt) {
  const Json& lines = lines_asked_for(stage, system);
  std::string text = stage.one_of(lines["greetings"]);
  if (!contains(system, lines["greeting_sign"].get<std::string>())) {
    // The matter is the first quotation after the time, which follows the brief and the earlier messages.
    const std::string_view task = std::string_view(prompt).substr(prompt.rfind(lines["now_sign"].get<std::string>()));
    text = replace_all(lines["worded"], "{matter}", last_quotation(task.substr(0, task.find("»") + 2)));
  } else if (const auto names = names_in(prompt); !names.empty()) {
    text += names[stage.random.below(names.size())];
  }
  return stage.random.chance(kCheerChance) ? text + stage.one_of(lines["cheer"]).get<std::string>() : text;
}

/// What a model can see in the prompt of a reading.
struct ReadingPrompt {
  Strings new_messages, ids;
};

ReadingPrompt take_apart(const std::string& prompt) {
  ReadingPrompt parts;
  for (const auto line : lines_of(prompt)) {
    if (contains(line, "] NEW message: ")) parts.new_messages.push_back(last_quotation(line));
    if (line.size() > 2 && line[0] >= 'a' && line[1] >= '1' && line[1] <= '9')
      parts.ids.emplace_back(line.substr(0, line.find(' ')));
  }
  return parts;
}

void add_right_changes(Stage& stage, const std::string& message, Time now, Json& changes) {
  const auto known = stage.understandings.find(message);
  if (known == stage.understandings.end()) return;
  Understanding& understood = known->second;
  if (const auto& request = understood.request) {
    if (!understood.reported && request->due && *request->due < now + 24h) return;
    understood.reported = true;
    ++stage.tally["requests met by the reading"];
    stage.tell({now, person_of(request->name), *request});
  }
  for (Json change : understood.changes) {
    change["quote"] = message;
    changes.push_back(std::move(change));
  }
}

/// Fills in each change of a list in world.json: once for every id that it can take, or else once.
void add_false_changes(Stage& stage, const Json& forms, const Strings& ids, const std::string& quote, Time now,
                       Json& changes) {
  const Name name = stage.new_name(kOutsider);
  stage.tell({now, kNobody, Invented{name}});
  for (const Json& form : forms) {
    if (stage.random.chance(0.5)) continue;
    Json change = Json::parse(
        replace_all(replace_all(dump(form), "{name}", name), "{later}", date::format("%FT%R", now + date::days(3))));
    if (!change.contains("quote")) change["quote"] = quote;
    const std::string letter = change.value("id", "");
    if (letter.size() != 1) changes.push_back(change);
    for (const std::string& id : ids) {
      change["id"] = id;
      if (letter.size() == 1 && id.starts_with(letter)) changes.push_back(change);
    }
  }
}

}  // namespace

std::string model_answer(Stage& stage, const Json& request, const std::string& leak) {
  if (request["purpose"] != "wording") return "That sounds good to me." + leak;
  return stage.random.chance(kSkipChance) ? "SKIP" : wording(stage, request["system"], request["prompt"]) + leak;
}

std::string reading_answer(Stage& stage, const std::string& prompt, const std::string& manner, Time now) {
  ++stage.tally["reading: " + manner];
  if (manner == "malformed") return stage.one_of(stage.world["malformed_readings"]);
  const ReadingPrompt parts = take_apart(prompt);
  Json changes = Json::array();
  Strings small_talk;
  for (const std::string& message : parts.new_messages) {
    const auto known = stage.understandings.find(message);
    if (known == stage.understandings.end()) continue;
    if (known->second.changes.empty()) small_talk.push_back(message);
    // An answer that was lost in a crash is given again.
    if (manner == "right" || known->second.reported) add_right_changes(stage, message, now, changes);
  }
  if (manner != "right" && !small_talk.empty()) {
    add_false_changes(stage, stage.world[manner + "_changes"], parts.ids,
                      small_talk[stage.random.below(small_talk.size())], now, changes);
  }
  return dump({{"changes", changes}});
}

}  // namespace kith::simulation
