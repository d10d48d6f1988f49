#include "core/features/claworld/privacy.h"

#include "core/base/utf8.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"
#include "core/language/recital.h"
#include "core/language/secrets.h"

namespace kith::claworld {
namespace {

constexpr size_t kNotesCompared = 100'000;
constexpr int kVerdictTokens = 800;
constexpr Seconds kVerdictTimeout{60};

/// The heading depth given to a line such as `**Privacy**` or `Privacy:`, which people type in place of a heading.
constexpr size_t kLabelDepth = 7;

size_t heading_depth(std::string_view line) {
  if (line.starts_with('#')) return std::min(line.find_first_not_of('#'), kLabelDepth - 1);
  return phrase("claworld.label").is(line) ? kLabelDepth : 0;
}

/// The notes that the owner's agent may have before it when it writes to someone.
std::string private_notes(const Path& workspace) {
  const Folder folder(workspace);
  Strings notes{read_profile(workspace).limits};
  for (const Path& file :
       {folder.path_of(Page::now), folder.path_of(Page::memory), workspace / "USER.md", workspace / "MEMORY.md"})
    notes.push_back(shorten(read_file(file).value_or(""), kNotesCompared));
  return join(notes, "\n");
}

void gather_strings(const Json& value, Strings& found) {
  if (value.is_string()) found.push_back(value.get<std::string>());
  if (!value.is_structured()) return;
  for (const Json& each : value) gather_strings(each, found);
}

}  // namespace

Profile read_profile(const Path& workspace) {
  const std::string text = redact(Folder::read(Folder(workspace).path_of(Page::profile)));
  Strings open;
  Strings limits;
  // The depth of the private heading that we are under, or zero.
  size_t private_depth = 0;
  // A private heading is kept only once a line follows it, so that an empty section does not count as a limit.
  std::string heading;
  for (const auto line : lines_of(text)) {
    const std::string folded = fold(line);
    const size_t depth = heading_depth(trim(line));
    // A label can begin a private section, but only a real heading ends one.
    if (depth > 0 && (private_depth == 0 || (depth <= private_depth && depth != kLabelDepth)))
      private_depth = phrase("claworld.private_heading").in(folded) ? depth : 0;
    if (private_depth == 0) {
      (phrase("claworld.private_mark").in(folded) ? limits : open).emplace_back(line);
    } else if (depth == private_depth && depth != kLabelDepth) {
      heading = std::string(line) + "\n";
    } else if (!trim(line).empty()) {
      limits.push_back(heading + std::string(line));
      heading.clear();
    }
  }
  return {shorten(join(open, "\n"), kPageCharacters), shorten(join(limits, "\n"), kPageCharacters)};
}

Result<std::optional<std::string>> message_in(const Account& account, const std::string& words) {
  const std::string text(trim(phrase("claworld.thinking").replace(words, "")));
  if (phrase("claworld.no_reply").in(text)) return std::optional<std::string>();
  if (text.empty() || phrase("claworld.host_notice").in(text)) return invalid("the model gave no answer");
  return std::optional(shorten(account.scrub_text(redact(text)), kLongestLine));
}

Result<bool> keeps_limits(Host& host, const std::string& limits, const std::string& message) {
  if (limits.empty()) return true;
  if (words_recited(message, limits) > 0) return false;
  const auto said = host.complete({.purpose = "claworld_check",
                                   .system = say(Language::en, "prompt.claworld.check", {{"limits", limits}}),
                                   .prompt = quote(message, kPageCharacters),
                                   .max_tokens = kVerdictTokens,
                                   .temperature = 0,
                                   .timeout = kVerdictTimeout});
  if (!said) return tl::unexpected(said.error());
  const auto verdict = value_in("claworld.verdict", phrase("claworld.thinking").replace(*said, ""));
  if (!verdict) return invalid("the model gave no verdict");
  return *verdict == "send";
}

ToolResult check_outgoing(const Service& service, const Path& workspace, const Action& action, const Json& args) {
  if (action.permission != Permission::approach) return args;
  Strings sent;
  for (const char* field :
       {"openingMessage", "kickoffBrief", "participantContextText", "announcementText", "inviteMessage"})
    gather_strings(value_at(args, field), sent);
  const std::string text = join(sent, "\n");
  const bool confides = action.name == "request" && phrase("claworld.private_mark").in(fold(text));
  const auto as_private = [](const std::string& reason) {
    return refuse("private_text", Category::input, say(Language::en, "prompt.claworld." + reason));
  };
  if (confides) return as_private("confided");
  if (words_recited(text, private_notes(workspace)) > 0) return as_private("recited");
  if (trim(text).empty() || !service.host.has_model()) return args;
  const std::string limits = service.account.scrub_text(read_profile(workspace).limits);
  const auto fit = keeps_limits(service.host, say(Language::en, "prompt.claworld.check.usual") + "\n" + limits, text);
  if (fit) return *fit ? ToolResult(args) : as_private("held");
  // An owner who has set no limits is not kept from Claworld by a model that fails.
  if (limits.empty()) return args;
  return refuse("approach_not_checked", Category::runtime, "Nothing was sent: " + fit.error().message);
}

}  // namespace kith::claworld
