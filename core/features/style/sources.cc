#include "core/features/style/sources.h"

#include "core/base/resources.h"
#include "core/base/sections.h"
#include "core/features/style/readers.h"
#include "core/language/phrases.h"

namespace kith::style {
namespace {

bool says_ready(const Json& entry) {
  if (entry.is_array()) return std::any_of(entry.begin(), entry.end(), says_ready);
  if (entry.is_object()) return text_at(entry, "status") == "ready" || entry.value("ready", Json()) == true;
  return entry == true || entry == "ready";
}

/// `names` matches what the channel and its tools are called.
bool ready_in_map(const Json& map, const Pattern& names) {
  const Json& channels = map.contains("channels") ? map["channels"] : map;
  for (const auto& entry : channels.items()) {
    if (names.in(fold(entry.key())) && says_ready(entry.value())) return true;
  }
  return false;
}

}  // namespace

std::vector<Source> sources(const StyleFiles& files, const std::optional<Strings>& tools) {
  std::optional<Json> map;
  if (const auto text = read_file(files.capability_map(), kMaxJsonBytes))
    map.emplace(require(parse_json(*text, files.capability_map().string())));
  std::vector<Source> all;
  for (const auto& section : require(parse_sections(resource("data/style/sources.txt"), "sources.txt"))) {
    const Pattern names("(?:^|[^a-z])(?:" + section.lines.at(0) + ")(?:$|[^a-z])");
    Source source{section.name, section.lines.at(1)};
    if (map) {
      source.ready = ready_in_map(*map, names);
    } else if (tools) {
      source.ready = std::any_of(tools->begin(), tools->end(), [&](const auto& tool) { return names.in(fold(tool)); });
    }
    all.push_back(std::move(source));
  }
  return all;
}

std::vector<Path> open_folders(const Folders& agent, std::string_view person_id) {
  // Only the parents are resolved, so a folder that is itself a link opens nothing.
  const Path workspace = std::filesystem::weakly_canonical(agent.workspace_of(person_id));
  std::vector<Path> folders{workspace / "style-inbox"};
  if (person_id == kOwner) {
    folders.push_back(std::filesystem::weakly_canonical(agent.home) / "media" / "inbound");
    folders.push_back(workspace / "media" / "inbound");
  }
  return folders;
}

Result<Path> confine(const Path& path, const std::vector<Path>& folders) {
  std::error_code missing;
  Path real = std::filesystem::canonical(folders.front() / path, missing);
  for (const auto& folder : folders) {
    if (!missing && real.string().starts_with(folder.string() + "/")) return real;
  }
  // A missing file and a forbidden one get the same answer, so that it does not reveal which files exist elsewhere.
  return fail(Code::forbidden, "there is no such file among the chat's attachments or in " + folders.front().string() +
                                   ". The user can put it there, or run: openclaw kith style learn CHANNEL FILE");
}

}  // namespace kith::style
