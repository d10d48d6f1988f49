#include "core/base/text_files.h"
#include "core/engine/commands.h"
#include "core/engine/parts/style/tool.h"
#include "core/language/phrases.h"

namespace kith {
namespace {

/// An export names channels and stamps, never paths, so restoring it can write only to the person's own shelf.
class StylePart final : public Part {
 public:
  std::optional<CommandReply> command(Visit& visit, std::string_view name, std::string_view arguments) override {
    if (name != "/care style") return std::nullopt;
    Scene& scene = visit.scene;
    const auto [verb, words] = first_word(arguments);
    if (value_of("care.verb", fold(verb)) != "delete")
      return style::list_styles(scene)["text"].get<std::string>() + "\n" + scene.say("care.style.how");
    return style::channel_name(words).map(
        [&](const std::string& channel) { return style::forget_style(scene, channel)["text"].get<std::string>(); });
  }

  void hear(Visit& visit, const Text& message, const Json& turn) override {
    style::hear_turn(visit.scene, message, turn);
  }

  Json overview(const Viewing& viewing) override {
    return viewing.look([](Visit& visit) { return Json{{"styles", style::list_styles(visit.scene)["styles"]}}; });
  }

  Json export_files(Engine& engine, const std::string& person) override {
    const style::Shelf shelf(engine.places(), person);
    style::State state;
    engine.visit(person, [&](Visit& visit) { state = style::State::load(visit.scene); });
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

  void restore_files(Engine& engine, const std::string& person, const Json& files) override {
    if (files.is_null()) return;
    using Texts = std::map<std::string, Json>;
    const style::Shelf shelf(engine.places(), person);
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

  void forget(Engine& engine, const std::string& person) override {
    const style::Shelf shelf(engine.places(), person);
    engine.visit(person, [&](Visit& visit) {
      Strings channels = shelf.channels();
      for (const auto& entry : style::State::load(visit.scene).channels) channels.push_back(entry.first);
      for (const auto& channel : channels) style::forget_channel(visit.scene, channel);
      shelf.replace_records({});
    });
  }
};

}  // namespace

std::unique_ptr<Part> make_style(const Places& /*places*/, const Json& /*config*/) {
  return std::make_unique<StylePart>();
}
ToolFunctions style_tools() { return {{"kith_style", style::style_tool}}; }

}  // namespace kith
