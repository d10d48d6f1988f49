#include "core/features/memory/forgetting.h"

#include "core/base/attempt.h"
#include "core/features/memory/fact_checks.h"
#include "core/features/memory/note_changes.h"
#include "core/features/memory/profile.h"
#include "core/person/subject.h"
#include "core/runtime/erasure.h"

namespace kith::memory {
namespace {

/// In words, where a Chinese character counts as half. A shorter excerpt could come from any message.
constexpr double kShortestExcerpt = 3;
constexpr size_t kQuotedReport = 600;
constexpr Minutes kErasureRetriedAfter{10};
constexpr Days kErasureRetriedFor{2};

struct OwedErasure {
  ForgetSubject request;
  int64_t tell_in_turn = 0;
  Instant asked_at;
};
KITH_JSON(OwedErasure, request, tell_in_turn, asked_at)
constexpr store::Document<std::vector<OwedErasure>> kOwedErasures{"memory.owed_erasures"};
/// When to try again for each person whose erasure has not finished.
constexpr store::Document<std::map<std::string, Instant>> kErasureRetries{"memory.erasure_retries"};

struct ErasureReport {
  int64_t turn = 0;
  std::string text;
};
KITH_JSON(ErasureReport, turn, text)
constexpr store::Document<ErasureReport> kErasureReport{"memory.erasure_report"};

struct ErasureWanted {
  explicit ErasureWanted(Transaction& /*tx*/) {}
  bool wanted = false;
};

std::string spaced_words(std::string_view text) { return " " + normal_form(text) + " "; }

double length_in_words(std::string_view folded) {
  double length = 0;
  for (const auto token : tokens(folded)) length += is_single_han(token) ? 0.5 : 1;
  return length;
}

/// Tells what is to be erased.
class Forgotten {
 public:
  /// `messages` are the user's mirrored messages, from which it takes the words that were said on the subject.
  Forgotten(const ForgetSubject& request, const std::vector<StoredNote>& notes,
            const std::vector<MirroredMessage>& messages, const Zone& zone)
      : names_(request.subject), said_at_(request.said_at) {
    // To forget "my sister" is also to forget what was said of her by name.
    for (const StoredNote& note : notes) {
      const Strings about = note.list("about");
      if (std::none_of(about.begin(), about.end(),
                       [&](const std::string& each) { return speaks_of(each, request.subject); }))
        continue;
      for (const auto& each : names_in(note)) {
        if (!has(names_, each)) names_.push_back(each);
      }
    }
    for (const MirroredMessage& message : messages) {
      const bool is_that_message = said_at_ && message.at == zone.local(*said_at_);
      if (is_that_message) whole_messages_.push_back(spaced_words(message.text));
      if (is_that_message || speaks_of(message.text, names_))
        std::transform(message.replies.begin(), message.replies.end(), std::back_inserter(replies_), spaced_words);
      const std::string folded = fold(message.text);
      for (const Span sentence : sentences(folded)) {
        if (speaks_of(sentence.of(folded), names_)) sentences_.push_back(spaced_words(sentence.of(folded)));
      }
    }
  }

  bool is_mentioned_in(std::string_view text) const {
    if (speaks_of(text, names_)) return true;
    const std::string words = spaced_words(text);
    // The agent's answer may repeat the details without naming the subject, and may have been stored cut short.
    const auto is_start_of = [&](const std::string& reply) { return reply.starts_with(words); };
    if (length_in_words(words) >= kShortestExcerpt && std::any_of(replies_.begin(), replies_.end(), is_start_of))
      return true;
    return std::any_of(whole_messages_.begin(), whole_messages_.end(), [&](const std::string& message) {
      return words == message || (length_in_words(message) >= kShortestExcerpt && contains(words, message)) ||
             (length_in_words(words) >= kShortestExcerpt && contains(message, words));
    });
  }

