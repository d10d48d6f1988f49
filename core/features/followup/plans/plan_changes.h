#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/features/followup/items/item.h"
#include "core/runtime/transaction.h"

// The changes to a person's plans. A plan is an item that they asked to be reminded of. Every reader passes these to
// `apply_change`. `Applied::subject` is then the plan's id, and `Applied::summary` says what will really happen. An
// empty summary means that it was already so.
namespace kith::followup {

/// A time as a reader gives it. In JSON it is `2027-03-01T09:00`, `2027-03-01`, `09:00` or ISO 8601 with an offset.
struct PlanTime {
  /// A day or a clock time alone keeps the other half of a plan's old time. For a new plan, a day alone is its
  /// morning (or a whole-day appointment), and a clock time alone is the next such time.
  std::optional<LocalDay> day;
  std::optional<Minutes> clock;
  /// A time that is already worked out, as the rules have it. It takes the place of the two above.
  std::optional<Moment> moment;

  static PlanTime of(Moment moment) { return {.moment = moment}; }
  /// False for text that named no real time, such as 30 February.
  bool valid() const { return day || clock || moment; }
};

/// Which part of a repeating plan is meant. It makes no difference to a plan that comes once.
enum class Scope { occurrence, series };
constexpr auto names_of(Scope /*unused*/) { return names("occurrence", "series"); }

/// The parts of a plan that can be given when it is added, and changed later. What is left out stays as it is.
struct PlanDetails {
  /// What the reminder is to say.
  std::string text;
  /// When the reminder comes. With `leads` it is the time of the appointment, and with `repeat` the series starts no
  /// earlier. A new plan with no time comes in a few hours.
  std::optional<PlanTime> at;
  /// A rule as `Repeat::rule` describes it, such as `FREQ=WEEKLY;INTERVAL=2;BYDAY=WE`, or `none` to end the repeat.
  /// `UNTIL` is local, and a day alone includes that day. With several `times`, `COUNT` counts every reminder.
  std::string repeat;
  /// The clock times of a repeat. They may be left out if `at` has the only one.
  std::vector<Minutes> times;
  /// Ties the clock times to this zone. Otherwise they are the person's, and a repeat follows them when they travel.
  std::string zone;
  /// The minutes between nags, or 0 for no nagging. `Nag().every` is the usual interval.
  std::optional<int> nag_minutes;
  bool nag_overnight = false;
  /// All the lead times of an appointment. In JSON each is like `30m`, `2h`, `1d`, `1w`, `1d@20:00` or `0m`.
  std::optional<std::vector<Lead>> leads;
};

/// Adds a plan. One that is already there is not added twice.
struct AddPlan : PlanDetails {
  static constexpr std::string_view kType = "plan";
  /// The words that named the time, if the reader knows them.
  std::string time_words;
};

/// Moves a plan, or changes any of its details. Lead times move with their appointment. Giving `leads` to a plain
/// reminder or a dated event makes its time the appointment's.
struct ChangePlan : PlanDetails {
  static constexpr std::string_view kType = "plan_change";
  std::string id;
  /// `occurrence` moves one occurrence to `at`: the one on the day `on`, or else the one just sent or next due.
  Scope scope = Scope::occurrence;
  std::optional<PlanTime> on;
  /// `at` is when to remind again. The appointment or the series stays where it is.
  bool snooze = false;
};

/// Leaves out the occurrences of one day, the one at a time, or else the next one. A plan that comes once is dropped.
struct SkipPlan {
  static constexpr std::string_view kType = "plan_skip";
  std::string id;
  std::optional<PlanTime> on;
};

/// Sends nothing from `from`, or from now, until `until`. A day as `until` is the first day with reminders again.
struct PausePlan {
  static constexpr std::string_view kType = "plan_pause";
  std::string id;
  std::optional<PlanTime> from, until;
};

enum class Ending { done, dropped };
constexpr auto names_of(Ending /*unused*/) { return names("done", "dropped"); }

/// Closes any item. For a repeating plan, `done` means the occurrence nearest to the message and `dropped` means the
/// series, unless `scope` says otherwise.
struct ClosePlan {
  static constexpr std::string_view kType = "plan_close";
  std::string id;
  Ending as = Ending::done;
  std::optional<Scope> scope;
};

/// Ends a pause, opens a closed plan again, or takes back the last "done" of a repeating one.
struct ReopenPlan {
  static constexpr std::string_view kType = "plan_reopen";
  std::string id;
};

/// Turns the morning digest of the day's plans on or off.
struct SetDigest {
  static constexpr std::string_view kType = "digest";
  bool on = true;
  /// Without it, the digest comes when the user usually wakes.
  std::optional<PlanTime> at;
};

/// The result is not `valid()` if the text has none of the JSON forms.
PlanTime parse_plan_time(std::string_view text);
std::string plan_time_text(const PlanTime& time);
std::string lead_text(const Lead& lead);

void from_json(const Json& in, PlanTime& time);
void to_json(Json& out, const PlanTime& time);
void from_json(const Json& in, PlanDetails& details);
void to_json(Json& out, const PlanDetails& details);

void from_json(const Json& in, ChangePlan& change);
void to_json(Json& out, const ChangePlan& change);
KITH_JSON(SkipPlan, id, on)
KITH_JSON(PausePlan, id, from, until)
KITH_JSON(ClosePlan, id, as, scope)
KITH_JSON(ReopenPlan, id)
KITH_JSON(SetDigest, on, at)

void register_plan_changes(Registry& registry);

}  // namespace kith::followup
