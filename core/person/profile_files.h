#pragma once

#include "core/base/files.h"
#include "core/person/settings.h"

namespace kith {

/// Puts the owner's own facts into Kith's block of `USER.md`, and ends onboarding once none is missing.
void write_profile(const Path& workspace, const Settings& settings);
void remove_profile(const Path& workspace);
/// Whether the workspace asks for a guided first set-up, with `SKILL_ONBOARD.md`.
bool wants_onboarding(const Path& workspace);

}  // namespace kith
