#include "core/features/style/consent.h"

#include <limits>
#include <utility>

#include "core/features/style/own_messages.h"
#include "core/features/style/state.h"
#include "core/person/question.h"

namespace kith::style {
namespace {

constexpr int kStatedConfidence = 10;
/// The agent names the consent that it passes on, so a late yes cannot be mistaken for the answer to something else.
constexpr int64_t kAnyLaterMessage = std::numeric_limits<int32_t>::max();
constexpr Question kSentMessagesQuestion{{"style.consent_asked"}, kAnyLaterMessage, std::nullopt};
constexpr Question kOwnMessagesQuestion{{"style.own_consent_asked"}, kAnyLaterMessage, std::nullopt};

void record_consent(Transaction& tx, bool given) {
  change_files(tx, [given, now = tx.person.now](const StyleFiles& files) {
    files.add_record({"preference", "style_consent",
                      given ? "opted in to style sample collection" : "declined style sample collection",
                      kStatedConfidence, "user-stated"},
                     now);
  });
}

Consent take_answer(Transaction& tx, ConsentFor source, std::optional<bool> answer, Reader reader) {
  PersonContext& person = tx.person;
  const bool own = source == ConsentFor::messages_to_agent;
  const Question& question = own ? kOwnMessagesQuestion : kSentMessagesQuestion;
  State state = person.load(kState);
  if (const auto turn = std::exchange(own ? state.own_asked_in_turn : state.asked_in_turn, std::nullopt))
    person.save(question.document, {*turn, person.now});

  std::optional<bool>& consent = own ? state.own_consent : state.consent;
  const bool unconfirmed =
      answer == true && consent != true && reader == Reader::agent && !question.accepts_answer(person);
  const bool unanswered = unconfirmed || (!answer && !consent);
  if (unanswered) {
    if (!question.was_ever_asked(person)) question.ask(person);
  } else if (answer) {
    if (!own && consent != answer) record_consent(tx, *answer);
    consent = answer;
    person.erase(question.document);
  }
  person.save(kState, state);
  if (unanswered) return Consent::unanswered;
  return consent == true ? Consent::given : Consent::refused;
}

}  // namespace

Consent settle_consent(Transaction& tx, ConsentFor source, std::optional<bool> answer, Reader reader) {
  const Consent consent = take_answer(tx, source, answer, reader);
  if (answer == false && (source == ConsentFor::messages_to_agent || tx.person.load(kState).own_consent == true)) {
    take_answer(tx, ConsentFor::messages_to_agent, false, reader);
    forget_channel(tx, kOwnChannel);
  }
  return consent;
}

}  // namespace kith::style
