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

void to_json(Json& out, const ShownLine& line) {
  out = {{"from", line.from}, {"text", line.text}, {"createdAt", line.created_at}};
}

std::vector<ShownLine> transcript_of(Runtime& runtime, const std::string& chat) {
  std::vector<ShownLine> messages;
  runtime.preview(std::string(kOwner), [&](Transaction& tx) {
    for (const Line& line : recorded_lines(tx.person, chat)) {
      if (line.speaker != Speaker::brief) messages.push_back({line.speaker, line.text, format_utc(line.at)});
    }
  });
  if (!messages.empty()) return messages;
  const Json index = read_index(runtime.folders().workspace).value_or(Json());
  for (const Json& episode : value_at(index, "conversationEpisodes")) {
    if (text_at(episode, "chatRequestId") != chat) continue;
    for (const Json& each : list_at(episode, "deliveries")) {
      if (text_at(each, "deliveryType") == "kickoff") continue;
      messages.push_back({text_at(each, "deliveryId").ends_with(":reply") ? Speaker::local : Speaker::peer,
                          text_at(each, "commandText"), text_at(each, "createdAt")});
    }
  }
  return messages;
}

}  // namespace kith::claworld
