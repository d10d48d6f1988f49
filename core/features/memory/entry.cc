#include "core/features/memory/entry.h"

#include <span>
#include <unordered_set>

#include "core/base/text_files.h"
#include "core/base/utf8.h"

namespace kith::memory {
namespace {

constexpr std::string_view kHeading = "### mem:";
constexpr std::string_view kRule = "---";
constexpr double kUsualConfidence = 0.65;
constexpr auto kFieldOrder =
    names("time", "layer", "importance", "confidence", "status", "source", "tags", "supersedes");

/// A line of text that would read as a heading is written with one more backslash before it.
bool resembles_heading(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of("\\ \t"), line.size())).starts_with(kHeading);
}

bool is_plain_id(std::string_view id) {
  return !id.empty() && std::all_of(id.begin(), id.end(), [](unsigned char each) {
    return each < 0x80 && (std::isalnum(each) != 0 || each == '_' || each == '-');
  });
}

/// Fills the entry from its lines, or says what is wrong with them.
std::string read_entry(std::span<const std::string_view> lines, Entry& entry) {
  entry.id = id_in(lines[0]);
  if (!std::all_of(lines.begin(), lines.end(), is_utf8)) return "the entry is not UTF-8";
  if (!is_plain_id(entry.id)) return "an id takes only letters, digits, _ and -";
  size_t at = 1;
  for (; at < lines.size() && trim(lines[at]) != kRule; ++at) {
    if (const size_t colon = lines[at].find(':'); colon != std::string_view::npos)
      entry.fields[std::string(trim(lines[at].substr(0, colon)))] = trim(lines[at].substr(colon + 1));
  }
  if (at == lines.size()) return "no --- line ends the fields";
  std::string text;
  for (const auto line : lines.subspan(at + 1))
    text.append(line.substr(line.starts_with('\\') && resembles_heading(line) ? 1 : 0)) += '\n';
  entry.text = trim(text);
  const auto time = entry.instant("time");
  if (!time) return "time is missing, or is not ISO 8601";
  entry.time = *time;
  for (const std::string key : {"importance", "confidence"}) {
    if (!entry.field(key).empty() && !parse_number(entry.field(key))) return key + " is not a number such as 0.75";
  }
  if (!entry.field("status").empty() && !find_named<Status>(entry.field("status")))
    return "status is not active, refined or historical";
  return entry.text.empty() ? "the entry has no text" : "";
}

/// Where the first heading from `from` on begins, or else the end.
size_t next_heading(std::string_view content, size_t from) {
  size_t at = content.find(kHeading, from);
  while (at != std::string_view::npos && at > 0 && content[at - 1] != '\n' && content[at - 1] != '\r')
    at = content.find(kHeading, at + 1);
  return std::min(at, content.size());
}

std::string written_text(std::string_view original) {
  std::string text = replace_all(replace_all(std::string(original), "\r\n", "\n"), "\r", "\n");
  // A NUL would make the whole file binary to an editor.
  std::replace(text.begin(), text.end(), '\0', ' ');
  std::string out;
  for (const auto line : split(trim(text), '\n')) out.append(resembles_heading(line) ? "\\" : "").append(line) += '\n';
  return out;
}

}  // namespace

std::string_view Entry::field(std::string_view key) const {
  const auto found = fields.find(key);
  return found == fields.end() ? std::string_view() : found->second;
}

double Entry::number(std::string_view key, double otherwise) const {
  return parse_number(field(key)).value_or(otherwise);
}

Strings Entry::list(std::string_view key) const {
  constexpr std::string_view kWrapping = "[]'\" \t";
  Strings items;
  for (const auto item : split(field(key), ',')) {
    if (const size_t first = item.find_first_not_of(kWrapping); first != std::string_view::npos)
      items.emplace_back(item.substr(first, item.find_last_not_of(kWrapping) - first + 1));
  }
  return items;
}

std::optional<Instant> Entry::instant(std::string_view key) const { return read_time(field(key)); }
Status Entry::status() const { return find_named<Status>(field("status")).value_or(Status::active); }
double Entry::confidence() const { return number("confidence", kUsualConfidence); }

std::optional<Instant> read_time(std::string_view text) {
  if (text.empty() || text == "none") return std::nullopt;
  for (const char* missing : {"", "Z", "T00:00Z"}) {
    if (const auto time = parse_instant(std::string(text) + missing)) return *time;
  }
  return std::nullopt;
}

