#include "core/features/followup/commands.h"

#include "core/base/utf8.h"
#include "core/features/followup/items/when.h"
#include "core/features/followup/page.h"
#include "core/features/followup/plans/agenda.h"
#include "core/features/followup/plans/plan_text.h"
#include "core/features/followup/plans/timetable.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/outreach/guard.h"
#include "core/outreach/holds.h"
#include "core/runtime/journal.h"

namespace kith::followup {
namespace {

constexpr size_t kItemsInStatus = 5;
constexpr size_t kItemsAPage = 25;
constexpr size_t kDecisionsShown = 5;
constexpr size_t kChangesShown = 3;
constexpr Hours kUsualSnooze{1};
constexpr Days kAgendaDays{7};

std::string shown_matter(const Item& item) { return outreach::defuse(shorten(item.matter, 100), {}); }
std::string echoed(std::string_view words) { return "“" + outreach::defuse(shorten(words, 60), {}) + "”"; }

std::string state_and_hold(Transaction& tx, const Item& item) {
  const std::string hold = hold_of(tx, item);
  return item_state(tx.person, item) + (hold.empty() ? "" : " · " + hold);
}

Strings item_lines(Transaction& tx, const std::vector<Item>& items) {
  Strings lines;
  for (const Item& item : items) {
    lines.push_back(tx.person.say(
        "care.item",
        {{"id", std::to_string(item.id)}, {"matter", shown_matter(item)}, {"state", state_and_hold(tx, item)}}));
  }
  return lines;
}

std::string list_items(Transaction& tx, size_t size, size_t page) {
  auto items = ledger_of(tx).live(size + 1, (page - 1) * size);
  if (items.empty()) return tx.person.say("care.none");
  const bool more = items.size() > size;
  if (more) items.pop_back();
  Strings lines = item_lines(tx, items);
  if (more)
    lines.emplace_back(
        trim(tx.person.say("care.more", {{"page", size == kItemsAPage ? std::to_string(page + 1) : ""}})));
  return join(lines, "\n");
}

/// Finds an item by its number or by words, or else takes the one that came up last. An error holds the reply.
Result<Item> choose_item(Transaction& tx, std::string_view words) {
  if (const auto item = ledger_of(tx).named(words)) return *item;
  const auto items = words.empty() ? ledger_of(tx).recent(2) : ledger_of(tx).matching(distinct_terms(fold(words)));
  if (items.empty() || parse_item_id(words)) {
    return invalid(words.empty() ? tx.person.say("care.none")
                                 : tx.person.say("care.not_found", {{"words", echoed(words)}}));
  }
  const bool just_sent = words.empty() && items[0].sent_at == items[0].touched_at &&
                         (items.size() == 1 || items[1].touched_at < items[0].touched_at);
  if (items.size() > 1 && !just_sent)
    return invalid(tx.person.say("care.which") + "\n" + join(item_lines(tx, items), "\n"));
  return items[0];
}

/// Applies a change for a command, and gives its summary as the reply.
CommandReply apply_for_command(Transaction& tx, const Change& change) {
  return apply_change(tx, change, tx.source(Reader::user)).map([&](const Applied& applied) {
    return applied.summary.empty() ? tx.person.say("care.unchanged") : outreach::defuse(applied.summary, {});
  });
}

CommandReply care_close(Transaction& tx, std::string_view words, Ending as) {
  return choose_item(tx, words).and_then([&](const Item& item) {
    return apply_for_command(tx, ClosePlan{item.public_id(), as, std::nullopt});
  });
}

struct ItemAndTime {
  Item item;
  std::optional<PlanTime> time;
};

/// Whether a reminder has ended although the user never said that it was done or no longer wanted.
bool ended_by_itself(const Item& item) {
  constexpr std::array kByUser{Closure::answered, Closure::said_done, Closure::marked_done, Closure::dropped};
  return item.kind == Kind::delegated_task &&
         std::none_of(kByUser.begin(), kByUser.end(), [&](Closure reason) { return item.closed_as(reason); });
}

/// Reads arguments such as "12 Friday 9am", in which both parts may be left out. The error is the reply.
Result<ItemAndTime> choose_item_and_time(Transaction& tx, std::string_view arguments, bool changes_its_time) {
  const PersonContext& person = tx.person;
  auto [which, words] = first_word(arguments);
  // In "snooze 2 hours" the number is a length of time and not an item's id.
  if (!parse_item_id(which) || phrase("time.unit").is(fold(words))) std::tie(which, words) = std::pair("", arguments);
  const auto item = choose_item(tx, which);
  if (!item) return tl::unexpected(item.error());
  const bool revives = changes_its_time && ended_by_itself(*item) && !has_timetable(*item);
  if (!item->live() && !revives) return invalid(person.say("care.ended", {{"matter", shown_matter(*item)}}));
  if (words.empty()) return ItemAndTime{*item, std::nullopt};
  const std::string time_words = phrase("care.until").replace(fold(words), "");
  const auto time = read_plan_time(person, parse_plan_time(words).valid() ? words : time_words,
                                   changes_its_time && !has_timetable(*item) ? &*item : nullptr);
  if (!time) return invalid(person.say("care.bad_time", {{"words", echoed(words)}}));
  return ItemAndTime{*item, *time};
}

CommandReply care_snooze(Transaction& tx, std::string_view arguments) {
  const PersonContext& person = tx.person;
  const auto chosen = choose_item_and_time(tx, arguments, true);
  if (!chosen) return tl::unexpected(chosen.error());
  const Item& item = chosen->item;
  // A series or a nag is always due again, so an hour's snooze counts from now if its reminder has just gone.
  const bool just_sent = item.origin == Origin::request && item.unanswered > 0 && item.sent_at > person.now - 12h;
  const Instant from = just_sent ? person.now : std::max(person.now, item.due_at.value_or(person.now));
  ChangePlan change;
  change.id = item.public_id();
  change.at = chosen->time.value_or(PlanTime::of({from + kUsualSnooze}));
  change.snooze = true;
  return apply_for_command(tx, change).map([&](const std::string& /*summary*/) {
    const Item moved = ledger_of(tx).find(item.id).value_or(item);
    return person.say("care.snoozed", {{"matter", shown_matter(item)},
                                       {"when", has_timetable(moved) && moved.due_at ? person.say_time(*moved.due_at)
                                                                                     : item_state(person, moved)}});
  });
}

CommandReply care_skip(Transaction& tx, std::string_view arguments) {
  return choose_item_and_time(tx, arguments, false).and_then([&](const ItemAndTime& chosen) {
    return apply_for_command(tx, SkipPlan{chosen.item.public_id(), chosen.time});
  });
}

CommandReply care_pause(Transaction& tx, std::string_view arguments) {
  return choose_item_and_time(tx, arguments, false).and_then([&](const ItemAndTime& chosen) {
    return apply_for_command(tx, PausePlan{chosen.item.public_id(), std::nullopt, chosen.time});
  });
}

/// With no argument it takes the one plan that is paused or, if `closed`, the item that was closed last.
CommandReply care_reopen(Transaction& tx, std::string_view words, bool closed) {
  auto items = ledger_of(tx).recent(closed ? 1 : kItemsAPage, !closed);
  std::erase_if(items, [&](const Item& item) { return !closed && !item.paused(); });
  const auto item = words.empty() && items.size() == 1 ? items.front() : choose_item(tx, words);
  return item.and_then([&](const Item& chosen) { return apply_for_command(tx, ReopenPlan{chosen.public_id()}); });
}

CommandReply care_agenda(Transaction& tx, std::string_view words) {
  const PersonContext& person = tx.person;
  const auto moment = read_moment(person.present(), words);
  if (!words.empty() && !moment) return invalid(person.say("care.bad_time", {{"words", echoed(words)}}));
  const LocalDay first = words.empty() ? person.today() : person.zone().day(moment->at);
  Strings lines;
  for (const std::string& line : agenda_lines(tx, first, words.empty() ? first + kAgendaDays : first, true)) {
    if (lines.size() == kItemsAPage) return join(lines, "\n") + "\n" + person.say("care.more", {{"page", ""}});
    lines.push_back(outreach::defuse(line, {}));
  }
  return lines.empty() ? person.say("agenda.none") : join(lines, "\n");
}

CommandReply care_digest(Transaction& tx, std::string_view words) {
  const auto on = words.empty() ? "on" : value_of("care.switch", fold(words));
  if (on) return apply_for_command(tx, SetDigest{on == "on", std::nullopt});
  const auto time = read_plan_time(tx.person, words);
  if (!time) return invalid(tx.person.say("care.bad_time", {{"words", echoed(words)}}));
  return apply_for_command(tx, SetDigest{true, *time});
}

CommandReply care_stop(Transaction& tx, std::string_view words) {
  if (phrase("care.all").is(fold(words))) {
    tx.stop_messages();
    const auto items = ledger_of(tx).live(std::numeric_limits<int>::max());
    // Changes that rest on the same words are undone together.
    const ChangeSource source = tx.source(Reader::user, words);
    for (const Item& item : items)
      require(apply_change(tx, ClosePlan{item.public_id(), Ending::dropped, std::nullopt}, source));
    return tx.person.say("care.dropped_all", {{"n", std::to_string(items.size())}});
  }
  if (!words.empty()) return care_close(tx, words, Ending::dropped);
  return stop_messages_command(tx);
}

std::string care_why(Transaction& tx, std::string_view words) {
  const PersonContext& person = tx.person;
  const auto last = outreach::decisions(person, "", 1);
  std::string subject(words.empty() && !last.empty() ? last[0].subject : words);
  // With no argument, the question is about whatever happened last: a change or a message.
  const auto latest = latest_changes(person, 1);
  if (words.empty() && !latest.empty() && (last.empty() || latest[0].at >= last[0].at)) {
    if (!ledger_of(tx).named(latest[0].subject)) return describe_change(person, latest[0]);
    subject = latest[0].subject;
  }
  const auto item = choose_item(tx, subject);
  if (!item && (!words.empty() || last.empty()))
    return words.empty() && ledger_of(tx).recent(1).empty() ? person.say("care.why.none") : item.error().message;
  Strings lines;
  if (item) {
    lines.push_back(person.say("care.why.source", {{"id", std::to_string(item->id)},
                                                   {"when", person.say_time(item->created_at)},
                                                   {"words", outreach::defuse(shorten(item->words, 200), {})}}));
  }
  const auto changes = item ? changes_to(person, item->public_id(), kChangesShown) : std::vector<JournalEntry>();
  std::multimap<Instant, std::string> by_time;
  for (auto change = changes.rbegin(); change != changes.rend(); ++change)
    by_time.emplace(change->at, describe_change(person, *change));
  const auto history = outreach::decisions(person, item ? item->public_id() : last[0].subject, kDecisionsShown);
  for (auto decision = history.rbegin(); decision != history.rend(); ++decision) {
    std::string entry = "why." + name(decision->reason);
    if (item && decision->reason == outreach::Reason::sent)
      entry += item->origin == Origin::request ? "_asked" : "_inferred";
    std::string reason = person.say(entry);
    if (decision->until)
      reason = person.say("care.why.until", {{"reason", reason}, {"when", person.say_time(*decision->until)}});
    by_time.emplace(decision->at,
                    person.say("care.why.line", {{"when", person.say_time(decision->at)}, {"reason", reason}}));
  }
  for (auto& each : by_time) lines.push_back(std::move(each.second));
  if (item) lines.push_back(person.say("care.why.now", {{"state", state_and_hold(tx, *item)}}));
  return join(lines, "\n");
}

std::vector<Item> standing_reminders(Transaction& tx, size_t limit) {
  auto items = ledger_of(tx).live(4 * limit + kItemsAPage);
  std::erase_if(items, [](const Item& item) { return !item.awaits_message() || item.origin != Origin::request; });
  items.resize(std::min(items.size(), limit));
  return items;
}

}  // namespace

std::string items_status(Transaction& tx) {
  const Json counts = ledger_of(tx).counts();
  const auto count = [&](const char* key) { return dump(counts[key]); };
  return list_items(tx, kItemsInStatus, 1) + "\n\n" +
         tx.person.say("care.counts", {{"active", count("active")},
                                       {"dispatched", count("dispatched")},
                                       {"waiting", count("waiting")},
                                       {"staged", count("staged")},
                                       {"closed", count("closed")}});
}

void register_commands(Registry& registry) {
  registry.commands["/care list"] = in_transaction([](Transaction& tx, std::string_view page) {
    return list_items(tx, kItemsAPage, static_cast<size_t>(std::clamp(parse_number(page).value_or(1), 1.0, 1e6)));
  });
  registry.commands["/care done"] =
      in_transaction([](Transaction& tx, std::string_view words) { return care_close(tx, words, Ending::done); });
  registry.commands["/care snooze"] = in_transaction(care_snooze);
  registry.commands["/care skip"] = in_transaction(care_skip);
  registry.commands["/care pause"] = in_transaction(care_pause);
  registry.commands["/care resume"] =
      in_transaction([](Transaction& tx, std::string_view words) { return care_reopen(tx, words, false); });
  registry.commands["/care reopen"] =
      in_transaction([](Transaction& tx, std::string_view words) { return care_reopen(tx, words, true); });
  registry.commands["/care agenda"] = in_transaction(care_agenda);
  registry.commands["/care digest"] = in_transaction(care_digest);
  registry.commands["/care stop"] = in_transaction(care_stop);
  registry.commands["/care why"] = in_transaction(care_why);
  registry.subscribe<MessagesStopped>([](Transaction& tx, const MessagesStopped& event) {
    for (std::string& line : item_lines(tx, standing_reminders(tx, kItemsAPage)))
      event.remaining.push_back(std::move(line));
  });
}

}  // namespace kith::followup
