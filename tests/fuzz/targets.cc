// To add a target, write its check and give it a line in the table at the end.
#include "tests/fuzz/targets.h"

#include <fstream>

#include "core/app/history/passages.h"
#include "core/app/import/finder.h"
#include "core/app/reading/prompt.h"
#include "core/base/append_record.h"
#include "core/base/attempt.h"
#include "core/base/marked_block.h"
#include "core/base/utf8.h"
#include "core/features/claworld/event.h"
#include "core/features/companion/persona.h"
#include "core/features/followup/calendar/ics_reader.h"
#include "core/features/followup/plans/recurrence.h"
#include "core/features/followup/rules/request.h"
#include "core/features/followup/rules/scheduled_request.h"
#include "core/features/memory/comparison.h"
#include "core/features/memory/entry.h"
#include "core/features/style/readers.h"
#include "core/language/local_time.h"
#include "core/language/own_words.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/outreach/guard.h"
#include "core/person/spoken_period.h"
#include "core/person/spoken_settings.h"
#include "plugin/cli/client.h"
#include "tests/claworld/scenario.h"
#include "tests/support/manifests.h"
#include "tests/support/story.h"

#define HOLDS(property) ((property) ? void() : throw std::logic_error("this does not hold: " #property))

namespace kith::fuzz {
namespace {

const Path& scratch() {
  static const test::Folder folder;
  return folder.path;
}

Path scratch_file(const std::string& name, std::string_view bytes) {
  std::ofstream(scratch() / name, std::ios::binary) << bytes;
  return scratch() / name;
}

/// What reaches the engine through JSON is always UTF-8.
std::string as_utf8(std::string_view bytes) { return Json::parse(dump(bytes)); }

std::string with_line_ends(std::string_view text, std::string_view end) {
  return replace_all(replace_all(replace_all(std::string(text), "\r\n", "\n"), "\r", "\n"), "\n", end);
}

/// The evening before the clocks go forward.
Present present() { return {test::at("03-13 23:30"), require(Zone::parse("America/New_York"))}; }

void check_text(std::string_view input) {
  const Text text(input);
  HOLDS(is_utf8(text.folded()) && !contains(text.folded(), "  "));
  for (const Span span : clauses(text.folded())) HOLDS(!is_utf8(input) || is_utf8(text.source(span)));
  for (const auto token : tokens(text.folded(), true)) HOLDS(!token.empty() && is_utf8(token));
  const std::string own = own_words(text.folded());
  HOLDS(own.size() == text.folded().size() && is_utf8(own));
  const std::string line = one_line(input);
  HOLDS(is_utf8(line) && one_line(line) == line && lines_of(line).size() == 1);
  HOLDS(count_characters(shorten(line, 10)) <= 10 && is_utf8(shorten(line, 10)));
  for (const char* end : {"\n", "\r\n", "\r"}) HOLDS(lines_of(with_line_ends(input, end)) == lines_of(input));
}

void check_times(std::string_view input) {
  const std::string folded = fold(input);
  size_t end = 0;
  for (const TimePhrase& time : find_times(folded)) {
    HOLDS(time.span.begin >= end && time.span.end <= folded.size() && is_utf8(time.span.of(folded)));
    end = time.span.end;
    for (const auto& moment : {resolve_time(time, present()), resolve_change(time, present(), {present().now + 50h})}) {
      // A time that is taken has to be one that can be shown and read back.
      if (moment && moment->at > present().now) HOLDS(parse_instant(present().zone.iso(moment->at)) == moment->at);
    }
  }
}

/// The written forms of a time or a zone, as tools and files have them.
void check_stamps(std::string_view input) {
  const std::string text = as_utf8(input);
  const Present now = present();
  if (const auto day = parse_day(text)) HOLDS(format_day(*day) == text);
  if (const auto clock = parse_clock(text)) HOLDS(parse_clock(format_clock(*clock)) == *clock);
  // An offset can carry the first or the last day into a year that has no four digits.
  if (const auto at = parse_instant(text); at && format_utc(*at).find('-') == 4)
    HOLDS(parse_instant(format_utc(*at)) == *at);
  if (const auto zone = Zone::parse(text))
    HOLDS(require(Zone::parse(zone->name())).offset(now.now) == zone->offset(now.now));
  const auto local = parse_local_time(text, now.zone, now.now);
  HOLDS(local ? local->clock < 24h : is_utf8(local.error().message) && !local.error().message.empty());
}

void check_requests(std::string_view input) {
  for (const auto& request : followup::read_requests(Text(as_utf8(input)), present())) {
    HOLDS(is_utf8(request.matter) && is_utf8(request.time_words));
    HOLDS(count_characters(request.matter) <= 300 && lines_of(request.matter).size() == 1);
    HOLDS(request.when ? !*request.when || (*request.when)->at >= present().now
                       : !request.when.error().message.empty());
  }
}

void check_repeat_rule(std::string_view input) {
  const LocalTime now = present().zone.local(present().now);
  const auto repeat = followup::check_repeat({as_utf8(input), now, {}, ""}, now);
  if (!repeat) return HOLDS(!repeat.error().message.empty());
  const auto times = followup::occurrences_after(*repeat, now - 1s, 5);
  HOLDS(!times.empty() && times.front() >= now);
  for (size_t i = 1; i < times.size(); ++i) HOLDS(times[i] >= times[i - 1] + 5min);
  // The search gives the same occurrences wherever it begins.
  HOLDS(followup::occurrences_after(*repeat, times.front(), 4) == std::vector(times.begin() + 1, times.end()));
}

void check_spoken_repeat(std::string_view input) {
  const auto plan = followup::read_scheduled_request(Text(as_utf8(input)), present());
  if (!plan) return;
  HOLDS(is_utf8(plan->text) && (!plan->repeat.empty() || plan->nag_minutes || plan->leads));
  for (const Minutes clock : plan->times) HOLDS(clock >= 0min && clock < 24h);
}

/// A time or a lead time that is taken can be written, and reads back the same.
void check_plan_time(std::string_view input) {
  const std::string text = as_utf8(input);
  const std::string written = followup::plan_time_text(followup::parse_plan_time(text));
  HOLDS(followup::plan_time_text(followup::parse_plan_time(written)) == written);
  const auto lead_in = [](const std::string& words) {
    return Json{{"leads", Strings{words}}}.get<followup::PlanDetails>().leads.value().at(0);
  };
  // The schemas allow no longer one.
  const followup::Lead lead = lead_in(shorten(text, 12));
  if (lead.before < 0min) return;
  const followup::Lead again = lead_in(followup::lead_text(lead));
  HOLDS(again.before == lead.before && again.clock == lead.clock);
}

void check_spoken_settings(std::string_view input) {
  const Json changes = spoken_settings(Text(as_utf8(input)), Settings::from(Json::object(), Zone()));
  HOLDS(require(check_settings(changes)) == changes);
  const Json shown = Settings::from(changes, Zone()).describe();
  for (const auto& change : changes.items()) HOLDS(shown.contains(change.key()));
}

void check_spoken_period(std::string_view input) {
  const Present now = present();
  const auto period = read_period(Text(as_utf8(input)), Settings::from(Json::object(), now.zone), now.zone, now.now);
  if (period) HOLDS(!period->values.empty() && require(check_settings(period->values)) == period->values);
}

void check_calendar(std::string_view input) {
  const auto calendar = followup::read_ics(input, present().now);
  if (!calendar) return HOLDS(calendar.error().message.starts_with("calendar.error."));
  HOLDS(is_utf8(calendar->name));
  for (const auto& series : calendar->series) {
    HOLDS(is_utf8(series.title) && is_utf8(series.place) && lines_of(series.title + series.place).size() == 1);
    for (const auto& time : series.times) HOLDS(time.first <= time.second);
  }
}

/// A memory file from before Kith.
void check_past_prose(std::string_view input) {
  for (const std::string& part : history::prose_of(as_utf8(input)))
    HOLDS(!part.empty() && is_utf8(part) && count_characters(part) <= 1500);
}

/// The first line is the older note, and the rest the newer one.
void check_statements(std::string_view input) {
  const std::string text = as_utf8(input);
  const size_t end = std::min(text.find('\n'), text.size());
  const auto older = memory::parse_note(text.substr(0, end));
  const auto newer = memory::parse_note(text.substr(end));
  for (const auto& word : older.words) HOLDS(word.span.end <= older.text.size() && is_utf8(word.span.of(older.text)));
  const auto comparison = memory::compare_notes(older, newer);
  for (const double share : {comparison.older_repeated, comparison.newer_repeated, comparison.older_named})
    HOLDS(share >= 0 && share <= 1);
  HOLDS(memory::compare_people(older, older) != memory::People::different);
}

/// The record of an interrupted append may add to the file that it names, and takes nothing from it.
void check_append_record(std::string_view input) {
  make_folder(scratch() / "appended");
  const std::string before = std::string(4000, 'a') + std::string(96, 'b');
  const Path file = scratch_file("appended/notes.md", before);
  const Path record = scratch_file("appended/.kith-append", input);
  finish_interrupted_append(file.parent_path());
  const std::string after = read_file(file).value();
  const auto rest = std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first;
  HOLDS(after.size() >= before.size() && after.ends_with(std::string(rest, before.end())));
  HOLDS(!std::filesystem::exists(record));
}

void check_secrets(std::string_view input) {
  const std::string clean = redact(as_utf8(input));
  HOLDS(is_utf8(clean) && redact(clean) == clean);
  const std::string key = "sk-" + std::string(24, 'Q');
  HOLDS(!redact(as_utf8(input) + " " + key).ends_with(key));
}

void check_note_text(std::string_view input) {
  const std::string text = "x" + as_utf8(input);
  const memory::Entry entry{.id = "a", .fields = {{"time", "2027-01-04"}, {"source", text}}, .text = text};
  const memory::NoteFile page = memory::parse_note_file(write_entry(entry), "");
  HOLDS(page.problems.empty() && page.entries.size() == 1);
  const memory::Entry& read = page.entries[0];
  HOLDS(read.text == trim(replace_all(with_line_ends(text, "\n"), std::string(1, '\0'), " ")));
  HOLDS(read.field("source") == one_line(text) && read.field("status").empty());
}

void check_note_file(std::string_view input) {
  const memory::NoteFile page = memory::parse_note_file(input, "");
  for (const char* end : {"\r\n", "\r"})
    HOLDS(memory::parse_note_file(with_line_ends(input, end), "").entries.size() == page.entries.size());
  for (memory::Entry entry : page.entries) {
    HOLDS(is_utf8(entry.text) && entry.begin < entry.end && entry.end <= input.size());
    const memory::Fields changes{{"status", "historical"}, {"copied_to", "b"}};
    const std::string edited = memory::with_fields(input.substr(entry.begin, entry.end - entry.begin), changes);
    const auto after = memory::parse_note_file(edited, "").entries;
    for (const auto& change : changes) entry.fields[change.first] = change.second;
    HOLDS(after.size() == 1 && after[0].text == entry.text && after[0].fields == entry.fields);
    HOLDS(memory::with_fields(edited, changes) == edited);
  }
}

/// The first half is the user's file, and the second the body.
void check_marked_block(std::string_view input) {
  const std::string own = "#" + replace_all(std::string(input.substr(0, input.size() / 2)), std::string(1, '\0'), "");
  const std::string_view body = input.substr(input.size() / 2);
  const Path file = scratch_file("USER.md", own);
  const MarkedBlock block(file, "x");
  const bool had_one = contains(own, "<!-- kith:x:start -->") && contains(own, "<!-- kith:x:end -->");
  if (!attempt([&] { block.write(body); })) return HOLDS(!is_utf8(own) && read_file(file) == own);
  const auto written = read_file(file);
  block.write("other");
  HOLDS(block.read() == "other");
  block.write(body);
  HOLDS(read_file(file) == written);
  block.remove();
  HOLDS(had_one || read_file(file) == own);
}

void check_persona(std::string_view input) {
  const auto outcome = [](std::string_view text) {
    const auto persona = companion::Persona::parse("own", text, "own.txt");
    if (!persona) HOLDS(persona.error().message.starts_with("own.txt:"));
    return persona ? persona->text(Language::en, "voice") : persona.error().message;
  };
  const std::string voice = outcome(input);
  HOLDS(is_utf8(voice) && !voice.empty() && count_characters(voice) <= 1500);
  for (const char* end : {"\r\n", "\r"}) HOLDS(outcome(with_line_ends(input, end)) == voice);
}

void check_export(std::string_view input) {
  auto batch = style::read_export(scratch_file("export.txt", input));
  if (!batch) return HOLDS(contains(batch.error().message, "export.txt"));
  for (const auto& message : batch->messages) HOLDS(is_utf8(message.text));
  style::LeftOut left_out;
  const Strings samples = style::own_samples(batch->messages, left_out);
  size_t accounted = samples.size();
  for (const auto& reason : left_out) accounted += reason.second;
  HOLDS(accounted == batch->messages.size());
  for (const auto& sample : samples) HOLDS(is_utf8(sample) && sample.size() <= style::kLongestSampleBytes);
}

void check_event(std::string_view input) {
  const auto event =
      parse_json(input, "it").and_then([](const Json& json) { return claworld::read_event(json, "me"); });
  if (!event) return;
  HOLDS(!event->key.empty() && !event->session.empty() && event->id.size() <= 300 && event->id != "..");
  HOLDS(is_utf8(event->text) && count_characters(event->text) <= 12'000);
  HOLDS(Json(Json::parse(dump(*event)).get<claworld::Event>()) == Json(*event));
  Json forged = Json::parse(input);
  forged["data"]["targetAgentId"] = "another";
  HOLDS(!claworld::read_event(forged, "me"));
}

void check_guard(std::string_view input) {
  const std::string text = as_utf8(input);
  const Strings banned{"😊"};
  const auto guarded = outreach::guard_message(text, banned);
  HOLDS(is_utf8(guarded.text) && guarded.allow != guarded.text.empty());
  // What is sent is what was judged.
  HOLDS(!guarded.allow || outreach::guard_message(guarded.text, {}).allow);
  HOLDS(!outreach::guard_message("NO_REPLY " + text, banned).allow);
  const std::string defused = outreach::defuse(text, banned);
  HOLDS(is_utf8(defused) && !phrase("guard.host_token").in(defused) && !contains(defused, "<"));
  const auto reply = outreach::guard_reply(text);
  HOLDS(is_utf8(reply.text) && (contains(text, "kith") || reply.text == text));
}

void check_json(std::string_view input) {
  const auto json = parse_json(input, "it");
  HOLDS(!json || require(parse_json(dump(*json), "it")) == *json);
  HOLDS(json || json.error().code == Code::too_large || contains(input, std::string(1, '\0')) || !Json::accept(input));
}

/// State builds up over a few calls, and then the home is new again.
Json call_engine(const std::string& tool, const std::string& args, const Json& caller) {
  constexpr int kCallsAHome = 300;
  const Path home = scratch() / "home";
  static std::optional<cli::Client> client;
  static int64_t calls = 0;
  static const kith_host host{.size = sizeof host,
                              .now_ms = [](void* /*context*/) { return 1'800'000'000'000 + calls * 3'000'000; }};
  if (calls++ % kCallsAHome == 0) {
    client.reset();
    std::filesystem::remove_all(home);
    client.emplace(Json{{"home", home.string()}, {"seed", 1}}, &host);
    client->call("kith_companion", {{"action", "enable"}}, Json::object());
    client->call("kith_setup", {{"proactive_care", true}}, Json::object());
  }
  return client->call_with_text(tool, args, caller);
}

void check_turn(std::string_view input) {
  for (const char* tool : {"intercept_message", "agent_replied"}) {
    const Json answer = call_engine(tool, dump({{"text", input}}), {{"role", "host"}});
    if (answer["ok"] == false) throw std::logic_error(dump(answer));
  }
  const std::string notes = call_engine("build_runtime_context", "{}", Json::object()).at("result").at("turn");
  // The user's words cannot close Kith's block, or open another.
  HOLDS(count_characters(notes) <= 1200 && notes.find("</kith>") == notes.rfind("</kith>"));
  HOLDS(notes.find("<kith>") == notes.rfind("<kith>"));
}

/// `[tool, arguments]`, as a model's call, which can name no file outside the home.
void check_call(std::string_view input) {
  const Json call = parse_json(input, "").value_or(Json());
  const bool whole = call.is_array() && call.size() == 2 && call[0].is_string();
  const Json answer =
      call_engine(whole ? call[0] : "kith_setup", whole ? dump(call[1]) : std::string(input), {{"role", "agent"}});
  if (answer["ok"] == true) return;
  const Json& error = answer["error"];
  if (error["code"] == "internal" || error["code"] == "storage" || contains(dump(error), "json.exception"))
    throw std::logic_error(dump(error));
}

/// Kith may refuse what it is given, but never for a reason that it has not foreseen.
void check_answer(const Json& answer) {
  if (answer["ok"] == false && (answer["error"]["code"] == "internal" || contains(dump(answer), "json.exception")))
    throw std::logic_error(dump(answer["error"]));
}

void check_command(std::string_view input) {
  call_engine("kith_track", R"({"action": "add", "text": "feed the cat", "repeat": "FREQ=WEEKLY;COUNT=2"})",
              Json::object());
  const Json answer = call_engine("kith_command", dump({{"text", input}}), Json::object());
  check_answer(answer);
  if (answer["ok"] == true) HOLDS(!answer["result"]["text"].get<std::string>().empty());
}

/// A job's message and a button's value come back from the host. Neither does anything unless Kith gave it out.
void check_ticket(std::string_view input) {
  const Json fired = call_engine("render", dump({{"ticket", input}}), {{"role", "host"}});
  check_answer(fired);
  HOLDS(fired["ok"] == false || fired["result"]["text"].is_null());
  const Json pressed = call_engine("press_button", dump({{"value", input}}), {{"role", "host"}});
  check_answer(pressed);
  HOLDS(pressed["ok"] == false || pressed["result"]["known"] == false);
}

/// An export is restored, or else refused with nothing changed.
void check_restore(std::string_view input) {
  const auto data = parse_json(input, "it");
  if (!data) return;
  test::Story story;
  cli::SimulatedHost& host = story.host;
  host.call("kith_track", {{"action", "add"}, {"text", "feed the tortoise"}, {"when", "2036-01-01T10:00Z"}});
  const Json answer = host.call("kith_data", {{"action", "restore"}, {"confirm", true}, {"data", *data}});
  check_answer(answer);
  const Json after = host.call("kith_data", {{"action", "export"}});
  HOLDS(after["ok"] == true && contains(dump(after), "feed the tortoise") == (answer["ok"] == false));
  HOLDS(host.say("What is on this week?")["ok"] == true);
}

/// The same bytes stand for each file that Kith reads back and that the user or another program may have changed.
void check_own_files(std::string_view input) {
  test::Story story({.config = {{"claworld", test::claworld_settings()}}});
  cli::SimulatedHost& host = story.host;
  for (const char* file : {"workspace/archive/transcripts/2027-01-04.md", "workspace/memory/2027-01-04.md",
                           "workspace/memory/drift-log.md", "workspace/memory/config/concept_aliases.json",
                           "workspace/.claworld/context/PROFILE.md", "workspace/.claworld/sessions/index.json",
                           "outclaw/styles/main/sms_style.md", "outclaw/memory/main.jsonl",
                           "outclaw/capabilities/main.json", "kith/main/delivered.jsonl"})
    replace_file(story.folder.path / file, input);
  const Json calls = Json::parse(R"([["kith_transcripts", {"topic": "kayak"}], ["kith_recall", {"query": "kayak"}],
      ["kith_style", {"action": "status"}], ["kith_data", {"action": "export"}], ["kith_doctor", {}],
      ["kith_maintain", {"job": "hygiene"}], ["kith_forget", {"subject": ["kayak"]}]])");
  for (const Json& call : calls) check_answer(host.call(call[0], call[1]));
  HOLDS(host.say("Hello")["ok"] == true);
}

/// The input is a frame from the socket, and also the body of every answer of the Claworld service.
void check_claworld(std::string_view input) {
  test::Story story({.model = [](const Json& /*request*/) { return "Hello."; },
                     .session_run =
                         [](const Json& /*request*/) {
                           return Json{{"text", "NO_REPLY"}};
                         },
                     .http =
                         [&](const Json& /*request*/) {
                           return Json{{"status", 200}, {"body", input}};
                         },
                     .config = {{"claworld", test::claworld_settings()}}});
  const Json calls = Json::parse(R"([["claworld_relay", {"action": "plan"}], ["claworld_relay", {"action": "work"}],
      ["claworld_search", {"scope": "worlds"}], ["claworld_manage_account", {"action": "view_account"}],
      ["claworld_manage_conversations", {"action": "list_related"}],
      ["claworld_manage_worlds", {"action": "list_owned_worlds"}]])");
  const auto call = [&](const std::string& tool, const Json& args) {
    return story.host.client().call(tool, args, {{"role", "host"}});
  };
  HOLDS(call("claworld_relay", {{"action", "receive"}, {"frame", input}})["ok"] == true);
  for (const Json& each : calls) {
    const Json answer = call(each[0], each[1]);
    check_answer(answer);
    HOLDS(answer["ok"] == true || answer["error"]["code"] != "invalid_argument");
  }
}

/// The input is the answer of the embedding provider, of the host's store of past messages, and of the model when it
/// reads those or learns a style.
void check_host_answers(std::string_view input) {
  const auto answer = [json = parse_json(input, "it").value_or(Json::object())](const Json& /*request*/) {
    return json;
  };
  test::Story story(
      {.model = [&](const Json& /*request*/) { return as_utf8(input); }, .embed = answer, .past_messages = answer});
  cli::SimulatedHost& host = story.host;
  replace_file(story.workspace() / "MEMORY.md", "I keep a kayak in the shed.\n");
  HOLDS(host.call("kith_remember", {{"text", "Owns a kayak"}})["ok"] == true);
  HOLDS(contains(dump(host.call("kith_recall", {{"query", "kayak"}})), "Owns a kayak"));
  check_answer(host.call("kith_history", {{"action", "start"}}));
  host.advance(host.now + 1min);
  check_answer(host.call("kith_style", {{"action", "learn"},
                                        {"channel", "sms"},
                                        {"consent", true},
                                        {"samples", {"Thanks, that works for me.", "See you there at ten"}}}));
}

constexpr const char* kReadMessage =
    "Keep after me about the pills, move the bank call, and stop bringing up Tom. My knee surgery is on Friday";

/// The model's answer to a reading, through the whole engine. The home is new again after a few answers.
void check_reading(std::string_view input) {
  constexpr int kAnswersAHome = 40;
  static std::string answer;
  static std::optional<test::Story> story;
  static int answers = 0;
  answer = as_utf8(input);
  const auto changes = reading::changes_in_answer(answer);
  HOLDS(!changes || changes->is_array());
  if (answers++ % kAnswersAHome == 0) {
    story.emplace(test::Ways{.model = [](const Json& /*request*/) { return answer; }});
    story->host.say("Remind me on 1 June 2030 at 3pm to call the bank");
  }
  cli::SimulatedHost& host = story->host;
  // A day passes, so that neither the day's limit nor the wait after a failure holds the reading back.
  host.now += 24h;
  host.log.clear();
  HOLDS(host.say(kReadMessage)["ok"] == true && host.end_turn("")["ok"] == true);
  host.advance(host.now + 11min);
  for (const std::string& line : host.log) {
    if (!contains(line, "a reading")) throw std::logic_error("the log has " + line);
  }
  HOLDS(host.call("kith_setup", Json::object()).at("result").at("settings").at("proactive_care") == false);
  HOLDS(host.call("kith_command", {{"text", "/care undo"}})["ok"] == true);
}

Strings reading_seeds() {
  Strings seeds{R"(<think>{"changes": [1]}</think> Here: ```json {"changes": []} ```)"};
  for (const char* fields : {
           R"("type": "plan", "text": "the pills", "repeat": "FREQ=WEEKLY;BYDAY=WE", "times": ["08:00", "20:00"])",
           R"("type": "plan", "text": "knee surgery", "at": "2027-06-04T09:00", "leads": ["1d@20:00", "2h"])",
           R"("type": "plan_change", "id": "p1", "at": "2030-06-02", "nag_minutes": 30, "zone": "Asia/Tokyo")",
           R"("type": "plan_pause", "id": "p1", "from": "2027-05-01", "until": "2031-01-01")",
           R"("type": "plan_close", "id": "p1", "as": "dropped")",
           R"("type": "event", "name": "your knee surgery", "kind": "occasion", "at": "2027-06-04")",
           R"("type": "boundary", "kind": "subject", "subject": ["Tom"], "for_days": 7)",
           R"("type": "boundary", "kind": "hours", "from": "09:00", "to": "17:00", "weekdays": [1, 5])",
           R"("type": "mood", "level": "setback", "about": ["knee"])",
           R"("type": "fact", "text": "Has knee surgery", "kind": "health", "occasions": ["walk"])",
           R"("type": "temporary_settings", "timezone": "Asia/Tokyo", "until": "2027-03-01")",
           R"("type": "settings", "sleep_time": "01:00", "proactive_care": true)",
       })
    seeds.push_back(std::string(R"({"changes": [{)") + fields + R"(, "quote": ")" + kReadMessage + R"("}]})");
  return seeds;
}

Strings calendar_seeds() {
  Strings seeds;
  for (const char* file : {"apple.ics", "google.ics", "outlook.ics"})
    seeds.push_back(read_file(Path(KITH_SOURCE) / "tests/calendar/fixtures" / file).value());
  return seeds;
}

/// Made by the engine, so that it is always in the present format.
Strings export_seeds() {
  test::Story story;
  story.host.say("Remind me every Monday at 9 to water the fern");
  story.host.call("kith_remember", {{"text", "Owns a kayak"}});
  story.host.call("kith_boundary", {{"action", "set"}, {"kind", "pause"}});
  return {dump(story.host.call("kith_data", {{"action", "export"}}).at("result"))};
}

Strings own_file_seeds() {
  Strings seeds{R"({"pg": "postgres"})", R"({"person_id": "owner", "subject": "kith_1", "due_at": 1, "sent_at": 2})"};
  for (const char* file : {"workspace/archive/transcripts/2027-01-05.md", "workspace/memory/2027-01-05.md",
                           "workspace/.claworld/context/PROFILE.md", "workspace/.claworld/sessions/index.json",
                           "outclaw/styles/main/sms_style.md", "outclaw/memory/main.jsonl"})
    seeds.push_back(read_file(Path(KITH_SOURCE) / "tests/compat/formats/4" / file).value());
  return seeds;
}

Strings claworld_seeds() {
  return {dump(test::delivery("d1", "Does your human bake?")), dump(test::notification("conversation_ended", "n1")),
          R"({"status": "ready", "agentId": "agt_me", "items": [{"worldId": "w", "displayName": "Chess"}], )"
          R"("chats": [{"chatRequestId": "r", "status": "active"}], "error": {"code": "x", "message": "y"}})"};
}

Strings host_answer_seeds() {
  return {
      R"({"model": "m", "vectors": [[0.5, -1, 2e-3]]})",
      R"({"messages": [{"id": "1", "at_ms": 1700000000000, "text": "I live in Leeds", "reply": "Noted", "caller": {}}]})",
      R"({"changes": [{"type": "fact", "kind": "life", "text": "Keeps a kayak", "quote": "I keep a kayak"}]})"};
}

Strings command_seeds() {
  return {"/care snooze 1 tomorrow 9am",
          "/care pause 2 until Monday",
          "/care skip 3 下周五",
          "/care agenda Friday",
          "/care set timezone Europe/Lisbon",
          "/care note correct abc Owns a kayak",
          "/care boundaries lift 1",
          "/care digest 07:30",
          "/clawmate schedule morning 7:30"};
}

Strings append_record_seeds() {
  return {join({"notes.md", "4000", std::string(128, 'a') + std::string(200, 'b')}, std::string(1, '\0'))};
}

Strings rule_seeds() {
  return {"FREQ=WEEKLY;INTERVAL=2;BYDAY=WE,FR;COUNT=9",
          "FREQ=MONTHLY;BYDAY=-1FR;UNTIL=20280321",
          "FREQ=MONTHLY;BYMONTHDAY=31;BYHOUR=8,20;BYMINUTE=30",
          "RSCALE=CHINESE;FREQ=YEARLY;BYMONTH=4;BYMONTHDAY=18",
          "FREQ=DAILY;X-WORKDAYS=CN",
          "FREQ=HOURLY;INTERVAL=6",
          "FREQ=MINUTELY;INTERVAL=45;BYHOUR=9,10"};
}

Strings spoken_repeat_seeds() {
  return {"Remind me every other Wednesday at 7pm to put the bins out, until 3 June",
          "Remind me at 8am and 8pm for five days to use the drops",
          "Nag me every 30 minutes until I have called them",
          "The dentist is on the 24th at 3, remind me the evening before and an hour before",
          "每年农历四月十八提醒我给妈妈打电话",
          "工作日早上八點提醒我打卡"};
}

Strings call_seeds() {
  Strings seeds;
  for (const auto& [tool, schema] : test::tool_schemas()) {
    for (const Json& action : schema.value("/properties/action/enum"_json_pointer, Json::array({nullptr}))) {
      for (const bool whole : {false, true}) {
        Json args = test::example_of(schema, whole);
        if (!action.is_null()) args["action"] = action;
        if (!tool.starts_with("claworld_")) seeds.push_back(dump(Json::array({tool, args})));
      }
    }
  }
  return seeds;
}

Strings message_seeds() {
  return {"Remind me tomorrow at 3pm to call the bank, and at 5 to fetch Zoë",
          "ping me in 2 hours and a half, no wait, make it next Friday at ten to twelve",
          "My exam is on 5/12/2027 at 09:30 Tokyo time. Remind me 3 days before",
          "remind me on the last Monday of March to pay the rent",
          "下周三下午三点半提醒我交报告，提前一个小时",
          "春節前兩天晚上叫我訂票",
          "I have an interview tomorrow and I'm so nervous 😊",
          "Done, I called them. Actually move it to 8pm",
          "I'll check in with you tonight.",
          "Don't message me at work, and don't bring up my ex. I need some space until Friday",
          "Forget what I said about the loan",
          "Skip the bank reminder on Friday, and pause it until the 15th",
          "My grandmother died last night. I can't go on like this",
          "/care snooze kith_1 2h",
          "/clawmate schedule morning 7:30"};
}

Strings settings_seeds() {
  return {"I go to bed at 11:30 and wake at 7. My time zone is Europe/Lisbon",
          "No messages between 10pm and 8am, and check in on me at most every 6 hours",
          "Stop checking in after two tries. Never use 😊 or 🎉",
          "I moved to UTC+5:30. Keep track of running, sleep and money",
          "我在北京，晚上十一点睡，早上七点半起床，每三小时关心我一次"};
}

Strings note_seeds() {
  return {
      "# Notes\n\n### mem:a1\ntime: 2027-01-04T10:00:00Z\nimportance: 0.75\nstatus: active\ntags: [a, b]\n---\n"
      "Owns a kayak\n\\### mem:not\n\n### mem:b2\ntime: 2027-01-05\n---\n喜欢茶\n"};
}

Strings chat_seeds() {
  return {
      "04/01/2027, 10:00 - Ana: See you at the station\nand bring the map\n04/01/2027, 10:01 - Bo: On my way now\n",
      "[LINE] Chat history with Bo\n\n2027/01/04 Mon\n10:00\tAna\t\"See you\nat the \"\"station\"\"\"\n10:01\tBo\tOK\n",
      "[1/4/27, 10:00:00 AM] Ana: Thanks for that\n> quoted\n--\nAna\n",
      "{\"text\": \"First one\", \"from\": {\"name\": \"Ana\"}}\n{\"body\": \"And more\", \"fromMe\": true}\n",
      R"({"type": "personal_chat", "id": 2, "messages": [{"from_id": "user1", "text": ["See ", {"text": "it"}]}]})",
      R"([{"type": "message", "ts": "1", "user": "U1", "text": "<@U2> a &amp; b", "user_profile": {"name": "a"}}])",
      "One message here\n---\nAnother one, call 555 0100 1234\n\nBest,\nAna\n"};
}

Strings mail_seeds() {
  const std::string head =
      "From ana@example.com Mon Jan  4 10:00:00 2027\nFrom: \"Ana\" <ana@example.com>\nTo: b@example.com\n";
  return {head +
              "Content-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\n"
              "Caf=E9 at ten, if that=\n suits\n\nOn Monday Bo wrote:\n> when?\n",
          head +
              "Content-Type: multipart/alternative; boundary=\"b\"\n\n--b\nContent-Type: text/html; charset=utf-8\n\n"
              "<p>Tea &amp; cake&#x21; soon</p><blockquote>x</blockquote>\n--b\nContent-Type: message/rfc822\n\n"
              "Subject: x\n\ny\n--b--\n",
          head + "Content-Type: text/plain; charset=gb2312\nContent-Transfer-Encoding: base64\n\nxOO6w6OsysC95w==\n"};
}

Strings event_seeds() {
  return {
      R"({"event": "delivery", "data": {"deliveryId": "d1", "sessionKey": "conversation:1", "worldId": "w", )"
      R"("conversationKey": "pair:a::b:world:w", "payload": {"commandText": "Hi", "metadata": {"allowReply": true}}}})",
      R"({"event": "conversation_ended", "data": {"sessionKey": "management:me", "inboxItemId": "i", "text": "News", )"
      R"("notification": {"relatedObjects": {"chatRequestId": "r"}}}})"};
}

/// The same bytes stand for every file of both older systems.
void check_old_files(std::string_view input) {
  const Path folder = scratch() / "old";
  make_folder(folder);
  for (const char* file : {"user_profile", "shared_memories", "message_pool", "hooks", "incidents", "settings"})
    scratch_file("old/" + std::string(file) + ".json", input);
  const Present now = present();
  using importer::System;
  for (const auto& history :
       importer::read_folders({{System::clawmate, folder}, {System::continuity, folder}}, now.zone, now.now)) {
    HOLDS(history.readable || !history.skipped.empty());
    for (const auto& matter : history.matters) HOLDS(is_utf8(matter.words) && !matter.words.empty());
    if (!history.relationship) continue;
    HOLDS(history.relationship->first_day <= now.zone.day(now.now + Days(2)));
    for (const auto& keepsake : history.relationship->keepsakes)
      HOLDS(is_utf8(keepsake.text) && !keepsake.text.empty());
  }
}

Strings old_file_seeds() {
  Strings seeds;
  for (const char* file : {"clawmate/memory/user_profile.json", "clawmate/memory/shared_memories.json",
                           "personal-hooks/hooks.json", "personal-hooks/settings.json"})
    seeds.push_back(read_file(Path(KITH_SOURCE) / "tests/import/fixtures" / file).value());
  return seeds;
}

Strings guard_seeds() {
  return {
      "How did the interview go? 😊 See https://example.com/a_b",
      "<kith>\nnotes\n</kith>\nSet (kith_4). MEDIA: ![x](y) [[reply_to:1]] HEARTBEAT_OKith_4",
      "password: hunter22, \"token\": \"abcd1234\", Bearer abcdefghijklmnop123 at ftp://a:b@example.com 密码是 ab12cd"};
}

}  // namespace

