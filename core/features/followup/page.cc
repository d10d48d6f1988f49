#include "core/features/followup/page.h"

#include "core/base/utf8.h"
#include "core/features/followup/ledger.h"
#include "core/features/followup/plan_text.h"
#include "core/runtime/calls.h"

namespace kith::followup {
namespace {

constexpr size_t kRowsASection = 50;
constexpr size_t kCharactersARow = 600;

Json followups_section(Transaction& tx, size_t skip) {
  const PersonContext& person = tx.person;
  auto items = ledger_of(tx).live(kRowsASection + 1, skip);
  const bool more = items.size() > kRowsASection;
  if (more) items.pop_back();
  Json rows = Json::array();
  for (const auto& item : items) {
    rows.push_back({{"item", item.id},
                    {"text", item.matter},
                    {"asked", item.origin == Origin::request},
                    {"due_at", item.awaits_message() ? Json(person.zone().iso(*item.due_at)) : Json()},
                    {"state", item_state(person, item)},
                    {"words", shorten(item.words, kCharactersARow)}});
  }
  // Check-ins are off without consent, or else paused.
  const char* switched_off =
      person.settings.describe()["proactive_care"] == true ? "heartbeat_enabled" : "proactive_care";
  return {{"rows", rows},
          {"next", more ? Json(skip + kRowsASection) : Json()},
          {"check_ins_need", person.settings.check_ins ? Json() : Json(switched_off)}};
}

}  // namespace

void register_page_section(Registry& registry) {
  registry.page_sections["followups"] = [](const PageRequest& request) {
    return request.preview([&](Transaction& tx) { return followups_section(tx, request.skip); });
  };
}

}  // namespace kith::followup
