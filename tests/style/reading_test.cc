#include <sys/stat.h>

#include "core/features/style/readers.h"
#include "tests/style/writers.h"

namespace kith::test {
namespace {

class StyleReading : public testing::Test {
 protected:
  Result<Strings> samples_at(const Path& path, const Strings& me) {
    auto batch = style::read_export(path);
    if (!batch) return tl::unexpected(batch.error());
    return style::mark_own(*batch, me).map([&] { return style::own_samples(batch->messages, left_out); });
  }
  Result<Strings> samples_in(const std::string& name, const std::string& bytes, const Strings& me) {
    replace_file(folder.path / name, bytes);
    return samples_at(folder.path / name, me);
  }
  /// Also expects the same from the file with a byte order mark and other line ends.
  Strings read(const std::string& name, const std::string& bytes, const Strings& me = {}) {
    const Strings from_windows = require(samples_in(name, "\xEF\xBB\xBF" + replace_all(bytes, "\n", "\r\n"), me));
    EXPECT_EQ(require(samples_in(name, replace_all(bytes, "\n", "\r"), me)), from_windows);
    left_out.clear();
    Strings samples = require(samples_in(name, bytes, me));
    EXPECT_EQ(from_windows, samples);
    return samples;
  }
  std::string fault(const std::string& name, const std::string& bytes, const Strings& me = {}) {
    const auto samples = samples_in(name, bytes, me);
    return samples ? "no fault" : samples.error().message;
  }
  std::string cleaned(const std::string& text) { return join(style::own_samples({{text}}, left_out), ""); }
  static std::string mail(const std::string& headers, const std::string& body,
                          const std::string& from = "me@example.com") {
    return "From " + from + " Mon Jan  4 10:00:00 2027\nFrom: <" + from + ">\n" + headers + "\n" + body + "\n\n";
  }

