// Recall beside a plain FTS5 query on the same notes, and the cost of a write, a turn and each job, as the store grows.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "core/base/random.h"
#include "core/features/memory/notebook.h"
#include "core/features/memory/recall.h"
#include "plugin/cli/simulated_host.h"

namespace kith {
namespace {

constexpr int kVocabulary = 20'000;
constexpr int kSamples = 200;

/// Words with the frequencies of natural text, where the nth commonest has a share of 1/n.
std::string made_up_words(Random& random, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    auto rank = static_cast<int>(std::pow(kVocabulary, static_cast<double>(random.below(10'000)) / 10'000));
    for (text += i > 0 ? " w" : "w"; rank > 0; rank /= 10) text += "bcdfgkmpvz"[rank % 10];
  }
  return text;
}

/// Processor time, which other programs disturb least.
template <typename Work>
double median_ms(int runs, Work work) {
  std::vector<double> times;
  for (int i = 0; i < runs; ++i) {
    const std::clock_t start = std::clock();
    work(i);
    times.push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

/// A year of notes up to `now`, a third of them episodic.
void fill(const Path& workspace, store::Database& plain, int size, Instant now) {
  Random random(1);
  std::map<std::string, std::string> files;
  store::SqlTransaction transaction(plain);
  for (int i = 0; i < size; ++i) {
    const Instant time = now - Seconds(Days(365)) * (size - i) / size;
    const auto shelf = i % 3 == 0 ? memory::Section::episodic : memory::Section::semantic;
    auto entry = new_entry(random.hex(12), layer_of(shelf), time, made_up_words(random, 12),
                           "session:" + std::to_string(i / 20));
    entry.fields["importance"] = i % 30 == 0 ? "0.70" : "0.40";
    files[file_for(shelf, Zone().day(time))] += write_entry(entry) + "\n";
    plain.run("INSERT INTO plain VALUES (?)", entry.text);
  }
  transaction.commit();
  for (const auto& [file, content] : files) replace_file(workspace / file, content);
}

void measure(const Path& home, int size) {
  cli::SimulatedHost host(home);
  store::Database plain(home / "plain.db", names("CREATE VIRTUAL TABLE plain USING fts5(text, tokenize = porter)"));
  fill(home / "workspace", plain, size, host.now);
  const auto call = [&](const char* tool, const Json& args) {
    const Json answer = host.client().call(tool, args, {{"person", "owner"}});
    if (answer["ok"] != true) throw Failure(Code::internal, dump(answer));
  };
  const auto show = [&](const char* what, double ms) { std::printf("%7d notes  %-12s %10.2f ms\n", size, what, ms); };
  Random random(2);
  Strings queries;
  while (queries.size() < kSamples) queries.push_back(made_up_words(random, 5));

  show("index", median_ms(1, [&](int) { call("kith_maintain", {{"job", "reindex"}}); }));
  show("plain FTS5", median_ms(kSamples, [&](int i) {
         plain.column<std::string>("SELECT text FROM plain WHERE plain MATCH ? ORDER BY rank LIMIT 12",
                                   replace_all(queries[i], " ", " OR "));
       }));
  show("recall", median_ms(kSamples, [&](int i) { call("kith_recall", {{"query", queries[i]}}); }));
  {
    memory::Index index(home / "kith/main/index" / (digest_of("owner") + ".db"));
    show("ranking", median_ms(kSamples, [&](int i) { recall(index, {queries[i]}, host.now, Zone()); }));
    show("turn match", median_ms(kSamples, [&](int i) { strong_matches(index, queries[i], host.now); }));
  }
  show("write", median_ms(kSamples, [&](int i) {
         call("kith_remember", {{"text", queries[i]}, {"layer", "semantic"}});
       }));
  for (const char* job : {"importance", "extract", "drift", "promote", "consolidate", "hygiene"})
    show(job, median_ms(1, [&](int) { call("kith_maintain", {{"job", job}}); }));
}

}  // namespace
}  // namespace kith

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a failure should end the run loudly
  kith::Strings sizes(argv + 1, argv + argc);
  if (sizes.empty()) sizes = {"1000", "10000", "100000"};
  for (const auto& size : sizes) {
    std::string home = std::filesystem::temp_directory_path() / "kith-bench-XXXXXX";
    kith::measure(::mkdtemp(home.data()), std::stoi(size));
    std::filesystem::remove_all(home);
  }
}
