#include "core/features/claworld/folder.h"

#include "core/base/text_files.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"

namespace kith::claworld {
namespace {

constexpr size_t kLargestWorkingFile = size_t{16} << 20;
constexpr size_t kJournalExcerpt = 600;
constexpr size_t kJournalSummary = 200;
constexpr store::Document<bool> kUsedDocument{"claworld.used"};

}  // namespace

void Folder::prepare() const {
  const auto create = [](const Path& file, const std::string& entry) {
    if (std::filesystem::exists(file)) return;
    // A line of a wording cannot start with #.
    replace_file(file, replace_all(say(Language::en, "prompt.claworld.file." + entry), "\\#", "#") + "\n");
  };
  create(root_ / "INDEX.md", "INDEX");
  for (const Page page : {Page::now, Page::memory, Page::profile}) create(path_of(page), name(page));
}

Path Folder::path_of(Page page) const {
  const Path usual = root_ / "context" / (name(page) + ".md");
  const Path flat = root_ / usual.filename();
  return !std::filesystem::exists(usual) && std::filesystem::exists(flat) ? flat : usual;
}

std::string Folder::read(const Path& file) {
  const std::string bytes = read_file(file, kLargestWorkingFile).value_or("");
  if (!is_utf8(bytes) || bytes.find('\0') != std::string::npos)
    throw Failure(Code::invalid_argument, file.string() + " is not UTF-8 text; save it again as UTF-8");
  const auto lines = lines_of(bytes);
  return std::string(trim(join({lines.begin(), lines.end()}, "\n")));
}

Path Folder::journal_of(Instant at) const { return root_ / "journal" / (format_day(Zone().day(at)) + ".md"); }

Strings Folder::recent_journal(Instant now, size_t limit) const {
  Strings headings;
  for (const Instant day : {now - Days(1), now}) {
    const std::string text = read_file(journal_of(day)).value_or("");
    for (const auto line : lines_of(text)) {
      if (line.starts_with("## ")) headings.emplace_back(line.substr(3));
    }
  }
  headings.erase(headings.begin(), headings.end() - static_cast<ptrdiff_t>(std::min(limit, headings.size())));
  return headings;
}

std::optional<Path> Folder::report_named(std::string_view name) const {
  if (!phrase("claworld.report_name").is(name)) return std::nullopt;
  return root_ / "reports" / (std::string(name) + (name.ends_with(".md") ? "" : ".md"));
}

Json Folder::pack() const {
  Json files = Json::object();
  if (!std::filesystem::is_directory(root_)) return files;
  for (const auto& file : std::filesystem::recursive_directory_iterator(root_)) {
    if (file.is_symlink() || !file.is_regular_file()) continue;
    files[file.path().lexically_relative(root_).string()] = pack_bytes(read_file(file.path()).value_or(""));
  }
  return files;
}

void Folder::unpack(const Json& files) const {
  std::map<Path, std::string> checked;
  for (const auto& file : files.items()) {
    const Path path = Path(file.key()).lexically_normal();
    if (path.is_absolute() || !path.has_filename() || *path.begin() == ".." || path == ".")
      throw Failure(Code::invalid_argument, "\"" + shorten(file.key(), 60) + "\" is not a file of .claworld");
    checked[root_ / path] = unpack_bytes(file.value());
  }
  for (const auto& [path, bytes] : checked) replace_file(path, bytes);
}

void Folder::erase() const {
  if (!std::filesystem::is_directory(root_)) return;
  std::vector<Path> found{root_};
  for (const auto& each : std::filesystem::recursive_directory_iterator(root_)) found.push_back(each.path());
  for (auto path = found.rbegin(); path != found.rend(); ++path) {
    const bool goes = std::filesystem::is_directory(*path)
                          ? std::filesystem::is_empty(*path)
                          : phrase("claworld.own_file").is(fold(path->lexically_relative(root_).string()));
    if (goes) std::filesystem::remove(*path);
  }
}

void journal(PersonContext& person, const JournalEntry& entry) {
  person.save(kUsedDocument, true);
  const std::string time = format_utc(person.now);
  const std::string summary = shorten(one_line(redact(entry.summary)), kJournalSummary);
  Json record{{"schema", "claworld.journal.v2"},
              {"id", person.random.hex(24)},
              {"timestamp", time},
              {"source", "kith"},
              {"scope", entry.scope},
              {"kind", entry.kind},
              {"summary", summary},
              {"refs", entry.refs.describe()}};
  if (!entry.excerpt.empty()) record["excerpt"] = shorten(redact(entry.excerpt), kJournalExcerpt);
  std::string text =
      "## " + join({time, entry.scope, entry.kind, summary}, " · ") + "\n\n```json\n" + dump(record, 2) + "\n```\n\n";
  person.effects.emplace_back([folder = Folder(person.workspace()), now = person.now, text = std::move(text)] {
    folder.prepare();
    append_file(folder.journal_of(now), text);
  });
}

bool folder_used(const PersonContext& person) { return person.load(kUsedDocument); }

}  // namespace kith::claworld
