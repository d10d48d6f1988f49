#include <set>

#include "core/base/json.h"
#include "core/base/resources.h"
#include "core/language/phrases.h"
#include "tests/fuzz/targets.h"

namespace kith::fuzz {
namespace {

using namespace std::string_literals;  // NOLINT(google-build-using-namespace)

template <typename List>
const auto& any_of(const List& list, Random& random) {
  return list[random.below(list.size())];
}

const Strings& phrase_words() {
  static const Strings& words = keep([] {
    const Pattern word(R"([a-z]{2,}(?: [a-z]+)*|\p{Han}+)");
    std::set<std::string> found;
    for (const auto& file : resources_under("data/phrases/")) {
      for (const auto& match : word.find_all(file.bytes)) found.emplace(match.span.of(file.bytes));
    }
    return Strings(found.begin(), found.end());
  }());
  return words;
}

std::string any_piece(const Target& target, Random& random) {
  static const Strings& awkward = keep([] {
    Strings all{"\0"s, "\0#\0"s};
    for (const auto piece :
         split("\r|\n|\r\n|\n\n| |\t|\\|\"|'|,|.|:|/|-|<|>|0|00|12|24|31|60|9999|99999999999|1e999|"
               "\xFF|\xE5|\xEF\xBB\xBF|\u200D|\u2028|\u0301|ﷺ|½|😊|İ|\n---\n|\n### mem:x\n|\n@en.name |"
               "<!-- kith:x:start -->|<!-- kith:x:end -->|<kith>|</kith>|NO_REPLY|kith_1|\nFrom ",
               '|'))
      all.emplace_back(piece);
    return all;
  }());
  const std::string& seed = any_of(target.seeds, random);
  switch (random.below(4)) {
    case 0: return any_of(awkward, random);
    case 1: return any_of(phrase_words(), random) + (random.chance(0.7) ? " " : "");
    case 2: return std::string(any_of(split(seed, ' '), random)) + " ";
    default: return seed.substr(random.below(seed.size()), random.below(80));
  }
}

void mutate_text(std::string& text, const Target& target, Random& random) {
  size_t at = random.below(text.size() + 1);
  if (random.chance(0.6)) at = text.rfind(' ', at) + 1;
  while (at < text.size() && (text[at] & 0xC0) == 0x80) ++at;
  size_t end = std::min(at + (random.chance(0.5) ? 0 : random.below(12)), text.size());
  while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
  text.replace(at, end - at, random.chance(0.15) ? "" : any_piece(target, random));
}

void mutate_value(Json& value, const Target& target, Random& random) {
  static const Json& odd =
      keep(Json::parse(R"([null, true, 0, -1, 0.5, 1e300, 18446744073709551615, "", [], {}, [{}]])"));
  if (value.is_structured() && !value.empty() && random.chance(0.95)) {
    const auto member = std::next(value.begin(), static_cast<ptrdiff_t>(random.below(value.size())));
    if (random.chance(0.7)) return mutate_value(*member, target, random);
    value.erase(member);
  } else if (value.is_string() && random.chance(0.8)) {
    mutate_text(value.get_ref<std::string&>(), target, random);
  } else {
    value = any_of(odd, random);
  }
}

}  // namespace

std::string mutate(std::string input, const Target& target, Random& random) {
  const int changes = random.between(1, 4);
  if (auto json = parse_json(input, ""); json && random.chance(0.9)) {
    for (int i = 0; i < changes; ++i) mutate_value(*json, target, random);
    return dump(*json);
  }
  for (int i = 0; i < changes; ++i) mutate_text(input, target, random);
  return input;
}

}  // namespace kith::fuzz
