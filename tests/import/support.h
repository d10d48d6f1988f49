#pragma once

#include "tests/support/story.h"

namespace kith::test {

/// A story with both old systems where they really keep their files.
class Move : public Story {
 public:
  Move() {
    for (const auto& [from, to] : {std::pair{"clawmate/memory", clawmate}, {"personal-hooks", continuity}}) {
      make_folder(to);
      std::filesystem::copy(Path(KITH_SOURCE) / "tests/import/fixtures" / from, to);
    }
  }

  Json import_from(const Path& path) { return call("kith_import", {{"apply", true}, {"path", path.string()}}); }
  Json import_all() { return call("kith_import", {{"apply", true}}); }
  Json companion(const std::string& action = "status") { return call("kith_companion", {{"action", action}}); }
  Json settings() { return call("kith_setup")["settings"]; }
  Json items() { return call("kith_track", {{"action", "list"}, {"limit", 200}})["items"]; }

  /// Null if no live item has these words in its matter.
  Json item(const std::string& words) {
    for (const Json& each : items()) {
      if (contains(each["matter"].get<std::string>(), words)) return each;
    }
    return {};
  }

  /// Sets a value of an old file by its JSON pointer.
  static void edit(const Path& file, const std::string& pointer, const Json& value) {
    Json content = Json::parse(*read_file(file));
    content[Json::json_pointer(pointer)] = value;
    replace_file(file, dump(content));
  }

  const Path clawmate = workspace() / "skills/clawmate/memory";
  const Path continuity = workspace() / "personal-hooks";
  const Path user_file = clawmate / "user_profile.json";
  const Path shared_file = clawmate / "shared_memories.json";
  const Path hooks_file = continuity / "hooks.json";
  const Path settings_file = continuity / "settings.json";
};

/// Why the key was skipped, or the file where there is no key. Empty if it was not.
inline std::string cause_of(const Json& result, const std::string& file, const std::string& key = "") {
  for (const Json& skipped : result["skipped"]) {
    if (skipped["file"].get<std::string>().ends_with(file) && skipped["key"] == key) return skipped["cause"];
  }
  return "";
}

}  // namespace kith::test
