#include "core/followup/request.h"

#include "core/base/utf8.h"
#include "core/followup/features.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/language/terms.h"

namespace kith::followup {
namespace {

constexpr size_t kLongestMatter = 300;
constexpr size_t kMostRequests = 100;
/// A request is read within this many bytes of its cue, however long the message is.
constexpr size_t kRequestReach = 1200;

/// A stretch of the message that asks for one thing.
struct Segment {
  Span span;
  /// "remind me"; empty in a segment that leans on the one before.
  Span cue;
  std::vector<TimePhrase> times;
};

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

/// One segment for each cue, parted at the last pause before the next one.
std::vector<Segment> split_by_cue(std::string_view text) {
  std::vector<Segment> segments;
  for (const auto& cue : phrase("request.cue").find_all(text)) {
    size_t begin = character_start(text, cue.span.begin - std::min(cue.span.begin, kRequestReach));
    if (!segments.empty()) {
      Segment& last = segments.back();
      const auto pauses = phrase("request.pause").find_all(Span{last.cue.end, cue.span.begin}.of(text));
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

/// Where "…at 3 to call Sam and at 5 to fetch the kids" turns to its second errand.
std::optional<Span> second_errand(std::string_view text, const Segment& segment) {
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
    const bool errand = leads && phrase("request.errand_start").in(after) &&
                        says_something(Span{segment.cue.end, pause.begin}.of(text));
    const bool joined = pauses.back().has("joint") && (first.clock || first.delay) && (second.clock || second.delay);
    if ((errand || joined) && !phrase("request.explains").in(Span{pause.end, segment.span.end}.of(text))) return pause;
  }
  return std::nullopt;
}

std::vector<Segment> split_requests(std::string_view text) {
  std::vector<Segment> segments;
  for (Segment segment : split_by_cue(text)) {
    while (const auto pause = second_errand(text, segment)) {
      const Span head{segment.span.begin, pause->begin};
      segments.push_back({head, segment.cue, times_within(text, head)});
      const Span rest{pause->end, segment.span.end};
      segment = {rest, {rest.begin, rest.begin}, times_within(text, rest)};
    }
    segments.push_back(std::move(segment));
  }
  return segments;
}

/// The time that belongs to the asking: the nearest to the cue, counting each pause as far.
size_t asked_time(std::string_view text, const Segment& segment) {
  const auto distance = [&](const TimePhrase& time) {
    const bool after = time.span.begin >= segment.cue.end;
    const auto between =
        (after ? Span{segment.cue.end, time.span.begin} : Span{time.span.end, segment.cue.begin}).of(text);
    const bool lead = time.shift && time.shift->roughly() < 0s;
    const bool vague = time.delay && phrase("time.vague").is(time.span.of(text));
    const bool gone = !after && phrase("request.time_of_other").in(text.substr(time.span.end));
    return tokens(between).size() + 8 * phrase("request.pause").find_all(between).size() + (lead ? 0 : 12) +
           (vague || gone ? 16 : 0);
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

/// Completes the asked time from the others: "remind me at 3 to call them tomorrow", "at 1, the talk is on Friday".
Result<Moment> place_request(std::string_view text, const Segment& segment, TimePhrase& time, std::vector<Span>& cut,
                             const Present& present) {
  std::optional<Moment> anchor;
  const bool about = phrase("request.about").in(Span{segment.cue.end, segment.span.end}.of(text));
  for (const auto& other : segment.times) {
    if (other.span.overlaps(time.span) || other.shift || time.delay) continue;
    const bool joined =
        !phrase("request.pause")
             .in(Span{std::min(time.span.end, other.span.end), std::max(time.span.begin, other.span.begin)}.of(text));
    if (time.shift && !time.names_day()) {
      if (!anchor) anchor = resolve_time(other, present).value_or(Moment{present.now});
    } else if (!time.names_day() && (other.names_day() || other.delay) && !other.repeats) {
      // The other time is an event's. Its day is meant too, unless it lies further off than one reminds for.
      TimePhrase dated = other;
      dated.clock = time.clock;
      dated.part = time.part || other.clock ? time.part : other.part;
      auto moment = resolve_time(dated, present);
      const bool meant = !phrase("request.purpose").in(text.substr(0, other.span.begin));
      if (moment && meant && (other.span.end <= time.span.begin || moment->at < present.now + 48h)) return moment;
    } else if (!time.clock && other.names_time_of_day() && !other.names_day() &&
               (joined || other.span.end + 1 >= segment.span.end) && !about && (!time.part || other.clock) &&
               !phrase("request.purpose").in(text.substr(0, other.span.begin))) {
      time.complete_with(other);
      cut.push_back(other.span);
    }
  }
  if (time.shift && !time.names_day() && !anchor && time.shift->roughly() < 0s)
    return invalid("the time that it comes before is not known");
  return resolve_time(time, present, anchor);
}

std::string request_matter(const Text& message, const Segment& segment, std::vector<Span> cut) {
  const std::string& text = message.folded();
  const std::string_view rest = Span{segment.cue.end, segment.span.end}.of(text);
  // The sentence that the cue opens, and failing that whatever else the segment says.
  for (const Span sentence : sentences(rest)) {
    std::string matter = matter_from(message, {segment.cue.end + sentence.begin, segment.cue.end + sentence.end}, cut);
    if (says_something(fold(matter)) && !phrase("request.points_back").is(fold(matter))) return matter;
    if (says_something(Span{segment.span.begin, segment.cue.begin}.of(text))) break;
  }
  cut.push_back(segment.cue);
  std::string matter = matter_from(message, segment.span, cut);
  return says_something(fold(matter)) ? matter : "";
}

}  // namespace

std::string matter_from(const Text& message, Span span, std::vector<Span> cut) {
  const std::string& folded = message.folded();
  std::sort(cut.begin(), cut.end(), [](Span a, Span b) { return a.begin < b.begin; });
  std::string words;
  for (const Span gap : cut) {
    if (!gap.overlaps(span)) continue;
    const auto lead = phrase("request.time_lead").find(Span{span.begin, gap.begin}.of(folded));
    words += message.source({span.begin, lead ? span.begin + lead->span.begin : gap.begin});
    span.begin = std::min(gap.end, span.end);
  }
  const Text whole(one_line(redact(words.append(message.source(span)))));
  Span kept = whole.all();
  if (const auto tail = phrase("request.loose_end").find(whole.folded())) kept.end = tail->span.begin;
  if (const auto head = phrase("request.loose_start").find(kept.of(whole.folded()))) kept.begin = head->span.end;
  return shorten(replace_all(std::string(trim(whole.source(kept))), " ,", ","), kLongestMatter);
}

std::vector<Request> read_requests(const Text& message, const Present& present) {
  const std::string text = own_words(message.folded());
  if (phrase("request.cue").find_all(text).size() > kMostRequests) {
    return {
        {.when = fail(Code::too_large, "a message may make at most " + std::to_string(kMostRequests) + " requests")}};
  }
  std::vector<Request> requests;
  std::optional<TimePhrase> earlier;
  for (const Segment& segment : split_requests(text)) {
    if (!requests.empty() && phrase("request.not_one").in(segment.span.of(text))) continue;
    Request request;
    std::vector<Span> cut;
    if (!segment.times.empty()) {
      TimePhrase time = segment.times[asked_time(text, segment)];
      cut.push_back(time.span);
      take_correction(text, segment, time, cut);
      request.time_words = message.source(time.span);
      request.repeats = time.repeats;
      if (earlier && !time.names_day() && !time.delay && !time.shift) {
        earlier->clock.reset();
        earlier->part.reset();
        earlier->delay.reset();
        time.complete_with(*earlier);
      }
      const auto moment = place_request(text, segment, time, cut, present);
      request.when = moment.and_then([&](Moment found) -> Result<std::optional<Moment>> {
        if (found.at < present.now) return invalid("that time has already passed");
        return found;
      });
      earlier = time;
    }
    request.matter = request_matter(message, segment, cut);
    Request* last = requests.empty() ? nullptr : &requests.back();
    // "…, don't let me forget" repeats a request, and "remind me at 3" may only give the first its time.
    if (last && request.matter.empty() && (segment.times.empty() || last->time_words.empty())) {
      request.matter = last->matter;
      if (!segment.times.empty()) *last = std::move(request);
    } else if (last && last->matter.empty() && segment.times.empty()) {
      last->matter = request.matter;
    } else {
      if (last && request.matter.empty()) request.matter = last->matter;
      requests.push_back(std::move(request));
    }
  }
  return requests;
}

}  // namespace kith::followup
