// The steps of `openclaw kith setup`. Each is one call, and none depends on an earlier one, so the owner may stop at
// any point. The work is done by the tools that the owner could call by hand.
#include "core/app/history/batches.h"
#include "core/app/reading/schedule.h"
#include "core/app/services.h"
#include "core/app/settings.h"
#include "core/base/utf8.h"
#include "core/language/phrases.h"
#include "core/person/spoken_zone.h"
#include "core/runtime/routes.h"
#include "core/runtime/temporary_settings.h"
#include "core/runtime/tool_manifests.h"

namespace kith {
namespace setup {

enum class Step { start, permission, timezone, check_ins, page, reading, history, test_message, finish };
constexpr auto names_of(Step /*unused*/) {
  return names("start", "permission", "timezone", "check-ins", "page", "reading", "history", "test-message", "finish");
}

enum class GatewayState { absent, outdated, ready };
constexpr auto names_of(GatewayState /*unused*/) { return names("absent", "outdated", "ready"); }

struct Arguments {
  Step step = Step::start;
  std::optional<std::string> answer;
  Json::object_t host;
  bool reading = true;
  GatewayState gateway = GatewayState::absent;
  std::optional<Language> language;
  std::string locale;
};
KITH_JSON(Arguments, step, answer, host, reading, gateway, language, locale)

namespace {

constexpr std::array kQuestions{Step::permission, Step::timezone, Step::check_ins,   Step::page,
                                Step::reading,    Step::history,  Step::test_message};
constexpr std::string_view kTestMessageDue = "in 5 seconds";
constexpr size_t kAnswerShown = 60;

/// Only the Gateway has the transcripts and the scheduler.
bool needs_gateway(Step step) { return step == Step::history || step == Step::test_message; }

Language language_of_locale(const std::string& locale) {
  return named<Language>(value_of("setup.locale", fold(locale)).value_or("en"));
}

/// One call of the tool, with what is known of the owner when it begins.
class Guide {
 public:
  Guide(const ToolCall& call, const Arguments& args) : call_(call), args_(args) {
    call.runtime.preview(std::string(kOwner), [&](Transaction& tx) {
      const PersonContext& person = tx.person;
      settings_ = person.settings;
      zone_ = home_zone(person);
      now_ = person.now;
      channel_ = channel_of(person.db, kOwner);
      has_written_ = has_known_route(person.db, kOwner);
      language_ =
          args.language.value_or(person.presence.spoke_at ? person.presence.language : language_of_locale(args.locale));
    });
  }

  Result<Json> run() const {
    if (args_.step == Step::start) return start();
    if (args_.step == Step::finish) return finish();
    if (!args_.answer) return show();
    const std::string words(trim(*args_.answer));
    if (words.empty()) return outcome("unchanged");
    if (args_.step == Step::timezone) return set_zone(words);
    const auto choice = value_of("setup.answer", fold(words));
    return choice ? decide(*choice == "yes") : invalid(say("yes_or_no"));
  }

 private:
  std::string say(const std::string& entry, Blanks blanks = {}) const {
    return kith::say(language_, "setup." + entry, blanks);
  }
  /// An entry of the present step.
  std::string say_here(const std::string& entry, Blanks blanks = {}) const {
    return say(name(args_.step) + "." + entry, blanks);
  }
  Json outcome(const std::string& entry, Blanks blanks = {}) const { return {{"text", say(entry, blanks)}}; }

  Result<Json> use(const std::string& tool, const Json& args) const {
    require(find_tool_manifest(tool)->check(args));
    return call_.runtime.registry().tools.at(tool)(call_, args);
  }

  bool host_has(const std::string& fact) const { return args_.host.contains(fact) && args_.host.at(fact) == true; }
  bool reads() const { return args_.reading && settings_.allows_reading; }

  /// Why the present step cannot be taken now, or nothing.
  std::optional<std::string> obstacle() const {
    if (!needs_gateway(args_.step)) return std::nullopt;
    if (!host_has("permission")) return say("needs.permission");
    if (args_.step == Step::history && !reads()) return say("needs.reading");
    if (args_.host.contains("scheduler") && !host_has("scheduler")) return say("needs.scheduler");
    if (args_.gateway != GatewayState::ready) return say("needs.gateway." + name(args_.gateway));
    return std::nullopt;
  }

