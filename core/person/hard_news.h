#pragma once

#include <optional>
#include <string>

#include "core/language/text.h"

// The few kinds of bad news that the rules take without a model, and only where they are plainly stated.
namespace kith {

enum class HardNewsKind { death, break_up, lost_job, emergency };
constexpr auto names_of(HardNewsKind /*unused*/) { return names("death", "break_up", "lost_job", "emergency"); }

struct HardNews {
  HardNewsKind kind;
  /// The clause that states it.
  Span clause;
  /// Whom it is about, as the user wrote it. It is empty if it is about the user, or if the clause names nobody.
  std::string who;
};

/// What has just befallen the user or their family. Hyperbole, fiction, the past and other people's news give nothing.
std::optional<HardNews> find_hard_news(const Text& message);

/// Whether the user takes back what they have just told, as a joke or a mistake. Words with a time only correct it.
bool takes_news_back(const Text& message);

/// Whether the user plainly says that they are over it.
bool says_better(const Text& message);

}  // namespace kith