  Folder folder;
  style::LeftOut left_out;
};

TEST_F(StyleReading, PlainTextIsSplitByRulesOrBlankLinesOrLines) {
  EXPECT_EQ(read("a.txt", "see you\nnot yet\n\n"), (Strings{"see you", "not yet"}));
  EXPECT_EQ(read("a.txt", "see you\nat six\n\nnot yet\n"), (Strings{"see you\nat six", "not yet"}));
  EXPECT_EQ(read("a.txt", "see you\n\nat six\n---\nnot yet\n"), (Strings{"see you\n\nat six", "not yet"}));
}

TEST_F(StyleReading, JsonLinesKeepWhatTheUserSent) {
  EXPECT_EQ(read("a.jsonl", "{\"text\":\"mine alone\",\"is_from_me\":1}\n\n{\"body\":\"not mine\",\"is_from_me\":0}\n"),
            Strings{"mine alone"});
  const std::string two =
      "{\"text\":\"from one\",\"from\":\"One <one@example.com>\"}\n{\"text\":\"from two\",\"from\":\"Two\"}";
  EXPECT_EQ(read("a.jsonl", two, {"ONE@example.com"}), Strings{"from one"});
  EXPECT_HAS(fault("a.jsonl", two), "unclear who the user is");
  EXPECT_HAS(fault("a.jsonl", two, {"Three"}), "no message from «Three»");
}

TEST_F(StyleReading, WhatsAppFromEitherPhone) {
  const std::string android =
      "1/4/27, 9:59\u202FAM - Messages and calls are end-to-end encrypted.\n"
      "1/4/27, 10:00\u202FAM - Self: running late\nsave me a seat\n"
      "1/4/27, 10:01\u202FAM - Friend: will do then\n1/4/27, 10:02\u202FAM - Self: <Media omitted>\n";
  EXPECT_EQ(read("chat.txt", android, {"self"}), Strings{"running late\nsave me a seat"});
  EXPECT_HAS(fault("chat.txt", android), "«Self» (2), «Friend» (1)");
  EXPECT_EQ(
      read("_chat.txt", "[2027/1/4 上午10:00:00] 我: 马上就到啦\n\u200E[2027/1/4 上午10:00:09] 我: \u200E图像已忽略\n",
           {"我"}),
      Strings{"马上就到啦"});
  EXPECT_HAS(fault("chat.txt", "04.01.27, 10:00 - Friend: are you there\n"), "unclear who the user is");
}

TEST_F(StyleReading, WhatsAppInAnyLocale) {
  for (const std::string stamp :
       {"\u200F٩/٤/٢٠٢٧، ٨:١٥ ص - ", "09.04.27 à 08:15 - ", "4/9/17, 8:15:30 AM: ", "09/04/17 08:15:30: ",
        "۱۴۰۶/۱/۲۰،\u200F ۸:۱۵ - ", "९/४/२७, ८:१५ पूर्वाह्न - ", "2027. 4. 9. 오전 8:15 - ", "9.4.2027 klo 8.15 - ",
        "2027年4月9日 上午8:15 - ", "[08:15, 09/04/2027] ", "9 Apr 2027, 8:15 a. m. – ", "2027-04-09, 08 h 15 - "}) {
    const std::string chat = join({"", "Friend joined\n", "Self: bring the ladder\nand some rope\n",
                                   "Friend: which ladder then\nthe long one?\n"},
                                  stamp);
    EXPECT_EQ(read("chat.txt", chat, {"Self"}), Strings{"bring the ladder\nand some rope"}) << stamp;
    EXPECT_HAS(fault("chat.txt", chat), "unclear who the user is") << stamp;
  }
}

TEST_F(StyleReading, PlaceholdersGoAndCaptionsStay) {
  std::string chat;
  for (const char* text :
       {"You deleted this message", "<媒體已略去>", "<Medien ausgeschlossen>", "<Média hiányzik innen>",
        "你已刪除此訊息", "VID-7.mp4 (archivo adjunto)", "Du hast diese Nachricht gelöscht.",
        "POLL:\nLunch?\nOPTION: Soup (2 votes)", "IMG-2.jpg (Datei angehängt)\nour new shed",
        "six is fine <Se editó este mensaje.>", "love it <3", "my copy\n[9/4, 08:15] Friend: their own words"})
    chat += std::string("09/04/2027, 08:15 - Self: ") + text + "\n";
  EXPECT_EQ(read("chat.txt", chat, {"Self"}), (Strings{"our new shed", "six is fine", "love it <3", "my copy"}));
}

TEST_F(StyleReading, LineExport) {
  const std::string chat =
      "[LINE] Chat history with Friend\nSaved on: 2027/04/10 09:00\n\n2027/04/09(Fri)\n08:15\tFriend\tis the shop "
      "open\n"
      "08:16\tSelf\t\"till \"\"late\"\"\nthey say\"\n08:17\tSelf\t[Voice message]\n08:18\t\tFriend unsent a message.\n"
      "08:19\tSelf\t☎ Call time 0:42\n08:20\tSelf\tgoing there now\n\nSat, 04/10/2027\n下午01:05\tSelf\t已經買到了\n";
  EXPECT_EQ(read("line.txt", chat, {"Self"}), (Strings{"till \"late\"\nthey say", "going there now", "已經買到了"}));
  EXPECT_HAS(fault("line.txt", chat), "unclear who the user is");
}

TEST_F(StyleReading, AnyOtherConversationIsRefused) {
  for (const char* form :
       {"08:15 @ ", "<@> ", "[@] ", "@\t", "@：", "@ - ", "@  8:15 AM\n", "@ — Today at 8:15 AM\n", "@\n",
        "@, [09.04.2027 08:15]\n", "2027-04-09 08:15:30 @\n", "[@] [오전 8:15] ", "\u200F٨:١٥ @: "}) {
    std::string chat;
    for (const char* name : {"Self", "Friend", "Self", "Friend"})
      chat += replace_all(form, "@", name) + "然后呢 what about the roof\n";
    EXPECT_HAS(fault("a.txt", chat), "looks like a conversation") << form;
  }
  const std::string turns = "Self: one thing\nand more\nand more still\nFriend: fine by me\nif it is dry\nand warm\n";
  EXPECT_HAS(fault("a.txt", turns + turns), "looks like a conversation");
  EXPECT_HAS(fault("a.json", R"(["Self: are you in", "Friend: on my way"])"), "looks like a conversation");
  EXPECT_HAS(fault("a.json", R"([{"sender_name":"A","content":"a b"},{"sender_name":"B","content":"c d"}])"),
             "unclear");
  EXPECT_EQ(read("a.txt", "see you at 7:30\nnote: bring cash\nthe 8:15 is late\nnot yet :)\nall good here\n").size(),
            5);
}

TEST_F(StyleReading, NamesInLowerCaseOrInAColumnAreAConversation) {
  EXPECT_HAS(fault("a.txt", "self\nit broke again\nfriend\noh not again\nself\nbuying one now\nfriend\nget it red\n"),
             "looks like a conversation");
  EXPECT_HAS(fault("a.txt", "sender,text\nSelf,are you in\nFriend,on my way\n"), "looks like a conversation");
}

TEST_F(StyleReading, AnMboxWhoseStartIsLostIsCalledDamaged) {
  std::string mails;
  for (const char* body : {"Six is fine.", "Seven is better.", "Eight it is."})
    mails += mail("To: <friend@example.com>\nSubject: roof\n", body);
  EXPECT_HAS(fault("a.mbox", mails.substr(2)), "damaged mbox");
  EXPECT_HAS(fault("a.mbox", "junk\n" + mails), "damaged mbox");
}

TEST_F(StyleReading, TheUsersOwnLettersAreNoConversation) {
  const std::string letter = "Hi all,\nWhen: Friday\nWhere: room @\nThanks\nSelf\n---\n";
  EXPECT_EQ(read("a.txt", replace_all(letter, "@", "one") + replace_all(letter, "@", "two")).size(), 2);
  EXPECT_EQ(read("a.json", R"(["王老师：您好\n论文已经改好了", "李经理：您好\n报价请查收"])").size(), 2);
}

TEST_F(StyleReading, AnEncodedSenderIsKnownByName) {
  const std::string mbox =
      "From x Mon Jan  4 10:00:00 2027\nFrom: =?UTF-8?B?5oiR?=\n =?iso-8859-1?Q?_Caf=E9?= "
      "<me@example.com>\n\nSix is fine.\n\n" +
      mail("", "Not my words.", "friend@example.com");
  EXPECT_EQ(read("a.mbox", mbox, {"我 Café"}), Strings{"Six is fine."});
}

TEST_F(StyleReading, QuotedMailInOtherLanguagesGoes) {
  for (const std::string heading :
       {"Von: Friend\nGesendet: Freitag, 9. April 2027 08:15\nAn: Self\nBetreff: Dach",
        "-----Ursprüngliche Nachricht-----", "De : Friend\nEnvoyé : vendredi\nÀ : Self",
        "差出人: Friend\n送信日時: 金曜日\n宛先: Self",
        "Saatja: Friend\nSaadetud: 9. aprill 2027 08:15\nAdressaat: Self\nTeema: katus",
        "Il giorno 9 apr 2027, Friend ha scritto:", "пт, 9 апр. 2027 г. в 08:15, Friend <friend@example.com>:",
        "Op vr 9 apr 2027 om 08:15 schreef Friend <\nfriend@example.com>:"}) {
    EXPECT_EQ(read("a.mbox", mail("", "Six is fine.\n\n" + heading + "\n\nold words here")), Strings{"Six is fine."})
        << heading;
  }
  EXPECT_EQ(cleaned("Op 9 apr 2027 schreef Friend:\n> Wanneer?\n\nSix is fine."), "Six is fine.");
  EXPECT_HAS(cleaned("The plan for 2027:\nWhere: the park\nWhen: at 7:30\nBring: a coat"), "a coat");
}

TEST_F(StyleReading, TelegramKnowsTheUserInAChatOfTwoAndInAWholeExport) {
  const std::string messages = R"("messages":[
    {"type":"message","from":"Self","from_id":"user1","text":["this is ",{"type":"bold","text":"mine"}]},
    {"type":"message","from":"Self","from_id":"user1","forwarded_from":"News","text":"passed on only"},
    {"type":"message","from":"Friend","from_id":"user2","text":"this is theirs"},{"type":"service"},7]})";
  EXPECT_EQ(read("result.json", R"({"type":"personal_chat","id":2,)" + messages), Strings{"this is mine"});
  const std::string group = R"({"type":"private_group","id":9,)" + messages;
  EXPECT_HAS(fault("result.json", group), "unclear who the user is");
  EXPECT_EQ(read("result.json", R"({"personal_information":{"user_id":1},"chats":{"list":[)" + group + "]}}"),
            Strings{"this is mine"});
}

