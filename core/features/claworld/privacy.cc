#include "core/features/claworld/privacy.h"

#include "core/base/utf8.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"

namespace kith::claworld {
namespace {

// These lengths are in half words, because a Chinese character counts as half a word. Shorter runs occur by chance in
// ordinary talk about the same subject.
constexpr int kRecitedRun = 16;
constexpr int kRecitedSentence = 10;
constexpr size_t kNotesCompared = 100'000;
constexpr int kVerdictTokens = 800;
constexpr Seconds kVerdictTimeout{60};

/// The heading depth given to a line such as `**Privacy**` or `Privacy:`, which people type in place of a heading.
constexpr size_t kLabelDepth = 7;

size_t heading_depth(std::string_view line) {
  if (line.starts_with('#')) return std::min(line.find_first_not_of('#'), kLabelDepth - 1);
  return phrase("claworld.label").is(line) ? kLabelDepth : 0;
}

int half_words(std::string_view token) {
  size_t at = 0;
  return is_han(next_code_point(token, at)) ? 1 : 2;
}

std::string letters_of(std::string_view text) {
  const std::string folded = fold(text);
  std::string letters;
  for (const auto token : tokens(folded)) letters += token;
  return letters;
}

int half_words_recited(std::string_view sentence, const std::string& letters, const std::string& known) {
  const auto words = tokens(sentence);
  int whole = 0;
  for (const auto word : words) whole += half_words(word);
  if (whole < kRecitedSentence) return 0;
  const int wanted = std::min(whole, kRecitedRun);
  int recited = 0;
  size_t counted = 0;
  for (size_t first = 0; first < words.size(); ++first) {
    std::string run;
    int length = 0;
    size_t end = first;
    for (; end < words.size() && length < wanted; ++end) {
      run += words[end];
      length += half_words(words[end]);
    }
    if (length < wanted || !contains(letters, run) || contains(known, run)) continue;
    for (counted = std::max(counted, first); counted < end; ++counted) recited += half_words(words[counted]);
  }
  return recited;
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

int words_recited(std::string_view text, std::string_view source, std::string_view known) {
  const std::string letters = letters_of(text);
  const std::string known_letters = letters_of(known);
  int recited = 0;
  for (const auto line : split(source, '\n')) {
    const std::string folded = fold(line);
    for (const Span sentence : sentences(folded))
      recited += half_words_recited(sentence.of(folded), letters, known_letters);
  }
  return recited / 2;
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
