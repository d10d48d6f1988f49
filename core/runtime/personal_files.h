#pragma once

#include <string>

#include "core/store/database.h"

namespace kith {

class Runtime;

/// What a feature keeps about a person outside the engine's database. Rows with the person's id in a `person` column
/// need none of this, because `app` exports, restores and deletes those itself.
class PersonalFiles {
 public:
  virtual ~PersonalFiles() = default;
  /// The files as part of an export, or null if there are none.
  virtual Json export_files(Runtime& runtime, const std::string& person_id) = 0;
  /// Takes what `export_files` gave. The person's old files have been removed by then.
  virtual void restore_files(Runtime& runtime, const std::string& person_id, const Json& files) = 0;
  /// This runs before the person's rows are deleted.
  virtual void remove_files(Runtime& runtime, const std::string& person_id) = 0;
};

}  // namespace kith
