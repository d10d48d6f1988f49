#include "core/features/companion/persona_files.h"

#include "core/base/attempt.h"

namespace kith::companion {
namespace {

constexpr size_t kLargestPersonaFile = 256 << 10;

std::vector<Path> persona_files_in(const Path& workspace) {
  std::error_code missing;
  std::vector<Path> files(std::filesystem::directory_iterator(workspace / "kith" / "personas", missing), {});
  std::erase_if(files, [](const Path& file) { return file.filename().string().starts_with('.'); });
  std::sort(files.begin(), files.end());
  return files;
}

std::string fingerprint_of(const std::vector<Path>& files) {
  std::string fingerprint;
  for (const Path& file : files) {
    std::error_code unreadable;
    // libc++ counts a file's time in 128 bits, which std::to_string does not take.
    const std::chrono::nanoseconds written = std::filesystem::last_write_time(file, unreadable).time_since_epoch();
    fingerprint += file.string() + " " + std::to_string(std::filesystem::file_size(file, unreadable)) + " " +
                   std::to_string(written.count()) + "\n";
  }
  return fingerprint;
}

}  // namespace

void PersonaFiles::refresh(const std::string& person_id, const Path& workspace) {
  const auto files = persona_files_in(workspace);
  const std::string fingerprint = fingerprint_of(files);
  {
    const std::lock_guard lock(mutex_);
    if (loaded_[person_id].fingerprint == fingerprint) return;
  }
  auto personas = std::make_shared<Personas>();
  for (const Path& file : files) {
    const auto text = attempt([&] { return read_file(file, kLargestPersonaFile).value_or(""); });
    personas->add_own(file, text);
  }
  const std::lock_guard lock(mutex_);
  loaded_[person_id] = {fingerprint, std::move(personas)};
}

std::shared_ptr<const Personas> PersonaFiles::of(const std::string& person_id) const {
  const std::lock_guard lock(mutex_);
  const auto found = loaded_.find(person_id);
  return found != loaded_.end() && found->second.personas ? found->second.personas : std::make_shared<Personas>();
}

}  // namespace kith::companion
