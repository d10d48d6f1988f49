#include "core/features/style/personal_files.h"

#include "core/base/text_files.h"
#include "core/features/style/state.h"
#include "core/runtime/runtime.h"

namespace kith::style {
namespace {

/// An export names channels and stamps, never paths, so restoring it can write only to the person's own files.
class ExportedStyles final : public PersonalFiles {
 public:
  Json export_files(Runtime& runtime, const std::string& person_id) override {
    const StyleFiles files(runtime.folders(), person_id);
    State state;
    runtime.transact(person_id, [&](Transaction& tx) { state = tx.person.load(kState); });
    Json packed;
    for (const auto& channel : files.channels())
      packed["styles"][channel] = pack_bytes(read_file(files.style_file(channel)).value_or(""));
    for (const auto& [name, channel] : state.channels) {
      for (const auto& stamp : channel.raw_stamps) {
        if (const auto samples = read_file(files.raw_file(name, stamp)))
          packed["samples"][name][stamp] = pack_bytes(*samples);
      }
    }
    for (const auto& line : files.records()) packed["records"].push_back(Json::parse(line));
    return packed;
  }

  void restore_files(Runtime& runtime, const std::string& person_id, const Json& packed) override {
    if (packed.is_null()) return;
    using Texts = std::map<std::string, Json>;
    const StyleFiles files(runtime.folders(), person_id);
    std::map<Path, std::string> checked;
    for (const auto& [channel, text] : packed.value("styles", Texts()))
      checked[files.style_file(channel)] = unpack_bytes(text);
    for (const auto& [channel, stamped] : packed.value("samples", std::map<std::string, Texts>())) {
      for (const auto& [stamp, text] : stamped) checked[files.raw_file(channel, stamp)] = unpack_bytes(text);
    }
    Strings records;
    for (const Json& record : packed.value("records", Json::array())) records.push_back(dump(record));
    for (const auto& [path, text] : checked) replace_file(path, text);
    files.replace_records(records);
  }

  void remove_files(Runtime& runtime, const std::string& person_id) override {
    const Strings on_disk = StyleFiles(runtime.folders(), person_id).channels();
    runtime.transact(person_id, [&](Transaction& tx) {
      State state = tx.person.load(kState);
      for (const auto& channel : on_disk) state.channels.try_emplace(channel);
      for (const auto& entry : state.channels) forget_channel(tx, entry.first);
      change_files(tx, [](const StyleFiles& files) { files.replace_records({}); });
    });
  }
};

}  // namespace

std::shared_ptr<PersonalFiles> make_personal_files() { return std::make_shared<ExportedStyles>(); }

}  // namespace kith::style
