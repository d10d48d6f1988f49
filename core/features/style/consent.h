#pragma once

#include <optional>

#include "core/runtime/transaction.h"

namespace kith::style {

/// Each source of samples needs a consent of its own.
enum class ConsentFor { sent_messages, messages_to_agent };
enum class Consent { given, refused, unanswered };

/// Records the answer, if there is one. A yes that the agent passes on counts only if the user has spoken since the
/// agent was given the question. If the result is `unanswered`, the caller has to put the question.
///
/// Any no also withdraws the consent to keep messages to the agent, and removes those messages and their style.
Consent settle_consent(Transaction& tx, ConsentFor source, std::optional<bool> answer, Reader reader);

}  // namespace kith::style
