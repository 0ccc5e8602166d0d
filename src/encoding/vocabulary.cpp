#include <shapeseek/common/error.h>
#include <shapeseek/common/kernels.h>
#include <shapeseek/common/parallel.h>
#include <shapeseek/common/random.h>
#include <shapeseek/encoding/vocabulary.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "encoding/best_rows.h"

namespace shapeseek {
namespace {

// Descriptors in one task: enough to repay packing the words, and few enough to stay in the cache.
constexpr std::size_t kAssignedRows = 480;

// Puts each word without members on a descriptor drawn in proportion to its squared error, as
// k-means++ would. Flat surfaces give many equal descriptors, and so many equal first words.
void reseedWords(const Matrix& descriptors, const std::vector<std::uint32_t>& labels,
                 const std::vector<std::size_t>& unused, Matrix& words, Random& random) {
  std::vector<double> cumulative(labels.size());
  double total = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    total +=
        (descriptors.eigen().row(Eigen::Index(i)) - words.eigen().row(labels[i])).squaredNorm();
    cumulative[i] = total;
  }
  for (const std::size_t word : unused) {
    const std::size_t drawn =
        std::lower_bound(cumulative.begin(), cumulative.end(), random.uniform() * total) -
        cumulative.begin();
    std::copy_n(descriptors.row(drawn), words.cols(), words.row(word));
  }
}

Matrix meansOfMembers(const Matrix& descriptors, const std::vector<std::uint32_t>& labels,
                      std::size_t count, Random& random) {
  Matrix words(count, descriptors.cols());
  std::vector<float> members(count);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    words.eigen().row(labels[i]) += descriptors.eigen().row(Eigen::Index(i));
    ++members[labels[i]];
  }
  std::vector<std::size_t> unused;
  for (std::size_t word = 0; word < count; ++word) {
    if (members[word] > 0)
      words.eigen().row(Eigen::Index(word)) /= members[word];
    else
      unused.push_back(word);
  }
  if (!unused.empty())
    reseedWords(descriptors, labels, unused, words, random);
  return words;
}

Matrix lloydWords(const Matrix& descriptors, std::size_t count, int iterations, Random& random) {
  Matrix words = descriptors.select(random.subset(descriptors.rows(), count));
  std::vector<std::uint32_t> labels;
  for (int iteration = 0; iteration < iterations; ++iteration) {
    std::vector<std::uint32_t> next = Vocabulary(words).nearest(descriptors);
    if (next == labels)
      break;
    labels = std::move(next);
    words = meansOfMembers(descriptors, labels, count, random);
  }
  return words;
}

// Each cell gets its share of the words, rounded so that the shares add up.
Matrix wordsByCells(const Matrix& descriptors, std::size_t count,
                    const VocabularyOptions& options) {
  VocabularyOptions coarse = options;
  coarse.words = std::min<std::size_t>(std::lround(std::sqrt(count)), Vocabulary::kMostFlatWords);
  const std::vector<std::uint32_t> labels =
      Vocabulary::learn(descriptors, coarse).nearest(descriptors);
  std::vector<std::vector<std::size_t>> members(coarse.words);
  for (std::size_t i = 0; i < labels.size(); ++i)
    members[labels[i]].push_back(i);

  std::vector<std::size_t> first_word{0};
  std::size_t seen = 0;
  for (const std::vector<std::size_t>& cell : members) {
    seen += cell.size();
    first_word.push_back(seen * count / labels.size());
  }
  Matrix words(count, descriptors.cols());
  parallelFor(members.size(), [&](std::size_t cell) {
    const std::size_t share = first_word[cell + 1] - first_word[cell];
    if (share == 0)
      return;
    Random random(options.seed, cell + 1);
    const Matrix own =
        lloydWords(descriptors.select(members[cell]), share, options.iterations, random);
    std::copy(own.row(0), own.row(share), words.row(first_word[cell]));
  });
  return words;
}

}  // namespace

Vocabulary::Vocabulary(Matrix words)
    : words_(std::move(words)), columns_(words_.transposed()), bias_(nearnessBias(words_)) {}

Vocabulary Vocabulary::learn(const Matrix& descriptors, const VocabularyOptions& options) {
  if (descriptors.empty())
    throw InputError("there are no descriptors to learn a vocabulary from");
  if (options.words == 0 || options.samples_per_word == 0)
    throw UsageError("a vocabulary needs at least one word, and one sample for each");
  const std::size_t count = std::min(options.words, descriptors.rows());
  Random random(options.seed);
  if (descriptors.rows() > count * options.samples_per_word) {
    return learn(
        descriptors.select(random.subset(descriptors.rows(), count * options.samples_per_word)),
        options);
  }
  return Vocabulary(count <= kMostFlatWords
                        ? lloydWords(descriptors, count, options.iterations, random)
                        : wordsByCells(descriptors, count, options));
}

Vocabulary Vocabulary::read(ByteReader& reader) {
  Matrix words = reader.readMatrix();
  checkRecord(!words.empty());
  return Vocabulary(std::move(words));
}

std::vector<std::uint32_t> Vocabulary::nearest(const Matrix& descriptors) const {
  std::vector<std::uint32_t> words(descriptors.rows());
  parallelBlocks(descriptors.rows(), kAssignedRows, [&](std::size_t begin, std::size_t end) {
    const std::vector<std::uint32_t> best =
        bestColumns(Matrix(descriptors.eigen().middleRows(begin, end - begin)), columns_, bias_);
    std::copy(best.begin(), best.end(), &words[begin]);
  });
  return words;
}

std::vector<std::uint32_t> Vocabulary::nearest(const Matrix& descriptors, std::size_t count) const {
  if (count == 0 || count > size())
    throw UsageError("the number of nearest words must lie between 1 and the vocabulary's size");
  std::vector<std::uint32_t> words(descriptors.rows() * count);
  parallelBlocks(descriptors.rows(), 64, [&](std::size_t begin, std::size_t end) {
    BestRows best(end - begin, count);
    best.add(
        multiply(words_, Matrix(descriptors.eigen().middleRows(begin, end - begin).transpose())),
        bias_.data());
    for (std::size_t i = 0; i < (end - begin) * count; ++i)
      words[begin * count + i] = best.row(i / count, i % count);
  });
  return words;
}

}  // namespace shapeseek
