#pragma once

#include "tests/reading/support.h"

namespace kith::test {

inline Json track(Story& story, const std::string& action, Json args = Json::object()) {
  args["action"] = action;
  return story.call("kith_track", args);
}

/// Adds a plan, and gives its id.
inline std::string add_plan(Story& story, const Json& args) { return track(story, "add", args)["item"]["id"]; }

/// The local times, as `01-05 15:00`, of what is delivered until then.
inline Strings times_until(Story& story, const std::string& time) {
  Strings times;
  for (const Json& message : story.until(time))
    times.push_back(message["at"].get<std::string>().substr(5, 11).replace(5, 1, " "));
  return times;
}

}  // namespace kith::test
