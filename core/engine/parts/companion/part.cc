#include "core/companion/age.h"
#include "core/companion/conversation.h"
#include "core/engine/findings.h"
#include "core/engine/parts/companion/actions.h"
#include "core/engine/parts/companion/greetings.h"
#include "core/engine/tools.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

using companion::Companion;

constexpr size_t kLongestCommand = 200;
constexpr size_t kLongestRelay = 850;

/// Most people never turn the mode on, and their turns should not pay for it.
bool has_companion(const Scene& scene) {
  return scene.db
      .value<bool>("SELECT body ->> 'enabled' FROM documents WHERE person = ? AND name = 'companion'", scene.person)
      .value_or(false);
}

companion::Weight weight_of(const Json& turn) {
  const bool concern =
      turn["route"] == "tracked_followup" && (turn["kind"] == "sensitive_event" || turn["kind"] == "watchful_state");
  if (!concern) return companion::Weight::light;
  return turn["hook"].is_null() || turn["hook"]["event_at"].is_null() ? companion::Weight::heavy
                                                                      : companion::Weight::ahead;
}

class CompanionPart final : public Part {
 public:
  explicit CompanionPart(const Json& config) : notice_every_(hours(config.value("ai_notice_hours", 0.0))) {}

  bool obey(Visit& visit, const Text& message) override {
    const auto arguments =
        message.folded().size() > kLongestCommand ? std::nullopt : companion::spoken_command(visit.scene, message);
    if (!arguments || (!has_companion(visit.scene) && !arguments->starts_with("on "))) return false;
    visit.scene.note(Note::Rank::outcome, "note.relay",
                     {{"words", quote(replace_all(words_of(companion::run_clawmate(visit, *arguments)), "\n", " | "),
                                      kLongestRelay)}});
    return true;
  }

  void hear(Visit& visit, const Text& message, const Json& turn) override {
    Scene& scene = visit.scene;
    companion::hear_age(scene, message.folded());
    if (!has_companion(scene)) return;
    if (const auto birthday = companion::spoken_birthday(scene, message.folded())) {
      require(companion::act(visit, {{"action", "remember"}, {"kind", "birthday"}, {"text", *birthday}}, Role::user));
    }
    Companion companion(scene);
    const int limit = greetings_a_day(companion.bond.stage, companion.warmth());
    converse(companion, message, weight_of(turn), notice_every_);
    if (greetings_a_day(companion.bond.stage, companion.warmth()) == limit) return companion.save();
    replan(companion);
  }

  void start_session(Visit& visit) override { settings_changed(visit); }

  void settings_changed(Visit& visit) override {
    if (!has_companion(visit.scene)) return;
    Companion companion(visit.scene);
    replan(companion);
  }

  std::optional<CommandReply> command(Visit& visit, std::string_view name, std::string_view arguments) override {
    if (name != "/clawmate") return std::nullopt;
    companion::hear_age(visit.scene, fold(arguments));
    return companion::run_clawmate(visit, arguments);
  }

  Json overview(const Viewing& viewing) override { return viewing.look(companion::overview_of); }

  std::string stable_context(Visit& visit) override {
    return has_companion(visit.scene) ? persona_block(Companion(visit.scene)) : "";
  }

  std::string voice(Visit& visit) override {
    if (!has_companion(visit.scene) || visit.scene.in_crisis()) return {};
    return visit.scene.say("companion.voice", {{"voice", Companion(visit.scene).direction("voice")}});
  }

  std::optional<outreach::Draft> draft(Visit& visit, const outreach::Proposal& proposal) override {
    return companion::draft_greeting(visit.scene, proposal);
  }
  std::optional<std::string> kind_of(Visit& /*visit*/, std::string_view subject) override {
    for (const auto type : companion::kGreetings) {
      if (subject.starts_with("greeting:" + name(type))) return name(type);
    }
    return std::nullopt;
  }
  void settled(Visit& visit, const outreach::Proposal& proposal, bool sent) override {
    companion::settle_greeting(visit.scene, proposal, sent);
  }

  void stop_messages(Visit& visit) override {
    if (has_companion(visit.scene)) require(companion::act(visit, {{"action", "stop"}}, Role::user));
  }

  std::string farewell(Visit& visit) override {
    return has_companion(visit.scene) ? Companion(visit.scene).direction("farewell") : "";
  }
  std::optional<Instant> next_upkeep(store::Database& db) override { return companion::next_watchdog(db); }
  void upkeep(Engine& engine) override { companion::run_watchdog(engine); }

  void examine(Engine& engine, bool /*full*/, bool /*fix*/, Findings& findings) override {
    Strings faults;
    companion::Cast(engine.places().workspace).all(faults);
    for (const auto& fault : faults) findings.add("persona", "warn", "persona", {{"fault", fault}});
  }

  void restore_files(Engine& engine, const std::string& person, const Json& /*files*/) override {
    engine.visit(person, [](Visit& visit) { Companion(visit.scene).update_soul(); });
  }

  void forget(Engine& engine, const std::string& person) override {
    if (person != kOwner) return;
    companion::remove_soul_block(engine.places().workspace);
    for (const auto shape : companion::kExportedShapes)
      std::filesystem::remove(companion::shape_file(engine.places().workspace, shape));
  }

 private:
  Seconds notice_every_;
};

Result<Json> companion_tool(const Call& call) {
  return call.visit([&](Visit& visit) { return companion::act(visit, call.args, call.caller.role); });
}

}  // namespace

std::unique_ptr<Part> make_companion(const Places& /*places*/, const Json& config) {
  return std::make_unique<CompanionPart>(config);
}
ToolFunctions companion_tools() { return {{"kith_companion", companion_tool}}; }

}  // namespace kith
