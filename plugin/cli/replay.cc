#include "plugin/cli/replay.h"

#include <iostream>

#include "core/base/utf8.h"
#include "plugin/cli/external_model.h"
#include "plugin/cli/simulated_host.h"

namespace kith::cli {
namespace {

/// Reads a line, and keeps no more of it than it takes to know that it is too long. CRLF reads as two line ends.
bool read_bounded_line(std::istream& input, std::string& line) {
  line.clear();
  size_t length = 0;
  for (int byte = input.rdbuf()->sbumpc(); byte != '\n' && byte != '\r'; byte = input.rdbuf()->sbumpc()) {
    if (byte == std::char_traits<char>::eof()) return !line.empty();
    if (++length <= kMaxJsonBytes + 1) line += static_cast<char>(byte);
    if (length > kMaxFileBytes) {
      // The line may never end, so the rest of the input is not read and the run stops.
      input.setstate(std::ios::failbit);
      break;
    }
  }
  return true;
}

Result<> check_request(const Json& request) {
  using Type = Json::value_t;
  static const std::map<std::string, Type> kFields{
      {"at", Type::string},  {"offline", Type::boolean}, {"person", Type::string}, {"group", Type::boolean},
      {"say", Type::string}, {"reply", Type::string},    {"tool", Type::string},   {"args", Type::object}};
  if (!request.is_object()) return invalid("a request must be a JSON object");
  for (const auto& entry : request.items()) {
    const auto field = kFields.find(entry.key());
    if (field == kFields.end()) return invalid(shorten(entry.key(), 60) + " is not a field of a request");
    if (entry.value().type() != field->second)
      return invalid(entry.key() + " must be of type " + Json(field->second).type_name());
  }
  if (request.contains("say") && request.contains("tool")) return invalid("a request has either say or tool, not both");
  if (request.contains("reply") && !request.contains("say")) return invalid("reply goes with say");
  return {};
}

Result<Json> read_request(const std::string& line) {
  return parse_json(line, "the line").and_then([](Json request) {
    return check_request(request).map([&] { return request; });
  });
}

std::string sent_lines(const std::vector<Json>& sent) {
  std::string text;
  for (const Json& message : sent) {
    text += message["at"].get<std::string>().substr(0, 16) + "  Kith → " + message["person"].get<std::string>() + ": " +
            replace_all(message["text"].get<std::string>(), "\n", "\n" + std::string(18, ' ')) + "\n";
  }
  return text;
}

std::string turn_summary(const Json& result) {
  if (result.contains("reply")) return result["reply"];
  Strings parts;
  if (result["crisis"] == true) parts.emplace_back("crisis guidance");
  if (result["handed_over"] == true) parts.emplace_back("handed over to the model");
  if (result["route"] == "staged_memory") parts.push_back("noted as " + result["kind"].get<std::string>());
  for (const Json& hook : result["hooks"]) {
    parts.push_back(hook["kind"].get<std::string>() + " " + hook["id"].get<std::string>() +
                    (hook["due_at"].is_null() ? "" : ", due " + hook["due_at"].get<std::string>()));
  }
  for (const char* effect : {"closed", "moved"}) {
    for (const Json& id : result[effect]) parts.push_back(std::string(effect) + " " + id.get<std::string>());
  }
  for (const Json& problem : result["problems"]) parts.push_back(problem["message"]);
  if (!result["settings_changed"].empty()) parts.push_back("settings " + dump(result["settings_changed"]));
  return join(parts, "; ");
}

std::string timeline_entry(const Json& request, const Json& answer) {
  std::string text;
  const std::string when = request.value("at", std::string(16, ' ')).substr(0, 16);
  const std::string person = request.value("person", "owner");
  if (request.contains("say")) text = when + "  " + person + ": " + one_line(request["say"].get<std::string>()) + "\n";
  if (request.contains("tool"))
    text = when + "  " + person + " calls " + request["tool"].get<std::string>() + " " +
           dump(request.value("args", Json::object())) + "\n";
  const std::string detail = answer["ok"] == false     ? "error: " + answer["error"]["message"].get<std::string>()
                             : request.contains("say") ? turn_summary(answer["result"])
                                                       : "";
  const std::string indent(20, ' ');
  return detail.empty() ? text : text + indent + replace_all(detail, "\n", "\n" + indent) + "\n";
}

Json act(SimulatedHost& host, const Json& request) {
  const std::string person = request.value("person", "owner");
  const bool group = request.value("group", false);
  if (request.contains("say")) {
    Json answer = host.say(request["say"], person, group);
    // A slash command is answered by Kith itself, so the agent has no turn to end.
    if (answer["ok"] == true && !group && !answer["result"].contains("reply"))
      host.end_turn(request.value("reply", ""), person);
    return answer;
  }
  if (request.contains("tool")) return host.call(request["tool"], request.value("args", Json::object()), person, group);
  return {{"ok", true}, {"result", Json::object()}};
}

}  // namespace

bool replay(const Path& home, std::istream& input, std::ostream& output, const ReplayOptions& options) {
  SimulatedHost::Ways ways;
  if (!options.model_command.empty())
    ways.model = [&](const Json& request) { return complete_by_command(options.model_command, request); };
  if (!options.embed_command.empty())
    ways.embed = [&](const Json& request) { return embed_by_command(options.embed_command, request); };
  SimulatedHost host(home, ways);
  bool started = false;
  bool all_accepted = true;
  for (std::string line; input && read_bounded_line(input, line);) {
    if (trim(lines_of(line).front()).empty()) continue;
    auto request = read_request(line);
    const auto at = request.and_then([&](const Json& valid) -> Result<Instant> {
      return valid.contains("at") ? parse_instant(valid["at"].get<std::string>()) : host.now;
    });
    if (at && request->value("offline", false)) {
      host.restart(*at);
    } else if (at) {
      // A run starts as a host does, by catching up with what other processes wrote.
      // A new home starts at the first line's time, so that the same story always makes the same requests.
      if (!started) host.restart(host.is_new() ? *at : std::min(host.now, *at));
      host.advance(*at);
    }
    started |= at.has_value();
    std::vector<Json> sent = host.take_sent();
    Json answer = at ? act(host, *request) : error_answer(at.error());
    all_accepted &= answer["ok"] == true;
    const std::vector<Json> after = host.take_sent();
    if (options.as_json) {
      sent.insert(sent.end(), after.begin(), after.end());
      // A script cannot press a button, since each has a random value.
      for (Json& message : sent) message.erase("buttons");
      answer["sent"] = sent;
      output << dump(answer) << '\n';
    } else {
      output << sent_lines(sent) << timeline_entry(at ? *request : Json::object(), answer) << sent_lines(after);
    }
    output.flush();
  }
  host.save();
  return all_accepted;
}

}  // namespace kith::cli
