#include "core/followup/reminders.h"

#include "core/followup/concern.h"
#include "core/followup/conversation.h"
#include "core/followup/lifecycle.h"
#include "core/followup/request.h"

namespace kith::followup {
namespace {

constexpr size_t kRequestsNoted = 4;

}  // namespace

void take_requests(Ledger& ledger, const Text& message, TurnResult& result) {
  Scene& scene = ledger.scene;
  for (const Request& request : read_requests(message, scene.present())) {
    if (request.repeats) {
      scene.note(Note::Rank::outcome, "note.repeating");
      scene.save("left_to_agent", scene.presence.turn);
      continue;
    }
    if (!request.when && request.when.error().code == Code::too_large) {
      result.problems.push_back(request.when.error());
      scene.note(Note::Rank::outcome, "note.too_many");
      continue;
    }
    if (!request.when) {
      result.problems.push_back({Code::invalid_argument, request.time_words + ": " + request.when.error().message});
      scene.note(Note::Rank::outcome, "note.bad_time", {{"words", quote(request.time_words, kQuotedMatter)}});
      continue;
    }
    Item item = draft_item(scene, Kind::delegated_task, message.original());
    item.before = last_user_line(scene);
    item.matter = !request.matter.empty() ? request.matter : !item.before.empty() ? item.before : item.words;
    item.time_words = request.time_words;
    open_request(ledger, item, request.when->value_or(Moment{default_reminder_time(scene), Precision::vague}));
    if (result.items.size() < kRequestsNoted) {
      scene.note(Note::Rank::outcome, *request.when ? "note.reminder_set" : "note.reminder_set_default",
                 {{"matter", quoted_matter(item)}, {"when", scene.say_time(*item.due_at)}});
    }
    result.items.push_back(std::move(item));
  }
  if (result.items.size() > kRequestsNoted)
    scene.note(Note::Rank::outcome, "note.reminders_more", {{"n", std::to_string(result.items.size())}});
  if (!result.items.empty()) scene.note(Note::Rank::outcome, "note.confirm_once");
}

}  // namespace kith::followup
