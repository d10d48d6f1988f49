#include "core/features/style/model.h"

#include "core/features/style/readers.h"
#include "core/language/secrets.h"
#include "core/language/wording.h"

namespace kith::style {
namespace {

constexpr int kAnswerTokens = 4000;
constexpr Seconds kAnswerTimeout{120};
constexpr size_t kLongestQuoted = 1200;
constexpr size_t kMostClassified = 240;
constexpr size_t kClassifiedAtOnce = 40;

}  // namespace

Json Model::ask(const std::string& step, const std::string& prompt, double temperature) {
  if (is_down()) return Json::object();
  const auto answer = complete_({.purpose = "style-" + step,
                                 .system = say(Language::en, "prompt.style." + step),
                                 .prompt = prompt,
                                 .max_tokens = kAnswerTokens,
                                 .temperature = temperature,
                                 .timeout = kAnswerTimeout});
  failures_in_a_row_ = answer ? 0 : failures_in_a_row_ + 1;
  if (!answer) return Json::object();
  // A model's reasoning may hold braces of its own.
  const size_t thought = answer->rfind("</think>");
  return json_in_answer(std::string_view(*answer).substr(thought == std::string::npos ? 0 : thought))
      .value_or(Json::object());
}

std::string numbered(const Strings& messages) {
  Strings lines;
  for (const auto& message : messages)
    lines.push_back(std::to_string(lines.size() + 1) + ". " + quote(replace_all(message, "\n", " ¶ "), kLongestQuoted));
  return join(lines, "\n");
}

Strings strings_at(const Json& answer, const char* key, size_t most) {
  Strings found;
  for (const Json& each : answer.value(key, Json())) {
    if (found.size() == most || !each.is_string()) continue;
    const std::string_view text = trim(each.get_ref<const std::string&>());
    if (!text.empty() && text.size() <= kLongestSampleBytes) found.push_back(redact(text));
  }
  return found;
}

Strings keep_outreach(Model& model, const Strings& samples, LeftOut& left_out) {
  const Strings chosen = spread(samples, kMostClassified);
  Strings kept;
  bool labelled = false;
  for (size_t first = 0; first < chosen.size(); first += kClassifiedAtOnce) {
    const auto begin = chosen.begin() + static_cast<ptrdiff_t>(first);
    const Strings batch(begin, begin + static_cast<ptrdiff_t>(std::min(kClassifiedAtOnce, chosen.size() - first)));
    const Json labels = model.ask("classify", numbered(batch), 0);
    for (size_t i = 0; i < batch.size(); ++i) {
      const std::string label = fold(text_at(labels, std::to_string(i + 1).c_str()));
      labelled = labelled || contains(label, "outreach");
      if (label == "not_outreach") {
        ++left_out["not_outreach"];
      } else {
        kept.push_back(batch[i]);
      }
    }
  }
  if (!labelled) return samples;
  if (chosen.size() < samples.size()) left_out["unclassified"] = samples.size() - chosen.size();
  return kept;
}

}  // namespace kith::style
