#include "core/features/companion/greetings.h"

#include "core/features/companion/greeting_prompt.h"
#include "core/features/companion/own_lines.h"
#include "core/language/phrases.h"
#include "core/outreach/compose.h"
#include "core/outreach/holds.h"
#include "core/outreach/outbox.h"
#include "core/runtime/message_sources.h"

namespace kith::companion {
namespace {

constexpr std::string_view kSubjectPrefix = "greeting:";
constexpr Minutes kAfterthoughtDelay{5};
constexpr Minutes kAfterthoughtFreshFor{40};
constexpr Days kBetweenAfterthoughts{5};
constexpr size_t kConversationTopicsKept = 12;

/// A waking day, and the subjects that have been sent or given up on it.
constexpr store::Document<std::pair<LocalDay, Strings>> kSpent{"companion.spent"};
/// Earlier versions wrote greetings days ahead and kept them here. It is only ever erased.
constexpr store::Document<Json> kFormerPool{"companion.pool"};

std::string subject_of(GreetingSlot slot) {
  return std::string(kSubjectPrefix) + name(slot.type) + ":" + std::to_string(slot.number);
}

std::optional<GreetingSlot> slot_of(std::string_view subject) {
  const auto parts = split(subject, ':');
  const auto type = subject.starts_with(kSubjectPrefix) ? find_named<Greeting>(parts.at(1)) : std::nullopt;
  if (!type) return std::nullopt;
  return GreetingSlot{*type, static_cast<int>(parse_number(parts.back()).value_or(0))};
}

std::vector<std::pair<std::string, Instant>> proposed_greetings(const PersonContext& person) {
  return outreach::subjects_ahead(person, std::string(kSubjectPrefix));
}

Strings spent_subjects(const PersonContext& person) {
  const auto [day, subjects] = person.load(kSpent);
  return day == waking_day(person) ? subjects : Strings();
}

void propose_day(Companion& companion) {
  PersonContext& person = companion.person;
  Strings unplanned;
  for (const auto& ahead : proposed_greetings(person)) unplanned.push_back(ahead.first);
  if (has(companion.greetings, Greeting::random))
    std::erase(unplanned, subject_of({Greeting::random, GreetingSlot::kAfterthought}));
  const Strings spent = spent_subjects(person);
  for (const Planned& planned : companion.enabled ? plan_day(companion) : std::vector<Planned>()) {
    const std::string subject = subject_of({planned.type, planned.number});
    const bool waiting = has(unplanned, subject) && person.now <= planned.stale_at;
    if (has(spent, subject) || (planned.at <= person.now && !waiting)) continue;
    std::erase(unplanned, subject);
    outreach::propose(person, {subject, outreach::Purpose::greeting, planned.at, planned.stale_at});
  }
  for (const auto& subject : unplanned) outreach::withdraw(person, subject);
}

/// Whether the day's limits leave room for a greeting after those in `sent`. The plan keeps to them too, but an
/// afterthought, travel or a new schedule can add to a day. One place is kept for the good-night.
bool has_room(const Companion& companion, Greeting type, const Strings& sent) {
  const PersonContext& person = companion.person;
  const auto proposed = proposed_greetings(person);
  const bool keeps_place =
      type != Greeting::evening && std::any_of(proposed.begin(), proposed.end(), [&](const auto& each) {
        return each.first == subject_of({Greeting::evening}) && person.zone().day(each.second) == person.today();
      });
  const auto of_type = static_cast<size_t>(std::count(sent.begin(), sent.end(), name(type)));
  return companion.enabled && has(companion.greetings, type) &&
         std::ssize(sent) + (keeps_place ? 1 : 0) < companion.daily_limit() &&
         of_type < (type == Greeting::random ? kMostRandomADay : 1);
}

std::optional<outreach::Draft> draft_greeting(const Companion& companion, GreetingSlot slot) {
  const PersonContext& person = companion.person;
  if (!has_room(companion, slot.type, greetings_sent(person))) return std::nullopt;
  const GreetingLog log = current_log(companion.tx);
  const auto idea = choose_idea(companion, log, slot, person.now);
  const auto own = idea ? own_greeting(companion, log, slot, *idea) : std::nullopt;
  if (!own) return std::nullopt;
  outreach::Draft draft{.kind = name(slot.type), .language = companion.language(), .builtin = *own};
  if (idea->event) draft.matter = idea->event->name;
  // A model would add nothing to a single word or emoji.
  if (idea->theme != Theme::light) draft.brief = greeting_task(companion, log, slot, *idea);
  draft.search_words = join(recent_topics(companion), " ");
  if (!idea->event && !idea->occasion) {
    const std::string moment = greeting_moment(person, slot.type);
    draft.salutation = moment == "morning" ? person.say("companion.frame.morning", {{"text", ""}}) : "";
  }
  return draft;
}

class GreetingMessages final : public MessageSource {
 public:
  std::optional<outreach::Draft> draft(Transaction& tx, const outreach::Proposal& proposal) override {
    const auto slot = slot_of(proposal.subject);
    return slot ? draft_greeting(companion_of(tx), *slot) : std::nullopt;
  }

