#pragma once

#include <string>
#include <string_view>

#include "core/features/memory/entry.h"

// Telling Kith's notes from what a person wrote around them.
namespace kith::memory {

/// The entry with its count of paragraphs, if it has several, so that its end can be found in a person's own file.
Entry with_extent(Entry entry);
/// A note file's bytes without its entries, sound or broken, in the encoding that they had. In a file that opens with
/// the person's own prose an entry ends with its paragraphs; elsewhere it runs up to the next one.
std::string without_entries(std::string_view bytes);

}  // namespace kith::memory
