#include "core/app/reading/prompt.h"

#include "core/outreach/outbox.h"
#include "core/runtime/journal.h"

namespace kith::reading {
namespace {

constexpr size_t kSendsInTranscript = 6;
constexpr size_t kQuotedSendInTranscript = 160;
constexpr size_t kQuotedTurn = 4000;
constexpr size_t kQuotedReadTurn = 300;
constexpr Hours kSendsShownFor{36};
constexpr size_t kLongestAnswer = 256 << 10;
constexpr int kMostOpeningsTried = 16;

std::string prompt_line(std::string_view entry, Blanks blanks = {}) { return say(Language::en, entry, blanks) + "\n"; }

std::string turn_lines(const PersonContext& person, const Turn& turn) {
  std::string text = prompt_line(turn.is_read ? "prompt.reading.turn.earlier" : "prompt.reading.turn.new",
                                 {{"when", time_in_prompt(person, turn.at)},
                                  {"words", quote(turn.text, turn.is_read ? kQuotedReadTurn : kQuotedTurn)}});
  const auto done = changes_from_turn(person, turn.number);
  for (auto entry = done.rbegin(); entry != done.rend(); ++entry) {
    if (!entry->undone)
      text += prompt_line("prompt.reading.turn.done", {{"words", quote(entry->summary, kQuotedReadTurn)}});
  }
  if (turn.handed_over && !turn.is_read) text += prompt_line("prompt.reading.turn.handed_over");
  if (!turn.reply.empty())
    text += prompt_line("prompt.reading.turn.reply", {{"words", quote(turn.reply, kQuotedReadTurn)}});
  return text;
}

}  // namespace

std::string time_in_prompt(const PersonContext& person, Instant at) {
  const LocalDay day = person.zone().day(at);
  return weekday_name(Language::en, day) + " " + format_day(day) + " " + format_clock(person.zone().clock(at));
}

std::string instructions(const Registry& registry) { return instructions(registry.change_types); }

std::string instructions(const std::vector<std::string_view>& change_types) {
  std::string text = prompt_line("prompt.reading.instructions");
  for (const auto type : change_types) {
    if (change_manifest(type)) text += prompt_line("prompt.reading.change." + std::string(type));
  }
  return text + say(Language::en, "prompt.reading.answer_form");
}

std::string transcript(const PersonContext& person, const std::vector<Turn>& turns) {
  // The newest is first, so the next one to show is at the back.
  auto sends = outreach::recent_sends(person, kSendsInTranscript);
  std::erase_if(sends, [&](const outreach::Send& send) { return send.at < turns.front().at - kSendsShownFor; });
  std::string text =
      prompt_line("prompt.reading.now", {{"when", time_in_prompt(person, person.now)}, {"zone", person.zone().name()}});
  for (const Turn& turn : turns) {
    for (; !sends.empty() && sends.back().at <= turn.at; sends.pop_back()) {
      text += prompt_line("prompt.reading.turn.sent", {{"when", time_in_prompt(person, sends.back().at)},
                                                       {"words", quote(sends.back().text, kQuotedSendInTranscript)}});
    }
    text += turn_lines(person, turn);
  }
  return text;
}

std::optional<Json> changes_in_answer(std::string_view answer) {
  if (answer.size() > kLongestAnswer) return std::nullopt;
  // A draft inside a model's thinking is not its answer, even if the answer itself was cut off.
  if (const size_t end = answer.rfind("</think"); end != std::string_view::npos) answer.remove_prefix(end);
  if (contains(answer, "<think")) return std::nullopt;
  // The answer is the last object that has the key, since a preamble may hold braces and drafts of its own.
  size_t key = answer.rfind("\"changes\"");
  for (int tried = 0; key != std::string_view::npos && tried < kMostOpeningsTried; ++tried) {
    key = key == 0 ? std::string_view::npos : answer.rfind('{', key - 1);
    const auto object = key == std::string_view::npos ? std::nullopt : json_in_answer(answer.substr(key));
    if (object && object->contains("changes") && object->at("changes").is_array())
      return std::optional<Json>(std::in_place, object->at("changes"));
  }
  return std::nullopt;
}

}  // namespace kith::reading
