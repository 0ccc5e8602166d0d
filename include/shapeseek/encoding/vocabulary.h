#pragma once

#include <shapeseek/common/bytes.h>

namespace shapeseek {

/** \brief How a Vocabulary is learned. */
struct VocabularyOptions {
  std::size_t words = 1500;           ///< Fewer if there are fewer descriptors.
  int iterations = 10;                ///< The most rounds of Lloyd's algorithm.
  std::size_t samples_per_word = 64;  ///< More descriptors than this are thinned at random.
  std::uint64_t seed = 0;             ///< Of the thinning and the first words.
};

/** \brief Visual words: the centres of a k-means clustering of descriptors.
 *
 * The same descriptors and options give the same words at any thread count.
 */
class Vocabulary {
 public:
  /** \brief Above this many words, learn() first cuts the descriptors into sqrt(words) cells and
   * clusters each by itself, which divides the work by about as much. */
  static constexpr std::size_t kMostFlatWords = 2048;

  Vocabulary() = default;

  /** \brief Takes each row as a word. */
  explicit Vocabulary(Matrix words);

  /** \brief Clusters the rows of `descriptors`.
   * \throws InputError if there are none. */
  static Vocabulary learn(const Matrix& descriptors, const VocabularyOptions& options = {});

  /** \brief What write() wrote. */
  static Vocabulary read(ByteReader& reader);

  /** \brief Appends the words to a record. */
  void write(ByteWriter& writer) const { writer.write(words_); }

  /** \brief The number of words. */
  std::size_t size() const { return words_.rows(); }

  /** \brief A row for each word. */
  const Matrix& words() const { return words_; }

  /** \brief For each row, its nearest word by Euclidean distance. */
  std::vector<std::uint32_t> nearest(const Matrix& descriptors) const;

  /** \brief For each row in turn, its `count` nearest words, nearest first.
   * \throws UsageError if `count` exceeds size(). */
  std::vector<std::uint32_t> nearest(const Matrix& descriptors, std::size_t count) const;

 private:
  Matrix words_;
  Matrix columns_;           // The words, transposed.
  std::vector<float> bias_;  // -|word|^2 / 2.
};

}  // namespace shapeseek
