#include "core/person/boundaries.h"
#include "core/store/database.h"
#include "core/store/schema.h"
#include "tests/memory/support.h"

namespace kith::test {
namespace {

/// A provider with one dimension for each of a few topics, and one for all else.
struct TopicProvider {
  std::string model = "topics";
  bool is_down = false;
  std::vector<Json> requests;

  Json embed(const Json& request) {
    requests.push_back(request);
    if (is_down) return {{"error", "down"}};
    const std::vector<Strings> topics{
        {"cook", "shellfish", "restaurant", "coriander"}, {"fitter", "knee", "exercise"}, {"film", "horror", "cinema"}};
    Json vectors = Json::array();
    for (const std::string text : request["texts"]) {
      std::vector<float> vector;
      vector.reserve(topics.size());
      for (const Strings& words : topics)
        vector.push_back(
            std::any_of(words.begin(), words.end(), [&](const auto& word) { return contains(text, word); }));
      vector.push_back(has(vector, 1.0F) ? 0 : 1);
      if (model != "topics") std::reverse(vector.begin(), vector.end());
      vectors.push_back(vector);
    }
    return {{"model", model}, {"vectors", vectors}};
  }
  Ways ways(const Json& config = Json::object()) {
    return {.config = config, .embed = [this](const Json& request) { return embed(request); }};
  }
  size_t times_embedded(const std::string& text) const {
    return std::count_if(requests.begin(), requests.end(),
                         [&](const Json& request) { return has(request["texts"], text); });
  }
};

constexpr const char* kCoriander = "Left the coriander on the plate again";
constexpr const char* kDinnerQuestion = "which restaurant for Friday?";

/// A passing episode, which no profile would hold.
void note_episode(MemoryStory& story, const std::string& text) {
  story.remember(text, {{"importance", 0.1}, {"pinned", false}});
}

std::string episode_text(const std::string& id, const std::string& text, const std::string& more = "") {
  return replace_all(entry_text(id, "2027-01-02T10:00:00Z", text, more), "0.90", "0.10");
}

int64_t stored_vectors(const Story& story) {
  const Path index = story.folder.path / "kith/main/index";
  for (const auto& file : std::filesystem::directory_iterator(index)) {
    const std::array<std::string_view, 9> migrations{};
    if (file.path().extension() != ".db") continue;
    store::Database db(file.path(), migrations, store::Database::Keeping::rebuildable, store::Database::Opening::copy);
    return *db.value<int64_t>("SELECT count(numbers) FROM vectors");
  }
  return -1;
}

}  // namespace

TEST(MemoryMeaning, ANoteJoinsTheTurnAndTheRecallWithoutSharingAWord) {
  TopicProvider provider;
  MemoryStory story(provider.ways());
  note_episode(story, kCoriander);
  note_episode(story, "The knee ached on the stairs");
  const std::string context = story.context_of(kDinnerQuestion);
  EXPECT_HAS(context, kCoriander);
  EXPECT_LACKS(context, "knee");
  EXPECT_EQ(provider.requests.back()["input_type"], "query");
  EXPECT_LT(provider.requests.back()["timeout_ms"], 300);
  EXPECT_EQ(story.recalled("exercise"), Strings{"The knee ached on the stairs"});
  EXPECT_EQ(provider.times_embedded(kCoriander), 1);
}

TEST(MemoryMeaning, ASearchIsEmbeddedWithoutTheNamesOfSpeakers) {
  TopicProvider provider;
  MemoryStory story(provider.ways());
  for (int i = 0; i < 8; ++i) note_episode(story, "Ana: remark " + std::to_string(i));
  story.recalled("which of Ana's films did Ben see?");
  EXPECT_EQ(provider.requests.back()["texts"], Json({"which of films did Ben see?"}));
  story.recalled("Ana");
  EXPECT_EQ(provider.requests.back()["texts"], Json({"Ana"}));
}

TEST(MemoryMeaning, SmallTalkAndSecretsAreNeverSent) {
  TopicProvider provider;
  MemoryStory story(provider.ways());
  note_episode(story, kCoriander);
  for (const char* text : {"good morning!", "hahaha okay, thanks", "早安～", "謝謝啦", "哈哈好的"}) {
    EXPECT_LACKS(story.context_of(text), "coriander");
    EXPECT_EQ(provider.times_embedded(text), 0) << text;
  }
  story.say("the restaurant login is sk-ant-" + std::string(20, 'x'));
  EXPECT_HAS(dump(provider.requests.back()), "restaurant login");
  EXPECT_LACKS(dump(provider.requests), "xxxx");
}

TEST(MemoryMeaning, AFailedProviderLeavesTheWordsAndIsTriedAgainLater) {
  TopicProvider provider{.is_down = true};
  MemoryStory story(provider.ways());
  note_episode(story, kCoriander);
  EXPECT_EQ(story.recalled("coriander").size(), 1);
  EXPECT_LACKS(story.context_of(kDinnerQuestion), "coriander");
  EXPECT_EQ(provider.requests.size(), 1);
  provider.is_down = false;
  story.until("01-04 10:05");
  EXPECT_HAS(story.context_of(kDinnerQuestion), "coriander");
  provider.is_down = true;
  EXPECT_HAS(story.context_of("who left coriander on the plate?"), kCoriander);
}

TEST(MemoryMeaning, MalformedVectorsAreRefused) {
  for (const char* answer : {R"({"model":"m","vectors":[]})", R"({"model":"m","vectors":[[]]})", R"({"vectors":[[1]]})",
                             R"({"model":"m","vectors":[["a"]]})", R"({"model":"m","vectors":[[1e300]]})", "{}"}) {
    MemoryStory story({.embed = [&](const Json& /*request*/) { return Json::parse(answer); }});
    note_episode(story, kCoriander);
    EXPECT_EQ(story.recalled("coriander").size(), 1) << answer;
    EXPECT_EQ(stored_vectors(story), 0) << answer;
  }
}

TEST(MemoryMeaning, VectorsOutliveARestartButNotTheirModel) {
  TopicProvider provider;
  MemoryStory story(provider.ways());
  note_episode(story, kCoriander);
  note_episode(story, "Walked out of a horror show");
  story.say(kDinnerQuestion);
  provider.requests.clear();
  story.host.restart(at("01-04 11:00"));
  EXPECT_HAS(story.context_of(kDinnerQuestion), "coriander");
  EXPECT_EQ(provider.requests.size(), 2) << "one note to learn the model, and the message";

  provider.model = "reversed";
  EXPECT_LACKS(story.context_of("some exercise perhaps?"), "horror") << "two models' vectors were compared";
  EXPECT_HAS(story.context_of("off to the cinema"), "horror");
  EXPECT_HAS(story.context_of(kDinnerQuestion), "coriander");
}

TEST(MemoryMeaning, AVectorGoesWithItsNote) {
  TopicProvider provider;
  MemoryStory story(provider.ways());
  const std::string kept = episode_text("bbbbbbbbbbbb", "Walked out of a horror show");
  story.write("memory/episodic/2027-01-02.md", episode_text("aaaaaaaaaaaa", kCoriander) + kept);
  EXPECT_HAS(story.context_of(kDinnerQuestion), "coriander");
  EXPECT_EQ(stored_vectors(story), 2);
  story.write("memory/episodic/2027-01-02.md", kept);
  EXPECT_LACKS(story.context_of(kDinnerQuestion), "coriander");
  EXPECT_EQ(stored_vectors(story), 1);
  EXPECT_EQ(provider.times_embedded("Walked out of a horror show"), 1);
  story.call("kith_data", {{"action", "forget"}, {"confirm", true}});
  EXPECT_EQ(stored_vectors(story), 0);
}

TEST(MemoryMeaning, TheOperatorCanKeepNotesFromTheProvider) {
  TopicProvider provider;
  MemoryStory story(provider.ways({{"recall", {{"embeddings", false}}}}));
  note_episode(story, kCoriander);
  story.say(kDinnerQuestion);
  EXPECT_TRUE(provider.requests.empty());
}

TEST(MemoryCues, OccasionsFindANoteWithoutAProvider) {
  MemoryStory story;
  story.write("memory/episodic/2027-01-02.md",
              episode_text("aaaaaaaaaaaa", "Was seasick on the ferry", "occasions: [planning travel, cruises]\n") +
                  episode_text("bbbbbbbbbbbb", "上次被辣得胃疼", "occasions: [推荐餐厅, 点外卖]\n"));
  EXPECT_HAS(story.context_of("is a cruise worth the money?"), "seasick");
  EXPECT_HAS(story.context_of("where should we go on holiday?"), "seasick");
  EXPECT_LACKS(story.context_of("I am planning the sprint"), "seasick");
  EXPECT_HAS(story.context_of("附近有什麼好餐廳？"), "胃疼");
  EXPECT_LACKS(story.context_of("推荐一本书"), "胃疼");
  EXPECT_EQ(story.recalled("cruise"), Strings{"Was seasick on the ferry"});
}

TEST(MemoryCues, APersonIsFoundByNameAndByRelation) {
  MemoryStory story;
  story.write(
      "memory/episodic/2027-01-02.md",
      episode_text("aaaaaaaaaaaa", "He came out in hives after cashews", "about: [Milo, Mimi]\nrelation: nephew\n") +
          episode_text("gggggggggggg", "Mimi won a swimming badge") +
          episode_text("bbbbbbbbbbbb", "Phoned my sister Anika") +
          episode_text("cccccccccccc", "Anika took up pottery") +
          episode_text("dddddddddddd", "Lent Bruno the ladder") + episode_text("eeeeeeeeeeee", "接儿子小川放学") +
          episode_text("ffffffffffff", "小川迷上了恐龙"));
  EXPECT_HAS(story.context_of("what goes in milo's lunchbox?"), "cashews");
  EXPECT_HAS(story.context_of("my nephew is visiting"), "badge");
  EXPECT_HAS(story.context_of("a present for my sister?"), "pottery");
  EXPECT_LACKS(story.context_of("his sister was rude"), "Anika");
  EXPECT_HAS(story.context_of("I bumped into Bruno"), "ladder");
  EXPECT_HAS(story.context_of("給兒子買什麼禮物好"), "恐龙");
  EXPECT_TRUE(has(story.recalled("sister"), "Anika took up pottery"));
}

TEST(MemoryCues, AForbiddenSubjectStaysOut) {
  MemoryStory story;
  note_episode(story, "Bruno asked about the divorce");
  note_episode(story, "Lent Bruno the ladder");
  EXPECT_HAS(story.context_of("I bumped into Bruno"), "divorce");
  {
    store::Database db(story.folder.path / "kith/main/kith.db", store::migrations());
    store::save(db, kOwner, kBoundaries, {1, {{.id = 1, .kind = BoundaryKind::subject, .subject = {"divorce"}}}});
  }
  const std::string context = story.context_of("lunch with Bruno was fun");
  EXPECT_HAS(context, "ladder");
  EXPECT_LACKS(context, "divorce");
}

TEST(MemoryGate, AChineseQuestionWithOneRightAnswerIsAnsweredNormally) {
  MemoryStory story;
  for (const char* text : {"备用钥匙在门口的花盆下面", "我养了一只猫叫黑糖", "妹妹住在成都", "我对芒果过敏"})
    story.remember(text);
  const auto action = [&](const char* query) { return story.call("kith_recall", {{"query", query}})["action"]; };
  for (const char* query :
       {"我的备用钥匙放在哪里？", "我家的貓叫什麼名字？", "我妹妹现在住在哪个城市", "我对什么过敏来着？"})
    EXPECT_EQ(action(query), "respond_normally") << query;
  for (const char* query : {"配一把钥匙要花多少钱？", "我妹妹的生日是几号", "猫粮买的哪个牌子"})
    EXPECT_EQ(action(query), "partial_and_ask_lookup") << query;
}

}  // namespace kith::test
