#include "core/runtime/turn_outcome.h"

namespace kith {

Json describe(const TurnOutcome& outcome) {
  Json problems = Json::array();
  for (const Error& problem : outcome.problems)
    problems.push_back({{"code", problem.code}, {"message", problem.message}});
  return {{"route", outcome.route},
          {"kind", outcome.kind},
          {"hook", outcome.hooks.empty() ? Json() : outcome.hooks.front()},
          {"hooks", outcome.hooks},
          {"closed", outcome.closed},
          {"moved", outcome.moved},
          {"settings_changed", outcome.settings_changed},
          {"crisis", outcome.crisis},
          {"handed_over", outcome.handed_over},
          {"problems", problems}};
}

}  // namespace kith
