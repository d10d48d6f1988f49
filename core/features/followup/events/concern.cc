#include "core/features/followup/events/concern.h"

#include "core/base/utf8.h"
#include "core/features/followup/rules/features.h"
#include "core/features/followup/rules/request.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/language/terms.h"
#include "core/person/hard_news.h"
#include "core/person/spoken_clauses.h"

namespace kith::followup {
namespace {

constexpr size_t kLongestWords = 500;
constexpr size_t kLongestConcern = 90;
constexpr size_t kClausesWeighed = 60;
constexpr Hours kAfterEvent{3};
constexpr Hours kAfterTrouble{12};
constexpr Hours kAfterEmergency{3};
constexpr Hours kAfterLoss{24};
constexpr Hours kAfterState{6};
constexpr Hours kAfterUndated{72};
constexpr Minutes kEveningCheck = 19h;
constexpr Minutes kLatestCheck = 22h;
constexpr Minutes kMorningCheck = 9h + 30min;
constexpr Days kStateEpisode{14};

/// The clause that names the matter, with a neighbour if it is too short to stand alone.
Span telling_clause(std::string_view text, Kind kind) {
  auto spans = spoken_clauses(text);
  if (spans.empty()) return {};
  spans.resize(std::min(spans.size(), kClausesWeighed));
  const auto weight = [&](Span span) {
    const std::string_view clause = span.of(text);
    if (kind == Kind::parked_topic) return terms(phrase("cue.defer").replace(std::string(clause), " ")).size();
    const bool names_it = phrase(kind == Kind::sensitive_event ? "concern.topic" : "concern.state").in(clause);
    const bool plainly = kind == Kind::sensitive_event
                             ? phrase("plain.occasion").in(clause) || phrase("plain.trouble").in(clause)
                             : phrase("plain.state").in(clause);
    return (plainly ? 200 : 0) + (names_it ? 100 : 0) + std::min<size_t>(terms(clause).size(), 3);
  };
  const auto best = std::max_element(spans.begin(), spans.end(), [&](Span a, Span b) { return weight(a) < weight(b); });
  if (tokens(best->of(text)).size() > 2 || spans.size() == 1) return *best;
  return best == spans.begin() ? Span{best->begin, (best + 1)->end} : Span{(best - 1)->begin, best->end};
}

/// Sets when the event is, and returns the time words that will be stale by the check-in.
std::vector<Span> place_event(const PersonContext& person, const Text& message, Span clause, Item& item) {
  std::vector<Span> stale;
  const std::string_view text = std::string_view(message.folded()).substr(0, clause.end + 600);
  const bool over = phrase("concern.over").in(clause.of(text)) && !phrase("concern.ahead").in(clause.of(text));
  std::optional<TimePhrase> earlier_day;
  for (TimePhrase time : find_times(text)) {
    const bool inside = time.span.overlaps(clause);
    // In "I'm off on Wednesday, her operation is in the morning", the day comes from the clause before.
    if (inside && earlier_day && !time.names_day() && !time.delay) time.complete_with(*earlier_day);
    if (time.names_day() && !time.past && !time.repeats) earlier_day = time;
    if (inside && !time.repeats) stale.push_back(time.span);
    if (inside && item.time_words.empty()) item.time_words = message.source(time.span);
    if (time.past || time.repeats || (inside && over && !(time.days_ahead > 0)) || (item.event_at && !inside)) continue;
    if (!inside && over && !phrase("concern.ahead").in(text.substr(clause.end))) continue;
    auto moment = resolve_time(time, person.present());
    if (!moment || (moment->at < person.now && time.days_ahead != 0)) continue;
    // An event "this morning" stays on today's morning even when that has already passed.
    if (time.days_ahead == 0 && time.part == DayPart::morning && !time.clock)
      moment->at = person.zone().instant(person.today() + 9h);
    item.event_at = moment->at;
    item.precision = moment->precision;
    item.time_words = message.source(time.span);
  }
  return stale;
}

Instant after_event(const PersonContext& person, const Item& item) {
  const Zone& zone = person.zone();
  const LocalDay day = zone.day(*item.event_at);
  const Minutes clock = zone.clock(*item.event_at);
  switch (item.precision) {
    case Precision::exact: return *item.event_at + kAfterEvent;
    case Precision::part_of_day:
      if (clock >= 17h) return zone.instant(day + Days(1) + kMorningCheck);
      return zone.instant(day + (clock < 12h ? Minutes(14h) : kEveningCheck));
    case Precision::day: return zone.instant(day + kEveningCheck);
    case Precision::vague: break;
  }
  // An event "next week" is taken to be over on that week's Friday.
  return zone.instant(day + Days(std::max(0, 5 - weekday_of(day))) + kEveningCheck);
}

Seconds undated_wait(const Item& item) {
  if (item.kind != Kind::sensitive_event) return kAfterState;
  const std::string words = fold(item.words);
  if (item.shape == Shape::loss) return kAfterLoss;
  const auto hard_news = find_hard_news(Text(item.words));
  if (phrase("concern.urgent").in(words) || (hard_news && hard_news->kind == HardNewsKind::emergency))
    return kAfterEmergency;
  // A model gives the day of an occasion that has just taken place, so one that it leaves undated lies ahead.
  const bool ahead = (!item.by_rules && !item.event_name.empty()) || phrase("concern.ahead").in(words);
  return item.shape == Shape::occasion && ahead ? kAfterUndated : kAfterTrouble;
}

/// "Dad's got his hip op on Monday" gives "your dad's hip op". It is empty where the words give no sure name.
std::string natural_name(const Text& message, Span clause, const std::optional<HardNews>& hard_news, const Item& item) {
  if (hard_news) {
    const bool of_someone = hard_news->kind == HardNewsKind::death || hard_news->kind == HardNewsKind::emergency;
    if (of_someone && hard_news->who.empty()) return {};
    return say(item.language, "event.name." + name(hard_news->kind), {{"who", hard_news->who}});
  }
  const std::string_view text = std::string_view(message.folded()).substr(0, clause.end);
  const auto occasion =
      item.shape == Shape::occasion ? phrase("event.occasion_name").find(text, clause.begin) : std::nullopt;
  if (!occasion) return {};
  const std::string_view what = message.source(occasion->where("name"));
  const std::string_view before = Span{clause.begin, occasion->span.begin}.of(text);
  if (const auto owner = phrase("event.owner").find(text.substr(0, occasion->span.begin), clause.begin))
    return say(item.language, "event.name.theirs",
               {{"who", written_word(message, owner->where("who"))}, {"what", what}});
  const bool own = item.who.empty() && !phrase("event.not_own").in(before);
  return say(item.language, own ? "event.name.own" : "event.name.unowned", {{"what", what}});
}

}  // namespace

Item draft_item(const PersonContext& person, Kind kind, std::string_view words) {
  return {.kind = kind,
          .language = person.presence.language,
          .words = shorten(one_line(redact(words)), kLongestWords),
          .created_at = person.now,
          .touched_at = person.now,
          .touched_turn = person.presence.turn,
          .created_turn = person.presence.turn};
}

Item read_concern(const PersonContext& person, Kind kind, const Text& message) {
  Item item = draft_item(person, kind, message.original());
  const std::string text = own_words(message.folded());
  const auto hard_news = kind == Kind::sensitive_event ? find_hard_news(message) : std::nullopt;
  const Span clause = hard_news ? hard_news->clause : telling_clause(text, kind);
  item.state = value_in("concern.state", text).value_or("");
  std::vector<Span> stale;
  if (kind == Kind::sensitive_event) {
    stale = place_event(person, message, clause, item);
    item.topic = value_in("concern.topic", clause.of(text)).value_or("");
    item.who = value_in("concern.who", text.substr(0, clause.end)).value_or("");
    const bool ahead = item.event_at > person.now && person.zone().day(*item.event_at) > person.today();
    const bool planned = ahead || phrase("concern.occasion").in(clause.of(text));
    item.shape = item.topic == "loss" ? Shape::loss : planned ? Shape::occasion : Shape::trouble;
    if (hard_news && !ahead) item.shape = hard_news->kind == HardNewsKind::death ? Shape::loss : Shape::trouble;
    if (item.shape != Shape::occasion && !ahead) item.event_at.reset();
    item.event_name = natural_name(message, clause, hard_news, item);
  }
  item.matter = shorten(matter_from(message, clause, stale), kLongestConcern);
  if (item.matter.empty()) item.matter = shorten(item.words, kLongestConcern);
  return item;
}

Instant check_in_time(const PersonContext& person, const Item& item) {
  Instant at =
      item.event_at ? std::max(after_event(person, item), person.now + kAfterEvent) : person.now + undated_wait(item);
  if (item.precision == Precision::exact && item.event_at > person.now) at = after_event(person, item);
  const Instant waking = person.settings.next_waking(at).value_or(at);
  // A check-in that would fall in the night is sent a while after the user wakes, and not in their first waking minute.
  const Minutes clock = person.zone().clock(waking);
  if (waking == at || clock >= kLatestCheck) return waking;
  const Instant eased = waking + std::clamp<Minutes>(kMorningCheck - clock, 30min, 150min);
  return person.settings.next_waking(eased).value_or(eased);
}

bool same_matter(const PersonContext& person, const Item& known, const Item& news) {
  if (known.kind != news.kind) return false;
  if (known.kind == Kind::watchful_state) return news.created_at < known.created_at + kStateEpisode;
  const size_t shared = shared_terms(known.terms(), news.terms());
  if (known.kind != Kind::sensitive_event) return shared > 0;
  if (known.event_at && news.event_at && person.zone().day(*known.event_at) != person.zone().day(*news.event_at))
    return false;
  const bool just_said = person.presence.turn - known.touched_turn <= 2 && person.now < known.touched_at + 2h;
  const bool pronoun = news.who.empty() && phrase("concern.pronoun").in(fold(news.words));
  if (known.who != news.who &&
      !(news.who.empty() && (pronoun || (shared > 0 && !phrase("concern.mine").in(fold(news.matter)))))) {
    return false;
  }
  if (!known.topic.empty() && !news.topic.empty()) return known.topic == news.topic && (shared > 0 || just_said);
  return shared > 0 || (just_said && pronoun);
}

}  // namespace kith::followup
