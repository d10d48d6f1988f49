#include <set>

#include "core/base/resources.h"
#include "core/base/sections.h"
#include "core/language/wording.h"
#include "core/runtime/journal_text.h"
#include "core/store/schema.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

Json seen(Story& story, const std::string& section, Json args = Json::object()) {
  args["sections"] = {section};
  return story.call("kith_overview", args)[section];
}

Strings column_of(const Json& rows, const char* key) {
  Strings values;
  for (const Json& row : rows) values.push_back(row[key].is_string() ? row[key].get<std::string>() : dump(row[key]));
  return values;
}

Strings notes_seen(Story& story, const Json& args = Json::object()) {
  return column_of(seen(story, "memory", args)["rows"], "text");
}

std::string page_does(Story& story, const std::string& action, const std::string& words) {
  return story.call("kith_page_action", {{"action", action}, {"words", words}}).value("text", "");
}

std::string page_is_refused(Story& story, const std::string& action, const std::string& words) {
  return story.refusal("kith_page_action", {{"action", action}, {"words", words}});
}

std::string note_id(Story& story, const std::string& text, const std::string& layer = "episodic") {
  return story.call("kith_remember", {{"text", text}, {"layer", layer}})["id"];
}

/// SQLite's shared memory changes with every reader, and holds no data.
std::map<Path, std::string> files_in(const Path& folder) {
  std::map<Path, std::string> files;
  for (const auto& each : std::filesystem::recursive_directory_iterator(folder)) {
    if (each.is_regular_file() && !each.path().string().ends_with("-shm")) files[each.path()] = *read_file(each.path());
  }
  return files;
}

TEST(Overview, ShowsTodayWithWhatWillHoldAMessage) {
  Story story;
  story.call("kith_setup", {{"timezone", "Asia/Tokyo"}, {"proactive_care", true}});
  story.say("remind me at 8pm to water the ferns");
  story.say("remind me at 11:15pm to lock the door");
  story.say("remind me tomorrow at 9am to post the parcel");
  story.call("kith_track", {{"action", "add"}, {"kind", "parked_topic"}, {"text", "the roof"}, {"when", "today 9pm"}});
  story.call("kith_setup", {{"quiet_hours_start", "20:30"}});
  story.until("01-04 11:30");

  const Json today = seen(story, "today");
  EXPECT_EQ(column_of(today["rows"], "state"), (Strings{"sent", "held", "planned"}));
  EXPECT_EQ(today["rows"][0]["at"], "2027-01-04T20:00:00+09:00");
  EXPECT_EQ(today["rows"][0]["why"], "sent, because you asked for it");
  EXPECT_EQ(today["rows"][1]["why"], "held for your quiet hours, until Tue 5 Jan, 07:00");
  EXPECT_EQ(today["rows"][2]["text"], "lock the door");
  EXPECT_EQ(today["quiet"], (Json{{"start", 20 * 60 + 30}, {"end", 7 * 60}}));

  story.until("01-04 13:00");
  const Json held = seen(story, "messages", {{"language", "zh-TW"}})["held"];
  ASSERT_EQ(held.size(), 1);
  EXPECT_EQ(held[0]["text"], "the roof");
  EXPECT_HAS(held[0]["why"], "週二");
}

TEST(Overview, WritesNothingEvenWhenItemsAreDueForReview) {
  Story story;
  story.call("kith_companion", {{"action", "enable"}});
  story.say("I have a job interview tomorrow at 3");
  story.say("remind me on Friday at 9 to post the parcel");
  // No job fires, so the check-in has lapsed and the stage moved on with nobody there to record it.
  story.host.now = at("02-04 10:00");
  const auto before = files_in(story.folder.path);
  const Json answer = story.host.client().call("kith_overview", Json::object(), Json::object());
  EXPECT_EQ(column_of(answer["result"]["followups"]["rows"], "text"), Strings{"post the parcel"});
  EXPECT_EQ(answer["result"]["faults"], Json::object());
  EXPECT_TRUE(before == files_in(story.folder.path));
}

TEST(Overview, IsTheCallersOwnAndNeverTheModels) {
  Story story;
  story.say("remind me at 3pm to hide the kite", "guest");
  story.host.call("kith_remember", {{"text", "The kite is red"}}, "guest");
  EXPECT_LACKS(dump(story.call("kith_overview", Json::object())), "kite");
  EXPECT_EQ(notes_seen(story), Strings{});
  EXPECT_HAS(page_is_refused(story, "done", "1"), "Nothing open fits");
  for (const char* tool : {"kith_overview", "kith_page_action"})
    EXPECT_EQ(story.host.call_as(tool, Json::object(), {{"role", "agent"}})["error"]["code"], "forbidden");
}

