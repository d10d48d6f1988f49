#include "core/app/reading/turns.h"

#include "core/base/utf8.h"
#include "core/language/secrets.h"
#include "core/language/tokens.h"
#include "core/outreach/outbox.h"

namespace kith::reading {
namespace {

constexpr size_t kLongestKeptMessage = 1500;
/// A request that was handed over may hold a long list, all of which belongs in the reminder.
constexpr size_t kLongestKeptRequest = 4000;
/// The reading needs only enough of a reply to see what was confirmed or asked.
constexpr size_t kReplyHead = 140;
constexpr size_t kReplyTail = 80;
constexpr int kMostUnreadTurns = 200;
constexpr Days kUnreadTurnsKept{7};
constexpr int kReadTurnsKept = 3;
constexpr Hours kReadTurnsKeptFor{24};
constexpr size_t kMostTurnsAReading = 40;
constexpr size_t kMostTurnTokensAReading = 4000;

constexpr std::string_view kTurnColumns =
    "SELECT turn, at, text, reply, handed_over, possible_risk, is_read FROM turns WHERE person = ? ";

Turn turn_in(const store::Rows& row) {
  return {row.get<int64_t>(0), row.get<Instant>(1), row.get<std::string>(2), row.get<std::string>(3),
          row.get<bool>(4),    row.get<bool>(5),    row.get<bool>(6)};
}

/// A reply begins with its answer and ends with its question, so the middle is what goes.
std::string reply_ends(const std::string& reply) {
  const size_t length = count_characters(reply);
  if (length <= kReplyHead + kReplyTail) return reply;
  size_t tail = 0;
  for (size_t skipped = 0; skipped < length - kReplyTail; ++skipped) next_code_point(reply, tail);
  return shorten(reply, kReplyHead) + reply.substr(tail);
}

}  // namespace

void keep_turn(PersonContext& person, std::string_view text, const TurnOutcome& outcome) {
  const std::string kept = shorten(redact(shorten(text, 2 * kLongestKeptRequest)),
                                   outcome.handed_over ? kLongestKeptRequest : kLongestKeptMessage);
  person.db.run(
      "INSERT OR REPLACE INTO turns (person, turn, at, text, handed_over, possible_risk) VALUES (?, ?, ?, ?, ?, ?)",
      person.id, person.presence.turn, person.now, kept, outcome.handed_over, outcome.possible_risk);
  expire_turns(person);
}

void keep_reply(PersonContext& person, std::string_view reply) {
  if (trim(reply).empty()) return;
  person.db.run("UPDATE turns SET reply = ? WHERE person = ? AND turn = ?", reply_ends(one_line(redact(reply))),
                person.id, person.presence.turn);
}

std::vector<Turn> turns_for_reading(const PersonContext& person) {
  std::vector<Turn> turns;
  size_t unread = 0;
  size_t tokens = 0;
  auto rows = person.db.query(std::string(kTurnColumns) + "ORDER BY turn", person.id);
  while (unread < kMostTurnsAReading && tokens < kMostTurnTokensAReading && rows.next()) {
    turns.push_back(turn_in(rows));
    if (turns.back().is_read) continue;
    ++unread;
    tokens += estimate_tokens(turns.back().text) + estimate_tokens(turns.back().reply);
  }
  return turns;
}

std::string recent_conversation(const PersonContext& person) {
  constexpr size_t kSendsSearched = 6;
  Strings lines;
  for (const Turn& turn : turns_for_reading(person)) lines.push_back(turn.text + "\n" + turn.reply);
  for (const outreach::Send& send : outreach::recent_sends(person, kSendsSearched)) lines.push_back(send.text);
  return join(lines, "\n");
}

std::optional<Turn> find_turn(const PersonContext& person, int64_t number) {
  auto rows = person.db.query(std::string(kTurnColumns) + "AND turn = ?", person.id, number);
  return rows.next() ? std::optional(turn_in(rows)) : std::nullopt;
}

int count_unread(const PersonContext& person) {
  return *person.db.value<int>("SELECT count(*) FROM turns WHERE person = ? AND NOT is_read", person.id);
}

void mark_read(PersonContext& person, int64_t last_number) {
  person.db.run("DELETE FROM turns WHERE person = ?1 AND turn <= ?2 AND (turn <= ?2 - ?3 OR possible_risk)", person.id,
                last_number, kReadTurnsKept);
  person.db.run("UPDATE turns SET is_read = 1 WHERE person = ? AND turn <= ?", person.id, last_number);
}

void erase_turn(PersonContext& person, int64_t number) {
  person.db.run("DELETE FROM turns WHERE person = ? AND turn = ?", person.id, number);
}

void expire_turns(PersonContext& person) {
  // Turns are in order of time, so the search for the first one that stays ends at once.
  person.db.run(
      "DELETE FROM turns WHERE person = ?1 AND turn < coalesce((SELECT turn FROM turns WHERE person = ?1 AND turn > ?2 "
      "AND at >= iif(is_read, ?3, ?4) ORDER BY turn LIMIT 1), ?5)",
      person.id, person.presence.turn - kMostUnreadTurns, person.now - kReadTurnsKeptFor, person.now - kUnreadTurnsKept,
      person.presence.turn + 1);
}

}  // namespace kith::reading