  /// A note also goes if it was read from a sentence on the subject, although its own words do not name that.
  bool covers(const Entry& note) const {
    if (said_at_)
      return note.time >= *said_at_ &&
             (note.time == *said_at_ || note.field("source").starts_with("session:") || is_mentioned_in(note.text));
    for (const char* key : {"quote", "about", "tags"}) {
      if (speaks_of(note.field(key), names_)) return true;
    }
    const std::string quoted = spaced_words(note.field("quote"));
    return speaks_of(note.text, names_) ||
           (!note.field("quote").empty() &&
            std::any_of(sentences_.begin(), sentences_.end(),
                        [&](const std::string& each) { return contains(each, quoted); }));
  }

 private:
  Strings names_;
  std::optional<Instant> said_at_;
  Strings whole_messages_, sentences_, replies_;
};

struct ErasedNotes {
  Strings ids;
  /// A note and its copies count once.
  size_t count = 0;
};

ErasedNotes erase_notes(Notebook& notebook, const std::vector<StoredNote>& notes, const Forgotten& forgotten) {
  std::set<std::string_view> texts;
  for (const StoredNote& note : notes) {
    if (forgotten.covers(note)) texts.insert(statement(note.text));
  }
  FileEdits edits;
  ErasedNotes erased{.count = texts.size()};
  for (const StoredNote& note : notes) {
    if (texts.contains(statement(note.text))) {
      edits.edited[note.file].deleted.insert(note.id);
      erased.ids.push_back(note.id);
      continue;
    }
    // A note that would only have come up on the subject stays, without that occasion.
    Strings occasions = note.list("occasions");
    if (std::erase_if(occasions, [&](const std::string& each) { return forgotten.is_mentioned_in(each); }) > 0)
      edits.set(note, "occasions", write_list(occasions));
  }
  notebook.apply(edits);
  notebook.scrub_index();
  return erased;
}

std::string listed(const PersonContext& person, const Strings& parts) {
  std::string list;
  for (const auto& part : parts)
    list = list.empty() ? part : person.say("memory.erased.list", {{"first", list}, {"next", part}});
  return list;
}

void erase_subject(Service& service, Runtime& runtime, const std::string& person_id, const OwedErasure& owed) {
  const PersonNotes own = service.notes_of(runtime, person_id);
  const auto notes = own.notebook->notes_with_archive();
  const auto mirrors = service.all_mirrors_of(person_id);
  std::vector<MirroredMessage> messages;
  for (const Mirror& mirror : mirrors) {
    for (MirroredMessage& message : mirror.user_messages()) messages.push_back(std::move(message));
  }
  const Forgotten forgotten(owed.request, notes, messages, own.zone);
  const auto mentions = [&](std::string_view text) { return forgotten.is_mentioned_in(text); };

  // The unread messages go first, so that no reading can write a note from them once the notes are gone.
  Strings erased;
  runtime.transact(person_id, [&](Transaction& tx) { tx.publish(SubjectForgotten{mentions, erased}); });
  service.set_shown(person_id, {});
  const ErasedNotes erased_notes = erase_notes(*own.notebook, notes, forgotten);
  size_t erased_messages = 0;
  for (const Mirror& mirror : mirrors) erased_messages += mirror.erase_messages(mentions);
  refresh_profile(service, runtime, person_id);

  runtime.transact(person_id, [&](Transaction& tx) {
    PersonContext& person = tx.person;
    for (const auto& id : erased_notes.ids) erase_changes_to(person, public_id(id));
    if (erased_messages > 0)
      erased.insert(erased.begin(), person.say("memory.erased.messages", {{"n", std::to_string(erased_messages)}}));
    if (erased_notes.count > 0)
      erased.insert(erased.begin(), person.say("memory.erased.notes", {{"n", std::to_string(erased_notes.count)}}));
    person.save(kErasureReport,
                {owed.tell_in_turn, person.say(erased.empty() ? "memory.erased.nothing" : "memory.erased",
                                               {{"list", listed(person, erased)}})});
    auto left = person.load(kOwedErasures);
    std::erase_if(left, [&](const OwedErasure& each) {
      return each.request.subject == owed.request.subject && each.request.said_at == owed.request.said_at;
    });
    left.empty() ? person.erase(kOwedErasures) : person.save(kOwedErasures, left);
  });
}

void set_erasure_retry(store::Database& db, const std::string& person_id, std::optional<Instant> at) {
  auto retries = store::load(db, store::kWholeAgent, kErasureRetries);
  retries.erase(person_id);
  if (at) retries[person_id] = *at;
  retries.empty() ? store::erase(db, store::kWholeAgent, kErasureRetries)
                  : store::save(db, store::kWholeAgent, kErasureRetries, retries);
}

void finish_erasures(Service& service, Runtime& runtime, const std::string& person_id) {
  std::vector<OwedErasure> owed;
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    owed = store::load(db, person_id, kOwedErasures);
    // If it succeeded weeks later, it would take all that they had said on the subject since.
    if (!owed.empty() && now > owed.back().asked_at + kErasureRetriedFor) {
      owed.clear();
      store::erase(db, person_id, kOwedErasures);
    }
    set_erasure_retry(db, person_id, now + kErasureRetriedAfter);
  });
  for (const OwedErasure& each : owed) erase_subject(service, runtime, person_id, each);
  erase_deleted_rows(runtime);
  runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    if (!store::find(db, person_id, kOwedErasures)) set_erasure_retry(db, person_id, std::nullopt);
  });
}