TEST_F(StyleReading, SlackFolderFollowsNoLink) {
  replace_file(folder.path / "slack/users.json", R"([{"id":"U1","name":"self","profile":{"real_name":"My Self"}}])");
  replace_file(folder.path / "slack/general/2027-01-04.json", R"([
    {"type":"message","ts":"1","user":"U1","text":"&gt; their words\n<@U2> build &amp; ship"},
    {"type":"message","ts":"2","user":"U1","subtype":"channel_join","text":"has joined the channel"},
    {"type":"message","ts":"3","user":"U2","text":"not my words"}])");
  replace_file(folder.path / "other/2027-01-04.json",
               R"([{"type":"message","ts":"1","user":"U1","text":"from outside"}])");
  std::filesystem::create_directory_symlink(folder.path / "other", folder.path / "slack/linked");
  EXPECT_EQ(require(samples_at(folder.path / "slack", {"self"})), Strings{"build & ship"});
}

TEST_F(StyleReading, MailIsDecodedAndOnlyItsOwnWordsKept) {
  const std::string mbox =
      mail("Content-Type: multipart/alternative;\n boundary=\"b\"\n",
           "--b\nContent-Type: text/plain; charset=ISO-8859-1\nContent-Transfer-Encoding: quoted-printable\n\n"
           "The caf=E9 is fi=\nne.\n\nOn Mon, 4 Jan 2027, Friend <\nfriend@example.com> wrote:\n\n> Where?\n"
           "--b\nContent-Type: text/html\n\n<p>The other part</p>\n--b--") +
      mail("Content-Type: text/plain; charset=gb2312\nContent-Transfer-Encoding: base64\n", "w/fM7Lz7w+Y=") +
      mail("Content-Type: text/html\n", "<div>It&#39;s on<br>for six</div><blockquote>Is it on?</blockquote>") +
      mail("", "This line is long enough for the mail program to have broken it just\nhere.\n\nFrom now on, no.") +
      mail("Auto-Submitted: auto-replied\n", "Back on Monday.") +
      mail("Content-Type: text/plain; charset=unheard-of\n", "Some words here.") +
      mail("", "Not my words.", "friend@example.com");
  EXPECT_EQ(
      read("sent.mbox", mbox, {"me@example.com"}),
      (Strings{"The café is fine.", "明天见面", "It's on\nfor six",
               "This line is long enough for the mail program to have broken it just here.\n\nFrom now on, no."}));
  EXPECT_EQ(left_out, (style::LeftOut{{"automatic", 1}, {"not_own", 1}, {"unreadable", 1}}));
  EXPECT_HAS(fault("sent.mbox", mbox), "«me@example.com» (6)");
}

