#include "core/features/memory/comparison.h"

#include <cmath>

#include "core/language/phrases.h"

namespace kith::memory {
namespace {

/// Of an attribute's value. "The east end of Toronto" narrows "Toronto", and does not replace it.
constexpr double kSameValue = 0.6;
constexpr size_t kMostCounted = 2;
/// In words and marks; a Chinese character counts as half.
constexpr double kLongestStatement = 20;

// Findings are also the names of the model's features, so their spelling cannot change without training it again.
/// The newer note ends or denies a word of the older one, or a thing of the same kind, and nothing else.
constexpr const char* kEndsTheSameWord = "ends S 0";
constexpr const char* kEndsTheSameKind = "ends K 0";

struct Link {
  Likeness likeness = Likeness::none;
  bool to_negated = false;
};
using Links = std::vector<Link>;

bool overlap(const Strings& left, const Strings& right) {
  return std::find_first_of(left.begin(), left.end(), right.begin(), right.end()) != left.end();
}

/// The stem of the content word beside `at`, if there is one.
std::string_view beside(const ParsedNote& parsed, size_t at, int step) {
  at += static_cast<size_t>(step);
  return at < parsed.words.size() && parsed.words[at].content ? parsed.words[at].stem : std::string_view();
}

Likeness likeness_between(const ParsedNote& from, size_t i, const ParsedNote& to, size_t j) {
  const Word& word = from.words[i];
  const Word& other = to.words[j];
  const bool same = other.content && word.stem == other.stem;
  const auto goes_on = [&](int step) {
    return !beside(from, i, step).empty() && beside(from, i, step) == beside(to, j, step);
  };
  const auto alone = [](const ParsedNote& parsed, size_t at) {
    return beside(parsed, at, -1).empty() && beside(parsed, at, 1).empty();
  };
  if (same && (!word.han || goes_on(-1) || goes_on(1) || alone(from, i) || alone(to, j))) return Likeness::word;
  if (overlap(word.kinds, other.kinds)) return Likeness::kind;
  if (same) return Likeness::character;
  return overlap(word.topics, other.topics) ? Likeness::topic : Likeness::none;
}

Links link_words(const ParsedNote& from, const ParsedNote& to) {
  Links links(from.words.size());
  for (size_t i = 0; i < links.size(); ++i) {
    for (size_t j = 0; from.words[i].content && j < to.words.size(); ++j) {
      if (const Likeness likeness = likeness_between(from, i, to, j); likeness > links[i].likeness)
        links[i] = {likeness, to.words[j].negated};
    }
  }
  return links;
}

std::vector<size_t> content_positions(const ParsedNote& parsed) {
  std::vector<size_t> positions;
  for (size_t i = 0; i < parsed.words.size(); ++i) {
    if (parsed.words[i].content) positions.push_back(i);
  }
  return positions;
}

template <typename Holds>
double share_of(const std::vector<size_t>& positions, Holds holds) {
  const auto count = static_cast<double>(std::count_if(positions.begin(), positions.end(), holds));
  return positions.empty() ? 0 : count / static_cast<double>(positions.size());
}

std::string grade(double share) {
  return share == 0 ? "none" : share < 0.34 ? "little" : share < 0.67 ? "half" : share < 1 ? "most" : "all";
}

bool is_wordy(const ParsedNote& parsed) {
  double length = 0;
  for (const Word& word : parsed.words) length += word.han ? 0.5 : 1;
  return length > kLongestStatement || contains(parsed.text, "?");
}

class Comparer {
 public:
  Comparer(const ParsedNote& older, const ParsedNote& newer)
      : older_(older), newer_(newer), old_links_(link_words(older, newer)), new_links_(link_words(newer, older)) {
    compare_subjects();
    compare_words();
    compare_scopes();
    compare_kinds();
    compare_states();
    compare_attributes();
    compare_frames();
    sum_up();
  }

  Comparison take() { return std::move(made_); }

 private:
  void find(std::string finding) { made_.findings.insert(std::move(finding)); }
  bool found(const char* finding) const { return made_.findings.contains(finding); }
  void likeness(Likeness likeness) { made_.likeness = std::max(made_.likeness, likeness); }

  void compare_subjects() {
    const auto parts = split(newer_.subject, ' ');
    const bool named = std::all_of(parts.begin(), parts.end(), [&](std::string_view part) {
      return std::any_of(older_.words.begin(), older_.words.end(), [&](const Word& word) { return word.stem == part; });
    });
    if (older_.subject == newer_.subject) return find(older_.subject.empty() ? "about the user" : "about one other");
    if (newer_.subject.empty()) return find("old about another");
    find(named ? "about one named" : older_.subject.empty() ? "new about another" : "about two others");
  }

