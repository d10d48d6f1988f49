#include "core/features/style/feature.h"

#include "core/features/style/actions.h"
#include "core/features/style/own_messages.h"
#include "core/features/style/personal_files.h"
#include "core/features/style/status.h"
#include "core/language/phrases.h"

namespace kith::style {
namespace {

std::string forget_style(Transaction& tx, const std::string& channel) {
  forget_channel(tx, channel);
  return tx.person.say("style.report.forgotten", {{"channel", channel}});
}

/// The one channel that an action is about.
std::string required_channel(const StyleArguments& args) {
  if (args.channels)
    throw Failure(Code::invalid_argument, "channels is for learn, in place of channel, samples and files");
  if (!args.channel) throw Failure(Code::invalid_argument, "channel is required for " + name(args.action));
  return require(channel_name(*args.channel));
}

Result<Json> style_tool(const ToolCall& call, const StyleArguments& args) {
  switch (args.action) {
    case StyleAction::get: return get_action(call, args, required_channel(args));
    case StyleAction::check: return check_action(call, args, required_channel(args));
    case StyleAction::learn:
      if (!args.channel && !args.brings_samples()) return learn_all_action(call, args).describe();
      return learn_action(call, args, required_channel(args)).describe();
    case StyleAction::sources: return sources_action(call, args).describe();
    case StyleAction::consent: {
      const bool own = fold(args.channel.value_or("")) == kOwnChannel;
      return consent_action(call, own ? ConsentFor::messages_to_agent : ConsentFor::sent_messages, args.consent)
          .describe();
    }
    case StyleAction::status: {
      const StylesOnDisk on_disk = find_styles(call.runtime, *call.caller.person_id);
      return call.transact([&](Transaction& tx) { return Json(style_status(tx.person, on_disk)); });
    }
    case StyleAction::forget:
      return call.transact([&](Transaction& tx) { return Json{{"text", forget_style(tx, required_channel(args))}}; });
  }
  return fail(Code::internal, "kith_style has no such action");
}

CommandReply style_command(const CommandCall& call) {
  const auto words = first_word(call.arguments);
  if (value_of("care.verb", fold(words.first)) == "delete") {
    return call.transact([&](Transaction& tx) {
      return channel_name(words.second).map([&](const std::string& channel) { return forget_style(tx, channel); });
    });
  }
  const StylesOnDisk on_disk = find_styles(call.runtime, *call.caller.person_id);
  return call.transact(
      [&](Transaction& tx) { return style_status(tx.person, on_disk).text + "\n" + tx.person.say("care.style.how"); });
}

Json style_page(const PageRequest& request) {
  const StylesOnDisk on_disk = find_styles(request.runtime, request.person_id);
  return request.preview([&](Transaction& tx) { return Json{{"styles", style_status(tx.person, on_disk).styles}}; });
}

}  // namespace

void register_feature(Runtime& runtime) {
  Registry& registry = runtime.registry();
  registry.add_tool<StyleArguments>("kith_style", style_tool);
  registry.commands["/care style"] = style_command;
  registry.page_sections["style"] = style_page;
  registry.personal_files["style"] = make_personal_files();
  registry.subscribe<UserMessage>(keep_own_message);
  registry.subscribe<SubjectForgotten>(forget_own_messages_about);
}

}  // namespace kith::style
