#include "core/app/history/batches.h"

#include <set>
#include <span>

#include "core/app/reading/answer.h"
#include "core/app/reading/prompt.h"
#include "core/app/reading/schedule.h"
#include "core/language/tokens.h"
#include "core/runtime/journal.h"

namespace kith::history {
namespace {

using Batch = std::span<const Passage>;

/// Only facts are taken from old conversations. A plan, check-in, mood or setting from long ago must not take effect
/// now.
constexpr auto kKeptTypes = names("fact");
constexpr size_t kTokensInBatch = 5000;
constexpr size_t kPassagesInBatch = 80;
/// What a call usually takes beside its instructions and its passages: the notes that it is shown, and its answer.
constexpr size_t kTokensAroundBatch = 1500;
constexpr int kBatchMaxTokens = 8000;
constexpr size_t kMostChangesInBatch = 60;
constexpr size_t kQuotedPassage = 1600;
constexpr size_t kQuotedFileName = 80;
/// The pause leaves the host's model free for the conversation.
constexpr Seconds kBetweenBatches{10};
constexpr Minutes kAfterFailedBatch{5};
constexpr int kFailuresBeforeGivingUp = 3;

std::string history_instructions(const Registry& registry) {
  auto types = registry.change_types;
  std::erase_if(types, [](std::string_view type) { return !has(kKeptTypes, type); });
  return reading::instructions(types) + "\n" + say(Language::en, "prompt.history.instructions");
}

Batch unread(const Past& past, const Progress& progress) {
  const auto first = std::find_if(past.passages.begin(), past.passages.end(), [&](const Passage& passage) {
    return !progress.done || *progress.done < passage.position;
  });
  return Batch(past.passages).subspan(static_cast<size_t>(first - past.passages.begin()));
}

Batch first_batch(Batch passages) {
  size_t count = 0;
  for (size_t tokens = 0; count < std::min(passages.size(), kPassagesInBatch) && tokens < kTokensInBatch; ++count)
    tokens += passages[count].tokens();
  return passages.first(count);
}

std::string batch_transcript(const PersonContext& person, Batch batch) {
  const auto line = [](std::string_view entry, Blanks blanks) { return say(Language::en, entry, blanks) + "\n"; };
  std::string text = line("prompt.reading.now",
                          {{"when", reading::time_in_prompt(person, person.now)}, {"zone", person.zone().name()}});
  for (const Passage& passage : batch) {
    text += line(passage.file.empty() ? "prompt.reading.turn.new" : "prompt.history.file",
                 {{"when", reading::time_in_prompt(person, passage.position.at)},
                  {"file", quote(passage.file, kQuotedFileName)},
                  {"words", quote(passage.text, kQuotedPassage)}});
    if (!passage.reply.empty())
      text += line("prompt.reading.turn.reply", {{"words", quote(passage.reply, kQuotedPassage)}});
  }
  return text;
}

/// A fact from an old conversation may replace a note that this reading of the past made, but never any other note,
/// since that one is newer.
bool replaces_newer_note(const Json& fields, const reading::Shown& shown, const Progress& progress) {
  if (!fields.contains("replaces") || !fields["replaces"].is_string()) return false;
  const auto id = shown.brief.ids.find(fields["replaces"]);
  return id == shown.brief.ids.end() || !has(progress.notes, id->second);
}

void keep_facts(Transaction& tx, const reading::Shown& shown, const Json& changes, Progress& progress) {
  for (size_t i = 0; i < std::min(changes.size(), kMostChangesInBatch); ++i) {
    if (replaces_newer_note(changes[i], shown, progress)) continue;
    const auto proposed = reading::check_proposed(tx, shown, changes[i]);
    if (!proposed || !has(kKeptTypes, proposed->change.type())) continue;
    const auto applied = apply_change(tx, proposed->change, proposed->source);
    if (applied && !applied->summary.empty()) progress.notes.push_back(applied->subject);
  }
}

/// Asks the model about a batch, and adds the cost to `tokens`. Nothing means that there was no usable answer.
std::optional<Json> ask_model(Runtime& runtime, Batch batch, reading::Shown& shown, size_t& tokens) {
  Strings words;
  for (const Passage& passage : batch) {
    words.push_back(passage.text);
    // Turn 0 is none of the user's messages to Kith, so the journal ties these changes to no turn.
    shown.turns.push_back({.at = passage.position.at, .text = passage.text});
  }
  shown.brief = build_brief(runtime, {std::string(kOwner), BriefRequest::Purpose::reading, join(words, "\n")});
  Completion request{.purpose = "reading-history",
                     .system = history_instructions(runtime.registry()),
                     .max_tokens = kBatchMaxTokens,
                     .temperature = 0,
                     .timeout = reading::kReadingTimeout};
  runtime.preview(std::string(kOwner), [&](Transaction& tx) {
    for (const JournalEntry& entry : latest_changes(tx.person, 1)) shown.last_change = entry.id;
    request.prompt = shown.brief.text + batch_transcript(tx.person, batch);
  });
  const auto answer = runtime.host().complete(request);
  if (!answer) return std::nullopt;
  tokens += estimate_tokens(request.system) + estimate_tokens(request.prompt) + estimate_tokens(*answer);
  return reading::changes_in_answer(*answer);
}

void note_failure(Progress& progress, Instant now) {
  progress.next_at = now + kAfterFailedBatch * ++progress.failures_in_a_row;
  if (progress.failures_in_a_row >= kFailuresBeforeGivingUp) progress.state = State::failed;
}

void note_success(Progress& progress, Batch batch, size_t left, Instant now) {
  if (!batch.empty()) progress.done = batch.back().position;
  progress.passages_read += batch.size();
  progress.passages_left = left;
  progress.failures_in_a_row = 0;
  progress.next_at = now + kBetweenBatches;
  if (left == 0) progress.state = State::finished;
}

}  // namespace

Result<Estimate> estimate_rest(Runtime& runtime, const Progress& progress, const Zone& zone) {
  return gather_past(runtime, progress.before, zone).map([&](const Past& past) {
    Batch rest = unread(past, progress);
    Estimate estimate{.passages = rest.size(), .problems = past.problems};
    std::set<std::string> files;
    for (const Passage& passage : rest) {
      estimate.tokens += passage.tokens();
      estimate.messages += passage.file.empty() ? 1 : 0;
      if (!passage.file.empty()) files.insert(passage.file);
    }
    estimate.files = files.size();
    for (; !rest.empty(); rest = rest.subspan(first_batch(rest).size())) ++estimate.calls;
    estimate.tokens +=
        estimate.calls * (estimate_tokens(history_instructions(runtime.registry())) + kTokensAroundBatch);
    return estimate;
  });
}

void read_next_batch(Runtime& runtime) {
  const std::string owner(kOwner);
  std::optional<Progress> begun;
  Zone zone;
  runtime.transact(owner, [&](Transaction& tx) {
    Progress progress = tx.person.load(kProgress);
    if (progress.state != State::reading || progress.next_at > tx.person.now) return;
    if (tx.person.settings.allows_reading) {
      ++progress.attempt;
      progress.next_at = tx.person.now + reading::kReadingTimeout + kAfterFailedBatch;
      begun = progress;
      zone = tx.person.zone();
    } else {
      progress.state = State::stopped;
    }
    tx.person.save(kProgress, progress);
  });
  if (!begun) return;

  const auto past = gather_past(runtime, begun->before, zone);
  const Batch rest = past ? unread(*past, *begun) : Batch();
  const Batch batch = first_batch(rest);
  reading::Shown shown;
  size_t tokens = 0;
  const auto changes = batch.empty() ? std::nullopt : ask_model(runtime, batch, shown, tokens);
  const bool succeeded = past && (batch.empty() || changes);

  runtime.transact(owner, [&](Transaction& tx) {
    Progress progress = tx.person.load(kProgress);
    // The owner may have stopped the reading, or been forgotten, while the model was at work.
    if (progress.state != State::reading || progress.attempt != begun->attempt) return;
    progress.tokens += tokens;
    if (changes) keep_facts(tx, shown, *changes, progress);
    if (succeeded) {
      note_success(progress, batch, rest.size() - batch.size(), tx.person.now);
    } else {
      note_failure(progress, tx.person.now);
    }
    tx.person.save(kProgress, progress);
  });
  if (!succeeded) runtime.log().warning("a batch of the owner's past could not be read");
}

}  // namespace kith::history
