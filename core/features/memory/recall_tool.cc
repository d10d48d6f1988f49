#include <cmath>

#include "core/base/utf8.h"
#include "core/features/memory/maintenance.h"
#include "core/features/memory/meaning.h"
#include "core/features/memory/query.h"
#include "core/features/memory/transcripts.h"

namespace kith::memory {
namespace {

constexpr size_t kRecalledCharacters = 1000;
constexpr int kProblemsInRecall = 5;
constexpr Seconds kRecallEmbeddingTimeout{3};

struct RecallArguments {
  std::string query;
  size_t limit = Request().limit;
  size_t max_per_layer = Request().per_layer;
  bool include_historical = false;
};
KITH_JSON(RecallArguments, query, limit, max_per_layer, include_historical)

Result<Json> recall_tool(Service& service, const ToolCall& call, const RecallArguments& args) {
  const PersonNotes own = service.notes_of(call.runtime, *call.caller.person_id);
  Request request{args.query, args.limit, args.max_per_layer, args.include_historical};
  const bool whole = request.query.starts_with("mem:");
  if (!whole) {
    std::string matter = request.query;
    own.notebook->try_read_index(own.now, false, [&](Index& index) { matter = without_speakers(index, matter); });
    request.meaning = meaning_of(call.runtime, *own.notebook, matter, kRecallEmbeddingTimeout);
  }
  std::vector<Hit> hits;
  std::vector<Problem> problems;
  own.notebook->read_index([&](Index& index) {
    hits = recall(index, request, own.now, own.zone);
    problems = index.problems(kProblemsInRecall);
  });
  if (own.notebook->take_edited())
    call.runtime.transact(own.person_id, [&](Transaction& tx) { plan_all_jobs(tx.person, own.now); });

  Json result = gate_json(service, call, judge_hits(hits, request.query));
  result["results"] = Json::array();
  for (const auto& [note, score, similarity] : hits) {
    result["results"].push_back({{"id", note.id},
                                 {"layer", layer_of(note.section)},
                                 {"status", note.status},
                                 {"text", whole ? note.text : shorten(note.text, kRecalledCharacters)},
                                 {"time", own.zone.iso(note.time)},
                                 {"source", note.source},
                                 {"file", note.file},
                                 {"line", note.line},
                                 {"similarity", std::round(similarity * 100) / 100}});
  }
  if (!problems.empty()) result["problems"] = problems_json(problems);
  return result;
}

Result<Json> embed_notes_tool(Service& service, const ToolCall& call, const NoArguments& /*none*/) {
  return Json{{"more", embed_waiting_notes(call.runtime, service.notebook_of(*call.caller.person_id))}};
}

}  // namespace

void register_recall_tool(Registry& registry, const SharedService& service) {
  add_tool(registry, service, "kith_recall", recall_tool);
  add_tool(registry, service, "embed_notes", embed_notes_tool);
}

}  // namespace kith::memory
