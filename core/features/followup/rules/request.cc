#include "core/features/followup/rules/request.h"

#include "core/base/utf8.h"
#include "core/features/followup/rules/features.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/language/terms.h"
#include "core/language/wording.h"

namespace kith::followup {
namespace {

constexpr size_t kMostRequests = 100;
constexpr size_t kShortestList = 3;
/// Only this many bytes around a cue are read as its request, however long the message is.
constexpr size_t kRequestReach = 3 * kLongestReminder;
/// Until this hour, someone who has not yet slept may call the coming morning "tomorrow".
constexpr Hours kStillLastNight{4};
/// An alarm for an hour with no am or pm is taken to be for a nap only if that hour is within this time.
constexpr Hours kLongestNap{4};

size_t character_start(std::string_view text, size_t at) {
  while (at > 0 && at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0) == 0x80) --at;
  return std::min(at, text.size());
}

std::vector<TimePhrase> times_within(std::string_view text, Span span) {
  auto times = find_times(span.of(text));
  std::erase_if(times, [](const TimePhrase& time) { return time.past; });
  for (auto& time : times) time.span = {time.span.begin + span.begin, time.span.end + span.begin};
  return times;
}

bool says_something(std::string_view folded) {
  return !terms(phrase("request.no_matter").replace(std::string(folded), " ")).empty();
}

/// Chinese is often typed with a space where a comma would stand.
std::vector<Match> spaces_as_pauses(std::string_view text) {
  auto spaces = phrase("request.space").find_all(text);
  for (Match& space : spaces) space.span = space.where("only");
  std::erase_if(spaces, [&](const Match& space) { return find_times(text.substr(space.span.end)).empty(); });
  if (!spaces.empty()) spaces.resize(1);
  return spaces;
}

/// One segment for each cue, parted at the last pause before the next one.
std::vector<Segment> split_by_cue(std::string_view text) {
  std::vector<Segment> segments;
  for (const auto& cue : phrase("request.cue").find_all(text)) {
    size_t begin = character_start(text, cue.span.begin - std::min(cue.span.begin, kRequestReach));
    if (!segments.empty()) {
      Segment& last = segments.back();
      const auto between = Span{last.cue.end, cue.span.begin}.of(text);
      auto pauses = phrase("request.pause").find_all(between);
      if (pauses.empty()) pauses = spaces_as_pauses(between);
      if (pauses.empty()) continue;
      // A time set off by a comma, as in "and at 5, remind me", goes with the request after it.
      const auto pause = std::find_if(pauses.rbegin(), pauses.rend(), [&](const Match& candidate) {
        return candidate.has("joint") &&
               !says_something(Span{last.cue.end + candidate.span.end, cue.span.begin}.of(text));
      });
      const Span place = (pause == pauses.rend() ? pauses.back() : *pause).span;
      last.span.end = std::min(last.span.end, last.cue.end + place.begin);
      begin = std::max(begin, last.cue.end + place.end);
    }
    segments.push_back({{begin, character_start(text, cue.span.end + kRequestReach)}, cue.span});
  }
  if (segments.empty()) segments.push_back({{0, character_start(text, kRequestReach)}, {}});
  for (auto& segment : segments) segment.times = times_within(text, segment.span);
  return segments;
}

/// Where "…at 3 to call Sam and at 5 to fetch the kids" turns to its second task.
std::optional<Span> second_task(std::string_view text, const Segment& segment) {
  for (size_t i = 1; i < segment.times.size(); ++i) {
    const TimePhrase& first = segment.times[i - 1];
    const TimePhrase& second = segment.times[i];
    const size_t from = std::max(first.span.end, segment.cue.end);
    if (second.span.begin < from || second.shift || first.shift) continue;
    const auto pauses = phrase("request.pause").find_all(Span{from, second.span.begin}.of(text));
    if (pauses.empty()) continue;
    const Span pause{from + pauses.back().span.begin, from + pauses.back().span.end};
    const std::string_view after = Span{second.span.end, segment.span.end}.of(text);
    const bool leads = !says_something(Span{pause.end, second.span.begin}.of(text));
    const bool task =
        leads && phrase("request.task_start").in(after) && says_something(Span{segment.cue.end, pause.begin}.of(text));
    // "Tell Sam and Jo to come at 7" is one task, so an "and" separates two tasks only if it is next to one of the
    // times.
    const bool joined = pauses.back().has("joint") && (first.clock || first.delay) && (second.clock || second.delay) &&
                        (leads || !says_something(Span{from, pause.begin}.of(text)));
    if ((task || joined) && !phrase("request.explains").in(Span{pause.end, segment.span.end}.of(text))) return pause;
  }
  return std::nullopt;
}

/// Whether a part of a list is one task, with one clock time at its start or its end.
bool is_listed_task(std::string_view text, const Segment& part) {
  if (part.times.size() != 1 || !part.times[0].clock || part.times[0].shift) return false;
  const Span time = part.times[0].span;
  const auto before = Span{part.cue.end, time.begin}.of(text);
  const auto after = Span{std::max(time.end, part.cue.end), part.span.end}.of(text);
  return (is_filler(before) ? says_something(after) : is_filler(after)) &&
         !phrase("request.not_listed").in(part.span.of(text));
}

/// Splits "remind me to call Jo at 10, pay the rent at 4 and swim at 6" into its tasks. With only two parts the second
/// may be the reason for the first, so it takes three.
std::vector<Segment> listed_tasks(std::string_view text, const Segment& segment) {
  if (segment.times.size() < kShortestList || segment.times.size() > kMostRequests) return {};
  std::vector<Segment> parts;
  const auto add_part = [&](size_t end) {
    const size_t begin = parts.empty() ? segment.span.begin : parts.back().span.end;
    Segment part{{begin, end}, parts.empty() ? segment.cue : Span{begin, begin}, times_within(text, {begin, end})};
    const bool timed = std::any_of(part.times.begin(), part.times.end(), [](const auto& time) { return time.clock; });
    if (timed && says_something(Span{part.cue.end, end}.of(text))) parts.push_back(std::move(part));
  };
  for (const Match& mark : phrase("request.list_mark").find_all(Span{segment.cue.end, segment.span.end}.of(text)))
    add_part(segment.cue.end + (mark.has("only") ? mark.where("only") : mark.span).begin);
  add_part(segment.span.end);
  if (parts.size() < kShortestList || says_something(Span{parts.back().span.end, segment.span.end}.of(text))) return {};
  // A clause before the list may give the day of all of it, as in "tomorrow is busy".
  auto& first = parts.front().times;
  if (first.size() == 2 && first[0].span.end < segment.cue.begin && first[0].days_ahead &&
      !first[0].names_time_of_day() && !first[1].names_day() &&
      phrase("request.busy_day").in(text.substr(first[0].span.end))) {
    first[1].days_ahead = first[0].days_ahead;
    first.erase(first.begin());
  }
  const bool all_tasks =
      std::all_of(parts.begin(), parts.end(), [&](const Segment& part) { return is_listed_task(text, part); });
  return all_tasks ? parts : std::vector<Segment>{};
}

std::vector<Segment> split_requests(std::string_view text) {
  std::vector<Segment> segments;
  for (Segment segment : split_by_cue(text)) {
    if (const auto listed = listed_tasks(text, segment); !listed.empty()) {
      segments.insert(segments.end(), listed.begin(), listed.end());
      continue;
    }
    while (const auto pause = segments.size() < kMostRequests ? second_task(text, segment) : std::nullopt) {
      const Span head{segment.span.begin, pause->begin};
      segments.push_back({head, segment.cue, times_within(text, head)});
      const Span rest{pause->end, segment.span.end};
      segment = {rest, {rest.begin, rest.begin}, times_within(text, rest)};
    }
    segments.push_back(std::move(segment));
  }
  return segments;
}

/// Finds the time at which to remind. It is the one nearest to the cue, where each pause counts as a long distance.
size_t asked_time(std::string_view text, const Segment& segment) {
  const auto distance = [&](const TimePhrase& time) {
    const bool after = time.span.begin >= segment.cue.end;
    const auto between =
        (after ? Span{segment.cue.end, time.span.begin} : Span{time.span.end, segment.cue.begin}).of(text);
    const bool lead = time.shift && time.shift->roughly() < 0s;
    const bool vague = time.delay && phrase("time.vague").is(time.span.of(text));
    const bool gone = !after && phrase("request.time_of_other").in(text.substr(time.span.end));
    return tokens(phrase("request.filler").replace(std::string(between), " ")).size() +
           8 * phrase("request.clause_end").find_all(between).size() +
           8 * phrase("request.pause").find_all(between).size() + (lead ? 0 : 12) + (vague || gone ? 16 : 0);
  };
  const auto nearest = std::min_element(segment.times.begin(), segment.times.end(),
                                        [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
  return static_cast<size_t>(nearest - segment.times.begin());
}

/// "At 2, no wait, make it 3" is asked for 3.
void take_correction(std::string_view text, const Segment& segment, TimePhrase& time, std::vector<Span>& cut) {
  for (TimePhrase later : segment.times) {
    if (later.span.begin < time.span.end) continue;
    const auto correction = phrase("request.correction").find(text.substr(0, later.span.begin), time.span.end);
    if (!correction) continue;
    cut.push_back({correction->span.begin, later.span.end});
    if (later.names_day() && !later.names_time_of_day()) later.complete_with({.clock = time.clock, .part = time.part});
    if (!later.names_day() && !later.delay && !time.delay) later.complete_with(time);
    later.span = {time.span.begin, later.span.end};
    time = later;
  }
}

/// The asked time on the calendar, and the other times that went into it.
struct Placed {
  Result<Moment> moment;
  std::vector<Span> used;
  std::optional<Gap> gap;
};

/// "The dentist is on Friday at 2, remind me an hour before" counts from the one other time that is named.
Placed place_lead(const Segment& segment, const TimePhrase& time, const Present& present) {
  std::vector<TimePhrase> anchors = segment.times;
  std::erase_if(anchors, [&](const TimePhrase& other) { return other.span.overlaps(time.span) || other.shift; });
  if (anchors.empty() && time.shift->roughly() > 0s) return {resolve_time(time, present)};
  if (anchors.empty()) return {.moment = invalid("the time that it comes before is not known"), .gap = Gap::anchor};
  const auto anchor = resolve_time(anchors.back(), present);
  if (!anchor) return {anchor};
  const bool too_loose =
      anchor->precision == Precision::vague || (time.shift->exact != 0s && anchor->precision != Precision::exact);
  return {resolve_time(time, present, *anchor),
          {anchors.back().span},
          too_loose ? std::optional(Gap::anchor) : std::nullopt};
}

/// Completes the asked time from the rest of its clause, as in "remind me at 3 to call them tomorrow".
Placed place_request(std::string_view text, const Segment& segment, TimePhrase& time, std::vector<Span>& cut,
                     const Present& present) {
  if (time.shift && !time.names_day() && (!time.clock || time.shift->exact == 0s))
    return place_lead(segment, time, present);
  std::vector<Span> used;
  const bool about = phrase("request.about").in(Span{segment.cue.end, segment.span.end}.of(text));
  for (const auto& other : segment.times) {
    if (other.span.begin < time.span.end || other.shift || other.delay || time.delay || about) continue;
    const auto between = Span{time.span.end, other.span.begin}.of(text);
    const auto after = Span{other.span.end, segment.span.end}.of(text);
    const bool adds_day = !time.names_day() && other.names_day() && !other.clock;
    const bool adds_clock =
        !time.clock && other.names_time_of_day() && !other.names_day() && (!time.part || other.clock);
    if ((!adds_day && !adds_clock) || says_something(after) || phrase("request.pause").in(between) ||
        phrase("request.purpose").in(between) || phrase("request.deadline").in(between) ||
        phrase("request.stated").in(between))
      continue;
    time.complete_with(other);
    cut.push_back(other.span);
    used.push_back(other.span);
  }
  return {resolve_time(time, present), used};
}

/// "Wake me at 6" means the morning, unless that hour is near enough for a nap.
void prefer_morning(std::string_view words, TimePhrase& time, const Present& present) {
  if (!time.clock || time.clock->half != ClockReading::Half::unsaid || time.part || time.clock->hour == 12 ||
      !phrase("request.wakes").in(words))
    return;
  const auto usual = resolve_time(time, present);
  if (usual && usual->at > present.now + kLongestNap) time.clock->half = ClockReading::Half::am;
}

/// Whether the words point to the other half of the day: "tomorrow at 7" for dinner, or "at 3" on a night shift.
bool suggests_other_half(std::string_view text, const TimePhrase& time, Moment moment, const Present& present) {
  if (!time.clock || time.clock->half != ClockReading::Half::unsaid || time.part || time.clock->hour > 11 ||
      phrase("request.in_advance").in(text))
    return false;
  if (present.zone.clock(moment.at) < 12h) return time.names_day() && phrase("request.of_evening").in(text);
  if (time.names_day()) return phrase("request.of_morning").in(text);
  return moment.at > present.now + 12h && phrase("request.up_at_night").in(text);
}

/// Whether the time is read in full and still leaves open when to remind.
std::optional<Gap> open_question(std::string_view text, const TimePhrase& time, Moment moment, const Present& present) {
  if (moment.precision == Precision::vague || (time.delay && phrase("time.vague").in(time.span.of(text))))
    return Gap::vague_time;
  if (phrase("request.corrected_to_number").in(text.substr(time.span.end))) return Gap::other_time;
  if (phrase("request.possessive").is(time.span.of(text))) return Gap::other_time;
  if (suggests_other_half(text, time, moment, present)) return Gap::which_half;
  const Zone& zone = present.zone;
  if (time.days_ahead == 1 && time.names_time_of_day() && zone.clock(present.now) < kStillLastNight &&
      zone.clock(moment.at) < 12h)
    return Gap::which_day;
  // "Friday the 14th" names no day when the 14th is a Thursday.
  if (time.weekday && (time.day || time.days_ahead) && !time.shift && !time.delay &&
      weekday_of(zone.day(moment.at)) != *time.weekday)
    return Gap::which_day;
  return std::nullopt;
}

/// All that follows the cue, and failing that whatever else the segment says.
std::string request_text(const Text& message, std::string_view text, const Segment& segment, std::vector<Span> cut) {
  Span task{segment.cue.end, segment.span.end};
  // A question in a sentence of its own is for the agent to answer now.
  if (const auto question = phrase("request.last_question").find(task.of(text)))
    task.end = task.begin + question->span.begin;
  std::string words = words_from(message, task, cut);
  // What comes before the cue is needed if it holds a link, or the event that a lead time counts from.
  const Span start{segment.span.begin, segment.cue.begin};
  const bool has_link = phrase("guard.link").in(message.source(start));
  const bool needs_start = has_link || (segment.times.size() > 1 && segment.times.back().shift &&
                                        segment.times.front().span.end <= start.end);
  if (says_something(fold(words)) && !phrase("request.points_back").is(fold(words)) && !has_link)
    return needs_start ? words + " (" + words_from(message, start, cut) + ")" : words;
  if (std::string alarm = name_of_alarm(message, segment.cue); !alarm.empty() && !needs_start) return alarm;
  cut.push_back(segment.cue);
  const std::string all = words_from(message, {segment.span.begin, task.end}, cut);
  return says_something(fold(all)) ? all : "";
}

/// Reads when a segment asks to be reminded. `earlier` is the time of the request before it, whose day may carry on.
void read_time(const Text& message, std::string_view text, const Segment& segment, const Present& present,
               std::optional<TimePhrase>& earlier, Request& request, std::vector<Span>& cut) {
  TimePhrase time = segment.times[asked_time(text, segment)];
  cut.push_back(time.span);
  take_correction(text, segment, time, cut);
  request.time_words = message.source(time.span);
  request.repeats = time.repeats;
  if (earlier && !time.names_day() && !time.delay && !time.shift) {
    earlier->clock.reset();
    earlier->part.reset();
    earlier->delay.reset();
    earlier->shift.reset();
    time.complete_with(*earlier);
  }
  prefer_morning(segment.span.of(text), time, present);
  const Placed placed = place_request(text, segment, time, cut, present);
  request.when = placed.moment.and_then([&](Moment found) -> Result<std::optional<Moment>> {
    if (found.at < present.now) return invalid("that time has already passed");
    return found;
  });
  request.left = placed.gap ? Leftover{*placed.gap, time.span} : unaccounted(text, segment, time, placed.used);
  if (!request.left && placed.moment) {
    if (const auto gap = open_question(text, time, *placed.moment, present)) request.left = {*gap, time.span};
  }
  earlier = time;
}

}  // namespace

std::string mask_links(std::string text) {
  for (const auto& link : phrase("guard.link").find_all(text))
    std::fill_n(text.begin() + static_cast<std::ptrdiff_t>(link.span.begin), link.span.end - link.span.begin, 'x');
  return text;
}

std::string words_from(const Text& message, Span span, std::vector<Span> cut) {
  const std::string& folded = message.folded();
  std::sort(cut.begin(), cut.end(), [](Span a, Span b) { return a.begin < b.begin; });
  std::string words;
  for (const Span gap : cut) {
    if (!gap.overlaps(span)) continue;
    // "On" belongs to the time in "on Friday", and to the task in "turn the oven on at 5".
    const bool dated = phrase("request.takes_on").in(gap.of(folded));
    const auto lead =
        phrase(dated ? "request.date_lead" : "request.time_lead").find(Span{span.begin, gap.begin}.of(folded));
    words += message.source({span.begin, lead ? span.begin + lead->span.begin : gap.begin});
    span.begin = std::min(gap.end, span.end);
  }
  const Text whole(reminder_text(words.append(message.source(span))));
  const std::string masked = mask_links(whole.folded());
  Span kept = whole.all();
  if (const auto tail = phrase("request.loose_end").find(masked)) kept.end = tail->span.begin;
  if (const auto head = phrase("request.loose_start").find(kept.of(masked))) kept.begin = head->span.end;
  return replace_all(std::string(trim(whole.source(kept))), " ,", ",");
}

bool surely_asks(std::string_view text, const Segment& segment) {
  const auto words = segment.span.of(text);
  const Span cue{segment.cue.begin - segment.span.begin, segment.cue.end - segment.span.begin};
  // Inside quotation marks the words are somebody else's.
  const auto before = text.substr(0, segment.cue.begin);
  if (std::count(before.begin(), before.end(), '"') % 2 == 1) return false;
  if (phrase("request.noun_cue").is(cue.of(words)) && says_something(words.substr(0, cue.begin)) &&
      !phrase("request.opens_noun").in(words.substr(0, cue.begin)))
    return false;
  const auto denials = phrase("request.not_one").find_all(words);
  if (std::any_of(denials.begin(), denials.end(), [&](const Match& denial) { return denial.span.overlaps(cue); }))
    return false;
  return phrase("request.sure_cue").in(cue.of(words)) || phrase("request.task_after_time").in(words.substr(cue.end));
}

std::string name_of_alarm(const Text& message, Span cue) {
  const auto kind = value_in("request.alarm", cue.of(message.folded()));
  return kind ? say(detect_language(message.original(), Language::en), "matter." + *kind) : "";
}

std::string reminder_text(std::string_view words) {
  const std::string safe = redact(words);
  Strings lines;
  for (const auto line : lines_of(safe)) lines.push_back(one_line(line));
  std::erase(lines, "");
  return join(lines, "\n");
}

std::string matter_from(const Text& message, Span span, std::vector<Span> cut) {
  return shorten(one_line(words_from(message, span, std::move(cut))), kLongestMatter);
}

std::vector<Request> read_requests(const Text& message, const Present& present) {
  const std::string text = mask_links(own_words(message.folded()));
  if (phrase("request.cue").find_all(text).size() > kMostRequests) {
    return {
        {.when = fail(Code::too_large, "a message may make at most " + std::to_string(kMostRequests) + " requests")}};
  }
  std::vector<Request> requests;
  std::optional<TimePhrase> earlier;
  std::optional<Leftover> left;
  size_t read_to = 0;
  for (const Segment& segment : split_requests(text)) {
    if (says_something(Span{read_to, segment.span.begin}.of(text))) left = {Gap::length, {}};
    read_to = segment.span.end;
    const bool sure = segment.cue.empty() ? !requests.empty() : surely_asks(text, segment);
    if (!sure && (requests.empty() || !segment.times.empty())) left = {Gap::unsure, segment.span};
    if (!requests.empty() && phrase("request.not_one").in(segment.span.of(text)) && !sure) continue;
    Request request;
    std::vector<Span> cut;
    if (segment.times.empty()) {
      request.left = {Gap::no_time, segment.span};
    } else {
      read_time(message, text, segment, present, earlier, request, cut);
    }
    request.full_text = request_text(message, text, segment, cut);
    Request* last = requests.empty() ? nullptr : &requests.back();
    // "…, don't let me forget" repeats a request, and "remind me at 3" may only give the first its time.
    if (last && request.full_text.empty() && (segment.times.empty() || last->time_words.empty())) {
      request.full_text = last->full_text;
      if (!segment.times.empty()) *last = std::move(request);
    } else if (last && last->full_text.empty() && segment.times.empty()) {
      last->full_text = request.full_text;
    } else {
      if (last && request.full_text.empty()) request.full_text = last->full_text;
      if (last && last->full_text.empty()) last->full_text = request.full_text;
      requests.push_back(std::move(request));
    }
  }
  if (read_to < text.size()) left = {Gap::length, {}};
  if (!left || (left->gap == Gap::unsure && phrase("request.cue").in(text))) {
    if (const auto unread = unread_schedule(Span{0, read_to}.of(text))) left = unread;
  }
  for (Request& request : requests) {
    request.matter = shorten(one_line(request.full_text), kLongestMatter);
    if (count_characters(request.full_text) > kLongestReminder) request.left = {Gap::length, {}};
    if (left) request.left = left;
  }
  return requests;
}

}  // namespace kith::followup
