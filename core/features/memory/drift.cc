#include "core/features/memory/drift.h"

#include <deque>
#include <unordered_map>

#include "core/features/memory/retirement.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/language/wording.h"

namespace kith::memory {
namespace {

/// A new note is compared only with this many of the latest notes under each of its keys, which keeps a review linear.
constexpr size_t kLatestPerKey = 12;
/// A parsed note is large, so only this many new ones are held at once.
constexpr size_t kNewNotesAtOnce = 300;
constexpr size_t kPairsForTheModel = 20;
constexpr size_t kQuotedNote = 240;

/// Traces a copy of a note back to the original, so that a note and all its copies count as one statement.
class Lineage {
 public:
  explicit Lineage(const std::vector<StoredNote>& notes) {
    for (const StoredNote& note : notes) {
      if (!note.field("origin_id").empty()) origins_[note.id] = note.field("origin_id");
    }
  }

  std::string_view root(std::string_view id) const {
    // With three layers, a copy is at most two steps from its original. The bound also ends a cycle in hand-edited
    // files.
    for (int step = 0; step < 2 && origins_.contains(id); ++step) id = origins_.at(id);
    return id;
  }

 private:
  std::unordered_map<std::string_view, std::string_view> origins_;
};

void record(JobRun& run, Relation relation, const StoredNote& older, const StoredNote& newer) {
  ++run.counts[fold(name(relation))];
  run.changes.log.push_back("- " + format_day(run.zone.day(run.now)) + " " + name(relation) + " new=mem:" + newer.id +
                            " old=mem:" + older.id);
  if (relation != Relation::supersedes) return;
  run.changes.set(older, "status", name(Status::historical));
  run.changes.set(older, "superseded_by", "mem:" + newer.id);
  run.changes.set(newer, "supersedes", "mem:" + older.id);
}

/// Gives the status to every other note that says the same as one of `notes` and is no newer.
void extend_status(JobRun& run, const std::vector<const StoredNote*>& notes, Status status) {
  if (notes.empty()) return;
  std::unordered_map<std::string, Instant> until;
  for (const StoredNote* note : notes) {
    Instant& latest = until[normal_form(note->text)];
    latest = std::max(latest, status == Status::historical ? last_seen(*note) : run.now);
  }
  for (const StoredNote& note : run.notes) {
    if (note.status() == status) continue;
    const auto found = until.find(normal_form(note.text));
    if (found != until.end() && last_seen(note) <= found->second) run.changes.set(note, "status", name(status));
  }
}

/// What two notes have to share to be compared at all.
std::vector<uint64_t> keys_of(const ParsedNote& parsed) {
  std::set<std::string> keys;
  for (const Word& word : parsed.words) {
    if (word.content) keys.insert(word.stem);
  }
  for (const auto& topic : parsed.topics) keys.insert("#" + topic);
  for (const Mention& kind : parsed.kinds) keys.insert("#" + kind.name);
  for (const Mention& state : parsed.states) keys.insert(parsed.subject + ":" + state.name);
  for (const auto& attribute : parsed.attributes) keys.insert(parsed.subject + "=" + attribute.first);
  std::vector<uint64_t> hashes(keys.size());
  std::transform(keys.begin(), keys.end(), hashes.begin(), [](const std::string& key) { return hash_of(key); });
  return hashes;
}

struct Statement {
  const StoredNote* note;
  Instant at;
  bool retired = false;
};

/// The standing notes, oldest first. Of a note and its copies only the highest takes part.
std::vector<Statement> statements_of(const JobRun& run) {
  std::set<std::string_view> copied;
  for (const StoredNote& note : run.notes) copied.insert(note.field("origin_id"));
  std::vector<Statement> all;
  for (const StoredNote& note : run.notes) {
    if (!note.retired() && !copied.contains(note.id)) all.push_back({&note, last_seen(note)});
  }
  std::stable_sort(all.begin(), all.end(), [](const Statement& a, const Statement& b) { return a.at < b.at; });
  return all;
}

/// The latest few statements under each key, by their positions.
class EarlierNotes {
 public:
  explicit EarlierNotes(KnownKeys& known)
      : known_(known), lock_(known.mutex), before_(std::exchange(known.by_text, {})) {}

  /// Only the keys of new statements are ever looked up, so all of those are named before any statement is listed.
  void expect(const std::string& text) {
    for (const uint64_t key : keys_for(text)) latest_.try_emplace(key);
  }

