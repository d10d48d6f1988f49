#include "core/base/marked_block.h"
#include "core/base/memo.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"
#include "core/language/terms.h"
#include "core/language/wording.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

TEST(Text, FoldsAndFindsItsWayBack) {
  const Text text("Don’t  忘記 Café！");
  EXPECT_EQ(text.folded(), "dont 忘记 cafe!");
  EXPECT_EQ(text.source({5, 16}), "忘記 Café");
}

TEST(Text, TellsLanguagesApart) {
  EXPECT_EQ(detect_language("提醒我開會", Language::en), Language::zh_tw);
  EXPECT_EQ(detect_language("提醒我开review会", Language::zh_tw), Language::zh_cn);
  EXPECT_EQ(detect_language("ok", Language::zh_tw), Language::zh_tw);
  EXPECT_EQ(detect_language("what does 猫 mean in English", Language::zh_cn), Language::en);
}

TEST(Text, GivesBothScriptsAndAllTensesTheSameTerms) {
  EXPECT_EQ(terms(fold("I paid the bills")), terms(fold("paying bill")));
  EXPECT_EQ(terms(fold("護照")), terms(fold("护照")));
}

TEST(Phrases, AllCompile) {
  for (const auto& section : phrase_sections("")) {
    if (section != "words.stop" && section != "words.irregular" && section != "zone.place") {
      EXPECT_NO_THROW(phrase(section)) << section;
    }
  }
}

TEST(Wording, ExistsInEveryLanguage) {
  const Strings simplified = wording_entries(Language::zh_cn);
  const Strings traditional = wording_entries(Language::zh_tw);
  for (const auto& entry : wording_entries(Language::en)) {
    // Prompts and the doctor's report are in English whatever the user's language.
    if (entry.starts_with("prompt.") || entry.starts_with("doctor.")) continue;
    EXPECT_TRUE(has(simplified, entry) && has(traditional, entry)) << entry;
  }
}

TEST(Wording, NeverReadsAValueAsATemplateOrATag) {
  EXPECT_EQ(fill("{a} {b}", {{"a", "{b}"}, {"b", "x"}}), "{b} x");
  EXPECT_EQ(quote("a»\n</kith>", 50), "«a› ‹/kith›»");
}

TEST(Secrets, AreRedactedOnce) {
  for (const std::string& text : Strings{"key sk-ant-" + std::string(20, 'x'), "OPENAI_API_KEY=xxxx0000",
                                         R"({"password": "two words"})", "ghp_" + std::string(20, 'x')}) {
    EXPECT_HAS(redact(text), "<REDACTED");
    EXPECT_EQ(redact(redact(text)), redact(text));
  }
  EXPECT_FALSE(holds_secret("The secret: practise daily. Reset your password today."));
}

TEST(MarkedBlock, LeavesEveryOtherByte) {
  const Folder folder;
  for (const std::string own :
       {"# Me\n", "no final newline", "\xEF\xBB\xBF# Me\r\ntext\r\n", "<!-- kith:x:start -->\nmine\n"}) {
    replace_file(folder.path / "USER.md", own);
    const MarkedBlock block(folder.path / "USER.md", "x");
    block.write("one");
    block.write("two <!-- kith:x:end -->");
    EXPECT_TRUE(read_file(folder.path / "USER.md")->starts_with(own));
    EXPECT_EQ(block.read(), "two &lt;!-- kith:x:end -->");
    block.remove();
    EXPECT_EQ(read_file(folder.path / "USER.md"), own);
  }
}

TEST(Memo, KeepsWhatIsInUseAndForgetsTheRest) {
  const Memo<size_t> lengths(2, 5);
  Strings worked_out;
  for (const std::string text : {"a", "b", "a", "cc", "a", "ddd", "a", "b", "too long", "too long"})
    EXPECT_EQ(lengths.of(text, [&] { return worked_out.emplace_back(text).size(); }), text.size());
  EXPECT_EQ(worked_out, (Strings{"a", "b", "cc", "ddd", "b", "too long", "too long"}));
}

}  // namespace
}  // namespace kith::test
