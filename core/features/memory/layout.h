#pragma once

#include "core/base/files.h"
#include "core/features/memory/entry.h"

// Where notes are kept. Files are named by their path inside the workspace.
namespace kith::memory {

enum class Layer { identity, semantic, episodic };
constexpr auto names_of(Layer /*unused*/) { return names("identity", "semantic", "episodic"); }

/// The parts of the store, in the order of recall.
enum class Section { identity, preferences, decisions, semantic, episodic };
constexpr auto names_of(Section /*unused*/) {
  return names("identity", "preferences", "decisions", "semantic", "episodic");
}

inline constexpr auto kNoteFolders = names("memory/identity", "memory/semantic", "memory/episodic");
inline constexpr auto kArchiveFolders = names("archive/semantic", "archive/episodic");
/// Retired notes are kept outside `memory/`, all of which the host's own search and its dreaming read.
inline constexpr std::string_view kRetiredFolder = "archive/retired";
inline constexpr std::string_view kDriftLog = "memory/drift-log.md";
inline constexpr std::string_view kAliasFile = "memory/config/concept_aliases.json";
inline constexpr std::string_view kLockFile = "memory/locks/cadence-memory.lock";

bool is_markdown_name(std::string_view file);
Layer layer_of(Section section);
Section section_of(std::string_view file);
std::string file_for(Section section, LocalDay day);
/// Where what is pruned from a file goes.
std::string archive_for(std::string_view file);
/// The file in which an entry of `file` belongs once it is retired, or once it is true again. The retired entries of
/// `memory/semantic/2027-01.md` are in `archive/retired/semantic-2027-01.md`.
std::string file_by_status(std::string_view file, bool retired);
/// Whether recall reads the file, which it does not for the archive of pruned entries.
bool is_recalled_file(std::string_view file);
/// The Markdown files of one folder, and all that recall reads, in order.
Strings markdown_in(const Path& workspace, std::string_view folder);
Strings note_files(const Path& workspace);
/// Those, the archive, the drift log and the aliases: all that there is to export or to forget, but for transcripts.
Strings kept_files(const Path& workspace);
bool is_kept_file(std::string_view file);

/// An entry with the fields that every note has.
Entry new_entry(std::string id, Layer layer, Instant time, std::string text, const std::string& source);

}  // namespace kith::memory
