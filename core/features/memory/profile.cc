#include "core/features/memory/profile.h"

#include "core/base/attempt.h"
#include "core/base/memo.h"
#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "core/features/memory/index_reading.h"
#include "core/features/memory/revisions.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/language/terms.h"
#include "core/person/boundaries.h"

namespace kith::memory {
namespace {

/// With the marks around the stable block, the profile stays within 2,500 characters.
constexpr size_t kProfileCharacters = 2450;
constexpr size_t kNoteInTheProfile = 160;
constexpr size_t kNotesCached = 70;
constexpr int kNotesWeighedForProfile = 300;
constexpr size_t kNotesInAnAnswer = 5;
constexpr size_t kTaggedNotesRead = 200;
constexpr size_t kTaggedNotesCached = 20;
constexpr size_t kLongestTaggedNote = 500;
constexpr auto kCachedTags = names("birthday", "story", "identity");
/// A message after a longer pause begins a new conversation.
constexpr Minutes kConversationPause{30};
constexpr Minutes kTagsCheckedEvery{1};

// What is added to a note's importance, which lies between 0 and 1, to give its weight.
constexpr double kVitalWeight = 2;
constexpr double kIdentityWeight = 1;
constexpr double kPersonalWeight = 0.6;
constexpr double kFoundationalWeight = 0.4;

struct CachedNote {
  std::string id, text, source;
  Instant time;
  std::optional<Instant> valid_until;

  bool holds_at(Instant now) const { return !valid_until || now < *valid_until; }
  bool operator==(const CachedNote&) const = default;
};
KITH_JSON(CachedNote, id, text, source, time, valid_until)
using CachedNotes = std::vector<CachedNote>;

struct Profile {
  /// As the files have them now, and as the agent has seen them since the conversation began.
  CachedNotes latest, in_view;
  /// The newest first.
  std::map<std::string, CachedNotes> tagged;

  bool operator==(const Profile&) const = default;
};
KITH_JSON(Profile, latest, in_view, tagged)
constexpr store::Document<Profile> kProfile{"memory.profile"};

CachedNote cached(const IndexedNote& note, size_t characters) {
  return {note.id, shorten(redact(note.text), characters), note.source, note.time, note.valid_until};
}

double weight_in_profile(const IndexedNote& note) {
  static const auto& known = keep(Memo<double>(512, 1000));
  const double of_words = known.of(note.text, [&] {
    const std::string folded = fold(shorten(note.text, kNoteInTheProfile));
    return (phrase("memory.profile.vital").in(folded) ? kVitalWeight : 0) +
           (phrase("memory.profile.personal").in(folded) ? kPersonalWeight : 0);
  });
  return note.importance + of_words + (layer_of(note.section) == Layer::identity ? kIdentityWeight : 0) +
         (note.durability == Durability::foundational ? kFoundationalWeight : 0);
}

/// The index lists tags among a note's words, so only the files can say which of those notes has the tag.
CachedNotes notes_with_tag(Index& index, const Path& workspace, std::string_view tag) {
  const auto postings = index.postings(stem(tag));
  std::vector<IndexedNote> notes;
  for (auto each = postings.rbegin(); each != postings.rend() && notes.size() < kTaggedNotesRead; ++each) {
    auto note = index.note_at(each->position);
    if (note && note->status != Status::historical) notes.push_back(std::move(*note));
  }
  std::stable_sort(notes.begin(), notes.end(),
                   [](const IndexedNote& a, const IndexedNote& b) { return a.time > b.time; });
  std::set<std::string> ids;
  for (const StoredNote& note : read_whole(workspace, notes)) {
    if (has(note.list("tags"), tag)) ids.insert(note.id);
  }
  CachedNotes found;
  std::set<std::string> texts;
  for (const IndexedNote& note : notes) {
    if (found.size() < kTaggedNotesCached && ids.contains(note.id) && texts.insert(note.text).second)
      found.push_back(cached(note, kLongestTaggedNote));
  }
  return found;
}

/// The profile as the files give it. What is in view stays, unless some of it is no longer true.
Profile read_profile(Index& index, const Path& workspace, const CachedNotes& in_view, Instant now) {
  const auto reading = hold_for_reading(index);
  Profile profile;
  for (const IndexedNote& note : weightiest_notes(index, kNotesCached, now))
    profile.latest.push_back(cached(note, kNoteInTheProfile));
  const bool still_true = std::all_of(in_view.begin(), in_view.end(), [&](const CachedNote& shown) {
    const auto note = note_with_id(index, shown.id);
    return note && note->status != Status::historical && cached(*note, kNoteInTheProfile) == shown;
  });
  profile.in_view = still_true ? in_view : profile.latest;
  for (const auto tag : kCachedTags) {
    if (auto notes = notes_with_tag(index, workspace, tag); !notes.empty())
      profile.tagged[std::string(tag)] = std::move(notes);
  }
  return profile;
}

Profile stored_profile(Runtime& runtime, const std::string& person_id) {
  Profile profile;
  runtime.read_database([&](store::Database& db) { profile = store::load(db, person_id, kProfile); });
  return profile;
}

/// Unless it may `wait`, it leaves the document as it is while the index is busy or far behind.
void update_profile(Service& service, Runtime& runtime, const std::string& person_id, bool wait) {
  Notebook& notebook = service.notebook_of(person_id);
  ProfileState& state = service.profile_state(person_id);
  if (notebook.fingerprint() == state.fingerprint) return;
  const uint64_t update = ++state.updates_begun;
  const Instant now = runtime.host().now();
  const Profile before = stored_profile(runtime, person_id);
  std::optional<Profile> profile;
  uint64_t fingerprint = notebook.fingerprint();
  const auto read = [&](Index& index) {
    fingerprint = notebook.fingerprint();
    profile = read_profile(index, notebook.workspace(), before.in_view, now);
  };
  if (notebook.is_empty()) {
    profile.emplace();
  } else if (wait) {
    notebook.read_index(read);
  } else {
    notebook.try_read_index(now, true, read);
  }
  if (!profile) return;
  state.has_tagged_notes = !profile->tagged.empty();
  if (*profile != before) {
    runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
      // A later update has seen later files, in which something that this one read may have been forgotten.
      if (update != state.updates_begun) return;
      if (*profile == Profile()) return store::erase(db, person_id, kProfile);
      store::save(db, person_id, kProfile, *profile);
    });
  }
  if (update == state.updates_begun) state.fingerprint = fingerprint;
}

