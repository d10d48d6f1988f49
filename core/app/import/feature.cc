#include "core/app/import/feature.h"

#include "core/app/import/tool.h"

namespace kith::importer {

void register_feature(Runtime& runtime) {
  runtime.registry().add_tool<ImportArguments>("kith_import", import_tool);
  runtime.registry().add_tool<OldJobsArguments>("old_jobs", old_jobs_tool);
}

}  // namespace kith::importer
