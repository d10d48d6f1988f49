#include "core/app/history/passages.h"

#include "core/base/attempt.h"
#include "core/base/text_files.h"
#include "core/base/utf8.h"
#include "core/features/followup/rules/danger.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/language/tokens.h"
#include "core/runtime/caller.h"

namespace kith::history {
namespace {

constexpr size_t kMostPastMessages = 3000;
constexpr size_t kLongestPassage = 1500;
/// A file's passage ends at the first line end after this many characters.
constexpr size_t kUsualPassage = 600;
constexpr size_t kLongestPastReply = 120;
constexpr size_t kLargestProseFile = size_t{4} << 20;
/// The tokens taken by the date and the label that each passage has in the prompt.
constexpr size_t kTokensAroundPassage = 15;
constexpr size_t kDayLength = 10;
/// These are not read, because they hold Kith's own notes and the reports that the host writes about its memory.
constexpr auto kSkippedNames =
    names("identity", "semantic", "episodic", "config", "locks", "drift-log.md", "transcripts", "dreaming");

/// Text with signs of self-harm is never sent to the model or kept, however old it is.
bool may_be_read(std::string_view text) {
  return !trim(text).empty() && followup::read_danger(fold(text)) == followup::Danger::none;
}

void add_messages(Past& past, const std::vector<PastMessage>& messages) {
  for (const PastMessage& message : messages) {
    const auto sender = read_caller(message.caller);
    if (!sender || sender->person_id != kOwner || phrase("text.command").in(message.text)) continue;
    past.passages.push_back({{message.at, message.id},
                             shorten(redact(message.text), kLongestPassage),
                             shorten(one_line(redact(message.reply)), kLongestPastReply)});
  }
}

/// `MEMORY.md`, and the Markdown under `memory/` that is not Kith's.
std::vector<Path> prose_files(const Path& workspace, const std::string& mirror_folder) {
  namespace fs = std::filesystem;
  std::vector<Path> files{"MEMORY.md"};
  if (!fs::is_directory(workspace / "memory")) return files;
  fs::recursive_directory_iterator entry(workspace / "memory", fs::directory_options::skip_permission_denied);
  for (; entry != fs::end(entry); ++entry) {
    const std::string name = entry->path().filename();
    const Path file = entry->path().lexically_relative(workspace);
    if (name.starts_with('.') || (entry.depth() == 0 && has(kSkippedNames, name)) || file == mirror_folder) {
      entry.disable_recursion_pending();
    } else if (file.extension() == ".md" && entry->is_regular_file()) {
      files.push_back(file);
    }
  }
  return files;
}

/// A file whose name begins with no day is taken to be about the present, and so is read last.
void add_file(Past& past, const Path& workspace, const Path& file, Instant before, const Zone& zone) {
  const std::string content = read_file(workspace / file, kLargestProseFile).value_or("");
  require_utf8(file, content);
  const auto day = parse_day(file.filename().string().substr(0, kDayLength));
  const Instant at = day ? std::min(zone.instant(*day), before) : before;
  int number = 0;
  for (auto& text : prose_of(redact(content)))
    past.passages.push_back({{at, file.string() + "#" + padded(++number, 6)}, std::move(text), {}, file});
}

}  // namespace

size_t Passage::tokens() const { return estimate_tokens(text) + estimate_tokens(reply) + kTokensAroundPassage; }

Strings prose_of(std::string_view markdown) {
  Strings parts;
  bool part_is_full = true;
  const std::string prose = phrase("history.not_prose").replace(std::string(markdown), "");
  for (const auto line : lines_of(prose)) {
    const std::string bare = phrase("history.line_marks").replace(one_line(line), "");
    for (size_t begin = 0, end = 0; end < bare.size(); begin = end) {
      for (size_t count = 0; count < kLongestPassage - kUsualPassage && end < bare.size(); ++count)
        next_code_point(bare, end);
      (part_is_full ? parts.emplace_back() : parts.back().append("\n")).append(bare, begin, end - begin);
      part_is_full = count_characters(parts.back()) >= kUsualPassage;
    }
  }
  return parts;
}

Result<Past> gather_past(Runtime& runtime, Instant before, const Zone& zone) {
  const auto messages = runtime.host().past_messages(before, kMostPastMessages);
  if (!messages) return tl::unexpected(messages.error());
  Past past;
  add_messages(past, *messages);
  const Path& workspace = runtime.folders().workspace;
  for (const Path& file : prose_files(workspace, runtime.config().value("/memory/transcript_root"_json_pointer, ""))) {
    const auto added = attempt([&] { add_file(past, workspace, file, before, zone); });
    if (!added) past.problems.push_back(added.error().message);
  }
  std::erase_if(past.passages, [](const Passage& passage) { return !may_be_read(passage.text); });
  std::sort(past.passages.begin(), past.passages.end(),
            [](const Passage& a, const Passage& b) { return a.position < b.position; });
  return past;
}

}  // namespace kith::history
