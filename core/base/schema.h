#pragma once

#include <memory>

#include "core/base/json.h"

namespace kith {

/// A JSON Schema. Ours use no `pattern`, since the validator would run it on `std::regex`.
class Schema {
 public:
  explicit Schema(const Json& schema);

  /// An error names the field at fault and what it takes.
  Result<> check(const Json& value) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace kith
