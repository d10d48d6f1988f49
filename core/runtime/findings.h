#pragma once

#include <algorithm>
#include <string>

#include "core/base/json.h"
#include "core/language/wording.h"

namespace kith {

/// From the mildest to the worst.
enum class Severity { ok, warn, fail };
constexpr auto names_of(Severity /*unused*/) { return names("ok", "warn", "fail"); }

/// The doctor's report.
class Findings {
 public:
  explicit Findings(Language language) : language_(language) {}

  /// The wording `doctor.ENTRY` is the message, and `doctor.ENTRY.fix` the fix.
  void add(const std::string& id, Severity result, const std::string& entry, Blanks blanks = {}, bool fixed = false) {
    Json finding{
        {"id", id}, {"result", result}, {"message", say(language_, "doctor." + entry, blanks)}, {"fix_applied", fixed}};
    if (result != Severity::ok) finding["fix"] = say(language_, "doctor." + entry + ".fix", blanks);
    status_ = std::max(status_, result);
    checks_.push_back(std::move(finding));
  }

  Json report() const { return {{"status", status_}, {"checks", checks_}}; }

 private:
  Language language_;
  Json checks_ = Json::array();
  Severity status_ = Severity::ok;
};

}  // namespace kith
