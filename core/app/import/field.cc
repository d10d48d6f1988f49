#include "core/app/import/field.h"

#include <cmath>

#include "core/app/import/dates.h"
#include "core/base/attempt.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"

namespace kith::importer {
namespace {

constexpr size_t kLargestOldFile = size_t{32} << 20;
constexpr size_t kMostInAList = 2000;
constexpr size_t kLongestOldText = 500;
constexpr size_t kLongestShown = 60;
constexpr size_t kLongestPlaceholder = 16;
constexpr double kLargestCount = 1e7;

/// Python's literals, each with the JSON that replaces it. Both have the same length, so that errors keep their
/// positions. NaN and infinity become a string, which is later reported as no number.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kForeignWords{{{"True", "true"},
                                                                                      {"False", "false"},
                                                                                      {"None", "null"},
                                                                                      {"NaN", R"("?")"},
                                                                                      {"Infinity", R"("?"     )"},
                                                                                      {"-Infinity", R"("?"      )"}}};

/// Blanks a code fence, comments and trailing commas. Every other byte keeps its place, for an error to point at.
std::string plain_json(std::string text) {
  const auto blank = [&](size_t begin, size_t end) { text.replace(begin, end - begin, end - begin, ' '); };
  if (const auto opening = phrase("import.fence").find(text); opening && opening->span.begin <= text.find('{')) {
    const size_t body = opening->span.end;
    if (const auto closing = phrase("import.fence").find(text, body)) blank(closing->span.begin, text.size());
    blank(0, body);
  }
  size_t comma = std::string::npos;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ' ' || text[at] == '\t' || text[at] == '\r' || text[at] == '\n') continue;
    const bool block = text.compare(at, 2, "/*") == 0;
    if (block || text.compare(at, 2, "//") == 0) {
      const size_t end = block ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
      blank(at, end == std::string::npos ? text.size() : end + (block ? 2 : 0));
      continue;
    }
    for (const auto& [foreign, json] : kForeignWords) {
      if (std::string_view(text).substr(at).starts_with(foreign)) text.replace(at, foreign.size(), json);
    }
    const char byte = text[at];
    if ((byte == '}' || byte == ']') && comma != std::string::npos) text[comma] = ' ';
    comma = byte == ',' ? at : std::string::npos;
    if (byte != '"') continue;
    for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
  }
  return text;
}

bool says_nothing(const Json& value) {
  if (!value.is_string()) return value.empty();
  const std::string_view text = trim(value.get_ref<const std::string&>());
  return text.empty() || (text.size() < kLongestPlaceholder && phrase("import.placeholder").is(text));
}

}  // namespace

std::string bare_key(std::string_view key) {
  std::string bare;
  for (const char byte : key) {
    if (byte >= 'A' && byte <= 'Z') {
      bare += static_cast<char>(byte - 'A' + 'a');
    } else if (byte != '_' && byte != '-' && byte != ' ') {
      bare += byte;
    }
  }
  return bare;
}

Field Reader::open(const std::string& file) {
  const Location place{file, ""};
  const auto refused = [&](const char* cause, const std::string& detail = "") {
    skip(place, cause, detail);
    return Field(*this, nullptr, place);
  };
  const Path path = history.folder / file;
  std::error_code unknown;
  if (!std::filesystem::exists(path, unknown) && !unknown) return {*this, nullptr, place};
  // Opening a pipe would wait for ever.
  if (!std::filesystem::is_regular_file(path, unknown)) return refused("not_a_file");
  auto read = attempt([&] { return read_file(path, kLargestOldFile).value_or(""); });
  if (!read) return refused("unreadable", read.error().message);
  std::string& bytes = *read;
  if (!is_utf8(bytes) || bytes.find('\0') != std::string::npos) return refused("not_utf8");
  if (trim(bytes).empty()) return refused("empty_file");
  auto parsed = parse_json(plain_json(std::move(bytes)), "it");
  if (!parsed) return refused("unreadable", parsed.error().message);
  if (!parsed->is_object()) return refused("not_an_object", shorten(redact(dump(*parsed)), kLongestShown));
  history.readable = true;
  return {*this, &files_.emplace_back(std::move(*parsed)), place};
}

void Reader::skip(const Location& place, std::string cause, std::string detail) {
  if (reported_.emplace(place.file, place.key).second)
    history.skipped.push_back({place, std::move(cause), std::move(detail)});
}

Field::Field(Reader& reader, const Json* value, Location place)
    : reader_(&reader), value_(value && !says_nothing(*value) ? value : nullptr), place_(std::move(place)) {}

void Field::skip(std::string cause) const {
  reader_->skip(place_, std::move(cause), value_ ? shorten(one_line(redact(dump(*value_))), kLongestShown) : "");
}

Field Field::child(const Json* value, std::string_view key) const {
  return {*reader_, value, {place_.file, place_.key + (place_.key.empty() ? "" : ".") + shorten(key, kLongestShown)}};
}

Field Field::operator[](std::string_view key) const {
  if (value_ && !is_object()) skip("not_an_object");
  return beside(key);
}

