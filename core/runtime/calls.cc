#include "core/runtime/calls.h"

#include "core/runtime/routes.h"

namespace kith {
namespace {

template <typename T>
Result<T> transact_for_caller(Runtime& runtime, const Caller& caller,
                              const std::function<Result<T>(Transaction&)>& work) {
  Result<T> result;
  runtime.transact_if(*caller.person_id, [&](Transaction& tx) {
    if (caller.role != Role::agent) note_route(tx.person.db, caller);
    result = work(tx);
    return result.has_value();
  });
  return result;
}

}  // namespace

Result<Json> ToolCall::transact(const std::function<Result<Json>(Transaction&)>& work) const {
  return transact_for_caller(runtime, caller, work);
}

CommandReply CommandCall::transact(const std::function<CommandReply(Transaction&)>& work) const {
  return transact_for_caller<std::string>(runtime, caller, [&](Transaction& tx) {
    // The command's language says nothing about the user's next message, so it is not kept.
    Language& spoken = tx.person.presence.language;
    const Language usual = spoken;
    const Language used = detect_language(words, usual);
    spoken = language.value_or(used == Language::en ? usual : used);
    CommandReply reply = work(tx);
    spoken = usual;
    return reply;
  });
}

std::function<CommandReply(const CommandCall&)> in_transaction(
    std::function<CommandReply(Transaction&, std::string_view)> work) {
  return [work = std::move(work)](const CommandCall& call) {
    return call.transact([&](Transaction& tx) { return work(tx, call.arguments); });
  };
}

std::pair<std::string_view, std::string_view> first_word(std::string_view text) {
  text = trim(text);
  const size_t end = std::min(text.find(' '), text.size());
  return {text.substr(0, end), trim(text.substr(end))};
}

Json PageRequest::preview(const std::function<Json(Transaction&)>& read) const {
  Json seen;
  runtime.preview(person_id, [&](Transaction& tx) {
    Language& spoken = tx.person.presence.language;
    spoken = language.value_or(spoken);
    seen = read(tx);
  });
  return seen;
}

}  // namespace kith
