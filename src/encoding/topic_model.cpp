#include <shapeseek/common/error.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/random.h>
#include <shapeseek/encoding/topic_model.h>
#include <format>

namespace shapeseek {
namespace {

constexpr std::size_t kMostTopics = 1000;

void checkWords(const TopicModel::Document& document, std::size_t words) {
  for (const std::uint32_t word : document) {
    if (word >= words)
      throw UsageError("a document has a word that the vocabulary lacks");
  }
}

class TopicSampler {
 public:
  TopicSampler(const std::vector<TopicModel::Document>& documents, std::size_t words,
               const TopicOptions& options)
      : documents_(documents),
        options_(options),
        random_(options.seed),
        by_word_(words, options.topics),
        by_document_(documents.size(), options.topics),
        totals_(
            Eigen::ArrayXf::Constant(Eigen::Index(options.topics), float(words) * options.beta)),
        per_total_(totals_.inverse()) {
    for (std::size_t d = 0; d < documents.size(); ++d) {
      checkWords(documents[d], words);
      for (const std::uint32_t word : documents[d])
        count(d, word, topics_.emplace_back(random_.below(options.topics)), 1);
    }
  }

  void sweep() {
    Eigen::ArrayXf weights;
    auto topic = topics_.begin();
    for (std::size_t d = 0; d < documents_.size(); ++d) {
      for (const std::uint32_t word : documents_[d]) {
        count(d, word, *topic, -1);
        weights = (by_document_.eigen().row(Eigen::Index(d)).transpose().array() + options_.alpha) *
                  (by_word_.eigen().row(word).transpose().array() + options_.beta) * per_total_;
        float rest = random_.uniform() * weights.sum();
        std::uint32_t drawn = 0;
        for (; drawn + 1 < options_.topics && rest >= weights[drawn]; ++drawn)
          rest -= weights[drawn];
        count(d, word, *topic++ = drawn, 1);
      }
    }
  }

  const Matrix& byWord() const { return by_word_; }

 private:
  void count(std::size_t document, std::uint32_t word, std::uint32_t topic, float change) {
    by_word_(word, topic) += change;
    by_document_(document, topic) += change;
    per_total_[topic] = 1 / (totals_[topic] += change);
  }

  const std::vector<TopicModel::Document>& documents_;
  TopicOptions options_;
  Random random_;
  std::vector<std::uint32_t> topics_;  // Of each word of each document.
  Matrix by_word_;
  Matrix by_document_;
  Eigen::ArrayXf totals_;
  Eigen::ArrayXf per_total_;
};

class TopicEncoder : public Encoder {
 public:
  explicit TopicEncoder(ByteReader reader)
      : vocabulary_(Vocabulary::read(reader)), topics_(TopicModel::read(reader)) {
    checkRecord(topics_.words() == vocabulary_.size());
  }

  Signature encode(const Features& features) const override {
    return topics_.mixture(vocabulary_.nearest(features.descriptors));
  }

 private:
  Vocabulary vocabulary_;
  TopicModel topics_;
};

}  // namespace

TopicModel::TopicModel(std::vector<Count> counts, std::size_t words, const TopicOptions& options)
    : counts_(std::move(counts)), options_(options), likelihood_(words, options.topics) {
  likelihood_.eigen().setConstant(options.beta);
  for (const Count& count : counts_) {
    checkRecord(count.word < words && count.topic < options.topics);
    likelihood_(count.word, count.topic) += count.count;
  }
  const Eigen::RowVectorXf totals = likelihood_.eigen().colwise().sum();
  likelihood_.eigen().array().rowwise() /= totals.array();
}

TopicModel TopicModel::learn(const std::vector<Document>& documents, std::size_t words,
                             const TopicOptions& options) {
  if (options.topics == 0 || options.topics > kMostTopics ||
      !(options.alpha > 0 && options.beta > 0))
    throw UsageError(std::format("LDA needs 1 to {} topics, and positive priors", kMostTopics));
  TopicSampler sampler(documents, words, options);
  for (int sweep = 0; sweep < options.sweeps; ++sweep)
    sampler.sweep();
  std::vector<Count> counts;
  for (std::uint32_t word = 0; word < words; ++word) {
    for (std::uint32_t topic = 0; topic < options.topics; ++topic) {
      if (const float count = sampler.byWord()(word, topic); count > 0)
        counts.push_back({word, topic, count});
    }
  }
  return {std::move(counts), words, options};
}

TopicModel TopicModel::read(ByteReader& reader) {
  constexpr std::size_t kMostLikelihoods = 1U << 28U;  // Only damage gets here.
  const std::size_t words = reader.read<std::uint32_t>();
  TopicOptions options;
  options.topics = reader.read<std::uint32_t>();
  options.alpha = reader.read<float>();
  options.beta = reader.read<float>();
  checkRecord(options.topics > 0 && words * options.topics <= kMostLikelihoods);
  return {reader.readVector<Count>(), words, options};
}

void TopicModel::write(ByteWriter& writer) const {
  writer.write(static_cast<std::uint32_t>(words()));
  writer.write(static_cast<std::uint32_t>(options_.topics));
  writer.write(options_.alpha);
  writer.write(options_.beta);
  writer.write(counts_);
}

Signature TopicModel::mixture(const Document& document) const {
  constexpr int kRounds = 20;
  checkWords(document, words());
  const Matrix likelihoods = likelihood_.select({document.begin(), document.end()});
  Eigen::VectorXf shares = Eigen::VectorXf::Ones(Eigen::Index(options_.topics));
  for (int round = 0; round < kRounds; ++round) {
    const Eigen::VectorXf per_word = (likelihoods.eigen() * shares).cwiseInverse();
    shares =
        shares.cwiseProduct(likelihoods.eigen().transpose() * per_word).array() + options_.alpha;
  }
  return Signature(shares.transpose() / shares.sum());
}

std::string TopicEncoding::name() const {
  return std::format("topics/1(topics={},alpha={},beta={},sweeps={},seed={}) of {}", topics_.topics,
                     topics_.alpha, topics_.beta, topics_.sweeps, topics_.seed, words_.name());
}

Bytes TopicEncoding::train(const TrainingModels& models) const {
  const std::vector<Features> sample = words_.sample(models);
  const Vocabulary vocabulary = words_.learn(sample);
  std::vector<TopicModel::Document> documents(sample.size());
  parallelFor(sample.size(),
              [&](std::size_t i) { documents[i] = vocabulary.nearest(sample[i].descriptors); });
  ByteWriter writer;
  vocabulary.write(writer);
  TopicModel::learn(documents, vocabulary.size(), topics_).write(writer);
  return writer.take();
}

Encoder::ConstPtr TopicEncoding::encoder(std::string_view trained) const {
  return std::make_shared<TopicEncoder>(ByteReader(trained));
}

}  // namespace shapeseek