TEST_F(StyleReading, DamagedMailCostsOnlyItself) {
  const std::string whole = mail("Content-Type: multipart/mixed; boundary=\"b\"; x\n",
                                 "--b\nContent-Transfer-Encoding: quoted-printable\n\na=3Db=\nc\n--b--");
  std::string mbox = mail("", "This one is whole.");
  for (size_t length = whole.find(">\n") + 1; length < whole.size(); ++length) mbox += whole.substr(0, length) + "\n";
  std::string nested;
  for (int i = 0; i < 3000; ++i) nested += "Content-Type: message/rfc822\n\n";
  EXPECT_EQ(read("a.mbox", mbox + mail(nested, "Too deep.")).front(), "This one is whole.");
  EXPECT_EQ(left_out["unreadable"], 1);
}

TEST_F(StyleReading, AnUnreadableFileNamesTheCause) {
  EXPECT_HAS(fault("a.txt", std::string("\xFF\xFEh\0i\0", 6)), "UTF-16");
  EXPECT_HAS(fault("a.txt", "caf\xE9 at six"), "not UTF-8");
  EXPECT_HAS(fault("a.txt", "Self: are you in\nFriend: on my way\n"), "looks like a conversation");
  EXPECT_HAS(fault("a.zip", "PK\3\4rest"), "zip archive");
  EXPECT_HAS(fault("messages.html", "<html>"), "choose JSON");
  EXPECT_HAS(fault("a.jsonl", "{\"text\":\"a b\"}\n{\"text\":"), "line 2 of");
  EXPECT_HAS(fault("a.json", "[{\"words\":\"a b\"}]"), "item 1 of");
  EXPECT_HAS(fault("a.txt", "\n"), "holds no messages");
  EXPECT_HAS(samples_at(folder.path / "absent", {}).error().message, "does not exist");
  ASSERT_EQ(::mkfifo((folder.path / "pipe").c_str(), 0600), 0);
  EXPECT_HAS(samples_at(folder.path / "pipe", {}).error().message, "not an ordinary file");
}

