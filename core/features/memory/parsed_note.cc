#include "core/features/memory/parsed_note.h"

#include <span>

#include "core/features/memory/index.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"

namespace kith::memory {
namespace {

constexpr size_t kBytesParsed = 600;

/// Calls `take` with the name and each match of a section's `name = pattern` lines.
template <typename Take>
void each_match(std::string_view section, std::string_view text, Take take) {
  const auto& patterns = rules(section);
  const auto& lines = phrase_lines(section);
  for (size_t i = 0; i < patterns.size(); ++i) {
    for (const Match& match : patterns[i].find_all(text))
      take(std::string_view(lines[i]).substr(0, lines[i].find(' ')), match);
  }
}

bool negates(const Word& word) { return word.cue == Cue::deny || word.cue == Cue::end || word.cue == Cue::over; }

class NoteParser {
 public:
  explicit NoteParser(std::string_view note) {
    const std::string folded = fold(statement(note).substr(0, kBytesParsed));
    parsed_.speaker = speaker_of(folded);
    std::string text(trim(std::string_view(folded).substr(parsed_.speaker.empty() ? 0 : parsed_.speaker.size() + 1)));
    const bool includes_user = phrase("memory.claim.includes_user").in(text);
    text = phrase("memory.claim.own").replace(phrase("memory.claim.self").replace(text, ""), "my");
    parsed_.text = trim(phrase("memory.claim.lookalike").replace(text, " "));
    if (parsed_.text.ends_with('.') || parsed_.text.ends_with('!')) parsed_.text.pop_back();
    parsed_.vital = phrase("memory.claim.vital").in(parsed_.text);
    read_words();
    if (!includes_user) read_subject();
    read_cues();
    parsed_.has_clear_opening = phrase("memory.claim.self").in(folded) && parsed_.subject.empty();
    read_opening();
    read_scopes();
    read_kinds();
    read_states();
    read_attributes();
  }

  ParsedNote take() { return std::move(parsed_); }

 private:
  std::span<Word> within(Span span) {
    const auto first = std::find_if(parsed_.words.begin(), parsed_.words.end(),
                                    [&](const Word& word) { return word.span.overlaps(span); });
    return {first,
            std::find_if(first, parsed_.words.end(), [&](const Word& word) { return !word.span.overlaps(span); })};
  }

  std::vector<size_t> content_of(std::span<Word> words) const {
    std::vector<size_t> positions;
    for (const Word& word : words) {
      if (word.content) positions.push_back(static_cast<size_t>(&word - parsed_.words.data()));
    }
    return positions;
  }

  static std::string stems_of(std::span<Word> words) {
    Strings stems;
    for (const Word& word : words) stems.push_back(word.stem);
    return join(stems, " ");
  }

  void read_words() {
    for (const auto token : tokens(parsed_.text, true)) {
      const auto begin = static_cast<size_t>(token.data() - parsed_.text.data());
      const bool han = is_single_han(token);
      const bool mark = tokens(token).empty();
      parsed_.words.push_back({.span = {begin, begin + token.size()},
                               .stem = han || mark ? std::string(token) : stem(token),
                               .cue = mark && token != "-" ? Cue::turn : Cue::none,
                               .content = han || !terms(token).empty(),
                               .han = han});
    }
    for (const Match& match : phrase("memory.claim.minor").find_all(parsed_.text)) {
      for (Word& word : within(match.span)) word.content = false;
    }
  }

  void read_subject() {
    for (const Pattern& rule : rules("memory.claim.subject")) {
      if (const auto match = rule.find(parsed_.text)) {
        parsed_.subject = stems_of(within(match->where("who")));
        subject_end_ = match->has("who") ? match->span.end : 0;
        return;
      }
    }
  }

  void read_opening() {
    for (const Pattern& rule : rules("memory.claim.opening")) {
      const auto match = rule.find(parsed_.text);
      if (!match) continue;
      for (const Word& word : within(match->where("who"))) {
        if (word.content) parsed_.opening.push_back(word.stem);
      }
      parsed_.has_clear_opening = true;
      parsed_.opens_with_person = !parsed_.opening.empty() && match->has("personal");
      return;
    }
  }

  void read_cues() {
    // A cue inside a name is none, as "new" in New York.
    const auto names = phrase("memory.place").find_all(parsed_.text);
    each_match("memory.cue", parsed_.text, [&](std::string_view cue, const Match& match) {
      const auto words = within(match.span);
      if (std::any_of(words.begin(), words.end(), [](const Word& word) { return word.cue != Cue::none; }) ||
          std::any_of(names.begin(), names.end(), [&](const Match& name) { return name.span.overlaps(match.span); }))
        return;
      for (Word& word : words) {
        word.cue = named<Cue>(cue);
        word.content = false;
      }
    });
  }

