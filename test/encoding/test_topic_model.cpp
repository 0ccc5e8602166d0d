#include <gtest/gtest.h>
#include <shapeseek/common/error.h>
#include <shapeseek/encoding/topic_model.h>

#include "support/matrices.h"

namespace shapeseek {
namespace {

// Even documents draw on words 0 to 9, odd ones on words 10 to 19.
TopicModel modelOfTwoThemes() {
  Random random(1);
  std::vector<TopicModel::Document> documents(20);
  for (std::size_t d = 0; d < documents.size(); ++d) {
    for (int i = 0; i < 30; ++i)
      documents[d].push_back(10 * (d % 2) + random.below(10));
  }
  return TopicModel::learn(documents, 20, {2});
}

TEST(TopicModel, JoinsDocumentsOfOneThemeThatShareNoWord) {
  const TopicModel model = modelOfTwoThemes();
  const Signature first = model.mixture({0, 1, 2, 3});
  const std::size_t topic = first(0, 0) > first(0, 1) ? 0 : 1;
  // Four words of one topic, and a prior of 0.5 on each: (4 + 0.5) / (4 + 1).
  EXPECT_NEAR(first(0, topic), 0.9, 0.01);
  EXPECT_NEAR(model.mixture({5, 6, 7, 8})(0, topic), 0.9, 0.01);
  EXPECT_NEAR(model.mixture({15, 16, 17, 18})(0, topic), 0.1, 0.01);
}

TEST(TopicModel, IsTheSameAfterSavingAndRefusesUnknownWords) {
  ByteWriter writer;
  modelOfTwoThemes().write(writer);
  const Bytes bytes = writer.take();
  ByteReader reader(bytes);
  EXPECT_EQ(rowOf(TopicModel::read(reader).mixture({1, 12, 13})),
            rowOf(modelOfTwoThemes().mixture({1, 12, 13})));
  EXPECT_THROW(TopicModel::learn({{7}}, 7), UsageError);
  EXPECT_THROW(modelOfTwoThemes().mixture({20}), UsageError);
}

}  // namespace
}  // namespace shapeseek
