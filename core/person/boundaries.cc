#include "core/person/boundaries.h"

#include "core/person/hard_spell.h"
#include "core/person/subject.h"

namespace kith {

std::vector<Boundary> standing_boundaries(const PersonContext& person) {
  std::vector<Boundary> standing = person.load(kBoundaries).all;
  std::erase_if(standing, [&](const Boundary& boundary) { return boundary.until && *boundary.until <= person.now; });
  return standing;
}

bool is_forbidden(const PersonContext& person, std::string_view text) {
  const auto standing = standing_boundaries(person);
  return std::any_of(standing.begin(), standing.end(), [&](const Boundary& boundary) {
    return boundary.kind == BoundaryKind::subject && speaks_of(text, boundary.subject);
  });
}

bool may_raise(const PersonContext& person, std::string_view text) {
  return !is_forbidden(person, text) && !speaks_of_hard_spell(person, text);
}

bool is_unwanted_kind(const PersonContext& person, std::string_view message_kind) {
  const auto standing = standing_boundaries(person);
  return std::any_of(standing.begin(), standing.end(), [&](const Boundary& boundary) {
    return boundary.kind == BoundaryKind::message_kind && boundary.message_kind == message_kind;
  });
}

}  // namespace kith
