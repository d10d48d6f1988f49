#include "core/features/companion/greetings.h"

#include "core/outreach/guard.h"
#include "core/outreach/outbox.h"

namespace kith::companion {
namespace {

constexpr std::string_view kSubjectPrefix = "greeting:";
constexpr store::Document<std::pair<LocalDay, Strings>> kSpent{"companion.spent"};
constexpr store::Document<Pool> kPool{"companion.pool"};

std::string subject_of(const Planned& planned) {
  return std::string(kSubjectPrefix) + name(planned.type) + ":" + std::to_string(planned.number);
}

std::optional<Greeting> type_of(std::string_view subject) {
  return subject.starts_with(kSubjectPrefix) ? find_named<Greeting>(split(subject, ':').at(1)) : std::nullopt;
}

Vetting vetting(const PersonContext& person) {
  return [&person](const std::string& text) {
    auto guarded = outreach::guard_message(text, person.settings.forbidden_emoji);
    return guarded.allow ? std::optional(std::move(guarded.text)) : std::nullopt;
  };
}

void set_watch(PersonContext& person, Instant at) {
  person.db.run("INSERT OR REPLACE INTO companion_watch VALUES (?, ?)", person.id, at);
}

/// The subjects that have had their turn in the waking day, sent or not.
Strings spent_subjects(const PersonContext& person) {
  const auto [day, subjects] = person.load(kSpent);
  return day == waking_day(person) ? subjects : Strings();
}

void propose_day(Companion& companion) {
  PersonContext& person = companion.person;
  Strings unplanned;
  for (const auto& ahead : outreach::subjects_ahead(person, std::string(kSubjectPrefix)))
    unplanned.push_back(ahead.first);
  const Strings spent = spent_subjects(person);
  for (const Planned& planned : companion.enabled ? plan_day(companion) : std::vector<Planned>()) {
    const std::string subject = subject_of(planned);
    const bool waiting = has(unplanned, subject) && person.now <= planned.stale_at;
    if (has(spent, subject) || (planned.at <= person.now && !waiting)) continue;
    std::erase(unplanned, subject);
    outreach::propose(person, {subject, outreach::Purpose::greeting, planned.at, planned.stale_at});
  }
  for (const auto& subject : unplanned) outreach::withdraw(person, subject);
}

}  // namespace

Pool load_pool(const PersonContext& person) { return person.load(kPool); }

void replan(Companion& companion) {
  PersonContext& person = companion.person;
  companion.save();
  propose_day(companion);
  if (!companion.enabled || companion.greetings.empty()) {
    person.db.run("DELETE FROM companion_watch WHERE person = ?", person.id);
    return;
  }
  const Pool pool = load_pool(person);
  const bool ready = pool.suits(companion) && std::all_of(companion.greetings.begin(), companion.greetings.end(),
                                                          [&](Greeting type) { return pool.left(type) > 0; });
  set_watch(person, ready ? next_planning(person) : person.now);
}

std::optional<Instant> next_watchdog(store::Database& db) {
  return db.value<Instant>("SELECT min(at) FROM companion_watch");
}

void run_watchdog(Runtime& runtime) {
  Strings people;
  runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    people = db.column<std::string>("SELECT person FROM companion_watch WHERE at <= ?", now);
  });
  for (const auto& person_id : people) {
    std::vector<std::pair<Greeting, Completion>> questions;
    Instant made_at;
    runtime.transact(person_id, [&](Transaction& tx) {
      Companion& companion = companion_of(tx);
      Pool pool = load_pool(tx.person);
      for (const Greeting type : pool.refresh(companion))
        questions.emplace_back(type, pool_question(companion, pool, type));
      made_at = pool.made_at;
      tx.person.save(kPool, pool);
      replan(companion);
    });
    for (const auto& question : questions) {
      const auto answer = runtime.host().has_model() ? runtime.host().complete(question.second) : invalid("no model");
      if (!answer) break;
      bool still_wanted = false;
      runtime.transact(person_id, [&](Transaction& tx) {
        Pool pool = load_pool(tx.person);
        still_wanted = pool.made_at == made_at;
        if (!still_wanted) return;
        fill_pool(pool, question.first, *answer, vetting(tx.person));
        tx.person.save(kPool, pool);
      });
      // They may have had Kith forget them meanwhile, and the other questions quote what it knew.
      if (!still_wanted) break;
    }
  }
}