  void compare_words() {
    const auto old_words = content_positions(older_);
    const auto new_words = content_positions(newer_);
    made_.older_named = share_of(old_words, [&](size_t i) { return old_links_[i].likeness == Likeness::word; });
    find("old kept " + grade(made_.older_named));
    find("new known " + grade(share_of(new_words, [&](size_t i) { return new_links_[i].likeness >= Likeness::kind; })));
    const auto repeated = [](const ParsedNote& parsed, const Links& links) {
      return [&](size_t i) {
        return links[i].likeness == Likeness::word && links[i].to_negated == parsed.words[i].negated;
      };
    };
    made_.older_repeated = share_of(old_words, repeated(older_, old_links_));
    made_.newer_repeated = share_of(new_words, repeated(newer_, new_links_));
    const double ended = share_of(
        old_words, [&](size_t i) { return old_links_[i].likeness >= Likeness::kind && old_links_[i].to_negated; });
    if (ended > 0 && older_.scopes.empty()) find("old ended " + grade(ended));
    for (const size_t i : new_words) {
      const Link& link = new_links_[i];
      // Two numbers or two days are no common matter.
      if (link.likeness == Likeness::none || (link.likeness == Likeness::kind && newer_.words[i].topics.empty()))
        continue;
      likeness(link.likeness);
      find(name(link.likeness) + (link.to_negated ? " no" : " yes") + (newer_.words[i].negated ? " no" : " yes"));
    }
    for (const auto& topic : older_.topics) {
      if (!has(newer_.topics, topic)) continue;
      likeness(Likeness::topic);
      made_.details.insert("topic " + topic);
    }
    const bool both = !older_.topics.empty() && !newer_.topics.empty();
    find(overlap(older_.topics, newer_.topics) ? "one topic" : both ? "two topics" : "no topic");
  }

  /// "Stopped running" ends a note about running. "Stopped running with headphones" has a word left over.
  void compare_scopes() {
    for (const Scope& scope : newer_.scopes) {
      Likeness best = Likeness::none;
      double left = 0;
      for (const size_t i : scope.content) {
        if (!new_links_[i].to_negated) best = std::max(best, new_links_[i].likeness);
        if (new_links_[i].likeness <= Likeness::topic) left += newer_.words[i].han ? 0.5 : 1;
      }
      const std::string over = " " + std::to_string(std::min(kMostCounted, static_cast<size_t>(std::ceil(left))));
      made_.details.insert(name(scope.cue) + " " + name(best) + over);
      if (best == Likeness::character) best = Likeness::kind;
      find(scope.content.empty()    ? "ends nothing"
           : best == Likeness::none ? "ends another thing"
                                    : "ends " + name(best) + over);
    }
    for (const Scope& scope : older_.scopes) {
      find("affirms " + grade(share_of(scope.content, [&](size_t i) {
             return old_links_[i].likeness >= Likeness::kind && !old_links_[i].to_negated;
           })));
    }
  }

  void compare_kinds() {
    for (const Mention& kind : older_.kinds) {
      const auto values = [&](const ParsedNote& parsed, bool negated) {
        Strings all;
        for (const Mention& each : parsed.kinds) {
          if (each.name == kind.name && each.negated == negated) all.push_back(each.value);
        }
        return all;
      };
      const Strings was = values(older_, false);
      const Strings is = values(newer_, false);
      const Strings is_not = values(newer_, true);
      if (is.empty() && is_not.empty()) continue;
      const bool kept = std::all_of(was.begin(), was.end(), [&](const std::string& value) { return has(is, value); });
      const char* how = was.empty()  ? (is.empty() ? " denied" : " begun")
                        : is.empty() ? (overlap(was, is_not) ? " ended" : " another ended")
                                     : (kept ? " kept" : " swapped");
      find(std::string(kind.sort) + how);
      made_.details.insert(kind.name + how);
    }
  }

  /// What is said of another person tells nothing of the user, beyond that person's being there.
  bool of_one_person(const Mention& was, const Mention& is) const {
    if (older_.subject == newer_.subject) return !was.in_subject || !is.in_subject || was.negated != is.negated;
    return (older_.subject.empty() || was.in_subject) && (newer_.subject.empty() || is.in_subject);
  }

  void compare_states() {
    for (const Mention& was : older_.states) {
      for (const Mention& is : newer_.states) {
        const bool same = was.value == is.value;
        if (was.name != is.name || !of_one_person(was, is) || (!same && (was.negated || is.negated))) continue;
        const std::string how = was.negated != is.negated ? " reversed" : same ? " kept" : " clash";
        made_.details.insert({was.name + how, was.name + " " + was.value + " " + is.value + how});
        if (phrase("memory.claim.of_anything").is(was.name)) {
          find("stance" + how);
          continue;
        }
        likeness(Likeness::kind);
        find("state" + how);
        if (was.negated != is.negated) find("state clash");
      }
    }
  }

