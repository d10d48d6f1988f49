#include "core/claworld/conversation.h"

#include "core/base/utf8.h"
#include "core/claworld/folder.h"
#include "core/claworld/transcript.h"
#include "core/claworld/wire.h"
#include "core/language/phrases.h"
#include "core/language/secrets.h"

namespace kith::claworld {
namespace {

constexpr std::string_view kEndToken = "[[request_conversation_end]]";
constexpr size_t kLongestLine = 4000;
constexpr int kAnswerTokens = 800;
constexpr Seconds kAnswerTimeout{90};
// The service can announce a delivery a moment before it can find it.
constexpr int kDeliveryTries = 20;
constexpr std::chrono::milliseconds kDeliveryPause{10};

int turns_taken(const std::vector<Line>& lines) {
  return static_cast<int>(
      std::count_if(lines.begin(), lines.end(), [](const Line& line) { return line.speaker == Speaker::local; }));
}

Reply post_to_delivery(const Service& service, const Event& event, const std::string& step, Json fields) {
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

}  // namespace

std::optional<Completion> hear_peer(Scene& scene, const Account& account, const Event& event) {
  if (event.kickoff) {
    record_line(scene, event, Speaker::brief, event.context + "\n" + event.text);
  } else {
    record_line(scene, event, Speaker::brief, event.context);
    record_line(scene, event, Speaker::peer, event.text);
  }
  const auto lines = recorded_lines(scene, event.chat());
  const int left = account.turns_a_chat - turns_taken(lines);
  if (left <= 0 || !event.wants_answer) return std::nullopt;

  Strings prompt;
  for (const Line& line : lines) {
    std::string said =
        say(Language::en, "prompt.claworld.line." + name(line.speaker),
            {{"words", quote(line.text, line.speaker == Speaker::brief ? kPageCharacters : kLongestLine)}});
    if (line.speaker != Speaker::brief || !has(prompt, said)) prompt.push_back(std::move(said));
  }
  prompt.push_back(say(Language::en, left == 1 ? "prompt.claworld.last_turn" : "prompt.claworld.next_turn"));
  const std::string profile = Folder::read(Folder(scene.workspace()).path_of(Page::profile));
  return Completion{.purpose = "claworld_chat",
                    .system = say(Language::en, "prompt.claworld.chat",
                                  {{"profile", shorten(account.scrub_text(redact(profile)), kPageCharacters)}}),
                    .prompt = join(prompt, "\n"),
                    .max_tokens = kAnswerTokens,
                    .timeout = kAnswerTimeout};
}

Answer word_answer(Scene& scene, const Account& account, const Event& event, std::string_view words) {
  std::string text(trim(phrase("claworld.thinking").replace(std::string(words), "")));
  if (phrase("claworld.no_reply").in(text)) return {.silence = "no_reply_token"};
  if (text.empty()) return {.silence = "no_renderable_reply"};
  if (phrase("claworld.host_notice").in(text)) return {.silence = "operational_notice_only"};
  text = shorten(account.scrub_text(redact(text)), kLongestLine);
  const bool last = turns_taken(recorded_lines(scene, event.chat())) + 1 >= account.turns_a_chat;
  if (last && !contains(text, kEndToken)) text += " " + std::string(kEndToken);
  record_line(scene, event, Speaker::local, text);
  return {.text = text};
}

void accept_delivery(const Service& service, const Event& event) {
  if (!post_to_delivery(service, event, "accepted", {{"sessionKey", event.session}, {"source", "runtime_dispatch"}}))
    service.host.log(LogLevel::warning, "Claworld did not take the acceptance of a delivery");
}

Reply send_answer(const Service& service, const Event& event, const Answer& answer) {
  const std::string& source = service.account.client;
  Reply reply =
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
