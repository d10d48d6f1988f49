#include "core/runtime/journal.h"

#include "core/base/utf8.h"
#include "core/language/secrets.h"
#include "core/outreach/guard.h"
#include "core/runtime/journal_text.h"
#include "core/runtime/transaction.h"

namespace kith {
namespace {

constexpr Days kJournalKept{30};
constexpr int kMostJournalEntries = 1000;
constexpr size_t kLongestJournalQuote = 300;

template <typename... Values>
std::vector<JournalEntry> read_journal(const PersonContext& person, std::string_view rest, const Values&... values) {
  std::vector<JournalEntry> entries;
  auto rows = person.db.query(
      "SELECT number, at, turn, reader, type, subject, quote, summary, undo IS NOT NULL, undone FROM journal "
      "WHERE person = ? " +
          std::string(rest),
      person.id, values...);
  while (rows.next()) {
    entries.push_back({rows.template get<int64_t>(0), rows.template get<Instant>(1), rows.template get<int64_t>(2),
                       rows.template get<Reader>(3), std::string(rows.text(4)), std::string(rows.text(5)),
                       std::string(rows.text(6)), std::string(rows.text(7)), rows.template get<bool>(8),
                       rows.template get<bool>(9)});
  }
  return entries;
}

std::optional<JournalEntry> first_entry(std::vector<JournalEntry> entries) {
  return entries.empty() ? std::nullopt : std::optional(std::move(entries.front()));
}

}  // namespace

void write_journal(Transaction& tx, const Change& change, const ChangeSource& source, const Applied& applied) {
  const PersonContext& person = tx.person;
  Json undo;
  if (applied.undo) {
    undo = {{"type", applied.undo->type()},
            {"fields", tx.registry.change_handler(applied.undo->type()).to_json(*applied.undo)}};
  }
  const int64_t number =
      person.db.value<int64_t>("SELECT max(number) FROM journal WHERE person = ?", person.id).value_or(0) + 1;
  person.db.run("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", person.id, number, person.now,
                source.turn, source.reader, change.type(), applied.subject,
                applied.keeps_quote ? shorten(one_line(redact(source.quote)), kLongestJournalQuote) : "",
                applied.summary, undo);
  // Entries are in order of time, so only the oldest few need a look.
  person.db.run(
      "DELETE FROM journal WHERE person = ?1 AND (number <= ?2 OR at < ?3) AND number IN "
      "(SELECT number FROM journal WHERE person = ?1 ORDER BY number LIMIT 8)",
      person.id, number - kMostJournalEntries, person.now - kJournalKept);
}

std::vector<JournalEntry> latest_changes(const PersonContext& person, size_t limit, size_t skip) {
  return read_journal(person, "ORDER BY number DESC LIMIT ? OFFSET ?", limit, skip);
}

std::vector<JournalEntry> changes_to(const PersonContext& person, std::string_view subject, size_t limit) {
  return read_journal(person, "AND subject = ? ORDER BY number DESC LIMIT ?", subject, limit);
}

std::vector<JournalEntry> changes_from_turn(const PersonContext& person, int64_t turn) {
  return read_journal(person, "AND turn = ? ORDER BY number DESC", turn);
}

std::optional<JournalEntry> find_change(const PersonContext& person, int64_t id) {
  return first_entry(read_journal(person, "AND number = ?", id));
}

Result<Applied> undo_change(Transaction& tx, const JournalEntry& entry) {
  PersonContext& person = tx.person;
  if (entry.undone) return invalid(person.say("undo.already"));
  if (!entry.reversible) return invalid(person.say("undo.impossible"));
  if (!entry.subject.empty() &&
      !read_journal(person, "AND subject = ? AND number > ? AND NOT undone LIMIT 1", entry.subject, entry.id).empty()) {
    return invalid(person.say("undo.changed_since"));
  }
  const Json undo =
      *person.db.value<Json>("SELECT undo FROM journal WHERE person = ? AND number = ?", person.id, entry.id);
  const ChangeHandler& handler = tx.registry.change_handler(undo.at("type").get<std::string>());
  auto applied = handler.apply(tx, handler.from_json(undo.at("fields")), tx.source(Reader::user));
  if (applied) person.db.run("UPDATE journal SET undone = 1 WHERE person = ? AND number = ?", person.id, entry.id);
  return applied;
}

std::vector<JournalEntry> changes_to_undo(const PersonContext& person, std::string_view which) {
  constexpr std::string_view kNumbered = "change:";
  if (which.starts_with(kNumbered)) return read_journal(person, "AND number = ?", which.substr(kNumbered.size()));
  if (which.starts_with('#')) which.remove_prefix(1);
  auto last = read_journal(person,
                           "AND undo IS NOT NULL AND NOT undone AND (?2 = '' OR subject IN (?2, 'kith_' || ?2)) ORDER "
                           "BY number DESC LIMIT 1",
                           which);
  if (last.empty() || !which.empty() || last[0].quote.empty()) return last;
  return read_journal(person,
                      "AND undo IS NOT NULL AND NOT undone AND at = ? AND type = ? AND quote = ? ORDER BY number DESC",
                      last[0].at, last[0].type, last[0].quote);
}

std::string describe_change(const PersonContext& person, const JournalEntry& entry) {
  const std::string summary = reword_summary(person.presence.language, entry.summary);
  const std::string line = person.say(entry.quote.empty() ? "journal.line" : "journal.line.quoted",
                                      {{"when", person.say_time(entry.at)},
                                       {"summary", outreach::defuse(summary, {})},
                                       {"reader", person.say("journal.reader." + name(entry.reader))},
                                       {"words", outreach::defuse(entry.quote, {})}});
  return entry.undone ? person.say("journal.undone", {{"line", line}}) : line;
}

}  // namespace kith
