#include "core/features/followup/calendar/feature.h"

#include "core/features/followup/calendar/calendars.h"
#include "core/features/followup/calendar/ics_writer.h"
#include "core/features/followup/calendar/sources.h"
#include "core/language/phrases.h"
#include "core/runtime/calls.h"

namespace kith::followup {
namespace {

constexpr size_t kCalendarEventsInTool = 60;

enum class CalendarAction { events, add, list, remove, export_plans };
constexpr auto names_of(CalendarAction /*unused*/) { return names("events", "add", "list", "remove", "export"); }

struct CalendarArguments {
  CalendarAction action = CalendarAction::list;
  std::string from, until, words, source, name;
  bool as_text = false;
};
KITH_JSON(CalendarArguments, action, from, until, words, source, name, as_text)

/// The place is fixed, so that a model cannot have some other file overwritten.
Path exported_plans_file(const Path& workspace) { return workspace / "kith-plans.ics"; }

/// The file is made from the plans, so an export of the person's data does not need it.
class ExportedPlansFile final : public PersonalFiles {
 public:
  Json export_files(Runtime& /*runtime*/, const std::string& /*person_id*/) override { return nullptr; }
  void restore_files(Runtime& /*runtime*/, const std::string& /*person_id*/, const Json& /*files*/) override {}
  void remove_files(Runtime& runtime, const std::string& person_id) override {
    std::filesystem::remove(exported_plans_file(runtime.folders().workspace_of(person_id)));
  }
};

std::string export_to_workspace(Transaction& tx) {
  const ExportedPlans exported = export_plans(tx);
  if (exported.plans == 0) return tx.person.say("calendar.nothing_to_export");
  const Path file = exported_plans_file(tx.person.workspace());
  tx.next_steps.emplace_back([file, exported](Runtime& /*runtime*/) {
    make_folder(file.parent_path());
    replace_file(file, exported.ics);
  });
  return tx.person.say("calendar.exported", {{"n", std::to_string(exported.plans)}, {"file", file.string()}});
}

std::string list_calendars(const PersonContext& person) {
  Strings lines;
  for (const Calendar& calendar : person.load(kCalendars)) lines.push_back(describe_calendar(person, calendar));
  return lines.empty() ? person.say("calendar.none") : join(lines, "\n");
}

Result<std::string> change_calendars(Transaction& tx, const Change& change, Reader reader) {
  return apply_change(tx, change, tx.source(reader)).map([](const Applied& applied) { return applied.summary; });
}

Result<Json> events_for_tool(const PersonContext& person, const CalendarArguments& args) {
  const auto first = args.from.empty() ? person.today() : parse_day(args.from);
  if (!first || (!args.until.empty() && !parse_day(args.until))) return invalid("a day is written like 2027-03-01");
  auto events =
      calendar_events(person, *first, parse_day(args.until).value_or(*first + Days(args.words.empty() ? 7 : 366)));
  if (!args.words.empty()) keep_events_about(events, fold(args.words));
  const Zone& zone = person.zone();
  Json listed = Json::array();
  for (const CalendarEvent& event : events) {
    if (listed.size() == kCalendarEventsInTool) break;
    listed.push_back({{"title", event.title},
                      {"start", event.whole_day ? format_day(zone.day(event.start)) : zone.iso(event.start)},
                      {"end", event.whole_day ? format_day(zone.day(event.end - 1s)) : zone.iso(event.end)}});
    if (!event.place.empty()) listed.back()["place"] = event.place;
  }
  return Json{{"events", listed}, {"total", events.size()}, {"calendars", list_calendars(person)}};
}

Result<Json> add_calendar_for_tool(const ToolCall& call, const CalendarArguments& args) {
  const std::string& person_id = *call.caller.person_id;
  const bool by_agent = call.caller.role == Role::agent;
  Result<std::string> source = args.source;
  if (by_agent)
    call.runtime.preview(person_id, [&](Transaction& tx) { source = source_named_by_user(tx.person, args.source); });
  auto added = source.and_then([&](const std::string& named) {
    const AddCalendar add{args.name, named, read_calendar_source(call.runtime, person_id, named)};
    return call.transact([&](Transaction& tx) {
      return change_calendars(tx, add, call.reader()).map([](const std::string& text) {
        return Json{{"added", true}, {"text", text}};
      });
    });
  });
  // OpenClaw logs the arguments of a tool call that fails, and these may hold a secret address.
  if (!added && by_agent) return Json{{"added", false}, {"text", added.error().message}};
  return added;
}

Result<Json> calendar_tool(const ToolCall& call, const CalendarArguments& args) {
  const auto reply = [&](const std::function<Result<std::string>(Transaction&)>& work) {
    return call.transact([&](Transaction& tx) {
      return work(tx).map([](const std::string& text) { return Json{{"text", text}}; });
    });
  };
  switch (args.action) {
    case CalendarAction::events:
      return call.transact([&](Transaction& tx) { return events_for_tool(tx.person, args); });
    case CalendarAction::list: return reply([](Transaction& tx) { return list_calendars(tx.person); });
    case CalendarAction::remove:
      return reply([&](Transaction& tx) { return change_calendars(tx, RemoveCalendar{args.name}, call.reader()); });
    case CalendarAction::export_plans:
      if (!args.as_text) return reply(export_to_workspace);
      return call.transact([](Transaction& tx) {
        const ExportedPlans exported = export_plans(tx);
        return Json{{"ics", exported.ics}, {"plans", exported.plans}};
      });
    case CalendarAction::add: return add_calendar_for_tool(call, args);
  }
  return invalid("there is no such action");
}

CommandReply calendar_command(const CommandCall& call) {
  const auto words = first_word(call.arguments);
  const auto verb = words.first.empty() ? "list" : value_of("calendar.verb", fold(words.first));
  if (verb == "list") return call.transact([](Transaction& tx) { return list_calendars(tx.person); });
  if (verb == "export") return call.transact(export_to_workspace);
  if (verb == "remove") {
    return call.transact(
        [&](Transaction& tx) { return change_calendars(tx, RemoveCalendar{std::string(words.second)}, Reader::user); });
  }
  const auto given = verb == "add" ? phrase("calendar.add_arguments").find(words.second) : std::nullopt;
  if (!given) return call.transact([](Transaction& tx) { return invalid(tx.person.say("calendar.help")); });
  const std::string source((*given)["source"]);
  const AddCalendar add{std::string((*given)["name"]), source,
                        read_calendar_source(call.runtime, *call.caller.person_id, source)};
  return call.transact([&](Transaction& tx) { return change_calendars(tx, add, Reader::user); });
}

/// Removes the exported file if it holds the subject. The user can export their plans again.
void remove_exported_plans(Transaction& tx, const SubjectForgotten& subject) {
  tx.person.effects.emplace_back([file = exported_plans_file(tx.person.workspace()), mentions = subject.mentions] {
    const auto ics = read_file(file);
    if (ics && mentions(replace_all(*ics, "\r\n ", ""))) std::filesystem::remove(file);
  });
}

}  // namespace

void register_calendars(Runtime& runtime) {
  Registry& registry = runtime.registry();
  register_calendar_store(registry);
  registry.add_tool<CalendarArguments>("kith_calendar", calendar_tool);
  registry.commands["/care calendar"] = calendar_command;
  registry.personal_files["exported_plans"] = std::make_shared<ExportedPlansFile>();
  registry.subscribe<SubjectForgotten>(remove_exported_plans);
  registry.brief_sources.emplace_back([](Runtime& own, const BriefRequest& request) {
    std::vector<BriefLine> lines;
    own.preview(request.person_id, [&](Transaction& tx) { lines = calendar_in_brief(tx.person, request); });
    return lines;
  });
}

}  // namespace kith::followup