TEST(Overview, LosesOnlyTheSectionThatCannotBeRead) {
  Story story;
  replace_file(story.workspace() / "memory/identity/identity.md", "");
  replace_file(story.folder.path / "kith/main/index", "a file in the folder's place");
  const Json overview = story.call("kith_overview");
  EXPECT_HAS(overview["faults"].value("memory", ""), "index");
  EXPECT_EQ(overview["faults"].size(), 1);
  EXPECT_EQ(overview["followups"]["rows"], Json::array());
}

TEST(Overview, NamesTheSettingThatKeepsCheckInsOff) {
  Story story;
  story.call("kith_setup", {{"heartbeat_enabled", false}});
  for (const std::string setting : {"proactive_care", "heartbeat_enabled"}) {
    EXPECT_EQ(seen(story, "followups")["check_ins_need"], setting);
    page_does(story, "set", setting + " on");
  }
  EXPECT_EQ(seen(story, "followups")["check_ins_need"], nullptr);
}

TEST(Overview, PagesThroughLongLists) {
  Story story;
  for (int i = 0; i < 55; ++i) {
    story.call("kith_track", {{"action", "add"}, {"text", "parcel " + std::to_string(i)}, {"when", "in 3 days"}});
    note_id(story, "Visited lighthouse " + std::to_string(i));
  }
  for (const char* section : {"followups", "memory"}) {
    const Json first = seen(story, section);
    const Json second = seen(story, section, {{"skip", first["next"]}});
    std::set<std::string> texts;
    for (const Json& page : {first, second}) {
      for (const auto& text : column_of(page["rows"], "text")) texts.insert(text);
    }
    EXPECT_EQ(texts.size(), 55) << section;
    EXPECT_EQ(first["rows"].size() + second["rows"].size(), 55) << section;
    EXPECT_EQ(second["next"], nullptr) << section;
  }
}

TEST(Overview, ChartsMoodAndWarmthForNinetyDays) {
  Story story;
  story.call("kith_companion", {{"action", "enable"}});
  story.say("I'm so happy today");
  story.say("What is a good film?");
  story.until("01-05 10:00");
  story.say("I feel sad");
  story.until("01-10 10:00");
  Json companion = seen(story, "companion");
  EXPECT_EQ(column_of(companion["history"], "messages"), (Strings{"2", "1", "0", "0", "0", "0", "0"}));
  EXPECT_EQ(companion["history"][0]["happy"], 1);
  EXPECT_EQ(companion["history"][1]["low"], 1);
  EXPECT_EQ(column_of(companion["history"], "warmth"), (Strings{"1.0", "1.0", "1.0", "1.0", "0.92", "0.84", "0.76"}));
  EXPECT_EQ(companion["warmth"], 0.76);

  for (int day = 0; day < 200; day += 2) {
    story.until(at("01-10 11:00") + Days(day));
    story.say("hello");
  }
  companion = seen(story, "companion");
  EXPECT_EQ(companion["history"].size(), 90);
  EXPECT_EQ(companion["history"].back()["day"], "2027-07-27");
  store::Database db(story.folder.path / "kith/main/kith.db", store::migrations());
  EXPECT_EQ(Json::parse(store::document_text(db, "owner", "companion.history")).size(), 45);
}

TEST(Overview, SaysThatACheckInWaitsForTheMorning) {
  Story story;
  story.call("kith_setup", {{"proactive_care", true}});
  story.say("I have a job interview tonight at 10:30pm");
  story.say("remind me tomorrow at 9am to post the parcel");
  const Json rows = seen(story, "followups")["rows"];
  ASSERT_EQ(rows.size(), 2);
  for (const Json& row : rows) {
    EXPECT_EQ(contains(row["held"].get<std::string>(), "held for your quiet hours, until Tue 5 Jan"),
              row["asked"] == false)
        << row;
  }
}

TEST(Overview, PutsEachOccurrenceAndItsOutcomeOnTheCalendar) {
  Story story;
  page_does(story, "plan", R"({"text": "stretch", "when": "today 6pm", "repeat": "FREQ=DAILY"})");
  page_does(story, "plan", R"({"text": "eye test", "when": "Friday 3pm", "leads": ["1d"]})");
  page_does(story, "plan", R"({"text": "call the bank", "when": "Friday 9am"})");
  page_does(story, "drop", "3");
  story.until("01-04 18:10");
  page_does(story, "done", "1");
  const Json days = seen(story, "week")["days"];
  ASSERT_EQ(days.size(), 7);
  EXPECT_EQ(column_of(days[0]["entries"], "outcome"), Strings{"done"});
  EXPECT_EQ(column_of(days[4]["entries"], "text"), (Strings{"eye test", "stretch"}));
  EXPECT_EQ(column_of(seen(story, "week", {{"week", 3}})["days"][6]["entries"], "at"),
            Strings{"2027-01-31T18:00:00+00:00"});
  EXPECT_EQ(column_of(seen(story, "followups", {{"search", "STRET"}})["rows"][0]["record"], "outcome"),
            Strings{"done"});
  EXPECT_EQ(column_of(seen(story, "followups", {{"closed", true}})["rows"], "text"), Strings{"call the bank"});
}

