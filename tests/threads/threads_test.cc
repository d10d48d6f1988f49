#include <future>
#include <latch>
#include <mutex>
#include <thread>

#include "tests/faults/workload.h"

namespace kith::test {
namespace {

constexpr int kThreads = 4;

void on_threads(const std::function<void(int)>& work) {
  std::latch start(kThreads);
  std::vector<std::thread> threads;
  threads.reserve(kThreads);
  for (int i = 0; i < kThreads; ++i) {
    threads.emplace_back([&, i] {
      start.arrive_and_wait();
      work(i);
    });
  }
  for (auto& thread : threads) thread.join();
}

Json host_role() { return {{"role", "host"}, {"route", {{"to", "owner"}}}}; }

/// A host that any thread may call, and that runs `inside` in each callback.
class BusyHost {
 public:
  kith_host table() {
    return {.size = sizeof(kith_host),
            .context = this,
            .now_ms = [](void* host) -> int64_t { return static_cast<BusyHost*>(host)->now_ms; },
            .cron_list = answer<&BusyHost::list>,
            .cron_add = answer<&BusyHost::add>,
            .cron_remove = answer<&BusyHost::remove>,
            .complete = answer<&BusyHost::words>,
            .session_run = answer<&BusyHost::words>,
            .http = answer<&BusyHost::http>};
  }
  Json jobs() {
    const std::lock_guard lock(mutex_);
    return list({})["jobs"];
  }

  std::function<void()> inside = [] {};
  std::atomic<int64_t> now_ms = at("01-04 10:00").time_since_epoch().count() * 1000;

 private:
  template <Json (BusyHost::*Method)(const Json&)>
  static void answer(void* context, const char* request, kith_reply* reply) {
    auto& host = *static_cast<BusyHost*>(context);
    host.inside();
    const std::lock_guard lock(host.mutex_);
    kith_reply_set(reply, dump((host.*Method)(Json::parse(request))).c_str());
  }
  Json list(const Json& /*request*/) {
    Json all = Json::array();
    for (const auto& job : jobs_) all.push_back(job.second);
    return {{"jobs", all}};
  }
  Json add(const Json& request) {
    Json& job = jobs_[request["key"]] = request;
    job["id"] = request["key"];
    return job;
  }
  Json remove(const Json& request) { return {{"removed", jobs_.erase(request["id"].get<std::string>())}}; }
  Json words(const Json& request) { return answer_of_model(request); }
  Json http(const Json& /*request*/) { return answered(200); }

