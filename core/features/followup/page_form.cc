// `/care plan {FIELDS}` adds a plan and `/care plan 12 {FIELDS}` changes one. The page's form writes these commands.
#include "core/base/resources.h"
#include "core/base/schema.h"
#include "core/base/utf8.h"
#include "core/features/followup/items/ledger.h"
#include "core/features/followup/items/when.h"
#include "core/features/followup/page.h"
#include "core/language/time_resolve.h"
#include "core/outreach/guard.h"
#include "core/runtime/calls.h"

namespace kith::followup {
namespace {

constexpr size_t kTimeWordsQuoted = 60;

/// Reads the form's `when`, which is a time as people type it. An error is in the person's language.
Result<PlanTime> read_typed_time(const PersonContext& person, const std::string& words) {
  const std::string quoted = outreach::defuse(shorten(words, kTimeWordsQuoted), {});
  const auto moment = read_moment(person.present(), words);
  if (!moment) return invalid(person.say("page.error.time", {{"words", quoted}}));
  auto time = read_plan_time(person, words);
  const bool whole_today = time && !time->clock && time->day == person.today();
  if (!time || (moment->at < std::chrono::floor<Minutes>(person.now) && !whole_today))
    return invalid(person.say("page.error.past", {{"words", quoted}}));
  return time;
}

Result<std::vector<Minutes>> read_typed_clocks(const PersonContext& person, const Strings& typed) {
  std::vector<Minutes> clocks;
  for (const std::string& words : typed) {
    const auto clock = read_typed_clock(fold(trim(words)), std::nullopt);
    if (!clock) return invalid(person.say("page.error.times"));
    if (!has(clocks, *clock)) clocks.push_back(*clock);
  }
  std::sort(clocks.begin(), clocks.end());
  return clocks;
}

/// Makes `at` and `times` agree. With times, an `at` without a clock time is the first day, from its start. Without
/// any, the clock time of `at` takes the place of those that the repeat had.
Result<PlanDetails> with_typed_clocks(const PersonContext& person, PlanDetails details, const Strings& typed) {
  auto clocks = read_typed_clocks(person, typed);
  if (!clocks) return tl::unexpected(clocks.error());
  details.times = std::move(*clocks);
  std::optional<Minutes> clock = details.at ? details.at->clock : std::nullopt;
  if (const auto moment = details.at ? details.at->moment : std::nullopt) {
    if (moment->precision < Precision::day) clock = person.zone().clock(moment->at);
    if (!clock) details.at = PlanTime{.day = person.zone().day(moment->at)};
  }
  if (!details.times.empty()) return details;
  if (!clock) return invalid(person.say("page.error.no_clock"));
  details.times = {*clock};
  return details;
}

Result<PlanDetails> read_plan_form(const PersonContext& person, std::string_view text) {
  static const Schema& schema = keep(Schema(Json::parse(resource("manifest/plan-form.json"))));
  const auto fields = parse_json(text, "the plan");
  if (!fields || !schema.check(*fields)) return invalid(person.say("page.error.plan_form"));
  auto details = fields->get<PlanDetails>();
  if (const auto when = member<std::string>(*fields, "when")) {
    const auto time = read_typed_time(person, *when);
    if (!time) return tl::unexpected(time.error());
    details.at = *time;
  }
  const auto times = member<Strings>(*fields, "times");
  if (!times) return details;
  return with_typed_clocks(person, std::move(details), *times);
}

CommandReply plan_form_command(Transaction& tx, std::string_view arguments) {
  const PersonContext& person = tx.person;
  const bool is_new = arguments.starts_with('{');
  const auto words = first_word(arguments);
  const auto details = read_plan_form(person, is_new ? arguments : words.second);
  if (!details) return tl::unexpected(details.error());
  const Change change = is_new ? Change(AddPlan{*details, ""})
                               : Change(ChangePlan{*details, std::string(words.first), Scope::series, std::nullopt});
  const auto applied = apply_change(tx, change, tx.source(Reader::user));
  if (!applied) return fail(applied.error().code, person.say("page.error.plan", {{"cause", applied.error().message}}));
  return applied->summary.empty() ? person.say("care.unchanged") : outreach::defuse(applied->summary, {});
}

}  // namespace

void register_plan_form(Registry& registry) { registry.commands["/care plan"] = in_transaction(plan_form_command); }

}  // namespace kith::followup
