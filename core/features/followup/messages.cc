#include "core/features/followup/messages.h"

#include "core/language/phrases.h"

namespace kith::followup {
namespace {

std::string occasion_of(const Item& item) {
  if (item.origin == Origin::promise) return "promise";
  switch (item.kind) {
    case Kind::delegated_task: return item.origin == Origin::request ? "reminder" : "progress";
    case Kind::watchful_state: return item.sends > 0 ? "state_again" : "state";
    case Kind::parked_topic: return "topic";
    case Kind::sensitive_event: break;
  }
  return item.shape == Shape::occasion && !item.event_at ? "undated" : name(item.shape);
}

/// "I have a job interview" gives "job interview", which reads better than a quotation.
std::optional<std::string> own_occasion(const std::string& matter) {
  const Text text(matter);
  const auto match = phrase("concern.own_occasion").find(text.folded());
  return match ? std::optional<std::string>(text.source(match->where("name"))) : std::nullopt;
}

}  // namespace

std::string builtin_message(const PersonContext& person, const Item& item, const std::string& matter) {
  const std::string occasion = occasion_of(item);
  const auto seed = static_cast<uint64_t>(item.id + item.sends);
  const auto own = occasion == "occasion" ? own_occasion(matter) : std::nullopt;
  const std::string text = say_one(item.language, own ? "message.own_occasion" : "message." + occasion, seed,
                                   {{"matter", own.value_or(matter)}});
  // A playful tone suits an everyday task but not bad news, so a serious item gets the warm tone instead.
  const bool grave = item.kind == Kind::watchful_state || item.kind == Kind::sensitive_event;
  const Tone tone = grave && person.settings.tone == Tone::playful ? Tone::warm : person.settings.tone;
  return say(item.language, "message.tone." + name(tone), {{"text", text}});
}

std::string message_brief(const PersonContext& person, const Item& item) {
  const Language language = item.language;
  Strings lines{say(language, "brief." + occasion_of(item), {{"matter", quote(item.matter, 300)}}),
                say(language, "brief.said",
                    {{"ago", say_span(language, person.now - item.created_at)}, {"words", quote(item.words, 500)}})};
  if (!item.updates.empty())
    lines.push_back(say(language, "brief.news", {{"words", quote(join(item.updates, " / "), 400)}}));
  if (!item.promise.empty()) lines.push_back(say(language, "brief.promised", {{"words", quote(item.promise, 200)}}));
  if (item.event_at)
    lines.push_back(
        say(language, "brief.event_at", {{"when", say_time(language, person.zone(), *item.event_at, person.now)}}));
  return join(lines, "\n");
}

}  // namespace kith::followup
