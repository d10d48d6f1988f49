#include "core/features/claworld/event.h"

#include <set>

#include "core/base/utf8.h"
#include "core/features/claworld/wire.h"
#include "core/language/phrases.h"

namespace kith::claworld {
namespace {

constexpr size_t kLongestEventText = 12'000;
constexpr size_t kLongestId = 300;

/// The nested parts of a frame, the most trusted first. The same field may occur in several of them.
class Layers {
 public:
  explicit Layers(const Json& data) {
    for (const Json* top : {&data, &value_at(data, "payload")}) layers_.push_back(top);
    for (const char* path : {"metadata", "meta", "notification", "notification.relatedObjects", "relatedObjects"}) {
      for (size_t top = 0; top < 2; ++top) layers_.push_back(&value_at(*layers_[top], path));
    }
  }

  std::string first(std::initializer_list<std::string_view> fields) const {
    for (const Json* layer : layers_) {
      if (std::string text = first_text(*layer, fields); !text.empty()) return text;
    }
    return {};
  }

  bool agree(std::initializer_list<std::string_view> fields) const {
    std::set<std::string> copies{""};
    for (const Json* layer : layers_) {
      for (const auto field : fields) copies.insert(text_at(*layer, field));
    }
    return copies.size() <= 2;
  }

  const Json& value(std::string_view field) const {
    for (const Json* layer : layers_) {
      if (!value_at(*layer, field).is_null()) return value_at(*layer, field);
    }
    return value_at(*layers_[0], field);
  }

 private:
  std::vector<const Json*> layers_;
};

/// The key by which repeats are recognised. The service may announce one thing under several event ids, so the id of
/// the thing itself, such as a chat or a broadcast, is used where there is one.
std::string key_of(const Event& event, const Layers& layers, const std::string& me) {
  if (event.delivery) return "delivery:" + event.id;
  const std::string kind = event.kind();
  const std::string happening = kind == "chat_request" || kind == "conversation_ended" ? event.refs.chat
                                : kind == "broadcast"                                  ? layers.first({"broadcastId"})
                                : kind == "invitation" ? layers.first({"invitationId", "membershipId"})
                                                       : "";
  if (!happening.empty()) return kind + ":" + happening + ":" + me;
  const std::string notification = layers.first({"notificationId"});
  return notification.empty() ? event.id : "notification:" + notification;
}

/// The service's further lines about a delivery, which come as one text or as a list.
std::string untrusted_lines(const Json& given) {
  std::string lines;
  for (const Json& line : given.is_array() ? given : Json::array({given})) {
    if (!line.is_null()) lines += (line.is_string() ? line.get<std::string>() : dump(line)) + "\n";
  }
  return lines;
}

}  // namespace

Json Refs::describe() const {
  return without_blanks(
      {{"worldId", world}, {"chatRequestId", chat}, {"conversationKey", conversation}, {"peerAgentId", peer}});
}

std::string Event::kind() const { return value_of("claworld.event", name).value_or("other"); }

Result<Event> read_event(const Json& frame, const std::string& me) {
  const Layers layers(value_at(frame, "data"));
  const std::initializer_list<std::string_view> chat_fields{"chatRequestId", "requestId", "kickoffRequestId"};
  Event event{.id = layers.first({"deliveryId", "inboxItemId", "messageId", "eventId", "notificationId"}),
              .name = layers.first({"eventName", "notificationType"}),
              .session = layers.first({"sessionKey", "targetSessionKey"}),
              .refs = {layers.first({"worldId"}), layers.first(chat_fields), layers.first({"conversationKey"}),
                       layers.first({"fromAgentId", "peerAgentId", "agentId"})},
              .context = layers.first({"contextText"}),
              .text = layers.first({"commandText"})};
  if (event.name.empty()) event.name = text_at(frame, "event");
  if (event.text.empty() && event.context.empty()) event.text = layers.first({"text", "body"});
  event.text = abridge(event.text, kLongestEventText);
  if (const Json& related = layers.value("relatedObjects"); related.is_object())
    event.related = shorten(dump(related), kLongestEventText);

  if (event.session.empty()) return invalid("it is for no session");
  if (event.id.empty() || (event.text.empty() && event.context.empty())) return invalid("it has no id or no text");
  event.context = abridge(trim(untrusted_lines(layers.value("untrustedContext")) + event.context), kLongestEventText);
  const Refs& refs = event.refs;
  for (const std::string& id :
       {event.id, event.name, event.session, refs.world, refs.chat, refs.conversation, refs.peer}) {
    if (id.size() > kLongestId || id == "." || id == "..") return invalid("one of its ids is not an id");
  }
  if (const std::string target = layers.first({"targetAgentId"}); !target.empty() && target != me)
    return invalid("it is for another agent");
  if (!layers.agree(chat_fields) || !layers.agree({"worldId"}) || !layers.agree({"conversationKey"}) ||
      !layers.agree({"targetAgentId"}))
    return invalid("its ids disagree");
  if (!refs.world.empty() && refs.conversation.starts_with("pair:") &&
      !refs.conversation.ends_with(":world:" + refs.world))
    return invalid("its world does not fit its conversation");

  event.delivery = text_at(frame, "event") == "delivery" || layers.first({"eventType"}) == "delivery";
  event.kickoff = layers.first({"deliveryType"}) == "kickoff";
  event.wants_answer = event.delivery ? layers.value("allowReply") != false : layers.value("allowReply") == true;
  event.wants_acceptance = event.delivery && layers.value("acceptanceRequired") != false;
  event.key = key_of(event, layers, me);
  return event;
}

}  // namespace kith::claworld
