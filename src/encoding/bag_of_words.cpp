#include <shapeseek/common/error.h>
#include <shapeseek/encoding/bag_of_words.h>
#include <format>

#include <algorithm>
#include <cmath>

namespace shapeseek {
namespace {

std::vector<std::size_t> shellsOf(const Points& positions, std::size_t spheres) {
  Eigen::Vector3f centre = Eigen::Vector3f::Zero();
  for (const Eigen::Vector3f& position : positions)
    centre += position / static_cast<float>(positions.size());
  float radius = std::numeric_limits<float>::min();
  for (const Eigen::Vector3f& position : positions)
    radius = std::max(radius, (position - centre).norm());
  std::vector<std::size_t> shells;
  for (const Eigen::Vector3f& position : positions) {
    const float shell = (position - centre).norm() / radius * static_cast<float>(spheres);
    shells.push_back(std::min(static_cast<std::size_t>(shell), spheres - 1));
  }
  return shells;
}

}  // namespace

BagOfWords::BagOfWords(Vocabulary vocabulary, std::size_t spheres)
    : vocabulary_(std::move(vocabulary)), spheres_(spheres) {
  if (spheres == 0)
    throw UsageError("a Bag-of-Words needs at least one sphere");
}

Signature BagOfWords::encode(const Features& features) const {
  const std::vector<std::uint32_t> words = vocabulary_.nearest(features.descriptors);
  const std::vector<std::size_t> shells = shellsOf(features.positions, spheres_);
  Signature frequencies(spheres_, vocabulary_.size());
  for (std::size_t i = 0; i < words.size(); ++i)
    frequencies(shells.at(i), words[i]) += 1 / static_cast<float>(words.size());
  return frequencies;
}

BagOfWordsEncoding::BagOfWordsEncoding(const BagOfWordsOptions& options) : options_(options) {
  if (options.words == 0 || options.spheres == 0)
    throw UsageError("a Bag-of-Words needs at least one word and one sphere");
}

std::string BagOfWordsEncoding::name() const {
  return std::format("bag-of-words/1(words={},share={},spheres={})", options_.words, options_.share,
                     options_.spheres);
}

std::vector<Features> BagOfWordsEncoding::sample(const TrainingModels& models) const {
  const double per_word =
      options_.share > 0 ? 1 / options_.share : double(VocabularyOptions().samples_per_word);
  return models.sample(models.size, std::llround(per_word * static_cast<double>(options_.words)));
}

Vocabulary BagOfWordsEncoding::learn(const std::vector<Features>& sample) const {
  Matrix descriptors;
  for (const Features& features : sample)
    descriptors.append(features.descriptors);
  std::size_t words = options_.words;
  if (options_.share > 0) {
    const std::size_t share = std::lround(options_.share * static_cast<float>(descriptors.rows()));
    words = std::clamp<std::size_t>(share, 1, words);
  }
  return Vocabulary::learn(descriptors, {words});
}

Bytes BagOfWordsEncoding::train(const TrainingModels& models) const {
  ByteWriter writer;
  learn(sample(models)).write(writer);
  return writer.take();
}

Encoder::ConstPtr BagOfWordsEncoding::encoder(std::string_view trained) const {
  ByteReader reader(trained);
  return std::make_shared<BagOfWords>(Vocabulary::read(reader), options_.spheres);
}

}  // namespace shapeseek
