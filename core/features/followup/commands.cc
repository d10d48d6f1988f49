#include "core/features/followup/commands.h"

#include "core/base/utf8.h"
#include "core/features/followup/lifecycle.h"
#include "core/features/followup/undo.h"
#include "core/features/followup/when.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/outreach/guard.h"
#include "core/outreach/holds.h"

namespace kith::followup {
namespace {

constexpr size_t kItemsInStatus = 5;
constexpr size_t kItemsAPage = 25;
constexpr size_t kDecisionsShown = 5;
constexpr Hours kUsualSnooze{1};

std::string shown_matter(const Item& item) { return outreach::defuse(shorten(item.matter, 100), {}); }
std::string echoed(std::string_view words) { return "“" + outreach::defuse(shorten(words, 60), {}) + "”"; }
Strings item_lines(const PersonContext& person, const std::vector<Item>& items) {
  Strings lines;
  for (const Item& item : items) {
    lines.push_back(person.say(
        "care.item",
        {{"id", std::to_string(item.id)}, {"matter", shown_matter(item)}, {"state", item_state(person, item)}}));
  }
  return lines;
}

std::string list_items(Transaction& tx, size_t size, size_t page) {
  auto items = ledger_of(tx).live(size + 1, (page - 1) * size);
  if (items.empty()) return tx.person.say("care.none");
  const bool more = items.size() > size;
  if (more) items.pop_back();
  Strings lines = item_lines(tx.person, items);
  if (more)
    lines.emplace_back(
        trim(tx.person.say("care.more", {{"page", size == kItemsAPage ? std::to_string(page + 1) : ""}})));
  return join(lines, "\n");
}

/// By number, by words, or else the one that came up last. The error is the reply.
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
    return invalid(tx.person.say("care.which") + "\n" + join(item_lines(tx.person, items), "\n"));
  return items[0];
}

CommandReply care_close(Transaction& tx, std::string_view words, bool done) {
  auto item = choose_item(tx, words);
  if (!item) return tl::unexpected(item.error());
  if (item->live()) close_item(ledger_of(tx), *item, done ? Closure::marked_done : Closure::dropped);
  return tx.person.say(done ? "care.done" : "care.dropped", {{"matter", shown_matter(*item)}});
}

CommandReply care_snooze(Transaction& tx, std::string_view arguments) {
  const PersonContext& person = tx.person;
  auto [which, words] = first_word(arguments);
  // In "snooze 2 hours" the number is no item's.
  if (!parse_item_id(which) || phrase("time.unit").is(fold(words))) std::tie(which, words) = std::pair("", arguments);
  auto item = choose_item(tx, which);
  if (!item) return tl::unexpected(item.error());
  if (!item->live()) return invalid(person.say("care.ended", {{"matter", shown_matter(*item)}}));
  const auto when = words.empty() ? Moment{std::max(person.now, item->due_at.value_or(person.now)) + kUsualSnooze}
                                  : read_when(person, words, &*item);
  if (!when) return invalid(person.say("care.bad_time", {{"words", echoed(words)}}));
  snooze_item(ledger_of(tx), *item, *when);
  return person.say("care.snoozed", {{"matter", shown_matter(*item)}, {"when", item_state(person, *item)}});
}

CommandReply care_undo(Transaction& tx, std::string_view words) {
  const PersonContext& person = tx.person;
  std::vector<Item> items;
  if (words.empty()) {
    items = last_changed(ledger_of(tx));
  } else if (const auto item = ledger_of(tx).named(words); item && item->earlier) {
    items.push_back(*item);
  }
  if (items.empty()) return invalid(person.say("care.nothing_to_undo"));
  for (Item& item : items) undo_change(ledger_of(tx), item);
  return person.say("care.undone") + "\n" + join(item_lines(person, items), "\n");
}

CommandReply care_stop(Transaction& tx, std::string_view words) {
  if (phrase("care.all").is(fold(words))) {
    tx.stop_messages();
    auto items = ledger_of(tx).live(std::numeric_limits<int>::max());
    for (Item& item : items) close_item(ledger_of(tx), item, Closure::dropped);
    return tx.person.say("care.dropped_all", {{"n", std::to_string(items.size())}});
  }
  if (!words.empty()) return care_close(tx, words, false);
  return stop_messages_command(tx);
}

std::string care_why(Transaction& tx, std::string_view words) {
  const PersonContext& person = tx.person;
  const auto last = outreach::decisions(person, "", 1);
  const auto item = choose_item(tx, words.empty() && !last.empty() ? last[0].subject : words);
  if (!item && (!words.empty() || last.empty()))
    return words.empty() && ledger_of(tx).recent(1).empty() ? person.say("care.why.none") : item.error().message;
  Strings lines;
  if (item) {
    lines.push_back(person.say("care.why.source", {{"id", std::to_string(item->id)},
                                                   {"when", person.say_time(item->created_at)},
                                                   {"words", outreach::defuse(shorten(item->words, 200), {})}}));
  }
  const auto history = outreach::decisions(person, item ? item->public_id() : last[0].subject, kDecisionsShown);
  for (auto decision = history.rbegin(); decision != history.rend(); ++decision) {
    std::string entry = "why." + name(decision->reason);
    if (item && decision->reason == outreach::Reason::sent)
      entry += item->origin == Origin::request ? "_asked" : "_inferred";
    std::string reason = person.say(entry);
    if (decision->until)
      reason = person.say("care.why.until", {{"reason", reason}, {"when", person.say_time(*decision->until)}});
    lines.push_back(person.say("care.why.line", {{"when", person.say_time(decision->at)}, {"reason", reason}}));
  }
  if (item) lines.push_back(person.say("care.why.now", {{"state", item_state(person, *item)}}));
  return join(lines, "\n");
}

std::vector<Item> standing_reminders(Transaction& tx, size_t limit) {
  auto items = ledger_of(tx).live(4 * limit + kItemsAPage);
  std::erase_if(items, [](const Item& item) { return !item.awaits_message() || item.origin != Origin::request; });
  items.resize(std::min(items.size(), limit));
  return items;
}

}  // namespace

std::string item_state(const PersonContext& person, const Item& item) {
  if (!item.live()) return person.say("care.state.closed");
  if (item.status == Status::parked) return person.say("care.state.parked");
  if (item.status == Status::sent)
    return person.say("care.state.sent", {{"when", person.say_time(item.sent_at.value_or(item.touched_at))}});
  if (!item.awaits_message()) return person.say("care.state.noted");
  const std::string when = person.say_time(*item.due_at);
  return item.has_consent(person.settings) ? when : person.say("care.state.no_consent", {{"when", when}});
}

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
      in_transaction([](Transaction& tx, std::string_view words) { return care_close(tx, words, true); });
  registry.commands["/care snooze"] = in_transaction(care_snooze);
  registry.commands["/care undo"] = in_transaction(care_undo);
  registry.commands["/care stop"] = in_transaction(care_stop);
  registry.commands["/care why"] = in_transaction(care_why);
  registry.subscribe<MessagesStopped>([](Transaction& tx, const MessagesStopped& event) {
    for (std::string& line : item_lines(tx.person, standing_reminders(tx, kItemsAPage)))
      event.remaining.push_back(std::move(line));
  });
}

}  // namespace kith::followup
