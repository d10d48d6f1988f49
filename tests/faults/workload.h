#pragma once

#include <sqlite3.h>

#include <atomic>
#include <map>

#include "core/features/memory/entry.h"
#include "tests/claworld/scenario.h"
#include "tests/support/child.h"

namespace kith::test {

/// Every kind of write that Kith makes. A step's number decides its kind.
enum class Write {
  turn,
  reminder,
  setting,
  note,
  long_note,
  old_note,
  retirement,
  job,
  style,
  keepsake,
  fact,
  event,
  reading,
  undo
};
constexpr auto names_of(Write /*unused*/) {
  return names("turn", "reminder", "setting", "note", "long_note", "old_note", "retirement", "job", "style", "keepsake",
               "fact", "event", "reading", "undo");
}
constexpr int kWrites = names_of(Write{}).size();

inline std::string integrity_of(const Path& file) {
  sqlite3* connection = nullptr;
  std::string verdict;
  sqlite3_open_v2(file.c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
  const auto keep_row = [](void* to, int /*columns*/, char** row, char** /*names*/) {
    static_cast<std::string*>(to)->append(row[0]);
    return 0;
  };
  sqlite3_exec(connection, "PRAGMA integrity_check", keep_row, &verdict, nullptr);
  sqlite3_close(connection);
  return verdict;
}

/// A model that finds two reminders in the message of a `Write::reading` step, and has nothing to say otherwise.
inline Json answer_of_model(const Json& request) {
  if (request.value("purpose", "") != "reading") return {{"text", "NO_REPLY"}};
  const std::string prompt = request["prompt"];
  Json changes = Json::array();
  if (const size_t begin = prompt.find("feed qz"); begin != std::string::npos) {
    const std::string task = prompt.substr(begin, prompt.find('x', begin) + 1 - begin);
    for (const char* when : {"2036-01-01T10:00", "2036-02-01T10:00"})
      changes.push_back({{"type", "plan"}, {"quote", task}, {"text", task}, {"at", when}});
  }
  return {{"text", dump({{"changes", changes}})}};
}

/// Numbered writes to one home, with a record of how each ended that all processes share, and the audit of the home
/// against that record. Any thread may take a step.
class Workload {
 public:
  Workload() {
    for (const char* name : {"USER.md", "SOUL.md"}) replace_file(workspace() / name, kOwnText);
  }

  Path workspace() const { return home.path / "workspace"; }
  int steps_taken() const { return record_->next; }
  Write next_write() const { return write_of(record_->next); }
  /// Passes over steps until the next is of this kind.
  void skip_to(Write write) {
    while (next_write() != write) ++record_->next;
  }

  /// `host` gets a clock that follows the steps, a log, and a model unless it has one.
  std::unique_ptr<cli::Client> open(kith_host host = {}) const {
    host.size = sizeof host;
    host.now_ms = [](void* /*context*/) -> int64_t { return time_of(step_).time_since_epoch().count() * 1000; };
    host.log = [](void* /*context*/, int level, const char* /*message*/) { warned_ |= level >= KITH_LOG_WARNING; };
    if (!host.complete) {
      host.complete = [](void* /*context*/, const char* request, kith_reply* reply) {
        kith_reply_set(reply, dump(answer_of_model(Json::parse(request))).c_str());
      };
    }
    return std::make_unique<cli::Client>(
        Json{{"home", home.path.string()}, {"config", {{"claworld", claworld_settings()}}}}, &host);
  }

  /// Takes the next step, and gives its error, or null.
  Json step(const cli::Client& client) {
    const int number = step_ = record_->next++;
    auto& end = record_->ends.at(number);
    end = End::unknown;
    warned_ = false;
    const Json answer = perform(client, number);
    end = answer["ok"] == false ? End::refused : warned_ ? End::warned : End::acknowledged;
    return answer.value("error", Json());
  }

  void expect_steps(const cli::Client& client, int count) {
    for (int i = 0; i < count; ++i) {
      const Json error = step(client);
      EXPECT_TRUE(error.is_null() && !warned_) << name(write_of(step_)) << ": " << error;
    }
  }

  /// Opens the home afresh, as after a restart.
  void audit() {
    step_ = record_->next;
    const auto client = open();
    for (const auto& file : std::filesystem::recursive_directory_iterator(home.path)) {
      if (file.is_regular_file()) audit_file(file.path());
    }
    const Held held = gather(*client);
    for (int number = 0; number < record_->next; ++number) audit_step(*client, held, number);
  }

  Folder home;
  /// Whether steps are taken at the same time.
  bool overlapping = false;

 private:
  enum class End : char { skipped, unknown, refused, warned, acknowledged };
  struct Record {
    std::atomic<int> next;
    std::array<std::atomic<End>, 50'000> ends;
  };
  /// What Kith says it has, and what its files say.
  struct Held {
    std::string items, keepsakes, use_case;
    std::map<std::string, memory::Entry> notes, archived;
  };

  static constexpr std::string_view kOwnText = "# Mine\n\nWritten by hand.\n";
  static inline thread_local int step_ = 0;
  static inline thread_local bool warned_ = false;

  static Write write_of(int number) { return static_cast<Write>(number % kWrites); }
  /// A day has fewer steps than the trace has lines.
  static Instant time_of(int number) { return at("01-04 00:00") + number * 70min; }
  static std::string day_of(int number) { return format_day(Zone().day(time_of(number))); }
  /// A word that no other step has, and that no rule reads as a number.
  static std::string word_of(int number) {
    std::string word = padded(number, 5);
    for (char& digit : word) digit = "bcdfghjklm"[digit - '0'];
    return "qz" + word + "x";
  }
  /// A long one spans pages of its file.
  static std::string note_of(int number) {
    std::string text = word_of(number);
    while (text.size() < (write_of(number) == Write::long_note ? 9000 : 150)) text += " 字 " + word_of(number);
    return text;
  }

  /// Readings and undoing go by a person's latest turn and change, so each such step has a person of its own.
  static Json call_as_own_person(const cli::Client& client, int number, const char* tool, const Json& args) {
    const std::string word = word_of(number);
    return client.call(tool, args, {{"role", "host"}, {"person", word}, {"route", {{"to", word}}}, {"turn", word}});
  }

  Json perform(const cli::Client& client, int number) {
    const std::string word = word_of(number);
    const int round = number / kWrites;
    const auto call = [&](const char* tool, const Json& args) {
      return client.call(tool, args, {{"role", "host"}, {"route", {{"to", "owner"}}}, {"turn", word}});
    };
    const auto as_companion = [&](const Json& args) {
      const Json answer = call("kith_companion", {{"action", "enable"}});
      return answer["ok"] == true ? call("kith_companion", args) : answer;
    };
    constexpr auto kJobs = names("consolidate", "extract", "importance", "drift", "reindex", "promote", "hygiene");
    switch (write_of(number)) {
      case Write::turn: return call("intercept_message", {{"text", "Remind me in 3000 days to water " + word}});
      case Write::reminder:
        return call("kith_track", {{"action", "add"}, {"text", word}, {"when", "2036-01-01T10:00Z"}});
      case Write::setting: return call("kith_setup", {{"use_case", word}});
      case Write::note: return call("kith_remember", {{"text", note_of(number)}, {"importance", 0.9}});
      case Write::long_note: return call("kith_remember", {{"text", note_of(number)}, {"layer", "semantic"}});
      case Write::old_note:
        return call("kith_remember", {{"text", note_of(number)}, {"time", "2020-01-01T10:00Z"}, {"pinned", false}});
      case Write::retirement: {
        Json kept = call("kith_remember", {{"text", note_of(number)}, {"layer", "identity"}});
        if (kept["ok"] == false) return kept;
        return call("kith_revise", {{"action", "retire"}, {"id", kept["result"]["id"]}});
      }
      case Write::job: return call("kith_maintain", {{"job", kJobs[round % 2 == 0 ? 0 : round / 2 % kJobs.size()]}});
      case Write::style:
        return call("kith_style", {{"action", "learn"},
                                   {"channel", word},
                                   {"consent", true},
                                   {"keep", "all"},
                                   {"samples", {"Thanks, that works for me.", "See you there, " + word}}});
      case Write::keepsake: {
        const Json answer = as_companion({{"action", "soul"}, {"enabled", round % 2 == 0}});
        return answer["ok"] == true ? call("kith_companion", {{"action", "remember"}, {"kind", "joke"}, {"text", word}})
                                    : answer;
      }
      case Write::fact: return as_companion({{"action", "remember"}, {"kind", "fact"}, {"text", note_of(number)}});
      case Write::event:
        return call("claworld_relay", {{"action", "receive"}, {"frame", dump(notification("news", word))}});
      case Write::reading: {
        // A request with no time is handed over, and is read as soon as the agent has replied without meeting it.
        const Json answer =
            call_as_own_person(client, number, "intercept_message", {{"text", "Remind me to feed " + word}});
        return answer["ok"] == true ? call_as_own_person(client, number, "agent_replied", {{"text", "Sure."}}) : answer;
      }
      case Write::undo: {
        const Json answer = call_as_own_person(client, number, "kith_track",
                                               {{"action", "add"}, {"text", word}, {"when", "2036-01-01T10:00Z"}});
        return answer["ok"] == true ? call_as_own_person(client, number, "kith_track", {{"action", "undo"}}) : answer;
      }
    }
    return {};
  }

  void audit_file(const Path& path) const {
    const std::string file = path.lexically_relative(home.path);
    SCOPED_TRACE(file);
    EXPECT_FALSE(path.filename().string().starts_with('.')) << "a draft has stayed";
    if (path.extension() == ".db") {
      EXPECT_EQ(integrity_of(path), "ok");
    }
    if (contains(file, ".db")) return;
    const std::string text = *read_file(path);
    if (path.extension() == ".json") {
      EXPECT_TRUE(parse_json(text, file));
    }
    if (path.extension() == ".jsonl") {
      for (const auto line : lines_of(trim(text))) EXPECT_TRUE(parse_json(line, file)) << line;
    }
    if (contains(file, "/journal/")) {
      EXPECT_TRUE(text.ends_with("\n```\n\n"));
    }
    EXPECT_EQ(contains(text, ":start -->"), contains(text, ":end -->"));
    if (path.parent_path() == workspace()) {
      EXPECT_TRUE(text.starts_with(kOwnText));
    }
    for (const auto& problem : memory::parse_note_file(text, file).problems) ADD_FAILURE() << problem.cause;
  }

  Held gather(const cli::Client& client) const {
    const auto ask = [&](const char* tool, const Json& args) {
      const Json answer = client.call(tool, args, Json::object());
      EXPECT_EQ(answer["ok"], true) << answer;
      return answer.value("result", Json::object());
    };
    Held held{dump(ask("kith_track", {{"action", "list"}, {"limit", 100'000}})),
              dump(ask("kith_companion", {{"action", "memories"}})), dump(ask("kith_setup", Json::object()))};
    for (const auto& file : std::filesystem::recursive_directory_iterator(workspace())) {
      if (file.path().extension() != ".md") continue;
      for (const auto& entry : memory::parse_note_file(*read_file(file), "").entries) {
        if (!entry.text.starts_with("qz") || entry.field("source").starts_with("style:")) continue;
        const std::string word = entry.text.substr(0, word_of(0).size());
        EXPECT_EQ(entry.text, note_of(number_of(word))) << "half a note";
        if (!entry.field("origin_id").empty()) continue;
        // A kill between archiving and removing leaves a note in both places, until the job runs again.
        if (contains(file.path().string(), "/archive/")) {
          EXPECT_TRUE(held.archived.emplace(word, entry).second) << word << " is archived twice";
        } else {
          EXPECT_TRUE(held.notes.emplace(word, entry).second) << word << " is kept twice";
        }
      }
    }
    return held;
  }

  static int number_of(std::string_view word) {
    int number = 0;
    for (const char letter : word.substr(2, 5))
      number = number * 10 + static_cast<int>(std::string_view("bcdfghjklm").find(letter));
    return number;
  }

  void audit_step(const cli::Client& client, const Held& held, int number) const {
    const End end = record_->ends.at(number);
    const Write write = write_of(number);
    const std::string word = word_of(number);
    if (end == End::skipped || (end == End::unknown && write != Write::reading && write != Write::undo)) return;
    SCOPED_TRACE(name(write) + " " + word);
    const bool done = end != End::refused;
    const auto file = [&](const std::string& name) { return read_file(workspace() / name).value_or(""); };
    // A file that only echoes the database may be left out, but never without a warning.
    const auto expect_echo = [&](const std::string& name) {
      if (end == End::acknowledged) {
        EXPECT_HAS(file(name), word) << name;
      }
    };
    switch (write) {
      case Write::turn:
        if (time_of(record_->next) < time_of(number) + Days(5))
          expect_echo("archive/transcripts/" + day_of(number) + ".md");
        [[fallthrough]];
      case Write::reminder:
        EXPECT_EQ(contains(held.items, word), done);
        return expect_echo("memory/" + day_of(number) + ".md");
      case Write::setting: return audit_setting(held, number);
      case Write::note:
      case Write::long_note:
      case Write::old_note:
        EXPECT_EQ(held.notes.contains(word) || held.archived.contains(word), done);
        if (held.notes.contains(word) && number + 4 * kWrites > record_->next) {
          EXPECT_HAS(dump(client.call("kith_recall", {{"query", word}}, Json::object())["result"]["results"]), word);
        }
        return;
      case Write::retirement: {
        // Upkeep moves a retired note to the archive.
        const auto& kept = held.notes.contains(word) ? held.notes : held.archived;
        EXPECT_TRUE(!done || (kept.contains(word) && kept.at(word).retired()));
        return;
      }
      case Write::job: return;
      case Write::style:
        if (!done) return;
        EXPECT_HAS(read_file(home.path / "outclaw/styles/main" / (word + "_style.md")).value_or(""), "sample_count: 2");
        EXPECT_HAS(read_file(home.path / "outclaw/memory/main.jsonl").value_or(""), word);
        return;
      case Write::keepsake: EXPECT_EQ(contains(held.keepsakes, word), done); return;
      case Write::fact: EXPECT_TRUE(!done || held.notes.contains(word)); return;
      case Write::event: return expect_echo(".claworld/journal/" + day_of(number) + ".md");
      case Write::reading: return audit_reading(client, number);
      case Write::undo: return audit_undo(client, number);
    }
  }

  static size_t count_plans(const cli::Client& client, int number) {
    return call_as_own_person(client, number, "kith_track", {{"action", "list"}}).at("result").at("items").size();
  }
  static Json rows_of(const cli::Client& client, int number, const char* table) {
    const Json answer = client.call("kith_data", {{"action", "export"}}, {{"person", word_of(number)}});
    return answer.at("result").at("tables").value(table, Json::array());
  }

  /// A reading is applied whole or not at all. One that was cut short is made again, and adds nothing twice.
  void audit_reading(const cli::Client& client, int number) const {
    const End end = record_->ends.at(number);
    const size_t plans = count_plans(client, number);
    EXPECT_TRUE(plans == 2 || (plans == 0 && end != End::acknowledged)) << plans;
    if (end != End::unknown || rows_of(client, number, "turns").empty()) return;
    call_as_own_person(client, number, "agent_replied", {{"text", "Sure."}});
    EXPECT_EQ(count_plans(client, number), 2U);
  }

  /// The journal and the plan agree, wherever the step ended.
  void audit_undo(const cli::Client& client, int number) const {
    const End end = record_->ends.at(number);
    const Json journal = rows_of(client, number, "journal");
    const bool undone = !journal.empty() && journal[0].at("undone") == 1;
    EXPECT_EQ(count_plans(client, number), journal.empty() || undone ? 0U : 1U);
    EXPECT_TRUE(end == End::unknown || undone == (end != End::refused));
  }

  /// The value that stands is that of the last step acknowledged, or of one whose end is not known. Steps that ran at
  /// once may have committed in any order, but the profile has to agree with the database.
  void audit_setting(const Held& held, int number) const {
    const End end = record_->ends.at(number);
    if (contains(held.use_case, word_of(number))) {
      EXPECT_NE(end, End::refused);
      if (end == End::acknowledged) {
        EXPECT_HAS(*read_file(workspace() / "USER.md"), word_of(number));
      }
    } else if (end != End::refused) {
      const size_t standing = held.use_case.find("qz");
      ASSERT_NE(standing, std::string::npos);
      EXPECT_TRUE(overlapping || number_of(held.use_case.substr(standing)) > number);
    }
  }

  std::shared_ptr<Record> record_ = shared_with_children<Record>();
};

}  // namespace kith::test
