#include "core/features/style/transcripts.h"

#include <map>

#include "core/base/utf8.h"
#include "core/language/phrases.h"

namespace kith::style {
namespace {

/// An export may open with a notice or a title before its first message.
constexpr size_t kLinesToRecognise = 8;
/// A time and a sender fit in this much of a line.
constexpr size_t kHeadingBytes = 240;
/// A longer file is judged by lines taken evenly from all of it.
constexpr size_t kMostLinesJudged = 20'000;
/// So many messages with a time and a sender make a conversation, however much other text there is.
constexpr size_t kMostCopiedMessages = 2;
constexpr std::string_view kLeftToRightMark = "\u200E";

/// Folding removes direction marks, and makes spaces, dashes and colons plain.
Text heading_of(std::string_view line) { return Text(line.substr(0, kHeadingBytes)); }

/// The first line of a message. A notice of the app's has no sender.
struct Opening {
  std::string sender;
  std::string_view text;
};

std::optional<Opening> whatsapp_opening(std::string_view line) {
  const Text heading = heading_of(line);
  const auto stamp = phrase("style.whatsapp_stamp").find(heading.folded());
  if (!stamp) return std::nullopt;
  const size_t colon = heading.folded().find(": ", stamp->span.end);
  if (colon == std::string::npos) return Opening{};
  const std::string_view divider = heading.source({colon, colon + 2});
  // An iPhone puts this mark before whatever the sender did not type.
  if (contains(divider, kLeftToRightMark)) return Opening{};
  const auto at = static_cast<size_t>(divider.data() - heading.original().data());
  const std::string_view text = line.substr(at + divider.size());
  if (line.starts_with(kLeftToRightMark) && contains(text, kLeftToRightMark)) return Opening{};
  return Opening{std::string(heading.source({stamp->span.end, colon})), text};
}

std::optional<Opening> line_app_opening(std::string_view line) {
  const size_t first = line.find('\t');
  if (first > kHeadingBytes || !phrase("style.line_stamp").is(fold(line.substr(0, first)))) return std::nullopt;
  const size_t second = line.find('\t', first + 1);
  if (second == std::string_view::npos) return Opening{};
  return Opening{std::string(trim(line.substr(first + 1, second - first - 1))), line.substr(second + 1)};
}

using OpeningReader = std::optional<Opening> (*)(std::string_view);

bool starts_as(const Lines& lines, OpeningReader opening_of) {
  size_t looked = 0;
  for (const auto line : lines) {
    if (trim(line).empty()) continue;
    if (opening_of(line)) return true;
    if (++looked == kLinesToRecognise) break;
  }
  return false;
}

Messages split_messages(const Lines& lines, OpeningReader opening_of) {
  Messages messages;
  bool open = false;
  for (const auto line : lines) {
    if (messages.size() > kMostMessages) break;
    if (line.empty() && !open) continue;
    if (const auto opening = opening_of(line)) {
      open = !opening->sender.empty();
      if (open) messages.push_back({std::string(opening->text), {opening->sender}});
    } else if (open) {
      // What follows a date, or a heading in some other form, may be anyone's.
      open = !is_copied_message(line) && !phrase("style.day_line").is(heading_of(line).folded());
      if (open) messages.back().text.append("\n").append(line);
    }
  }
  return messages;
}

/// LINE puts a message of several lines in quotation marks, and doubles those inside it.
std::string without_line_quotes(std::string_view text) {
  if (!contains(text, "\n") || !text.starts_with('"') || !text.ends_with('"')) return std::string(text);
  return replace_all(std::string(text.substr(1, text.size() - 2)), "\"\"", "\"");
}

/// A caption stays, and a message that is only a placeholder becomes empty.
std::string without_placeholders(std::string text) {
  text = phrase("style.direction_mark").replace(std::move(text), "");
  text = phrase("style.attachment").replace(std::move(text), "");
  return phrase("style.placeholder").is(trim(heading_of(text).folded())) ? "" : text;
}

/// How many lines bear a name that recurs, if at least two names do.
size_t lines_of_regulars(const std::map<std::string, size_t>& names, size_t fewest_turns) {
  size_t regulars = 0;
  size_t lines = 0;
  for (const auto& name : names) {
    if (name.second < fewest_turns) continue;
    ++regulars;
    lines += name.second;
  }
  return regulars > 1 ? lines : 0;
}

/// A name on a line of its own, above what that person wrote. One under a sign-off is the writer's.
bool is_bare_name(const Lines& lines, size_t at) {
  const auto is_name = [&](size_t i) { return phrase("style.bare_name").is(trim(lines[i])); };
  const auto signs_off = [&](size_t i) { return phrase("style.signoff_line").is(trim(heading_of(lines[i]).folded())); };
  if (at + 1 == lines.size() || !is_name(at) || trim(lines[at + 1]).empty() || is_name(at + 1)) return false;
  return !signs_off(at) && (at == 0 || !signs_off(at - 1)) && !phrase("style.greeting").in(fold(lines[at]));
}

}  // namespace

std::optional<Messages> read_transcript(const Lines& lines) {
  const bool from_line = starts_as(lines, line_app_opening);
  if (!from_line && !starts_as(lines, whatsapp_opening)) return std::nullopt;
  Messages messages = split_messages(lines, from_line ? line_app_opening : whatsapp_opening);
  if (messages.empty()) return std::nullopt;
  for (auto& message : messages) {
    const std::string_view text = trim(message.text);
    message.text = without_placeholders(from_line ? without_line_quotes(text) : std::string(text));
  }
  return messages;
}

bool is_copied_message(std::string_view line) {
  return contains(line, ":") && phrase("style.copied_message").in(heading_of(line).folded());
}

bool looks_like_conversation(const Lines& lines) {
  size_t written = 0;
  size_t headed = 0;
  size_t dated = 0;
  size_t copied = 0;
  std::map<std::string, size_t> speakers;
  std::map<std::string, size_t> bare_names;
  // The step is odd, so that in a file where headings and texts alternate, both kinds of line are sampled.
  const size_t step = (lines.size() / kMostLinesJudged) | 1U;
  for (size_t at = 0; at < lines.size(); at += step) {
    const std::string_view line = trim(lines[at]);
    if (line.empty()) continue;
    ++written;
    const Text heading = heading_of(line);
    const std::string& folded = heading.folded();
    if (written == 1 && phrase("style.table_heading").is(folded)) return true;
    if (phrase("style.not_speaker").in(folded)) continue;
    headed += phrase("style.transcript_line").in(folded) || contains(line, "\t") ? 1 : 0;
    dated += phrase("style.dated_line").in(folded) ? 1 : 0;
    copied += is_copied_message(line) ? 1 : 0;
    for (const auto& rule : rules("style.speaker")) {
      const auto speaker = rule.find(folded);
      if (!speaker) continue;
      ++speakers[std::string((*speaker)["name"])];
      break;
    }
    if (is_bare_name(lines, at)) ++bare_names[folded];
  }
  const auto exceeds = [&](size_t count, size_t percent) { return count > 1 && count * 100 >= written * percent; };
  return copied > kMostCopiedMessages || (copied > 0 && copied == written) || exceeds(headed, 40) ||
         exceeds(dated, 10) || exceeds(lines_of_regulars(speakers, 2), 15) ||
         exceeds(lines_of_regulars(bare_names, 2), 30);
}

}  // namespace kith::style
