#include "core/runtime/part.h"
#include "core/features/companion/actions.h"
#include "core/features/companion/age.h"
#include "core/features/companion/conversation.h"
#include "core/features/companion/greetings.h"
#include "core/language/phrases.h"
#include "core/runtime/findings.h"

namespace kith {
namespace {

using companion::Companion;

constexpr size_t kLongestCommand = 200;
constexpr size_t kLongestRelay = 850;

/// Most people never turn the mode on, and their turns should not pay for it.
bool has_companion(const PersonContext& person) {
  return person.db
      .value<bool>("SELECT body ->> 'enabled' FROM documents WHERE person = ? AND name = 'companion'", person.id)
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

  bool obey(Transaction& tx, const Text& message) override {
    const auto arguments =
        message.folded().size() > kLongestCommand ? std::nullopt : companion::spoken_command(tx.person, message);
    if (!arguments || (!has_companion(tx.person) && !arguments->starts_with("on "))) return false;
    tx.person.note(
        ContextNote::Rank::outcome, "note.relay",
        {{"words", quote(replace_all(words_of(companion::run_clawmate(tx, *arguments)), "\n", " | "), kLongestRelay)}});
    return true;
  }

  void hear(Transaction& tx, const Text& message, const Json& turn) override {
    PersonContext& person = tx.person;
    companion::hear_age(person, message.folded());
    if (!has_companion(person)) return;
    if (const auto birthday = companion::spoken_birthday(person, message.folded())) {
      require(companion::act(tx, {{"action", "remember"}, {"kind", "birthday"}, {"text", *birthday}}, Role::user));
    }
    Companion companion(person);
    const int limit = greetings_a_day(companion.bond.stage, companion.warmth());
    converse(companion, message, weight_of(turn), notice_every_);
    if (greetings_a_day(companion.bond.stage, companion.warmth()) == limit) return companion.save();
    replan(companion);
  }

  void start_session(Transaction& tx) override { settings_changed(tx); }

  void settings_changed(Transaction& tx) override {
    if (!has_companion(tx.person)) return;
    Companion companion(tx.person);
    replan(companion);
  }

  std::optional<CommandReply> command(Transaction& tx, std::string_view name, std::string_view arguments) override {
    if (name != "/clawmate") return std::nullopt;
    companion::hear_age(tx.person, fold(arguments));
    return companion::run_clawmate(tx, arguments);
  }

  Json overview(const Viewing& viewing) override { return viewing.preview(companion::overview_of); }

  std::string stable_context(Transaction& tx) override {
    return has_companion(tx.person) ? persona_block(Companion(tx.person)) : "";
  }

  std::string voice(Transaction& tx) override {
    if (!has_companion(tx.person) || tx.person.in_crisis()) return {};
    return tx.person.say("companion.voice", {{"voice", Companion(tx.person).direction("voice")}});
  }

  std::optional<outreach::Draft> draft(Transaction& tx, const outreach::Proposal& proposal) override {
    return companion::draft_greeting(tx.person, proposal);
  }
  std::optional<std::string> kind_of(Transaction& /*tx*/, std::string_view subject) override {
    for (const auto type : companion::kGreetings) {
      if (subject.starts_with("greeting:" + name(type))) return name(type);
    }
    return std::nullopt;
  }
  void settled(Transaction& tx, const outreach::Proposal& proposal, bool sent) override {
    companion::settle_greeting(tx.person, proposal, sent);
  }

  void stop_messages(Transaction& tx) override {
    if (has_companion(tx.person)) require(companion::act(tx, {{"action", "stop"}}, Role::user));
  }

  std::string farewell(Transaction& tx) override {
    return has_companion(tx.person) ? Companion(tx.person).direction("farewell") : "";
  }
  std::optional<Instant> next_upkeep(store::Database& db) override { return companion::next_watchdog(db); }
  void upkeep(Runtime& runtime) override { companion::run_watchdog(runtime); }

  void examine(Runtime& runtime, bool /*full*/, bool /*fix*/, Findings& findings) override {
    Strings faults;
    companion::Cast(runtime.folders().workspace).all(faults);
    for (const auto& fault : faults) findings.add("persona", "warn", "persona", {{"fault", fault}});
  }

  void restore_files(Runtime& runtime, const std::string& person_id, const Json& /*files*/) override {
    runtime.transact(person_id, [](Transaction& tx) { Companion(tx.person).update_soul(); });
  }

  void forget(Runtime& runtime, const std::string& person_id) override {
    if (person_id != kOwner) return;
    companion::remove_soul_block(runtime.folders().workspace);
    for (const auto shape : companion::kExportedShapes)
      std::filesystem::remove(companion::shape_file(runtime.folders().workspace, shape));
  }

 private:
  Seconds notice_every_;
};

Result<Json> companion_tool(const ToolCall& call) {
  return call.transact([&](Transaction& tx) { return companion::act(tx, call.args, call.caller.role); });
}

}  // namespace

std::unique_ptr<Part> make_companion(const Folders& /*folders*/, const Json& config) {
  return std::make_unique<CompanionPart>(config);
}
ToolFunctions companion_tools() { return {{"kith_companion", companion_tool}}; }

}  // namespace kith
