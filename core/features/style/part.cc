#include "core/runtime/part.h"
#include "core/base/text_files.h"
#include "core/features/style/tool.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

/// An export names channels and stamps, never paths, so restoring it can write only to the person's own shelf.
class StylePart final : public Part {
 public:
  std::optional<CommandReply> command(Transaction& tx, std::string_view name, std::string_view arguments) override {
    if (name != "/care style") return std::nullopt;
    PersonContext& person = tx.person;
    const auto [verb, words] = first_word(arguments);
    if (value_of("care.verb", fold(verb)) != "delete")
      return style::list_styles(person)["text"].get<std::string>() + "\n" + person.say("care.style.how");
    return style::channel_name(words).map(
        [&](const std::string& channel) { return style::forget_style(person, channel)["text"].get<std::string>(); });
  }

  void hear(Transaction& tx, const Text& message, const Json& turn) override {
    style::hear_turn(tx.person, message, turn);
  }

  Json overview(const Viewing& viewing) override {
    return viewing.preview([](Transaction& tx) { return Json{{"styles", style::list_styles(tx.person)["styles"]}}; });
  }

  Json export_files(Runtime& runtime, const std::string& person_id) override {
    const style::Shelf shelf(runtime.folders(), person_id);
    style::State state;
    runtime.transact(person_id, [&](Transaction& tx) { state = style::State::load(tx.person); });
    Json files;
    for (const auto& channel : shelf.channels())
      files["styles"][channel] = pack_bytes(read_file(shelf.style_file(channel)).value_or(""));
    for (const auto& [name, channel] : state.channels) {
      for (const auto& stamp : channel.raw_stamps) {
        if (const auto samples = read_file(shelf.raw_file(name, stamp)))
          files["samples"][name][stamp] = pack_bytes(*samples);
      }
    }
    for (const auto& line : shelf.records()) files["records"].push_back(Json::parse(line));
    return files;
  }

  void restore_files(Runtime& runtime, const std::string& person_id, const Json& files) override {
    if (files.is_null()) return;
    using Texts = std::map<std::string, Json>;
    const style::Shelf shelf(runtime.folders(), person_id);
    std::map<Path, std::string> checked;
    for (const auto& [channel, text] : files.value("styles", Texts()))
      checked[shelf.style_file(channel)] = unpack_bytes(text);
    for (const auto& [channel, stamped] : files.value("samples", std::map<std::string, Texts>())) {
      for (const auto& [stamp, text] : stamped) checked[shelf.raw_file(channel, stamp)] = unpack_bytes(text);
    }
    Strings records;
    for (const Json& record : files.value("records", Json::array())) records.push_back(dump(record));
    for (const auto& [path, text] : checked) replace_file(path, text);
    shelf.replace_records(records);
  }

  void forget(Runtime& runtime, const std::string& person_id) override {
    const style::Shelf shelf(runtime.folders(), person_id);
    runtime.transact(person_id, [&](Transaction& tx) {
      Strings channels = shelf.channels();
      for (const auto& entry : style::State::load(tx.person).channels) channels.push_back(entry.first);
      for (const auto& channel : channels) style::forget_channel(tx.person, channel);
      shelf.replace_records({});
    });
  }
};

}  // namespace

std::unique_ptr<Part> make_style(const Folders& /*folders*/, const Json& /*config*/) {
  return std::make_unique<StylePart>();
}
ToolFunctions style_tools() { return {{"kith_style", style::style_tool}}; }

}  // namespace kith
