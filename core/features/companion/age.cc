#include "core/features/companion/age.h"

#include <algorithm>
#include <string>

#include "core/features/companion/state.h"
#include "core/language/phrases.h"

namespace kith::companion {
namespace {

bool says_minor(std::string_view folded) {
  const std::string own =
      phrase("settings.emoji").replace(phrase("text.borrowed").replace(std::string(folded), " "), ",");
  const auto spans = clauses(own);
  return std::any_of(spans.begin(), spans.end(), [&](Span span) {
    return phrase("companion.minor").in(trim(phrase("companion.not_my_age").replace(std::string(span.of(own)), "_")));
  });
}

}  // namespace

bool check_for_minor(Transaction& tx, std::string_view folded) {
  if (!says_minor(folded)) return false;
  Companion& companion = companion_of(tx);
  companion.minor = true;
  companion.romance = false;
  companion.save();
  return true;
}

}  // namespace kith::companion
