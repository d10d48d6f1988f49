#include <CLI/CLI.hpp>
#include <filesystem>

#include "core/base/strings.h"
#include "core/base/utf8.h"
#include "plugin/cli/shell.h"

namespace kith::cli {
namespace {

constexpr const char* kOwnMessagesChannel = "agent-chat";

struct StyleWords {
  std::string channel, text, answer;
  Strings files, me;
  bool consent = false, own_messages = false;
};

void run_style(Shell& shell, const Json& args, const char* shown = "text") {
  const Json answer = shell.call("kith_style", dump(args));
  const std::string status = answer.value("/result/status"_json_pointer, "");
  const std::string which = args.value("channel", "") == kOwnMessagesChannel ? " --own-messages" : "";
  shell.show(answer, [&](const Json& result) {
    return result[shown].get<std::string>() +
           (status == "needs_consent" ? "\n  kith style consent yes|no" + which : "");
  });
  if (args["action"] == "learn" && status != "trained") shell.exit_code = kFailed;
}

void run_style_learn(Shell& shell, const StyleWords& words) {
  Json args{{"action", "learn"}, {"me", words.me}};
  if (!words.channel.empty()) args["channel"] = words.channel;
  if (!words.files.empty()) args["files"] = words.files;
  if (words.consent) args["consent"] = true;
  run_style(shell, args);
}

void run_style_check(Shell& shell, const StyleWords& words) {
  const std::string draft = text_or_input(words.text);
  if (!is_utf8(draft)) throw Failure(Code::invalid_argument, "the draft is not UTF-8 text");
  Strings lines;
  for (const auto line : lines_of(draft)) lines.emplace_back(line);
  run_style(shell, {{"action", "check"}, {"channel", words.channel}, {"text", join(lines, "\n")}});
}

}  // namespace

void add_style(CLI::App& app, Shell& shell) {
  auto* style = app.add_subcommand("style", "Learn how you write, and check drafts against it")->require_subcommand(1);
  auto words = std::make_shared<StyleWords>();
  const auto for_channel = [&](const char* name, const char* description) {
    auto* command = style->add_subcommand(name, description);
    command->add_option("CHANNEL", words->channel, "Such as gmail or whatsapp")->required();
    return command;
  };

  auto* learn = style->add_subcommand("learn", "Learn a channel from files of your messages");
  learn->add_option("CHANNEL", words->channel, "Such as gmail or whatsapp; with none, every channel that has samples");
  learn->add_option("FILE", words->files, "JSONL, text, mbox, or a WhatsApp, LINE, Telegram or Slack export");
  learn->add_option("--me", words->me, "Your name, address or id in them; may be repeated")->allow_extra_args(false);
  learn->add_flag("--consent", words->consent, "Allow Kith to read and keep your messages");
  learn->callback([&shell, words] { run_style_learn(shell, *words); });

  auto* check = for_channel("check", "Score a draft, and say what to change");
  check->add_option("TEXT", words->text, "The draft, or - to read it from standard input")->required();
  check->callback([&shell, words] { run_style_check(shell, *words); });

  for_channel("get", "Print a channel's prompt")->callback([&shell, words] {
    run_style(shell, {{"action", "get"}, {"channel", words->channel}}, "prompt");
  });
  for_channel("forget", "Remove a channel's style and samples")->callback([&shell, words] {
    run_style(shell, {{"action", "forget"}, {"channel", words->channel}});
  });

  auto* consent = style->add_subcommand("consent", "Allow or forbid the reading of your messages");
  consent->add_option("ANSWER", words->answer)->required()->check(CLI::IsMember({"yes", "no"}));
  consent->add_flag("--own-messages", words->own_messages, "Answer for your messages to the agent instead");
  consent->callback([&shell, words] {
    Json args{{"action", "consent"}, {"consent", words->answer == "yes"}};
    if (words->own_messages) args["channel"] = kOwnMessagesChannel;
    run_style(shell, args);
  });

  style->add_subcommand("status", "List the styles, and any run under way")->callback([&shell] {
    run_style(shell, {{"action", "status"}});
  });
  style->add_subcommand("sources", "List where samples can come from")->callback([&shell] {
    run_style(shell, {{"action", "sources"}});
  });
}

}  // namespace kith::cli