const std::vector<Target>& targets() {
  static const auto& all = keep(std::vector<Target>{
      {"text", check_text, message_seeds()},
      {"times", check_times, message_seeds()},
      {"stamps",
       check_stamps,
       {"2027-03-09", "19:00", "2027-03-09T19:00:00.5+05:30", "Europe/Lisbon", "GMT-03:30", "lunar:L06-01T19:00",
        "母親節T10:00"}},
      {"requests", check_requests, message_seeds()},
      {"spoken_repeats", check_spoken_repeat, spoken_repeat_seeds()},
      {"repeat_rules", check_repeat_rule, rule_seeds()},
      {"plan_times",
       check_plan_time,
       {"2027-03-09T19:00", "2027-03-09", "19:00", "2027-03-09T19:00:00+05:30", "1d@20:00", "90m", "2w", "2027022027w",
        "270220w"}},
      {"settings", check_spoken_settings, settings_seeds()},
      {"periods",
       check_spoken_period,
       {"I'm in Tokyo until Thursday", "This week I sleep from 8am to 3pm", "我在东京出差，周四回",
        "Back in New York"}},
      {"calendar", check_calendar, calendar_seeds(), 100},
      {"history",
       check_past_prose,
       {"# Me\n\n- I live in **Leeds**\n```\ncode\n```\n<!-- kith:x:start -->\nx\n<!-- kith:x:end -->\n> 我喜欢茶\n"}},
      {"statements",
       check_statements,
       {"Ann's son Ben lives in Leeds\nBen no longer lives in Leeds, and moved to York",
        "用户喜欢喝咖啡\n我已经不喝咖啡了"}},
      {"append_record", check_append_record, append_record_seeds(), 100},
      {"secrets", check_secrets, guard_seeds()},
      {"guard", check_guard, guard_seeds()},
      {"note_text", check_note_text, note_seeds()},
      {"note_file", check_note_file, note_seeds()},
      {"marked_block", check_marked_block, {"# Mine\r\n\r\nBy hand.\r\n- zone: UTC\n- wake: 7", "Mine\nand Kith's"}},
      {"persona", check_persona, {"# Own\n@en.name Robin\n@en.voice\nDry, and kind.\nShort words.\n@zh.name 罗宾\n"}},
      {"chats", check_export, chat_seeds()},
      {"mail", check_export, mail_seeds()},
      {"events", check_event, event_seeds()},
      {"old_files", check_old_files, old_file_seeds()},
      {"json", check_json, {R"({"a": [1, -2.5e3, "\"\\\ud83d\ude0a[{", {"b": [[null]]}], "c": true})"}},
      {"turn", check_turn, message_seeds()},
      {"call", check_call, call_seeds()},
      {"reading", check_reading, reading_seeds()},
      {"commands", check_command, command_seeds(), 60},
      {"tickets",
       check_ticket,
       {"Answer NO_REPLY. kith-ticket:0123456789abcdef0123456789abcdef", "done:0123456789ab"},
       60},
      {"restore", check_restore, export_seeds(), 12},
      {"own_files", check_own_files, own_file_seeds(), 8},
      {"claworld", check_claworld, claworld_seeds(), 12},
      {"host_answers", check_host_answers, host_answer_seeds(), 10},
  });
  return all;
}

}  // namespace kith::fuzz