void bring_latest_into_view(PersonContext& person) {
  Profile profile = person.load(kProfile);
  if (profile.in_view == profile.latest) return;
  profile.in_view = profile.latest;
  person.save(kProfile, profile);
}

std::string profile_line(const PersonContext& person, const CachedNote& note) {
  const std::string day = format_day(person.zone().day(note.time));
  return "\n- " + quote(note.text, kNoteInTheProfile) + " " + day.substr(0, day.rfind('-'));
}

ProfileText write_profile(const PersonContext& person) {
  const bool has_boundaries = !standing_boundaries(person).empty();
  const std::string head = say(Language::en, "prompt.memory.profile");
  size_t characters = count_characters(head);
  ProfileText written{.from = person.now};
  for (const CachedNote& note : person.load(kProfile).in_view) {
    const std::string line = profile_line(person, note);
    if (!note.holds_at(person.now) || characters + count_characters(line) > kProfileCharacters) continue;
    if (has_boundaries && is_forbidden(person, note.text)) continue;
    characters += count_characters(line);
    written.text += line;
    written.until = std::min(written.until, note.valid_until.value_or(Instant::max()));
  }
  if (!written.text.empty()) written.text.insert(0, head);
  return written;
}

/// It is in English whatever the person speaks, so that a change of language does not change the stable block. Every
/// turn asks for it, so it is written again only when something that it was made from has changed.
const std::string& profile_text(Service& service, const PersonContext& person) {
  Strings sources{store::document_text(person.db, person.id, kProfile.name), person.zone().name()};
  for (const Boundary& boundary : standing_boundaries(person)) sources.push_back(join(boundary.subject, "\n"));
  ProfileText& kept = service.profile_state(person.id).text;
  if (kept.sources != sources || person.now < kept.from || person.now >= kept.until) {
    kept = write_profile(person);
    kept.sources = std::move(sources);
  }
  return kept.text;
}

/// Tells the agent how to answer "what do you know about me?", and adds the newest notes that the profile lacks.
void answer_what_is_known(PersonContext& person, const std::string& profile, const std::vector<IndexedNote>& newest) {
  person.note(ContextNote::Rank::outcome, newest.empty() && profile.empty() ? "memory.known.nothing" : "memory.known");
  std::set<std::string> added;
  for (const IndexedNote& note : newest) {
    const std::string words = quote(shorten(redact(note.text), kNoteInTheProfile), kNoteInTheProfile);
    if (added.size() == kNotesInAnAnswer || contains(profile, words) || is_forbidden(person, note.text) ||
        !added.insert(words).second)
      continue;
    person.note(ContextNote::Rank::background, "memory.match",
                {{"day", format_day(person.zone().day(note.time))}, {"words", words}});
  }
}

