#pragma once

#include <string>

#include "core/runtime/caller.h"
#include "core/runtime/findings.h"
#include "core/store/database.h"

// Helps an owner whom the host's configuration does not name on one of their channels.
namespace kith {

/// Keeps the address of each channel's last unserved direct sender, until the owner has been seen on that channel.
void note_sender(store::Database& db, const Caller& caller);

/// Tells an unserved direct sender how to become the owner, without naming anyone else. Empty for other callers.
std::string advice_for(const Caller& caller);

/// Adds a finding for each channel on which Kith may be ignoring its owner.
void examine_senders(store::Database& db, const AccessRules& access, Findings& findings);

}  // namespace kith
