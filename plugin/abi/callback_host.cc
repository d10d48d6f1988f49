#include "plugin/abi/callback_host.h"

#include <cmath>
#include <cstring>

#include "core/base/attempt.h"

namespace kith {
namespace {

constexpr size_t kMostDimensions = 16384;

/// Whether there is one vector for each text, and all have the same length and hold only finite numbers.
bool is_complete(const Embeddings& embeddings, size_t texts) {
  const auto& vectors = embeddings.vectors;
  return vectors.size() == texts && std::all_of(vectors.begin(), vectors.end(), [&](const std::vector<float>& vector) {
           return !vector.empty() && vector.size() <= kMostDimensions && vector.size() == vectors[0].size() &&
                  std::all_of(vector.begin(), vector.end(), [](float number) { return std::isfinite(number); });
         });
}

std::vector<PastMessage> past_messages_in(const Json& answer) {
  std::vector<PastMessage> messages;
  for (const Json& message : answer.at("messages")) {
    messages.push_back({message.at("id"), Instant(Seconds(message.at("at_ms").get<int64_t>() / 1000)),
                        message.at("text"), message.value("reply", ""), message.at("caller")});
  }
  return messages;
}

}  // namespace

CallbackHost::CallbackHost(const kith_host* table) {
  // A table from an older header is shorter, and what it lacks stays null.
  if (table) std::memcpy(&table_, table, std::min(table->size, sizeof table_));
}

Instant CallbackHost::now() {
  if (!table_.now_ms) return std::chrono::floor<Seconds>(std::chrono::system_clock::now());
  return Instant(std::chrono::floor<Seconds>(std::chrono::milliseconds(table_.now_ms(table_.context))));
}

void CallbackHost::log(LogLevel level, const std::string& message) {
  if (table_.log) table_.log(table_.context, static_cast<int>(level), message.c_str());
}

Result<Json> CallbackHost::ask(kith_host_fn callback, const std::string& name, const Json& request) {
  if (!callback) return fail(Code::host, "the host has no " + name);
  kith_reply reply;
  callback(table_.context, dump(request).c_str(), &reply);
  auto answer = parse_json(reply.json.value_or("null"), "the answer");
  if (answer && answer->is_object() && !answer->contains("error")) return answer;
  // The host's own words may quote a prompt, so they go to the caller but not into the log.
  log(LogLevel::warning, "the host's " + name + " failed");
  const bool explained = answer && answer->is_object() && (*answer)["error"].is_string();
  return fail(Code::host,
              "the host's " + name + " failed" + (explained ? ": " + (*answer)["error"].get<std::string>() : ""));
}

Result<std::string> CallbackHost::ask_for_text(kith_host_fn callback, const std::string& name, const Json& request,
                                               const char* key) {
  return ask(callback, name, request).and_then([&](Json answer) -> Result<std::string> {
    if (!answer[key].is_string()) return fail(Code::host, "the host's " + name + " gave no " + key);
    return answer[key].get<std::string>();
  });
}

Result<std::vector<HostJob>> CallbackHost::list_jobs() {
  return ask(table_.cron_list, "cron_list", Json::object()).and_then([](Json answer) -> Result<std::vector<HostJob>> {
    if (!answer["jobs"].is_array()) return fail(Code::host, "the host's cron_list gave no jobs");
    std::vector<HostJob> jobs;
    for (const Json& job : answer["jobs"]) {
      if (!job.contains("id") || !job.contains("key"))
        return fail(Code::host, "the host's cron_list gave a job without an id or a key");
      jobs.push_back({job.at("id"), job.at("key"), job.value("enabled", true), job.value("running", false)});
    }
    return jobs;
  });
}

Result<std::string> CallbackHost::add_job(const JobRequest& job) {
  const Json request{{"key", job.key},
                     {"at", format_utc(job.at)},
                     {"at_ms", std::chrono::milliseconds(job.at.time_since_epoch())},
                     {"message", job.message},
                     {"person", job.person_id},
                     {"route", job.route}};
  return ask_for_text(table_.cron_add, "cron_add", request, "id");
}

Result<> CallbackHost::remove_job(const std::string& id) {
  return ask(table_.cron_remove, "cron_remove", {{"id", id}}).map([](const Json& /*answer*/) {});
}

Result<std::string> CallbackHost::complete(const Completion& request) {
  const Json json{{"purpose", request.purpose},         {"system", request.system},
                  {"prompt", request.prompt},           {"max_tokens", request.max_tokens},
                  {"temperature", request.temperature}, {"timeout_ms", std::chrono::milliseconds(request.timeout)}};
  return ask_for_text(table_.complete, "complete", json, "text");
}

Result<Embeddings> CallbackHost::embed(const EmbeddingRequest& request) {
  const Json json{{"texts", request.texts},
                  {"input_type", request.is_query ? "query" : "document"},
                  {"timeout_ms", request.timeout}};
  return ask(table_.embed, "embed", json).and_then([&](const Json& answer) -> Result<Embeddings> {
    if (answer.empty()) return fail(Code::not_found, "the host has no embedding provider");
    auto embeddings = attempt([&] { return Embeddings{answer.at("model"), answer.at("vectors")}; });
    if (embeddings && is_complete(*embeddings, request.texts.size())) return embeddings;
    log(LogLevel::warning, "the host's embed gave malformed vectors");
    return fail(Code::host, "the host's embed did not give a model, and one vector of one length for each text");
  });
}

Result<std::vector<PastMessage>> CallbackHost::past_messages(Instant before, size_t limit) {
  if (!table_.past_messages) return std::vector<PastMessage>();
  const Json request{{"before_ms", std::chrono::milliseconds(before.time_since_epoch())}, {"limit", limit}};
  return ask(table_.past_messages, "past_messages", request).and_then([](const Json& answer) {
    return attempt([&] { return past_messages_in(answer); }).map_error([](const Error& /*cause*/) {
      return Error{Code::host, "the host's past_messages gave malformed messages"};
    });
  });
}

Result<std::string> CallbackHost::run_session(const Json& request) {
  return ask_for_text(table_.session_run, "session_run", request, "text");
}

Result<Json> CallbackHost::http(const Json& request) { return ask(table_.http, "http", request); }

}  // namespace kith
