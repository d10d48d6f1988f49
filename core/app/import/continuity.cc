#include <numeric>

#include "core/app/import/readers.h"
#include "core/language/phrases.h"

namespace kith::importer {
namespace {

/// Continuity can write several records for one message, in one file or in several. They all lie within this time.
constexpr Seconds kOneMessage{60};
constexpr size_t kNeighboursWeighed = 16;

/// The state of a record. If a matter has several records, the state that is listed first here is the matter's.
enum class Standing {
  hook_pending,
  hook_finished,
  /// Continuity cancelled the hook because it fell in the night or during a conversation, so its matter is still open.
  hook_blocked,
  hook_cancelled,
  finished,
  tracked,
  staged,
  passed_on
};

struct OldRecord {
  Matter matter;
  Standing standing = Standing::passed_on;
  std::string id, chain;
  /// Its words as tokens between spaces.
  std::string spaced;
  Strings links, hook_ids;
  /// The reason why it is not imported even if it is still open, or empty.
  std::string objection;
};

std::optional<Matter::Kind> old_kind(const Field& entry) {
  for (const char* key : {"event_kind", "type", "hook_type", "signal_type"}) {
    if (const auto kind = value_of("import.kind", entry[key].word())) return named<Matter::Kind>(*kind);
  }
  return std::nullopt;
}

std::string objection_to(const Field& entry) {
  for (const char* key : {"event_kind", "type", "hook_type"}) {
    if (const auto cause = value_of("import.unwanted", entry[key].word())) return *cause;
  }
  for (const Field& session : {entry["session_key"], entry["payload"]["record_session_key"]}) {
    if (phrase("host.not_direct_session").in(session.word())) return "not_direct";
  }
  return "";
}

OldRecord read_record(const Reader& reader, const Field& entry) {
  OldRecord record{.id = entry["id"].text().value_or(""), .chain = entry["event_chain_id"].text().value_or("")};
  Matter& matter = record.matter;
  matter.words =
      entry.chief({"source_summary", "source_text", "source_seed_text", "normalized_seed_summary"}).text().value_or("");
  if (const auto mark = phrase("import.incident_mark").find(matter.words)) {
    record.links.emplace_back((*mark)["id"]);
    matter.words.erase(0, mark->span.end);
  }
  for (const char* key : {"incident_id", "linked_incident_id"}) {
    if (const auto link = entry[key].text()) record.links.push_back(*link);
  }
  const std::string folded = fold(matter.words);
  for (const auto token : tokens(folded)) record.spaced += " " + std::string(token) + " ";
  const auto created = entry["created_at"].past_instant();
  matter.said_at = created.value_or(reader.now);
  matter.dated = created.has_value();
  // A staged record has no id, and later turns change its words, so it is identified by the time of its creation.
  const std::string stamp = created ? format_utc(*created) : "";
  matter.keys = {!record.id.empty() ? record.id : stamp + (record.chain.empty() ? folded : record.chain)};
  matter.kind = old_kind(entry).value_or(Matter::Kind::parked_topic);
  matter.promised = entry.chief({"type", "hook_type"}).word() == "self_commitment_followup";
  matter.asked = entry["followup_reason"].word() == "reminder_request" ||
                 entry["event_chain"]["causal_memory"]["open_loop"].word() == "explicit_remember";
  matter.place = entry.place();
  record.objection = objection_to(entry);
  return record;
}

void read_hook(const Field& entry, const std::string& status, OldRecord& record) {
  const bool blocked = entry["cancel_reason"].word().starts_with("temporal_guard:");
  record.standing = status == "done" || entry["lifecycle"].word() == "completed" ? Standing::hook_finished
                    : status != "cancelled"                                      ? Standing::hook_pending
                    : blocked                                                    ? Standing::hook_blocked
                                                                                 : Standing::hook_cancelled;
  record.matter.sends = entry["dispatch_count"].count().value_or(entry["last_dispatched_at"] ? 1 : 0);
  record.matter.due_at = entry["trigger_at"].instant();
}

void read_incident(const Field& entry, const std::string& status, OldRecord& record) {
  record.standing = status == "closed" || status == "rejected" ? Standing::finished : Standing::tracked;
  record.hook_ids = entry["linked_hook_ids"].texts();
}

void read_staged(const Field& entry, const std::string& status, OldRecord& record) {
  record.standing = status == "completed" || status == "resolved"                 ? Standing::finished
                    : status == "pending" || status == "staged" || status.empty() ? Standing::staged
                                                                                  : Standing::passed_on;
  record.matter.expires_at = entry["expires_at"].instant().value_or(record.matter.said_at);
}

struct RecordFile {
  const char *name, *list;
  void (*read)(const Field&, const std::string&, OldRecord&);
};

constexpr std::array<RecordFile, 4> kRecordFiles{{{"hooks.json", "hooks", read_hook},
                                                  {"incidents.json", "incidents", read_incident},
                                                  {"candidate_buffer.json", "candidates", read_staged},
                                                  {"session_memory_staging.json", "records", read_staged}}};

/// Oldest first.
std::vector<OldRecord> read_records(Reader& reader) {
  std::vector<OldRecord> records;
  std::set<std::string> keys;
  for (const RecordFile& file : kRecordFiles) {
    for (const Field& entry : reader.open(file.name)[file.list].items()) {
      const Field status = entry["status"];
      if (!entry.is_object()) continue;
      if (status && !phrase("import.status").is(status.word())) {
        status.skip("unknown_value");
        continue;
      }
      OldRecord record = read_record(reader, entry);
      file.read(entry, status.word(), record);
      // An id ends in three random digits, so two records may share one.
      if (std::string& key = record.matter.keys[0]; !keys.insert(key).second) key += record.spaced;
      records.push_back(std::move(record));
    }
  }
  std::stable_sort(records.begin(), records.end(),
                   [](const OldRecord& a, const OldRecord& b) { return a.matter.said_at < b.matter.said_at; });
  return records;
}

bool from_one_message(const OldRecord& earlier, const OldRecord& later) {
  if (later.matter.said_at - earlier.matter.said_at > kOneMessage) return false;
  if (!earlier.chain.empty() && earlier.chain == later.chain) return true;
  // Two hooks are never merged, however alike their words are, because each stood for a message of its own.
  if (std::max(earlier.standing, later.standing) <= Standing::hook_cancelled) return false;
  return earlier.matter.kind == later.matter.kind && !earlier.spaced.empty() && !later.spaced.empty() &&
         (contains(earlier.spaced, later.spaced) || contains(later.spaced, earlier.spaced));
}

/// The records of each matter. An incident whose hook is gone is finished, since only finished hooks are pruned.
std::map<size_t, std::vector<const OldRecord*>> group_records(std::vector<OldRecord>& records) {
  std::vector<size_t> parents(records.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](size_t at) {
    while (parents[at] != at) at = parents[at] = parents[parents[at]];
    return at;
  };
  const auto unite = [&](size_t a, size_t b) {
    const size_t first = root(a);
    const size_t second = root(b);
    parents[std::max(first, second)] = std::min(first, second);
  };
  std::map<std::string, size_t> by_id;
  for (size_t i = 0; i < records.size(); ++i) by_id.emplace(records[i].id, i);
  for (size_t i = 0; i < records.size(); ++i) {
    OldRecord& record = records[i];
    if (!record.hook_ids.empty()) record.standing = Standing::finished;
    for (const Strings* links : {&record.links, &record.hook_ids}) {
      for (const auto& link : *links) {
        if (by_id.contains(link)) unite(i, by_id[link]);
      }
    }
    for (size_t before = i - std::min(i, kNeighboursWeighed); before < i; ++before) {
      if (from_one_message(records[before], record)) unite(before, i);
    }
  }
  std::map<size_t, std::vector<const OldRecord*>> groups;
  for (size_t i = 0; i < records.size(); ++i) groups[root(i)].push_back(&records[i]);
  return groups;
}

std::optional<Matter> open_matter(Reader& reader, const std::vector<const OldRecord*>& group) {
  const OldRecord& lead = **std::min_element(
      group.begin(), group.end(), [](const OldRecord* a, const OldRecord* b) { return a->standing < b->standing; });
  if (!has(std::array{Standing::hook_pending, Standing::hook_blocked, Standing::tracked, Standing::staged},
           lead.standing))
    return std::nullopt;
  Matter matter = lead.matter;
  matter.keys.clear();
  for (const OldRecord* record : group) {
    if (record->objection == "not_direct" || (record == &lead && !lead.objection.empty())) {
      reader.skip(matter.place, record->objection);
      return std::nullopt;
    }
    matter.keys.push_back(record->matter.keys[0]);
    matter.asked |= record->matter.asked;
    matter.said_at = std::min(matter.said_at, record->matter.said_at);
    if (matter.words.empty()) matter.words = record->matter.words;
  }
  if (!matter.words.empty()) return matter;
  reader.skip(matter.place, "no_text");
  return std::nullopt;
}

}  // namespace

void read_continuity(Reader& reader) {
  const Field settings = reader.open("settings.json");
  const Field profile = reader.open("profile.json");
  read_continuity_settings(reader, settings, profile);
  const bool follows_up = settings["followup"]["enabled"].flag().value_or(true);
  const bool follows_tasks = profile["task_followup_preference"]["allowed"].flag().value_or(true);

  std::vector<OldRecord> records = read_records(reader);
  for (const auto& group : group_records(records)) {
    auto matter = open_matter(reader, group.second);
    if (!matter) continue;
    matter->silenced = !follows_up || (!follows_tasks && matter->kind == Matter::Kind::delegated_task);
    reader.history.matters.push_back(std::move(*matter));
  }
  for (const auto& member : reader.open("recurring_tasks.json").members()) {
    if (member.first != "version" && member.first != "updated_at") member.second.skip("repeats");
  }
}

}  // namespace kith::importer