  void settled(Transaction& tx, const outreach::Proposal& proposal, bool sent) override {
    PersonContext& person = tx.person;
    const auto slot = slot_of(proposal.subject);
    if (slot) {
      Strings spent = spent_subjects(person);
      spent.push_back(proposal.subject);
      person.save(kSpent, {waking_day(person), spent});
    }
    if (!sent || proposal.purpose < outreach::Purpose::check_in || !companion_of(tx).enabled) return;
    Companion& companion = companion_of(tx);
    GreetingLog log = current_log(tx);
    if (const auto idea = slot ? choose_idea(companion, log, *slot, person.now) : std::nullopt)
      record_idea(companion, log, *idea);
    if (!slot) {
      // A check-in counts as the day's consolation, and the next one on its event is not the first question about it.
      if (outreach::needs_gentleness(person)) log.consoled_on = waking_day(person);
      std::erase_if(log.events, [&](const KnownEvent& each) { return each.id == proposal.subject; });
    }
    person.save(kGreetingLog, log);
    companion.save();
  }

  /// A greeting that could not be delivered is not sent again, because its time of day has passed.
  void returned(Transaction& /*tx*/, const outreach::Proposal& /*proposal*/) override {}

  std::optional<SubjectLabel> label(Transaction& tx, std::string_view subject) override {
    const auto slot = slot_of(subject);
    return slot ? std::optional(SubjectLabel{tx.person.say("page.kind." + name(slot->type))}) : std::nullopt;
  }
};

/// Plans each person's greetings as their day begins.
class DailyPlanning final : public BackgroundWork {
 public:
  std::optional<Instant> next_due(store::Database& db) override {
    return db.value<Instant>("SELECT min(at) FROM companion_watch");
  }

  void run(Runtime& runtime) override {
    Strings people;
    runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
      people = db.column<std::string>("SELECT person FROM companion_watch WHERE at <= ?", now);
    });
    for (const auto& person_id : people) runtime.transact(person_id, [](Transaction& tx) { replan(companion_of(tx)); });
  }
};

/// Puts the first question after an event into the persona's own words.
void voice_check_in(Transaction& tx, const CheckInDrafted& drafted) {
  const Companion& companion = companion_of(tx);
  if (!companion.enabled || drafted.draft.gentle || drafted.draft.language != companion.language()) return;
  for (const KnownEvent& event : tx.person.load(kGreetingLog).events) {
    // Once the user has written after the event, there may be news that only the follow-up's own wording knows of.
    if (event.id != drafted.proposal.subject || event.at > tx.person.now || tx.person.presence.spoke_at > event.at)
      continue;
    if (auto line = own_check_in(companion, event)) drafted.draft.builtin = std::move(*line);
  }
}

}  // namespace

void register_greetings(Registry& registry) {
  registry.message_sources.push_back(std::make_shared<GreetingMessages>());
  registry.background_work.emplace_back("companion upkeep", std::make_shared<DailyPlanning>());
  registry.subscribe<CheckInDrafted>(voice_check_in);
  registry.subscribe<TurnsRead>([](Transaction& tx, const TurnsRead& /*event*/) {
    if (!companion_of(tx).enabled) return;
    tx.person.save(kGreetingLog, current_log(tx));
    replan(companion_of(tx));
  });
  registry.subscribe<SubjectForgotten>([](Transaction& tx, const SubjectForgotten& event) {
    auto log = tx.person.find(kGreetingLog);
    if (!log) return;
    std::erase_if(log->events, [&](const KnownEvent& each) { return event.mentions(each.name); });
    tx.person.save(kGreetingLog, *log);
  });
}

