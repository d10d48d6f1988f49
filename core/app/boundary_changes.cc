#include "core/app/boundaries.h"
#include "core/app/reading/turns.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/outreach/boundary_holds.h"
#include "core/outreach/outbox.h"
#include "core/person/subject.h"
#include "core/runtime/transaction.h"

namespace kith {
namespace {

constexpr Days kRateIsJudgedOver{3};
constexpr size_t kMostBoundaries = 40;
constexpr size_t kMostSubjectNames = 12;
constexpr size_t kLongestSubjectName = 60;
constexpr double kUsualPauseDays = 3;
constexpr double kLongestBoundaryDays = 366;

/// Puts a boundary back as it was, or removes it if there was none. This is the undoing of the other two changes.
struct RestoreBoundary {
  static constexpr std::string_view kType = "boundary_restore";
  int64_t number = 0;
  std::optional<Boundary> boundary;
};
KITH_JSON(RestoreBoundary, number, boundary)

/// Stores `boundary` under the number, or removes what has that number.
Applied put_boundary(PersonContext& person, int64_t number, const std::optional<Boundary>& boundary) {
  StoredBoundaries stored{std::max(number, person.load(kBoundaries).last_id), standing_boundaries(person)};
  const auto old =
      std::find_if(stored.all.begin(), stored.all.end(), [&](const Boundary& each) { return each.id == number; });
  const auto before = old == stored.all.end() ? std::nullopt : std::optional(*old);
  if (!before && !boundary) return {};
  const auto place = before ? stored.all.erase(old) : old;
  if (boundary) stored.all.insert(place, *boundary);
  person.save(kBoundaries, stored);
  outreach::release_holds(person);
  const Boundary& changed = boundary ? *boundary : *before;
  return {.subject = changed.public_id(),
          .summary = person.say(boundary ? "boundary.set" : "boundary.lifted",
                                {{"words", describe_boundary(person, changed, person.presence.language)}}),
          .undo = RestoreBoundary{number, before}};
}

/// Whether `wanted` is a new form of `standing`, and not a second boundary beside it.
bool replaces_boundary(const Boundary& wanted, const Boundary& standing) {
  if (wanted.kind != standing.kind) return false;
  switch (wanted.kind) {
    case BoundaryKind::fewer:
    case BoundaryKind::pause: return true;
    case BoundaryKind::message_kind: return wanted.message_kind == standing.message_kind;
    case BoundaryKind::hours:
      // Other hours on the same days are a correction if they overlap.
      return wanted.weekdays == standing.weekdays &&
             (DailyWindow{standing.from, standing.to}.holds(wanted.from) ||
              DailyWindow{wanted.from, wanted.to}.holds(standing.from) || wanted.from == standing.from);
    case BoundaryKind::subject: break;
  }
  return std::any_of(wanted.subject.begin(), wanted.subject.end(),
                     [&](const std::string& each) { return speaks_of(each, standing.subject); });
}

/// The names that can be found in a text again. One of the reading's names has to come from the user's message or, if
/// that says "him" or "it", from the conversation around it.
Result<Strings> subject_names(const PersonContext& person, const SetBoundary& change, const ChangeSource& source) {
  Strings kept;
  for (const std::string& given : change.subject) {
    const std::string each = shorten(one_line(redact(given)), kLongestSubjectName);
    if (speaks_of(each, {each}) && !phrase("subject.not_a_name").in(fold(each))) kept.push_back(each);
  }
  if (kept.empty()) return invalid("subject needs a name, such as \"my ex\" or \"Tom\"");
  if (source.reader != Reader::reading) return kept;
  const std::string said =
      phrase("boundary.pronoun").in(source.message) ? reading::recent_conversation(person) : source.message;
  const bool grounded =
      std::any_of(kept.begin(), kept.end(), [&](const std::string& each) { return is_grounded_name(each, said); });
  if (!grounded) return invalid("the message does not name that subject");
  return kept;
}

Result<Boundary> boundary_from(const PersonContext& person, const SetBoundary& change, const ChangeSource& source) {
  Boundary boundary{.kind = change.kind, .set_at = source.said_at};
  const auto days = change.kind == BoundaryKind::pause ? change.for_days.value_or(kUsualPauseDays) : change.for_days;
  if (days) boundary.until = source.said_at + hours(24 * std::min(*days, kLongestBoundaryDays));
  switch (change.kind) {
    case BoundaryKind::pause: break;
    case BoundaryKind::fewer:
      boundary.messages = change.messages.value_or(1);
      boundary.days = change.per_days;
      break;
    case BoundaryKind::message_kind:
      if (change.message_kind.empty()) return invalid("message_kind is missing");
      boundary.message_kind = change.message_kind;
      break;
    case BoundaryKind::hours: {
      boundary.weekdays = change.weekdays;
      std::sort(boundary.weekdays.begin(), boundary.weekdays.end());
      if (change.from.empty() && change.to.empty() && !change.weekdays.empty()) break;
      const auto from = parse_clock(change.from);
      const auto to = parse_clock(change.to);
      if (!from || !to || *from == *to)
        return invalid("hours needs from and to as two different times, such as 09:00 and 17:30");
      boundary.from = *from;
      boundary.to = *to;
      break;
    }
    case BoundaryKind::subject: {
      auto subject = subject_names(person, change, source);
      if (!subject) return tl::unexpected(subject.error());
      boundary.subject = std::move(*subject);
    }
  }
  return boundary;
}

/// Carries over what the new form of a boundary must not lose.
void merge_boundary(const SetBoundary& change, const Boundary& standing, Boundary& wanted) {
  wanted.id = standing.id;
  if (wanted.kind == BoundaryKind::fewer && !change.messages && standing.messages == 1) {
    // "Less" once more on a later day halves the rate. Within one day it is the same request, said twice.
    wanted.days = wanted.set_at < standing.set_at + 24h ? standing.days : std::min(standing.days * 2, 30);
  }
  if (wanted.kind != BoundaryKind::subject) return;
  Strings all_names = standing.subject;
  for (const std::string& each : wanted.subject) {
    if (!has(all_names, each) && all_names.size() < kMostSubjectNames) all_names.push_back(each);
  }
  wanted.subject = all_names;
  if (!standing.until) wanted.until.reset();
}

bool allows_more(const Boundary& wanted, const Boundary& standing) {
  return wanted.messages * standing.days > standing.messages * wanted.days ||
         (wanted.until && (!standing.until || *wanted.until < *standing.until));
}

/// Whether the user asks for fewer messages without a number, and already gets no more than one a day.
bool wants_less_than_daily(const PersonContext& person, const SetBoundary& change, const ChangeSource& source) {
  const bool names_rate =
      change.messages && (source.reader != Reader::reading || phrase("boundary.rate").in(source.message));
  if (change.kind != BoundaryKind::fewer || names_rate || change.per_days > 1) return false;
  const int sent = outreach::unasked_messages_since(person, person.now - kRateIsJudgedOver);
  return sent > 0 && sent <= kRateIsJudgedOver.count();
}

Result<Applied> set_boundary(Transaction& tx, const SetBoundary& change, const ChangeSource& source) {
  PersonContext& person = tx.person;
  const bool by_reading = source.reader == Reader::reading;
  if (by_reading && !phrase("boundary.cue").in(source.message)) return invalid("the message asks for no boundary");
  auto wanted = boundary_from(person, change, source);
  if (!wanted) return tl::unexpected(wanted.error());
  if (wanted->until && *wanted->until <= person.now) return invalid("that time is already over");
  if (wants_less_than_daily(person, change, source)) wanted->days = static_cast<int>(kRateIsJudgedOver.count());

  const auto all = standing_boundaries(person);
  const auto standing =
      std::find_if(all.begin(), all.end(), [&](const Boundary& each) { return replaces_boundary(*wanted, each); });
  if (standing == all.end()) {
    if (all.size() >= kMostBoundaries) return fail(Code::too_large, "there are 40 boundaries already; lift one first");
    wanted->id = person.load(kBoundaries).last_id + 1;
    return put_boundary(person, wanted->id, *wanted);
  }
  merge_boundary(change, *standing, *wanted);
  if (by_reading && allows_more(*wanted, *standing) && !phrase("boundary.permits").in(source.message))
    return invalid("the message does not loosen the boundary");
  Boundary unchanged = *standing;
  unchanged.set_at = wanted->set_at;
  return Json(unchanged) == Json(*wanted) ? Applied{.subject = wanted->public_id()}
                                          : put_boundary(person, wanted->id, *wanted);
}

Result<Applied> lift_boundary(Transaction& tx, const LiftBoundary& change, const ChangeSource& source) {
  for (const Boundary& boundary : standing_boundaries(tx.person)) {
    if (boundary.public_id() != change.id && std::to_string(boundary.id) != change.id) continue;
    // To speak of a subject oneself is not to allow it, so the reading needs words that give permission.
    const bool names_it =
        speaks_of(source.message, boundary.subject) || phrase("boundary.of_talking").in(source.message);
    if (source.reader == Reader::reading &&
        (source.said_at <= boundary.set_at || !names_it || !phrase("boundary.permits").in(source.message)))
      return invalid("the message does not lift the boundary");
    return put_boundary(tx.person, boundary.id, std::nullopt);
  }
  return fail(Code::not_found, tx.person.say("boundary.not_found"));
}

}  // namespace

std::string describe_boundary(const PersonContext& person, const Boundary& boundary, Language language) {
  Strings days;
  // 1 January 2024 was a Monday.
  const LocalDay monday{std::chrono::year(2024) / 1 / 1};
  for (const int day : boundary.weekdays) days.push_back(weekday_name(language, monday + Days(day - 1)));
  std::string entry = "boundary." + name(boundary.kind);
  if (boundary.kind == BoundaryKind::fewer && boundary.days > 1) entry += ".days";
  if (boundary.kind == BoundaryKind::message_kind) entry += "." + boundary.message_kind;
  if (boundary.kind == BoundaryKind::hours && !days.empty())
    entry += boundary.from == boundary.to ? ".whole_days" : ".days";
  std::string words = say(language, entry,
                          {{"messages", std::to_string(boundary.messages)},
                           {"n", std::to_string(boundary.days)},
                           {"from", format_clock(boundary.from)},
                           {"to", format_clock(boundary.to)},
                           {"days", join(days, " ")},
                           {"subject", quote(join(boundary.subject, ", "), 3 * kLongestSubjectName)}});
  if (!boundary.until) return words;
  return say(language, "boundary.until",
             {{"words", words}, {"when", say_time(language, person.zone(), *boundary.until, person.now)}});
}

void register_boundary_changes(Registry& registry) {
  registry.add_change<SetBoundary>(set_boundary);
  registry.add_change<LiftBoundary>(lift_boundary);
  registry.add_change<RestoreBoundary>(
      [](Transaction& tx, const RestoreBoundary& change, const ChangeSource& /*source*/) {
        return put_boundary(tx.person, change.number, change.boundary);
      });
}

}  // namespace kith
