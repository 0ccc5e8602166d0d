#include "storage/toy_index.h"
#include "support/scratch_folder.h"

#include <shapeseek/recognition/shards.h>

namespace shapeseek::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

class Indexer : public testing::Test {
 protected:
  auto readyLengths() const {
    const Snapshot::ConstPtr snapshot = database_.snapshot();
    return lengthsOf(*snapshot, snapshot->models());
  }

  Database database_;
  ToyIndex index_;
  ToyDerivation& toy_ = *index_.derivation;
};

TEST_F(Indexer, GrowsFromOneModelAtAConstantCostForEach) {
  for (std::size_t size = 1; size <= 60; ++size) {
    index_.add(database_, {toyModel(size)});
    const Snapshot::ConstPtr snapshot = database_.snapshot();
    ASSERT_EQ(snapshot->models().size(), size);
    EXPECT_TRUE(hasRightRecords(*snapshot));
    EXPECT_GT(4 * std::stoul(snapshot->sharedRecord("toy/count")), 3 * size);
    EXPECT_EQ(snapshot->sharedRecord("toy/related"), std::to_string(size));
    EXPECT_EQ(snapshot->trainings().size(), 1);
  }
  EXPECT_LE(toy_.encodings, 5 * 60);
}

TEST_F(Indexer, TrainsALargeDatabaseAgainOnlyWhenItHasQuadrupled) {
  index_.add(database_, toyModels(0, 1000));
  index_.add(database_, toyModels(1000, 3999));
  EXPECT_EQ(toy_.trainings, 1);
  EXPECT_EQ(toy_.encodings, 3999);
  index_.add(database_, {toyModel(3999)});
  EXPECT_EQ(toy_.trainings, 2);
}

TEST_F(Indexer, OrdersModelsByTheirGeometryAlone) {
  index_.add(database_, toyModels(0, 9));
  const Database other;
  for (std::size_t number = 9; number-- > 0;)
    index_.add(other, {toyModel(number, std::string(9 - number, 'x'))});
  for (std::size_t i = 0; i < 9; ++i)
    EXPECT_EQ(database_.snapshot()->geometry(i).points, other.snapshot()->geometry(i).points);
}

TEST_F(Indexer, DerivesRecordsAgainWhenTheRecipeChanges) {
  index_.add(database_, toyModels(0, 5));
  index_.add(database_, {});
  EXPECT_EQ(toy_.encodings, 5);
  toy_.name = "toy/2";
  index_.add(database_, {});
  EXPECT_EQ(toy_.encodings, 10);
  EXPECT_EQ(database_.snapshot()->inForce("toy")->recipe, "toy/2");
}

TEST_F(Indexer, ANewTrainingComesIntoForceAfterTheNewestModelWasRemoved) {
  index_.add(database_, toyModels(0, 5));
  Writer(database_).remove({"4"});
  toy_.name = "toy/2";
  index_.add(database_, {});
  const Snapshot::ConstPtr snapshot = database_.snapshot();
  ASSERT_EQ(snapshot->trainings().size(), 1);
  EXPECT_EQ(snapshot->inForce("toy")->recipe, "toy/2");
  EXPECT_EQ(snapshot->models().size(), 4);
  EXPECT_TRUE(hasRightRecords(*snapshot));
}

TEST_F(Indexer, AnInterruptedRetrainingGoesOnWhereItStopped) {
  index_.add(database_, toyModels(0, 5));
  Writer writer(database_);
  retrain(writer);
  const auto stop = [](std::string_view phase, std::size_t, std::size_t) {
    if (phase == "encoding")
      throw Error("stopped");
  };
  EXPECT_THROW(index_.update(writer, {true, stop}), Error);
  retrain(writer);
  index_.update(writer);
  EXPECT_EQ(toy_.trainings, 2);
  EXPECT_EQ(writer.view()->trainings().size(), 1);
}

TEST_F(Indexer, AnOldVersionServesUntilTheNewOneIsReady) {
  index_.add(database_, {toyModel(1, "part")});
  Writer writer(database_);
  writer.add({toyModel(2, "part"), toyModel(3, "part")});
  EXPECT_THAT(readyLengths(), ElementsAre(Pair("part", 101)));
  EXPECT_EQ(ToyDerivation::lengthOf(database_.snapshot()->shapeOf("part")), 101);
  EXPECT_EQ(database_.snapshot()->waiting(), 1);
  index_.update(writer);
  EXPECT_THAT(readyLengths(), ElementsAre(Pair("part", 103)));
  EXPECT_EQ(database_.snapshot()->idsAfter(0).size(), 1);
}

TEST_F(Indexer, TakesBackAnUnfitModelAndKeepsTheVersionBefore) {
  index_.add(database_, {toyModel(1, "part")});
  toy_.unfit_length = 102;
  Writer writer(database_);
  writer.add({toyModel(2, "part"), toyModel(3)});
  const std::vector<Rejection> rejections = index_.update(writer);
  ASSERT_EQ(rejections.size(), 1);
  EXPECT_EQ(rejections[0].model, "part");
  EXPECT_THAT(readyLengths(), ElementsAre(Pair("3", 103), Pair("part", 101)));
}

TEST_F(Indexer, NeverDropsAModelThatHasServed) {
  index_.add(database_, toyModels(0, 2));
  toy_.name = "toy/2";
  toy_.unfit_length = 101;
  EXPECT_THAT(messageOf<InputError>([&] { index_.add(database_, {}); }), HasSubstr("'1'"));
  EXPECT_EQ(readyLengths().size(), 2);
}

TEST_F(Indexer, MergesShardsWithoutEncodingThemAgain) {
  index_.add(database_, toyModels(0, 3));
  Writer merged{Database()};
  for (const std::size_t first : {10, 20}) {
    Writer shard{Database()};
    borrowTraining(shard, *database_.snapshot());
    shard.add(toyModels(first, first + 10));
    index_.update(shard, {false, {}});
    EXPECT_EQ(mergeInto(merged, *shard.view()).added, 10);
    EXPECT_EQ(mergeInto(merged, *shard.view()).unchanged, 10);
  }
  index_.update(merged, {false, {}});
  EXPECT_EQ(toy_.encodings, 23);
  EXPECT_EQ(merged.view()->models().size(), 20);
  EXPECT_TRUE(hasRightRecords(*merged.view()));

  Writer rival{Database()};
  rival.add({toyModel(99, "10")});
  EXPECT_THAT(mergeInto(merged, *rival.view()).conflicts, ElementsAre("10"));
  EXPECT_EQ(mergeInto(merged, *rival.view(), true).added, 1);
}

}  // namespace
}  // namespace shapeseek::test
