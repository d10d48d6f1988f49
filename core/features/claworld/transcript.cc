#include "core/features/claworld/transcript.h"

#include "core/features/claworld/session_index.h"
#include "core/features/claworld/wire.h"

namespace kith::claworld {

void record_line(PersonContext& person, const Event& event, Speaker speaker, const std::string& text) {
  if (text.empty()) return;
  person.db.run(
      "INSERT INTO claworld_lines (person, chat, delivery, speaker, at, text) VALUES (?, ?, ?, ?, ?, ?) "
      "ON CONFLICT DO NOTHING",
      person.id, event.chat(), event.id, speaker, person.now, text);
}

std::vector<Line> recorded_lines(const PersonContext& person, const std::string& chat) {
  std::vector<Line> lines;
  auto rows =
      person.db.query("SELECT speaker, delivery, text, at FROM claworld_lines WHERE chat = ? ORDER BY id", chat);
  while (rows.next())
    lines.push_back({rows.get<Speaker>(0), rows.get<std::string>(1), rows.get<std::string>(2), rows.get<Instant>(3)});
  return lines;
}

Json transcript_of(const PersonContext& person, const std::string& chat) {
  Json messages = Json::array();
  for (const Line& line : recorded_lines(person, chat)) {
    if (line.speaker != Speaker::brief)
      messages.push_back({{"from", line.speaker}, {"text", line.text}, {"createdAt", format_utc(line.at)}});
  }
  if (!messages.empty()) return messages;
  const Json index = read_index(person.workspace()).value_or(Json());
  for (const Json& episode : value_at(index, "conversationEpisodes")) {
    if (text_at(episode, "chatRequestId") != chat) continue;
    for (const Json& each : list_at(episode, "deliveries")) {
      if (text_at(each, "deliveryType") == "kickoff") continue;
      messages.push_back({{"from", text_at(each, "deliveryId").ends_with(":reply") ? Speaker::local : Speaker::peer},
                          {"text", text_at(each, "commandText")},
                          {"createdAt", text_at(each, "createdAt")}});
    }
  }
  return messages;
}

}  // namespace kith::claworld
