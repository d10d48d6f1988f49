#pragma once

#include <string>
#include <string_view>

#include "core/base/files.h"

namespace kith {

/// Kith's own part of a Markdown file that belongs to the user, between `<!-- kith:NAME:start -->` and its end mark.
/// No byte outside it changes, and removing it gives back the file as it was.
class MarkedBlock {
 public:
  MarkedBlock(Path file, std::string_view name);

  std::string read() const;
  /// `heading` opens the file if it is new.
  void write(std::string_view body, std::string_view heading = {}) const;
  /// Also deletes a file that held nothing else but `heading`.
  void remove(std::string_view heading = {}) const;

 private:
  struct Place {
    size_t start;
    size_t end;
  };
  std::optional<Place> locate(const std::string& text) const;

  Path file_;
  std::string start_mark_;
  std::string end_mark_;
};

}  // namespace kith