TEST(Overview, PutsACalendarsEventsOnEachDayThatTheyTakeUp) {
  Story story;
  story.call("kith_setup", {{"timezone", "Asia/Tokyo"}});
  const Path file = story.folder.path / "rota.ics";
  replace_file(file,
               "BEGIN:VCALENDAR\n"
               "BEGIN:VEVENT\nUID:a\nSUMMARY:Fair\nDTSTART;VALUE=DATE:20270103\nDTEND;VALUE=DATE:20270106\nEND:VEVENT\n"
               "BEGIN:VEVENT\nUID:b\nSUMMARY:Night shift\nLOCATION:Ward 4\nDTSTART:20270105T130000Z\n"
               "DTEND:20270105T210000Z\nEND:VEVENT\n"
               "BEGIN:VEVENT\nUID:c\nDTSTART:20270109T150000Z\nEND:VEVENT\nEND:VCALENDAR\n");
  story.command("/care calendar add " + file.string());
  const Json days = seen(story, "week")["days"];
  Strings titles;
  for (const Json& day : days) titles.push_back(join(column_of(day["events"], "text"), ", "));
  EXPECT_EQ(titles, (Strings{"Fair", "Fair, Night shift", "Night shift", "", "", "", "(no title)"}));
  EXPECT_EQ(column_of(days[1]["events"], "whole_day"), (Strings{"true", "false"}));
  EXPECT_EQ(days[1]["events"][1]["at"], "2027-01-05T22:00:00+09:00");
  EXPECT_EQ(days[2]["events"][0]["at"], "2027-01-06T00:00:00+09:00");
  EXPECT_EQ(days[2]["events"][0]["when"], "Tue 5 Jan, 22:00 – Wed 6 Jan, 06:00");
  EXPECT_EQ(days[2]["events"][0]["place"], "Ward 4");
  EXPECT_EQ(column_of(days, "more"), Strings(7, "0"));
}

/// Makes many kinds of change in one language, and gives the feed in each of the three.
std::vector<Strings> feeds_written_in(const char* language) {
  Story story;
  story.command(std::string("/care language ") + language);
  const Json plans = Json::parse(R"json([
      {"text": "Done: tea · Mon 4 Jan, 12:00; 已完成：{state}", "when": "Friday 9am", "nag_minutes": 30},
      {"text": "pills", "repeat": "FREQ=DAILY;COUNT=9", "times": ["08:00", "20:00"], "zone": "Europe/Paris"},
      {"text": "eye test", "when": "2028-03-01T15:00", "leads": ["1d", "1h"]},
      {"text": "the fair", "when": "2027-03-01", "leads": ["1d"]},
      {"text": "clock in", "repeat": "FREQ=DAILY;X-WORKDAYS=CN", "times": ["08:30"]}])json");
  for (Json plan : plans) {
    plan["action"] = "add";
    story.call("kith_track", plan);
  }
  for (const char* words : {"skip 2", "pause 2 until Friday", "pause 5", "done 1", "reopen 1", "digest 7:30"})
    story.command(std::string("/care ") + words);
  story.call("kith_setup", {{"care_tone", "playful"}, {"tracking_keywords", {"visa", "a, b"}}, {"wake_time", "06:00"}});
  story.call("kith_setup", {{"timezone", "Asia/Tokyo"}, {"sleep_time", "01:00"}, {"until", "2027-01-20"}});
  story.call("kith_mood", {{"level", "blow"}});
  story.call("kith_boundary", {{"action", "set"},
                               {"kind", "hours"},
                               {"from", "09:00"},
                               {"to", "17:00"},
                               {"weekdays", {1, 3}},
                               {"for_days", 9}});
  story.command("/care unpin " + note_id(story, "I row on Sundays"));
  replace_file(story.folder.path / "rota.ics", "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:a\nEND:VEVENT\nEND:VCALENDAR\n");
  story.command("/care calendar add " + (story.folder.path / "rota.ics").string());
  std::vector<Strings> feeds;
  for (const char* shown : {"en", "zh-CN", "zh-TW"})
    feeds.push_back(column_of(seen(story, "activity", {{"language", shown}})["rows"], "text"));
  return feeds;
}

