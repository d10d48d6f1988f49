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
  /// Whether the file has a voice in that language, so that its lines can be sent to someone who writes in it.
  bool speaks(Language language) const;
  void add_traditional(const Persona& converted);

 private:
  std::string id_;
  std::map<std::string, Strings, std::less<>> sections_;
};

inline constexpr std::string_view kDefaultPersona = "gentle";

/// The personas that one person can choose from: the built-in ones, and their own.
class Personas {
 public:
  /// Adds the persona in a file of the user's, given what reading that file gave, or else records its fault.
  void add_own(const Path& file, const Result<std::string>& text);

  /// By its id or by its name in any language.
  Result<std::shared_ptr<const Persona>> find(std::string_view wanted) const;
  /// Gives the default persona in place of one whose file has gone or broken since it was chosen.
  std::shared_ptr<const Persona> find_or_default(std::string_view id) const;
  std::vector<std::shared_ptr<const Persona>> all() const;
  /// What is wrong with the user's files.
  const Strings& faults() const { return faults_; }

 private:
  std::vector<std::shared_ptr<const Persona>> own_;
  Strings faults_;
};

/// What `personas/stages.txt` says of a stage.
std::string stage_text(Language language, std::string_view section);

}  // namespace kith::companion
