#include <shapeseek/common/kernels.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/random.h>
#include <shapeseek/common/statistics.h>
#include <shapeseek/encoding/metric_learning.h>
#include <shapeseek/search/learned_metric_encoding.h>
#include <shapeseek/shortlist/histogram_index.h>
#include <shapeseek/verification/layout_verifier.h>

namespace shapeseek {
namespace {

// So many models are searched for, and so many results of each checked. More cost time only.
constexpr std::size_t kMetricQueries = 300;
constexpr std::size_t kMetricShortlist = 4;
constexpr std::size_t kMetricPairsOfAKind = 64;  // From each two shapes.

class MappedEncoder : public Encoder {
 public:
  MappedEncoder(Matrix map, Encoder::ConstPtr next)
      : map_(std::move(map)), next_(std::move(next)) {}

  Signature encode(const Features& features) const override {
    return next_->encode({features.positions, multiply(features.descriptors, map_)});
  }

 private:
  Matrix map_;
  Encoder::ConstPtr next_;
};

void addMetricExamples(const Features& a, const Features& b, Random& random,
                       MetricExamples& examples) {
  const std::vector<FeaturePair> pairs = similarPairs(a.descriptors, b.descriptors);
  const std::vector<std::size_t> worst_first =
      largest(WeakShapeModel().pairDistances(a.positions, b.positions, pairs), pairs.size());
  const auto difference = [&](std::size_t f, std::size_t g) {
    return Matrix(a.descriptors.eigen().row(Eigen::Index(f)) -
                  b.descriptors.eigen().row(Eigen::Index(g)));
  };
  for (const std::size_t place : random.subset(pairs.size() / 4, kMetricPairsOfAKind)) {
    const FeaturePair right = pairs[worst_first[pairs.size() - 1 - place]];
    const FeaturePair wrong = pairs[worst_first[place]];
    const std::size_t any = random.below(a.positions.size());
    examples.right.append(difference(right.first, right.second));
    examples.wrong.append(difference(wrong.first, wrong.second));
    examples.random.append(difference(any, random.below(b.positions.size())));
  }
}

MetricExamples verifiedExamples(const std::vector<Features>& models, const BagOfWords& words) {
  std::vector<Signature> signatures(models.size());
  parallelFor(models.size(), [&](std::size_t i) { signatures[i] = words.encode(models[i]); });
  Gallery gallery =
      makeGallery(signatures, HistogramIndexing({Distance::kCosine, Distance::kCosine, true}));
  gallery.features = [&](std::size_t model) { return models[model]; };
  const LayoutVerifier verifier({Layout::kWn, kMetricShortlist});
  MetricExamples examples;
  Random random(0);
  for (std::size_t model = 0; model < std::min(models.size(), kMetricQueries); ++model) {
    const Query query = gallery.query(model);
    Scores scores = gallery.scores(query);
    scores[model] = kExcluded;
    for (const std::size_t result : verifier.verify(query, scores, gallery).accepted)
      addMetricExamples(models[model], models[result], random, examples);
  }
  return examples;
}

}  // namespace

Bytes LearnedMetricEncoding::train(const TrainingModels& models) const {
  std::vector<Features> sample = words_.sample(models);
  const Vocabulary plain = words_.learn(sample);
  const MetricExamples examples = verifiedExamples(sample, BagOfWords(plain));
  const auto size = static_cast<Eigen::Index>(plain.words().cols());
  const Matrix map = examples.right.empty() ? Matrix(Matrix::RowMajor::Identity(size, size))
                                            : learnMetric(examples);
  for (Features& features : sample)
    features.descriptors = multiply(features.descriptors, map);

  TrainingModels mapped;
  mapped.size = sample.size();
  mapped.features = [&](std::size_t model) { return sample[model]; };
  ByteWriter writer;
  writer.write(map);
  writer.write(words_.train(mapped));
  return writer.take();
}

Encoder::ConstPtr LearnedMetricEncoding::encoder(std::string_view trained) const {
  ByteReader reader(trained);
  Matrix map = reader.readMatrix();
  return std::make_shared<MappedEncoder>(std::move(map), words_.encoder(reader.readText()));
}

}  // namespace shapeseek
