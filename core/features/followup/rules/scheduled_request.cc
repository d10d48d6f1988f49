#include "core/features/followup/rules/scheduled_request.h"

#include <algorithm>

#include "core/features/followup/rules/repeat_phrase.h"
#include "core/features/followup/rules/request.h"
#include "core/language/own_words.h"
#include "core/language/phrases.h"

namespace kith::followup {
namespace {

constexpr size_t kLongestScheduledRequest = 1000;

/// A request taken apart. The words of the schedule and the cues are struck out of `words.rest`.
struct RequestParts {
  const Text& message;
  std::string text;
  ScheduleWords words;
  std::vector<Span> cues, clauses;
};

bool is_lead(const TimePhrase& time) { return time.shift && time.shift->roughly() < 0s && !time.names_day(); }

/// The runs of words within `span` that are neither struck out nor filler.
std::vector<Span> unread_runs(std::string_view rest, Span span) {
  std::vector<Span> runs;
  for (size_t begin = span.begin; begin < span.end;) {
    const Span run{begin, std::min(rest.find(kAccounted, begin), span.end)};
    if (!run.empty() && !is_filler(phrase("repeat.filler").replace(std::string(run.of(rest)), " ")))
      runs.push_back(run);
    begin = run.end + 1;
  }
  return runs;
}

std::string words_within(const RequestParts& parts, Span span) {
  const std::string& rest = parts.words.rest;
  std::string words;
  size_t last_end = span.begin;
  for (const Span run : unread_runs(rest, span)) {
    // When the time words after a run are cut out, the "at" or "on" that leads to them is cut out too.
    const Span struck{run.end, std::min(rest.find_first_not_of(kAccounted, run.end), span.end)};
    const std::string piece =
        words_from(parts.message, {run.begin, struck.end}, struck.empty() ? std::vector<Span>{} : std::vector{struck});
    const bool after_cue = std::any_of(parts.cues.begin(), parts.cues.end(), [&](Span cue) {
      return cue.overlaps({last_end, run.begin});
    });
    if (!piece.empty()) words += words.empty() ? piece : (after_cue ? ", " : " ") + piece;
    last_end = run.end;
  }
  return words;
}

/// The words after a cue that say what to remind of. It fails if the cue's clause has any other unread words, since
/// each of those may change when or whether to remind.
Result<std::optional<Span>> task_after(const RequestParts& parts, Span cue, bool has_appointment) {
  const std::string& rest = parts.words.rest;
  const auto clause = std::find_if(parts.clauses.begin(), parts.clauses.end(), [&](Span c) { return c.overlaps(cue); });
  const auto runs = clause == parts.clauses.end() ? std::vector<Span>{} : unread_runs(rest, *clause);
  if (runs.empty()) return std::nullopt;
  const std::string_view words = runs[0].of(rest);
  const auto mark = phrase("request.task_mark").find(words);
  const bool opened = mark ? is_filler(words.substr(0, mark->span.begin)) : phrase("request.needs_no_mark").in(words);
  // In "remind me at 5 to say that the bins go every Monday", the repeat belongs to what is said.
  const bool schedule_follows = contains(Span{runs[0].end, clause->end}.of(rest), std::string(1, kAccounted));
  if (runs.size() > 1 || runs[0].begin < cue.end || !opened ||
      (schedule_follows && !has_appointment && phrase("repeat.owns_its_time").in(words)))
    return invalid("the request has unread words");
  return runs[0];
}

/// What the reminder is to say: the task after the cue, or failing that whatever else the message says.
std::optional<std::string> text_of(const RequestParts& parts, bool has_appointment) {
  const std::string& rest = parts.words.rest;
  std::optional<Span> task;
  for (const Span cue : parts.cues) {
    const auto found = task_after(parts, cue, has_appointment);
    if (!found || (*found && task && task->begin != (*found)->begin)) return std::nullopt;
    if (*found && !phrase("request.points_back").is(fold(words_within(parts, **found)))) task = *found;
  }
  for (const Span clause : parts.clauses) {
    const bool asks = std::any_of(parts.cues.begin(), parts.cues.end(), [&](Span cue) { return cue.overlaps(clause); });
    if (has_appointment || asks || unread_runs(rest, clause).empty()) continue;
    // A schedule in a clause about something else describes that other thing, so its clock time is not the reminder's.
    const bool names_clock = std::any_of(parts.words.times.begin(), parts.words.times.end(), [&](const auto& time) {
      return time.clock && time.role == MarkedTime::Role::plain && time.span.overlaps(clause);
    });
    if (task ? contains(clause.of(rest), std::string(1, kAccounted)) : names_clock && !parts.words.repeat.times_a_day)
      return std::nullopt;
  }
  const Text text(words_within(parts, {task && !has_appointment ? task->begin : 0, rest.size()}));
  const auto lead_in = phrase("repeat.lead_in").find(text.folded());
  const std::string words(text.source({lead_in ? lead_in->span.end : 0, text.folded().size()}));
  return phrase("request.points_back").is(fold(words)) ? "" : words;
}

std::optional<Lead> lead_of(const TimePhrase& time, const Present& present) {
  const Length before = -time.shift.value_or(Length{});
  if (before.months != 0 || (time.names_time_of_day() && before.exact != 0s)) return std::nullopt;
  Lead lead{std::chrono::floor<Minutes>(before.roughly())};
  if (!time.names_time_of_day()) return lead;
  const auto clock = resolve_time_of_day(time, present);
  if (!clock) return std::nullopt;
  lead.clock = *clock % 24h;
  return lead;
}

std::optional<PlanDetails> describe_appointment(const ScheduleWords& words, const Present& present) {
  std::vector<Lead> leads;
  std::optional<Moment> moment;
  for (const MarkedTime& time : words.times) {
    if (is_lead(time)) {
      const auto lead = lead_of(time, present);
      if (!lead) return std::nullopt;
      leads.push_back(*lead);
      continue;
    }
    const auto resolved = resolve_time(time, present);
    if (moment || time.shift || time.past || time.role == MarkedTime::Role::end || !resolved ||
        resolved->at <= present.now || resolved->precision == Precision::vague)
      return std::nullopt;
    moment = *resolved;
  }
  PlanDetails details{.leads = leads};
  if (!moment) return details;
  const bool by_days =
      std::all_of(leads.begin(), leads.end(), [](const Lead& lead) { return lead.before % 24h == 0h; });
  if (moment->precision != Precision::exact && !by_days) return std::nullopt;
  details.at =
      moment->precision == Precision::day ? PlanTime{.day = present.zone.day(moment->at)} : PlanTime::of(*moment);
  return details;
}

/// Strikes out what is said beside a request and changes nothing in it: why it is needed, or a question to the agent.
void strike_out_asides(RequestParts& parts) {
  std::string& rest = parts.words.rest;
  const auto blank = [&](Span span) { rest.replace(span.begin, span.end - span.begin, span.end - span.begin, ' '); };
  if (const auto question = phrase("request.last_question").find(rest, parts.cues.back().end)) {
    if (!contains(question->span.of(rest), std::string(1, kAccounted))) blank(question->span);
  }
  for (const Span clause : parts.clauses) {
    if (clause.begin < parts.cues.back().end || !phrase("repeat.reason").is(clause.of(rest))) continue;
    rest.replace(clause.begin, clause.end - clause.begin, clause.end - clause.begin, kAccounted);
  }
}

/// "I have to send it today" and "it is due by Friday" say why there is nagging, and not when it starts.
void keep_deadlines_as_text(RequestParts& parts) {
  std::erase_if(parts.words.times, [&](const MarkedTime& time) {
    const bool deadline = time.span.end <= parts.cues.front().begin &&
                          (phrase("request.deadline").in(parts.text.substr(0, time.span.begin)) ||
                           (time.days_ahead == 0 && !time.names_time_of_day()));
    const auto clause =
        std::find_if(parts.clauses.begin(), parts.clauses.end(), [&](Span span) { return span.overlaps(time.span); });
    if (!deadline || clause == parts.clauses.end() || clause->overlaps(parts.cues.front())) return false;
    parts.words.rest.replace(time.span.begin, time.span.end - time.span.begin, time.span.of(parts.text));
    return true;
  });
}

}  // namespace

std::optional<AddPlan> read_scheduled_request(const Text& message, const Present& present) {
  if (message.folded().size() > kLongestScheduledRequest || !phrase("request.cue").in(message.folded()))
    return std::nullopt;
  RequestParts parts{message, mask_links(own_words(message.folded()))};
  parts.words = read_schedule_words(parts.text);
  RepeatPhrase& repeat = parts.words.repeat;
  const bool has_leads = std::any_of(parts.words.times.begin(), parts.words.times.end(), is_lead);
  if (has_leads == repeat.says_anything() || phrase("repeat.only_describes").in(parts.text)) return std::nullopt;
  for (const Match& cue : phrase("request.cue").find_all(parts.text)) {
    if (!surely_asks(parts.text, {message.all(), cue.span})) return std::nullopt;
    parts.cues.push_back(cue.span);
    strike_out(parts.words.rest, cue.span);
  }
  if (parts.cues.empty()) return std::nullopt;
  parts.clauses = unread_clauses(parts.text, parts.words.rest);
  const bool has_end = std::any_of(parts.words.times.begin(), parts.words.times.end(),
                                   [](const MarkedTime& time) { return time.role == MarkedTime::Role::end; });
  repeat.nags |= repeat.every && !has_end && phrase("repeat.nagging_cue").in(parts.cues.front().of(parts.text));
  // An alarm for a bare "6:30" is for the morning.
  if (!repeat.part && phrase("request.wakes").in(parts.text)) repeat.part = DayPart::morning;
  strike_out_asides(parts);
  if (unread_schedule(parts.words.rest) || phrase("repeat.exception").in(parts.words.rest)) return std::nullopt;
  if (repeat.nags && !repeat.frequency) keep_deadlines_as_text(parts);

  auto details = has_leads ? describe_appointment(parts.words, present) : describe_repeat(parts.words, present);
  const auto text = details ? text_of(parts, has_leads) : std::nullopt;
  if (!details || !text || (has_leads && !details->at && !text->empty())) return std::nullopt;
  details->text = text->empty() ? name_of_alarm(message, parts.cues.front()) : *text;
  return AddPlan{*details};
}

}  // namespace kith::followup
