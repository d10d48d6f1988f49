#include "core/features/companion/persona.h"

#include "core/base/attempt.h"
#include "core/base/resources.h"
#include "core/base/sections.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/wording.h"

namespace kith::companion {
namespace {

using Shared = std::shared_ptr<const Persona>;

constexpr size_t kLongestEntry = 600;
/// With the frame and the stage, this keeps the stable block under 5,000 characters.
constexpr size_t kLongestVoice = 1500;
constexpr std::string_view kStages = "stages";

Persona builtin(const std::string& id) {
  const std::string path = "personas/" + id + ".txt";
  Persona persona = require(Persona::parse(id, resource(path), path));
  persona.add_traditional(require(Persona::parse(id, resource("personas-zh-TW/" + id + ".txt"), path)));
  return persona;
}

const std::vector<Shared>& builtins() {
  static const auto& all = keep([] {
    std::vector<Shared> made;
    for (const auto& file : resources_under("personas/")) {
      const std::string id = Path(file.path).stem();
      if (id != kStages) made.push_back(std::make_shared<Persona>(builtin(id)));
    }
    return made;
  }());
  return all;
}

/// The wording entry `companion.section_prefixes` says how the sections of each language begin, the best first.
const Strings* find_section(const std::map<std::string, Strings, std::less<>>& sections, Language language,
                            std::string_view section) {
  for (const auto prefix : split(wording_lines(language, "companion.section_prefixes").front(), ' ')) {
    const auto found = sections.find(std::string(prefix) + "." + std::string(section));
    if (found != sections.end()) return &found->second;
  }
  return nullptr;
}

bool answers_to(const Persona& persona, const std::string& wanted) {
  const std::string bare = phrase("companion.name_ending").replace(replace_all(wanted, " ", "-"), "");
  return fold(persona.id()) == bare || fold(persona.text(Language::en, "name")) == wanted ||
         phrase("companion.name_ending").replace(fold(persona.text(Language::zh_cn, "name")), "") == bare;
}

}  // namespace

Result<Persona> Persona::parse(std::string id, std::string_view text, std::string_view file) {
  const auto sections = parse_sections(text, file);
  if (!sections) return tl::unexpected(sections.error());
  const auto fault = [&](size_t line, const std::string& cause) {
    return invalid(std::string(file) + ":" + std::to_string(line) + ": " + cause);
  };
  Persona persona;
  persona.id_ = std::move(id);
  for (const Section& section : *sections) {
    const std::string shown = "@" + shorten(section.name, 40);
    if (!phrase("companion.section").is(section.name))
      return fault(section.line, shown + " is not a section of a persona");
    if (section.lines.empty()) return fault(section.line, shown + " is empty");
    if (!persona.sections_.emplace(section.name, section.lines).second)
      return fault(section.line, shown + " comes twice");
    const size_t limit = section.name.ends_with(".voice") ? kLongestVoice : kLongestEntry;
    const bool one_text = phrase("companion.direction").in(section.name);
    for (size_t i = 0; i < section.lines.size(); ++i) {
      if (count_characters(one_text ? join(section.lines, " ") : section.lines[i]) <= limit) continue;
      return fault(one_text ? section.line : section.line_numbers[i],
                   shown + " is longer than " + std::to_string(limit) + " characters");
    }
  }
  for (const char* needed : {"name", "voice"}) {
    if (persona.lines(Language::en, needed).empty())
      return fault(1, std::string("there is no @en.") + needed + " or @zh." + needed);
  }
  return persona;
}

const Strings& Persona::lines(Language language, std::string_view section) const {
  static const Strings& none = keep(Strings());
  // The language's own sections come first, and then those of the other languages in a fixed order.
  for (const Language each : {language, Language::en, Language::zh_cn}) {
    if (const Strings* found = find_section(sections_, each, section)) return *found;
  }
  return none;
}

bool Persona::speaks(Language language) const { return find_section(sections_, language, "voice") != nullptr; }

void Persona::add_traditional(const Persona& converted) {
  for (const auto& [section, lines] : converted.sections_) {
    if (section.starts_with("zh.")) sections_["tw." + section.substr(3)] = lines;
  }
}

void Personas::add_own(const Path& file, const Result<std::string>& text) {
  const std::string file_name = file.filename().string();
  const auto known = all();
  if (std::any_of(known.begin(), known.end(), [&](const Shared& each) { return each->id() == file.stem(); })) {
    faults_.push_back(file_name + ": a persona of that name exists already");
    return;
  }
  auto persona = text.and_then([&](const std::string& read) {
    return attempt([&] { return require(Persona::parse(file.stem(), read, file_name)); });
  });
  if (persona) {
    own_.push_back(std::make_shared<Persona>(std::move(*persona)));
  } else {
    faults_.push_back(persona.error().message);
  }
}

std::vector<Shared> Personas::all() const {
  std::vector<Shared> personas = builtins();
  personas.insert(personas.end(), own_.begin(), own_.end());
  return personas;
}

Result<Shared> Personas::find(std::string_view wanted) const {
  for (const Shared& persona : builtins()) {
    if (persona->id() == wanted) return persona;
  }
  Strings ids;
  for (const Shared& persona : all()) {
    if (answers_to(*persona, fold(trim(wanted)))) return persona;
    ids.push_back(persona->id());
  }
  for (const auto& fault : faults_) {
    if (contains(fault, std::string(wanted) + ".")) return invalid(fault);
  }
  return fail(Code::not_found, "there is no persona \"" + shorten(wanted, 60) + "\"; there are " + join(ids, ", "));
}

Shared Personas::find_or_default(std::string_view id) const {
  const auto found = find(id);
  return found ? *found : require(find(kDefaultPersona));
}

std::string stage_text(Language language, std::string_view section) {
  static const Persona& stages = keep(builtin(std::string(kStages)));
  return stages.text(language, section);
}

}  // namespace kith::companion
