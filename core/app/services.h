#pragma once

#include "core/runtime/calls.h"

// What `app` itself offers, beside the features. Each function is defined in the file that its comment names, and
// registers that file's tools, commands and subscribers.
namespace kith {

void register_turn(Runtime& runtime);                    // turn_tools.cc
void register_danger(Runtime& runtime);                  // danger.cc
void register_settings(Runtime& runtime);                // settings.cc
void register_setup_steps(Runtime& runtime);             // setup_steps.cc
void register_boundaries(Runtime& runtime);              // boundaries.cc
void register_hard_spells(Runtime& runtime);             // hard_spells.cc
void register_commands(Runtime& runtime);                // commands.cc
void register_status(Runtime& runtime);                  // status.cc
void register_delivery(Runtime& runtime);                // delivery.cc
void register_outreach_tools(Runtime& runtime);          // outreach_tools.cc
void register_reconciler(Runtime& runtime);              // reconciler.cc
void register_withdrawal(Runtime& runtime);              // withdrawal.cc
void register_personal_data(Runtime& runtime);           // personal_data.cc
void register_page(Runtime& runtime);                    // overview.cc
void register_doctor(Runtime& runtime, bool recovered);  // doctor.cc

/// When each of the host's hooks last reached Kith, for the doctor.
inline constexpr store::Document<std::map<std::string, Instant>> kHooksFired{"hooks"};

/// When a job last ended without reaching Kith, for the doctor.
inline constexpr store::Document<Instant> kLastUnclaimedJob{"unclaimed_at"};
/// Set when the host's jobs may no longer match the tickets, so that the next reconciliation lists them.
inline constexpr store::Document<bool> kJobsNeedChecking{"jobs_in_doubt"};

}  // namespace kith