class UnfinishedErasures final : public BackgroundWork {
 public:
  explicit UnfinishedErasures(SharedService service) : service_(std::move(service)) {}

  std::optional<Instant> next_due(store::Database& db) override {
    std::optional<Instant> next;
    for (const auto& retry : store::load(db, store::kWholeAgent, kErasureRetries))
      next = std::min(next.value_or(retry.second), retry.second);
    return next;
  }

  void run(Runtime& runtime) override {
    const Instant now = runtime.host().now();
    std::map<std::string, Instant> retries;
    runtime.read_database([&](store::Database& db) { retries = store::load(db, store::kWholeAgent, kErasureRetries); });
    for (const auto& retry : retries) {
      if (retry.second <= now) finish_erasures(*service_, runtime, retry.first);
    }
  }

 private:
  SharedService service_;
};

}  // namespace

void begin_forgetting(Transaction& tx, const ForgetSubject& request, int64_t tell_in_turn) {
  PersonContext& person = tx.person;
  auto owed = person.load(kOwedErasures);
  owed.push_back({request, tell_in_turn, person.now});
  person.save(kOwedErasures, owed);
  set_erasure_retry(person.db, person.id, person.now + kErasureRetriedAfter);
  // This stands only if the erasure fails, and is replaced by what went otherwise.
  person.save(kErasureReport, {tell_in_turn, person.say("memory.erased.failed")});
  tx.state<ErasureWanted>().wanted = true;
}

std::string take_erasure_report(PersonContext& person) {
  const ErasureReport report = person.load(kErasureReport);
  person.erase(kErasureReport);
  return report.text;
}

void register_forgetting(Registry& registry, const SharedService& service) {
  registry.background_work.emplace_back("erasing a subject", std::make_shared<UnfinishedErasures>(service));
  // The erasure is the last step, so that it also covers the notes that the same transaction has written.
  registry.subscribe<TransactionEnding>([service](Transaction& tx, const TransactionEnding& /*event*/) {
    if (!tx.state<ErasureWanted>().wanted) return;
    tx.next_steps.emplace_back([service, person_id = tx.person.id](Runtime& runtime) {
      if (const auto done = attempt([&] { finish_erasures(*service, runtime, person_id); }); !done)
        runtime.log().failed("erasing a subject", done.error());
    });
  });
  registry.standing_notes.emplace_back([](Transaction& tx) -> std::vector<ContextNote> {
    const auto report = tx.person.find(kErasureReport);
    if (!report || report->turn != tx.person.presence.turn) return {};
    return {{ContextNote::Rank::outcome,
             tx.person.say("memory.erased.note", {{"words", quote(report->text, kQuotedReport)}})}};
  });
}

}  // namespace kith::memory
