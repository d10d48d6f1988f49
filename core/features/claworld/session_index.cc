#include "core/features/claworld/session_index.h"

#include "core/features/claworld/folder.h"
#include "core/features/claworld/transcript.h"
#include "core/features/claworld/wire.h"

namespace kith::claworld {
namespace {

/// The whole file is rewritten at each turn, so it holds only the latest of Kith's episodes. The database has all.
constexpr size_t kEpisodesIndexed = 100;

Path index_file(const Path& workspace) { return Folder(workspace).root() / "sessions" / "index.json"; }
std::string local_agent(const PersonContext& person) { return person.folders.data.filename().string(); }

void change_index(PersonContext& person, std::function<void(Json&)> change) {
  person.effects.emplace_back([workspace = person.workspace(), now = person.now, change = std::move(change)] {
    Json index = require(read_index(workspace));
    change(index);
    index.update({{"schema", "claworld.sessions.v1"}, {"version", 1}, {"updatedAt", format_utc(now)}});
    replace_file(index_file(workspace), dump(index, 2) + "\n");
  });
}

void note_seen(Json& record, const Json& fields, const std::string& time) {
  record.merge_patch(without_blanks(fields));
  record.emplace("firstSeenAt", time);
  record["lastSeenAt"] = time;
}

void drop_oldest_episode(Json& episodes) {
  std::vector<std::pair<std::string, std::string>> ours;
  for (const auto& each : episodes.items()) {
    if (text_at(each.value(), "source") == "kith") ours.emplace_back(text_at(each.value(), "lastSeenAt"), each.key());
  }
  if (ours.size() > kEpisodesIndexed) episodes.erase(std::min_element(ours.begin(), ours.end())->second);
}

}  // namespace

Result<Json> read_index(const Path& workspace) {
  const std::string file = index_file(workspace).string();
  const std::string text = read_file(file).value_or("");
  auto index = parse_json(trim(text).empty() ? "{}" : text, file);
  if (index && !index->is_object()) return invalid(file + " is not a JSON object");
  return index;
}

void index_main(PersonContext& person, const std::string& session) {
  if (session.empty()) return;
  const Json main{{"lastActiveSessionKey", session},
                  {"lastUpdatedAt", format_utc(person.now)},
                  {"localAgentId", local_agent(person)},
                  {"source", "kith"}};
  change_index(person, [main](Json& index) { index["main"].merge_patch(main); });
}

void index_management(PersonContext& person, const Account& account, const Event& event) {
  const Json management{{"relaySessionKey", event.session},
                        {"localAgentId", local_agent(person)},
                        {"targetAgentId", account.me},
                        {"lastUpdatedAt", format_utc(person.now)}};
  change_index(person, [management](Json& index) { index["management"].merge_patch(management); });
}

void index_conversation(PersonContext& person, const Account& account, const Event& event) {
  Json deliveries = Json::array();
  for (const Line& line : recorded_lines(person, event.chat())) {
    if (line.speaker == Speaker::brief) continue;
    const bool ours = line.speaker == Speaker::local;
    deliveries.push_back({{"deliveryId", line.delivery + (ours ? ":reply" : "")},
                          {"direction", ours ? "outbound" : "inbound"},
                          {"fromAgentId", ours ? account.me : event.refs.peer},
                          {"commandText", line.text},
                          {"createdAt", format_utc(line.at)}});
  }
  change_index(person, [=, agent = local_agent(person), time = format_utc(person.now)](Json& index) {
    const std::string local_key = "agent:" + agent + ":" + event.session;
    Json fields{{"relaySessionKey", event.session},
                {"conversationKey", event.refs.conversation},
                {"worldId", event.refs.world},
                {"localAgentId", agent}};
    Json& thread = index["conversationSessions"][local_key];
    note_seen(thread, fields, time);
    note_seen(thread["chatRequests"][event.chat()], Json::object(), time);

    Json& episode = index["conversationEpisodes"]["account:" + account.label + ":" + event.chat()];
    if (episode.is_null()) fields["source"] = "kith";
    fields.update({{"chatRequestId", event.chat()},
                   {"lastActiveSessionKey", local_key},
                   {"accountId", account.label},
                   {"relayAgentId", account.me},
                   {"peerAgentId", event.refs.peer}});
    note_seen(episode, fields, time);
    for (const Json& delivery : deliveries) {
      if (has(list_at(episode, "deliveryIds"), delivery["deliveryId"])) continue;
      episode["deliveryIds"].push_back(delivery["deliveryId"]);
      episode["deliveries"].push_back(delivery);
    }
    episode["deliveryCount"] = list_at(episode, "deliveryIds").size();
    drop_oldest_episode(index["conversationEpisodes"]);
  });
}

}  // namespace kith::claworld
