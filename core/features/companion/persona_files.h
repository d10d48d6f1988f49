#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "core/features/companion/persona.h"

namespace kith::companion {

/// Keeps the personas that people have written in `kith/personas/`, so that no transaction has to read a file.
class PersonaFiles {
 public:
  /// Reads the person's files again if any has changed. Call it with nothing locked.
  void refresh(const std::string& person_id, const Path& workspace);
  /// The built-in personas and the person's own, as of the last `refresh`.
  std::shared_ptr<const Personas> of(const std::string& person_id) const;

 private:
  struct Loaded {
    /// The name, size and time of each file that was read.
    std::string fingerprint;
    std::shared_ptr<const Personas> personas;
  };

  mutable std::mutex mutex_;
  std::map<std::string, Loaded> loaded_;
};

}  // namespace kith::companion
