#include <gmock/gmock.h>
#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/encoding/vocabulary.h>

#include "support/matrices.h"

namespace shapeseek {
namespace {

using testing::ElementsAre;

TEST(Vocabulary, NamesTheNearestWordsInOrder) {
  const Vocabulary vocabulary(matrixOf({{0, 0}, {10, 0}, {4, 0}}));
  const Matrix descriptors = matrixOf({{1, 1}, {8, 0}});
  EXPECT_THAT(vocabulary.nearest(descriptors), ElementsAre(0, 1));
  EXPECT_THAT(vocabulary.nearest(descriptors, 2), ElementsAre(0, 2, 1, 2));
  EXPECT_THROW(vocabulary.nearest(descriptors, 4), UsageError);
}

TEST(Vocabulary, FindsRareClustersAmongManyEqualDescriptors) {
  Matrix descriptors(100, 1);
  descriptors.append(matrixOf({{10}, {12}, {50}}));
  const Vocabulary vocabulary = Vocabulary::learn(descriptors, {3});
  EXPECT_THAT(rowOf(vocabulary.words().transposed()), testing::UnorderedElementsAre(0, 11, 50));
}

TEST(Vocabulary, IsTheSameAtAnyThreadCountAndAfterSaving) {
  Random random(1);
  const Matrix descriptors = normalMatrix(6000, 4, random);
  const VocabularyOptions options{Vocabulary::kMostFlatWords + 1};
  ByteWriter writer;
  withThreads(1, [&] { Vocabulary::learn(descriptors, options).write(writer); });
  const Bytes bytes = writer.take();
  ByteReader reader(bytes);
  const Vocabulary loaded = Vocabulary::read(reader);
  ASSERT_EQ(loaded.size(), options.words);
  EXPECT_EQ(loaded.nearest(descriptors),
            Vocabulary::learn(descriptors, options).nearest(descriptors));
}

TEST(Vocabulary, HasNoMoreWordsThanDescriptors) {
  EXPECT_EQ(Vocabulary::learn(matrixOf({{1}, {2}})).size(), 2);
  EXPECT_THROW(Vocabulary::learn(Matrix()), InputError);
}

}  // namespace
}  // namespace shapeseek
