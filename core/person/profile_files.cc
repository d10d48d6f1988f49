#include "core/person/profile_files.h"

#include "core/base/marked_block.h"
#include "core/base/utf8.h"

namespace kith {
namespace {

constexpr std::string_view kOnboardingFile = "SKILL_ONBOARD.md";

MarkedBlock profile_block(const Path& workspace) { return {workspace / "USER.md", "profile"}; }

}  // namespace

void write_profile(const Path& workspace, const Settings& settings) {
  Strings lines;
  for (const std::string key : {"timezone", "sleep_time", "wake_time", "relationship", "use_case",
                                "new_session_continuity_mode", "modality_continuity_mode"}) {
    if (settings.stated.contains(key))
      lines.push_back("- " + key + ": " + one_line(settings.stated[key].get<std::string>()));
  }
  if (lines.empty()) {
    remove_profile(workspace);
  } else {
    profile_block(workspace).write(join(lines, "\n"));
  }
  if (settings.missing().empty()) std::filesystem::remove(workspace / kOnboardingFile);
}

void remove_profile(const Path& workspace) { profile_block(workspace).remove(); }

bool wants_onboarding(const Path& workspace) {
  std::error_code ignored;
  return std::filesystem::exists(workspace / kOnboardingFile, ignored);
}

}  // namespace kith
