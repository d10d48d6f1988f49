// Gives the brief the profile, and the notes that bear on the words in hand.
#include "core/features/memory/note_changes.h"
#include "core/features/memory/profile.h"
#include "core/features/memory/recall.h"
#include "core/features/memory/revisions.h"
#include "core/language/secrets.h"
#include "core/person/boundaries.h"

namespace kith::memory {
namespace {

constexpr size_t kNoteInTheBrief = 140;
constexpr size_t kMessagesSearched = 40;
constexpr size_t kNotesAMessage = 3;
constexpr size_t kRelatedInTheBrief = 12;
constexpr size_t kProfileInTheBrief = 12;
/// The reading also gets the rest of the profile, as far as there is room, since it may have to replace any of it.
constexpr size_t kProfileForAReading = 30;

/// The best match of every message comes before the second best of any.
std::vector<IndexedNote> related_notes(Index& index, const PersonNotes& own, std::string_view words) {
  std::array<std::vector<IndexedNote>, kNotesAMessage> by_rank;
  auto messages = split(words, '\n');
  messages.resize(std::min(messages.size(), kMessagesSearched));
  for (const auto message : messages) {
    if (trim(message).empty()) continue;
    auto hits = recall(index, {std::string(message), 3 * kNotesAMessage, kNotesAMessage}, own.now, own.zone);
    std::stable_sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) { return a.score > b.score; });
    for (size_t rank = 0; rank < std::min(hits.size(), kNotesAMessage); ++rank)
      by_rank.at(rank).push_back(std::move(hits[rank].note));
  }
  std::vector<IndexedNote> notes;
  std::set<std::string> texts;
  for (auto& ranked : by_rank) {
    for (IndexedNote& note : ranked) {
      if (notes.size() < kRelatedInTheBrief && texts.insert(note.text).second) notes.push_back(std::move(note));
    }
  }
  return notes;
}

std::vector<BriefLine> brief_lines(Service& service, Runtime& runtime, const BriefRequest& request) {
  const bool for_reading = request.purpose == BriefRequest::Purpose::reading;
  PersonNotes own;
  runtime.preview(request.person_id, [&](Transaction& tx) { own = service.notes_of(tx.person); });
  std::vector<IndexedNote> notes;
  size_t related = 0;
  if (!own.notebook->is_empty()) {
    own.notebook->read_index([&](Index& index) {
      notes = related_notes(index, own, request.words);
      related = notes.size();
      for (IndexedNote& note :
           weightiest_notes(index, for_reading ? kProfileForAReading : kProfileInTheBrief, own.now)) {
        const auto is_same = [&](const IndexedNote& listed) { return listed.text == note.text; };
        if (std::none_of(notes.begin(), notes.end(), is_same)) notes.push_back(std::move(note));
      }
    });
  }
  if (for_reading) service.set_shown(request.person_id, {read_whole(own.notebook->workspace(), notes), request.words});

  std::vector<BriefLine> lines;
  runtime.preview(request.person_id, [&](Transaction& tx) {
    for (size_t i = 0; i < notes.size(); ++i) {
      const IndexedNote& note = notes[i];
      if (for_reading ? is_forbidden(tx.person, note.text) : !may_raise(tx.person, note.text)) continue;
      const bool in_profile = i >= related && i < related + kProfileInTheBrief;
      lines.push_back({in_profile ? BriefSection::profile : BriefSection::notes,
                       quote(redact(note.text), kNoteInTheBrief), public_id(note.id)});
    }
  });
  return lines;
}

}  // namespace

void register_brief_notes(Registry& registry, const SharedService& service) {
  registry.brief_sources.emplace_back(
      [service](Runtime& runtime, const BriefRequest& request) { return brief_lines(*service, runtime, request); });
}

}  // namespace kith::memory
