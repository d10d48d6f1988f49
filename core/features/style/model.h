#pragma once

#include <functional>

#include "core/base/host.h"
#include "core/features/style/samples.h"

namespace kith::style {

/// The host's model, for the length of one run. It stops asking once the model is plainly down.
class Model {
 public:
  using Complete = std::function<Result<std::string>(const Completion&)>;
  explicit Model(Complete complete) : complete_(std::move(complete)) {}

  /// The JSON object in the answer to the wording `prompt.style.STEP`; an empty one if there is none.
  Json ask(const std::string& step, const std::string& prompt, double temperature);
  bool is_down() const { return failures_in_a_row_ >= kMostFailuresInARow; }

 private:
  static constexpr int kMostFailuresInARow = 4;
  Complete complete_;
  int failures_in_a_row_ = 0;
};

/// Messages for a prompt: numbered from 1, and quoted so that none can pass for an instruction.
std::string numbered(const Strings& messages);
/// The strings of a list in a model's answer, redacted, without the empty ones.
Strings strings_at(const Json& answer, const char* key, size_t most);

/// The second stage of the filter: keeps cold, follow-up and warm outreach. A sample that the model failed to label
/// stays, so that its failure loses nothing.
Strings keep_outreach(Model& model, const Strings& samples, LeftOut& left_out);

}  // namespace kith::style
