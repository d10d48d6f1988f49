#include "core/features/claworld/conversation.h"

#include "core/base/utf8.h"
#include "core/features/claworld/folder.h"
#include "core/features/claworld/privacy.h"
#include "core/features/claworld/transcript.h"
#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"
#include "core/language/recital.h"

namespace kith::claworld {
namespace {

constexpr std::string_view kEndToken = "[[request_conversation_end]]";
constexpr int kAnswerTokens = 800;
constexpr Seconds kAnswerTimeout{90};
constexpr int kDrafts = 2;
/// In characters. A shorter message, such as "Yes, please.", may rightly come twice in a chat.
constexpr size_t kShortestRepeat = 25;
/// A brief often holds the very sentence to open with, so the chat's first message may repeat that much of it.
constexpr int kOpenerWords = 25;
// The service can announce a delivery a moment before it can find it.
constexpr int kDeliveryTries = 20;
constexpr std::chrono::milliseconds kDeliveryPause{10};

int turns_taken(const std::vector<Line>& lines) {
  return static_cast<int>(
      std::count_if(lines.begin(), lines.end(), [](const Line& line) { return line.speaker == Speaker::local; }));
}

ToolResult post_to_delivery(const Service& service, const Event& event, const std::string& step, Json fields) {
  fields["fromAgentId"] = service.account.me;
  Request request{"POST", "/v1/runtime-deliveries/" + url_encoded(event.id) + "/" + step, fields, kQuickCall,
                  Keys::token_only};
  for (int tries = 1;; ++tries) {
    auto reply = service.send(request);
    if (reply || tries == kDeliveryTries || reply.error().status != 404 ||
        !has(Strings{reply.error().code, text_at(reply.error().body, "reason")}, "delivery_not_found"))
      return reply;
    request.delay = kDeliveryPause;
  }
}

bool recites_brief(const ChatPrompt& question, const std::string& text) {
  return words_recited(text, question.briefs, question.said) > (question.said.empty() ? kOpenerWords : 0);
}

/// A model that has lost the thread says its last message again, or copies out its prompt.
bool has_lost_thread(const ChatPrompt& question, const std::string& text) {
  return phrase("claworld.prompt_frame").in(text) ||
         words_recited(text, say(Language::en, "prompt.claworld.chat", {{"profile", ""}})) > 0 ||
         (count_characters(text) >= kShortestRepeat && has(question.own_lines, text));
}

}  // namespace

std::optional<ChatPrompt> record_peer_turn(PersonContext& person, const Account& account, const Event& event,
                                           const Result<Profile>& owner_profile) {
  if (event.kickoff) {
    record_line(person, event, Speaker::brief, event.context + "\n" + event.text);
  } else {
    record_line(person, event, Speaker::brief, event.context);
    record_line(person, event, Speaker::peer, event.text);
  }
  const auto lines = recorded_lines(person, event.chat());
  const int left = account.turns_a_chat - turns_taken(lines);
  if (left <= 0 || !event.wants_answer) return std::nullopt;

  ChatPrompt question;
  Strings prompt;
  for (const Line& line : lines) {
    const bool brief = line.speaker == Speaker::brief;
    (brief ? question.briefs : question.said) += line.text + "\n";
    if (line.speaker == Speaker::local) question.own_lines.push_back(line.text);
    const size_t room = brief ? kPageCharacters : kLongestLine;
    std::string said = say(Language::en, "prompt.claworld.line." + name(line.speaker),
                           {{"words", quote(abridge(line.text, room), room)}});
    if (!brief || !has(prompt, said)) prompt.push_back(std::move(said));
  }
  prompt.push_back(say(Language::en, left == 1 ? "prompt.claworld.last_turn" : "prompt.claworld.next_turn"));
  const Profile profile = require(owner_profile);
  question.limits = account.scrub_text(profile.limits);
  question.completion = {
      .purpose = "claworld_chat",
      .system = say(Language::en, "prompt.claworld.chat", {{"profile", account.scrub_text(profile.open)}}),
      .prompt = join(prompt, "\n"),
      .max_tokens = kAnswerTokens,
      .timeout = kAnswerTimeout};
  return question;
}

Result<Answer> write_answer(const Service& service, const Event& event, const ChatPrompt& question) {
  Completion request = question.completion;
  // A thinking model may have spent all its tokens before the answer.
  if (event.attempts > 1) request.max_tokens *= 4;
  const Language language = detect_language(event.text, Language::en);
  for (int draft = 0; draft < kDrafts; ++draft) {
    const auto message = service.host.complete(request).and_then(
        [&](const std::string& words) { return message_in(service.account, words); });
    if (!message) return tl::unexpected(message.error());
    const std::optional<std::string>& written = *message;
    if (!written) return Answer{.silence = "no_reply_token"};
    const std::string& text = *written;
    if (has_lost_thread(question, text)) {
      if (draft + 1 < kDrafts) {
        request.prompt += "\n" + say(Language::en, "prompt.claworld.lost");
        continue;
      }
      const char* farewell = contains(event.text, kEndToken) ? "claworld.peer.goodbye" : "claworld.peer.leave";
      return Answer{.text = say(language, farewell) + " " + std::string(kEndToken), .withheld = true};
    }
    const auto fit = recites_brief(question, text) ? false : keeps_limits(service.host, question.limits, text);
    if (!fit) return tl::unexpected(fit.error());
    if (*fit) return Answer{.text = text};
    request.prompt += "\n" + say(Language::en, "prompt.claworld.withheld");
  }
  return Answer{.text = say(language, question.said.empty() ? "claworld.peer.greet" : "claworld.peer.decline"),
                .withheld = true};
}

Answer record_answer(PersonContext& person, const Account& account, const Event& event, Answer answer) {
  if (answer.withheld) journal(person, {"conversation", "withheld", event.name, event.refs});
  if (answer.text.empty()) return answer;
  const bool last = turns_taken(recorded_lines(person, event.chat())) + 1 >= account.turns_a_chat;
  if (last && !contains(answer.text, kEndToken)) answer.text += " " + std::string(kEndToken);
  record_line(person, event, Speaker::local, answer.text);
  return answer;
}

void accept_delivery(const Service& service, const Event& event) {
  if (!post_to_delivery(service, event, "accepted", {{"sessionKey", event.session}, {"source", "runtime_dispatch"}}))
    service.host.log(LogLevel::warning, "Claworld did not take the acceptance of a delivery");
}

ToolResult send_answer(const Service& service, const Event& event, const Answer& answer) {
  const std::string& source = service.account.client;
  ToolResult reply =
      answer.text.empty()
          ? post_to_delivery(service, event, "kept-silent", {{"reason", answer.silence}, {"source", source}})
          : post_to_delivery(service, event, "reply", {{"payload", {{"text", answer.text}, {"source", source}}}});
  if (!reply && text_at(reply.error().body, "delivery.status") == (answer.text.empty() ? "kept_silent" : "replied"))
    reply = Json::object();
  if (!reply || !answer.closes || event.refs.conversation.empty()) return reply;
  return service.send({"POST",
                       "/v1/chat-requests/conversations/close",
                       {{"actorAgentId", service.account.me}, {"conversationKey", event.refs.conversation}}});
}

}  // namespace kith::claworld
