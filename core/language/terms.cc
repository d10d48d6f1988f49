#include "core/language/terms.h"

#include <libstemmer.h>

#include <map>
#include <memory>
#include <set>

#include "core/base/memo.h"
#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

struct Vocabulary {
  std::set<std::string_view> stop_words;
  std::map<std::string_view, std::string_view> base_forms;
};

const Vocabulary& vocabulary() {
  static const Vocabulary& words = keep([] {
    Vocabulary made;
    for (const auto& line : phrase_lines("words.stop")) {
      for (const auto word : split(line, ' ')) made.stop_words.insert(word);
    }
    for (const auto& line : phrase_lines("words.irregular")) {
      for (const auto family : split(line, ' ')) {
        const auto forms = split(family, '/');
        for (const auto form : forms) made.base_forms[form] = forms.front();
      }
    }
    return made;
  }());
  return words;
}

bool starts_with_han(std::string_view token) {
  size_t at = 0;
  return is_han(next_code_point(token, at));
}

Strings read_terms(std::string_view folded) {
  const std::string text = phrase("words.filler").replace(std::string(folded), " ");
  const auto all = tokens(text);
  Strings found;
  const auto joins_next = [&](size_t i) {
    return i + 1 < all.size() && all[i].data() + all[i].size() == all[i + 1].data() && starts_with_han(all[i]) &&
           starts_with_han(all[i + 1]);
  };
  for (size_t i = 0; i < all.size(); ++i) {
    if (joins_next(i)) {
      found.push_back(std::string(all[i]).append(all[i + 1]));
    } else if (starts_with_han(all[i])) {
      if (i == 0 || !joins_next(i - 1)) found.emplace_back(all[i]);
    } else if (size_t at = 0;
               is_letter_or_digit(next_code_point(all[i], at)) && !vocabulary().stop_words.contains(all[i])) {
      found.push_back(stem(all[i]));
    }
  }
  return found;
}

}  // namespace

std::string stem(std::string_view word) {
  thread_local const std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> stemmer(sb_stemmer_new("english", nullptr),
                                                                                sb_stemmer_delete);
  if (const auto found = vocabulary().base_forms.find(word); found != vocabulary().base_forms.end())
    word = found->second;
  const auto* stemmed =
      sb_stemmer_stem(stemmer.get(), reinterpret_cast<const sb_symbol*>(word.data()), static_cast<int>(word.size()));
  if (!stemmed) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(stemmed), static_cast<size_t>(sb_stemmer_length(stemmer.get()))};
}

Strings terms(std::string_view folded) {
  static const auto& known = keep(Memo<Strings>(128, 400));
  return known.of(folded, [&] { return read_terms(folded); });
}

Strings distinct_terms(std::string_view folded) {
  Strings found = terms(folded);
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

size_t shared_terms(const Strings& left, const Strings& right) {
  return static_cast<size_t>(std::count_if(left.begin(), left.end(), [&](const std::string& term) {
    return std::binary_search(right.begin(), right.end(), term);
  }));
}

}  // namespace kith
