#include "core/app/import/keepsakes.h"

#include "core/base/utf8.h"
#include "core/language/phrases.h"

namespace kith::importer {
namespace {

/// Past this many conversations it is too late to celebrate the hundredth.
constexpr int kHundredthLongPast = 110;
constexpr size_t kMoodsBrought = 60;
/// A dormant interest is dated this far back, which is long enough for Kith to treat it as dormant too.
constexpr Days kDormantFor{31};
constexpr size_t kLongestInterest = 40;

void note_count(Run& run, const char* what, int count) {
  if (count > 0) run.note(what, {{"n", std::to_string(count)}});
}

void bring_memories(Run& run, companion::Keepsakes& keepsakes, const Relationship& old) {
  auto& memories = keepsakes.memories;
  std::map<companion::MemoryKind, int> counts;
  int settled = 0;
  for (const Keepsake& keepsake : old.keepsakes) {
    const auto kind = named<companion::MemoryKind>(keepsake.kind);
    const std::string text = keepsake.text + (keepsake.context.empty() ? "" : " (" + keepsake.context + ")");
    const auto same = [&](const companion::Memory& memory) { return memory.kind == kind && memory.text == text; };
    if (const auto known = std::find_if(memories.begin(), memories.end(), same); known != memories.end()) {
      settled += keepsake.done && !known->done ? 1 : 0;
      known->done |= keepsake.done;
      run.known += run.is_new({keepsake.kind + " " + fold(keepsake.text)}) ? 1 : 0;
      continue;
    }
    if (!run.is_new({keepsake.kind + " " + fold(keepsake.text)})) continue;
    if (const auto added = keepsakes.add(kind, text, keepsake.day.value_or(run.person.today())); !added) {
      run.skip(keepsake.place, "refused", added.error().message);
      continue;
    }
    memories.back().done = keepsake.done;
    ++counts[kind];
  }
  // A turn searches only the last memories of the list, so the newest have to be at the end.
  std::stable_sort(memories.begin(), memories.end(), [](const auto& a, const auto& b) { return a.day < b.day; });
  for (const auto& [kind, count] : counts) run.note("memories." + name(kind), {{"n", std::to_string(count)}});
  note_count(run, "settled", settled);
}

void bring_traits(Run& run, companion::Companion& companion, const Relationship& old) {
  companion::Profile& profile = companion.profile;
  for (const auto& [label, trait] : old.traits) {
    const auto dimension = named<companion::Dimension>(label);
    companion::Profile read;
    if (!read.correct(dimension, trait.value)) {
      run.skip(trait.place, "unknown_value", dump(trait.value));
      continue;
    }
    const std::string& value = read.corrections.at(label);
    const std::string title = run.person.say("companion.dimension." + label);
    const companion::Trait own = companion.trait(dimension);
    const bool touched = own.confidence != companion::Confidence::low;
    if (!run.should_replace("trait " + label, value, touched ? Json(own.value) : Json(), touched,
                            run.entry("kept.trait", {{"name", title}})))
      continue;
    profile.corrections[label] = value;
    const bool hour = dimension == companion::Dimension::peak_hour;
    run.note("trait", {{"name", title}, {"value", hour ? value + ":00" : run.person.say("companion.trait." + value)}});
  }
}

void bring_likings(Run& run, companion::Companion& companion, const Relationship& old) {
  const LocalDay today = run.person.today();
  Strings topics;
  for (const Liking& liking : old.likings) {
    // The interest is stored under Kith's own name for the topic, so that later mentions count toward it.
    const std::string folded = fold(liking.topic);
    const std::string topic = value_of("companion.interest", folded).value_or(shorten(liking.topic, kLongestInterest));
    const companion::Interest interest{.mentions = 1, .last_day = liking.dormant ? today - kDormantFor : today};
    if (run.is_new({"interest " + folded}) && companion.profile.interests.emplace(topic, interest).second)
      topics.push_back(shorten(liking.topic, kLongestInterest));
  }
  if (!topics.empty()) run.note("interests", {{"list", join(topics, ", ")}});
}

void bring_moods(Run& run, companion::Companion& companion, const Relationship& old) {
  auto& moods = companion.moods;
  int count = 0;
  for (size_t i = old.moods.size() - std::min(old.moods.size(), kMoodsBrought); i < old.moods.size(); ++i) {
    const auto& [at, date, label, place] = old.moods[i];
    const std::string word = fold(label);
    const auto mood = find_named<companion::Mood>(word).value_or(companion::read_mood(word));
    if (mood == companion::Mood::neutral) {
      if (!phrase("import.even_mood").is(word)) run.skip(place, "unknown_value", dump(label));
    } else if (run.is_new({join({"mood", date, word}, " ")})) {
      moods.push_back({at, mood});
      ++count;
    }
  }
  std::stable_sort(moods.begin(), moods.end(), [](const auto& a, const auto& b) { return a.at < b.at; });
  moods.erase(moods.begin(), moods.end() - static_cast<ptrdiff_t>(std::min(moods.size(), kMoodsBrought)));
  note_count(run, "moods", count);
}

}  // namespace

void bring_keepsakes(Run& run, companion::Companion& companion, const Relationship& old) {
  companion::Keepsakes& keepsakes = companion.keepsakes();
  const LocalDay today = run.person.today();
  bring_memories(run, keepsakes, old);
  int marked = 0;
  for (const auto& [first, day] : old.firsts) {
    if (keepsakes.firsts.contains(first) && keepsakes.firsts[first] <= day) continue;
    keepsakes.firsts[first] = day;
    ++marked;
  }
  for (const auto& [key, day] : old.milestones) marked += keepsakes.celebrated.emplace(key, day.value_or(today)).second;
  if (old.conversations > kHundredthLongPast) keepsakes.celebrated.emplace("100conversations", today);
  note_count(run, "milestones", marked);
  if (old.birthday &&
      run.should_replace("birthday", *old.birthday, keepsakes.birthday, !keepsakes.birthday.empty(),
                         run.entry("kept.birthday", {{"own", keepsakes.birthday}, {"old", *old.birthday}}))) {
    keepsakes.birthday = *old.birthday;
    run.tx.publish(FactLearned{run.person.say("companion.fact.birthday", {{"date", *old.birthday}}),
                               "import:clawmate",
                               {"identity", "birthday"},
                               true});
    run.note("birthday", {{"date", *old.birthday}});
  }
}

void bring_portrait(Run& run, companion::Companion& companion, const Relationship& old) {
  bring_traits(run, companion, old);
  bring_likings(run, companion, old);
  bring_moods(run, companion, old);
}

void bring_details(Run& run) {
  for (const Detail& detail : run.history->details) {
    if (!run.is_new({detail.subject + " " + fold(detail.text)})) continue;
    const std::string text = run.person.say("import.fact." + detail.subject, {{"text", detail.text}});
    run.tx.publish(FactLearned{text, "import:" + name(run.history->system), {"imported"}, true});
    run.note("detail", {{"text", text}});
  }
}

}  // namespace kith::importer
