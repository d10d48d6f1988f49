#include "tests/fuzz/targets.h"
#include "tests/support/child.h"

namespace kith::fuzz {
namespace {

class Property : public testing::TestWithParam<size_t> {};

TEST_P(Property, HoldsForSeedsAndTheirMutations) {
  const Target& target = targets()[GetParam()];
  Random random(hash_of(target.name) + test::amount("KITH_SEED", 0));
  const size_t seeds = target.seeds.size();
  std::string input;
  for (size_t i = 0, count = seeds + test::amount("KITH_INPUTS", target.inputs); i < count; ++i) {
    if (i < seeds || random.chance(0.4)) input = target.seeds[i < seeds ? i : random.below(seeds)];
    if (i >= seeds) input = mutate(input, target, random);
    ASSERT_NO_THROW(target.check(input)) << testing::PrintToString(input);
  }
}

INSTANTIATE_TEST_SUITE_P(Of, Property, testing::Range(size_t{0}, targets().size()),
                         [](const auto& each) { return targets()[each.param].name; });

}  // namespace
}  // namespace kith::fuzz
