#include "tests/memory/support.h"

namespace kith::test {
namespace {

/// Words with which each form is filled. A form's `{who}` is one of the people, and its `{what}` one of its values.
struct NoteForm {
  const char* form;
  const char* values;
};

/// Twenty people with fifteen facts each, and a hundred facts about the user. All can be true at once.
Strings unrelated_notes(const char* people, const std::vector<NoteForm>& of_others,
                        const std::vector<NoteForm>& of_user) {
  Strings notes;
  size_t turn = 0;
  for (const auto who : split(people, '|')) {
    for (const NoteForm& each : of_others) {
      const auto values = split(each.values, '|');
      notes.push_back(replace_all(replace_all(each.form, "{who}", who), "{what}", values[turn % values.size()]));
    }
    ++turn;
  }
  for (const NoteForm& each : of_user) {
    for (const auto value : split(each.values, '|')) notes.push_back(replace_all(each.form, "{what}", value));
  }
  return notes;
}

void expect_none_retired(const Strings& notes) {
  ASSERT_EQ(notes.size(), 400);
  MemoryStory story;
  std::string file;
  for (size_t i = 0; i < notes.size(); ++i) {
    // The step shares no factor with 400, so it mixes the people and the forms.
    file +=
        entry_text("n" + std::to_string(i), format_utc(at("01-01 10:00") + Minutes(i)), notes[i * 173 % notes.size()]);
  }
  story.write("memory/semantic/2027-01.md", file);
  EXPECT_EQ(story.job("drift")["counts"]["supersedes"], 0) << story.file("archive/retired/semantic-2027-01.md");
}

}  // namespace

TEST(MemoryLargeStore, NoneOf400TrueEnglishNotesIsRetired) {
  expect_none_retired(unrelated_notes(
      "My sister Ada|My sister Bea|Ada's husband Carl|Ada's son Dov|Elif|Femi|My friend Gus|My friend Hana|My boss|Ivo|"
      "Jun|Jun's mother|My neighbour Kit|Lars|My dad|Mina|Nico|My cousin Oona|Pia|Quentin",
      {{"{who} lives in {what}", "Leeds|Paris|Denver|Lisbon|Tokyo|Cardiff|Berlin"},
       {"{who} works as a {what} now", "nurse|teacher|plumber|lawyer|chef|pilot"},
       {"{who} is {what} years old", "34|41|28|57|63|19"},
       {"{who} is allergic to {what}", "peanuts|shellfish|pollen|penicillin"},
       {"{who} drives a {what}", "Honda|Volvo|Tesla|Ford|Fiat"},
       {"{who} {what}", "is vegetarian|eats steak every week|is vegan"},
       {"{who} {what}", "stopped smoking|smokes a pipe|has never smoked"},
       {"{who} {what}", "no longer plays tennis|plays tennis on Sundays"},
       {"{who} {what}", "is married|is single|got divorced last year|just got engaged"},
       {"{who} has {what}", "a dog|two cats|no pets|a parrot"},
       {"{who}'s birthday is in {what}", "March|July|October|January|May"},
       {"{who} switched to {what}", "an iPhone|an Android phone"},
       {"{who} speaks {what}", "French|Polish|Hindi|Greek"},
       {"{who} {what}", "gave up coffee|drinks coffee all day|prefers tea"},
       {"{who}'s favourite colour is {what}", "green|red|blue"}},
      {{"I like {what}", "jazz|hiking|crosswords|old maps|sushi|rainy days|opera|cycling|chess|mangoes"},
       {"I don't like {what}", "celery|horror films|crowds|golf|liquorice|queues|karaoke|olives|camping|small talk"},
       {"I have been to {what}", "Rome|Oslo|Cairo|Lima|Seoul|Dublin|Vienna|Nairobi|Boston|Madrid"},
       {"I own a {what}", "kayak|drill|telescope|piano|tent|sewing machine|wok|ladder|camera|hammock"},
       {"I no longer {what}", "ski|knit|bite my nails|play poker|watch soaps|commute|rent|skate|fish|blog"},
       {"I am learning {what} now", "Welsh|pottery|Rust|salsa|welding|origami|the cello|sign language|fencing|Latin"},
       {"I sold my old {what}", "sofa|guitar|printer|scooter|fridge|desk|canoe|console|mower|wardrobe"},
       {"My favourite {what}",
        "film is Alien|book is Emma|fruit is plum|season is autumn|bird is the wren|river is the Wye|cheese is "
        "brie|poet is Keats|tree is the ash|planet is Mars"},
       {"I am allergic to {what}", "latex|wasps|nickel|dust|kiwi|aspirin|mould|sesame|wool|iodine"},
       {"{what}",
        "I live in York|I work at a library|I drive a Skoda|I am married|I drink coffee|I play tennis|I have a dog|I "
        "am 44|I use an iPhone|I was born in Hull"}}));
}

TEST(MemoryLargeStore, NoneOf400TrueSimplifiedChineseNotesIsRetired) {
  expect_none_retired(unrelated_notes(
      "我姐姐|我妹妹|姐姐的老公|姐姐的儿子|王磊|李娜|朋友小周|朋友阿芳|我老板|赵敏|陈浩|陈浩的妈妈|邻居老刘|孙悦|我爸|"
      "吴迪|郑凯|表妹婷婷|冯雪|何军",
      {{"{who}住在{what}", "北京|成都|杭州|西安|武汉|青岛|南京"},
       {"{who}现在是{what}", "护士|老师|律师|厨师|司机|会计"},
       {"{who}今年{what}岁", "34|41|28|57|63|19"},
       {"{who}对{what}过敏", "花生|海鲜|花粉|青霉素"},
       {"{who}开的是{what}", "本田|大众|特斯拉|比亚迪|丰田"},
       {"{who}{what}", "吃素|每周都吃牛排|不吃肉"},
       {"{who}{what}", "戒烟了|每天抽烟|从来不抽烟"},
       {"{who}{what}", "不再打网球了|每周打网球"},
       {"{who}{what}", "结婚了|还是单身|去年离婚了|刚订婚"},
       {"{who}{what}", "养了一只狗|养了两只猫|没有宠物|养了鹦鹉"},
       {"{who}的生日在{what}", "三月|七月|十月|一月|五月"},
       {"{who}换成了{what}", "苹果手机|安卓手机"},
       {"{who}会说{what}", "法语|日语|粤语|韩语"},
       {"{who}{what}", "把咖啡戒了|天天喝咖啡|更爱喝茶"},
       {"{who}最喜欢的颜色是{what}", "绿色|红色|蓝色"}},
      {{"我喜欢{what}", "爵士乐|爬山|填字游戏|老地图|寿司|下雨天|京剧|骑车|象棋|芒果"},
       {"我不喜欢{what}", "芹菜|恐怖片|人多的地方|高尔夫|榴莲|排队|唱歌|橄榄|露营|应酬"},
       {"我去过{what}", "罗马|拉萨|开罗|大理|首尔|桂林|维也纳|三亚|波士顿|敦煌"},
       {"我有一个{what}", "皮划艇|电钻|望远镜|键盘|帐篷|缝纫机|砂锅|梯子|相机|吊床"},
       {"我不再{what}了", "滑雪|织毛衣|咬指甲|打麻将|追剧|熬夜|租房|溜冰|钓鱼|写博客"},
       {"我现在在学{what}", "德语|陶艺|编程|跳舞|电焊|折纸|大提琴|手语|击剑|书法"},
       {"我把旧{what}卖了", "沙发|吉他|打印机|滑板|冰箱|书桌|鱼缸|游戏机|烤箱|衣柜"},
       {"我最喜欢的{what}",
        "电影是活着|书是围城|水果是李子|季节是秋天|鸟是麻雀|河是漓江|点心是蛋挞|诗人是杜甫|树是银杏|行星是火星"},
       {"我对{what}过敏", "乳胶|蜂毒|镍|灰尘|猕猴桃|阿司匹林|霉菌|芝麻|羊毛|碘"},
       {"{what}",
        "我住在苏州|我在图书馆上班|我开的是吉利|我结婚了|我每天喝咖啡|我打网球|我养了一只狗|我今年44岁|我用苹果手机|"
        "我出生在洛阳"}}));
}

TEST(MemoryLargeStore, NoneOf400TrueTraditionalChineseNotesIsRetired) {
  expect_none_retired(
      unrelated_notes("我哥哥|我弟弟|哥哥的老婆|哥哥的女兒|志明|雅婷|同事阿凱|同事小涵|我主管|家豪|怡君|怡君的爸爸|"
                      "室友佩珊|冠宇|我阿嬤|淑芬|俊傑|表哥阿翔|美玲|宗翰",
                      {{"{who}搬到{what}了", "台北|台中|高雄|花蓮|新竹|台南|宜蘭"},
                       {"{who}在{what}上班", "醫院|銀行|學校|餐廳|郵局|工廠"},
                       {"{who}{what}歲了", "34|41|28|57|63|19"},
                       {"{who}對{what}過敏", "花生|蝦子|塵蟎|盤尼西林"},
                       {"{who}{what}", "騎機車通勤|改搭捷運通勤|開車通勤"},
                       {"{who}{what}", "吃素|很愛吃牛肉|不吃牛"},
                       {"{who}{what}", "戒酒了|每晚喝啤酒|不喝酒"},
                       {"{who}{what}", "不再打羽球了|每週打羽球"},
                       {"{who}{what}", "結婚了|目前單身|分手了|有交往對象"},
                       {"{who}{what}", "養了柴犬|養了三隻貓|沒有養寵物|養了烏龜"},
                       {"{who}的生日是{what}", "二月三日|六月九日|九月一日|四月五日|八月八日"},
                       {"{who}改用{what}", "蘋果筆電|華碩筆電"},
                       {"{who}會說{what}", "客家話|日文|台語|韓文"},
                       {"{who}{what}", "不喝手搖飲了|天天喝珍奶|只喝無糖茶"},
                       {"{who}最愛的運動是{what}", "游泳|籃球|慢跑"}},
                      {{"我喜歡{what}", "爵士樂|爬山|數獨|老地圖|壽司|下雨天|歌仔戲|騎腳踏車|圍棋|芒果"},
                       {"我討厭{what}", "芹菜|鬼片|塞車|高爾夫|榴槤|排隊|唱歌|苦瓜|露營|應酬"},
                       {"我去過{what}", "羅馬|澎湖|開羅|京都|首爾|金門|維也納|墾丁|波士頓|沖繩"},
                       {"我有一台{what}", "除濕機|電鑽|望遠鏡|鋼琴|投影機|縫紉機|氣炸鍋|跑步機|相機|空拍機"},
                       {"我已經不{what}了", "滑雪|織毛衣|咬指甲|打麻將|追劇|熬夜|夾娃娃|溜冰|釣魚|寫部落格"},
                       {"我最近開始學{what}", "德文|陶藝|寫程式|跳舞|木工|摺紙|大提琴|手語|衝浪|書法"},
                       {"舊的{what}賣掉了", "沙發|吉他|印表機|滑板|冰箱|書桌|魚缸|遊戲機|烤箱|衣櫃"},
                       {"我最愛的{what}",
                        "電影是海角七號|書是紅樓夢|水果是蓮霧|季節是秋天|鳥是藍鵲|夜市是逢甲|點心是蛋塔|詩人是李白|"
                        "樹是樟樹|行星是火星"},
                       {"我對{what}過敏", "乳膠|蜂毒|鎳|花粉|奇異果|阿斯匹靈|黴菌|芝麻|羊毛|碘"},
                       {"{what}",
                        "我住在彰化|我在圖書館上班|我騎機車通勤|我結婚了|我每天喝珍奶|我打羽球|我養了一隻狗|我44歲|"
                        "我用華碩筆電|我在嘉義出生"}}));
}

TEST(MemoryLargeStore, APlainlyStatedChangeIsStillRetired) {
  MemoryStory story;
  story.remember("I live in Derby");
  for (int i = 0; i < 30; ++i) story.remember("Read volume " + std::to_string(i) + " of the saga");
  story.until("01-04 10:30");
  story.remember("I live in Oslo now");
  story.job("drift");
  EXPECT_EQ(story.recalled("live"), Strings{"I live in Oslo now"});
}

}  // namespace kith::test
