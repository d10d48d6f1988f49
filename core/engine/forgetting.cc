#include "core/engine/forgetting.h"

#include "core/language/phrases.h"

namespace kith {
namespace {

constexpr Minutes kConfirmWithin{15};

/// Whether the warning was the last thing before the message that makes this `turn`.
bool was_warned(const Scene& scene, int64_t turn) {
  const auto asked = scene.load_as<std::optional<std::pair<int64_t, Instant>>>("forget_asked");
  return asked && asked->first + 1 == turn && scene.now <= asked->second + kConfirmWithin;
}

}  // namespace

std::string ask_to_forget(Scene& scene) {
  scene.save("forget_asked", std::pair(scene.presence.turn, scene.now));
  return scene.say("forget.warning");
}

std::string agree_to_forget(Visit& visit) {
  visit.forgetting = true;
  std::string words;
  for (const auto& part : visit.parts) words += part.second->farewell(visit);
  return std::string(trim(words + "\n" + visit.scene.say("forget.done")));
}

bool was_just_forgotten(const Scene& scene) { return scene.presence.turn == 0 && !scene.load("turn").is_null(); }

bool obey_forgetting(Visit& visit, const Text& message) {
  Scene& scene = visit.scene;
  const std::string bare = phrase("text.closing_marks").replace(message.folded(), "");
  const bool confirms = phrase("forget.confirm").is(bare) && was_warned(scene, scene.presence.turn);
  if (!confirms && !phrase("forget.ask").is(bare)) return false;
  scene.notes.clear();
  scene.note(Note::Rank::outcome, "note.relay",
             {{"words", quote(confirms ? agree_to_forget(visit) : ask_to_forget(scene), 600)}});
  return true;
}

std::string forget_command(Visit& visit, std::string_view words) {
  const bool confirms =
      phrase("forget.confirm").is(fold(words)) && was_warned(visit.scene, visit.scene.presence.turn + 1);
  return confirms ? agree_to_forget(visit) : ask_to_forget(visit.scene);
}

}  // namespace kith
