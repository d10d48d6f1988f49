#pragma once

#include "core/app/import/field.h"

namespace kith::importer {

/// Each reads the folder of the reader's history into it, and changes no file.
void read_clawmate(Reader& reader);
void read_continuity_settings(Reader& reader, const Field& settings, const Field& profile);
void read_continuity(Reader& reader);

/// Whether the name is that of a job that ClawMate set in the host's scheduler.
inline bool is_clawmate_job(std::string_view name) { return name.starts_with("clawmate-"); }

}  // namespace kith::importer
