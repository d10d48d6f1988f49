#pragma once

#include <optional>
#include <string>

#include "core/base/host.h"
#include "kith.h"

struct kith_reply {
  std::optional<std::string> json;
};

namespace kith {

/// The engine's view of a `kith_host` table.
class CallbackHost final : public Host {
 public:
  explicit CallbackHost(const kith_host* table);

  Instant now() override;
  void log(LogLevel level, const std::string& message) override;
  bool has_scheduler() const override { return table_.cron_list && table_.cron_add && table_.cron_remove; }
  Result<std::vector<HostJob>> list_jobs() override;
  Result<std::string> add_job(const JobRequest& job) override;
  Result<> remove_job(const std::string& id) override;
  bool has_model() const override { return table_.complete != nullptr; }
  Result<std::string> complete(const Completion& request) override;
  bool has_embeddings() const override { return table_.embed != nullptr; }
  Result<Embeddings> embed(const EmbeddingRequest& request) override;
  Result<std::vector<PastMessage>> past_messages(Instant before, size_t limit) override;
  Result<std::string> run_session(const Json& request) override;
  Result<Json> http(const Json& request) override;

 private:
  Result<Json> ask(kith_host_fn callback, const std::string& name, const Json& request);
  Result<std::string> ask_for_text(kith_host_fn callback, const std::string& name, const Json& request,
                                   const char* key);

  kith_host table_{};
};

}  // namespace kith
