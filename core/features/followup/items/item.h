#pragma once

#include <optional>
#include <string>

#include "core/base/json.h"
#include "core/features/followup/items/schedule.h"
#include "core/person/person_context.h"
#include "core/runtime/turn_outcome.h"

namespace kith::followup {

using Route = MessageRoute;
using Kind = FollowUpKind;

/// A candidate is only remembered, an incident is tracked, and a hook also has a message planned.
enum class Stage { candidate, incident, hook };
constexpr auto names_of(Stage /*unused*/) { return names("candidate", "incident", "hook"); }

/// `sent` has had its last message and waits a while for an answer; `parked` went unanswered too often.
enum class Status { open, sent, parked, closed };
constexpr auto names_of(Status /*unused*/) { return names("open", "sent", "parked", "closed"); }

/// Who wanted the next message. Only a `request` may be sent without the user's consent to check-ins.
enum class Origin { request, inferred, promise };
constexpr auto names_of(Origin /*unused*/) { return names("request", "inferred", "promise"); }

/// What a friend would say about an event: "how did it go", "how are things now", or "thinking of you".
enum class Shape { occasion, trouble, loss };
constexpr auto names_of(Shape /*unused*/) { return names("occasion", "trouble", "loss"); }

/// Why an item was closed, other than by lapsing. `not_confirmed` is for an event that the rules inferred and the
/// reading did not report.
enum class Closure { answered, said_done, marked_done, dropped, not_sent, not_confirmed };
constexpr auto names_of(Closure /*unused*/) {
  return names("user_reply_matched_active_hook", "user_explicit_closure", "manual-complete", "dropped", "not-sent",
               "second-look");
}

/// One matter in someone's life that Kith keeps in mind.
struct Item {
  int64_t id = 0;
  Kind kind = Kind::delegated_task;
  Stage stage = Stage::hook;
  Status status = Status::open;
  Origin origin = Origin::inferred;
  Shape shape = Shape::occasion;
  Language language = Language::en;

  /// A few of the user's words that name it.
  std::string matter;
  /// All that a reminder has to say, with its line breaks, where `matter` cannot hold that.
  std::string full_text;
  /// The message that it came from, the one before that, and later news.
  std::string words, before;
  Strings updates;
  std::string time_words, promise;
  /// From the phrase tables `concern.topic`, `concern.who` and `concern.state`.
  std::string topic, who, state;

  std::optional<Instant> event_at, due_at, sent_at;
  /// When its message was due before it was closed, so that it can be opened again.
  std::optional<Instant> was_due_at;
  /// How closely the user named `event_at`, or `due_at` of a request.
  Precision precision = Precision::vague;
  /// When the lifecycle next has to look at it.
  std::optional<Instant> review_at;
  Instant created_at, touched_at;
  int64_t touched_turn = 0;
  int mentions = 1, sends = 0, unanswered = 0;
  std::string closure;
  /// The rules only suspect that it matters. No message is proposed for it until something confirms that.
  bool guess = false;
  /// A few natural words for an event, such as "the interview".
  std::string event_name;
  /// The number of the user's message that it came from.
  int64_t created_turn = 0;
  /// It was inferred, and by the rules alone.
  bool by_rules = false;
  /// For a plan that repeats, nags or has lead times, `due_at` is the next reminder that this gives.
  Schedule schedule;

  bool repeats() const { return schedule.repeat.has_value(); }
  bool is_appointment() const { return !schedule.leads.empty(); }
  bool paused() const { return schedule.paused_from.has_value(); }
  bool paused_beyond(Instant at) const { return paused() && schedule.paused_until.value_or(Instant::max()) > at; }
  bool live() const { return status != Status::closed; }
  bool awaits_message() const { return stage == Stage::hook && status == Status::open && due_at && !guess; }
  bool has_consent(const Settings& settings) const { return origin == Origin::request || settings.check_ins; }
  /// It was sent and never answered, and has since closed by itself.
  bool lapsed_unanswered() const { return closure == "sent"; }
  bool closed_as(Closure reason) const { return closure == name(reason); }
  /// A check-in that could not go by then no longer makes sense. A request never lapses.
  std::optional<Instant> lapses_at() const;
  std::string public_id() const { return "kith_" + std::to_string(id); }
  /// The sorted content words of its matter and news.
  Strings terms() const;
};

KITH_JSON(Item, kind, stage, status, origin, shape, language, matter, words, before, updates, time_words, promise,
          topic, who, state, event_at, due_at, sent_at, precision, review_at, created_at, touched_at, touched_turn,
          mentions, sends, unanswered, closure, guess, full_text, event_name, created_turn, by_rules, schedule,
          was_due_at)

inline constexpr size_t kQuotedMatter = 80;
/// The matter as it stands in a note for the agent.
inline std::string quoted_matter(const Item& item) { return quote(item.matter, kQuotedMatter); }

/// Takes `kith_12`, `#12` or `12`.
std::optional<int64_t> parse_item_id(std::string_view text);
/// The item as callers see it; `with_chain` adds `event_chain` and `causal_memory`.
Json describe(const PersonContext& person, const Item& item, bool with_chain = false);

}  // namespace kith::followup
