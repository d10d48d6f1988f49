#include "core/companion/state.h"

#include "core/base/marked_block.h"
#include "core/language/phrases.h"

namespace kith::companion {
namespace {

MarkedBlock soul_block(const Path& workspace) { return {workspace / "SOUL.md", "companion"}; }

}  // namespace

Companion::Companion(Scene& scene) : State(scene.load_as<State>("companion")), scene(scene) {
  if (enabled) bond.advance(scene.today());
}

void Companion::save() {
  scene.save("companion", static_cast<const State&>(*this));
  if (keepsakes_) scene.save("companion.keepsakes", *keepsakes_);
}

const Persona& Companion::active() const {
  if (!active_ || active_->id() != persona) active_ = cast().find_or_default(persona);
  return *active_;
}

Keepsakes& Companion::keepsakes() const {
  if (!keepsakes_) keepsakes_ = scene.load_as<Keepsakes>("companion.keepsakes");
  return *keepsakes_;
}

void Companion::turn_on() {
  enabled = true;
  if (seed != 0) return;
  seed = scene.random.next() | 1;
  bond.first_day = bond.last_day = bond.stage_since = scene.today();
}

Result<> Companion::choose(std::string_view wanted) {
  if (phrase("companion.automatic").is(fold(wanted))) {
    chosen = false;
    return {};
  }
  return cast().find(wanted).map([&](const auto& found) {
    persona = found->id();
    chosen = true;
  });
}

void Companion::update_soul() {
  if (!scene.is_owner()) return;
  const std::string text = enabled && in_soul ? scene.say("companion.soul", {{"name", direction("name")}}) : "";
  scene.afterwards.emplace_back([workspace = scene.workspace(), text] {
    text.empty() ? remove_soul_block(workspace) : soul_block(workspace).write(text);
  });
}

void remove_soul_block(const Path& workspace) { soul_block(workspace).remove(); }

}  // namespace kith::companion
