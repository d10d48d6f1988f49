#include "core/app/import/finder.h"

#include <deque>

#include "core/app/import/readers.h"
#include "core/language/phrases.h"

namespace kith::importer {
namespace {

namespace fs = std::filesystem;

/// The host looks six levels down for a skill, whose `memory/` is one more.
constexpr int kDeepestFolder = 7;
constexpr size_t kMostFoldersSearched = 5000;
constexpr size_t kLargestSoul = size_t{1} << 20;
constexpr std::string_view kContinuityFolder = "personal-hooks";

using FileNames = std::initializer_list<std::string_view>;
const FileNames kClawmateFiles{"user_profile.json", "shared_memories.json", "message_pool.json"};
const FileNames kContinuityRecords{"hooks.json", "incidents.json", "candidate_buffer.json",
                                   "session_memory_staging.json"};
const FileNames kContinuitySettings{"settings.json", "profile.json"};

int count_present(const Path& folder, FileNames files) {
  std::error_code ignored;
  return static_cast<int>(std::count_if(files.begin(), files.end(),
                                        [&](std::string_view file) { return fs::exists(folder / file, ignored); }));
}

void add_folder(std::vector<OldFolder>& found, System system, const Path& folder) {
  std::error_code ignored;
  const Path real = fs::weakly_canonical(folder, ignored);
  const auto same = [&](const OldFolder& known) { return known.system == system && known.path == real; };
  if (std::none_of(found.begin(), found.end(), same)) found.push_back({system, real});
}

/// Other programs have a `hooks.json` or a `user_profile.json` too, so one file is enough only in a folder that has
/// the system's name, or that the user `named`.
void examine_folder(std::vector<OldFolder>& found, const Path& folder, bool named) {
  const bool under_clawmate = contains(fold(folder.parent_path().filename().string()), "clawmate");
  if (count_present(folder, kClawmateFiles) >= (named || under_clawmate ? 1 : 2))
    add_folder(found, System::clawmate, folder);
  const bool own_name = folder.filename() == kContinuityFolder;
  const int records = count_present(folder, kContinuityRecords);
  if (records >= (named || own_name ? 1 : 2) || (own_name && count_present(folder, kContinuitySettings) > 0))
    add_folder(found, System::continuity, folder);
}

void search_below(std::vector<OldFolder>& found, const Path& root) {
  std::deque<std::pair<Path, int>> waiting{{root, 0}};
  for (size_t searched = 0; !waiting.empty() && searched < kMostFoldersSearched; ++searched, waiting.pop_front()) {
    const auto& [folder, depth] = waiting.front();
    examine_folder(found, folder, false);
    if (depth == kDeepestFolder) continue;
    std::set<Path> inner;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      std::error_code ignored;
      if (entry->is_directory(ignored) && !phrase("import.unsearched").is(entry->path().filename().string()))
        inner.insert(entry->path());
    }
    for (const Path& each : inner) waiting.emplace_back(each, depth + 1);
  }
}

/// ClawMate notes in `SOUL.md` where its files are, which finds it wherever it was installed.
std::optional<Path> anchored_folder(const Path& workspace) {
  std::error_code ignored;
  const Path file = workspace / "SOUL.md";
  if (!fs::is_regular_file(file, ignored) || fs::file_size(file, ignored) > kLargestSoul) return std::nullopt;
  const std::string soul = read_file(file).value_or("");
  const auto anchor = phrase("import.anchor").find(soul);
  return anchor ? std::optional(workspace / (*anchor)["folder"]) : std::nullopt;
}

bool gives_something(const History& history) {
  return history.system == System::clawmate ? history.relationship.has_value() : history.readable;
}

}  // namespace

std::vector<OldFolder> find_installed(const Path& home, const Path& workspace, const Path& continuity_folder) {
  std::vector<OldFolder> found;
  if (!continuity_folder.empty() &&
      count_present(continuity_folder, kContinuityRecords) + count_present(continuity_folder, kContinuitySettings) > 0)
    add_folder(found, System::continuity, continuity_folder);
  for (const Path& folder : {workspace / kContinuityFolder, home / "workspace" / kContinuityFolder})
    examine_folder(found, folder, false);
  if (const auto folder = anchored_folder(workspace)) examine_folder(found, *folder, true);
  search_below(found, workspace / "skills");
  search_below(found, workspace / ".agents" / "skills");
  if (home.filename() == ".openclaw") search_below(found, home.parent_path() / ".agents" / "skills");
  search_below(found, home / "skills");
  // ClawMate's files are here if its model took `memory/` to mean the workspace's folder and not the skill's.
  examine_folder(found, workspace / "memory", false);
  return found;
}

Result<std::vector<OldFolder>> find_at(const Path& path) {
  std::error_code error;
  const Path real = fs::canonical(path, error);
  if (error) return fail(Code::not_found, "cannot read " + path.string() + ": " + error.message());
  std::vector<OldFolder> found;
  if (fs::is_directory(real, error)) {
    examine_folder(found, real, true);
    examine_folder(found, real / "memory", true);
    search_below(found, real);
  } else if (const std::string file = path.filename().string(); has(kClawmateFiles, file)) {
    add_folder(found, System::clawmate, fs::absolute(path).parent_path());
  } else if (has(kContinuityRecords, file) || has(kContinuitySettings, file)) {
    add_folder(found, System::continuity, fs::absolute(path).parent_path());
  } else {
    examine_folder(found, real.parent_path(), false);
  }
  if (!found.empty()) return found;
  return fail(Code::not_found,
              "there are no files of ClawMate's (user_profile.json, shared_memories.json) or of "
              "Continuity's (hooks.json, incidents.json) at " +
                  path.string());
}

std::vector<History> read_folders(const std::vector<OldFolder>& folders, const Zone& zone, Instant now) {
  std::vector<History> histories;
  // Continuity comes first: code wrote its settings, so they are the likelier to be right.
  for (const System system : {System::continuity, System::clawmate}) {
    bool served = false;
    for (const OldFolder& folder : folders) {
      if (folder.system != system) continue;
      Reader reader(histories.emplace_back(History{system, folder.path}), zone, now);
      if (served) {
        reader.skip({"", ""}, "another_copy");
        continue;
      }
      (system == System::clawmate ? read_clawmate : read_continuity)(reader);
      served = gives_something(reader.history);
    }
  }
  return histories;
}

}  // namespace kith::importer
