#include <cmath>

#include "core/base/utf8.h"
#include "core/features/memory/gate.h"
#include "core/features/memory/part.h"
#include "core/language/secrets.h"

namespace kith {
namespace {

constexpr double kStatedConfidence = 0.9;
constexpr size_t kRecalledCharacters = 1000;
constexpr size_t kUsualExcerpts = 5;
constexpr int kProblemsInRecall = 5;
/// For how many turns an offer to search transcripts can be accepted.
constexpr int64_t kOfferStands = 2;

MemoryPart& memory_of(const ToolCall& call) { return call.runtime.part<MemoryPart>("memory"); }

Result<Json> remember_tool(const ToolCall& call) {
  const Json& args = call.args;
  const std::string text = redact(call.text("text"));
  if (trim(one_line(text)).empty()) return invalid("text is empty");
  const auto stated_time =
      args.contains("time") ? std::optional(require(parse_instant(call.text("time")))) : std::nullopt;
  if (args.contains("valid_until") && !memory::read_time(call.text("valid_until")))
    return invalid("valid_until must be a day or an ISO 8601 time");
  MemoryDesk own;
  call.runtime.transact(*call.caller.person_id, [&](Transaction& tx) {
    own = memory_of(call).desk(tx.person);
    plan_memory_jobs(tx.person, stated_time.value_or(own.now));
  });

  const auto layer = args.value("layer", memory::Layer::episodic);
  const std::string source =
      args.value("source", "session:" + (call.caller.session.empty() ? "local" : call.caller.session));
  auto entry =
      new_entry(Random(own.seed).hex(memory::kIdDigits), layer, stated_time.value_or(own.now), text, redact(source));
  entry.fields["tags"] = redact(memory::write_list(args.value("tags", Strings{})));
  for (const char* key : {"durability", "valid_until"}) {
    if (args.contains(key)) entry.fields[key] = call.text(key);
  }
  if (args.value("pinned", true)) entry.fields["pinned"] = "true";
  const memory::Traits traits = traits_of(entry);
  entry.fields["importance"] = decimal(args.value("importance", usual_importance(traits)), 2);
  entry.fields["confidence"] = decimal(args.value("confidence", kStatedConfidence), 2);
  const auto shelf = layer == memory::Layer::identity ? traits.identity_shelf() : named<memory::Shelf>(name(layer));
  const std::string file = file_for(shelf, own.zone.day(entry.time));
  own.notebook->add(file, {entry});
  return Json{{"id", entry.id}, {"layer", layer}, {"file", file}, {"redacted", text != call.text("text")}};
}

/// The gate's answer. A doubt is also the offer of a lookup, which the user's next messages can accept.
Json gate_json(const ToolCall& call, const memory::Verdict& verdict) {
  Json gate{{"action", verdict.doubts.empty() ? "respond_normally" : "partial_and_ask_lookup"},
            {"confidence_score", std::round(verdict.score * 1000) / 1000},
            {"trigger_reasons", verdict.doubts},
            {"suggested_prompt", nullptr}};
  if (verdict.doubts.empty()) return gate;
  call.runtime.transact(*call.caller.person_id, [&](Transaction& tx) {
    PersonContext& person = tx.person;
    if (memory_of(call).options.mirror.mode == memory::MirrorMode::off) return;
    gate["suggested_prompt"] = person.say("memory.ask_lookup");
    const Json offered = person.load(kLookupOffered);
    if (call.caller.role == Role::agent && offered != person.presence.turn && offered != person.presence.turn - 1)
      person.save(kLookupOffered, person.presence.turn);
  });
  return gate;
}

Result<Json> recall_tool(const ToolCall& call) {
  const MemoryDesk own = memory_of(call).desk(call.runtime, *call.caller.person_id);
  memory::Request request{call.text("query")};
  request.limit = call.args.value("limit", request.limit);
  request.per_layer = call.args.value("max_per_layer", request.per_layer);
  request.include_historical = call.args.value("include_historical", false);
  std::vector<memory::Hit> hits;
  std::vector<memory::Problem> problems;
  own.notebook->consult([&](memory::Index& index) {
    hits = recall(index, request, own.now, own.zone);
    problems = index.problems(kProblemsInRecall);
  });
  if (own.notebook->take_edited())
    call.runtime.transact(own.person_id, [&](Transaction& tx) { plan_memory_jobs(tx.person, own.now); });

  Json result = gate_json(call, judge_hits(hits, request.query));
  result["results"] = Json::array();
  const bool whole = request.query.starts_with("mem:");
  for (const auto& [card, score, similarity] : hits) {
    result["results"].push_back({{"id", card.id},
                                 {"layer", layer_of(card.shelf)},
                                 {"status", card.status},
                                 {"text", whole ? card.text : shorten(card.text, kRecalledCharacters)},
                                 {"time", own.zone.iso(card.time)},
                                 {"source", card.source},
                                 {"file", card.file},
                                 {"line", card.line},
                                 {"similarity", std::round(similarity * 100) / 100}});
  }
  if (!problems.empty()) result["problems"] = problems_json(problems);
  return result;
}

/// A person's own call is consent. A model's word for it counts only once the user has had a turn to give it.
bool may_look_up(const ToolCall& call, bool approved) {
  if (call.caller.role != Role::agent) return approved;
  bool answered = false;
  call.runtime.transact(*call.caller.person_id, [&](Transaction& tx) {
    const auto offered = tx.person.load_as<std::optional<int64_t>>(kLookupOffered);
    const int64_t turn = tx.person.presence.turn;
    answered = offered && turn > *offered && turn <= *offered + kOfferStands;
  });
  return approved && answered;
}

Json look_up(const ToolCall& call) {
  const MemoryDesk own = memory_of(call).desk(call.runtime, *call.caller.person_id);
  const auto mirror = require(memory_of(call).mirror(own));
  Json results = Json::array();
  for (const auto& excerpt :
       mirror.look_up(call.text("topic"), own.zone.day(own.now), call.args.value("days", memory::kMirrorDays),
                      call.args.value("max_excerpts", kUsualExcerpts))) {
    results.push_back({{"date", format_day(excerpt.day)},
                       {"header", excerpt.header},
                       {"score", excerpt.score},
                       {"excerpt", excerpt.text},
                       {"source_ref", excerpt.file}});
  }
  return {{"topic", call.text("topic")}, {"results", results}};
}

Result<Json> transcripts_tool(const ToolCall& call) {
  if (memory_of(call).options.mirror.mode == memory::MirrorMode::off)
    return fail(Code::not_found, "no transcripts are kept");
  if (may_look_up(call, call.args.value("approved", call.caller.role != Role::agent))) return look_up(call);
  const Json gate = gate_json(call, {0, {memory::Doubt::sparse_results}});
  return Json{{"action", gate["action"]}, {"suggested_prompt", gate["suggested_prompt"]}, {"results", Json::array()}};
}

Result<Json> confidence_tool(const ToolCall& call) {
  const Json& args = call.args;
  const memory::Bars usual;
  const auto verdict =
      memory::judge_retrieval({args["avg_similarity"], args["result_count"],
                               member<double>(args, "retrieval_confidence"), args.value("continuation_intent", false)},
                              {args.value("min_similarity", usual.similarity), args.value("min_results", usual.count),
                               args.value("min_confidence", usual.confidence)});
  const bool looks = !verdict.doubts.empty() && may_look_up(call, args.value("lookup_approved", false));
  if (looks && !args.contains("topic")) return invalid("an approved lookup needs a topic");
  const Json gate = gate_json(call, verdict);
  return Json{{"decision", looks ? Json("lookup_performed") : gate["action"]},
              {"gate", gate},
              {"lookup_performed", looks},
              {"lookup", looks ? look_up(call) : Json()},
              {"message_to_user", looks ? Json() : gate["suggested_prompt"]}};
}

}  // namespace

ToolFunctions memory_tools() {
  return {{"kith_remember", remember_tool},     {"kith_recall", recall_tool},
          {"kith_revise", revise_tool},         {"kith_transcripts", transcripts_tool},
          {"kith_confidence", confidence_tool}, {"kith_maintain", maintain_tool}};
}

}  // namespace kith
