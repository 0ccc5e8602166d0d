#include <shapeseek/common/error.h>
#include <shapeseek/common/kernels.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/random.h>
#include <shapeseek/encoding/residual_encoding.h>
#include <shapeseek/encoding/vocabulary.h>
#include <format>

#include <Eigen/Eigenvalues>

#include <utility>

namespace shapeseek {
namespace {

// The words are learned from this many models, whose features are all held in memory.
constexpr std::size_t kResidualWordModels = 64;
constexpr std::size_t kResidualSamplesPerWord = 128;
// The mean code is that of this many, or of the words' models if each gives a code for each view.
// A model among n of them scores about 1 / n too low.
constexpr std::size_t kResidualMeanModels = 192;
// 0 keeps the components' variances and 1 makes them equal, noise included.
constexpr double kResidualWhitening = 0.8;

void normalizeRows(Eigen::Map<Matrix::RowMajor> rows) {
  for (auto row : rows.rowwise())
    row *= 1 / (row.norm() + 1e-12F);
}

struct ResidualEncoder : Encoder {
  Matrix axes;    // A column for each component.
  Matrix offset;  // The mean descriptor's components.
  Vocabulary vocabulary;
  Matrix mean_code;
  bool per_view = false;

  Matrix project(const Matrix& descriptors) const {
    Matrix projected = multiply(descriptors, axes);
    projected.eigen().rowwise() -= offset.eigen().row(0);
    normalizeRows(projected.eigen());
    return projected;
  }

  Signature code(const Features& features) const {
    const Matrix& descriptors = features.descriptors;
    // Blocks stay in the cache from projection to assignment, and spread one query over the cores.
    constexpr std::size_t kBlock = 768;
    std::vector<Matrix> residuals((descriptors.rows() + kBlock - 1) / kBlock);
    std::vector<std::vector<std::uint32_t>> words(residuals.size());
    parallelBlocks(descriptors.rows(), kBlock, [&](std::size_t begin, std::size_t end) {
      const Matrix block(descriptors.eigen().middleRows(begin, end - begin));
      const std::size_t b = begin / kBlock;
      residuals[b] = project(block);
      words[b] = vocabulary.nearest(residuals[b]);
      auto rows = residuals[b].eigen();
      for (Eigen::Index i = 0; i < rows.rows(); ++i) {
        rows.row(i) -= vocabulary.words().eigen().row(words[b][i]);
        rows.row(i) *= 1 / (rows.row(i).norm() + 1e-6F);
      }
    });
    Signature codes(per_view ? features.views : 1, vocabulary.size() * axes.cols());
    Eigen::Map<Matrix::RowMajor> sums(codes.row(0), codes.rows() * vocabulary.size(), axes.cols());
    for (std::size_t i = 0; i < descriptors.rows(); ++i) {
      const std::size_t view = i * codes.rows() / descriptors.rows();
      sums.row(view * vocabulary.size() + words[i / kBlock][i % kBlock]) +=
          residuals[i / kBlock].eigen().row(i % kBlock);
    }
    normalizeRows(sums);
    normalizeRows(codes.eigen());
    return codes;
  }

  Signature encode(const Features& features) const override {
    Signature signature = code(features);
    signature.eigen().rowwise() -= mean_code.eigen().row(0);
    normalizeRows(signature.eigen());
    return signature;
  }

  void learnAxes(Matrix samples, std::size_t dimensions) {
    const Matrix mean(samples.eigen().colwise().mean());
    samples.eigen().rowwise() -= mean.eigen().row(0);
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
        multiply(samples.transposed(), samples).eigen().cast<double>() / samples.rows());
    const auto kept = static_cast<Eigen::Index>(std::min(dimensions, samples.cols()));
    const Eigen::ArrayXd variances = solver.eigenvalues().tail(kept).cwiseMax(0);
    const Eigen::VectorXd gains =
        (variances + 1e-4 * variances.maxCoeff() + 1e-20).pow(-kResidualWhitening / 2);
    axes = Matrix(solver.eigenvectors().rightCols(kept) * gains.asDiagonal());
    offset = multiply(mean, axes);
  }
};

}  // namespace

ResidualEncoding::ResidualEncoding(const ResidualOptions& options) : options_(options) {
  if (options.words == 0 || options.dimensions == 0)
    throw UsageError("a residual code needs at least one word and one dimension");
}

std::string ResidualEncoding::name() const {
  return std::format("residual/1(words={},dimensions={}{})", options_.words, options_.dimensions,
                     options_.per_view ? ",per-view" : "");
}

Bytes ResidualEncoding::train(const TrainingModels& models) const {
  std::vector<Features> held(std::min(models.size, kResidualWordModels));
  parallelFor(held.size(), [&](std::size_t i) { held[i] = models.features(i); });
  Matrix samples;
  Random random(0);
  const std::size_t per_model = 1 + options_.words * kResidualSamplesPerWord / held.size();
  for (const Features& features : held) {
    const Matrix& descriptors = features.descriptors;
    samples.append(descriptors.select(random.subset(descriptors.rows(), per_model)));
  }
  if (samples.empty())
    throw InputError("the models have no features to learn words from");

  ResidualEncoder learned;
  learned.per_view = options_.per_view;
  learned.learnAxes(samples, options_.dimensions);
  VocabularyOptions clustering;
  clustering.words = options_.words;
  clustering.samples_per_word = kResidualSamplesPerWord;
  learned.vocabulary = Vocabulary::learn(learned.project(samples), clustering);

  Matrix codes(options_.per_view ? held.size() : std::min(models.size, kResidualMeanModels),
               learned.vocabulary.size() * learned.axes.cols());
  parallelFor(codes.rows(), [&](std::size_t i) {
    const Signature code =
        learned.code(i < held.size() ? std::exchange(held[i], {}) : models.features(i));
    codes.eigen().row(static_cast<Eigen::Index>(i)) = code.eigen().colwise().mean();
  });
  ByteWriter writer;
  writer.write(learned.axes);
  writer.write(learned.offset);
  learned.vocabulary.write(writer);
  // One code of zeros joins the mean, so that a lone model's signature is not zero.
  writer.write(Matrix(codes.eigen().colwise().sum() / static_cast<float>(codes.rows() + 1)));
  return writer.take();
}

Encoder::ConstPtr ResidualEncoding::encoder(std::string_view trained) const {
  ByteReader reader(trained);
  auto encoder = std::make_shared<ResidualEncoder>();
  encoder->per_view = options_.per_view;
  encoder->axes = reader.readMatrix();
  encoder->offset = reader.readMatrix();
  encoder->vocabulary = Vocabulary::read(reader);
  encoder->mean_code = reader.readMatrix();
  const std::size_t dimensions = encoder->axes.cols();
  checkRecord(encoder->offset.rows() == 1 && encoder->offset.cols() == dimensions &&
              encoder->vocabulary.words().cols() == dimensions && encoder->mean_code.rows() == 1 &&
              encoder->mean_code.cols() == encoder->vocabulary.size() * dimensions);
  return encoder;
}

}  // namespace shapeseek
