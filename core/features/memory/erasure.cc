#include "core/features/memory/erasure.h"

#include "core/base/text_files.h"

namespace kith::memory {
namespace {

constexpr std::string_view kEntryMark = "### mem:";
constexpr std::string_view kParagraphsField = "paragraphs";

/// Reduces UTF-16 to one byte for each unit, with "?" for all that is not ASCII. That is enough to find Kith's marks.
std::string ascii_outline(std::string_view bytes) {
  const size_t low = bytes.starts_with("\xfe\xff") || bytes.starts_with('\0') ? 1 : 0;
  std::string outline;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2)
    outline += bytes[at + 1 - low] == 0 && static_cast<unsigned char>(bytes[at + low]) < 0x80 ? bytes[at + low] : '?';
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) outline[0] = '\n';
  return outline;
}

using Lines = std::vector<std::string_view>;

bool ends_paragraph(const Lines& lines, size_t at) {
  return !trim(lines[at]).empty() && (at + 1 == lines.size() || trim(lines[at + 1]).empty());
}

/// The line after the last paragraph of the entry that begins at `first`, and `limit` at most.
size_t end_of_paragraphs(const Lines& lines, size_t first, size_t limit) {
  double left = 1;
  size_t at = first;
  for (; at < limit && trim(lines[at]) != "---"; ++at) {
    if (lines[at].starts_with(std::string(kParagraphsField) + ":"))
      left = parse_number(trim(lines[at].substr(kParagraphsField.size() + 1))).value_or(1);
  }
  for (++at; at < limit && left > 0; ++at) left -= ends_paragraph(lines, at) ? 1 : 0;
  return std::min(at, limit);
}

}  // namespace

Entry with_extent(Entry entry) {
  const Lines lines = lines_of(entry.text);
  size_t paragraphs = 0;
  for (size_t at = 0; at < lines.size(); ++at) paragraphs += ends_paragraph(lines, at) ? 1 : 0;
  entry.fields.erase(std::string(kParagraphsField));
  if (paragraphs > 1) entry.fields[std::string(kParagraphsField)] = std::to_string(paragraphs);
  return entry;
}

std::string without_entries(std::string_view bytes) {
  const size_t width = is_utf16(bytes) ? 2 : 1;
  const std::string outline = width == 2 ? ascii_outline(bytes) : std::string(bytes);
  const Lines lines = lines_of(outline);
  const auto offset = [&](size_t line) {
    return line < lines.size() ? width * static_cast<size_t>(lines[line].data() - outline.data()) : bytes.size();
  };
  const auto next_entry = [&](size_t from) {
    while (from < lines.size() && !lines[from].starts_with(kEntryMark)) ++from;
    return from;
  };
  size_t first = next_entry(0);
  if (first == lines.size()) return std::string(bytes);
  bool has_prose = false;
  bool has_words = false;
  for (size_t at = 0; at < first; ++at) {
    has_words |= !trim(lines[at]).empty();
    has_prose |= !trim(lines[at]).empty() && !lines[at].starts_with("# ");
  }
  if (!has_words) return {};
  std::string kept;
  size_t own = 0;
  while (first < lines.size()) {
    // Kith puts one line break before an entry.
    const size_t gap = first > 0 && trim(lines[first - 1]).empty() ? 1 : 0;
    if (offset(first - gap) > own) kept += bytes.substr(own, offset(first - gap) - own);
    const size_t next = next_entry(first + 1);
    own = offset(has_prose ? end_of_paragraphs(lines, first, next) : next);
    first = next;
  }
  return kept.append(bytes.substr(own));
}

}  // namespace kith::memory