Field Field::beside(std::string_view key) const {
  if (!is_object()) return child(nullptr, key);
  // A model may have filled in another spelling and left the template's own empty.
  if (const auto exact = value_->find(key); exact != value_->end() && !says_nothing(*exact)) return child(&*exact, key);
  const std::string wanted = bare_key(key);
  for (const auto& entry : value_->items()) {
    if (bare_key(entry.key()) == wanted && !says_nothing(entry.value())) return child(&entry.value(), entry.key());
  }
  return child(nullptr, key);
}

Field Field::chief(std::initializer_list<std::string_view> keys) const {
  if (!is_object()) return *this;
  for (const auto key : keys) {
    if (Field found = beside(key)) return found;
  }
  return child(nullptr, *keys.begin());
}

std::vector<std::pair<std::string, Field>> Field::members() const {
  std::vector<std::pair<std::string, Field>> all;
  if (value_ && !is_object()) skip("not_an_object");
  if (!is_object()) return all;
  if (value_->size() > kMostInAList) reader_->skip(place_, "too_many", std::to_string(kMostInAList));
  for (const auto& entry : value_->items()) {
    if (all.size() == kMostInAList) break;
    if (Field field = child(&entry.value(), entry.key()))
      all.emplace_back(shorten(one_line(redact(entry.key())), kLongestShown), std::move(field));
  }
  return all;
}

std::vector<Field> Field::items() const {
  if (!value_) return {};
  if (!value_->is_array()) return {*this};
  if (value_->size() > kMostInAList) reader_->skip(place_, "too_many", std::to_string(kMostInAList));
  std::vector<Field> all;
  for (size_t i = value_->size() - std::min(value_->size(), kMostInAList); i < value_->size(); ++i) {
    if (Field item{*reader_, &(*value_)[i], {place_.file, place_.key + "[" + std::to_string(i) + "]"}})
      all.push_back(std::move(item));
  }
  return all;
}

void Field::expect_only(std::initializer_list<std::string_view> keys) const {
  for (const auto& member : members()) {
    const std::string own = bare_key(member.first);
    if (std::none_of(keys.begin(), keys.end(), [&](std::string_view key) { return bare_key(key) == own; }))
      member.second.skip("unknown_key");
  }
}

std::optional<std::string> Field::text() const {
  if (!value_ || value_->is_structured()) return or_skip<std::string>(std::nullopt, "not_text");
  const std::string line(trim(one_line(redact(value_->is_string() ? value_->get<std::string>() : dump(*value_)))));
  return line.empty() ? std::nullopt : std::optional(shorten(line, kLongestOldText));
}

std::string Field::word() const { return fold(text().value_or("")); }

Strings Field::texts() const {
  Strings all;
  for (const Field& item : items()) {
    const std::string text = item.text().value_or("");
    const std::string parted = value_->is_array() ? text : phrase("import.comma").replace(text, "\n");
    for (const auto part : split(parted, '\n')) {
      if (!part.empty()) all.emplace_back(part);
    }
  }
  return all;
}

std::optional<double> Field::number(double least, double most) const {
  std::optional<double> value;
  if (value_ && value_->is_number()) value = value_->get<double>();
  if (value_ && value_->is_string()) {
    const std::string written = word();
    if (const auto match = phrase("import.number").find(written)) {
      value = parse_number(match->has("grouped") ? replace_all(std::string((*match)["grouped"]), ",", "")
                                                 : replace_all(std::string((*match)["plain"]), ",", "."));
      if (value && match->has("percent")) *value /= 100;
    }
  }
  if (!value || (*value >= least && *value <= most)) return or_skip(value, "not_a_number");
  return or_skip<double>(std::nullopt, "out_of_range");
}

std::optional<int> Field::count() const {
  const auto value = number(0, kLargestCount);
  return value ? std::optional(static_cast<int>(std::lround(*value))) : std::nullopt;
}

std::optional<bool> Field::flag() const {
  const auto value = value_of("import.flag", word());
  return or_skip(value ? std::optional(*value == "true") : std::nullopt, "not_a_flag");
}

std::optional<Minutes> Field::clock() const { return or_skip(read_clock(text().value_or("")), "not_a_time"); }
std::optional<DailyWindow> Field::window() const { return or_skip(read_window(text().value_or("")), "not_a_window"); }

std::optional<Instant> Field::instant() const {
  if (!value_) return std::nullopt;
  const auto at = read_instant(text().value_or(""), reader_->zone);
  if (at) return *at;
  return or_skip<Instant>(std::nullopt, at.error() == DateFault::ambiguous ? "ambiguous_date" : "not_a_date");
}

std::optional<Instant> Field::past_instant() const {
  const auto at = instant();
  if (!at) return std::nullopt;
  // A time up to a day ahead is accepted, because it may be a date without a time, or come from another zone.
  return or_skip(*at <= reader_->now + Days(1) ? std::optional(std::min(*at, reader_->now)) : std::nullopt, "future");
}

std::optional<LocalDay> Field::past_day() const {
  const auto at = past_instant();
  return at ? std::optional(reader_->zone.day(*at)) : std::nullopt;
}

}  // namespace kith::importer
