#include "core/base/resources.h"
#include "core/base/utf8.h"
#include "tests/support/story.h"

namespace kith::test {
namespace {

std::vector<Resource> traditional_files() {
  std::vector<Resource> files;
  for (const char* folder : {"data/wording/zh-TW/", "personas-zh-TW/"}) {
    const auto found = resources_under(folder);
    EXPECT_FALSE(found.empty()) << folder;
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

// A line that fails here needs a row in data/traditional-corrections.tsv.
TEST(Traditional, HoldsNoFormThatIsKnownToBeWrong) {
  const Strings wrong{"是隻是", "是隻剩", "是隻留", "像只蝦", "不準說", "不準出", "照準",   "東西里",   "里加",
                      "錶情",   "天后",   "回復",   "明瞭方", "困了就", "夸人",   "臺",     "賬",       "型別",
                      "好訊息", "票透過", "賽專案", "支援你", "先宣告", "條訊息", "條消息", "條筆記",   "渠道",
                      "郵箱",   "免打擾", "感嘆號", "省略號", "釐米",   "回形針", "網絡",   "開啟冰箱", "“"};
  for (const Resource& file : traditional_files()) {
    for (const std::string_view line : lines_of(file.bytes)) {
      for (const auto& form : wrong) EXPECT_FALSE(contains(line, form)) << file.path << " has " << form << ": " << line;
    }
  }
}

TEST(Traditional, KeepsTheFormsThatAreRightWhereTheyStand) {
  std::string all;
  for (const Resource& file : traditional_files()) all += file.bytes;
  for (const char* form :
       {"第四隻是新來的", "拿不準", "不準確", "「消息」原本", "全票通過", "菜單", "重要文件", "檔案"})
    EXPECT_TRUE(contains(all, form)) << form;
}

TEST(Traditional, IsNotWhereSimplifiedLinesTakeTheirWordsFrom) {
  for (const Resource& file : resources_under("personas/")) {
    for (const char* word : {"一则", "兼差", "天竺鼠", "生理时钟", "太空船", "领港员", "讯息", "网路", "喔"})
      EXPECT_FALSE(contains(file.bytes, word)) << file.path << " has " << word;
  }
}

}  // namespace
}  // namespace kith::test
