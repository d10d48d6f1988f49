// Exports, restores and removes the files that memory keeps for a person.
#include "core/base/text_files.h"
#include "core/features/memory/maintenance.h"
#include "core/features/memory/service.h"

namespace kith::memory {
namespace {

constexpr std::string_view kTranscriptsKey = "transcripts/";

class MemoryFiles final : public PersonalFiles {
 public:
  explicit MemoryFiles(SharedService service) : service_(std::move(service)) {}
  Json export_files(Runtime& runtime, const std::string& person_id) override;
  void restore_files(Runtime& runtime, const std::string& person_id, const Json& files) override;
  void remove_files(Runtime& runtime, const std::string& person_id) override;

 private:
  SharedService service_;
};

Json MemoryFiles::export_files(Runtime& /*runtime*/, const std::string& person_id) {
  Notebook& notebook = service_->notebook_of(person_id);
  const Path& workspace = notebook.workspace();
  Json files = Json::object();
  for (const auto& file : kept_files(workspace)) files[file] = pack_bytes(read_file(workspace / file).value_or(""));
  if (const auto opened = service_->mirror_of(person_id)) {
    for (const auto& [day, path] : opened->files())
      files[std::string(kTranscriptsKey) + format_day(day)] = pack_bytes(read_file(path).value_or(""));
  }
  return files;
}

void MemoryFiles::restore_files(Runtime& runtime, const std::string& person_id, const Json& files) {
  if (files.empty()) return;
  Notebook& notebook = service_->notebook_of(person_id);
  const auto opened = service_->mirror_of(person_id);
  std::map<Path, std::string> restored;
  for (const auto& file : files.items()) {
    const std::string& key = file.key();
    const auto day = key.starts_with(kTranscriptsKey) ? parse_day(key.substr(kTranscriptsKey.size())) : std::nullopt;
    if (!day && !is_kept_file(key))
      throw Failure(Code::invalid_argument, quote(key, 80) + " is not a file of Kith's memory");
    if (!day) restored[notebook.workspace() / key] = unpack_bytes(file.value());
    if (day && opened && opened->is_on())
      restored[opened->root() / (format_day(*day) + ".md")] = unpack_bytes(file.value());
  }
  for (const auto& [path, content] : restored) replace_file(path, content);
  runtime.transact(person_id, [](Transaction& tx) { plan_all_jobs(tx.person, tx.person.now); });
}

void MemoryFiles::remove_files(Runtime& /*runtime*/, const std::string& person_id) {
  Notebook& notebook = service_->notebook_of(person_id);
  notebook.erase();
  service_->set_shown(person_id, {});
  // An update of the profile that has already read the files must not store what it read.
  ProfileState& profile = service_->profile_state(person_id);
  ++profile.updates_begun;
  profile.fingerprint = UINT64_MAX;
  for (const Mirror& mirror : service_->all_mirrors_of(person_id)) {
    for (const auto& file : mirror.files()) std::filesystem::remove(file.second);
  }
}

}  // namespace

void register_personal_files(Registry& registry, const SharedService& service) {
  registry.personal_files["memory"] = std::make_shared<MemoryFiles>(service);
}

}  // namespace kith::memory