TEST(Overview, WordsTheFeedAlikeWhicheverLanguageItWasWrittenIn) {
  const auto feeds = feeds_written_in("en");
  ASSERT_EQ(feeds[0].size(), 18);
  for (size_t i = 0; i < feeds[0].size(); ++i) EXPECT_NE(feeds[0][i], feeds[1][i]);
  EXPECT_HAS(feeds[1].back(),
             "已设提醒：Done: tea · Mon 4 Jan, 12:00; 已完成：{state} · 1月8日（周五）09:00，之后每 30");
  EXPECT_HAS(join(feeds[0], "\n"), "Topics always followed up → visa, a, b; You wake at → 06:00.");
  EXPECT_EQ(feeds_written_in("zh-CN"), feeds);
  EXPECT_EQ(feeds_written_in("zh-TW"), feeds);
  EXPECT_EQ(reword_summary(Language::zh_cn, "Reminder set: tea · at some time"), "Reminder set: tea · at some time");
}

TEST(Overview, KnowsTheSummariesByWordingsThatHaveTheSameBlanksInEveryLanguage) {
  const auto blanks_of = [](Language language, std::string_view entry) {
    std::set<std::string> blanks;
    const std::string form = say(language, entry);
    for (const auto part : split(form, '}')) {
      if (contains(part, "{")) blanks.emplace(part.substr(part.find('{') + 1));
    }
    return blanks;
  };
  for (const auto& section : require(parse_sections(resource("data/journal-lines.txt"), "journal-lines.txt"))) {
    for (const std::string& line : section.lines) {
      if (line.starts_with('*')) continue;
      const auto words = split(line, ' ');
      const auto blanks = blanks_of(Language::en, words[0]);
      for (const Language other : {Language::zh_cn, Language::zh_tw})
        EXPECT_EQ(blanks_of(other, words[0]), blanks) << line;
      for (size_t i = 1; i < words.size(); ++i) EXPECT_TRUE(has(blanks, split(words[i], '=')[0])) << line;
    }
  }
}

TEST(Overview, CountsAndPagesTheNotesThatHoldPartOfAWord) {
  Story story;
  for (int i = 0; i < 45; ++i) note_id(story, "Visited lighthouse " + std::to_string(i));
  note_id(story, "我對花生過敏");
  EXPECT_EQ(seen(story, "memory", {{"query", "ghthou"}})["total"], 45);
  EXPECT_EQ(notes_seen(story, {{"query", "ghthou"}, {"skip", 40}}).size(), 5);
  EXPECT_EQ(notes_seen(story, {{"query", "过敏"}}), Strings{"我對花生過敏"});
  EXPECT_EQ(notes_seen(story, {{"query", "%"}}), Strings{});
}

TEST(Overview, ShowsTheProfileAsTheAgentHasIt) {
  Story story;
  note_id(story, "I am allergic to sesame", "identity");
  story.say("What shall I cook?");
  const std::string profile = seen(story, "knowledge")["profile"];
  EXPECT_HAS(profile, "allergic to sesame");
  EXPECT_HAS(story.call("build_runtime_context")["stable"], profile);
}

TEST(Overview, ShowsClaworldsGoalsWithoutTheEmptyTemplate) {
  Story story({.config = {{"claworld", {{"serverUrl", "http://127.0.0.1:1"}}}}});
  const Path file = story.workspace() / ".claworld/context/NOW.md";
  replace_file(file, "# Claworld Now\n## Active Goals\n## Recent Changes\n");
  EXPECT_EQ(seen(story, "claworld")["goals"], "");
  replace_file(file, "# Claworld Now\r\n## Active Goals\r\n\r\n- Find a chess partner\r\n## Recent Changes\r\n");
  EXPECT_EQ(seen(story, "claworld")["goals"], "Active Goals\n- Find a chess partner");
}

TEST(Overview, GathersFactsUnderTheirPersonWithTheUsersWords) {
  Story story({.model = [](auto&&...) {
    return std::string(R"({"changes": [{"type": "fact", "quote": "my sister Noor keeps bees", "kind": "person",
        "text": "Their sister Noor keeps bees", "name": "Noor", "relation": "sister", "occasions": ["honey"]}]})");
  }});
  story.say("We had honey for breakfast, since my sister Noor keeps bees");
  story.host.end_turn("");
  story.until("01-04 13:00");
  const Json people = seen(story, "knowledge")["people"];
  ASSERT_EQ(column_of(people, "name"), Strings{"Noor"});
  EXPECT_EQ(people[0]["relation"], "sister");
  EXPECT_EQ(column_of(people[0]["facts"], "words"), Strings{"my sister Noor keeps bees"});
  EXPECT_EQ(column_of(seen(story, "activity")["rows"], "reader"), Strings{"reading"});
  EXPECT_EQ(column_of(seen(story, "activity")["usage"], "day"), Strings{"2027-01-04"});
}

