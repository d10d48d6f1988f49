// Trains the models of data/models/ on the examples beside this file. The same input gives the same bytes.
// With `--check` it trains nothing, and fails if a model was not trained on what the examples give today.
#include <cmath>
#include <functional>
#include <iostream>
#include <numeric>

#include "core/base/files.h"
#include "core/base/random.h"
#include "core/base/strings.h"
#include "core/features/followup/rules/features.h"
#include "core/features/memory/retirement.h"

namespace kith {
namespace {

constexpr int kEpochs = 14;
constexpr float kRate = 0.15F;
constexpr float kDropout = 0.2F;
constexpr int kLeastExamplesAFeature = 2;
constexpr size_t kFolds = 5;
/// Shorter talk, such as "all done", might really be an answer.
constexpr size_t kLeastWordsOfTalk = 5;
constexpr int kEpochsAveraged = 10;
constexpr int kStrangersANote = 10;
constexpr size_t kRepeatStride = 4;

using Weights = std::map<uint32_t, std::vector<float>>;
using Fields = std::vector<std::string_view>;

struct Example {
  size_t label;
  Features features;
  size_t fold;
  /// Its first text, folded.
  std::string text;
};

template <typename Label>
std::vector<Example> read_examples(const Path& folder, const std::function<Features(const Fields&)>& extract,
                                   size_t field_count) {
  std::vector<Path> files(std::filesystem::directory_iterator(folder), {});
  std::sort(files.begin(), files.end());
  std::vector<Example> examples;
  for (const Path& file : files) {
    const std::string text = read_file(file).value_or("");
    for (const auto line : lines_of(text)) {
      if (line.empty()) continue;
      const Fields fields = split(line, '\t');
      if (fields.size() != field_count)
        throw Failure(Code::invalid_argument, file.string() + ": wrong fields in " + std::string(line));
      // Replies to one opening stay in one fold.
      examples.push_back({static_cast<size_t>(named<Label>(fields[0])), extract(fields),
                          Random(hash_of(fields[1])).below(kFolds), fold(fields[1])});
    }
  }
  return examples;
}

/// AdaGrad on the log loss. Dropping features at random keeps the model from leaning on any one word,
/// and the mean of the last epochs is steadier than any one of them.
Weights fit(const std::vector<const Example*>& examples, size_t classes) {
  std::map<uint32_t, int> counts;
  for (const Example* example : examples) {
    for (const auto& feature : example->features.values()) ++counts[feature.first];
  }
  Weights weights;
  Weights squares;
  Weights means;
  struct Term {
    std::vector<float>*weight, *square;
    float value;
  };
  std::vector<std::vector<Term>> terms(examples.size());
  for (size_t i = 0; i < examples.size(); ++i) {
    for (const auto& [hash, value] : examples[i]->features.values()) {
      if (counts[hash] < kLeastExamplesAFeature) continue;
      terms[i].push_back({&weights.try_emplace(hash, classes).first->second,
                          &squares.try_emplace(hash, classes, 0.1F).first->second, value});
    }
  }
  Random random(1);
  std::vector<size_t> order(examples.size());
  std::iota(order.begin(), order.end(), 0);
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    random.shuffle(order);
    for (const size_t i : order) {
      std::vector<Term> kept = terms[i];
      std::erase_if(kept, [&](const Term& /*term*/) { return random.chance(kDropout); });
      std::vector<float> errors(classes);
      for (const Term& term : kept) {
        for (size_t c = 0; c < classes; ++c) errors[c] += (*term.weight)[c] * term.value / (1 - kDropout);
      }
      softmax(errors);
      errors[examples[i]->label] -= 1;
      for (const Term& term : kept) {
        for (size_t c = 0; c < classes; ++c) {
          const float gradient = errors[c] * term.value;
          (*term.square)[c] += gradient * gradient;
          (*term.weight)[c] -= kRate * gradient / std::sqrt((*term.square)[c]);
        }
      }
    }
    if (epoch < kEpochs - kEpochsAveraged) continue;
    for (const auto& [hash, row] : weights) {
      auto& mean = means.try_emplace(hash, classes).first->second;
      for (size_t c = 0; c < classes; ++c) mean[c] += row[c] / kEpochsAveraged;
    }
  }
  return means;
}

std::string train_without(const std::vector<Example>& examples, size_t fold, size_t classes) {
  std::vector<const Example*> kept;
  for (const Example& example : examples) {
    if (example.fold != fold) kept.push_back(&example);
  }
  return LinearModel::pack(fit(kept, classes), classes);
}

/// Everything that one model is trained on.
struct TrainingSet {
  std::string name;
  size_t classes;
  std::vector<Example> examples;

