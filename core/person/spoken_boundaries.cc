#include "core/person/spoken_boundaries.h"

#include "core/language/numerals.h"
#include "core/language/own_words.h"
#include "core/language/phrases.h"
#include "core/person/spoken_clauses.h"
#include "core/person/subject.h"

namespace kith {
namespace {

/// People state a boundary in few words, so a longer message is left to the reading.
constexpr size_t kLongestBoundaryMessage = 600;
constexpr Days kUsualPause{3};
/// "I don't want to talk about it" is meant for now and not for ever, so the boundary lasts this long.
constexpr Days kNotNowLasts{7};

/// One clause of the message, without the polite words around it.
struct BoundaryClause {
  const Text& message;
  Span span;

  std::string_view text() const { return span.of(message.folded()); }
  bool is(const char* section) const { return phrase(section).is(text()); }
  /// The match of the first line of the section that is the whole clause.
  std::optional<Match> match(const char* section) const {
    if (!is(section)) return std::nullopt;
    for (const Pattern& rule : rules(section)) {
      if (rule.is(text())) return rule.find(text());
    }
    return std::nullopt;
  }
  /// A part of the clause, as the user wrote it.
  std::string written(Span part) const {
    return std::string(message.source({span.begin + part.begin, span.begin + part.end}));
  }
};

Span without_courtesies(std::string_view text, Span span) {
  if (const auto opening = phrase("boundary.opening").find(span.of(text))) span.begin += opening->span.end;
  if (const auto closing = phrase("boundary.closing").find(span.of(text))) span.end = span.begin + closing->span.begin;
  return span;
}

/// When a pause ends, by the words of its clause or else of the whole message. Nothing if they name a time that the
/// rules cannot place.
std::optional<Instant> end_of_pause(const PersonContext& person, std::string_view clause, std::string_view text) {
  const auto period = phrase("boundary.period").find(phrase("boundary.period").in(clause) ? clause : text);
  // "Not before ten at weekends" is a rule about hours, and no pause.
  if (!find_times(phrase("boundary.period").replace(std::string(clause), " ")).empty()) return std::nullopt;
  if (!period) return person.now + kUsualPause;
  if (period->has("today")) return person.zone().instant(person.today() + Days(1) + 6h);
  if (period->has("week")) return person.zone().instant(person.today() + Days(8 - weekday_of(person.today())) + 6h);
  if (period->has("length")) {
    const auto length = read_length((*period)["length"]);
    return length ? std::optional(person.now + length->roughly()) : std::nullopt;
  }
  const auto times = find_times((*period)["until"]);
  if (times.size() != 1) return std::nullopt;
  const auto moment = resolve_time(times[0], person.present());
  return moment && moment->at > person.now ? std::optional(moment->at) : std::nullopt;
}

std::optional<Boundary> read_rate(const BoundaryClause& clause) {
  const auto rate = clause.match("boundary.rate");
  if (!rate) return std::nullopt;
  const std::string count((*rate)["count"]);
  const auto messages = read_number(value_of("boundary.count", count).value_or(count));
  if (!messages || *messages < 1) return std::nullopt;
  return Boundary{
      .kind = BoundaryKind::fewer, .messages = static_cast<int>(*messages), .days = rate->has("week") ? 7 : 1};
}

/// `text` is the whole message, which has to bear out a clause such as "once a day" or "give me a few days".
std::vector<Boundary> boundaries_in(const PersonContext& person, const BoundaryClause& clause, std::string_view text) {
  const bool alone = tokens(text).size() <= tokens(clause.text()).size() + 1;
  const bool of_messages = phrase("boundary.of_messages").in(text);
  if (const auto rate = of_messages ? read_rate(clause) : std::nullopt) return {*rate};
  if (clause.is("boundary.fewer") || (clause.is("boundary.fewer.bare") && (alone || of_messages)))
    return {{.kind = BoundaryKind::fewer, .messages = 0}};
  if (clause.is("boundary.work") || (clause.is("boundary.work.bare") && of_messages))
    return {{.kind = BoundaryKind::hours, .from = 9h, .to = 18h, .weekdays = {1, 2, 3, 4, 5}}};
  if (clause.is("boundary.daytime")) return {{.kind = BoundaryKind::hours, .from = 8h, .to = 18h}};
  if (clause.is("boundary.kind")) {
    std::vector<Boundary> found;
    for (auto& kind : values_in("boundary.kinds", clause.text()))
      found.push_back({.kind = BoundaryKind::message_kind, .message_kind = std::move(kind)});
    return found;
  }
  if (clause.is("boundary.pause") || (clause.is("boundary.pause.bare") && phrase("boundary.withdrawing").in(text))) {
    const auto until = end_of_pause(person, clause.text(), text);
    if (until) return {{.kind = BoundaryKind::pause, .until = until}};
  }
  if (clause.is("boundary.not_now")) return {{.kind = BoundaryKind::subject, .until = person.now + kNotNowLasts}};
  if (const auto ban = clause.match("boundary.subject")) {
    if (phrase("boundary.pronoun").is((*ban)["subject"])) return {{.kind = BoundaryKind::subject}};
    const std::string subject = clause.written(ban->where("subject"));
    if (!phrase("boundary.not_a_subject").in((*ban)["subject"]) && speaks_of(subject, {subject}))
      return {{.kind = BoundaryKind::subject, .subject = {subject}}};
  }
  return {};
}

bool lifts(const BoundaryClause& clause, const Boundary& boundary, size_t subjects_standing) {
  switch (boundary.kind) {
    case BoundaryKind::fewer: return clause.is("boundary.lift.usual");
    case BoundaryKind::pause: return clause.is("boundary.lift.usual") || clause.is("boundary.lift.pause");
    case BoundaryKind::hours: return clause.is("boundary.lift.hours");
    case BoundaryKind::message_kind:
      return clause.is("boundary.lift.kind") && has(values_in("boundary.kinds", clause.text()), boundary.message_kind);
    case BoundaryKind::subject: break;
  }
  const auto allowed = clause.match("boundary.lift.subject");
  if (!allowed) return false;
  const std::string_view subject = (*allowed)["subject"];
  return phrase("boundary.pronoun").is(subject) ? subjects_standing == 1 : speaks_of(subject, boundary.subject);
}

}  // namespace

SpokenBoundaries read_boundaries(const PersonContext& person, const Text& message) {
  SpokenBoundaries spoken;
  if (message.folded().size() > kLongestBoundaryMessage) return spoken;
  const std::string text = own_words(message.folded());
  if (phrase("boundary.reported").in(text)) return spoken;
  const auto standing = standing_boundaries(person);
  if (standing.empty() && !phrase("boundary.cue").in(text)) return spoken;
  const auto subjects = static_cast<size_t>(std::count_if(
      standing.begin(), standing.end(), [](const Boundary& each) { return each.kind == BoundaryKind::subject; }));

  for (const Span span : spoken_clauses(text)) {
    const BoundaryClause clause{message, without_courtesies(text, span)};
    // What was pasted or quoted is blank in `text`.
    if (clause.text() != clause.span.of(text)) continue;
    const size_t before = spoken.set.size() + spoken.lifted.size();
    for (Boundary& boundary : boundaries_in(person, clause, text)) spoken.set.push_back(std::move(boundary));
    std::copy_if(standing.begin(), standing.end(), std::back_inserter(spoken.lifted),
                 [&](const Boundary& boundary) { return lifts(clause, boundary, subjects); });
    if (spoken.set.size() + spoken.lifted.size() == before) spoken.rest.append(span.of(text)).append(", ");
  }
  // "Text me less, once a day at most" is one request, and so is "I need space, leave me alone".
  const bool has_rate = std::any_of(spoken.set.begin(), spoken.set.end(), [](const Boundary& each) {
    return each.kind == BoundaryKind::fewer && each.messages > 0;
  });
  if (has_rate) std::erase_if(spoken.set, [](const Boundary& each) { return each.messages == 0; });
  // The usual working hours are only a guess where the message gives hours of its own.
  const bool other_hours = phrase("boundary.own_hours").in(spoken.rest) &&
                           std::any_of(spoken.set.begin(), spoken.set.end(),
                                       [](const Boundary& each) { return each.kind == BoundaryKind::hours; });
  spoken.unclear = other_hours || (spoken.set.empty() && phrase("boundary.unclear").in(spoken.rest));
  return spoken;
}

}  // namespace kith
