#include <iconv.h>

#include <charconv>
#include <cstdint>
#include <sstream>

// It uses uint32_t without including <cstdint>, so it has to come after that.
#include <mimetic/mimetic.h>

#include "core/base/utf8.h"
#include "core/features/style/readers.h"
#include "core/language/phrases.h"

namespace kith::style {
namespace {

/// What a person typed comes before their attachments, so the rest of a mail is never parsed.
constexpr size_t kMailBytesRead = size_t{128} << 10;
/// The number of parts is limited, because the parser recurses for each nested one.
constexpr size_t kMostMailParts = 100;
/// Mail programs break lines at 72 to 78 columns, before the word that would pass them.
constexpr size_t kShortestWrappedLine = 60;
constexpr size_t kLongestWrappedLine = 80;

std::string header_of(const mimetic::MimeEntity& entity, const char* field) {
  return entity.hasField(field) ? entity.header().field(field).value() : "";
}

std::optional<std::string> to_utf8(std::string bytes, const std::string& label) {
  const std::string charset = value_of("style.charset", fold(label)).value_or(label);
  iconv_t converter = iconv_open("UTF-8", charset.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  std::string text(bytes.size() * 4, '\0');
  char* from = bytes.data();
  char* to = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return unread == 0 && is_utf8(text) ? std::optional(text) : std::nullopt;
}

template <typename Decoder>
std::string decoded(const std::string& encoded) {
  std::string bytes;
  Decoder().process(encoded.begin(), encoded.end(), std::back_inserter(bytes));
  return bytes;
}

/// A header with its encoded words (RFC 2047) as text. A word that cannot be decoded stays as it is.
std::string header_text(const std::string& header) {
  if (!is_utf8(header)) return "";
  std::string text;
  size_t done = 0;
  for (const auto& word : phrase("style.encoded_word").find_all(header)) {
    const std::string_view gap = Span{done, word.span.begin}.of(header);
    if (!trim(gap).empty()) text += gap;
    const std::string bytes = word.has("base64")
                                  ? decoded<mimetic::Base64::Decoder>(std::string(word["base64"]))
                                  : decoded<mimetic::QP::Decoder>(replace_all(std::string(word["quoted"]), "_", "=20"));
    text += to_utf8(bytes, std::string(word["charset"])).value_or(std::string(word.span.of(header)));
    done = word.span.end;
  }
  return text.append(header, done);
}

const mimetic::MimeEntity* find_part(const mimetic::MimeEntity& entity, const std::string& subtype) {
  const auto& type = entity.header().contentType();
  if (fold(header_of(entity, "Content-Disposition")).starts_with("attachment")) return nullptr;
  if (!type.isMultipart()) {
    const std::string full = type.type().empty() ? "text/plain" : fold(type.type() + "/" + type.subtype());
    return trim(full) == "text/" + subtype ? &entity : nullptr;
  }
  for (const auto* part : entity.body().parts()) {
    if (const auto* found = find_part(*part, subtype)) return found;
  }
  return nullptr;
}

std::optional<std::string> text_of_part(const mimetic::MimeEntity& part) {
  const std::string encoding(trim(fold(header_of(part, "Content-Transfer-Encoding"))));
  const std::string& body = part.body();
  std::string bytes = encoding == "base64"             ? decoded<mimetic::Base64::Decoder>(body)
                      : encoding == "quoted-printable" ? decoded<mimetic::QP::Decoder>(body)
                                                       : body;
  return to_utf8(std::move(bytes), part.header().contentType().param("charset"));
}

std::string entity_text(std::string_view entity) {
  const std::string_view name = entity.substr(1, entity.size() - 2);
  const bool hex = name.starts_with("#x") || name.starts_with("#X");
  const std::string digits = name.starts_with('#') ? std::string(name.substr(hex ? 2 : 1))
                                                   : value_of("style.html_entity", name).value_or("32");
  uint32_t point = ' ';
  std::from_chars(digits.data(), digits.data() + digits.size(), point, hex ? 16 : 10);
  std::string text;
  if (point >= ' ' && point <= 0x10FFFF && (point < 0xD800 || point > 0xDFFF)) append_code_point(text, point);
  return text;
}

std::string text_of_html(std::string html) {
  if (const auto quoted = phrase("style.html_quotation").find(html)) html.resize(quoted->span.begin);
  html = phrase("style.html_break").replace(one_line(phrase("style.html_unseen").replace(std::move(html), "")), "\n");
  html = phrase("style.html_tag").replace(std::move(html), "");
  std::string text;
  size_t done = 0;
  for (const auto& entity : phrase("style.html_reference").find_all(html)) {
    text.append(html, done, entity.span.begin - done).append(entity_text(entity.span.of(html)));
    done = entity.span.end;
  }
  return text.append(html, done);
}

/// A line that the mail program broke would otherwise count as a sentence.
std::string unwrapped(std::string_view body) {
  std::string text;
  bool wrapped = false;
  for (std::string_view line : lines_of(body)) {
    if (line.starts_with(">From ")) line.remove_prefix(1);
    text += wrapped && !phrase("style.own_line").in(line) ? " " : "\n";
    text += trim(line);
    const size_t width = count_characters(line);
    wrapped = width >= kShortestWrappedLine && width <= kLongestWrappedLine && !line.starts_with('>');
  }
  return text;
}

Message read_mail(const std::string& bytes) {
  // The parser drops a last header that no blank line follows.
  std::istringstream stream(bytes + "\n");
  const mimetic::MimeEntity mail(stream);
  Message message;
  const std::string from = header_of(mail, "From");
  // A name may itself look like an address, and the real one is in the last brackets.
  const size_t bracket = from.rfind('<');
  const auto address = phrase("style.address").find(from, bracket == std::string::npos ? 0 : bracket);
  if (trim(from).empty()) return {.unreadable = true};
  message.sender = {fold(address ? address->span.of(from) : from)};
  if (bracket != std::string::npos)
    message.sender.push_back(replace_all(header_text(from.substr(0, bracket)), "\"", ""));
  if (phrase("style.sent_label").in(header_text(header_of(mail, "X-Gmail-Labels")))) message.mine = true;
  for (const auto& field : mail.header()) {
    message.automatic =
        message.automatic || phrase("style.automatic_header").in(field.name() + ": " + header_text(field.value()));
  }
  if (const auto* plain = find_part(mail, "plain")) {
    const auto text = text_of_part(*plain);
    message.text = unwrapped(text.value_or(""));
    message.unreadable = !text;
  } else if (const auto* html = find_part(mail, "html")) {
    const auto text = text_of_part(*html);
    message.text = text_of_html(text.value_or(""));
    message.unreadable = !text;
  }
  return message;
}

}  // namespace

bool is_mailbox(std::string_view bytes) { return phrase("style.mail_start").in(bytes.substr(0, 4096)); }

Result<Messages> read_mailbox(std::string_view bytes, const std::string& origin) {
  Strings mails;
  for (const auto line : lines_of(bytes)) {
    const bool divides = line.starts_with("From ") && phrase("style.mail_divider").in(line);
    if (divides || mails.empty()) mails.emplace_back();
    if (!divides && mails.back().size() + line.size() < kMailBytesRead) mails.back().append(line).append("\n");
    if (mails.size() > kMostMessages)
      return fail(Code::too_large, origin + " holds more than " + std::to_string(kMostMessages) + " mails");
  }
  Messages messages;
  for (const auto& mail : mails) {
    const bool too_deep = phrase("style.mail_part").find_all(mail).size() > kMostMailParts;
    messages.push_back(too_deep ? Message{.unreadable = true} : read_mail(mail));
  }
  return messages;
}

}  // namespace kith::style
