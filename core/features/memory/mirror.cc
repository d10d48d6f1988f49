#include "core/features/memory/mirror.h"

#include <fcntl.h>
#include <unistd.h>

#include "core/base/folder_lock.h"
#include "core/base/text_files.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/language/terms.h"

namespace kith::memory {
namespace {

constexpr size_t kMirroredCharacters = 1500;
constexpr size_t kExcerptCharacters = 1200;
constexpr std::string_view kMessageHeading = "## ";

/// It runs on every turn, and `canonical` is much the cheaper of the two where the path exists.
Path real_path(const Path& path) {
  std::error_code missing;
  const Path real = std::filesystem::canonical(path, missing);
  return missing ? std::filesystem::weakly_canonical(path) : real;
}

bool is_inside(const Path& path, const Path& folder) {
  const Path way = path.lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

std::map<LocalDay, Path> day_files(const Path& folder) {
  std::map<LocalDay, Path> found;
  if (!std::filesystem::is_directory(folder)) return found;
  for (const auto& each : std::filesystem::directory_iterator(folder)) {
    const auto day = parse_day(each.path().stem().string());
    if (day && each.path().extension() == ".md" && !each.is_symlink() && each.is_regular_file()) found[*day] = each;
  }
  return found;
}

/// One message in a day's file, under a heading such as `## 09:30:00 - user (kith)`.
struct MessageBlock {
  std::string_view bytes;
  std::string heading, text;
  bool is_from_user() const { return contains(heading, " - user"); }
};

std::vector<MessageBlock> message_blocks(std::string_view content) {
  std::vector<MessageBlock> blocks;
  for (const auto line : lines_of(content)) {
    if (line.starts_with(kMessageHeading)) {
      if (!blocks.empty()) blocks.back().bytes = {blocks.back().bytes.data(), line.data()};
      blocks.push_back(
          {{line.data(), content.data() + content.size()}, std::string(line.substr(kMessageHeading.size()))});
    } else if (!blocks.empty()) {
      blocks.back().text.append(line) += '\n';
    }
  }
  return blocks;
}

}  // namespace

Result<Mirror> Mirror::open(const Path& workspace, const MirrorOptions& options) {
  const Path home = real_path(workspace);
  const Path memory = real_path(home / "memory");
  const Path root = real_path(home / options.root);
  const bool risky = options.mode == MirrorMode::full || options.allow_external || options.allow_under_memory;
  if (risky && !options.risk_acknowledged)
    return invalid("full transcripts, and either allowance for their folder, need acknowledge_risk");
  if (!is_inside(root, home) && !options.allow_external)
    return invalid("the transcript folder is outside the workspace, which needs allow_external_root");
  if (is_inside(root, memory) && !options.allow_under_memory)
    return invalid("the transcript folder is under memory/, which the host searches; that needs allow_under_memory");
  // Rotation deletes files that are named for a day, as notes are.
  std::error_code missing;
  for (const Path& notes : {memory, memory / "episodic", home / "archive/episodic"}) {
    if (root == notes || std::filesystem::equivalent(root, notes, missing))
      return invalid("the transcript folder cannot be one that holds notes");
  }
  return Mirror(workspace, root, options.mode);
}

std::map<LocalDay, Path> Mirror::files() const { return day_files(root_); }

void Mirror::record(std::string_view role, std::string_view text, LocalTime at) const {
  if (!is_on() || trim(text).empty()) return;
  const LocalDay day = std::chrono::floor<Days>(at);
  const Seconds clock = at - day;
  const FolderLock lock(root_);
  const Descriptor file(root_ / (format_day(day) + ".md"), O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW);
  // Only the start is looked at, since this runs on every turn and a kill may have cut the end short.
  std::string start(2, ' ');
  if (::pread(file.get(), start.data(), start.size(), 0) > 0 && is_utf16(start))
    require_utf8(root_ / (format_day(day) + ".md"), start);
  const off_t before = ::lseek(file.get(), 0, SEEK_END);
  std::string block = before == 0 ? "# " + format_day(day) + "\n" : "";
  block += "\n## " + format_clock(std::chrono::floor<Minutes>(clock)) + ":" +
           padded(static_cast<int>(clock.count() % 60), 2) + " - " + std::string(role) + " (kith)\n";
  // Redaction comes before the cut, which could leave half a key that no pattern knows.
  const std::string longer = shorten(text, 2 * kMirroredCharacters);
  const std::string kept = shorten(is_sanitized() ? redact(longer) : longer, kMirroredCharacters);
  for (const auto line : lines_of(kept))
    block.append(line.starts_with(kMessageHeading) ? "\\" : "").append(line) += '\n';
  if (::write(file.get(), block.data(), block.size()) == std::ssize(block)) return;
  const std::string doing = ::ftruncate(file.get(), before) == 0 ? "append to" : "restore";
  throw Failure(Code::storage, "cannot " + doing + " the transcript mirror in " + root_.string());
}

std::vector<Excerpt> Mirror::look_up(std::string_view topic, LocalDay today, Days days, size_t most) const {
  const Strings wanted = distinct_terms(phrase("memory.question_words").replace(fold(topic), " "));
  std::vector<Excerpt> found;
  for (const auto& [day, path] : files()) {
    if (!is_on() || day <= today - days) continue;
    const std::string content = read_file(path).value_or("");
    for (const MessageBlock& block : message_blocks(content))
      found.push_back({day, block.heading, block.text, path.filename()});
  }
  for (Excerpt& excerpt : found) {
    excerpt.text = redact(trim(excerpt.text));
    Strings words = search_terms(fold(excerpt.text));
    std::sort(words.begin(), words.end());
    excerpt.score = shared_terms(wanted, words);
    excerpt.text = shorten(excerpt.text, kExcerptCharacters);
  }
  std::erase_if(found, [](const Excerpt& excerpt) { return excerpt.score == 0; });
  std::reverse(found.begin(), found.end());
  std::stable_sort(found.begin(), found.end(), [](const Excerpt& a, const Excerpt& b) { return a.score > b.score; });
  found.resize(std::min(found.size(), most));
  return found;
}

std::vector<MirroredMessage> Mirror::user_messages(size_t files_read) const {
  auto latest = files();
  while (latest.size() > files_read) latest.erase(latest.begin());
  std::vector<MirroredMessage> messages;
  for (const auto& [day, path] : latest) {
    const std::string content = read_file(path).value_or("");
    for (const MessageBlock& block : message_blocks(content)) {
      const auto at = parse_instant(format_day(day) + "T" + block.heading.substr(0, block.heading.find(' ')) + "Z");
      if (!block.is_from_user() && !messages.empty()) messages.back().replies.push_back(block.text);
      if (at && block.is_from_user())
        messages.push_back({LocalTime(at->time_since_epoch()), std::string(trim(block.text))});
    }
  }
  return messages;
}

size_t Mirror::erase_messages(const std::function<bool(std::string_view)>& mentions) const {
  size_t erased = 0;
  bool answers_erased = false;
  for (const auto& [day, path] : files()) {
    // A message that was mirrored between the reading and the replacing would be lost.
    const FolderLock lock(root_);
    const std::string content = read_file(path).value_or("");
    const auto blocks = message_blocks(content);
    if (blocks.empty()) continue;
    std::string kept(content.data(), blocks[0].bytes.data());
    for (const MessageBlock& block : blocks) {
      const bool goes = mentions(block.text) || (answers_erased && !block.is_from_user());
      if (block.is_from_user()) answers_erased = goes;
      if (!goes) kept += block.bytes;
      erased += goes ? 1 : 0;
    }
    if (kept != content) replace_file(path, kept);
  }
  return erased;
}

void Mirror::rotate(JobRun& run, bool dry_run) const {
  if (const Path old = std::filesystem::weakly_canonical(workspace_ / kOldMirrorRoot); old != root_) {
    for (const auto& [day, path] : day_files(old)) {
      ++run.counts["transcripts_moved"];
      if (dry_run) continue;
      const std::string content = read_file(path).value_or("");
      append_file(root_ / path.filename(), is_sanitized() ? redact(content) : content);
      std::filesystem::remove(path);
    }
  }
  for (const auto& [day, path] : files()) {
    if (const Instant end = run.zone.instant(day + kMirrorDays); is_on() && end > run.now) {
      run.again_at(end);
      continue;
    }
    ++run.counts["transcripts_removed"];
    if (!dry_run) std::filesystem::remove(path);
  }
}

}  // namespace kith::memory
