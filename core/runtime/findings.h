#pragma once

#include <string>

#include "core/base/json.h"
#include "core/language/wording.h"

namespace kith {

/// The doctor's report.
class Findings {
 public:
  explicit Findings(Language language) : language_(language) {}

  /// `result` is `ok`, `warn` or `fail`. The wording `doctor.ENTRY` is the message, and `doctor.ENTRY.fix` the fix.
  void add(const std::string& id, const std::string& result, const std::string& entry, Blanks blanks = {},
           bool fixed = false) {
    Json finding{
        {"id", id}, {"result", result}, {"message", say(language_, "doctor." + entry, blanks)}, {"fix_applied", fixed}};
    if (result != "ok") finding["fix"] = say(language_, "doctor." + entry + ".fix", blanks);
    if (result == "fail" || (result == "warn" && status_ == "ok")) status_ = result;
    checks_.push_back(std::move(finding));
  }

  Json report() const { return {{"status", status_}, {"checks", checks_}}; }

 private:
  Language language_;
  Json checks_ = Json::array();
  std::string status_ = "ok";
};

}  // namespace kith
