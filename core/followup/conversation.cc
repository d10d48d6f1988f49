#include "core/followup/conversation.h"

#include "core/base/utf8.h"
#include "core/language/secrets.h"

namespace kith::followup {

KITH_STORED(Line, from_user, text, at, may_lead)

namespace {

constexpr size_t kLinesKept = 8;
constexpr size_t kLinesCarried = 4;
constexpr size_t kUserLinesCarried = 3;
constexpr size_t kLongestLine = 200;
constexpr size_t kLongestCarriedLine = 90;
constexpr size_t kItemsWeighed = 12;
constexpr Hours kCarriedWithin{72};
constexpr Minutes kJustNow{15};

struct Carryover {
  std::vector<std::string> notes;
  int64_t last_turn = 0;
};
KITH_STORED(Carryover, notes, last_turn)

struct Anchor {
  CarryMode mode;
  std::string note;
  Instant at;
};

std::vector<Line> recent_lines(const Scene& scene) { return scene.load_as<std::vector<Line>>("lines"); }

/// The last four lines, stretched to hold three of the user's.
std::string window_of(const Scene& scene, const std::vector<Line>& lines) {
  Strings shown;
  size_t from_user = 0;
  for (auto line = lines.rbegin();
       line != lines.rend() && (shown.size() < kLinesCarried || from_user < kUserLinesCarried); ++line) {
    from_user += line->from_user ? 1 : 0;
    shown.insert(shown.begin(), scene.say(line->from_user ? "carry.user" : "carry.agent",
                                          {{"words", quote(line->text, kLongestCarriedLine)}}));
  }
  return join(shown, " ");
}

/// What each mode would lead with, in the order in which they stand in for one another.
std::vector<Anchor> anchors_of(const Ledger& ledger) {
  const Scene& scene = ledger.scene;
  std::vector<Anchor> anchors;
  const auto items = ledger.recent(kItemsWeighed);
  for (const bool promised : {false, true}) {
    const auto item = std::find_if(items.begin(), items.end(),
                                   [&](const Item& each) { return !each.guess && each.promise.empty() != promised; });
    if (item == items.end()) continue;
    anchors.push_back({promised ? CarryMode::commitment : CarryMode::followup_focus,
                       scene.say(promised ? "carry.commitment" : "carry.focus",
                                 {{"words", quote(promised ? item->promise : item->words, kLongestLine)}}),
                       item->touched_at});
  }
  auto lines = recent_lines(scene);
  std::erase_if(lines, [&](const Line& line) { return !line.may_lead || scene.now > line.at + kCarriedWithin; });
  const auto intent = std::find_if(lines.rbegin(), lines.rend(), [](const Line& line) { return line.from_user; });
  if (intent == lines.rend()) return anchors;
  anchors.push_back(
      {CarryMode::last_intent, scene.say("carry.intent", {{"words", quote(intent->text, kLongestLine)}}), intent->at});
  anchors.push_back(
      {CarryMode::recent_turns, scene.say("carry.turns", {{"turns", window_of(scene, lines)}}), intent->at});
  return anchors;
}

}  // namespace

void record_line(Scene& scene, Line line) {
  auto lines = recent_lines(scene);
  line.text = shorten(one_line(redact(line.text)), kLongestLine);
  // An answer to a line that cannot lead is about the same thing.
  if (!line.from_user && !lines.empty()) line.may_lead = lines.back().may_lead;
  lines.push_back(std::move(line));
  if (lines.size() > kLinesKept) lines.erase(lines.begin());
  scene.save("lines", lines);
}

std::string last_user_line(const Scene& scene) {
  const auto lines = recent_lines(scene);
  const auto line =
      std::find_if(lines.rbegin(), lines.rend(), [](const Line& each) { return each.from_user && each.may_lead; });
  return line != lines.rend() && scene.now <= line->at + kJustNow ? line->text : "";
}

std::string last_agent_line(const Scene& scene) {
  const auto lines = recent_lines(scene);
  return lines.empty() || lines.back().from_user ? "" : lines.back().text;
}

void start_session(Ledger& ledger, std::string_view reason) {
  Scene& scene = ledger.scene;
  scene.save("carryover", nullptr);
  if (reason == "reset") return scene.save("lines", nullptr);
  const auto anchors = anchors_of(ledger);
  if (!scene.settings.carryover || anchors.empty()) return;
  const CarryMode mode = scene.settings.carry_mode;
  auto lead = std::find_if(anchors.begin(), anchors.end(), [&](const Anchor& anchor) { return anchor.mode == mode; });
  if (mode == CarryMode::balanced) {
    // The newest, where an open matter of the last hour counts as no older than the talk that followed it.
    const auto age = [](const Anchor& anchor) {
      return anchor.at + (anchor.mode == CarryMode::last_intent || anchor.mode == CarryMode::recent_turns ? 0h : 1h);
    };
    lead = std::max_element(anchors.begin(), anchors.end(),
                            [&](const Anchor& a, const Anchor& b) { return age(a) < age(b); });
  }
  if (lead == anchors.end()) lead = anchors.begin();
  const std::string ago = say_span(scene.presence.language, scene.now - lead->at);
  scene.save("carryover", Carryover{{scene.say("carry.lead", {{"ago", ago}, {"anchor", lead->note}}),
                                     scene.say("carry.modality." + scene.settings.modality)},
                                    scene.presence.turn + 1});
}

void pass_greeting(Scene& scene) {
  auto carryover = scene.load_as<Carryover>("carryover");
  if (carryover.notes.empty() || carryover.last_turn != scene.presence.turn) return;
  ++carryover.last_turn;
  scene.save("carryover", carryover);
}

std::vector<Note> carryover_notes(const Scene& scene) {
  const auto carryover = scene.load_as<Carryover>("carryover");
  if (carryover.notes.empty() || scene.presence.turn > carryover.last_turn) return {};
  return {{Note::Rank::thread, carryover.notes.front()}, {Note::Rank::background, carryover.notes.back()}};
}

}  // namespace kith::followup
