#pragma once

#include <string>
#include <string_view>

#include "core/base/files.h"
#include "core/base/json.h"

// Files that people edit, and so may have saved in any encoding. Kith converts none of them.
namespace kith {

bool is_utf16(std::string_view bytes);
/// Throws a `Failure` that names the file and the cause, unless UTF-8 can be added to these bytes of it.
void require_utf8(const Path& file, std::string_view bytes);

/// A file's bytes for an export: a string if they are UTF-8, and otherwise `{"hex": "…"}`.
Json pack_bytes(const std::string& bytes);
/// Throws a `Failure` for anything that `pack_bytes` does not give.
std::string unpack_bytes(const Json& packed);

}  // namespace kith
