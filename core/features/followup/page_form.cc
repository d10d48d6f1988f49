// `/care plan {FIELDS}` adds a plan and `/care plan 12 {FIELDS}` changes one. The page's form writes these commands.
#include "core/base/resources.h"
#include "core/base/schema.h"
#include "core/base/utf8.h"
#include "core/features/followup/items/ledger.h"
#include "core/features/followup/items/when.h"
#include "core/features/followup/page.h"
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

Result<PlanDetails> read_plan_form(const PersonContext& person, std::string_view text) {
  static const Schema& schema = keep(Schema(Json::parse(resource("manifest/plan-form.json"))));
  const auto fields = parse_json(text, "the plan");
  if (!fields || !schema.check(*fields)) return invalid(person.say("page.error.plan_form"));
  auto details = fields->get<PlanDetails>();
  if (!fields->contains("when")) return details;
  return read_typed_time(person, fields->at("when").get<std::string>()).map([&](const PlanTime& time) {
    details.at = time;
    return details;
  });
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