  void compare_attributes() {
    for (const auto& [attribute, was] : older_.attributes) {
      const auto is = newer_.attributes.find(attribute);
      if (is == newer_.attributes.end() || older_.subject != newer_.subject) continue;
      const bool kept =
          share_of(was, [&](size_t i) { return old_links_[i].likeness == Likeness::word; }) >= kSameValue ||
          share_of(is->second, [&](size_t i) { return new_links_[i].likeness == Likeness::word; }) >= kSameValue;
      likeness(Likeness::kind);
      find(kept ? "value kept" : "value clash");
      made_.details.insert(attribute.substr(0, attribute.find(' ')) + (kept ? " value kept" : " value clash"));
    }
  }

  /// The words after which a note goes on with something that the other lacks.
  static Strings openings(const ParsedNote& parsed, const Links& links) {
    Strings found;
    const auto is_new = [&](size_t i) { return parsed.words[i].content && links[i].likeness != Likeness::word; };
    for (size_t i = 1; i < links.size(); ++i) {
      if (!is_new(i) || is_new(i - 1) || parsed.words[i].negated) continue;
      size_t before = i - 1;
      while (before > 0 && phrase("memory.claim.article").is(parsed.words[before].stem)) --before;
      found.push_back(parsed.words[before].stem);
    }
    return found;
  }

  void compare_frames() {
    const Strings old_openings = openings(older_, old_links_);
    for (const auto& opening : openings(newer_, new_links_)) {
      if (!has(old_openings, opening)) continue;
      find("same frame");
      made_.details.insert("after " + opening);
    }
    for (size_t i = 0; i < new_links_.size(); ++i) {
      const Word& word = newer_.words[i];
      std::string part = word.content            ? name(new_links_[i].likeness)
                         : word.cue == Cue::none ? word.stem
                                                 : "<" + name(word.cue);
      if (made_.shape.empty() || made_.shape.back() != part) made_.shape.push_back(std::move(part));
    }
  }

  void sum_up() {
    find("tie " + name(made_.likeness));
    for (const auto& [side, parsed] : {std::pair("old ", &older_), std::pair("new ", &newer_)}) {
      for (const Word& word : parsed->words) {
        if (word.cue != Cue::none && word.cue != Cue::turn) find(side + name(word.cue));
      }
    }
    const auto hedges = {Cue::still, Cue::wish, Cue::past, Cue::once, Cue::also};
    const bool plain = std::none_of(hedges.begin(), hedges.end(), [&](Cue cue) { return newer_.has_cue(cue); });
    if (plain) find("plain");
    made_.clash = found("state clash") || found("value clash") ||
                  (found(kEndsTheSameWord) && made_.older_named >= kSameMatterShare);
    made_.two_values = found("value clash");
    // "Allergic to walnuts, not peanuts" repeats all of the older note, and denies a part of it.
    const bool corrects_it = made_.older_named >= 1 && older_.scopes.empty() && newer_.has_cue(Cue::deny) &&
                             phrase("memory.claim.contrast").in(newer_.text);
    made_.ends_it =
        found(kEndsTheSameWord) && (found("old ended all") || corrects_it) && plain && older_.subject == newer_.subject;
    if (is_wordy(older_) || is_wordy(newer_)) find("wordy");
    made_.by_chance = found("wordy") && !found("value clash");
    size_t signs = 0;
    for (const char* sign : {"state clash", "value clash", kEndsTheSameWord, kEndsTheSameKind, "affirms all",
                             "one swapped", "one ended", "alike ended", "alike begun"}) {
      if (found(sign) && signs <= kMostCounted) find("signs " + std::to_string(++signs));
    }
    if (signs > 0 && plain && older_.subject == newer_.subject) find("plain sign");
  }

  const ParsedNote& older_;
  const ParsedNote& newer_;
  const Links old_links_, new_links_;
  Comparison made_;
};

}  // namespace

Comparison compare_notes(const ParsedNote& older, const ParsedNote& newer) { return Comparer(older, newer).take(); }

People compare_people(const ParsedNote& older, const ParsedNote& newer) {
  const auto is_named_in = [](const std::string& word, const ParsedNote& note) {
    return std::any_of(note.words.begin(), note.words.end(), [&](const Word& each) { return each.stem == word; });
  };
  const auto all_named_in = [&](const ParsedNote& note, const ParsedNote& other) {
    return std::all_of(note.opening.begin(), note.opening.end(),
                       [&](const std::string& word) { return is_named_in(word, other); });
  };
  if (!older.opens_with_person && !newer.opens_with_person)
    return older.opening.empty() || newer.opening.empty() || older.opening == newer.opening ? People::same
                                                                                            : People::unsure;
  if (older.opening == newer.opening) return People::same;
  if (!older.opening.empty() && !newer.opening.empty())
    return all_named_in(older, newer) || all_named_in(newer, older) ? People::unsure : People::different;
  // One note names a person and the other nobody, which may be two ways to speak of the user.
  return all_named_in(older, newer) && all_named_in(newer, older) ? People::same : People::unsure;
}

}  // namespace kith::memory
