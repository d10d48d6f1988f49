#include "core/base/utf8.h"
#include "core/engine/commands.h"
#include "core/engine/forgetting.h"
#include "core/engine/turn.h"
#include "core/followup/lifecycle.h"
#include "core/followup/undo.h"
#include "core/followup/when.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/outreach/guard.h"
#include "core/outreach/holds.h"
#include "core/settings/speech.h"

namespace kith {
namespace {

using followup::Item;

constexpr size_t kItemsInStatus = 5;
constexpr size_t kItemsAPage = 25;
constexpr size_t kDecisionsShown = 5;
constexpr Hours kUsualSnooze{1};

std::string shown_matter(const Item& item) { return outreach::defuse(shorten(item.matter, 100), {}); }
std::string echoed(std::string_view words) { return "“" + outreach::defuse(shorten(words, 60), {}) + "”"; }
std::string on_or_off(const Scene& scene, bool on) { return scene.say(on ? "care.on" : "care.off"); }
std::string quiet_hours(const Settings& settings) {
  return format_clock(settings.quiet.start) + "–" + format_clock(settings.quiet.end);
}

Strings item_lines(const Scene& scene, const std::vector<Item>& items) {
  Strings lines;
  for (const Item& item : items) {
    lines.push_back(scene.say(
        "care.item",
        {{"id", std::to_string(item.id)}, {"matter", shown_matter(item)}, {"state", item_state(scene, item)}}));
  }
  return lines;
}

std::string list_items(const Visit& visit, size_t size, size_t page) {
  auto items = visit.ledger.live(size + 1, (page - 1) * size);
  if (items.empty()) return visit.scene.say("care.none");
  const bool more = items.size() > size;
  if (more) items.pop_back();
  Strings lines = item_lines(visit.scene, items);
  if (more)
    lines.emplace_back(
        trim(visit.scene.say("care.more", {{"page", size == kItemsAPage ? std::to_string(page + 1) : ""}})));
  return join(lines, "\n");
}

/// By number, by words, or else the one that came up last. The error is the reply.
Result<Item> choose_item(const Visit& visit, std::string_view words) {
  if (const auto item = visit.item_of(words)) return *item;
  const auto items = words.empty() ? visit.ledger.recent(2) : visit.ledger.matching(distinct_terms(fold(words)));
  if (items.empty() || followup::parse_item_id(words)) {
    return invalid(words.empty() ? visit.scene.say("care.none")
                                 : visit.scene.say("care.not_found", {{"words", echoed(words)}}));
  }
  const bool just_sent = words.empty() && items[0].sent_at == items[0].touched_at &&
                         (items.size() == 1 || items[1].touched_at < items[0].touched_at);
  if (items.size() > 1 && !just_sent)
    return invalid(visit.scene.say("care.which") + "\n" + join(item_lines(visit.scene, items), "\n"));
  return items[0];
}

CommandReply care_close(Visit& visit, std::string_view words, bool done) {
  auto item = choose_item(visit, words);
  if (!item) return tl::unexpected(item.error());
  if (item->live()) close_item(visit.ledger, *item, done ? followup::Closure::marked_done : followup::Closure::dropped);
  return visit.scene.say(done ? "care.done" : "care.dropped", {{"matter", shown_matter(*item)}});
}

CommandReply care_snooze(Visit& visit, std::string_view arguments) {
  const Scene& scene = visit.scene;
  auto [which, words] = first_word(arguments);
  // In "snooze 2 hours" the number is no item's.
  if (!followup::parse_item_id(which) || phrase("time.unit").is(fold(words)))
    std::tie(which, words) = std::pair("", arguments);
  auto item = choose_item(visit, which);
  if (!item) return tl::unexpected(item.error());
  if (!item->live()) return invalid(scene.say("care.ended", {{"matter", shown_matter(*item)}}));
  const auto when = words.empty() ? Moment{std::max(scene.now, item->due_at.value_or(scene.now)) + kUsualSnooze}
                                  : followup::read_when(scene, words, &*item);
  if (!when) return invalid(scene.say("care.bad_time", {{"words", echoed(words)}}));
  snooze_item(visit.ledger, *item, *when);
  return scene.say("care.snoozed", {{"matter", shown_matter(*item)}, {"when", item_state(scene, *item)}});
}

CommandReply care_undo(Visit& visit, std::string_view words) {
  const Scene& scene = visit.scene;
  std::vector<Item> items;
  if (words.empty()) {
    items = followup::last_changed(visit.ledger);
  } else if (const auto item = visit.item_of(words); item && item->earlier) {
    items.push_back(*item);
  }
  if (items.empty()) return invalid(scene.say("care.nothing_to_undo"));
  for (Item& item : items) undo_change(visit.ledger, item);
  return scene.say("care.undone") + "\n" + join(item_lines(scene, items), "\n");
}

CommandReply care_stop(Visit& visit, std::string_view words) {
  if (phrase("care.all").is(fold(words))) {
    visit.stop_messages();
    auto items = visit.ledger.live(std::numeric_limits<int>::max());
    for (Item& item : items) close_item(visit.ledger, item, followup::Closure::dropped);
    return visit.scene.say("care.dropped_all", {{"n", std::to_string(items.size())}});
  }
  if (!words.empty()) return care_close(visit, words, false);
  visit.stop_messages();
  Strings lines = item_lines(visit.scene, standing_reminders(visit, kItemsAPage));
  if (!lines.empty()) lines.insert(lines.begin(), visit.scene.say("care.remaining"));
  lines.insert(lines.begin(), visit.scene.say("care.stopped"));
  return join(lines, "\n");
}

std::string care_why(Visit& visit, std::string_view words) {
  const Scene& scene = visit.scene;
  const auto last = outreach::decisions(scene, "", 1);
  const auto item = choose_item(visit, words.empty() && !last.empty() ? last[0].subject : words);
  if (!item && (!words.empty() || last.empty()))
    return words.empty() && visit.ledger.recent(1).empty() ? scene.say("care.why.none") : item.error().message;
  Strings lines;
  if (item) {
    lines.push_back(scene.say("care.why.source", {{"id", std::to_string(item->id)},
                                                  {"when", scene.say_time(item->created_at)},
                                                  {"words", outreach::defuse(shorten(item->words, 200), {})}}));
  }
  const auto history = outreach::decisions(scene, item ? item->public_id() : last[0].subject, kDecisionsShown);
  for (auto decision = history.rbegin(); decision != history.rend(); ++decision) {
    std::string entry = "why." + name(decision->reason);
    if (item && decision->reason == outreach::Reason::sent)
      entry += item->origin == followup::Origin::request ? "_asked" : "_inferred";
    std::string reason = scene.say(entry);
    if (decision->until)
      reason = scene.say("care.why.until", {{"reason", reason}, {"when", scene.say_time(*decision->until)}});
    lines.push_back(scene.say("care.why.line", {{"when", scene.say_time(decision->at)}, {"reason", reason}}));
  }
  if (item) lines.push_back(scene.say("care.why.now", {{"state", item_state(scene, *item)}}));
  return join(lines, "\n");
}

std::string care_setup(Visit& visit, std::string_view words) {
  Scene& scene = visit.scene;
  const Json changes = spoken_settings(Text(words), scene.settings);
  visit.change_settings(changes);
  const Settings& settings = scene.settings;
  const auto or_unset = [&](const std::string& text) { return text.empty() ? scene.say("care.unset") : text; };
  const auto clock = [&](std::optional<Minutes> time) { return or_unset(time ? format_clock(*time) : ""); };
  const std::string changed =
      changes.empty() ? "" : scene.say("care.changed", {{"words", settings_line(changes)}}) + "\n";
  return changed +
         scene.say("care.config", {{"zone", scene.zone().name()},
                                   {"sleep", clock(settings.sleeps)},
                                   {"wake", clock(settings.wakes)},
                                   {"quiet", quiet_hours(settings)},
                                   {"care", on_or_off(scene, settings.check_ins)},
                                   {"interval", dump(settings.describe()["proactive_interval_hours"])},
                                   {"unanswered", std::to_string(settings.max_unanswered)},
                                   {"keywords", or_unset(outreach::defuse(join(settings.tracking_keywords, ", "), {}))},
                                   {"carry", scene.say("setting." + name(settings.carry_mode))},
                                   {"modality", scene.say("setting." + settings.modality)},
                                   {"tone", scene.say("setting." + name(settings.tone))}});
}

/// Typed words as a value of the same type as `present`. What does not fit stays text, for the schema to refuse.
Json setting_value(const Json& present, std::string_view words) {
  const std::string folded = fold(words);
  if (phrase("care.default").is(folded)) return nullptr;
  if (const auto position = value_of("care.switch", folded); position && present.is_boolean()) return position == "on";
  if (present.is_number() && parse_number(folded)) return parse_json(folded, "the number").value_or(words);
  if (!present.is_array()) return words;
  const std::string list = phrase("care.list_separator").replace(std::string(words), ",");
  Strings items;
  for (const auto item : split(list, ',')) {
    if (!trim(item).empty()) items.emplace_back(trim(item));
  }
  return items;
}

CommandReply care_set(Visit& visit, std::string_view arguments) {
  const Scene& scene = visit.scene;
  const auto [word, words] = first_word(arguments);
  const std::string key = fold(word);
  const Json present = scene.settings.describe();
  if (words.empty() || !present.contains(key)) return invalid(scene.say("care.set_how"));
  const auto changes = check_settings({{key, setting_value(present[key], words)}});
  if (!changes) return tl::unexpected(changes.error());
  visit.change_settings(*changes);
  const Json now{{key, scene.settings.describe()[key]}};
  return scene.say("care.changed", {{"words", outreach::defuse(settings_line(now), {})}});
}

}  // namespace

std::string item_state(const Scene& scene, const Item& item) {
  if (!item.live()) return scene.say("care.state.closed");
  if (item.status == followup::Status::parked) return scene.say("care.state.parked");
  if (item.status == followup::Status::sent)
    return scene.say("care.state.sent", {{"when", scene.say_time(item.sent_at.value_or(item.touched_at))}});
  if (!item.awaits_message()) return scene.say("care.state.noted");
  const std::string when = scene.say_time(*item.due_at);
  return item.has_consent(scene.settings) ? when : scene.say("care.state.no_consent", {{"when", when}});
}

std::vector<Item> standing_reminders(const Visit& visit, size_t limit) {
  auto items = visit.ledger.live(4 * limit + kItemsAPage);
  std::erase_if(items,
                [](const Item& item) { return !item.awaits_message() || item.origin != followup::Origin::request; });
  items.resize(std::min(items.size(), limit));
  return items;
}

std::string status_text(Visit& visit) {
  const Scene& scene = visit.scene;
  const Json counts = visit.ledger.counts();
  const auto count = [&](const char* key) { return dump(counts[key]); };
  std::string text = list_items(visit, kItemsInStatus, 1) + "\n\n" +
                     scene.say("care.counts", {{"active", count("active")},
                                               {"dispatched", count("dispatched")},
                                               {"waiting", count("waiting")},
                                               {"staged", count("staged")},
                                               {"closed", count("closed")}}) +
                     "\n" +
                     scene.say("care.settings", {{"zone", scene.zone().name()},
                                                 {"quiet", quiet_hours(scene.settings)},
                                                 {"care", on_or_off(scene, scene.settings.check_ins)}});
  for (const auto& part : visit.parts) {
    if (const std::string line = part.second->status(visit); !line.empty()) text += "\n" + line;
  }
  return text;
}

CommandReply run_care(Visit& visit, std::string_view arguments) {
  const Scene& scene = visit.scene;
  const auto [word, rest] = first_word(arguments);
  const std::string command = word.empty() ? "status" : value_of("care.command", fold(word)).value_or("");
  if (command == "status") return status_text(visit);
  if (command == "list")
    return list_items(visit, kItemsAPage, static_cast<size_t>(std::clamp(parse_number(rest).value_or(1), 1.0, 1e6)));
  if (command == "done") return care_close(visit, rest, true);
  if (command == "snooze") return care_snooze(visit, rest);
  if (command == "undo") return care_undo(visit, rest);
  if (command == "stop") return care_stop(visit, rest);
  if (command == "why") return care_why(visit, rest);
  if (command == "forget") return forget_command(visit, rest);
  if (command == "setup") return care_setup(visit, rest);
  if (command == "set") return care_set(visit, rest);
  for (const auto& part : visit.parts) {
    if (auto reply = part.second->command(visit, "/care " + command, rest)) return std::move(*reply);
  }
  if (command == "capability") {
    return scene.say("care.capability", {{"care", on_or_off(scene, scene.settings.check_ins)},
                                         {"carry", on_or_off(scene, scene.settings.carryover)}});
  }
  if (command != "memory") return scene.say("care.help");
  const Json last = scene.load_as<LastTurn>("turn").result;
  return scene.say(
      "care.memory",
      {{"route", scene.say("care.route." + (last.is_null() ? "casual_chat" : last["route"].get<std::string>()))}});
}

}  // namespace kith
