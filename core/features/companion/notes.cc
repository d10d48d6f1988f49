#include "core/features/companion/notes.h"

#include "core/language/phrases.h"
#include "core/language/secrets.h"

namespace kith::companion {
namespace {

constexpr size_t kStoriesTaken = 20;

Strings notes_tagged(Transaction& tx, std::string_view tag) {
  Strings notes;
  for (const auto& source : tx.registry.tagged_notes) {
    for (auto& note : source(tx, tag)) notes.push_back(std::move(note));
  }
  return notes;
}

std::optional<std::string> birthday_in(std::string_view note) {
  const std::string folded = fold(note);
  if (phrase("companion.others_birthday").in(folded)) return std::nullopt;
  if (const auto date = phrase("companion.month_day").find(folded)) return std::string((*date)["date"]);
  for (const TimePhrase& time : find_times(folded)) {
    if (time.month && time.day) return padded(*time.month, 2) + "-" + padded(*time.day, 2);
  }
  return std::nullopt;
}

}  // namespace

Result<> remember_birthday(Transaction& tx, Keepsakes& keepsakes, const std::string& date) {
  if (!parse_day("2000-" + date)) return invalid("a birthday is MM-DD");
  keepsakes.birthday = date;
  tx.publish(FactLearned{
      tx.person.say("companion.fact.birthday", {{"date", date}}), "companion", {"identity", "birthday"}, true});
  return {};
}

Result<> remember_story(Transaction& tx, Keepsakes& keepsakes, const std::string& text) {
  const size_t known = keepsakes.memories.size();
  auto added = keepsakes.add(MemoryKind::story, text, tx.person.today());
  if (keepsakes.memories.size() > known)
    tx.publish(FactLearned{keepsakes.memories.back().text, "companion", {"story"}});
  return added;
}

std::string birthday_of(Transaction& tx, const Keepsakes& keepsakes) {
  if (tx.registry.tagged_notes.empty()) return keepsakes.birthday;
  for (const auto& note : notes_tagged(tx, "birthday")) {
    if (auto date = birthday_in(note)) return *date;
  }
  if (keepsakes.birthday.empty()) return {};
  // Earlier versions stored the date here, and tagged its note only as `identity`.
  for (const auto& note : notes_tagged(tx, "identity")) {
    if (auto date = phrase("companion.birthday_word").in(fold(note)) ? birthday_in(note) : std::nullopt) return *date;
  }
  return {};
}

void sync_stories(Transaction& tx, Keepsakes& keepsakes) {
  Strings stories = notes_tagged(tx, "story");
  for (auto& story : stories) story = one_line(redact(story));
  std::erase_if(keepsakes.memories, [&](const Memory& each) { return each.has_note && !has(stories, each.text); });
  stories.resize(std::min(stories.size(), kStoriesTaken));
  for (const auto& story : stories) {
    if (!keepsakes.add(MemoryKind::story, story, tx.person.today())) break;
  }
  for (Memory& memory : keepsakes.memories)
    memory.has_note |= memory.kind == MemoryKind::story && has(stories, memory.text);
}

}  // namespace kith::companion
