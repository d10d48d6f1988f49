#include "core/features/followup/items/trace.h"

#include "core/base/marked_block.h"
#include "core/base/utf8.h"

namespace kith::followup {
namespace {

constexpr size_t kTracesADay = 24;
constexpr size_t kLongestTrace = 96;

MarkedBlock trace_block(const Path& file) { return {file, "followups"}; }
std::string trace_heading(const Path& file) { return "# " + file.stem().string() + "\n"; }
Path day_file(const Path& workspace, LocalDay day) { return workspace / "memory" / (format_day(day) + ".md"); }

std::vector<Path> day_files(const Path& workspace) {
  std::error_code missing;
  std::vector<Path> files;
  for (const auto& entry : std::filesystem::directory_iterator(workspace / "memory", missing)) {
    if (entry.is_regular_file() && parse_day(entry.path().stem().string())) files.push_back(entry.path());
  }
  return files;
}

}  // namespace

void trace_changes(const Ledger& ledger) {
  PersonContext& person = ledger.person;
  Strings lines;
  for (auto change = ledger.changes.rbegin(); change != ledger.changes.rend() && lines.size() < kTracesADay; ++change) {
    if (change->action == Action::upkeep) continue;
    const Item& item = change->item;
    const bool news = change->action == Action::updated && !item.updates.empty();
    lines.push_back(say(item.language, "trace.line",
                        {{"clock", format_clock(person.zone().clock(person.now))},
                         {"action", say(item.language, "trace." + name(change->action))},
                         {"kind", say(item.language, "kind." + name(item.kind))},
                         {"matter", shorten(news ? item.updates.back() : item.matter, kLongestTrace)}}));
  }
  if (lines.empty()) return;
  const Path file = day_file(person.workspace(), person.today());
  person.effects.emplace_back([file, lines]() mutable {
    const std::string earlier = trace_block(file).read();
    for (const auto line : lines_of(earlier)) {
      if (!line.empty() && lines.size() < kTracesADay) lines.emplace_back(line);
    }
    trace_block(file).write(join(lines, "\n"), trace_heading(file));
  });
}

void forget_traces(PersonContext& person, std::function<bool(std::string_view line)> goes) {
  person.effects.emplace_back([workspace = person.workspace(), goes = std::move(goes)] {
    for (const Path& file : day_files(workspace)) {
      const std::string block = trace_block(file).read();
      const auto lines = lines_of(block);
      Strings kept(lines.begin(), lines.end());
      if (std::erase_if(kept, goes) == 0) continue;
      if (kept.empty()) {
        trace_block(file).remove(trace_heading(file));
      } else {
        trace_block(file).write(join(kept, "\n"), trace_heading(file));
      }
    }
  });
}

Traces read_traces(const Path& workspace) {
  Traces traces;
  for (const Path& file : day_files(workspace)) {
    if (std::string lines = trace_block(file).read(); !lines.empty()) traces[file.stem().string()] = std::move(lines);
  }
  return traces;
}

void write_traces(const Path& workspace, const Traces& traces) {
  for (const auto& [name, lines] : traces) {
    const auto day = parse_day(name);
    if (!day) throw Failure(Code::invalid_argument, quote(name, 40) + " is not the day of a trace");
    const Path file = day_file(workspace, *day);
    trace_block(file).write(lines, trace_heading(file));
  }
}

void remove_traces(const Path& workspace) {
  for (const Path& file : day_files(workspace)) trace_block(file).remove(trace_heading(file));
}

}  // namespace kith::followup
