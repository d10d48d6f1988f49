#pragma once

#include "core/runtime/transaction.h"

namespace kith::followup {

/// Erases the items that mention a subject, with their messages, their traces and the recent lines of the chat.
void forget_items_about(Transaction& tx, const SubjectForgotten& subject);

}  // namespace kith::followup
