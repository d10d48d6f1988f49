#include "core/features/memory/traits.h"

#include <cmath>

#include "core/language/phrases.h"

namespace kith::memory {
namespace {

constexpr double kPassingImportance = 0.5;
constexpr Days kTransientHalfLife{30};
constexpr Days kStableHalfLife{60};

}  // namespace

Traits traits_of(const Entry& entry) {
  const std::string folded = fold(entry.text);
  Strings marks = values_in("memory.trait", folded);
  for (const auto& tag : entry.list("tags")) {
    for (auto& mark : values_in("memory.tag", fold(tag))) marks.push_back(std::move(mark));
  }
  Traits traits{.preference = has(marks, "preference"),
                .decision = has(marks, "decision"),
                .project = has(marks, "project"),
                .lasting = has(marks, "lasting")};
  traits.useful = has(marks, "useful") || traits.preference || traits.decision || traits.lasting;
  const auto inferred = has(marks, "foundational")        ? Durability::foundational
                        : traits.project || traits.useful ? Durability::project_stable
                                                          : Durability::transient;
  traits.durability = find_named<Durability>(entry.field("durability")).value_or(inferred);
  return traits;
}

double usual_importance(const Traits& traits) {
  const bool stands = traits.preference || traits.decision || traits.lasting;
  return stands || traits.durability == Durability::foundational ? kIdentityImportance : kPassingImportance;
}

double best_importance(const Entry& entry) {
  return std::max(entry.importance(), entry.number("initial_importance", 0));
}

double decay(Durability durability, Seconds age) {
  if (durability == Durability::foundational || age <= 0s) return 1;
  const Days half_life = durability == Durability::transient ? kTransientHalfLife : kStableHalfLife;
  return std::exp2(-(std::chrono::duration<double>(age) / half_life));
}

bool has_expired(const Entry& entry, Instant now) {
  const auto until = entry.instant("valid_until");
  // A bare day is valid to its end.
  return until && now >= *until + Days(parse_day(entry.field("valid_until")) ? 1 : 0);
}

std::vector<Instant> times_stated(const Entry& entry) {
  std::vector<Instant> times{entry.time};
  for (const auto& text : entry.list("repeated_at")) {
    if (const auto time = read_time(text)) times.push_back(*time);
  }
  std::sort(times.begin(), times.end());
  return times;
}

Instant last_seen(const Entry& entry) { return times_stated(entry).back(); }

std::string_view statement(std::string_view text) {
  const size_t end = text.starts_with("Derived from mem:") ? text.find(". ") : std::string_view::npos;
  return end == std::string_view::npos ? text : text.substr(end + 2);
}

std::string normal_form(std::string_view text) {
  const std::string folded = fold(statement(text));
  std::string form;
  // Marks such as those of "C++" and "A-" change the meaning, so they stay.
  for (const auto token : tokens(folded, true)) {
    const auto at = static_cast<size_t>(token.data() - folded.data());
    const auto in_word = [&](size_t i) {
      return i < folded.size() && std::isalnum(static_cast<unsigned char>(folded[i])) != 0;
    };
    const bool is_sign = token == "-" ? in_word(at - 1) != in_word(at + 1)
                                      : token.find_first_not_of("+#<>=%$") == std::string_view::npos;
    if (is_sign || !tokens(token).empty()) form.append(form.empty() ? "" : " ").append(token);
  }
  return form.empty() ? folded : form;
}

std::string_view speaker_of(std::string_view folded) {
  constexpr size_t kLongestName = 30;
  const size_t colon = folded.substr(0, kLongestName).find(':');
  if (colon == std::string_view::npos || !phrase("memory.speaker").is(folded.substr(0, colon))) return {};
  return folded.substr(0, colon);
}

}  // namespace kith::memory
