#include "core/language/secrets.h"

#include "core/language/phrases.h"

namespace kith {

std::string redact(std::string_view text) {
  std::string result(text);
  if (!phrase("secret").in(text)) return result;
  const auto& patterns = rules("secret");
  for (size_t i = 0; i < patterns.size(); ++i) {
    const auto kind = split(phrase_lines("secret")[i], ' ').front();
    const std::string mark = kind == "VALUE" ? "<REDACTED>" : "<REDACTED:" + std::string(kind) + ">";
    std::string clean;
    size_t done = 0;
    for (const auto& match : patterns[i].find_all(result)) {
      const Span secret = match.has("only") ? match.where("only") : match.span;
      clean.append(result, done, secret.begin - done).append(mark);
      done = secret.end;
    }
    result = clean.append(result, done);
  }
  return result;
}

}  // namespace kith
