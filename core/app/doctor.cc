#include "core/app/senders.h"
#include "core/app/services.h"
#include "core/app/storage_checks.h"
#include "core/base/attempt.h"
#include "core/base/utf8.h"
#include "core/outreach/tickets.h"
#include "core/runtime/findings.h"
#include "core/runtime/routes.h"

namespace kith {
namespace {

/// The host defers overdue jobs by some minutes after it starts, so a job counts as missed only once it is this late.
constexpr Minutes kClaimOverdue{10};
constexpr Days kUnclaimedRemembered{1};
constexpr size_t kModelErrorShown = 300;

/// Whether the agent's model answered the adapter's trial question. Nothing means that it was not asked.
struct ModelTrial {
  std::optional<bool> answers;
  std::string error;
};
KITH_JSON(ModelTrial, answers, error)

/// The host's set-up, as `host_report` describes it. Nothing stands for what the host has not reported.
struct HostSetup {
  std::optional<bool> permission, scheduler;
  bool injection = true;
  /// The configuration key that hides Kith's tools from the agent, or empty if none does.
  std::optional<std::string> tools_hidden_by;
  /// Whether the Control UI may run the page that can write.
  std::optional<bool> native_page;
  bool model_refused = false;
  ModelTrial model;
  AccessRules access;
};
KITH_JSON(HostSetup, permission, scheduler, injection, tools_hidden_by, native_page, model_refused, model, access)

struct DoctorArguments : DoctorOptions {
  /// Fresher facts than the stored report, which take its place key by key.
  Json::object_t host;
  std::optional<Language> language;
};
KITH_JSON(DoctorArguments, full, fix, host, language)

void check_switch(Findings& findings, const std::string& id, std::optional<bool> on) {
  findings.add(id,
               !on   ? Severity::warn
               : *on ? Severity::ok
                     : Severity::fail,
               !on   ? "unreported"
               : *on ? id + ".on"
                     : id + ".off");
}

void check_agent(Findings& findings, const HostSetup& host) {
  if (!host.injection) findings.add("injection", Severity::fail, "injection.off");
  const auto& hidden_by = host.tools_hidden_by;
  if (!hidden_by) return;
  if (hidden_by->empty()) return findings.add("tools", Severity::ok, "tools.shown");
  const size_t dot = hidden_by->rfind('.');
  const std::string rule = hidden_by->substr(dot + 1);
  findings.add("tools", Severity::warn,
               rule == "profile" ? "tools.profile"
               : rule == "deny"  ? "tools.denied"
                                 : "tools.unlisted",
               {{"key", hidden_by->substr(0, dot)}});
}

void check_model(Findings& findings, const HostSetup& host) {
  if (host.model_refused) findings.add("model.named", Severity::warn, "model.refused");
  const auto answers = host.model.answers;
  findings.add("model", answers == true ? Severity::ok : Severity::warn,
               !answers   ? "model.unasked"
               : *answers ? "model.answers"
                          : "model.silent",
               {{"cause", shorten(one_line(host.model.error), kModelErrorShown)}});
}

void check_audience(Findings& findings, const AccessRules& access) {
  const Strings owners = owner_addresses(access);
  const auto& channels = access.channels;
  if (!owners.empty()) {
    findings.add("owner", Severity::ok, "owner.known", {{"owners", join(owners, ", ")}});
  } else {
    findings.add("owner", channels.empty() ? Severity::ok : Severity::warn,
                 channels.empty() ? "owner.local" : "owner.nobody");
  }
  Strings shared;
  for (const auto& [channel, rules] : channels) {
    const Strings& allowed = rules.allow;
    if (allowed.size() > 1 || has(allowed, "*") || rules.groups) shared.push_back(channel);
  }
  if (!shared.empty()) findings.add("shared_agent", Severity::warn, "shared", {{"channels", join(shared, ", ")}});
}

void check_route(Findings& findings, store::Database& db) {
  const Json route = route_of(db, kOwner);
  if (route.is_null()) {
    findings.add("route", Severity::warn, has_known_route(db, kOwner) ? "route.shared" : "route.none");
  } else {
    findings.add("route", Severity::ok, "route.known", {{"route", route.value("channel", "WebChat")}});
  }
}

void check_activity(Findings& findings, store::Database& db, Instant now) {
  const auto fired = store::load(db, store::kWholeAgent, kHooksFired);
  for (const std::string hook :
       {"before_dispatch", "before_prompt_build", "agent_end", "session_end", "before_agent_reply", "cron_changed"}) {
    const auto at = fired.contains(hook) ? std::optional(fired.at(hook)) : std::nullopt;
    const bool missed = !at && hook == "before_prompt_build" && fired.contains("before_dispatch");
    findings.add("hook." + hook, missed ? Severity::warn : Severity::ok, at ? "hook.fired" : "hook.never",
                 {{"when", at ? format_utc(*at) : ""}});
  }
  const int overdue = outreach::count_unclaimed(db, now - kClaimOverdue);
  const auto missed_at = store::find(db, store::kWholeAgent, kLastUnclaimedJob);
  if (overdue > 0) {
    findings.add("tickets", Severity::fail, "tickets.overdue", {{"n", std::to_string(overdue)}});
  } else if (missed_at && now < *missed_at + kUnclaimedRemembered) {
    findings.add("tickets", Severity::warn, "tickets.missed", {{"when", format_utc(*missed_at)}});
  } else {
    findings.add("tickets", Severity::ok, "tickets.fine");
  }
}

Result<Json> doctor_tool(const ToolCall& call, const DoctorArguments& args, bool recovered) {
  if (call.caller.person_id != kOwner) return fail(Code::forbidden, "only the owner may run the doctor");
  // The report falls back to English if the owner's language cannot be read.
  Language language = Language::en;
  if (const auto read = attempt([&] {
        call.runtime.preview(std::string(kOwner), [&](Transaction& tx) { language = tx.person.presence.language; });
      });
      !read)
    call.runtime.log().failed("reading the owner's language", read.error());
  Findings findings(args.language.value_or(language));
  findings.add("binary", Severity::ok, "binary", {{"version", KITH_VERSION}});
  examine_storage(call.runtime, args.fix, recovered, findings);
  call.runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    Json facts = store::find(db, store::kWholeAgent, kHostFacts).value_or(Json::object());
    facts.update(args.host);
    const auto host = facts.get<HostSetup>();
    check_switch(findings, "permission", host.permission);
    check_switch(findings, "scheduler", host.scheduler);
    check_agent(findings, host);
    check_model(findings, host);
    // Leaving the writable page off is a valid choice, so this is a suggestion and not a warning.
    if (host.native_page) findings.add("page", Severity::ok, *host.native_page ? "page.writes" : "page.only_views");
    check_audience(findings, host.access);
    examine_senders(db, host.access, findings);
    check_route(findings, db);
    check_activity(findings, db, now);
  });
  for (const auto& check : call.runtime.registry().health_checks) check(call.runtime, args, findings);
  return findings.report();
}

/// The report is stored as it comes, and read as a `HostSetup` or as the engine's options.
Result<Json> host_report_tool(const ToolCall& call, Json facts) {
  if (const auto zone = Zone::parse(facts.value("timezone", "UTC")); !zone) return tl::unexpected(zone.error());
  facts["config"] = call.runtime.config();
  call.runtime.with_database([&](store::Database& db, Instant /*now*/, Random& /*random*/) {
    store::save(db, store::kWholeAgent, kHostFacts, facts);
  });
  return Json::object();
}

}  // namespace

void register_doctor(Runtime& runtime, bool recovered) {
  runtime.registry().add_tool<Json>("host_report", host_report_tool);
  runtime.registry().add_tool<DoctorArguments>(
      "kith_doctor",
      [recovered](const ToolCall& call, const DoctorArguments& args) { return doctor_tool(call, args, recovered); });
}

}  // namespace kith
