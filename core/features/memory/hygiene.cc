#include "core/features/memory/hygiene.h"

#include "core/base/folder_lock.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"

namespace kith::memory {
namespace {

namespace fs = std::filesystem;

/// A file that was touched this lately may still be being written.
constexpr Minutes kStillInUse{30};
constexpr auto kOthersRights = fs::perms::group_all | fs::perms::others_all;

std::vector<Path> only_exposed(std::vector<Path> paths) {
  std::erase_if(paths, [](const Path& path) {
    const auto status = fs::symlink_status(path);
    return !fs::exists(status) || fs::is_symlink(status) || (status.permissions() & kOthersRights) == fs::perms::none;
  });
  return paths;
}

void secure(JobRun& run, const std::vector<Path>& paths, bool dry_run) {
  run.counts["secured"] += paths.size();
  if (!dry_run) std::for_each(paths.begin(), paths.end(), make_private);
}

std::vector<Path> session_files(const Path& folder) {
  std::vector<Path> files;
  if (!fs::is_directory(folder)) return files;
  for (const auto& each : fs::directory_iterator(folder)) {
    if (each.path().extension() == ".jsonl" && !each.is_symlink() && each.is_regular_file()) files.push_back(each);
  }
  return files;
}

void redact_values(Json& value, std::string_view key) {
  if (value.is_string()) {
    value = phrase("memory.secret_key").in(key) ? "<REDACTED>" : redact(value.get<std::string>());
  } else if (value.is_structured()) {
    for (auto each = value.begin(); each != value.end(); ++each)
      redact_values(*each, value.is_object() ? each.key() : key);
  }
}

/// A line that holds no secret keeps its bytes.
std::string redact_lines(std::string_view content) {
  std::string redacted;
  for (size_t start = 0, end = 0; start < content.size(); start = end + 1) {
    end = std::min(content.find('\n', start), content.size());
    const std::string_view line = content.substr(start, end - start);
    const auto event = parse_json(line, "a line");
    Json clean = event.value_or(Json());
    redact_values(clean, "");
    redacted += !event ? redact(line) : clean == *event ? std::string(line) : dump(clean);
    redacted += content.substr(end, 1);
  }
  return redacted;
}

void drop_stale_rows(JobRun& run, const Path& folder, bool dry_run) {
  const Path file = folder / "sessions.json";
  const auto text = fs::is_symlink(file) ? std::nullopt : read_file(file);
  if (!text) return;
  const Json rows = require(parse_json(*text, file.string()));
  if (!rows.is_object()) return;
  Json kept = rows;
  for (const auto& row : rows.items()) {
    const auto names_file = [&](const char* key, const char* suffix) {
      const Json value = row.value().value(key, Json());
      return value.is_string() && fs::exists(folder / (value.get<std::string>() + suffix));
    };
    if (row.value().contains("sessionId") && !names_file("sessionId", ".jsonl") && !names_file("sessionFile", ""))
      kept.erase(row.key());
  }
  run.counts["rows_dropped"] = rows.size() - kept.size();
  if (!dry_run && kept != rows) replace_file(file, dump(kept, 2));
}

}  // namespace

void make_private(const Path& path) { fs::permissions(path, kOthersRights, fs::perm_options::remove); }

std::vector<Path> exposed_paths(const Path& workspace, const Mirror* mirror) {
  std::vector<Path> paths;
  for (const auto& file : kept_files(workspace)) paths.push_back(workspace / file);
  if (mirror && mirror->root() != fs::weakly_canonical(workspace)) paths.push_back(mirror->root());
  if (mirror) {
    for (const auto& file : mirror->files()) paths.push_back(file.second);
  }
  return only_exposed(paths);
}

std::vector<Path> exposed_sessions(const Path& folder) {
  auto paths = session_files(folder);
  if (!paths.empty()) paths.insert(paths.end(), {folder, folder / "sessions.json"});
  return only_exposed(paths);
}

void clean_own_files(JobRun& run, const Path& workspace, const Mirror* mirror, bool dry_run) {
  secure(run, exposed_paths(workspace, mirror), dry_run);
  size_t& redacted = run.counts["redacted"];
  if (!mirror || !mirror->is_sanitized()) return;
  for (const auto& [day, path] : mirror->files()) {
    // A message that was mirrored between the reading and the replacing would be lost.
    const FolderLock lock(mirror->root());
    const std::string content = read_file(path).value_or("");
    const std::string clean = redact(content);
    if (clean == content) continue;
    ++redacted;
    if (!dry_run) replace_file(path, clean);
  }
}

void clean_legacy_sessions(JobRun& run, const Path& folder, Days retention, bool dry_run) {
  secure(run, exposed_sessions(folder), dry_run);
  for (const Path& path : session_files(folder)) {
    const auto stamp = fs::last_write_time(path);
    const Instant touched = std::chrono::floor<Seconds>(std::chrono::file_clock::to_sys(stamp));
    if (touched + retention <= run.now) {
      ++run.counts["sessions_removed"];
      if (!dry_run) fs::remove(path);
      continue;
    }
    const bool in_use = run.now < touched + kStillInUse;
    run.again_at(in_use ? run.now : touched + retention);
    if (in_use) continue;
    const std::string content = read_file(path).value_or("");
    const std::string clean = redact_lines(content);
    if (clean == content) continue;
    ++run.counts["redacted"];
    if (dry_run) continue;
    replace_file(path, clean);
    fs::last_write_time(path, stamp);  // Redaction does not make a session younger.
  }
  drop_stale_rows(run, folder, dry_run);
}

}  // namespace kith::memory