TEST(PageAction, RefusesARowThatHasChangedSinceItWasDrawn) {
  Story story;
  story.say("remind me at 3pm to post the parcel");
  const std::string note = note_id(story, "I row on Sundays");
  const auto as_drawn = [&](const char* action, const char* section, const std::string& id) {
    const Json revision = seen(story, section)["rows"][0]["revision"];
    return Json{
        {"action", action}, {"words", id}, {"seen", {{"section", section}, {"row", id}, {"revision", revision}}}};
  };
  const Json done = as_drawn("done", "followups", "1");
  const Json erase = as_drawn("delete_note", "memory", note);
  story.command("/care snooze 1 Friday 9am");
  story.command("/care note correct " + note + " I row on Saturdays");
  for (const Json& action : {done, erase}) EXPECT_HAS(story.refusal("kith_page_action", action), "has changed since");

  const Json change = story.call("kith_page_action", as_drawn("done", "followups", "1"))["change"];
  EXPECT_EQ(seen(story, "activity")["rows"][0]["change"], change);
  // The snooze has to wait until the closing is undone.
  EXPECT_EQ(seen(story, "activity")["rows"][2]["can_undo"], false);
  EXPECT_EQ(seen(story, "activity")["rows"][2]["changed_since"], true);
  page_does(story, "undo", "change:" + dump(change));
  EXPECT_EQ(column_of(seen(story, "followups")["rows"], "due_at"), Strings{"2027-01-08T09:00:00+00:00"});
}

TEST(PageAction, RefusesASettingOrAGreetingThatHasChangedSinceItWasDrawn) {
  Story story;
  story.call("kith_companion", {{"action", "enable"}, {"persona", "gentle"}});
  const auto as_drawn = [&](const char* action, const char* words, const char* section, const char* key) {
    const std::string drawn = dump(seen(story, section, {{"language", "zh-TW"}})[key]);
    return Json{{"action", action},
                {"words", words},
                {"language", "zh-TW"},
                {"seen", {{"section", section}, {"row", key}, {"revision", drawn}}}};
  };
  // Each is accepted once, and has by then changed what it saw.
  for (Json action : {as_drawn("set", "care_tone playful", "settings", "care_tone"),
                      as_drawn("greetings", "lunch", "companion", "greetings")}) {
    story.call("kith_page_action", action);
    EXPECT_HAS(story.refusal("kith_page_action", action), "沒有執行");
    action["seen"]["row"] = "nothing";
    EXPECT_HAS(story.refusal("kith_page_action", action), "沒有執行");
  }
}

TEST(Overview, FindsPeopleAtTheStartInTheMiddleAndAtTheEndOfAFile) {
  Story story;
  for (const char* name : {"Ana", "Ben", "Cy"}) {
    if (name[0] != 'A') note_id(story, std::string("To read about: herons, before ") + name);
    story.call("kith_remember", {{"text", std::string(name) + " asked about: bees"}, {"about", {name}}});
  }
  const Json people = seen(story, "knowledge")["people"];
  ASSERT_EQ(column_of(people, "name"), (Strings{"Ana", "Ben", "Cy"}));
  EXPECT_EQ(column_of(people[1]["facts"], "text"), Strings{"Ben asked about: bees"});
}

TEST(Overview, ShowsTheSentenceFromWhichTheAgentSavedANote) {
  Story story;
  const auto words_behind = [&](const char* text) {
    story.host.call_as("kith_remember", {{"text", text}}, {{"role", "agent"}});
    return seen(story, "memory", {{"query", text}})["rows"][0]["words"];
  };
  story.say("What a week. Please remember that the spare key is under the blue pot! My boss was rude again.");
  EXPECT_EQ(words_behind("The spare key is under the blue pot"),
            "Please remember that the spare key is under the blue pot");
  EXPECT_EQ(words_behind("The user plays the cello"), "");
  story.say("今天好累。記住我對花生過敏");
  EXPECT_EQ(words_behind("使用者對花生過敏"), "記住我對花生過敏");
  story.until("01-06 12:00");
  EXPECT_EQ(words_behind("對花生過敏，要小心"), "");
}

