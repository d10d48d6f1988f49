#pragma once

#include <optional>
#include <vector>

#include "core/base/json.h"
#include "core/base/strings.h"

// The arguments of `kith_style`, as `manifest/tools/kith_style.json` describes them.
namespace kith::style {

enum class StyleAction { get, check, learn, sources, consent, status, forget };
constexpr auto names_of(StyleAction /*unused*/) {
  return names("get", "check", "learn", "sources", "consent", "status", "forget");
}

/// Whether a style is learned only from messages that reach out to someone, or from all.
enum class Keep { outreach, all };
constexpr auto names_of(Keep /*unused*/) { return names("outreach", "all"); }

/// One channel, and what its style is to be learned from.
struct ChannelArguments {
  std::optional<std::string> channel;
  /// Records in whatever shape the agent's own tool gave them, or null.
  Json samples;
  std::optional<Strings> files;
  /// The names under which the user appears as a sender.
  std::optional<Strings> me;
  std::optional<Keep> keep;

  bool brings_samples() const { return !samples.is_null() || files; }
};
KITH_JSON(ChannelArguments, channel, samples, files, me, keep)

struct StyleArguments : ChannelArguments {
  StyleAction action = StyleAction::status;
  /// The draft to check.
  std::optional<std::string> text;
  std::optional<bool> consent;
  /// The names of the agent's own tools.
  std::optional<Strings> tools;
  std::optional<std::vector<ChannelArguments>> channels;
};
KITH_JSON(StyleArguments, channel, samples, files, me, keep, action, text, consent, tools, channels)

}  // namespace kith::style