  Path model_file() const { return Path("data/models") / (name + ".bin"); }
  Path digest_file() const { return Path("data/models") / (name + ".digest"); }
};

/// Ties a model's bytes to the labels and feature hashes that it was trained on. The features' values are left out,
/// since floating point may differ between compilers.
std::string digest_text(const TrainingSet& set, std::string_view model_bytes) {
  uint64_t hash = hash_of(set.name);
  for (const Example& example : set.examples) {
    hash = hash_of("\n" + std::to_string(example.label), hash);
    for (const auto& feature : example.features.values()) hash = hash_of(" " + std::to_string(feature.first), hash);
  }
  return "examples " + digest_of(std::to_string(hash)) + "\nmodel " + digest_of(model_bytes) + "\n";
}

bool is_current(const TrainingSet& set) {
  const bool current = read_file(set.digest_file()) == digest_text(set, read_file(set.model_file()).value_or(""));
  std::cout << set.model_file().string() << (current ? " is current\n" : " is stale: run scripts/train\n");
  return current;
}

void train(const TrainingSet& set) {
  const size_t classes = set.classes;
  const std::vector<Example>& examples = set.examples;
  double right = 0;
  for (size_t fold = 0; fold < kFolds; ++fold) {
    const std::string bytes = train_without(examples, fold, classes);
    for (const Example& example : examples) {
      if (example.fold != fold) continue;
      const auto chances = LinearModel(bytes).probabilities(example.features);
      right += chances[example.label] == *std::max_element(chances.begin(), chances.end()) ? 1 : 0;
    }
  }
  const std::string bytes = train_without(examples, kFolds, classes);
  replace_file(set.model_file(), bytes);
  replace_file(set.digest_file(), digest_text(set, bytes));
  std::cout << set.name << ": " << examples.size() << " examples, " << bytes.size() / 1024 << " KiB, "
            << decimal(right / static_cast<double>(examples.size()), 3) << " right in five-fold cross-validation\n";
}

/// Every written pair is about one matter, and most pairs in a store are not. So each old note is also paired with
/// others that merely touch on it, and some with themselves.
std::vector<Example> drift_examples() {
  std::vector<memory::ParsedNote> notes;
  const auto written = [&](const Fields& line) {
    for (const auto text : {line[1], line[2]}) notes.push_back(memory::parse_note(text));
    return retirement_features(compare_notes(notes[notes.size() - 2], notes.back()), notes.back());
  };
  auto examples = read_examples<memory::Standing>("training/drift", written, 3);
  constexpr auto kStands = static_cast<size_t>(memory::Standing::stands);
  Random random(3);
  for (size_t i = 0, count = examples.size(); i < count; ++i) {
    const auto add = [&](const memory::ParsedNote& older, const memory::ParsedNote& newer) {
      const auto comparison = compare_notes(older, newer);
      if (comparison.likeness != memory::Likeness::none && !comparison.clash)
        examples.push_back({kStands, retirement_features(comparison, newer), examples[i].fold});
    };
    for (int drawn = 0; drawn < kStrangersANote; ++drawn) add(notes[2 * i], notes[random.below(notes.size())]);
    if (i % kRepeatStride == 0) add(notes[2 * i + 1], notes[2 * i + 1]);
  }
  // Notes may also be plain talk, two pieces of which hardly ever contradict each other.
  std::vector<memory::ParsedNote> talk;
  const auto keep_talk = [&](const Fields& line) {
    talk.push_back(memory::parse_note(line[1]));
    return Features();
  };
  const auto messages = read_examples<followup::Label>("training/routing", keep_talk, 2);
  for (size_t i = 0; i < talk.size(); ++i) {
    for (int drawn = 0; drawn < kStrangersANote; ++drawn) {
      const auto comparison = compare_notes(talk[random.below(talk.size())], talk[i]);
      if (comparison.likeness < memory::Likeness::kind) continue;
      examples.push_back({kStands, retirement_features(comparison, talk[i]), messages[i].fold});
      break;
    }
  }
  return examples;
}

/// The crisis examples are all near the line. Everyday messages teach that most talk is nowhere near it.
std::vector<Example> crisis_examples() {
  const auto risk = [](const Fields& line) { return followup::crisis_features(fold(line[1])); };
  auto examples = read_examples<followup::Risk>("training/crisis", risk, 2);
  for (Example& everyday : read_examples<followup::Label>("training/routing", risk, 2)) {
    everyday.label = static_cast<size_t>(followup::Risk::safe);
    examples.push_back(std::move(everyday));
  }
  return examples;
}

std::vector<Example> routing_examples() {
  const auto routing = [](const Fields& line) { return followup::routing_features(fold(line[1])); };
  return read_examples<followup::Label>("training/routing", routing, 2);
}

/// Most of what follows a request or an event has nothing to do with it, so each is also paired with other talk.
std::vector<Example> reply_examples() {
  using followup::Label;
  const auto reply = [](const Fields& line) { return followup::reply_features(fold(line[1]), fold(line[2])); };
  auto replies = read_examples<followup::Effect>("training/replies", reply, 3);
  const auto talk = read_examples<Label>(
      "training/routing", [](const Fields& /*line*/) { return Features(); }, 2);
  Random random(2);
  for (size_t i = 0, count = replies.size(); i < count; ++i) {
    const Example& other = talk[random.below(talk.size())];
    if (other.label == static_cast<size_t>(Label::parked) || tokens(other.text).size() < kLeastWordsOfTalk) continue;
    replies.push_back({static_cast<size_t>(followup::Effect::open),
                       followup::reply_features(replies[i].text, other.text), replies[i].fold});
  }
  return replies;
}

std::vector<TrainingSet> training_sets() {
  std::vector<TrainingSet> sets;
  sets.push_back({"routing", names_of(followup::Label{}).size(), routing_examples()});
  sets.push_back({"replies", names_of(followup::Effect{}).size(), reply_examples()});
  sets.push_back({"crisis", names_of(followup::Risk{}).size(), crisis_examples()});
  sets.push_back({"drift", names_of(memory::Standing{}).size(), drift_examples()});
  return sets;
}

}  // namespace
}  // namespace kith

int main(int argc, char** argv) try {
  const bool check = argc == 2 && std::string_view(argv[1]) == "--check";
  if (argc > 1 && !check) {
    std::cerr << "usage: kith_train [--check]\n";
    return 2;
  }
  int status = 0;
  for (const auto& set : kith::training_sets()) {
    if (!check) {
      kith::train(set);
    } else if (!kith::is_current(set)) {
      status = 1;
    }
  }
  return status;
} catch (const std::exception& error) {
  std::cerr << "train: " << error.what() << '\n';
  return 1;
}