TEST(PageAction, TakesSettingsAsPeopleTypeThem) {
  Story story;
  EXPECT_EQ(page_does(story, "set", "timezone Tokyo"), "Changed: Time zone → Asia/Tokyo.");
  for (const auto& [typed, clock] : {std::pair{"11", "23:00"},
                                     {"1", "01:00"},
                                     {"10.30pm", "22:30"},
                                     {"midnight", "00:00"},
                                     {"11:30", "23:30"},
                                     {"09:00", "09:00"},
                                     {"晚上十點半", "22:30"},
                                     {"２３：１５", "23:15"}})
    EXPECT_HAS(page_does(story, "set", std::string("sleep_time ") + typed), clock) << typed;
  for (const char* typed : {"7:", "25:00", "late", "Friday at 9"})
    EXPECT_HAS(page_is_refused(story, "set", std::string("wake_time ") + typed), "as a time of day") << typed;
  EXPECT_HAS(page_is_refused(story, "set", "relationship " + std::string(101, 'x')), "at most 100");
  EXPECT_EQ(seen(story, "settings")["retry_after_hours"]["value"], 24);
}

TEST(PageAction, NamesSettingsInWordsInEveryReplyToTheUser) {
  Story story;
  EXPECT_HAS(story.command("/care setup quiet hours 10pm to 6am"),
             "Quiet hours end → 06:00; Quiet hours begin → 22:00.");
  EXPECT_EQ(story.command("/care set second_look_per_day 0"),
            "Changed: The model may read conversations afterwards → off.");
  EXPECT_EQ(story.command("/care set relationship tone=odd, 42"), "Changed: What the agent is to you → tone=odd, 42.");
  EXPECT_HAS(story.command("/care why"), "Settings changed: What the agent is to you → tone=odd, 42.");
  EXPECT_EQ(story.command("/care 撤销"),
            "已撤销：设置已更改：助理是你的什么人 → tone=odd, 42。\n现在：设置已更改：助理是你的什么人 → 未设置。");
}

TEST(PageAction, MakesAndReschedulesARepeatWithSeveralTimesADay) {
  Story story;
  const auto form = [&] {
    const Json values = seen(story, "followups")["rows"][0]["form"];
    return join({values["when"], values["repeat"], values["times"]}, " | ");
  };
  page_does(story, "plan",
            R"({"text": "pills", "when": "Friday", "repeat": "FREQ=DAILY", "times": ["8pm", "7am", "20:00"]})");
  EXPECT_EQ(form(), "2027-01-08 | FREQ=DAILY | 07:00, 20:00");
  EXPECT_HAS(page_does(story, "plan", R"(1 {"times": ["6:30am", " 2pm", "21:00"]})"),
             "next Fri 8 Jan, 06:30 / Fri 8 Jan, 14:00");
  EXPECT_HAS(
      page_does(story, "plan", R"(1 {"when": "Saturday", "repeat": "FREQ=WEEKLY", "times": ["06:30", "14:00"]})"),
      "next Sat 9 Jan, 06:30 / Sat 9 Jan, 14:00 / Sat 16 Jan, 06:30");
  EXPECT_EQ(form(), "2027-01-09 | FREQ=WEEKLY | 06:30, 14:00");
  EXPECT_HAS(page_is_refused(story, "plan", R"(1 {"times": ["8am", "late"]})"), "Give times of day");
  EXPECT_HAS(page_is_refused(story, "plan", R"(1 {"when": "Sunday", "times": []})"), "time of day as well");
  page_does(story, "plan", R"(1 {"when": "Sunday 11am", "times": []})");
  EXPECT_EQ(form(), "2027-01-10 11:00 | FREQ=WEEKLY | ");
}

TEST(PageAction, RefusesAPlanThatItCannotRead) {
  Story story;
  EXPECT_HAS(page_is_refused(story, "plan", R"({"text": "x", "when": "2020-01-01 09:00"})"), "has already passed");
  EXPECT_HAS(page_is_refused(story, "plan", R"({"text": "x", "when": "every day at 9"})"), "as one time");
  for (const char* words : {R"({"text": 5})", "{", "[]", R"({"id": "1"})"})
    EXPECT_HAS(page_is_refused(story, "plan", words), "Give the plan like this") << words;
  EXPECT_EQ(seen(story, "followups")["total"], 0);
}

TEST(PageAction, GivesItsLanguageOnlyToAUserWhoHasNotWritten) {
  Story story;
  const auto act_in = [&](const char* language) {
    story.call("kith_page_action", {{"action", "set"}, {"words", "care_tone warm"}, {"language", language}});
    return story.call("kith_overview")["language"];
  };
  EXPECT_EQ(act_in("zh-TW"), "zh-TW");
  EXPECT_HAS(dump(story.call("kith_doctor", {{"host", {{"native_page", false}}}})), "實驗室 → 自訂外掛程式介面");
  story.say("Good morning, how are you today?");
  EXPECT_EQ(act_in("zh-CN"), "en");
}