TurnStep prepare_profile(Service& service, Runtime& runtime, const std::string& person_id, const Text& message) {
  update_profile(service, runtime, person_id, false);
  const bool asked = phrase("memory.asks_what_is_known").in(message.folded());
  std::vector<IndexedNote> newest;
  if (asked) {
    const Instant now = runtime.host().now();
    service.notebook_of(person_id).try_read_index(
        now, true, [&](Index& index) { newest = latest_notes(index, kNotesCached, 0, false, now); });
  }
  return [&service, asked, newest = std::move(newest)](Transaction& tx, const TurnOutcome& outcome) {
    PersonContext& person = tx.person;
    const auto spoke_at = person.presence.spoke_at;
    if (!spoke_at || std::chrono::abs(person.now - *spoke_at) >= kConversationPause) bring_latest_into_view(person);
    if (asked && !outcome.was_command) answer_what_is_known(person, profile_text(service, person), newest);
  };
}

/// A greeting may come days after the last turn, and must not use a birthday that was edited in its file meanwhile.
void check_tagged_notes(Service& service, Runtime& runtime, const std::string& person_id) {
  ProfileState& state = service.profile_state(person_id);
  if (!state.was_loaded.exchange(true)) state.has_tagged_notes = !stored_profile(runtime, person_id).tagged.empty();
  if (!state.has_tagged_notes) return;
  const Instant now = runtime.host().now();
  if (std::chrono::abs(now - state.checked_at.load()) < kTagsCheckedEvery) return;
  state.checked_at = now;
  update_profile(service, runtime, person_id, false);
}

CachedNotes true_notes_with_tag(const PersonContext& person, std::string_view tag) {
  CachedNotes notes = person.load(kProfile).tagged[std::string(tag)];
  std::erase_if(notes, [&](const CachedNote& note) { return !note.holds_at(person.now); });
  return notes;
}

}  // namespace

std::vector<IndexedNote> weightiest_notes(Index& index, size_t limit, Instant now) {
  const auto reading = hold_for_reading(index);
  auto positions = index.most_important(kNotesWeighedForProfile);
  // Importance fades with age, so an old allergy has to be looked for by its words.
  for (const auto& term : distinct_terms(join(phrase_lines("memory.profile.vital_words"), " "))) {
    for (const Posting& posting : index.postings(term, static_cast<int>(kNotesCached)))
      positions.push_back(posting.position);
  }
  std::vector<std::pair<double, IndexedNote>> weighed;
  for (const Position position : positions) {
    auto note = index.note_at(position);
    if (!note || is_retired(*note, now) || note->source.starts_with("followup:")) continue;
    const double weight = weight_in_profile(*note);
    weighed.emplace_back(weight, std::move(*note));
  }
  std::stable_sort(weighed.begin(), weighed.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<IndexedNote> notes;
  std::set<std::string> texts;
  for (auto& each : weighed) {
    if (notes.size() < limit && texts.insert(each.second.text).second) notes.push_back(std::move(each.second));
  }
  return notes;
}

void refresh_profile(Service& service, Runtime& runtime, const std::string& person_id) {
  update_profile(service, runtime, person_id, true);
}

bool has_cached_tag(const Strings& tags) {
  return std::find_first_of(tags.begin(), tags.end(), kCachedTags.begin(), kCachedTags.end()) != tags.end();
}

Strings tagged_ids(const PersonContext& person, std::string_view tag, std::string_view source) {
  Strings ids;
  for (const CachedNote& note : true_notes_with_tag(person, tag)) {
    if (note.source == source) ids.push_back(note.id);
  }
  return ids;
}

void register_profile(Registry& registry, const SharedService& service) {
  registry.tagged_notes.emplace_back([](Transaction& tx, std::string_view tag) {
    Strings texts;
    for (const CachedNote& note : true_notes_with_tag(tx.person, tag)) texts.push_back(note.text);
    return texts;
  });
  registry.file_loaders.emplace_back([service](Runtime& runtime, const std::string& person_id) {
    // The transaction can go on with what is cached.
    if (const auto checked = attempt([&] { check_tagged_notes(*service, runtime, person_id); }); !checked)
      runtime.log().failed("reading the tagged notes", checked.error());
  });
  registry.turn_preparers.emplace_back([service](Runtime& runtime, const std::string& person_id, const Text& message) {
    return prepare_profile(*service, runtime, person_id, message);
  });
  if (!service->options.auto_recall) return;
  registry.stable_context.emplace_back([service](Transaction& tx) { return profile_text(*service, tx.person); });
  registry.subscribe<SessionStarted>([service](Transaction& tx, const SessionStarted& /*event*/) {
    tx.next_steps.emplace_back([service, person_id = tx.person.id](Runtime& runtime) {
      if (const auto updated = attempt([&] { update_profile(*service, runtime, person_id, false); }); !updated)
        runtime.log().failed("updating the profile", updated.error());
      runtime.transact(person_id, [](Transaction& next) { bring_latest_into_view(next.person); });
    });
  });
}

}  // namespace kith::memory