  /// Lists the statement. Those before it with which it shares a key are put into `sharing`.
  void add(size_t at, const std::string& text, std::set<size_t>* sharing = nullptr) {
    for (const uint64_t key : keys_for(text)) {
      const auto expected = latest_.find(key);
      if (expected == latest_.end()) continue;
      auto& listed = expected->second;
      if (sharing) sharing->insert(listed.begin(), listed.end());
      if (listed.size() == kLatestPerKey) listed.erase(listed.begin());
      listed.push_back(static_cast<uint32_t>(at));
    }
  }

 private:
  const std::vector<uint64_t>& keys_for(const std::string& text) {
    const uint64_t hash = hash_of(text);
    known_.by_text.insert(before_.extract(hash));
    if (!known_.by_text.contains(hash)) known_.by_text[hash] = keys_of(parse_note(text));
    return known_.by_text[hash];
  }

  KnownKeys& known_;
  const std::lock_guard<std::mutex> lock_;
  /// What is left here at the end belongs to notes that are gone.
  decltype(KnownKeys::by_text) before_;
  std::unordered_map<uint64_t, std::vector<uint32_t>> latest_;
};

struct NewNote {
  size_t at;
  ParsedNote parsed;
  float text_score = score_of_text(parsed);
  /// The earlier statements on which it bears, latest first.
  std::map<size_t, Judgement, std::greater<>> judgements;
};

/// Judges the next few statements from `first` on, pair by pair. Each earlier note is parsed once for all of them.
std::vector<NewNote> judge_batch(const std::vector<Statement>& all, size_t first, EarlierNotes& earlier) {
  std::vector<NewNote> batch;
  std::map<size_t, std::vector<size_t>> newer_by_older;
  for (size_t at = first; at < std::min(all.size(), first + kNewNotesAtOnce); ++at) {
    std::set<size_t> sharing;
    earlier.add(at, all[at].note->text, &sharing);
    for (const size_t older : sharing) newer_by_older[older].push_back(batch.size());
    batch.push_back({at, parse_note(all[at].note->text)});
  }
  for (const auto& [at, places] : newer_by_older) {
    const ParsedNote older = at >= first ? batch[at - first].parsed : parse_note(all[at].note->text);
    for (const size_t place : places) {
      NewNote& newer = batch[place];
      const Judgement judgement = judge_pair(older, newer.parsed, newer.text_score, newer.at);
      if (judgement.relation != Relation::unrelated) newer.judgements.emplace(at, judgement);
    }
  }
  return batch;
}

/// Drops the notes that have been retired meanwhile, and weighs together those that this one would retire.
void judge_together(const std::vector<Statement>& all, NewNote& newer) {
  std::erase_if(newer.judgements, [&](const auto& each) { return all[each.first].retired; });
  std::deque<ParsedNote> parsed;
  std::vector<const ParsedNote*> suspects;
  std::vector<Judgement*> verdicts;
  for (auto& [at, judgement] : newer.judgements) {
    if (judgement.relation != Relation::supersedes) continue;
    suspects.push_back(&parsed.emplace_back(parse_note(all[at].note->text)));
    verdicts.push_back(&judgement);
  }
  if (suspects.size() < 2) return;
  const auto together = judge_against(suspects, newer.parsed, newer.at);
  for (size_t i = 0; i < together.size(); ++i) *verdicts[i] = together[i];
}

}  // namespace

void keep_fields_for_drift(std::vector<StoredNote>& notes) {
  for (StoredNote& note : notes) {
    const bool active = note.status() == Status::active;
    std::erase_if(note.fields, [&](const auto& field) {
      return field.first == "status" ? active : field.first != "origin_id" && field.first != "repeated_at";
    });
  }
}

std::vector<Pair> review_drift(JobRun& run, Instant since, std::string_view log, KnownKeys& known_keys) {
  run.counts = {{"supersedes", 0}, {"refines", 0}, {"reinforces", 0}, {"unsure", 0}};
  auto all = statements_of(run);
  if (all.empty() || all.back().at < since) return {};
  const Lineage lineage(run.notes);
  std::set<std::pair<std::string_view, std::string_view>> judged;
  for (const Match& line : phrase("memory.log_pair").find_all(log))
    judged.emplace(lineage.root(line["old"]), lineage.root(line["new"]));

  std::multimap<float, std::pair<size_t, size_t>, std::greater<>> unsure;
  std::vector<const StoredNote*> retired;
  EarlierNotes earlier(known_keys);
  for (const Statement& each : all) {
    if (each.at >= since) earlier.expect(each.note->text);
  }
  size_t first_new = 0;
  for (; all[first_new].at < since; ++first_new) earlier.add(first_new, all[first_new].note->text);
  std::vector<NewNote> batch;
  for (size_t i = first_new; i < all.size(); ++i) {
    const size_t place = (i - first_new) % kNewNotesAtOnce;
    if (place == 0) batch = judge_batch(all, i, earlier);
    judge_together(all, batch[place]);
    const Statement& newer = all[i];
    bool agreed = false;
    for (const auto& [at, judgement] : batch[place].judgements) {
      const auto [relation, score] = judgement;
      Statement& older = all[at];
      const bool known = judged.contains({lineage.root(older.note->id), lineage.root(newer.note->id)});
      if (relation == Relation::unsure) {
        if (known) continue;
        ++run.counts["unsure"];
        unsure.emplace(score, std::pair(at, i));
        if (unsure.size() > kPairsForTheModel) unsure.erase(std::prev(unsure.end()));
      } else if (relation != Relation::supersedes) {
        if (!std::exchange(agreed, true) && !known) record(run, relation, *older.note, *newer.note);
      } else if (!known && retired.size() < run.limit) {
        record(run, relation, *older.note, *newer.note);
        older.retired = true;
        retired.push_back(older.note);
      }
    }
  }
  if (retired.size() == run.limit) run.again_at(run.now);
  extend_status(run, retired, Status::historical);
  std::vector<Pair> pairs;
  for (const auto& each : unsure) {
    const Statement& older = all[each.second.first];
    const Statement& newer = all[each.second.second];
    if (!older.retired && !newer.retired) pairs.push_back({*older.note, *newer.note});
  }
  return pairs;
}

Completion drift_question(const std::vector<Pair>& pairs) {
  Strings lines;
  for (const Pair& pair : pairs) {
    lines.push_back(say(Language::en, "prompt.memory.pair",
                        {{"n", std::to_string(lines.size() + 1)},
                         {"old", quote(redact(statement(pair.older.text)), kQuotedNote)},
                         {"new", quote(redact(statement(pair.newer.text)), kQuotedNote)}}));
  }
  return {.purpose = "memory-drift",
          .system = say(Language::en, "prompt.memory.drift"),
          .prompt = join(lines, "\n"),
          .temperature = 0};
}

void settle_drift(JobRun& run, const std::vector<Pair>& pairs, std::string_view answer) {
  const auto verdicts = json_in_answer(answer);
  std::vector<const StoredNote*> retired;
  for (size_t i = 0; verdicts && i < pairs.size(); ++i) {
    const Json verdict = verdicts->value(std::to_string(i + 1), Json());
    const auto relation = verdict.is_string() ? find_named<Relation>(verdict.get<std::string>()) : std::nullopt;
    if (!relation || relation == Relation::unsure) continue;
    record(run, *relation, pairs[i].older, pairs[i].newer);
    if (relation == Relation::supersedes) retired.push_back(&pairs[i].older);
  }
  extend_status(run, retired, Status::historical);
}

bool revise(JobRun& run, std::string_view id, Status status) {
  const auto find = [&](std::string_view wanted) {
    return std::find_if(run.notes.begin(), run.notes.end(), [&](const StoredNote& note) { return note.id == wanted; });
  };
  if (find(id) == run.notes.end()) return false;
  const Lineage lineage(run.notes);
  std::vector<const StoredNote*> family;
  for (const StoredNote& note : run.notes) {
    if (lineage.root(note.id) == lineage.root(id)) family.push_back(&note);
  }
  extend_status(run, family, status);
  const bool restores = status != Status::historical;
  for (const StoredNote* note : family) {
    if (restores && has_expired(*note, run.now)) run.changes.set(*note, "valid_until", "none");
    if (!restores || !note->field("superseded_by").starts_with("mem:")) continue;
    run.changes.set(*note, "superseded_by", "none");
    const auto newer = find(note->field("superseded_by").substr(4));
    if (newer != run.notes.end() && newer->field("supersedes") == "mem:" + note->id)
      run.changes.set(*newer, "supersedes", "none");
  }
  run.changes.log.push_back("- " + format_day(run.zone.day(run.now)) + (restores ? " RESTORED" : " RETIRED") +
                            " mem:" + std::string(id));
  return true;
}

}  // namespace kith::memory
