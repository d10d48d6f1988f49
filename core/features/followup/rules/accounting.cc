#include "core/features/followup/rules/accounting.h"

#include <algorithm>
#include <string>

#include "core/language/phrases.h"

namespace kith::followup {
namespace {

/// The clause that holds `inner`, within `outer`.
Span clause_around(std::string_view text, Span outer, Span inner) {
  Span clause = outer;
  for (const auto& match : phrase("request.clause_end").find_all(outer.of(text))) {
    const Span mark = match.has("only") ? match.where("only") : match.span;
    if (outer.begin + mark.end <= inner.begin) clause.begin = outer.begin + mark.end;
    if (outer.begin + mark.begin >= inner.end) return {clause.begin, outer.begin + mark.begin};
  }
  return clause;
}

/// The words between a time and the cue, on whichever side the time stands.
Span gap_to_cue(const Segment& segment, Span time) {
  return time.begin >= segment.cue.end ? Span{segment.cue.end, time.begin} : Span{time.end, segment.cue.begin};
}

/// Checks the words around the cue and its time, before the task begins. Such words say when or whether to
/// remind, so an unknown one may change the meaning, as in "on the second working day" or "农历八月十五".
std::optional<Leftover> unread_frame(std::string_view rest, const Segment& segment, const TimePhrase& asked,
                                     bool anchored) {
  const Span clause = clause_around(rest, segment.span, asked.span);
  const Span before{clause.begin, asked.span.begin};
  const Span after{asked.span.end, clause.end};
  const Span gap = gap_to_cue(segment, asked.span);
  const bool beside_cue = is_filler(gap.of(rest));
  if (asked.span.begin < segment.cue.begin) {
    if (beside_cue && (is_filler(before.of(rest)) || anchored)) return std::nullopt;
    if (clause.end >= segment.cue.begin) return Leftover{Gap::unread_time, {clause.begin, segment.cue.begin}};
    // "I have to call the bank at 3, remind me" names the time to act. "My flight is at 3, remind me" does not.
    const bool to_act = phrase("request.must").in(clause.of(rest)) && !phrase("request.deadline").in(before.of(rest)) &&
                        !phrase("request.due").in(after.of(rest));
    return to_act ? std::nullopt : std::optional(Leftover{Gap::anchor, clause});
  }
  if (phrase("request.due").in(after.of(rest))) return Leftover{Gap::anchor, clause};
  if (!beside_cue) {
    // The time stands inside the task or after it.
    const Span head{gap.begin, clause_around(rest, segment.span, segment.cue).end};
    const auto opening = phrase("request.task_mark").find(gap.of(rest));
    const bool opened = opening ? is_filler(gap.of(rest).substr(0, opening->span.begin))
                                : segment.cue.empty() || phrase("request.needs_no_mark").in(gap.of(rest)) ||
                                      head.end < asked.span.begin;
    if (!opened) return Leftover{Gap::unread_time, {gap.begin, asked.span.end}};
    const bool of_the_task = phrase("request.purpose").in(before.of(rest)) ||
                             phrase("request.deadline").in(before.of(rest)) ||
                             phrase("request.stated").in(before.of(rest));
    if (anchored) return std::nullopt;
    if (of_the_task || asked.shift) return Leftover{Gap::anchor, clause};
    const bool closed = is_filler(after.of(rest)) || phrase("request.task_goes_on").in(after.of(rest));
    return closed ? std::nullopt : std::optional(Leftover{Gap::unread_time, {asked.span.begin, clause.end}});
  }
  if (anchored) return std::nullopt;
  const auto opening = phrase("request.task_mark").find(after.of(rest));
  const Span frame{after.begin, opening ? after.begin + opening->span.begin : asked.shift ? after.end : after.begin};
  return is_filler(frame.of(rest)) ? std::nullopt
                                   : std::optional(Leftover{Gap::unread_time, {asked.span.begin, frame.end}});
}

/// Whether a second time only describes the task or its reason, and so asks for nothing.
bool only_describes(std::string_view rest, const Segment& segment, const TimePhrase& asked, const TimePhrase& other) {
  if (other.shift || !is_filler(gap_to_cue(segment, asked.span).of(rest))) return false;
  // "At 1, the talk is on Friday" may mean today or Friday.
  const bool day_is_settled = asked.names_day() || asked.delay || !other.names_day() || other.days_ahead == 0;
  const Span clause = clause_around(rest, segment.span, other.span);
  const auto before = Span{clause.begin, other.span.begin}.of(rest);
  const auto after = Span{other.span.end, clause.end}.of(rest);
  if (is_filler(before) && is_filler(after)) return false;
  if (clause.end <= std::min(segment.cue.begin, asked.span.begin)) return day_is_settled;
  if (phrase("request.purpose").in(before) || phrase("request.describes").in(after)) return true;
  if (phrase("request.adds").in(before)) return false;
  const bool in_task = clause.begin <= std::max(segment.cue.end, asked.span.end);
  const bool reported = in_task && phrase("request.about").in(Span{segment.cue.end, other.span.begin}.of(rest));
  return day_is_settled && (reported || phrase("request.stated").in(before) || phrase("request.deadline").in(before) ||
                            phrase("request.time_of_other").in(after));
}

}  // namespace

void strike_out(std::string& text, Span span) {
  text.replace(span.begin, span.end - span.begin, span.end - span.begin, kAccounted);
}

bool is_filler(std::string_view words) {
  return tokens(phrase("request.filler").replace(std::string(words), " ")).empty();
}

std::vector<Span> unread_clauses(std::string_view text, std::string_view rest) {
  std::vector<Span> found;
  size_t begin = 0;
  for (const auto& match : phrase("request.clause_end").find_all(text)) {
    const Span mark = match.has("only") ? match.where("only") : match.span;
    if (rest[mark.begin] == kAccounted) continue;
    found.push_back({begin, mark.begin});
    begin = mark.end;
  }
  found.push_back({begin, text.size()});
  return found;
}

std::optional<Leftover> unread_schedule(std::string_view text) {
  std::string rest(text);
  for (const auto& match : phrase("request.not_a_schedule").find_all(text)) strike_out(rest, match.span);
  // Repeats are looked for first, because the grammar of times would read their words as a single time.
  if (const auto repeat = phrase("request.repeat").find(rest)) return Leftover{Gap::repeat, repeat->span};
  for (const TimePhrase& time : find_times(rest)) {
    if (time.repeats) return Leftover{Gap::repeat, time.span};
    strike_out(rest, time.span);
  }
  for (const auto& [gap, section] :
       {std::pair{Gap::condition, "request.condition"}, {Gap::unread_time, "request.time_word"}}) {
    if (const auto match = phrase(section).find(rest))
      return Leftover{gap, clause_around(text, {0, text.size()}, match->span)};
  }
  return std::nullopt;
}

std::optional<Leftover> unaccounted(std::string_view text, const Segment& segment, const TimePhrase& asked,
                                    const std::vector<Span>& used) {
  // Only this segment is copied, so that the cost of a message does not grow with the square of its requests.
  const auto local = [&](Span span) { return Span{span.begin - segment.span.begin, span.end - segment.span.begin}; };
  std::string rest(segment.span.of(text));
  Segment own{local(segment.span), local(segment.cue), segment.times};
  for (TimePhrase& time : own.times) {
    time.span = local(time.span);
    strike_out(rest, time.span);
  }
  TimePhrase time = asked;
  time.span = local(asked.span);
  strike_out(rest, time.span);
  strike_out(rest, own.cue);

  auto left = unread_frame(rest, own, time, asked.shift && !used.empty());
  for (size_t i = 0; i < own.times.size() && !left; ++i) {
    const Span place = segment.times[i].span;
    const bool has_role = place.overlaps(asked.span) ||
                          std::any_of(used.begin(), used.end(), [&](Span span) { return span.overlaps(place); });
    if (!has_role && !only_describes(rest, own, time, own.times[i])) left = {Gap::other_time, own.times[i].span};
  }
  if (left) left->span = {left->span.begin + segment.span.begin, left->span.end + segment.span.begin};
  return left;
}

}  // namespace kith::followup
