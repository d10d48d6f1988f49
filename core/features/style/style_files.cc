#include "core/features/style/style_files.h"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "core/base/utf8.h"
#include "core/features/style/readers.h"
#include "core/language/phrases.h"

namespace kith::style {
namespace {

constexpr std::string_view kStyleSuffix = "_style.md";
constexpr size_t kLongestStyleFile = size_t{1} << 20;
constexpr size_t kLongestChannel = 40;
/// A file's name has at most 255 bytes, and holds the tenant and a time as well.
constexpr size_t kLongestChannelBytes = 120;

/// Composed and without case, so that a name means the same file on every file system.
std::string normal_form(const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> normal(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return normal ? reinterpret_cast<const char*>(normal.get()) : "";
}

std::string yaml_number(std::optional<int> number) { return number ? std::to_string(*number) : "null"; }

/// Quoted only where YAML would read a number, a truth value or null.
std::string yaml_name(const std::string& name) { return phrase("style.yaml_not_text").is(name) ? dump(name) : name; }

}  // namespace

Result<std::string> channel_name(std::string_view text) {
  std::string name = fold(trim(text));
  // Folding suits Latin letters, but would respell a name in another script.
  if (count_characters(name) != name.size() && !contains(text, std::string_view("\0", 1)))
    name = normal_form(std::string(trim(text)));
  if (!phrase("style.channel").is(name) || count_characters(name) > kLongestChannel ||
      name.size() > kLongestChannelBytes)
    return invalid("channel must be a short name of letters, digits, - and _, such as gmail or 微信");
  return name;
}

StyleFiles::StyleFiles(const Folders& folders, std::string_view person_id)
    : root_(folders.home / "outclaw"), tenant_(folders.data.filename().string()) {
  if (person_id != kOwner) tenant_ += "~" + digest_of(person_id);
}

Path StyleFiles::style_file(const std::string& channel) const {
  return root_ / "styles" / tenant_ / require(channel_name(channel)).append(kStyleSuffix);
}

Path StyleFiles::raw_file(const std::string& channel, const std::string& stamp) const {
  if (!phrase("style.stamp").is(stamp)) throw Failure(Code::invalid_argument, "a sample file has a faulty time stamp");
  return root_ / "kb" / "raw" / ("style-" + tenant_ + "-" + require(channel_name(channel)) + "-" + stamp + ".jsonl");
}

Strings StyleFiles::channels() const {
  Strings found;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(root_ / "styles" / tenant_, no_folder)) {
    const std::string name = entry.path().filename().string();
    if (!name.ends_with(kStyleSuffix)) continue;
    const std::string channel = name.substr(0, name.size() - kStyleSuffix.size());
    if (channel_name(channel) == channel) found.push_back(channel);
  }
  std::sort(found.begin(), found.end());
  return found;
}

std::string StyleFiles::unused_stamp(const std::string& channel, Instant now) const {
  const auto stamp = [&] { return replace_all(replace_all(format_utc(now), "-", ""), ":", ""); };
  while (std::filesystem::exists(raw_file(channel, stamp()))) now += 1s;
  return stamp();
}

void StyleFiles::write_raw(const std::string& channel, const std::string& stamp, const Strings& samples) const {
  std::string lines;
  for (const auto& sample : samples) lines += dump({{"text", sample}}) + "\n";
  replace_file(raw_file(channel, stamp), lines);
}

void StyleFiles::remove_channel(const std::string& channel, const Strings& raw_stamps) const {
  for (const auto& stamp : raw_stamps) std::filesystem::remove(raw_file(channel, stamp));
  std::filesystem::remove(style_file(channel));
  std::error_code not_empty;
  std::filesystem::remove(style_file(channel).parent_path(), not_empty);
  Strings kept = records();
  std::erase_if(kept, [&](const std::string& line) {
    const std::string key = Json::parse(line).at("key");
    return (*phrase("style.record_key").find(key))["channel"] == channel;
  });
  replace_records(kept);
}

void StyleFiles::write_style(const std::string& channel, const Training& training, size_t sample_count,
                             const std::optional<std::string>& raw_stamp, Instant now) const {
  Strings dimensions;
  for (const auto& each : training.dimensions) dimensions.push_back(yaml_name(each));
  Strings lines{"---",
                "tenant: " + yaml_name(tenant_),
                "channel: " + yaml_name(channel),
                "trained_at: " + format_utc(now),
                "sample_count: " + std::to_string(sample_count),
                "best_score: " + yaml_number(training.best_score),
                "best_iteration: " + yaml_number(training.best_round),
                "dimensions: [" + join(dimensions, ", ") + "]",
                training.scores.empty() ? "conformity_log: []" : "conformity_log:"};
  for (size_t i = 0; i < training.scores.size(); ++i)
    lines.push_back("  - {iter: " + std::to_string(i + 1) + ", score: " + yaml_number(training.scores[i]) + "}");
  std::string title = channel;
  if (title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - 'a' + 'A');
  lines.insert(lines.end(),
               {"---", "", "# " + title + " style — " + tenant_ + " (tenant)", "", training.prompt.markdown(),
                "## Reference samples", "", "- " + (raw_stamp ? raw_file(channel, *raw_stamp).string() : "none"), ""});
  replace_file(style_file(channel), join(lines, "\n"));
}

std::optional<StyleFiles::Style> StyleFiles::read_style(const std::string& channel) const {
  const auto file = read_file(style_file(channel), kLongestStyleFile);
  if (!file) return std::nullopt;
  Style style;
  bool inside = false;
  for (const auto line : lines_of(*file)) {
    if (trim(line) == "## Reference samples") break;
    inside = inside || trim(line) == "## Instructions";
    if (inside) style.prompt.append(line).append("\n");
    style.neutral = style.neutral || (!inside && trim(line) == "sample_count: 0");
  }
  if (!inside) {
    throw Failure(Code::invalid_argument, style_file(channel).string() +
                                              " has no \"## Instructions\" heading in UTF-8. Mend it, or learn again");
  }
  style.prompt = std::string(trim(style.prompt));
  return style;
}

void StyleFiles::add_record(const Record& record, Instant now) const {
  const std::string before = read_file(memory_file()).value_or("");
  const Json entry{{"ts", format_utc(now)},     {"type", record.type},     {"key", record.key},
                   {"insight", record.insight}, {"source", record.source}, {"confidence", record.confidence}};
  append_file(memory_file(), (before.empty() || before.ends_with('\n') ? "" : "\n") + dump(entry) + "\n");
}

Strings StyleFiles::memory_lines(bool about_style) const {
  Strings found;
  const std::string file = read_file(memory_file()).value_or("");
  for (const auto line : lines_of(file)) {
    const std::string key = text_at(parse_json(line, "a record").value_or(Json()), "key");
    if (!line.empty() && phrase("style.record_key").is(key) == about_style) found.emplace_back(line);
  }
  return found;
}

Strings StyleFiles::records() const { return memory_lines(true); }

void StyleFiles::replace_records(const Strings& lines) const {
  if (lines == records()) return;
  Strings all = memory_lines(false);
  all.insert(all.end(), lines.begin(), lines.end());
  if (all.empty()) {
    std::filesystem::remove(memory_file());
  } else {
    replace_file(memory_file(), join(all, "\n") + "\n");
  }
}

}  // namespace kith::style
