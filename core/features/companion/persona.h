#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/base/files.h"
#include "core/base/strings.h"
#include "core/language/text.h"

namespace kith::companion {

/// A file of `personas/`, or one of the user's own in the same format.
class Persona {
 public:
  /// An error names the file and the line.
  static Result<Persona> parse(std::string id, std::string_view text, std::string_view file);

  const std::string& id() const { return id_; }
  /// In that language or, failing that, in another that the file has. Empty if the section is missing.
  const Strings& lines(Language language, std::string_view section) const;
  std::string text(Language language, std::string_view section) const { return join(lines(language, section), " "); }
  void add_traditional(const Persona& converted);

 private:
  std::string id_;
  std::map<std::string, Strings, std::less<>> sections_;
};

inline constexpr std::string_view kDefaultPersona = "gentle";

/// The built-in personas, and the user's own from `kith/personas/` in the workspace.
class Cast {
 public:
  explicit Cast(const Path& workspace) : folder_(workspace / "kith" / "personas") {}

  /// By its id or by its name in any language.
  Result<std::shared_ptr<const Persona>> find(std::string_view wanted) const;
  /// The default one in place of a file that has gone or broken since it was chosen.
  std::shared_ptr<const Persona> find_or_default(std::string_view id) const;
  /// `faults` gets what is wrong with the user's files.
  std::vector<std::shared_ptr<const Persona>> all(Strings& faults) const;

 private:
  Path folder_;
};

/// What `personas/stages.txt` says of a stage.
std::string stage_text(Language language, std::string_view section);

}  // namespace kith::companion