void replan(Companion& companion) {
  PersonContext& person = companion.person;
  companion.save();
  person.erase(kFormerPool);
  propose_day(companion);
  if (!companion.enabled || companion.greetings.empty()) {
    person.db.run("DELETE FROM companion_watch WHERE person = ?", person.id);
    return;
  }
  person.db.run("INSERT OR REPLACE INTO companion_watch VALUES (?, ?)", person.id, next_planning(person));
}

void withdraw_greetings(PersonContext& person) {
  for (const auto& ahead : proposed_greetings(person)) outreach::withdraw(person, ahead.first);
}

void follow_for_greetings(Companion& companion, const UserMessage& message) {
  PersonContext& person = companion.person;
  GreetingLog log = current_log(companion.tx);
  const auto spoke_at = person.presence.spoke_at;
  Strings& topics = log.conversation_topics;
  const bool light = message.outcome.gravity == Gravity::light && !is_low(read_mood(message.text.folded())) &&
                     !phrase("companion.parting").in(message.text.folded());
  if (!light || !spoke_at || person.now > *spoke_at + person.settings.conversation_gap) topics.clear();
  for (auto& topic : light ? values_in("companion.interest", message.text.folded()) : Strings()) {
    if (!phrase("companion.weighty_topic").is(topic) && topics.size() < kConversationTopicsKept)
      topics.push_back(std::move(topic));
  }
  // One mention may be a passing word, so only a topic that came up twice was really talked about.
  const auto talked = std::find_if(topics.begin(), topics.end(), [&](const auto& topic) {
    return std::count(topics.begin(), topics.end(), topic) > 1;
  });
  const bool rested = !log.afterthought_on || person.today() - *log.afterthought_on >= kBetweenAfterthoughts;
  const std::string subject = subject_of({Greeting::random, GreetingSlot::kAfterthought});
  if (talked != topics.end() && rested && has(companion.greetings, Greeting::random)) {
    log.afterthought_topic = *talked;
    const Instant due = person.now + person.settings.conversation_gap + kAfterthoughtDelay;
    outreach::propose(person, {subject, outreach::Purpose::greeting, due, due + kAfterthoughtFreshFor});
  } else if (!std::exchange(log.afterthought_topic, "").empty()) {
    outreach::withdraw(person, subject);
  }
  person.save(kGreetingLog, log);
}

Strings greetings_sent(const PersonContext& person) {
  return outreach::kinds_sent_today(person, outreach::Purpose::greeting);
}

std::vector<std::pair<Greeting, Instant>> greetings_ahead(const Companion& companion) {
  const PersonContext& person = companion.person;
  std::vector<std::pair<Greeting, Instant>> ahead;
  Strings sent = greetings_sent(person);
  GreetingLog log = current_log(companion.tx);
  for (const auto& [subject, weighed_at] : proposed_greetings(person)) {
    const GreetingSlot slot = *slot_of(subject);
    const auto proposals = outreach::read_proposals(person.db.query(
        std::string(outreach::kProposalColumns) + "WHERE person = ? AND subject = ?", person.id, subject));
    const PersonContext then(person.db, person.folders, person.id, std::max(weighed_at, person.now), person.host_zone,
                             0);
    const auto hold = outreach::find_hold(then, proposals.at(0));
    if (hold && !hold->until) continue;
    const Instant at = hold ? *hold->until : weighed_at;
    if (person.zone().day(at) != person.today()) sent.clear();
    const auto idea = has_room(companion, slot.type, sent) ? choose_idea(companion, log, slot, at) : std::nullopt;
    if (!idea) continue;
    ahead.emplace_back(slot.type, at);
    sent.push_back(name(slot.type));
    log.consoled_on = log.hello_on = waking_day(person);
    std::erase_if(log.events, [&](const KnownEvent& each) { return idea->event && idea->event->id == each.id; });
  }
  return ahead;
}

std::optional<Instant> planning_time(const PersonContext& person) {
  return person.db.value<Instant>("SELECT at FROM companion_watch WHERE person = ?", person.id);
}

}  // namespace kith::companion
