#include <CLI/CLI.hpp>

#include "core/base/files.h"
#include "core/base/strings.h"
#include "plugin/cli/shell.h"

namespace kith::cli {
namespace {

struct CalendarOptions {
  std::string source, name, from, until, words;
  std::string file = "-";
};

void show_calendar_text(Shell& shell, const Json& args) {
  shell.show(shell.call("kith_calendar", dump(args)),
             [](const Json& result) { return result["text"].get<std::string>(); });
}

std::string calendar_events_text(const Json& result) {
  Strings lines;
  for (const Json& event : result["events"]) {
    const std::string place = event.contains("place") ? " @ " + event.value("place", "") : "";
    lines.push_back(event.value("start", "") + "  " + event.value("end", "") + "  " + event.value("title", "") + place);
  }
  const size_t more = result["total"].get<size_t>() - lines.size();
  if (more > 0) lines.push_back(std::to_string(more) + " more follow. Use --from to see them.");
  return lines.empty() ? "There are no events then." : join(lines, "\n");
}

void export_calendar(Shell& shell, const std::string& file) {
  const Json answer = shell.call("kith_calendar", dump({{"action", "export"}, {"as_text", true}}));
  if (answer["ok"] == true && file != "-")
    replace_file(std::filesystem::absolute(file), answer["result"]["ics"].get<std::string>());
  shell.show(answer, [&](const Json& result) {
    std::string text = result["ics"];
    if (file != "-") return "Exported to " + file + ". Plans: " + dump(result["plans"]);
    // `show` adds the last line feed.
    text.pop_back();
    return text;
  });
}

}  // namespace

void add_calendar(CLI::App& app, Shell& shell) {
  auto* calendar = app.add_subcommand("calendar", "Read your calendars, or export your plans as one");
  calendar->require_subcommand(1);
  auto options = std::make_shared<CalendarOptions>();

  auto* add = calendar->add_subcommand("add", "Put the events of an .ics file or address on the agenda");
  add->add_option("SOURCE", options->source, "A file, or an https or webcal address")->required();
  add->add_option("--name", options->name, "What to call it");
  add->callback([&shell, options] {
    const std::string& given = options->source;
    const std::string source = contains(given, "://") ? given : std::filesystem::absolute(given).string();
    show_calendar_text(shell, {{"action", "add"}, {"source", source}, {"name", options->name}});
  });

  calendar->add_subcommand("list", "Show the calendars that you have added")->callback([&shell] {
    show_calendar_text(shell, {{"action", "list"}});
  });

  auto* remove = calendar->add_subcommand("remove", "Remove a calendar and its events from Kith");
  remove->add_option("NAME", options->name, "Its name or number")->required();
  remove->callback([&shell, options] { show_calendar_text(shell, {{"action", "remove"}, {"name", options->name}}); });

  auto* events = calendar->add_subcommand("events", "Show the events of the coming week, or search them");
  events->add_option("WORDS", options->words, "Words of a title or a place");
  events->add_option("--from", options->from, "The first day, such as 2027-03-01");
  events->add_option("--until", options->until, "The last day");
  events->callback([&shell, options] {
    const Json args{
        {"action", "events"}, {"words", options->words}, {"from", options->from}, {"until", options->until}};
    shell.show(shell.call("kith_calendar", dump(args)), calendar_events_text);
  });

  auto* out = calendar->add_subcommand("export", "Write your plans as an .ics file");
  out->add_option("FILE", options->file, "Standard output by default");
  out->callback([&shell, options] { export_calendar(shell, options->file); });
}

}  // namespace kith::cli