TEST_F(StyleReading, QuotationsAndSignaturesGoAndTheSignOffStays) {
  for (const char* tail :
       {"\n-- \nHead of Sales", "\n\nSent from my iPhone", "\n\n-----Original Message-----\nold words",
        "\n\nFrom: Friend\nSent: Monday\n\nold words", "\n\n在 2027年1月4日，朋友 写道：\n旧的内容",
        "\n\n朋友 於 2027年1月4日 寫道：\n> 舊的內容"}) {
    EXPECT_EQ(cleaned(std::string("Six is fine.") + tail), "Six is fine.") << tail;
  }
  EXPECT_EQ(cleaned("On 4 Jan, Friend wrote:\n> When?\n\nSix is fine."), "Six is fine.");
  EXPECT_EQ(cleaned("Six is fine.\n\nBest,\nMe\nHead of Sales\nExample Ltd"), "Six is fine.\n\nBest,\nMe");
  EXPECT_HAS(cleaned("Got it\nthanks\nalso\ncan you come at six?"), "at six?");
  EXPECT_EQ(cleaned(">_< so tired"), ">_< so tired");
}

TEST_F(StyleReading, AutomaticRepliesGoAndPrivateDetailsAreRedacted) {
  EXPECT_EQ(cleaned("I am currently out of the office with limited access to email."), "");
  EXPECT_EQ(cleaned("【自动回复】您的邮件已收到"), "");
  EXPECT_NE(cleaned("I'm out of the office today, lunch tomorrow?"), "");
  EXPECT_EQ(cleaned("use sk-abcdefghijklmnopqrstuv, mail me@example.com or ring +1 202 555 0100 on 2027-01-04"),
            "use <REDACTED:API_KEY>, mail <REDACTED:EMAIL> or ring <REDACTED:NUMBER> on 2027-01-04");
}

}  // namespace
}  // namespace kith::test