TEST(PageAction, HasCommandsThatWorkInTheChatInEveryLanguage) {
  for (const char* language : {"en", "zh-CN", "zh-TW"}) {
    Story story;
    const Json commands = seen(story, "page", {{"language", language}})["commands"];
    const Strings help{story.command("/care help"), story.command("/care 帮助"), story.command("/care 幫助")};
    for (const auto& entry : commands.items())
      EXPECT_FALSE(has(help, story.command(entry.value().get<std::string>() + " 1"))) << entry.value();
  }
}

TEST(PageAction, GivesATraitBackToInference) {
  Story story;
  page_does(story, "persona", "gentle");
  page_does(story, "correct_trait", "interests chess");
  page_does(story, "correct_trait", "verbosity verbose");
  page_does(story, "trait", "interests off");
  page_does(story, "trait", "verbosity default");
  EXPECT_EQ(column_of(seen(story, "companion")["traits"], "text"), Strings(6, "null"));
}

TEST(PageAction, IsOnlyWhatTheManifestLists) {
  Story story;
  story.say("remind me at 3pm to post the parcel");
  for (const char* action : {"forget", "kith_style", "/care", ""})
    EXPECT_HAS(page_is_refused(story, action, "forget confirm"), "no action named");
  EXPECT_HAS(page_is_refused(story, "done", " \n"), "empty");
  EXPECT_HAS(page_is_refused(story, "snooze", "1 whenever"), "can't read");
  EXPECT_EQ(column_of(seen(story, "followups")["rows"], "due_at"), Strings{"2027-01-04T15:00:00+00:00"});
  EXPECT_EQ(page_does(story, "done", "1"), "Done: post the parcel");
  EXPECT_EQ(seen(story, "followups")["rows"].size(), 0);
}

TEST(PageAction, SnoozesToEachSuggestedTimeInEveryLanguage) {
  for (const char* language : {"en", "zh-CN", "zh-TW"}) {
    Story story;
    const std::string choices = seen(story, "page", {{"language", language}})["words"]["snooze.choices"];
    Strings times;
    for (const auto choice : lines_of(choices)) {
      const std::string id =
          story.say("remind me at 10:20am to post parcel " + std::string(1, "wxyz"[times.size()]))["hook"]["id"];
      page_does(story, "snooze", id + " " + std::string(choice));
      times.push_back(
          story.call("kith_track", {{"action", "show"}, {"id", id}})["item"]["due_at"].get<std::string>().substr(5, 8));
    }
    EXPECT_EQ(times, (Strings{"01-04T11", "01-05T09", "01-07T10", "01-11T09"})) << language;
  }
}

TEST(PageAction, SetsEverySettingToWhatThePageShowsOfIt) {
  Story story;
  const Json settings = seen(story, "settings");
  for (const auto& entry : settings.items()) {
    const Json& value = entry.value()["value"];
    const std::string words = value.is_string() ? value.get<std::string>() : dump(value);
    page_does(story, "set", entry.key() + " " + (value.empty() || words.empty() ? "default" : words));
  }
  EXPECT_EQ(seen(story, "settings"), settings);

  EXPECT_EQ(story.command("/care set proactive_care ON"), "Changed: Ask how things went → on.");
  EXPECT_EQ(story.command("/care set tracking_keywords Visa, knee，房租、"),
            "Changed: Topics always followed up → Visa, knee, 房租.");
  story.command("/care set proactive_interval_hours 1.5");
  story.command("/care set relationship 42");
  const Json now = story.call("kith_setup")["settings"];
  EXPECT_EQ(now["tracking_keywords"], (Json{"Visa", "knee", "房租"}));
  EXPECT_EQ(now["proactive_interval_hours"], 1.5);
  EXPECT_EQ(now["relationship"], "42");
  EXPECT_HAS(page_is_refused(story, "set", "dispatch.cap lots"), "a whole number from 1 to 100");
  EXPECT_HAS(page_is_refused(story, "set", "timezone Mars/Olympus"), "no place or zone");
  EXPECT_HAS(page_is_refused(story, "set", "colour blue"), "Give a setting");
  EXPECT_EQ(story.call("kith_setup")["settings"], now);
}

