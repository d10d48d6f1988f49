#pragma once

#include <memory>

#include "core/runtime/personal_files.h"

namespace kith::style {

/// Exports, restores and removes a person's style files, sample files and records.
std::shared_ptr<PersonalFiles> make_personal_files();

}  // namespace kith::style
