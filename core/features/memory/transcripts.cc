// Mirrors the conversation, and searches the mirror once the user has agreed.
#include "core/features/memory/transcripts.h"

#include <cmath>

#include "core/features/memory/maintenance.h"
#include "core/language/phrases.h"
#include "core/person/question.h"

namespace kith::memory {
namespace {

constexpr size_t kUsualExcerpts = 5;
/// Whether the transcripts may be searched. Either of the user's next two messages can say yes.
const Question kLookupQuestion{{"memory.lookup_offered"}, 2};
/// The number of the latest message that was kept out of the mirror. The reply to it stays out too.
constexpr store::Document<int64_t> kUnmirroredTurn{"memory.unmirrored_turn"};

struct LookupArguments {
  std::string topic;
  std::optional<bool> approved;
  Days days = kMirrorDays;
  size_t max_excerpts = kUsualExcerpts;
};
KITH_JSON(LookupArguments, topic, approved, days, max_excerpts)

struct ConfidenceArguments {
  double avg_similarity = 0;
  size_t result_count = 0;
  std::optional<double> retrieval_confidence;
  bool continuation_intent = false;
  bool lookup_approved = false;
  std::optional<std::string> topic;
  double min_similarity = Thresholds().similarity;
  size_t min_results = Thresholds().count;
  double min_confidence = Thresholds().confidence;
};
KITH_JSON(ConfidenceArguments, avg_similarity, result_count, retrieval_confidence, continuation_intent, lookup_approved,
          topic, min_similarity, min_results, min_confidence)

void mirror_message(const SharedService& service, PersonContext& person, const char* role, const std::string& text) {
  if (service->options.mirror.mode == MirrorMode::off) return;
  person.effects.emplace_back([service, id = person.id, role, text, at = person.zone().local(person.now)] {
    // The doctor reports a folder that is refused.
    if (const auto mirror = service->mirror_of(id)) mirror->record(role, text, at);
  });
  plan_job(person, Job::consolidate, person.zone().instant(person.today() + kMirrorDays), person.now);
}

void on_user_message(const SharedService& service, PersonContext& person, const UserMessage& message) {
  if (message.outcome.crisis || message.outcome.possible_risk) return keep_turn_out_of_mirror(person);
  if (person.find(kUnmirroredTurn) != person.presence.turn)
    mirror_message(service, person, "user", message.text.original());
  // The user's own request for a search is also their yes, so the question counts as asked one message earlier.
  if (phrase("memory.asks_lookup").in(message.text.folded()))
    person.save(kLookupQuestion.document, {person.presence.turn - 1, person.now});
}

void on_agent_reply(const SharedService& service, PersonContext& person, const AgentReply& reply) {
  if (person.find(kUnmirroredTurn) != person.presence.turn)
    mirror_message(service, person, "assistant", reply.text.original());
}

/// A person's own call is consent. A model's word for it counts only once the user has had a turn to give it.
bool may_look_up(const ToolCall& call, bool approved) {
  if (call.caller.role != Role::agent || !approved) return approved;
  bool answered = false;
  call.runtime.transact(*call.caller.person_id,
                        [&](Transaction& tx) { answered = kLookupQuestion.accepts_answer(tx.person); });
  return answered;
}

Json look_up(Service& service, const ToolCall& call, const LookupArguments& args) {
  const PersonNotes own = service.notes_of(call.runtime, *call.caller.person_id);
  const Mirror mirror = require(service.mirror_of(own.person_id));
  Json results = Json::array();
  for (const Excerpt& excerpt : mirror.look_up(args.topic, own.zone.day(own.now), args.days, args.max_excerpts)) {
    results.push_back({{"date", format_day(excerpt.day)},
                       {"header", excerpt.header},
                       {"score", excerpt.score},
                       {"excerpt", excerpt.text},
                       {"source_ref", excerpt.file}});
  }
  return {{"topic", args.topic}, {"results", results}};
}

Result<Json> transcripts_tool(Service& service, const ToolCall& call, const LookupArguments& args) {
  if (service.options.mirror.mode == MirrorMode::off) return fail(Code::not_found, "no transcripts are kept");
  if (may_look_up(call, args.approved.value_or(call.caller.role != Role::agent))) return look_up(service, call, args);
  const Json gate = gate_json(service, call, {0, {Weakness::sparse_results}});
  return Json{{"action", gate["action"]}, {"suggested_prompt", gate["suggested_prompt"]}, {"results", Json::array()}};
}

Result<Json> confidence_tool(Service& service, const ToolCall& call, const ConfidenceArguments& args) {
  const Verdict verdict =
      judge_retrieval({args.avg_similarity, args.result_count, args.retrieval_confidence, args.continuation_intent},
                      {args.min_similarity, args.min_results, args.min_confidence});
  const bool looks = !verdict.weaknesses.empty() && may_look_up(call, args.lookup_approved);
  if (looks && !args.topic) return invalid("an approved lookup needs a topic");
  const Json gate = gate_json(service, call, verdict);
  return Json{{"decision", looks ? Json("lookup_performed") : gate["action"]},
              {"gate", gate},
              {"lookup_performed", looks},
              {"lookup", looks ? look_up(service, call, {*args.topic}) : Json()},
              {"message_to_user", looks ? Json() : gate["suggested_prompt"]}};
}

}  // namespace

void keep_turn_out_of_mirror(PersonContext& person) { person.save(kUnmirroredTurn, person.presence.turn); }

Json gate_json(Service& service, const ToolCall& call, const Verdict& verdict) {
  Json gate{{"action", verdict.weaknesses.empty() ? "respond_normally" : "partial_and_ask_lookup"},
            {"confidence_score", std::round(verdict.score * 1000) / 1000},
            {"trigger_reasons", verdict.weaknesses},
            {"suggested_prompt", nullptr}};
  if (verdict.weaknesses.empty()) return gate;
  call.runtime.transact(*call.caller.person_id, [&](Transaction& tx) {
    PersonContext& person = tx.person;
    if (service.options.mirror.mode == MirrorMode::off) return;
    gate["suggested_prompt"] = person.say("memory.ask_lookup");
    // Asking again in the turn that answers the question would cancel that answer.
    const auto asked = person.find(kLookupQuestion.document);
    if (call.caller.role == Role::agent && (!asked || asked->turn != person.presence.turn - 1))
      kLookupQuestion.ask(person);
  });
  return gate;
}

void register_transcripts(Registry& registry, const SharedService& service) {
  add_tool(registry, service, "kith_transcripts", transcripts_tool);
  add_tool(registry, service, "kith_confidence", confidence_tool);
  registry.subscribe<UserMessage>(
      [service](Transaction& tx, const UserMessage& message) { on_user_message(service, tx.person, message); });
  registry.subscribe<AgentReply>(
      [service](Transaction& tx, const AgentReply& reply) { on_agent_reply(service, tx.person, reply); });
}

}  // namespace kith::memory
