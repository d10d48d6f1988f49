#include "core/engine/parts/companion/greetings.h"

#include "core/outreach/guard.h"
#include "core/outreach/outbox.h"

namespace kith::companion {
namespace {

constexpr std::string_view kSubjectPrefix = "greeting:";

std::string subject_of(const Planned& planned) {
  return std::string(kSubjectPrefix) + name(planned.type) + ":" + std::to_string(planned.number);
}

std::optional<Greeting> type_of(std::string_view subject) {
  return subject.starts_with(kSubjectPrefix) ? find_named<Greeting>(split(subject, ':').at(1)) : std::nullopt;
}

Vetting vetting(const Scene& scene) {
  return [&scene](const std::string& text) {
    auto guarded = outreach::guard_message(text, scene.settings.forbidden_emoji);
    return guarded.allow ? std::optional(std::move(guarded.text)) : std::nullopt;
  };
}

void set_watch(Scene& scene, Instant at) {
  scene.db.run("INSERT OR REPLACE INTO companion_watch VALUES (?, ?)", scene.person, at);
}

/// The subjects that have had their turn in the waking day, sent or not.
Strings spent_subjects(const Scene& scene) {
  const auto [day, subjects] = scene.load_as<std::pair<LocalDay, Strings>>("companion.spent");
  return day == waking_day(scene) ? subjects : Strings();
}

void propose_day(Companion& companion) {
  Scene& scene = companion.scene;
  Strings unplanned;
  for (const auto& ahead : outreach::subjects_ahead(scene, std::string(kSubjectPrefix)))
    unplanned.push_back(ahead.first);
  const Strings spent = spent_subjects(scene);
  for (const Planned& planned : companion.enabled ? plan_day(companion) : std::vector<Planned>()) {
    const std::string subject = subject_of(planned);
    const bool waiting = has(unplanned, subject) && scene.now <= planned.stale_at;
    if (has(spent, subject) || (planned.at <= scene.now && !waiting)) continue;
    std::erase(unplanned, subject);
    outreach::propose(scene, {subject, outreach::Purpose::greeting, planned.at, planned.stale_at});
  }
  for (const auto& subject : unplanned) outreach::withdraw(scene, subject);
}

}  // namespace

Pool load_pool(const Scene& scene) { return scene.load_as<Pool>("companion.pool"); }

void replan(Companion& companion) {
  Scene& scene = companion.scene;
  companion.save();
  propose_day(companion);
  if (!companion.enabled || companion.greetings.empty()) {
    scene.db.run("DELETE FROM companion_watch WHERE person = ?", scene.person);
    return;
  }
  const Pool pool = load_pool(scene);
  const bool ready = pool.suits(companion) && std::all_of(companion.greetings.begin(), companion.greetings.end(),
                                                          [&](Greeting type) { return pool.left(type) > 0; });
  set_watch(scene, ready ? next_planning(scene) : scene.now);
}

std::optional<Instant> next_watchdog(store::Database& db) {
  return db.value<Instant>("SELECT min(at) FROM companion_watch");
}

void run_watchdog(Engine& engine) {
  Strings people;
  engine.transact([&](store::Database& db, Instant now, Random& /*random*/) {
    people = db.column<std::string>("SELECT person FROM companion_watch WHERE at <= ?", now);
  });
  for (const auto& person : people) {
    std::vector<std::pair<Greeting, Completion>> questions;
    Instant made_at;
    engine.visit(person, [&](Visit& visit) {
      Companion companion(visit.scene);
      Pool pool = load_pool(visit.scene);
      for (const Greeting type : pool.refresh(companion))
        questions.emplace_back(type, pool_question(companion, pool, type));
      made_at = pool.made_at;
      visit.scene.save("companion.pool", pool);
      replan(companion);
    });
    for (const auto& question : questions) {
      const auto answer = engine.host().has_model() ? engine.host().complete(question.second) : invalid("no model");
      if (!answer) break;
      bool still_wanted = false;
      engine.visit(person, [&](Visit& visit) {
        Pool pool = load_pool(visit.scene);
        still_wanted = pool.made_at == made_at;
        if (!still_wanted) return;
        fill_pool(pool, question.first, *answer, vetting(visit.scene));
        visit.scene.save("companion.pool", pool);
      });
      // They may have had Kith forget them meanwhile, and the other questions quote what it knew.
      if (!still_wanted) break;
    }
  }
}

Strings greetings_sent(const Scene& scene) { return outreach::kinds_sent_today(scene, outreach::Purpose::greeting); }

std::vector<std::pair<Greeting, Instant>> greetings_ahead(const Scene& scene) {
  std::vector<std::pair<Greeting, Instant>> ahead;
  for (const auto& [subject, at] : outreach::subjects_ahead(scene, std::string(kSubjectPrefix)))
    ahead.emplace_back(*type_of(subject), at);
  return ahead;
}

std::optional<outreach::Draft> draft_greeting(Scene& scene, const outreach::Proposal& proposal) {
  const auto type = type_of(proposal.subject);
  if (!type) return std::nullopt;
  const Companion companion(scene);
  // The plan keeps to the limits too, but travel or a new schedule can bring two plans into one day.
  const Strings sent = greetings_sent(scene);
  const auto of_type = static_cast<size_t>(std::count(sent.begin(), sent.end(), name(*type)));
  const bool room = std::cmp_less(sent.size(), greetings_a_day(companion.bond.stage, companion.warmth())) &&
                    of_type < (*type == Greeting::random ? kMostRandomADay : 1);
  if (!room || !companion.enabled || !has(companion.greetings, *type)) return std::nullopt;
  const auto chosen = choose_greeting(companion, load_pool(scene), *type, vetting(scene));
  return chosen ? std::optional(
                      outreach::Draft{.kind = name(*type), .language = companion.language(), .builtin = chosen->text})
                : std::nullopt;
}

void settle_greeting(Scene& scene, const outreach::Proposal& proposal, bool sent) {
  const auto type = type_of(proposal.subject);
  if (!type) return;
  Strings spent = spent_subjects(scene);
  spent.push_back(proposal.subject);
  scene.save("companion.spent", std::pair(waking_day(scene), spent));
  if (!sent) return;
  Companion companion(scene);
  Pool pool = load_pool(scene);
  if (const auto chosen = choose_greeting(companion, pool, *type, vetting(scene)))
    record_greeting(companion, pool, *type, *chosen);
  scene.save("companion.pool", pool);
  companion.save();
}

}  // namespace kith::companion