  Json start() const {
    Json steps = Json::array();
    for (const Step step : kQuestions) {
      const std::string title = say("title", {{"n", std::to_string(steps.size() + 1)},
                                              {"total", std::to_string(kQuestions.size())},
                                              {"title", say(name(step) + ".title")}});
      steps.push_back({{"step", step}, {"title", title}, {"needs_gateway", needs_gateway(step)}});
    }
    Json remarks;
    for (const char* remark : {"asking", "not_asking", "stopped", "waiting", "not_saved", "checking"})
      remarks[remark] = say(remark);
    return {{"steps", steps}, {"remarks", remarks}};
  }

  // What a step shows before it is answered: `text` explains it, `present` says how things stand, and `question` is
  // there if it can be answered.

  Json yes_or_no(const std::string& text, const std::string& present, bool on) const {
    return {{"text", text}, {"present", present}, {"question", say_here("question") + (on ? " [Y/n]" : " [y/N]")}};
  }
  Json show_switch(bool on, Blanks blanks = {}) const {
    return yes_or_no(say_here("text", blanks), say("present", {{"value", say_here(on ? "on" : "off")}}), on);
  }

  Json show() const {
    if (const auto why = obstacle()) return {{"present", say("skipped", {{"why", *why}})}};
    switch (args_.step) {
      case Step::permission: return show_switch(host_has("permission"));
      case Step::timezone: return show_zone();
      case Step::check_ins:
        return show_switch(settings_.check_ins,
                           {{"n", std::to_string(settings_.check_ins_a_day)}, {"quiet", quiet_hours(settings_)}});
      case Step::page: return show_switch(host_has("native_page"));
      case Step::reading: {
        const auto options = call_.runtime.config().value("reading", Json::object()).get<reading::Options>();
        return show_switch(reads(), {{"limit", std::to_string(options.daily_limit)}});
      }
      case Step::history: return show_history();
      default:
        return yes_or_no(say_here("text"), channel_ ? say_here("route", {{"channel", *channel_}}) : no_route(), false);
    }
  }

  std::string zone_line(const Zone& zone) const {
    return say("timezone.value", {{"zone", zone.name()}, {"time", say_time(language_, zone, now_, now_)}});
  }

  Json show_zone() const {
    return {{"text", say_here("text")},
            {"present", say(settings_.stated.contains("timezone") ? "present" : "timezone.from_host",
                            {{"value", zone_line(zone_)}})},
            {"question", say_here("question", {{"zone", zone_.name()}})}};
  }

  std::string history_progress(const Json& status) const {
    return kith::say(language_, "history.state." + status["state"].get<std::string>(),
                     {{"read", dump(status["read"])},
                      {"total", std::to_string(status["read"].get<size_t>() + status["left"].get<size_t>())},
                      {"notes", dump(status["notes"])},
                      {"tokens", dump(status["tokens"])}});
  }

  Json show_history() const {
    const auto status = use("kith_history", {{"action", "status"}});
    if (!status) return {{"present", say("skipped", {{"why", status.error().message}})}};
    const auto state = status->at("state").get<history::State>();
    if (state == history::State::finished) return {{"present", history_progress(*status)}};
    if (state == history::State::reading) return yes_or_no(say_here("text"), history_progress(*status), true);

    const auto estimate = status->at("estimate").get<history::Estimate>();
    Strings lines;
    if (state != history::State::not_started) lines.push_back(history_progress(*status));
    lines.push_back(say_here(estimate.passages == 0 ? "nothing" : "cost",
                             {{"messages", std::to_string(estimate.messages)},
                              {"files", std::to_string(estimate.files)},
                              {"calls", std::to_string(estimate.calls)},
                              {"tokens", std::to_string((estimate.tokens + 999) / 1000 * 1000)}}));
    if (!estimate.problems.empty())
      lines.push_back(say_here("left_out", {{"n", std::to_string(estimate.problems.size())}}));
    if (estimate.passages == 0) return {{"present", join(lines, "\n")}};
    return yes_or_no(say_here("text"), join(lines, "\n"), false);
  }

  std::string no_route() const { return say(has_written_ ? "test-message.shared" : "test-message.no_route"); }

  // What an answer does. `text` says what has happened, once the caller has written what `configure` holds.

  Json saved(bool on) const { return outcome("saved", {{"value", say_here(on ? "on" : "off")}}); }

  Json configure(const std::string& setting, bool present, bool wanted) const {
    if (wanted == present) return outcome("unchanged");
    Json result = saved(wanted);
    result["configure"] = {{setting, wanted}};
    return result;
  }

