#include "core/app/reading/brief.h"

#include "core/base/attempt.h"
#include "core/language/tokens.h"
#include "core/person/boundaries.h"

namespace kith {
namespace {

struct SectionRule {
  BriefSection section;
  /// The letter that its short ids begin with.
  char letter;
  size_t most_tokens;
};

constexpr std::array<SectionRule, 7> kBriefSections{{{BriefSection::profile, 'f', 250},
                                                     {BriefSection::state, 's', 100},
                                                     {BriefSection::boundaries, 'b', 120},
                                                     {BriefSection::plans, 'p', 600},
                                                     {BriefSection::events, 'e', 250},
                                                     {BriefSection::notes, 'n', 350},
                                                     {BriefSection::said, 'w', 200}}};

void add_brief_section(Brief& brief, const SectionRule& rule, const std::vector<BriefLine>& lines, bool with_ids) {
  std::string text;
  size_t tokens = 0;
  int numbered = 0;
  for (const BriefLine& line : lines) {
    if (line.section != rule.section) continue;
    tokens += estimate_tokens(line.text);
    if (tokens > rule.most_tokens) break;
    const std::string id = with_ids && !line.id.empty() ? rule.letter + std::to_string(++numbered) : "-";
    if (id != "-") brief.ids[id] = line.id;
    text += id + " " + line.text + "\n";
  }
  if (!text.empty()) brief.text += say(Language::en, "prompt.brief.section." + name(rule.section)) + "\n" + text;
}

}  // namespace

Brief build_brief(Runtime& runtime, const BriefRequest& request) {
  std::vector<BriefLine> lines;
  for (const auto& source : runtime.registry().brief_sources) {
    const auto given = attempt([&] { return source(runtime, request); });
    if (given) lines.insert(lines.end(), given->begin(), given->end());
    if (!given) runtime.log().failed("a part of the brief", given.error());
  }
  if (request.purpose == BriefRequest::Purpose::wording) {
    // A model cannot bring up what it has not been shown. It still has to know how the user is, and their boundaries.
    runtime.preview(request.person_id, [&](Transaction& tx) {
      std::erase_if(lines, [&](const BriefLine& line) {
        return line.section != BriefSection::state && line.section != BriefSection::boundaries &&
               !may_raise(tx.person, line.text);
      });
    });
  }
  Brief brief;
  for (const SectionRule& rule : kBriefSections)
    add_brief_section(brief, rule, lines, request.purpose == BriefRequest::Purpose::reading);
  return brief;
}

}  // namespace kith