Strings greetings_sent(const PersonContext& person) {
  return outreach::kinds_sent_today(person, outreach::Purpose::greeting);
}

std::vector<std::pair<Greeting, Instant>> greetings_ahead(const PersonContext& person) {
  std::vector<std::pair<Greeting, Instant>> ahead;
  for (const auto& [subject, at] : outreach::subjects_ahead(person, std::string(kSubjectPrefix)))
    ahead.emplace_back(*type_of(subject), at);
  return ahead;
}

std::optional<outreach::Draft> draft_greeting(Transaction& tx, const outreach::Proposal& proposal) {
  PersonContext& person = tx.person;
  const auto type = type_of(proposal.subject);
  if (!type) return std::nullopt;
  const Companion& companion = companion_of(tx);
  // The plan keeps to the limits too, but travel or a new schedule can bring two plans into one day.
  const Strings sent = greetings_sent(person);
  const auto of_type = static_cast<size_t>(std::count(sent.begin(), sent.end(), name(*type)));
  const bool room = std::cmp_less(sent.size(), greetings_a_day(companion.bond.stage, companion.warmth())) &&
                    of_type < (*type == Greeting::random ? kMostRandomADay : 1);
  if (!room || !companion.enabled || !has(companion.greetings, *type)) return std::nullopt;
  const auto chosen = choose_greeting(companion, load_pool(person), *type, vetting(person));
  return chosen ? std::optional(
                      outreach::Draft{.kind = name(*type), .language = companion.language(), .builtin = chosen->text})
                : std::nullopt;
}

void settle_greeting(Transaction& tx, const outreach::Proposal& proposal, bool sent) {
  PersonContext& person = tx.person;
  const auto type = type_of(proposal.subject);
  if (!type) return;
  Strings spent = spent_subjects(person);
  spent.push_back(proposal.subject);
  person.save(kSpent, std::pair(waking_day(person), spent));
  if (!sent) return;
  Companion& companion = companion_of(tx);
  Pool pool = load_pool(person);
  if (const auto chosen = choose_greeting(companion, pool, *type, vetting(person)))
    record_greeting(companion, pool, *type, *chosen);
  person.save(kPool, pool);
  companion.save();
}

namespace {

class GreetingMessages final : public MessageSource, public BackgroundWork {
 public:
  std::optional<outreach::Draft> draft(Transaction& tx, const outreach::Proposal& proposal) override {
    return draft_greeting(tx, proposal);
  }
  void settled(Transaction& tx, const outreach::Proposal& proposal, bool sent) override {
    settle_greeting(tx, proposal, sent);
  }
  void returned(Transaction& /*tx*/, const outreach::Proposal& /*proposal*/) override {}
  std::optional<SubjectLabel> label(Transaction& tx, std::string_view subject) override {
    const auto type = type_of(subject);
    return type ? std::optional(SubjectLabel{tx.person.say("page.kind." + name(*type))}) : std::nullopt;
  }
  std::optional<Instant> next_due(store::Database& db) override { return next_watchdog(db); }
  void run(Runtime& runtime) override { run_watchdog(runtime); }
};

}  // namespace

void withdraw_greetings(PersonContext& person) {
  for (const auto& ahead : outreach::subjects_ahead(person, std::string(kSubjectPrefix)))
    outreach::withdraw(person, ahead.first);
}

void register_greetings(Registry& registry) {
  const auto greetings = std::make_shared<GreetingMessages>();
  registry.message_sources.push_back(greetings);
  registry.background_work.emplace_back("companion upkeep", greetings);
}

}  // namespace kith::companion
