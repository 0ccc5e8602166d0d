#pragma once

#include <shapeseek/shortlist/code_table.h>
#include <shapeseek/storage/collection.h>

#include <map>

namespace shapeseek {

/** \brief Features of one size, as words with codes. */
struct WordList {
  int level = 0;                     ///< Names the size of their supports.
  std::vector<std::uint32_t> words;  ///< For each feature in turn, equally many nearest words.
  std::vector<Code> codes;           ///< One for each feature.
};

/** \brief The Bag-of-Words shortlist of `identify`: for each word and size, the features of all
 * models that have it.
 *
 * A word alone is too coarse to tell a thousand models apart, so each entry also keeps the start of
 * its code. A query feature votes for the models of its K nearest entries, each by how much nearer
 * than the K-th it is. A feature that many models share thus counts little, as under tf-idf.
 */
class InvertedFile {
 public:
  /** \brief How much of each code an entry keeps. */
  static constexpr std::size_t kCodeBytes = 32;

  /** \brief A model's record, from lists with one word for each feature. */
  static Bytes pack(const std::vector<WordList>& model);

  /** \brief What pack() was given. */
  static std::vector<WordList> unpack(std::string_view record);

  /** \brief Reads every model's record of the given kind. */
  InvertedFile(const Collection& models, std::string_view kind, std::size_t vocabulary_size);

  /** \brief Whether any model has features of this level. */
  bool hasLevel(int level) const { return first_lists_.count(level) > 0; }

  /** \brief The levels that any model has, ascending. */
  std::vector<int> levels() const;

  /** \brief Each model's votes from the query's features, taken to be of the given level. Models
   * that are not `admitted` get none, and take none from the others. */
  std::vector<float> votes(const WordList& query, int level,
                           const std::vector<bool>& admitted) const;

 private:
  std::vector<CodeTable::Hit> nearestEntries(const WordList& query, std::size_t feature,
                                             std::size_t first_list,
                                             const std::vector<bool>& admitted) const;

  std::map<int, std::size_t> first_lists_;  // By level.
  std::vector<std::uint32_t> starts_;       // Of each list in the entries.
  std::vector<std::uint32_t> models_;       // Of each entry.
  CodeTable codes_;                         // Of each entry.
};

}  // namespace shapeseek
