#include "core/engine/visit.h"

#include "core/followup/lifecycle.h"
#include "core/followup/messages.h"
#include "core/followup/reminders.h"
#include "core/followup/trace.h"
#include "core/language/phrases.h"
#include "core/outreach/guard.h"
#include "core/outreach/outbox.h"
#include "core/outreach/unconfirmed.h"

namespace kith {
namespace {

outreach::Purpose purpose_of(const followup::Item& item) {
  if (item.origin != followup::Origin::request) return outreach::Purpose::check_in;
  return item.precision <= Precision::part_of_day ? outreach::Purpose::reminder : outreach::Purpose::loose_reminder;
}

}  // namespace

Visit::Visit(Scene& scene, const Parts& parts) : scene(scene), parts(parts), ledger(scene) {
  followup::review_items(ledger);
  settle();
}

void Visit::change_settings(const Json& changes) {
  if (changes.empty()) return;
  const Zone old_zone = scene.zone();
  const bool zone_assumed = !scene.settings.stated.contains("timezone");
  scene.change_settings(changes);
  followup::follow_zone(ledger, old_zone, zone_assumed);
  outreach::set_consent(scene, outreach::Purpose::check_in, scene.settings.check_ins);
  outreach::release_holds(scene);
  for (const auto& part : parts) part.second->settings_changed(*this);
}

void Visit::stop_messages() {
  change_settings({{"proactive_care", false}});
  for (const auto& part : parts) part.second->stop_messages(*this);
}

void Visit::keep_fact(const Fact& fact) {
  for (const auto& part : parts) part.second->keep_fact(*this, fact);
}

void Visit::settle() {
  for (const auto& [item, action] : ledger.changes) {
    if (item.sends > 0 && (action == followup::Action::closed || action == followup::Action::moved))
      outreach::end_doubt(scene, {item.public_id()});
    if (item.awaits_message()) {
      const auto purpose = purpose_of(item);
      outreach::propose(scene,
                        {item.public_id(), purpose, *item.due_at, item.lapses_at(), item.has_consent(scene.settings)});
      continue;
    }
    if (action == followup::Action::expired && item.stage == followup::Stage::hook && item.sends == 0) {
      outreach::record_decision(scene, item.public_id(),
                                scene.settings.check_ins ? outreach::Reason::stale : outreach::Reason::no_consent);
    }
    outreach::withdraw(scene, item.public_id());
    if (action == followup::Action::closed &&
        (item.closed_as(followup::Closure::answered) || item.closed_as(followup::Closure::said_done))) {
      keep_fact({(item.kind == followup::Kind::delegated_task ? item.matter : item.words) + " → " + item.updates.back(),
                 "followup:" + item.public_id(),
                 {"followup"}});
    } else if (action == followup::Action::closed && item.closed_as(followup::Closure::marked_done)) {
      keep_fact({item.matter + " ✓", "followup:" + item.public_id(), {"followup"}});
    }
  }
  followup::trace_changes(ledger);
  ledger.changes.clear();
}

std::optional<followup::Item> Visit::item_of(std::string_view subject) const {
  const auto id = followup::parse_item_id(subject);
  return id ? ledger.find(*id) : std::nullopt;
}

outreach::Draft Visit::draft(const followup::Item& item) const {
  const Strings& forbidden = scene.settings.forbidden_emoji;
  Strings lines;
  for (const auto line : lines_of(item.full_text.empty() ? item.matter : item.full_text))
    lines.push_back(outreach::defuse(line, forbidden));
  const std::string matter = join(lines, "\n");
  outreach::Draft draft{name(item.kind), item.language, matter, followup::builtin_message(scene, item, matter),
                        followup::message_brief(scene, item)};
  // A list, a long text or a link goes exactly as it was written, since a model could only damage it.
  if (item.origin == followup::Origin::request && (!item.full_text.empty() || phrase("guard.link").in(matter)))
    draft.brief.clear();
  // A reminder repeats what the user asked to hear, whatever it is. A check-in quotes only what the guard passes.
  if (item.origin != followup::Origin::request && !outreach::guard_message(draft.builtin, forbidden).allow) {
    draft.builtin = say(item.language, "message.unnamed");
  }
  return draft;
}

std::optional<outreach::Draft> Visit::draft(const outreach::Proposal& proposal) {
  if (const auto item = item_of(proposal.subject))
    return item->awaits_message() ? std::optional(draft(*item)) : std::nullopt;
  for (const auto& part : parts) {
    if (auto drafted = part.second->draft(*this, proposal)) return drafted;
  }
  return std::nullopt;
}

void Visit::settled(const outreach::Proposal& proposal, bool sent) {
  auto item = item_of(proposal.subject);
  if (!item) {
    for (const auto& part : parts) part.second->settled(*this, proposal, sent);
  } else if (sent) {
    followup::record_sent(ledger, *item);
  } else {
    followup::close_item(ledger, *item, followup::Closure::not_sent);
  }
}

void Visit::returned(const outreach::Proposal& proposal) {
  if (auto item = item_of(proposal.subject)) followup::record_unsent(ledger, *item, proposal.due_at);
  for (const auto& part : parts) part.second->returned(*this, proposal);
  settle();
}

std::string Visit::voice() {
  std::string text = preferences();
  for (const auto& part : parts) text += "\n" + part.second->voice(*this);
  return std::string(trim(text));
}

std::string Visit::preferences() const {
  const Settings& settings = scene.settings;
  Strings lines;
  if (settings.stated.contains("care_tone")) lines.push_back(scene.say("voice." + name(settings.tone)));
  for (const auto& [entry, words] : {std::pair{"voice.relationship", settings.relationship},
                                     {"voice.use_case", settings.use_case},
                                     {"voice.emoji", join(settings.forbidden_emoji, " ")}}) {
    if (!words.empty()) lines.push_back(scene.say(entry, {{"words", quote(words, 100)}}));
  }
  return join(lines, " ");
}

}  // namespace kith
