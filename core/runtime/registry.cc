#include "core/runtime/registry.h"

namespace kith {

void Registry::publish(Transaction& tx, std::type_index type, const void* event) const {
  const auto found = subscribers_.find(type);
  if (found == subscribers_.end()) return;
  for (const auto& subscriber : found->second) subscriber(tx, event);
}

const ChangeHandler& Registry::change_handler(std::string_view type) const {
  const auto found = change_handlers_.find(type);
  if (found == change_handlers_.end()) throw Failure(Code::internal, "no feature applies " + std::string(type));
  return found->second;
}

Strings gather(const Registry::TextSources& sources, Transaction& tx) {
  Strings texts;
  for (const auto& source : sources) {
    if (std::string text = source(tx); !text.empty()) texts.push_back(std::move(text));
  }
  return texts;
}

}  // namespace kith
