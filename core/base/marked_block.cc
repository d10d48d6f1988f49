#include "core/base/marked_block.h"

#include "core/base/strings.h"
#include "core/base/text_files.h"

namespace kith {
namespace {

/// The line ending that the text's first line uses.
std::string line_end_of(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  return text.starts_with("\r\n") ? "\r\n" : text.starts_with('\r') ? "\r" : "\n";
}

}  // namespace

MarkedBlock::MarkedBlock(Path file, std::string_view name)
    : file_(std::move(file)),
      start_mark_("<!-- kith:" + std::string(name) + ":start -->"),
      end_mark_("<!-- kith:" + std::string(name) + ":end -->") {}

std::optional<MarkedBlock::Place> MarkedBlock::locate(const std::string& text) const {
  // The last pair of marks is used, so that a stray start mark never makes the user's text count as Kith's block.
  const size_t end = text.rfind(end_mark_);
  const size_t start = end == std::string::npos ? end : text.rfind(start_mark_, end);
  if (start == std::string::npos || text.find(end_mark_, start) != end) return std::nullopt;
  return Place{start, end + end_mark_.size()};
}

std::string MarkedBlock::read() const {
  const std::string text = read_file(file_).value_or("");
  const auto place = locate(text);
  if (!place) return {};
  const size_t start = place->start + start_mark_.size();
  const auto lines = lines_of(trim(std::string_view(text).substr(start, place->end - end_mark_.size() - start)));
  return join({lines.begin(), lines.end()}, "\n");
}

void MarkedBlock::write(std::string_view body, std::string_view heading) const {
  const std::string before = read_file(file_).value_or(std::string(heading));
  if (before.find('\0') != std::string::npos) throw Failure(Code::storage, file_.string() + " is not UTF-8 text");
  const auto place = locate(before);
  const std::string newline = line_end_of(std::string_view(before).substr(place ? place->start : 0));
  std::string inside = "\n";
  for (const auto line : lines_of(body)) inside += replace_all(std::string(line), "<!--", "&lt;!--") + "\n";
  std::replace(inside.begin(), inside.end(), '\0', ' ');
  const std::string block = start_mark_ + replace_all(inside, "\n", newline) + end_mark_;
  // A block of plain ASCII can be added to a file in a legacy encoding. Anything else needs the file to be UTF-8.
  if (is_utf16(before) || std::any_of(block.begin(), block.end(), [](unsigned char byte) { return byte >= 0x80; }))
    require_utf8(file_, before);
  std::string text = before;
  if (place) {
    text.replace(place->start, place->end - place->start, block);
  } else {
    text += (text.empty() ? "" : newline) + block + newline;
  }
  if (text != before) replace_file(file_, text);
}

void MarkedBlock::remove(std::string_view heading) const {
  std::string text = read_file(file_).value_or("");
  auto place = locate(text);
  if (!place) return;
  const std::string newline = line_end_of(std::string_view(text).substr(place->start));
  if (text.compare(place->end, newline.size(), newline) == 0) place->end += newline.size();
  const std::string_view head(text.data(), place->start);
  if (head.ends_with(place->end == text.size() ? newline : newline + newline)) place->start -= newline.size();
  text.erase(place->start, place->end - place->start);
  if (text == heading && !std::filesystem::is_symlink(file_)) {
    std::filesystem::remove(file_);
  } else {
    replace_file(file_, text);
  }
}

}  // namespace kith
