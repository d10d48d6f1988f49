// How a request to forget one subject reaches Kith: in plain words, through the agent's tool, or from the reading.
#include "core/features/memory/forgetting.h"
#include "core/features/memory/transcripts.h"
#include "core/language/own_words.h"
#include "core/language/phrases.h"
#include "core/language/terms.h"
#include "core/person/question.h"
#include "core/person/subject.h"

namespace kith::memory {
namespace {

/// "That" means the message before, if it came this recently.
constexpr Hours kThatReachesBack{2};
/// Whether a subject may be erased. A message that asks for it is its own yes.
constexpr Question kEraseQuestion{{"memory.erase_asked"}, 2, Minutes(30)};

struct ForgetArguments {
  Strings subject;
};
KITH_JSON(ForgetArguments, subject)

bool asks_to_forget(std::string_view own) {
  return phrase("memory.forget.hint").in(phrase("memory.forget.lookalike").replace(std::string(own), " "));
}

/// A subject such as "it" or "Friday" would match far more than the user means.
bool names_a_subject(const std::string& subject) {
  return !terms(phrase("memory.forget.vague").replace(fold(subject), " ")).empty();
}

/// The request, if the rules account for the whole message.
std::optional<ForgetSubject> plain_request(const Service& service, const PersonContext& person, const Text& message) {
  const std::string bare = phrase("text.closing_marks").replace(message.folded(), "");
  for (const Pattern& rule : rules("memory.forget.subject")) {
    const auto match = rule.find(bare);
    if (!match) continue;
    const std::string subject(trim((*match)["subject"]));
    if (!names_a_subject(subject) || phrase("memory.forget.unsure").in(subject)) break;
    return ForgetSubject{{subject}};
  }
  // Only the mirror can say what the message before was.
  const auto before = person.presence.spoke_at;
  if (!phrase("memory.forget.that").is(bare) || service.options.mirror.mode == MirrorMode::off || !before ||
      person.now > *before + kThatReachesBack)
    return std::nullopt;
  return ForgetSubject{{}, before};
}

/// The reading may erase only a subject that the user named, or that they had just spoken of if they named none.
bool is_asked_for(const std::string& subject, const ChangeSource& source, const ShownToReading& shown) {
  if (speaks_of(source.message, {subject})) return true;
  const auto messages = split(shown.words, '\n');
  const auto request = std::find_if(messages.begin(), messages.end(),
                                    [&](std::string_view each) { return own_words(fold(each)) == source.message; });
  return request != messages.end() && request != messages.begin() && speaks_of(*std::prev(request), {subject});
}

Result<Applied> forget_subject(Service& service, Transaction& tx, ForgetSubject request, const ChangeSource& source) {
  PersonContext& person = tx.person;
  std::erase_if(request.subject, [](const std::string& subject) { return !names_a_subject(subject); });
  const bool by_reading = source.reader == Reader::reading;
  if (by_reading) {
    if (!asks_to_forget(source.message)) return invalid("the user did not ask for anything to be forgotten");
    const auto shown = service.shown_to(person.id);
    std::erase_if(request.subject, [&](const std::string& subject) { return !is_asked_for(subject, source, *shown); });
  }
  if (request.subject.empty() && !request.said_at)
    return invalid("subject must name a person or a matter, such as \"the loan\"");
  if (source.reader == Reader::rules || source.reader == Reader::agent) keep_turn_out_of_mirror(person);
  begin_forgetting(tx, request, person.presence.turn + (by_reading ? 1 : 0));
  return Applied{.summary = person.say("memory.erased.summary"), .keeps_quote = false};
}

void hand_over_request(Transaction& tx, const Text& message, TurnOutcome& outcome) {
  if (!asks_to_forget(own_words(message.folded()))) return;
  PersonContext& person = tx.person;
  person.save(kEraseQuestion.document, {person.presence.turn - 1, person.now});
  outcome.handed_over = true;
  person.note(ContextNote::Rank::outcome, "memory.forget.handed_over");
}

/// Erasing cannot be undone, so an agent's word is not enough unless the user has just asked or been asked.
Result<Json> forget_tool(Service& /*service*/, const ToolCall& call, const ForgetArguments& args) {
  bool applied = false;
  auto answer = call.transact([&](Transaction& tx) -> Result<Json> {
    if (call.caller.role == Role::agent && !kEraseQuestion.accepts_answer(tx.person)) {
      kEraseQuestion.ask(tx.person);
      return Json{{"forgotten", false}, {"text", tx.person.say("memory.forget.ask_first")}};
    }
    applied = true;
    return apply_change(tx, ForgetSubject{args.subject}, tx.source(call.reader())).map([](const Applied& /*done*/) {
      return Json();
    });
  });
  if (!answer || !applied) return answer;
  return call.transact([](Transaction& tx) -> Result<Json> {
    const std::string report = take_erasure_report(tx.person);
    if (report == tx.person.say("memory.erased.failed")) return fail(Code::storage, report);
    return Json{{"forgotten", true}, {"text", report}};
  });
}

}  // namespace

void register_forget_requests(Registry& registry, const SharedService& service) {
  registry.add_change<ForgetSubject>(
      [service](Transaction& tx, const ForgetSubject& request, const ChangeSource& source) {
        return forget_subject(*service, tx, request, source);
      });
  registry.plain_commands.emplace_back([service](Transaction& tx, const Text& message) {
    const auto request =
        phrase("memory.forget.verb").in(message.folded()) ? plain_request(*service, tx.person, message) : std::nullopt;
    return request && apply_change(tx, *request, tx.source(Reader::rules, message.original()));
  });
  registry.message_rules.emplace_back(hand_over_request);
  add_tool(registry, service, "kith_forget", forget_tool);
}

}  // namespace kith::memory
