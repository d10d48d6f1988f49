#include "core/features/memory/layout.h"

namespace kith::memory {
namespace {

/// For a file of retired notes, the file that they came from. Any other file is its own.
std::string original_file(std::string_view file) {
  if (!file.starts_with(kRetiredFolder)) return std::string(file);
  std::string rest = Path(file).filename();
  if (const size_t dash = rest.find('-'); dash != std::string::npos) rest[dash] = '/';
  return "memory/" + rest;
}

}  // namespace

bool is_markdown_name(std::string_view file) { return file.ends_with(".md") && !file.starts_with('.'); }

Layer layer_of(Section section) {
  return section == Section::episodic   ? Layer::episodic
         : section == Section::semantic ? Layer::semantic
                                        : Layer::identity;
}

Section section_of(std::string_view file) {
  const std::string original = original_file(file);
  const auto parts = split(original, '/');
  const auto folder = named<Section>(parts.size() > 1 ? parts[parts.size() - 2] : "");
  const auto own = find_named<Section>(parts.back().substr(0, parts.back().rfind('.')));
  return folder == Section::identity && own && layer_of(*own) == Layer::identity ? *own : folder;
}

std::string file_for(Section section, LocalDay day) {
  const std::string date = format_day(day);
  const std::string stem = section == Section::episodic   ? date
                           : section == Section::semantic ? date.substr(0, date.rfind('-'))
                                                          : name(section);
  return "memory/" + name(layer_of(section)) + "/" + stem + ".md";
}

std::string archive_for(std::string_view file) {
  const std::string original = original_file(file);
  return "archive" + original.substr(original.find('/'));
}

std::string file_by_status(std::string_view file, bool retired) {
  const Path path(original_file(file));
  if (!retired) return path;
  return std::string(kRetiredFolder) + "/" + path.parent_path().filename().string() + "-" + path.filename().string();
}

bool is_recalled_file(std::string_view file) {
  const Path path(original_file(file));
  return file_by_status(file, file.starts_with(kRetiredFolder)) == file &&
         has(kNoteFolders, path.parent_path().string()) && is_markdown_name(path.filename().string());
}

Strings markdown_in(const Path& workspace, std::string_view folder) {
  Strings files;
  if (!std::filesystem::is_directory(workspace / folder)) return files;
  for (const auto& each : std::filesystem::directory_iterator(workspace / folder)) {
    const std::string file = each.path().filename();
    if (is_markdown_name(file) && each.is_regular_file()) files.push_back(std::string(folder) + "/" + file);
  }
  std::sort(files.begin(), files.end());
  return files;
}

Strings note_files(const Path& workspace) {
  Strings files;
  for (const auto folder : kNoteFolders) {
    for (auto& file : markdown_in(workspace, folder)) files.push_back(std::move(file));
  }
  for (auto& file : markdown_in(workspace, kRetiredFolder)) {
    if (is_recalled_file(file)) files.push_back(std::move(file));
  }
  return files;
}

Strings kept_files(const Path& workspace) {
  Strings files = note_files(workspace);
  for (const auto folder : kArchiveFolders) {
    for (auto& file : markdown_in(workspace, folder)) files.push_back(std::move(file));
  }
  for (const auto file : {kDriftLog, kAliasFile}) {
    if (std::filesystem::exists(workspace / file)) files.emplace_back(file);
  }
  return files;
}

bool is_kept_file(std::string_view file) {
  const Path path(file);
  const std::string folder = path.parent_path();
  return file == kDriftLog || file == kAliasFile || is_recalled_file(file) ||
         (has(kArchiveFolders, folder) && is_markdown_name(path.filename().string()));
}

Entry new_entry(std::string id, Layer layer, Instant time, std::string text, const std::string& source) {
  return {.id = std::move(id),
          .fields = {{"time", format_utc(time)},
                     {"layer", name(layer)},
                     {"status", name(Status::active)},
                     {"source", source},
                     {"tags", "[]"},
                     {"supersedes", "none"}},
          .text = std::move(text),
          .time = time};
}

}  // namespace kith::memory
