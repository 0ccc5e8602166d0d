#include <shapeseek/geometry/scan.h>

#include <gtest/gtest.h>

#include "identification/identifier_stages.h"
#include "support/library.h"

namespace shapeseek::test {
namespace {

TEST(Screening, PicksAModelFromItsFamilyWhateverItsVotes) {
  std::vector<NewModel> brackets;
  for (std::size_t member = 0; member < 24; ++member) {
    Part part = makePart("bracket", member);
    brackets.push_back({part.name, std::move(part.mesh)});
  }
  const Library library(brackets);
  const Identifier::Stages stages(library.cascades()->collection());
  for (std::size_t member = 0; member < 4; ++member) {
    const Surfels scan = makeScan(view(brackets[member].shape).cloud).surfels;
    Shortlist list =
        stages.proposer.shortlist(scan, stages.models.admittedBy({}), false, brackets.size());
    ASSERT_GT(list.entries.size(), 12);
    std::reverse(list.entries.begin(), list.entries.end());
    const std::size_t outside = list.entries[0].model;
    stages.proposer.screen(scan, list, 1, list.entries.size(), Deadline({}, {}));
    EXPECT_EQ(list.entries[0].model, outside);
    EXPECT_EQ(stages.models.info(list.entries[1].model).name, brackets[member].name);
  }
}

TEST(RecentCache, ForgetsWhatWasAskedForLongestAgo) {
  const RecentCache<int> cache(2);
  int made = 0;
  const auto get = [&](std::size_t key) { return *cache.get(key, [&] { return ++made; }); };
  EXPECT_EQ((std::vector{get(7), get(8), get(7), get(9), get(7), get(8)}),
            (std::vector{1, 2, 1, 3, 1, 4}));
}

}  // namespace
}  // namespace shapeseek::test
