#include <shapeseek/common/error.h>
#include <shapeseek/encoding/residual_encoding.h>

#include <gtest/gtest.h>

#include "support/matrices.h"

namespace shapeseek {
namespace {

// Of ten numbers, the first four vary, by 8, 4, 2 and 1.
Features skewedFeatures(std::size_t model) {
  Random random(model);
  Features features{{}, normalMatrix(1000, 10, random), 2};
  for (int column = 0; column < 10; ++column)
    features.descriptors.eigen().col(column) *= column < 4 ? std::exp2(3.F - column) : 0.01F;
  features.descriptors.eigen().array() += 5;
  return features;
}

Bytes trainedOnSkewedFeatures(const Encoding& encoding) {
  TrainingModels models;
  models.size = 6;
  models.features = skewedFeatures;
  return encoding.train(models);
}

// The class comment, with what the record says was learned.
struct PlainResiduals {
  Matrix axes, offset, words, mean;

  explicit PlainResiduals(ByteReader reader)
      : axes(reader.readMatrix()),
        offset(reader.readMatrix()),
        words(reader.readMatrix()),
        mean(reader.readMatrix()) {}

  Eigen::RowVectorXf signature(const Matrix& descriptors, std::size_t begin,
                               std::size_t end) const {
    Matrix sums(words.rows(), words.cols());
    for (std::size_t i = begin; i < end; ++i) {
      const Eigen::RowVectorXf x =
          (descriptors.eigen().row(i) * axes.eigen() - offset.eigen()).normalized();
      Eigen::Index word = 0;
      (words.eigen().rowwise() - x).rowwise().norm().minCoeff(&word);
      sums.eigen().row(word) += (x - words.eigen().row(word)).normalized();
    }
    for (auto sum : sums.eigen().rowwise())
      sum.normalize();
    const Eigen::Map<Eigen::RowVectorXf> code(sums.row(0), sums.eigen().size());
    return (code.normalized() - mean.eigen()).normalized();
  }
};

TEST(ResidualEncoding, FollowsItsEquationForTheWholeAndForEachView) {
  const Features features = skewedFeatures(99);
  for (const std::size_t rows : {1, 2}) {
    const ResidualEncoding encoding({5, 3, rows == 2});
    const Bytes trained = trainedOnSkewedFeatures(encoding);
    const Signature found = encoding.encoder(trained)->encode(features);
    ASSERT_EQ(found.rows(), rows);
    ASSERT_EQ(found.cols(), 15);
    const PlainResiduals plain{ByteReader(trained)};
    for (std::size_t row = 0; row < rows; ++row) {
      const auto expected =
          plain.signature(features.descriptors, 1000 * row / rows, 1000 * (row + 1) / rows);
      EXPECT_LT((found.eigen().row(row) - expected).norm(), 1e-3F);
    }
  }
}

// A component of variance v is scaled by v^-0.4, so its deviation s becomes s^0.2.
TEST(ResidualEncoding, KeepsTheLargestComponentsPartlyWhitened) {
  const Bytes trained = trainedOnSkewedFeatures(ResidualEncoding({16, 3}));
  const Matrix axes = ByteReader(trained).readMatrix();
  for (int column = 0; column < 3; ++column) {
    const float deviation = std::exp2(3.F - column);
    EXPECT_NEAR(deviation * std::abs(axes(column, 2 - column)), std::pow(deviation, 0.2F), 0.08F);
  }
}

TEST(ResidualEncoding, RefusesNoWordsAndARecordCutShort) {
  EXPECT_THROW(ResidualEncoding({0, 3}), UsageError);
  const ResidualEncoding encoding({5, 3});
  const Bytes trained = trainedOnSkewedFeatures(encoding);
  EXPECT_THROW(encoding.encoder(trained.substr(0, trained.size() - 1)), DatabaseError);
}

}  // namespace
}  // namespace shapeseek
