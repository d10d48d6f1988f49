#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "core/language/text.h"

namespace kith {

enum class Script { latin, simplified_han, traditional_han };

/// Registers one written language. All else about it is data: its wordings in `data/wording/CODE/`, and its phrases
/// in `data/phrases/FOLDER/`. `docs/language.md` says how to add one.
struct LanguagePack {
  Language language;
  /// Two languages share a folder where folding makes their text the same.
  std::string_view phrase_folder;
  Script script;
  /// Whether spaces part its words, so that a phrase has to match whole words.
  bool spaces_between_words;
};

/// In the order of `Language`. The first is the one whose wording stands in for an entry that another lacks.
inline constexpr std::array kLanguagePacks{
    LanguagePack{Language::en, "en", Script::latin, true},
    LanguagePack{Language::zh_cn, "zh", Script::simplified_han, false},
    LanguagePack{Language::zh_tw, "zh", Script::traditional_han, false},
};
static_assert(kLanguagePacks.size() == names_of(Language{}).size());

constexpr const LanguagePack& pack_of(Language language) { return kLanguagePacks.at(static_cast<size_t>(language)); }

/// The language that is written in a script: `usual` if it is, and otherwise the first that is registered.
constexpr Language language_in(Script script, Language usual) {
  if (pack_of(usual).script == script) return usual;
  return std::find_if(kLanguagePacks.begin(), kLanguagePacks.end(),
                      [&](const LanguagePack& pack) { return pack.script == script; })
      ->language;
}

}  // namespace kith
