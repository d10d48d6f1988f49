#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/base/result.h"
#include "core/base/time.h"

namespace kith {

enum class LogLevel { debug, info, warning, error };

/// A one-shot job for the host's scheduler.
struct JobRequest {
  std::string key;
  Instant at;
  std::string message;
  std::string person_id;
  /// Where the host delivers the result; null for a job that delivers nothing.
  Json route;
};

struct HostJob {
  std::string id;
  std::string key;
  bool enabled = true;
  bool running = false;
};

/// One completion without tools.
struct Completion {
  std::string purpose;
  std::string system;
  std::string prompt;
  int max_tokens = 400;
  double temperature = 0.7;
  Seconds timeout = 20s;
};

struct EmbeddingRequest {
  std::vector<std::string> texts;
  /// Some models embed a question differently from the notes that answer it.
  bool is_query = false;
  std::chrono::milliseconds timeout = 30s;
};

struct Embeddings {
  /// Names the provider and the model. Vectors of two models cannot be compared.
  std::string model;
  /// One for each text, in order.
  std::vector<std::vector<float>> vectors;
};

/// A message that someone once sent to the agent, as the host's transcripts hold it.
struct PastMessage {
  /// Orders the messages of one second.
  std::string id;
  Instant at;
  std::string text, reply;
  /// Who sent it, in the form of the `caller` of `docs/abi.md`.
  Json caller;
};

/// All that Kith asks of its host. Any of it may be slow or call back into the engine, so none of it is called while
/// a lock or a transaction is held.
class Host {
 public:
  virtual ~Host() = default;

  virtual Instant now() = 0;
  /// The message holds no user's text and no secret.
  virtual void log(LogLevel level, const std::string& message) = 0;

  virtual bool has_scheduler() const = 0;
  virtual Result<std::vector<HostJob>> list_jobs() = 0;
  /// Returns the id of the job. Adding a key twice makes one job.
  virtual Result<std::string> add_job(const JobRequest& job) = 0;
  virtual Result<> remove_job(const std::string& id) = 0;

  virtual bool has_model() const = 0;
  virtual Result<std::string> complete(const Completion& request) = 0;

  virtual bool has_embeddings() const { return false; }
  virtual Result<Embeddings> embed(const EmbeddingRequest& /*request*/) {
    return fail(Code::host, "the host has no embeddings");
  }

  /// The newest `limit` messages that were sent before `before`.
  virtual Result<std::vector<PastMessage>> past_messages(Instant /*before*/, size_t /*limit*/) {
    return std::vector<PastMessage>();
  }

  /// Runs an agent's turn in a session that Kith names, and returns its text.
  virtual Result<std::string> run_session(const Json& request) = 0;
  virtual Result<Json> http(const Json& request) = 0;
};

}  // namespace kith
