#include "core/features/memory/meaning.h"

#include "core/base/utf8.h"
#include "core/language/secrets.h"
#include "core/language/tokens.h"

namespace kith::memory {
namespace {

constexpr size_t kNotesInEmbeddingBatch = 32;
/// Small models refuse more than 512 tokens, and one refused text fails its whole batch.
constexpr size_t kMostEmbeddedTokens = 400;
constexpr size_t kMostEmbeddedCharacters = 4 * kMostEmbeddedTokens;
/// A local provider may have to load its model first.
constexpr Seconds kBatchTimeout{120};
constexpr Minutes kAfterFailedEmbedding{2};
/// Keeps the scale finite for a model that cannot tell related texts from unrelated ones.
constexpr double kNarrowestScale = 0.03;

bool embeddings_are_on(const Runtime& runtime) {
  return runtime.host().has_embeddings() && runtime.config().value("/recall/embeddings"_json_pointer, true);
}

struct PackedEmbeddings {
  std::string model;
  std::vector<PackedVector> vectors;
};

/// Every text that Kith has embedded passes through here, and loses its secrets first.
Result<PackedEmbeddings> embed_texts(Host& host, EmbeddingRequest request) {
  for (std::string& text : request.texts) {
    text = shorten(redact(shorten(text, 2 * kMostEmbeddedCharacters)), kMostEmbeddedCharacters);
    if (const size_t tokens = estimate_tokens(text); tokens > kMostEmbeddedTokens)
      text = shorten(text, count_characters(text) * kMostEmbeddedTokens / tokens);
  }
  return host.embed(request).map([](const Embeddings& answer) {
    PackedEmbeddings packed{answer.model + "/" + std::to_string(answer.vectors.at(0).size())};
    for (const auto& vector : answer.vectors) packed.vectors.push_back(pack_vector(vector));
    return packed;
  });
}

/// Each message is related to the note with the same index, and to no other.
CosineScale scale_of(const std::vector<PackedVector>& messages, const std::vector<PackedVector>& notes) {
  const auto count = static_cast<double>(messages.size());
  CosineScale scale{0, 0};
  for (size_t i = 0; i < messages.size(); ++i) {
    for (size_t j = 0; j < notes.size(); ++j)
      (i == j ? scale.related : scale.unrelated) +=
          cosine(messages[i], notes[j]) / (i == j ? count : count * (count - 1));
  }
  scale.related = std::max(scale.related, scale.unrelated + kNarrowestScale);
  return scale;
}

/// Measures a model on sample sentences, so that no threshold has to be chosen for each provider.
Result<EmbeddingModel> calibrate(Host& host, const std::string& model_name) {
  EmbeddingModel model{model_name};
  for (const Language language : {Language::en, Language::zh_cn, Language::zh_tw}) {
    Strings messages, notes;
    for (const auto& line : wording_lines(language, "recall.calibration")) {
      const auto pair = split(line, '|');
      messages.emplace_back(trim(pair.at(0)));
      notes.emplace_back(trim(pair.at(1)));
    }
    const auto asked = embed_texts(host, {messages, true, kBatchTimeout});
    const auto stated = asked ? embed_texts(host, {notes, false, kBatchTimeout}) : asked;
    if (!stated) return tl::unexpected(stated.error());
    if (asked->model != model_name || stated->model != model_name) return fail(Code::host, "the model has changed");
    model.scales[name(language)] = scale_of(asked->vectors, stated->vectors);
  }
  return model;
}

struct WaitingNotes {
  std::vector<int64_t> keys;
  Strings texts;
  std::optional<EmbeddingModel> model;
};

WaitingNotes waiting_notes(Index& index, Instant now) {
  VectorStore& vectors = index.vectors();
  if (vectors.failed_at && std::chrono::abs(now - *vectors.failed_at) < kAfterFailedEmbedding) return {};
  const store::SqlTransaction reading(index.db());
  WaitingNotes waiting{.keys = vectors.waiting(kNotesInEmbeddingBatch), .model = vectors.model()};
  // Embedding one note again shows which model the host has now, and has the provider ready before a turn needs it.
  if (const auto key = waiting.keys.empty() && !vectors.model_is_confirmed ? vectors.any_key() : std::nullopt)
    waiting.keys.push_back(*key);
  for (const int64_t key : waiting.keys) waiting.texts.push_back(index.text_to_embed(key));
  return waiting;
}

}  // namespace

std::optional<Meaning> meaning_of(Runtime& runtime, Notebook& notebook, std::string_view text,
                                  std::chrono::milliseconds timeout) {
  if (!embeddings_are_on(runtime)) return std::nullopt;
  const Instant now = runtime.host().now();
  std::optional<EmbeddingModel> model;
  notebook.try_read_index(now, false, [&](Index& index) {
    if (index.vectors().any_key()) model = index.vectors().model();
  });
  if (!model) return std::nullopt;
  auto embedded = embed_texts(runtime.host(), {{std::string(text)}, true, timeout});
  if (!embedded) return std::nullopt;
  if (embedded->model != model->name) {
    notebook.try_read_index(now, false, [](Index& index) { index.vectors().model_is_confirmed = false; });
    return std::nullopt;
  }
  return Meaning{std::move(embedded->vectors[0]), model->scales[name(detect_language(text, Language::en))]};
}

bool embed_waiting_notes(Runtime& runtime, Notebook& notebook) {
  if (!embeddings_are_on(runtime) || notebook.is_empty()) return false;
  Host& host = runtime.host();
  const Instant now = host.now();
  WaitingNotes waiting;
  notebook.read_index([&](Index& index) { waiting = waiting_notes(index, now); });
  if (waiting.keys.empty()) return false;

  const auto embedded = embed_texts(host, {waiting.texts, false, kBatchTimeout});
  const auto model = embedded.and_then([&](const PackedEmbeddings& batch) -> Result<EmbeddingModel> {
    if (waiting.model && waiting.model->name == batch.model) return *waiting.model;
    return calibrate(host, batch.model);
  });

  bool more = false;
  notebook.read_index([&](Index& index) {
    VectorStore& vectors = index.vectors();
    vectors.failed_at = model ? std::nullopt : std::optional(now);
    if (!model) return;
    store::SqlTransaction transaction(index.db());
    if (const auto stored = vectors.model(); !stored || stored->name != model->name) vectors.change_model(*model);
    for (size_t i = 0; i < waiting.keys.size(); ++i) vectors.put(waiting.keys[i], embedded->vectors[i]);
    transaction.commit();
    vectors.model_is_confirmed = true;
    vectors.load();
    more = !vectors.waiting(1).empty();
  });
  return more;
}

}  // namespace kith::memory
