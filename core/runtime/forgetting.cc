#include "core/runtime/forgetting.h"

#include "core/language/phrases.h"
#include "core/person/question.h"

namespace kith {
namespace {

constexpr Question kForgetQuestion{{"forget_asked"}, 1, Minutes(15)};
constexpr size_t kQuotedFarewell = 600;

}  // namespace

std::string ask_to_forget(PersonContext& person) {
  kForgetQuestion.ask(person);
  return person.say("forget.warning");
}

std::string agree_to_forget(Transaction& tx) {
  tx.forgetting = true;
  Strings lines = gather(tx.registry.farewells, tx);
  lines.push_back(tx.person.say("forget.done"));
  return join(lines, "\n");
}

bool handle_forget_me(Transaction& tx, const Text& message) {
  PersonContext& person = tx.person;
  const std::string bare = phrase("text.closing_marks").replace(message.folded(), "");
  const bool confirms = phrase("forget.confirm").is(bare) && kForgetQuestion.accepts_answer(person);
  if (!confirms && !phrase("forget.ask").is(bare)) return false;
  person.notes.clear();
  person.note(ContextNote::Rank::outcome, "note.relay",
              {{"words", quote(confirms ? agree_to_forget(tx) : ask_to_forget(person), kQuotedFarewell)}});
  return true;
}

std::string forget_command(Transaction& tx, std::string_view words) {
  const bool confirms = phrase("forget.confirm").is(fold(words)) && kForgetQuestion.accepts_command(tx.person);
  return confirms ? agree_to_forget(tx) : ask_to_forget(tx.person);
}

}  // namespace kith
