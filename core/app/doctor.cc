#include "core/app/senders.h"
#include "core/app/services.h"
#include "core/app/storage_checks.h"
#include "core/base/utf8.h"
#include "core/outreach/tickets.h"
#include "core/runtime/findings.h"
#include "core/runtime/part.h"
#include "core/runtime/routes.h"
#include "core/store/schema.h"

namespace kith {
namespace {

/// The host defers overdue jobs by some minutes after a start, so only a later one has been missed.
constexpr Minutes kClaimOverdue{10};
constexpr Days kUnclaimedRemembered{1};
constexpr size_t kModelErrorShown = 300;

void check_switch(Findings& findings, const Json& host, const std::string& id) {
  const auto on = member<bool>(host, id.c_str());
  findings.add(id, !on ? "warn" : *on ? "ok" : "fail", !on ? "unreported" : *on ? id + ".on" : id + ".off");
}

void check_agent(Findings& findings, const Json& host) {
  if (!host.value("injection", true)) findings.add("injection", "fail", "injection.off");
  const auto hidden_by = member<std::string>(host, "tools_hidden_by");
  if (!hidden_by) return;
  if (hidden_by->empty()) return findings.add("tools", "ok", "tools.shown");
  const size_t dot = hidden_by->rfind('.');
  const std::string rule = hidden_by->substr(dot + 1);
  findings.add("tools", "warn",
               rule == "profile" ? "tools.profile"
               : rule == "deny"  ? "tools.denied"
                                 : "tools.unlisted",
               {{"key", hidden_by->substr(0, dot)}});
}

void check_model(Findings& findings, const Json& host) {
  if (host.value("model_refused", false)) findings.add("model.named", "warn", "model.refused");
  const Json model = host.value("model", Json::object());
  const auto answers = member<bool>(model, "answers");
  findings.add("model", answers == true ? "ok" : "warn",
               !answers   ? "model.unasked"
               : *answers ? "model.answers"
                          : "model.silent",
               {{"cause", shorten(one_line(model.value("error", "")), kModelErrorShown)}});
}

void check_audience(Findings& findings, const Json& access) {
  const Strings owners = owner_addresses(access);
  const Json channels = access.value("channels", Json::object());
  if (!owners.empty()) {
    findings.add("owner", "ok", "owner.known", {{"owners", join(owners, ", ")}});
  } else {
    findings.add("owner", channels.empty() ? "ok" : "warn", channels.empty() ? "owner.local" : "owner.nobody");
  }
  Strings shared;
  for (const auto& entry : channels.items()) {
    const Strings allowed = entry.value().value("allow", Strings{});
    if (allowed.size() > 1 || has(allowed, "*") || entry.value().value("groups", false)) shared.push_back(entry.key());
  }
  if (!shared.empty()) findings.add("shared_agent", "warn", "shared", {{"channels", join(shared, ", ")}});
}

void check_route(Findings& findings, store::Database& db) {
  const Json route = route_of(db, kOwner);
  if (route.is_null()) {
    findings.add("route", "warn", store::load_document(db, kOwner, "routes").is_null() ? "route.none" : "route.shared");
  } else {
    findings.add("route", "ok", "route.known", {{"route", route.value("channel", "WebChat")}});
  }
}

void check_activity(Findings& findings, store::Database& db, Instant now) {
  const Json fired = store::load_document(db, "", "hooks");
  for (const std::string hook :
       {"before_dispatch", "before_prompt_build", "agent_end", "session_end", "before_agent_reply", "cron_changed"}) {
    const auto at = fired.is_null() ? std::nullopt : member<Instant>(fired, hook.c_str());
    const bool missed = !at && hook == "before_prompt_build" && fired.contains("before_dispatch");
    findings.add("hook." + hook, missed ? "warn" : "ok", at ? "hook.fired" : "hook.never",
                 {{"when", at ? format_utc(*at) : ""}});
  }
  const int overdue = outreach::count_unclaimed(db, now - kClaimOverdue);
  const Json missed_at = store::load_document(db, "", "unclaimed_at");
  if (overdue > 0) {
    findings.add("tickets", "fail", "tickets.overdue", {{"n", std::to_string(overdue)}});
  } else if (!missed_at.is_null() && now < missed_at.get<Instant>() + kUnclaimedRemembered) {
    findings.add("tickets", "warn", "tickets.missed", {{"when", format_utc(missed_at.get<Instant>())}});
  } else {
    findings.add("tickets", "ok", "tickets.fine");
  }
}

Result<Json> doctor_tool(const ToolCall& call, bool recovered) {
  if (call.caller.person_id != kOwner) return fail(Code::forbidden, "only the owner may run the doctor");
  Findings findings;
  findings.add("binary", "ok", "binary", {{"version", KITH_VERSION}});
  examine_storage(call.runtime, call.args.value("fix", false), recovered, findings);
  call.runtime.with_database([&](store::Database& db, Instant now, Random& /*random*/) {
    Json host = store::load_document(db, "", "host");
    if (host.is_null()) host = Json::object();
    host.update(call.args.value("host", Json::object()));
    check_switch(findings, host, "permission");
    check_switch(findings, host, "scheduler");
    check_agent(findings, host);
    check_model(findings, host);
    const Json access = host.value("access", Json::object());
    check_audience(findings, access);
    examine_senders(db, access, findings);
    check_route(findings, db);
    check_activity(findings, db, now);
  });
  for (const auto& check : call.runtime.registry().health_checks)
    check(call.runtime, {call.args.value("full", false), call.args.value("fix", false)}, findings);
  return findings.report();
}

Result<Json> host_report_tool(const ToolCall& call) {
  if (const auto zone = Zone::parse(call.args.value("timezone", "UTC")); !zone) return tl::unexpected(zone.error());
  Json facts = call.args;
  facts["config"] = call.runtime.config();
  call.runtime.with_database(
      [&](store::Database& db, Instant /*now*/, Random& /*random*/) { store::save_document(db, "", "host", facts); });
  return Json::object();
}

}  // namespace

void register_doctor(Runtime& runtime, bool recovered) {
  register_tools(runtime.registry(), {{"host_report", host_report_tool}});
  runtime.registry().add_tool<NoArguments>(
      "kith_doctor", [recovered](const ToolCall& call, NoArguments) { return doctor_tool(call, recovered); });
}

}  // namespace kith
