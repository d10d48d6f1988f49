#include "core/outreach/unconfirmed.h"

#include "core/base/utf8.h"
#include "core/outreach/tickets.h"

namespace kith::outreach {
namespace {

constexpr std::string_view kUnconfirmedDocument = "unconfirmed";
constexpr size_t kQuotedReminder = 200;
constexpr size_t kQuotedAtOnce = 400;

struct Unconfirmed {
  std::string subject, text;
  /// While the host may still report.
  std::optional<Instant> awaited_until;
  std::optional<int64_t> told_in_turn;
};
KITH_STORED(Unconfirmed, subject, text, awaited_until, told_in_turn)

using Unconfirmeds = std::vector<Unconfirmed>;

void save_unconfirmed(Scene& scene, const Unconfirmeds& all) {
  scene.save(kUnconfirmedDocument, all.empty() ? Json() : Json(all));
}

void change_unconfirmed(Scene& scene, const Strings& subjects, const std::function<void(Unconfirmed&)>& change) {
  auto all = scene.load_as<Unconfirmeds>(kUnconfirmedDocument);
  for (Unconfirmed& each : all) {
    if (has(subjects, each.subject)) change(each);
  }
  if (!all.empty()) save_unconfirmed(scene, all);
}

}  // namespace

void await_confirmation(Scene& scene, const std::vector<Piece>& pieces) {
  if (!is_reminder(pieces.front().proposal.purpose)) return;
  auto all = scene.load_as<Unconfirmeds>(kUnconfirmedDocument);
  for (const Piece& piece : pieces)
    all.push_back({piece.proposal.subject, shorten(piece.draft.builtin, kQuotedReminder), scene.now + kTimeToDeliver});
  save_unconfirmed(scene, all);
}

void doubt_delivery(Scene& scene, const Strings& subjects) {
  change_unconfirmed(scene, subjects, [](Unconfirmed& each) { each.awaited_until.reset(); });
}

void end_doubt(Scene& scene, const Strings& subjects) {
  auto all = scene.load_as<Unconfirmeds>(kUnconfirmedDocument);
  if (std::erase_if(all, [&](const Unconfirmed& each) { return has(subjects, each.subject); }) > 0)
    save_unconfirmed(scene, all);
}

std::optional<DoubtNote> doubt_note(Scene& scene) {
  auto all = scene.load_as<Unconfirmeds>(kUnconfirmedDocument);
  const auto told = [&](const Unconfirmed& each) {
    return each.told_in_turn && each.told_in_turn != scene.presence.turn;
  };
  if (std::erase_if(all, told) > 0) save_unconfirmed(scene, all);
  Strings subjects;
  std::string words;
  for (const Unconfirmed& each : all) {
    if (scene.now < each.awaited_until) continue;
    if (count_characters(words) + count_characters(each.text) > kQuotedAtOnce) break;
    words += (words.empty() ? "" : " ") + quote(each.text, kQuotedReminder);
    subjects.push_back(each.subject);
  }
  if (subjects.empty()) return std::nullopt;
  return DoubtNote{{Note::Rank::outcome, scene.say("note.maybe_unsent", {{"words", words}})}, subjects};
}

void mark_told(Scene& scene, const DoubtNote& told) {
  change_unconfirmed(scene, told.subjects, [&](Unconfirmed& each) { each.told_in_turn = scene.presence.turn; });
}

}  // namespace kith::outreach
