// The limits of docs/limits.md. Nothing is timed: a case that takes too much is ended by the kernel.
#include <sys/stat.h>

#include <fstream>

#include "core/base/utf8.h"
#include "core/store/schema.h"
#include "tests/claworld/scenario.h"
#include "tests/support/child.h"
#include "tests/support/manifests.h"

namespace kith::test {
namespace {

constexpr size_t kMiB = size_t{1} << 20;
constexpr size_t kLongestMessage = 200'000;

/// Runs `work` on a new engine, in a process with 1 GiB of address space.
void capped(const std::function<void(Story&)>& work, rlim_t cpu_seconds = 60) {
  in_child([&] {
    set_limit(RLIMIT_AS, 1024 * kMiB);
    set_limit(RLIMIT_CPU, cpu_seconds);
    set_limit(RLIMIT_CORE, 0);
    ::alarm(600);  // A call that blocks uses no CPU.
    Story story;
    work(story);
  });
}

std::string repeated(std::string_view piece, size_t times) {
  std::string text;
  text.reserve(piece.size() * times);
  while (times-- > 0) text += piece;
  return text;
}

Path put(const Path& file, std::string_view bytes) {
  make_folder(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

/// It takes no room on the disk.
Path put_hollow(const Path& file, size_t size) {
  std::filesystem::resize_file(put(file, ""), size);
  return file;
}

Path put_pipe(const Path& file) {
  make_folder(file.parent_path());
  EXPECT_EQ(::mkfifo(file.c_str(), 0600), 0);
  return file;
}

/// The whole answer, as text.
std::string answer_to(Story& story, const std::string& tool, const Json& args) {
  return dump(story.host.client().call(tool, args, {{"role", "host"}}));
}

/// Calls `past` with arguments that break one limit of the schema, for each limit that it states.
void break_each_limit(const Json& schema, const Json::json_pointer& place, const Json& args,
                      const std::function<void(const Json&, const std::string&)>& past) {
  const auto with = [&](const Json& value) {
    Json changed = args;
    changed[place] = value;
    return changed;
  };
  if (schema.contains("maxLength")) {
    // A C function would stop counting at the NUL.
    for (const char first : {'a', '\0'})
      past(with(first + std::string(schema["maxLength"].get<size_t>(), 'a')), "at most " + dump(schema["maxLength"]));
  }
  if (schema.contains("maxItems"))
    past(with(Json(schema["maxItems"].get<size_t>() + 1, Json(0))), "at most " + dump(schema["maxItems"]));
  if (schema.contains("maximum"))
    past(with(schema["maximum"].get<int64_t>() + 1), "at most " + dump(schema["maximum"]));
  if (schema.contains("items")) break_each_limit(schema["items"], place / 0, with(example_of(schema)), past);
  if (!schema.contains("properties")) return;
  for (const auto& entry : schema["properties"].items())
    break_each_limit(entry.value(), place / entry.key(), with(example_of(schema)), past);
}

TEST(Limits, OfEveryToolsSchema) {
  capped([](Story& story) {
    int broken = 0;
    for (const auto& tool : tool_schemas()) {
      break_each_limit(tool.second, Json::json_pointer(), nullptr, [&](const Json& args, const std::string& limit) {
        ++broken;
        EXPECT_HAS(answer_to(story, tool.first, args), limit) << tool.first << dump(args).substr(0, 100);
      });
    }
    EXPECT_GT(broken, 200);
  });
}

TEST(Limits, OfJson) {
  capped([](Story& story) {
    const auto answer = [&](const std::string& args, const char* tool = "kith_status") {
      return dump(story.host.client().call_with_text(tool, args, Json::object()));
    };
    EXPECT_HAS(answer(std::string(64 * kMiB + 1, ' ')), "larger than 64 MiB");
    EXPECT_HAS(answer("{\"text\":\"" + std::string(63 * kMiB, 'a') + "\"}", "intercept_message"), "at most 200000");
    EXPECT_HAS(answer(repeated("[", 64) + repeated("]", 64)), "must be a JSON object");
    EXPECT_HAS(answer(repeated("[", 65) + repeated("]", 65)), "deeper than 64");
    EXPECT_HAS(answer(repeated("{\"a\":", 10'000'000)), "deeper than 64");
    EXPECT_HAS(answer("[" + repeated("0,", 4'000'000) + "0]"), "more than 4000000 values");
    EXPECT_HAS(dump(story.host.client().call("kith_status", Json::object(), {{"turn", std::string(kMiB, 'a')}})),
               "caller is larger than 1 MiB");
  });
}

TEST(Limits, OfAListInWhichEveryMemberIsWrong) {
  capped([](Story& story) {
    const std::string zeros = "[" + repeated("0,", 3'900'000) + "0]";
    const auto answer = [&](const char* tool, const std::string& args) {
      return dump(story.host.client().call_with_text(tool, args, Json::object()));
    };
    EXPECT_HAS(answer("kith_style", R"({"action":"learn","samples":)" + zeros + "}"), "at most 200000 items");
    EXPECT_HAS(answer("claworld_manage_account", R"({"context":{"tags":)" + zeros + "}}"), "more than 200000 members");
    std::string keys = "{";
    for (int i = 0; i < 200'000; ++i) keys += "\"" + std::to_string(i) + "\":0,";
    for (const char* tool : {"kith_status", "kith_setup"})
      EXPECT_HAS(answer(tool, keys + "\"x\":0}"), "more than 200000 members");
  });
}

TEST(Limits, OfRequestsInAMessage) {
  capped([](Story& story) {
    const Json turn = story.say(repeated("Remind me at 3 to call. ", 8000));
    EXPECT_HAS(dump(turn["problems"]), "at most 100 requests");
    EXPECT_TRUE(turn["hooks"].empty());
  });
}

TEST(Limits, OfANoteFile) {
  capped([](Story& story) {
    story.call("kith_remember", {{"text", "Owns a kayak"}});
    const Path file = story.workspace() / "memory/semantic/2027-01.md";
    const auto expect_passed_over = [&](const char* cause) {
      const Json found = story.call("kith_recall", {{"query", "kayak"}});
      EXPECT_EQ(found["results"].size(), 1U);
      EXPECT_HAS(dump(found["problems"]), cause);
      EXPECT_HAS(dump(story.call("kith_maintain", {{"job", "importance"}})["problems"]), cause);
    };
    put(file, std::string(100 * kMiB, '\n'));
    expect_passed_over("more than 4000000 lines");
    put_hollow(file, 4096 * kMiB);
    expect_passed_over("larger than 256 MiB");
    EXPECT_HAS(story.refusal("kith_remember", {{"text", "Likes tea"}, {"layer", "semantic"}}), "larger than 256 MiB");
  });
}

TEST(Limits, OfAPersona) {
  capped([](Story& story) {
    const Path folder = story.workspace() / "kith/personas";
    put_hollow(folder / "huge.txt", 4096 * kMiB);
    put(folder / "voice.txt", "@en.name A\n@en.voice\n" + repeated("a\n", 100'000));
    put(folder / "name.txt", "@en.voice A\n@en.name " + std::string(601, 'a'));
    put_pipe(folder / "pipe.txt");
    std::filesystem::create_symlink("/dev/zero", folder / "zero.txt");
    const std::string faults = answer_to(story, "kith_companion", {{"action", "personas"}});
    for (const char* cause : {"huge.txt is larger than 256 KiB", "longer than 1500", "longer than 600",
                              "pipe.txt is not an ordinary file", "zero.txt is not an ordinary file"})
      EXPECT_HAS(faults, cause);
  });
}

TEST(Limits, OfSharedMemories) {
  capped([](Story& story) {
    story.call("kith_companion", {{"action", "enable"}});
    story.call("kith_companion", {{"action", "remember"}, {"kind", "joke"}, {"text", "the first"}});
    store::Database db(story.folder.path / "kith/main/kith.db", store::migrations());
    for (const auto& name : db.column<std::string>("SELECT name FROM documents WHERE person = 'owner'")) {
      Json body = Json::parse(store::document_text(db, "owner", name));
      if (body.contains("memories")) body["memories"] = Json(2000, body["memories"][0]);
      store::write_document(db, "owner", name, body);
    }
    EXPECT_HAS(story.refusal("kith_companion", {{"action", "remember"}, {"kind", "joke"}, {"text", "more"}}), "2000");
  });
}

TEST(Limits, OfWritingSamples) {
  capped([](Story& story) {
    const auto learn = [&](const Path& file) {
      return answer_to(story, "kith_style",
                       {{"action", "learn"}, {"channel", "a"}, {"consent", true}, {"files", {file.string()}}});
    };
    const Path file = story.folder.path / "samples.txt";
    EXPECT_HAS(learn(put_hollow(file, 256 * kMiB + 1)), "larger than 256 MiB");
    EXPECT_HAS(learn(put(file, "a" + std::string(5 * kMiB, '\n'))), "samples.txt: there are more than 4000000 lines");
    EXPECT_HAS(learn(put(file, repeated("a\n", 3'900'000))), "more than 200000 messages");
    EXPECT_HAS(learn(put(file, "[" + repeated("\"\",", 3'900'000) + "\"\"]")), "more than 200000 messages");
    EXPECT_HAS(learn(put(file, "[\"" + std::string(64 * kMiB, 'a') + "\"]")), "larger than 64 MiB");
    EXPECT_HAS(learn(put(file, repeated("word ", kMiB))), "too_long");
    const std::string mail = "From a@example.com Mon Jan  4 10:00:00 2027\nFrom: a@example.com\n";
    EXPECT_HAS(learn(put(file, repeated(mail + "\n", 200'001))), "more than 200000 mails");
    EXPECT_HAS(learn(put(file, mail + repeated("Content-Type: multipart/mixed; boundary=b\n\n--b\n", 2000))),
               "unreadable");
    EXPECT_HAS(learn("/dev/zero"), "not an ordinary file");
    EXPECT_HAS(learn(put_pipe(story.folder.path / "pipe")), "not an ordinary file");
    put_hollow(story.folder.path / "outclaw/styles/main/b_style.md", kMiB + 1);
    EXPECT_HAS(story.refusal("kith_style", {{"action", "get"}, {"channel", "b"}}), "larger than 1 MiB");
  });
}

TEST(Limits, OfClaworld) {
  capped([](Story& /*story*/) {
    Scenario s;
    EXPECT_EQ(s.receive(delivery("d1", std::string(kMiB, 'a')))["reason"], "it is too large");
    EXPECT_EQ(s.receive(delivery(std::string(301, 'd'), "Hi"))["stored"], false);
    put_hollow(s.story.workspace() / ".claworld/context/NOW.md", 16 * kMiB + 1);
    EXPECT_HAS(answer_to(s.story, "kith_claworld", {{"action", "read"}, {"file", "NOW"}}), "larger than 16 MiB");
  });
}

TEST(Limits, APipeInPlaceOfAFileBlocksNothing) {
  capped([](Story& story) {
    for (const char* name : {"USER.md", "SOUL.md", "memory/2027-01-04.md", "memory/episodic/2027-01-04.md",
                             "archive/transcripts/2027-01-04.md"})
      put_pipe(story.workspace() / name);
    EXPECT_EQ(story.say("Remind me at 3 to call the bank")["hooks"].size(), 1U);
    story.call("kith_setup", {{"timezone", "UTC"}});
    EXPECT_HAS(join(story.host.log, "\n"), "USER.md is not an ordinary file");
    EXPECT_HAS(story.refusal("kith_remember", {{"text", "Owns a kayak"}}), "not an ordinary file");
    EXPECT_TRUE(std::filesystem::is_fifo(story.workspace() / "USER.md"));
  });
}

class LongestMessage : public testing::TestWithParam<const char*> {};

// Work that grows with the square of the length takes many times the allowance.
TEST_P(LongestMessage, OfOnePieceRepeatedIsRead) {
  capped(
      [](Story& story) {
        const std::string text = repeated(GetParam(), (kLongestMessage - 100) / count_characters(GetParam()));
        story.call("kith_setup", {{"emoji_forbidden", {"😊"}}});
        story.call("kith_companion", {{"action", "enable"}});
        EXPECT_EQ(story.say("Remind me in an hour to read " + text)["handed_over"], true);
        story.agent_says("I'll check in later. " + text);
        for (const char* mode : {"proactive", "reply"})
          story.call("frontstage_guard", {{"text", text}, {"mode", mode}});
      },
      10);
}

INSTANTIATE_TEST_SUITE_P(Limits, LongestMessage, testing::Values("a, ", "😊", "<kith>", "at 3 ", "明天", "ﷺ"));

}  // namespace
}  // namespace kith::test
