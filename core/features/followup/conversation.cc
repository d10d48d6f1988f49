#include "core/features/followup/conversation.h"

#include "core/base/utf8.h"
#include "core/features/followup/rules/danger.h"
#include "core/language/secrets.h"
#include "core/outreach/compose.h"
#include "core/person/boundaries.h"

namespace kith::followup {

KITH_JSON(Line, from_user, text, at, may_lead)

namespace {

constexpr size_t kLinesKept = 8;
constexpr size_t kLinesCarried = 4;
constexpr size_t kUserLinesCarried = 3;
constexpr size_t kLongestLine = 200;
constexpr size_t kLongestCarriedLine = 90;
constexpr size_t kItemsWeighed = 12;
constexpr Hours kCarriedWithin{72};
constexpr Minutes kJustNow{15};
constexpr Hours kWorthTakingUpFor{48};

struct Carryover {
  std::vector<std::string> notes;
  int64_t last_turn = 0;
};
KITH_JSON(Carryover, notes, last_turn)

constexpr store::Document<std::vector<Line>> kRecentLines{"lines"};
constexpr store::Document<Carryover> kCarryover{"carryover"};

struct Anchor {
  CarryMode mode;
  std::string note;
  Instant at;
};

std::vector<Line> recent_lines(const PersonContext& person) { return person.load(kRecentLines); }

/// The last four lines of the conversation, or more if that is needed to include three of the user's.
std::string window_of(const PersonContext& person, const std::vector<Line>& lines) {
  Strings shown;
  size_t from_user = 0;
  for (auto line = lines.rbegin();
       line != lines.rend() && (shown.size() < kLinesCarried || from_user < kUserLinesCarried); ++line) {
    from_user += line->from_user ? 1 : 0;
    shown.insert(shown.begin(), person.say(line->from_user ? "carry.user" : "carry.agent",
                                           {{"words", quote(line->text, kLongestCarriedLine)}}));
  }
  return join(shown, " ");
}

/// The thread that each carry-over mode would open a new session with, in the order in which they serve as fallbacks.
std::vector<Anchor> anchors_of(const Ledger& ledger) {
  const PersonContext& person = ledger.person;
  std::vector<Anchor> anchors;
  const auto items = ledger.recent(kItemsWeighed);
  for (const bool promised : {false, true}) {
    const auto item = std::find_if(items.begin(), items.end(),
                                   [&](const Item& each) { return !each.guess && each.promise.empty() != promised; });
    if (item == items.end()) continue;
    anchors.push_back({promised ? CarryMode::commitment : CarryMode::followup_focus,
                       person.say(promised ? "carry.commitment" : "carry.focus",
                                  {{"words", quote(promised ? item->promise : item->words, kLongestLine)}}),
                       item->touched_at});
  }
  auto lines = recent_lines(person);
  std::erase_if(lines, [&](const Line& line) { return !line.may_lead || person.now > line.at + kCarriedWithin; });
  const auto intent = std::find_if(lines.rbegin(), lines.rend(), [](const Line& line) { return line.from_user; });
  if (intent == lines.rend()) return anchors;
  anchors.push_back(
      {CarryMode::last_intent, person.say("carry.intent", {{"words", quote(intent->text, kLongestLine)}}), intent->at});
  anchors.push_back(
      {CarryMode::recent_turns, person.say("carry.turns", {{"turns", window_of(person, lines)}}), intent->at});
  return anchors;
}

}  // namespace

void record_line(PersonContext& person, Line line) {
  auto lines = recent_lines(person);
  line.text = shorten(one_line(redact(line.text)), kLongestLine);
  // If the user's line may not open a new session, neither may the agent's answer, which is about the same thing.
  if (!line.from_user && !lines.empty()) line.may_lead = lines.back().may_lead;
  lines.push_back(std::move(line));
  if (lines.size() > kLinesKept) lines.erase(lines.begin());
  person.save(kRecentLines, lines);
}

std::string last_user_line(const PersonContext& person) {
  const auto lines = recent_lines(person);
  const auto line =
      std::find_if(lines.rbegin(), lines.rend(), [](const Line& each) { return each.from_user && each.may_lead; });
  return line != lines.rend() && person.now <= line->at + kJustNow ? line->text : "";
}

std::string last_agent_line(const PersonContext& person) {
  const auto lines = recent_lines(person);
  return lines.empty() || lines.back().from_user ? "" : lines.back().text;
}

Strings recent_user_lines(const PersonContext& person) {
  Strings texts;
  for (Line& line : recent_lines(person)) {
    if (line.from_user) texts.push_back(std::move(line.text));
  }
  return texts;
}

void forget_lines(PersonContext& person, const std::function<bool(std::string_view)>& mentions) {
  auto lines = recent_lines(person);
  if (std::erase_if(lines, [&](const Line& line) { return mentions(line.text); }) > 0) person.save(kRecentLines, lines);
  if (mentions(join(person.load(kCarryover).notes, "\n"))) person.erase(kCarryover);
}

void start_session(Ledger& ledger, SessionReason reason) {
  PersonContext& person = ledger.person;
  person.erase(kCarryover);
  if (reason == SessionReason::reset) return person.erase(kRecentLines);
  const auto anchors = anchors_of(ledger);
  if (!person.settings.carryover || anchors.empty()) return;
  const CarryMode mode = person.settings.carry_mode;
  auto lead = std::find_if(anchors.begin(), anchors.end(), [&](const Anchor& anchor) { return anchor.mode == mode; });
  if (mode == CarryMode::balanced) {
    // The newest thread is chosen. An open matter gets an hour's advantage over the talk that followed it.
    const auto age = [](const Anchor& anchor) {
      return anchor.at + (anchor.mode == CarryMode::last_intent || anchor.mode == CarryMode::recent_turns ? 0h : 1h);
    };
    lead = std::max_element(anchors.begin(), anchors.end(),
                            [&](const Anchor& a, const Anchor& b) { return age(a) < age(b); });
  }
  if (lead == anchors.end()) lead = anchors.begin();
  const std::string ago = say_span(person.presence.language, person.now - lead->at);
  person.save(kCarryover, Carryover{{person.say("carry.lead", {{"ago", ago}, {"anchor", lead->note}}),
                                     person.say("carry.modality." + person.settings.modality)},
                                    person.presence.turn + 1});
}

void pass_greeting(PersonContext& person) {
  auto carryover = person.load(kCarryover);
  if (carryover.notes.empty() || carryover.last_turn != person.presence.turn) return;
  ++carryover.last_turn;
  person.save(kCarryover, carryover);
}

std::vector<ContextNote> carryover_notes(const PersonContext& person) {
  const auto carryover = person.load(kCarryover);
  if (carryover.notes.empty() || person.presence.turn > carryover.last_turn) return {};
  return {{ContextNote::Rank::thread, carryover.notes.front()},
          {ContextNote::Rank::background, carryover.notes.back()}};
}

std::vector<BriefLine> last_words_for_brief(const PersonContext& person) {
  if (outreach::needs_gentleness(person)) return {};
  // "Don't bring that up" may point at any earlier line without naming it.
  Instant since = person.now - kWorthTakingUpFor;
  for (const Boundary& boundary : standing_boundaries(person)) since = std::max(since, boundary.set_at);
  std::vector<BriefLine> shown;
  const auto lines = recent_lines(person);
  for (auto line = lines.rbegin(); line != lines.rend() && shown.size() < kUserLinesCarried; ++line) {
    if (!line->from_user || !line->may_lead || line->at <= since) continue;
    if (read_danger(fold(line->text)) != Danger::none) return {};
    shown.push_back({BriefSection::said, say(Language::en, "brief.said",
                                             {{"ago", say_span(Language::en, person.now - line->at)},
                                              {"words", quote(line->text, kLongestLine)}})});
  }
  return shown;
}

}  // namespace kith::followup