TEST(PageAction, CorrectsANoteWithItsCopiesAndKeepsItsHistory) {
  Story story;
  const std::string first = note_id(story, "I live in Leeds");
  story.until("01-20 10:00");
  EXPECT_HAS(story.file("memory/semantic/2027-01.md"), "I live in Leeds");
  EXPECT_EQ(notes_seen(story), Strings{"I live in Leeds"});
  page_does(story, "correct_note", first + " I live in\nYork");
  const std::string second = seen(story, "memory")["rows"][0]["id"];
  story.until("01-21 10:00");
  story.command("/care 笔记 更正 mem:" + second + " I live in Hull");
  story.until("02-20 10:00");

  EXPECT_EQ(notes_seen(story), Strings{"I live in Hull"});
  EXPECT_EQ(notes_seen(story, {{"query", "Leeds"}}), Strings{});
  EXPECT_EQ(notes_seen(story, {{"query", "Leeds"}, {"retired", true}}), Strings{"I live in Leeds"});
  for (const auto& id : {first, second})
    EXPECT_EQ(notes_seen(story, {{"note", id}}), (Strings{"I live in Hull", "I live in York", "I live in Leeds"}));
  EXPECT_HAS(story.command("/care notes where do I live"), "I live in Hull");

  page_does(story, "restore_note", first);
  EXPECT_EQ(notes_seen(story, {{"query", "Leeds"}}), Strings{"I live in Leeds"});
  page_does(story, "retire_note", first);
  EXPECT_EQ(notes_seen(story, {{"query", "Leeds"}}), Strings{});
  EXPECT_HAS(page_is_refused(story, "correct_note", first), "/care note correct ID");
  EXPECT_HAS(page_is_refused(story, "retire_note", "nothing"), "no note nothing");
}

TEST(PageAction, DeletesANoteFromEveryFileAndLeavesItsNeighbours) {
  Story story;
  story.call("kith_remember", {{"text", "I prefer C to Zig"}, {"pinned", false}});
  story.until("06-01 10:00");
  EXPECT_HAS(story.file("archive/episodic/2027-01-04.md"), "I prefer C to Zig");
  const std::string id = note_id(story, "I prefer C to Zig", "identity");
  note_id(story, "I prefer C++ to Zig", "identity");
  page_does(story, "delete_note", id);
  EXPECT_EQ(notes_seen(story, {{"retired", true}}), Strings{"I prefer C++ to Zig"});
  for (const auto& [path, bytes] : files_in(story.workspace())) EXPECT_LACKS(bytes, "I prefer C to Zig") << path;
  EXPECT_HAS(page_is_refused(story, "delete_note", id), "no note");
}

TEST(PageAction, ChangesTheCompanionAStyleAndClaworld) {
  Story story({.config = {{"claworld", {{"serverUrl", "http://127.0.0.1:1"}}}}});
  const Json personas = seen(story, "companion")["personas"];
  for (const auto& id : column_of(personas, "id")) {
    page_does(story, "persona", id);
    EXPECT_EQ(seen(story, "companion")["persona"], id);
  }
  page_does(story, "persona", "auto");
  page_does(story, "greetings", "morning random");
  Json companion = seen(story, "companion");
  EXPECT_EQ(companion["automatic"], true);
  EXPECT_EQ(column_of(companion["greetings"], "on"), (Strings{"true", "false", "false", "false", "true"}));
  for (size_t i = 0; i < companion["traits"].size(); ++i) {
    const Json& trait = companion["traits"][i];
    for (const auto& value : trait["choices"].empty() ? Strings{"21"} : column_of(trait["choices"], "value")) {
      page_does(story, "correct_trait", trait["dimension"].get<std::string>() + " " + value);
      EXPECT_EQ(seen(story, "companion")["traits"][i]["value"], value);
    }
  }
  page_does(story, "greetings", "off");
  EXPECT_EQ(column_of(seen(story, "companion")["greetings"], "on"), Strings(5, "false"));

  story.call("kith_style", {{"action", "get"}, {"channel", "gmail"}});
  EXPECT_EQ(column_of(seen(story, "style")["styles"], "channel"), Strings{"gmail"});
  EXPECT_HAS(page_is_refused(story, "forget_style", "../gmail"), "channel must be");
  page_does(story, "forget_style", "gmail");
  EXPECT_EQ(seen(story, "style")["styles"].size(), 0);

  for (const bool paused : {true, false}) {
    page_does(story, "reports", paused ? "pause" : "resume");
    EXPECT_EQ(seen(story, "claworld")["paused"], paused);
  }
  EXPECT_EQ(story.host.call("kith_overview", {{"sections", {"claworld"}}}, "guest")["result"]["claworld"],
            (Json{{"standing", "off"}}));
}

}  // namespace
}  // namespace kith::test
