#include "core/features/memory/feature.h"

#include "core/features/memory/service.h"

namespace kith::memory {

void register_feature(Runtime& runtime) {
  Registry& registry = runtime.registry();
  const auto service = std::make_shared<Service>(runtime);
  register_note_changes(registry, service);
  register_facts(registry, service);
  register_forget_requests(registry, service);
  register_forgetting(registry, service);
  register_profile(registry, service);
  register_brief_notes(registry, service);
  register_remembering(registry, service);
  register_recall_tool(registry, service);
  register_turn_notes(registry, service);
  register_transcripts(registry, service);
  register_note_commands(registry, service);
  register_page(registry, service);
  register_maintenance(runtime, service);
  register_personal_files(registry, service);
  register_checks(registry, service);
}

}  // namespace kith::memory