  std::mutex mutex_;
  std::map<std::string, Json> jobs_;
};

void expect_ok(const cli::Client& client, const std::string& tool, const Json& args = Json::object()) {
  const Json answer = client.call(tool, args, host_role());
  EXPECT_EQ(answer["ok"], true) << tool << answer;
}

// First, so that the tables which are built at first use are built in a race.
TEST(Threads, CallAllPartsWithCallbacksThatCallBack) {
  Workload work;
  work.overlapping = true;
  BusyHost host;
  const auto client = work.open(host.table());
  std::atomic<int> reentered = 0;
  host.inside = [&] {
    static thread_local bool nested = false;
    if (std::exchange(nested, true)) return;
    ++reentered;
    expect_ok(*client, "kith_recall", {{"query", "kayak"}});
    expect_ok(*client, "reconcile");
    // From another thread too, which would hang if this one held a lock.
    std::thread([&] { expect_ok(*client, "identify"); }).join();
    nested = false;
  };
  const std::vector<std::pair<std::string, Json>> others{{"build_runtime_context", Json::object()},
                                                         {"agent_replied", {{"text", "好的，明天见。"}}},
                                                         {"reconcile", {{"force", true}}},
                                                         {"claworld_relay", {{"action", "work"}}},
                                                         {"claworld_search", {{"query", "chess"}}},
                                                         {"kith_doctor", {{"full", true}}},
                                                         {"kith_data", {{"action", "export"}}},
                                                         {"kith_transcripts", {{"topic", "water"}}},
                                                         {"kith_companion", {{"action", "personas"}}},
                                                         {"kith_style", {{"action", "status"}}},
                                                         {"kith_command", {{"text", "/care"}}},
                                                         {"frontstage_guard", {{"text", "How was it?"}}},
                                                         {"due", Json::object()}};
  on_threads([&](int thread) {
    for (size_t i = 0; i < others.size(); ++i) {
      work.expect_steps(*client, 1);
      const auto& other = others[(i + thread / 2) % others.size()];
      expect_ok(*client, other.first, other.second);
    }
  });
  EXPECT_GT(reentered, kThreads);
  work.audit();
}

TEST(Threads, OpenTheirOwnEnginesOnOneHome) {
  Workload work;
  work.overlapping = true;
  on_threads([&](int /*thread*/) { work.expect_steps(*work.open(), kWrites / 2); });
  work.audit();
}

TEST(Threads, FireOneJobAndOneMessageGoesOut) {
  const Folder home;
  BusyHost host;
  const kith_host table = host.table();
  const cli::Client client({{"home", home.path.string()}}, &table);
  expect_ok(client, "intercept_message", {{"text", "Remind me in 10 minutes to call the bank"}});
  on_threads([&](int /*thread*/) { expect_ok(client, "reconcile"); });
  Json jobs = host.jobs();
  const auto job = std::find_if(jobs.begin(), jobs.end(), [](const Json& each) { return each["person"] == "owner"; });
  ASSERT_NE(job, jobs.end());
  host.now_ms = (*job)["at_ms"].get<int64_t>();
  std::atomic<int> messages = 0;
  on_threads([&](int /*thread*/) {
    Json answer = client.call("render", {{"ticket", (*job)["message"]}}, host_role());
    messages += answer["result"]["text"].is_string() ? 1 : 0;
  });
  EXPECT_EQ(messages, 1);
}

TEST(Threads, ForgetOnePersonWhileOthersWrite) {
  const Folder home;
  const cli::Client client({{"home", home.path.string()}}, nullptr);
  on_threads([&](int thread) {
    const Json person{{"person", "person" + std::to_string(thread)}};
    for (int i = 0; i < 3; ++i) {
      EXPECT_EQ(client.call("kith_remember", {{"text", "Owns kayak " + std::to_string(i)}}, person)["ok"], true);
      if (thread > 0) continue;
      EXPECT_EQ(client.call("kith_data", {{"action", "forget"}, {"confirm", true}}, person)["ok"], true);
    }
    EXPECT_EQ(client.call("kith_recall", {{"query", "kayak"}}, person)["result"]["results"].size(), thread > 0 ? 3 : 0);
  });
}

/// An engine as C has it, which a test closes itself.
class Closing : public testing::Test {
 protected:
  Closing() {
    const kith_host table = host.table();
    engine = kith_open(dump({{"home", home.path.string()}}).c_str(), &table, nullptr);
  }
  bool succeeds(const char* tool, const char* args) const {
    const std::unique_ptr<char, void (*)(char*)> answer(kith_call(engine, tool, args, R"({"role":"host"})"), kith_free);
    return Json::parse(answer.get())["ok"];
  }
  bool calls_the_host() const { return succeeds("reconcile", R"({"force":true})"); }
  /// SQLite deletes its log when the last connection closes.
  bool is_closed() const { return !std::filesystem::exists(home.path / "kith/main/kith.db-wal"); }

  Folder home;
  BusyHost host;
  kith_engine* engine = nullptr;
};

TEST_F(Closing, WaitsForACallWhoseCallbackStillUsesTheEngine) {
  std::promise<void> entered;
  std::promise<void> released;
  host.inside = [&] {
    entered.set_value();
    released.get_future().wait();
    EXPECT_TRUE(succeeds("kith_remember", R"({"text":"Owns a kayak"})"));
  };
  auto call = std::async(std::launch::async, [&] { return calls_the_host(); });
  entered.get_future().wait();
  auto close = std::async(std::launch::async, kith_close, engine);
  EXPECT_EQ(close.wait_for(100ms), std::future_status::timeout);
  EXPECT_FALSE(is_closed());
  released.set_value();
  EXPECT_TRUE(call.get());
  close.get();
  EXPECT_TRUE(is_closed());
}

TEST_F(Closing, FromACallbackTakesEffectWhenTheCallEnds) {
  host.inside = [&] {
    kith_close(engine);
    EXPECT_FALSE(is_closed());
  };
  EXPECT_TRUE(calls_the_host());
  EXPECT_TRUE(is_closed());
}

}  // namespace
}  // namespace kith::test