  Result<Json> decide(bool yes) const {
    if (obstacle()) return yes ? Result<Json>(invalid(say("not_done"))) : outcome("unchanged");
    switch (args_.step) {
      case Step::permission: return configure("permission", host_has("permission"), yes);
      case Step::page: return configure("native_page", host_has("native_page"), yes);
      // A no is stored too, so that the agent does not offer check-ins later.
      case Step::check_ins:
        return use("kith_setup", {{"proactive_care", yes}}).map([&](const Json&) { return saved(yes); });
      case Step::reading: return set_reading(yes);
      case Step::history: return yes ? start_history() : stop_history();
      default: return yes ? send_test_message() : outcome("test-message.not_sent");
    }
  }

  Result<Json> set_zone(const std::string& words) const {
    auto zone = Zone::parse(words);
    if (const auto place = zone ? std::nullopt : spoken_zone(fold(words))) zone = Zone::parse(*place);
    if (!zone) return invalid(say_here("unknown", {{"words", shorten(one_line(words), kAnswerShown)}}));
    // Naming the home zone again would end a trip.
    if (settings_.stated.contains("timezone") && zone->name() == zone_.name()) return outcome("unchanged");
    return use("kith_setup", {{"timezone", zone->name()}}).map([&](const Json&) {
      return outcome("saved", {{"value", zone_line(*zone)}});
    });
  }

  /// The reading has two switches, the operator's and the owner's own, and runs only if both are on.
  Result<Json> set_reading(bool yes) const {
    if (!yes || settings_.allows_reading) return configure("reading", args_.reading, yes);
    return use("kith_setup", {{"second_look_per_day", nullptr}}).map([&](const Json&) {
      return args_.reading ? saved(true) : configure("reading", false, true);
    });
  }

  Result<Json> start_history() const {
    return use("kith_history", {{"action", "start"}}).map([&](const Json& status) {
      return outcome(status["state"] == name(history::State::reading) ? "history.started" : "unchanged");
    });
  }

  Result<Json> stop_history() const {
    return use("kith_history", {{"action", "stop"}}).map([&](const Json& status) {
      return outcome(status["state"] == name(history::State::stopped) ? "history.paused" : "unchanged");
    });
  }

  Result<Json> send_test_message() const {
    if (!channel_) return invalid(say_here("unreachable"));
    return use("kith_track", {{"action", "add"}, {"text", say_here("words")}, {"when", kTestMessageDue}})
        .map([&](const Json&) {
          return outcome("test-message.sent", {{"channel", *channel_}});
        });
  }

  /// The doctor's findings without those that passed, and then what the owner should do next.
  Result<Json> finish() const {
    return use("kith_doctor", {{"host", args_.host}, {"language", language_}}).map([&](const Json& report) {
      Strings lines;
      size_t passed = 0;
      for (const Json& check : report["checks"]) {
        if (check["result"] == "ok") {
          ++passed;
        } else {
          lines.push_back(
              say("finding." + check["result"].get<std::string>(), {{"message", check["message"].get<std::string>()}}));
          lines.push_back("  " + say("finding.fix", {{"fix", check["fix"].get<std::string>()}}));
        }
      }
      lines.push_back(
          say("passed", {{"n", std::to_string(passed)}, {"total", std::to_string(report["checks"].size())}}));
      return Json{{"status", report["status"]},
                  {"text", join(lines, "\n") + "\n\n" + next_steps(report["status"] == "fail")}};
    });
  }

  std::string next_steps(bool failed) const {
    Strings left;
    if (!host_has("permission")) left.push_back(say("left.permission"));
    if (args_.gateway != GatewayState::ready) left.push_back(say("left.gateway." + name(args_.gateway)));
    if (!has_written_) left.push_back(say("left.message"));
    if (left.empty()) return say(failed ? "left.faults" : "ready");
    return say("left") + "\n- " + join(left, "\n- ") + "\n" + say("left.again");
  }

  const ToolCall& call_;
  const Arguments& args_;
  Language language_ = Language::en;
  Settings settings_;
  Zone zone_;
  Instant now_;
  std::optional<std::string> channel_;
  bool has_written_ = false;
};

Result<Json> step_tool(const ToolCall& call, const Arguments& args) {
  if (call.caller.person_id != kOwner) return fail(Code::forbidden, "only the owner may run the setup");
  return Guide(call, args).run();
}

}  // namespace
}  // namespace setup

void register_setup_steps(Runtime& runtime) {
  runtime.registry().add_tool<setup::Arguments>("kith_setup_step", setup::step_tool);
}

}  // namespace kith
