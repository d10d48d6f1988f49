#include "core/base/text_files.h"

#include "core/base/strings.h"
#include "core/base/utf8.h"

namespace kith {
namespace {

constexpr std::string_view kHexAlphabet = "0123456789abcdef";

}  // namespace

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
         contains(bytes.substr(0, 2), std::string_view("\0", 1));
}

void require_utf8(const Path& file, std::string_view bytes) {
  if (is_utf8(bytes) && !is_utf16(bytes)) return;
  throw Failure(Code::storage, file.string() + " is not UTF-8 text" + (is_utf16(bytes) ? " but UTF-16" : "") +
                                   ", so Kith has added nothing to it. Save it again as UTF-8");
}

Json pack_bytes(const std::string& bytes) {
  if (is_utf8(bytes)) return bytes;
  std::string hex;
  for (const char each : bytes) {
    const auto byte = static_cast<unsigned char>(each);
    hex += {kHexAlphabet[byte / 16], kHexAlphabet[byte % 16]};
  }
  return {{"hex", hex}};
}

std::string unpack_bytes(const Json& packed) {
  if (packed.is_string()) return packed.get<std::string>();
  const std::string hex = packed.is_object() ? packed.value("hex", "") : "";
  if (hex.empty() || hex.size() % 2 != 0 || hex.find_first_not_of(kHexAlphabet) != std::string::npos)
    throw Failure(Code::invalid_argument, "the content of a file is neither text nor hexadecimal bytes");
  std::string bytes;
  for (size_t at = 0; at < hex.size(); at += 2)
    bytes += static_cast<char>(kHexAlphabet.find(hex[at]) * 16 + kHexAlphabet.find(hex[at + 1]));
  return bytes;
}

}  // namespace kith