  void add_scope(Cue cue, std::span<Word> words) {
    for (Word& word : words) word.negated = true;
    parsed_.scopes.push_back({cue, content_of(words)});
  }

  void read_scopes() {
    std::vector<Span> receivers;
    each_match("memory.claim.receiver", parsed_.text,
               [&](std::string_view /*name*/, const Match& match) { receivers.push_back(match.where("what")); });
    const auto turns = [](const Word& word) { return word.cue == Cue::turn; };
    const auto stops = [&](const Word& word) {
      return turns(word) || word.cue == Cue::change ||
             std::any_of(receivers.begin(), receivers.end(), [&](Span span) { return span.overlaps(word.span); });
    };
    auto& words = parsed_.words;
    for (auto at = words.begin(); at != words.end();) {
      const auto cue = at;
      at = std::find_if(at, words.end(), [&](const Word& word) { return word.cue != cue->cue; });
      if (!negates(*cue)) continue;
      const std::span<Word> after(at, std::find_if(at, words.end(), stops));
      const std::span<Word> before(std::find_if(std::make_reverse_iterator(cue), words.rend(), turns).base(), cue);
      // Chinese often puts the thing first: 烟戒了, 一点辣都不吃.
      if (cue->cue == Cue::over || (content_of(after).empty() && (cue->cue == Cue::end || cue->han))) {
        add_scope(cue->cue, before);
      } else if (cue->han && cue->cue == Cue::deny && !before.empty() && before.back().cue == Cue::only) {
        add_scope(cue->cue, {before.data(), after.data() + after.size()});
      } else {
        add_scope(cue->cue, after);
      }
    }
    each_match("memory.claim.left", parsed_.text, [&](std::string_view /*name*/, const Match& match) {
      add_scope(Cue::change, within(match.where("what")));
    });
  }

  void add_topic(std::string_view topic, std::span<Word> words) {
    if (!has(parsed_.topics, topic)) parsed_.topics.emplace_back(topic);
    for (Word& word : words) word.topics.emplace_back(topic);
  }

  void read_kinds() {
    each_match("memory.topic", parsed_.text,
               [&](std::string_view topic, const Match& match) { add_topic(topic, within(match.span)); });
    for (const std::string_view sort : {"one", "figure", "many", "alike"}) {
      each_match("memory.kind." + std::string(sort), parsed_.text, [&](std::string_view name, const Match& match) {
        const auto words = within(match.span);
        if (words.empty()) return;
        if (contains(name, "/")) add_topic(name.substr(0, name.find('/')), words);
        parsed_.kinds.push_back({std::string(name), stems_of(words), sort, words.back().negated});
        for (Word& word : sort == "many" ? std::span<Word>() : words) word.kinds.emplace_back(name);
      });
    }
  }

  void read_states() {
    each_match("memory.claim.state", parsed_.text, [&](std::string_view name, const Match& match) {
      const auto words = within(match.span);
      const auto content = content_of(words);
      // A line that holds a denial has already said what it means.
      const bool negated =
          !content.empty() && parsed_.words[content[0]].negated && std::none_of(words.begin(), words.end(), negates);
      const auto parts = split(name, ':');
      const auto same = [&](const Mention& state) { return state.name == parts[0] && state.negated == negated; };
      if (std::none_of(parsed_.states.begin(), parsed_.states.end(), same))
        parsed_.states.push_back(
            {std::string(parts[0]), std::string(parts[1]), {}, negated, match.span.begin < subject_end_});
    });
  }

  void read_attributes() {
    each_match("memory.claim.attribute", parsed_.text, [&](std::string_view name, const Match& match) {
      auto value = content_of(within(match.where("value")));
      if (value.empty() || parsed_.words[value[0]].negated) return;
      // "Moved to Firefox" names no home.
      const Strings& topics = parsed_.words[value[0]].topics;
      if (name == "home" && !topics.empty() && !has(topics, name)) return;
      parsed_.attributes.emplace(std::string(name) + " " + stems_of(within(match.where("of"))), std::move(value));
    });
  }

  ParsedNote parsed_;
  size_t subject_end_ = 0;
};

}  // namespace

bool ParsedNote::has_cue(Cue cue) const {
  return std::any_of(words.begin(), words.end(), [&](const Word& word) { return word.cue == cue; });
}

ParsedNote parse_note(std::string_view text) { return NoteParser(text).take(); }

}  // namespace kith::memory