NoteFile parse_note_file(std::string_view content, const std::string& file) {
  NoteFile page;
  if (is_utf16(content) || contains(content, std::string_view("\0#\0", 3)))
    page.problems.push_back({file, 1, "the file is UTF-16; save it as UTF-8"});
  const auto lines = lines_of(content);
  const auto offset = [&](size_t line) {
    return line < lines.size() ? static_cast<size_t>(lines[line].data() - content.data()) : content.size();
  };
  std::unordered_set<std::string> ids;
  for (size_t first = 0, last = 0; first < lines.size(); first = last) {
    for (last = first + 1; last < lines.size() && !lines[last].starts_with(kHeading);) ++last;
    if (!lines[first].starts_with(kHeading)) continue;
    Entry entry{.line = first + 1, .begin = offset(first), .end = offset(last)};
    std::string cause = read_entry(std::span(lines).subspan(first, last - first), entry);
    if (cause.empty() && !ids.insert(entry.id).second) cause = "an earlier entry has the same id";
    if (cause.empty()) {
      page.entries.push_back(std::move(entry));
    } else {
      page.problems.push_back({file, entry.line, cause});
    }
  }
  if (page.problems.empty() && !is_utf8(content))
    page.problems.push_back({file, 1, "the file is not UTF-8; save it as UTF-8"});
  return page;
}

std::vector<Entry> pick_entries(std::string_view content, const std::function<bool(std::string_view)>& wanted) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (content.starts_with(kByteOrderMark)) content.remove_prefix(kByteOrderMark.size());
  std::vector<Entry> entries;
  std::unordered_set<std::string> ids;
  for (size_t begin = next_heading(content, 0), end = 0; begin < content.size(); begin = end) {
    end = next_heading(content, begin + kHeading.size());
    const std::string_view bytes = content.substr(begin, end - begin);
    Entry entry;
    if (wanted(bytes) && read_entry(lines_of(bytes), entry).empty() && ids.insert(entry.id).second)
      entries.push_back(std::move(entry));
  }
  return entries;
}

std::string_view id_in(std::string_view bytes) {
  bytes = bytes.substr(0, bytes.find('\n'));
  return trim(bytes.substr(0, bytes.find('\r')).substr(kHeading.size()));
}

std::string write_entry(const Entry& entry) {
  std::string out = std::string(kHeading) + entry.id + "\n";
  for (const auto key : kFieldOrder) out += std::string(key) + ": " + one_line(entry.field(key)) + "\n";
  for (const auto& [key, value] : entry.fields) {
    if (!has(kFieldOrder, key)) out.append(key).append(": ").append(one_line(value)) += '\n';
  }
  return out.append(kRule) + "\n" + written_text(entry.text);
}

std::string with_text(std::string_view bytes, std::string_view text) {
  const auto lines = lines_of(bytes);
  const auto rule = std::find_if(lines.begin(), lines.end(), [](std::string_view line) { return trim(line) == kRule; });
  const std::string body = "\n" + written_text(text) + "\n";
  return std::string(bytes.data(), rule->data() + rule->size()) +
         (contains(bytes, "\r\n") ? replace_all(body, "\n", "\r\n") : body);
}

std::string with_fields(std::string_view bytes, const Fields& changes) {
  Fields left = changes;
  std::string out;
  const auto lines = lines_of(bytes);
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    const std::string_view rest = bytes.substr(static_cast<size_t>(line.data() - bytes.data()));
    const std::string_view ending =
        i + 1 < lines.size() ? std::string_view(line.data() + line.size(), lines[i + 1].data()) : "\n";
    const auto put = [&](const Fields::value_type& field) {
      out.append(field.first).append(": ").append(one_line(field.second)).append(ending);
    };
    if (trim(line) == kRule) {
      std::for_each(left.begin(), left.end(), put);
      return out.append(rest);
    }
    if (const auto change = changes.find(trim(line.substr(0, line.find(':')))); change != changes.end()) {
      put(*change);
      left.erase(change->first);
    } else {
      out.append(line).append(ending);
    }
  }
  return out;
}

std::string write_list(const Strings& items) {
  Strings clean;
  for (std::string item : items) {
    std::replace_if(
        item.begin(), item.end(), [](char each) { return each == ',' || each == '[' || each == ']'; }, ' ');
    if (item = one_line(item); !trim(item).empty()) clean.emplace_back(trim(item));
  }
  return "[" + join(clean, ", ") + "]";
}

}  // namespace kith::memory
