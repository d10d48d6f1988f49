#include "core/person/question.h"

namespace kith {
namespace {

bool can_answer_in(const Question& question, const PersonContext& person, int64_t turn) {
  const auto asked = person.find(question.document);
  return asked && turn > asked->turn && turn <= asked->turn + question.messages &&
         (!question.lifetime || person.now <= asked->at + *question.lifetime);
}

}  // namespace

void to_json(Json& out, const AskedAt& asked) { out = std::pair(asked.turn, asked.at); }

void from_json(const Json& in, AskedAt& asked) {
  // Format 4 stored only the turn for the questions that have no lifetime.
  asked = in.is_array() ? AskedAt{in.at(0).get<int64_t>(), in.at(1).get<Instant>()} : AskedAt{in.get<int64_t>()};
}

void Question::ask(PersonContext& person) const { person.save(document, {person.presence.turn, person.now}); }

bool Question::was_ever_asked(const PersonContext& person) const { return person.find(document).has_value(); }

bool Question::accepts_answer(const PersonContext& person) const {
  return can_answer_in(*this, person, person.presence.turn);
}

bool Question::accepts_command(const PersonContext& person) const {
  return can_answer_in(*this, person, person.presence.turn + 1);
}

}  // namespace kith
