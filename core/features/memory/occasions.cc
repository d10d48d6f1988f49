#include "core/features/memory/occasions.h"

#include "core/base/utf8.h"
#include "core/features/memory/maintenance.h"
#include "core/language/secrets.h"
#include "core/language/wording.h"

namespace kith::memory {
namespace {

/// The job runs once a night at most, so this also bounds what it costs a day.
constexpr size_t kNotesAskedForOccasions = 40;
constexpr size_t kNoteShownForOccasions = 300;
constexpr size_t kMostOccasionsWritten = 12;
constexpr size_t kLongestOccasion = 30;
/// A thinking model spends most of this before it answers.
constexpr int kOccasionsMaxTokens = 6000;

bool has_vectors(Notebook& notebook) {
  bool found = false;
  notebook.read_index([&](Index& index) { found = index.vectors().model().has_value(); });
  return found;
}

/// A note and its copies have one text, and are asked about once.
Strings most_important_texts(std::vector<StoredNote> notes, size_t most) {
  std::stable_sort(notes.begin(), notes.end(),
                   [](const StoredNote& a, const StoredNote& b) { return a.importance() > b.importance(); });
  Strings texts;
  for (const StoredNote& note : notes) {
    if (texts.size() < most && !has(texts, note.text)) texts.push_back(note.text);
  }
  return texts;
}

Completion occasions_question(const Strings& texts) {
  Strings lines;
  for (const auto& text : texts)
    lines.push_back(std::to_string(lines.size() + 1) + ". " + quote(redact(text), kNoteShownForOccasions));
  return {.purpose = "reading-notes",
          .system = say(Language::en, "prompt.memory.occasions"),
          .prompt = join(lines, "\n"),
          .max_tokens = kOccasionsMaxTokens,
          .temperature = 0,
          .timeout = 120s};
}

/// The `occasions` field for each text that the model gave a list for. An empty list counts too, so that the note is
/// not asked about again.
std::map<std::string, std::string> occasions_in_answer(const Strings& texts, std::string_view answer) {
  const auto lists = json_in_answer(answer);
  std::map<std::string, std::string> fields;
  for (size_t i = 0; lists && i < texts.size(); ++i) {
    const Json list = lists->value(std::to_string(i + 1), Json());
    if (!list.is_array()) continue;
    Strings words;
    for (const Json& proposed : list) {
      const std::string word = proposed.is_string() ? one_line(proposed.get<std::string>()) : "";
      if (!word.empty() && count_characters(word) <= kLongestOccasion && words.size() < kMostOccasionsWritten)
        words.push_back(word);
    }
    fields[texts[i]] = redact(write_list(words));
  }
  return fields;
}

}  // namespace

bool lacks_occasions(const StoredNote& note, Instant now) {
  const bool lasts = note.section != Section::episodic || note.field("pinned") == "true";
  return lasts && !note.retired() && !has_expired(note, now) && note.field("occasions").empty();
}

void write_occasions(Service& service, Runtime& runtime, const std::string& person_id) {
  Notebook& notebook = service.notebook_of(person_id);
  if (!service.may_ask_model(runtime, person_id) || notebook.is_empty() || has_vectors(notebook)) return;
  const auto notes = service.job_input(person_id).notes_for(Job::occasions, notebook, runtime.host().now());
  if (notes.empty()) return;
  const Strings texts = most_important_texts(notes, kNotesAskedForOccasions);
  const auto fields = occasions_in_answer(texts, runtime.host().complete(occasions_question(texts)).value_or(""));

  FileEdits edits;
  bool more_are_left = false;
  for (const StoredNote& note : notes) {
    const auto field = fields.find(note.text);
    more_are_left |= field == fields.end();
    // The person may have had Kith forget them while the model was answering.
    if (field != fields.end() && std::filesystem::exists(notebook.workspace() / note.file))
      edits.set(note, "occasions", field->second);
  }
  if (edits.edited.empty()) return;
  notebook.apply(edits);
  if (more_are_left)
    runtime.transact(person_id,
                     [](Transaction& tx) { plan_job(tx.person, Job::occasions, tx.person.now, tx.person.now); });
}

}  // namespace kith::memory
