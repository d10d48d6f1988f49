#include "core/base/marked_block.h"

#include "core/base/strings.h"

namespace kith {

MarkedBlock::MarkedBlock(Path file, std::string_view name)
    : file_(std::move(file)),
      start_mark_("<!-- kith:" + std::string(name) + ":start -->"),
      end_mark_("<!-- kith:" + std::string(name) + ":end -->") {}

std::optional<MarkedBlock::Place> MarkedBlock::locate(const std::string& text) const {
  // The last pair, so that a mark whose partner was deleted never swallows the user's text.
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
  return std::string(trim(replace_all(text.substr(start, place->end - end_mark_.size() - start), "\r\n", "\n")));
}

void MarkedBlock::write(std::string_view body, std::string_view heading) const {
  const std::string before = read_file(file_).value_or(std::string(heading));
  if (before.find('\0') != std::string::npos) throw Failure(Code::storage, file_.string() + " is not UTF-8 text");
  const std::string newline = contains(before, "\r\n") ? "\r\n" : "\n";
  const std::string inside = "\n" + replace_all(std::string(body), "<!--", "&lt;!--") + "\n";
  const std::string block = start_mark_ + replace_all(inside, "\n", newline) + end_mark_;
  std::string text = before;
  if (const auto place = locate(text)) {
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
  const std::string newline = contains(text, "\r\n") ? "\r\n" : "\n";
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
