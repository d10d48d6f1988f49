#include "plugin/cli/client.h"

#include <memory>

namespace kith::cli {
namespace {

Json take_answer(char* text) {
  const std::unique_ptr<char, void (*)(char*)> owned(text, kith_free);
  return owned ? Json::parse(owned.get()) : error_answer({Code::internal, "out of memory"});
}

}  // namespace

Client::Client(const Json& options, const kith_host* host) {
  char* error = nullptr;
  engine_ = kith_open(dump(options).c_str(), host, &error);
  if (engine_) return;
  const Json cause = take_answer(error)["error"];
  throw Failure(cause["code"].get<Code>(), cause["message"].get<std::string>());
}

Json Client::call(const std::string& tool, const Json& args, const Json& caller) const {
  return call_with_text(tool, dump(args), caller);
}

Json Client::call_with_text(const std::string& tool, const std::string& args, const Json& caller) const {
  return take_answer(kith_call(engine_, tool.c_str(), args.c_str(), dump(caller).c_str()));
}

Json error_answer(const Error& error) {
  return {{"ok", false}, {"error", {{"code", error.code}, {"message", error.message}}}};
}

}  // namespace kith::cli
