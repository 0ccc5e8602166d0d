#pragma once

#include <shapeseek/shortlist/code_table.h>
#include <shapeseek/storage/collection.h>
#include <shapeseek/storage/training.h>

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
 * A word alone is too coarse to tell a thousand models apart, so each entry also keeps the first
 * half of its code. A query feature votes for the models of its K nearest entries, each with
 * 1 - d / d_K. A feature that many models share thus counts little, as under tf-idf. K grows with
 * the root of the number of models.
 */
class InvertedFile {
 public:
  /** \brief A model's records, from lists with one word for each feature. Their kinds start with
   * `prefix`. */
  static Records pack(const std::vector<WordList>& lists, const std::string& prefix);

  /** \brief The codes that pack() was given for a stored model, with the level of each list. */
  static std::vector<std::pair<int, CodeTable>> codesOf(const Collection& models, std::size_t model,
                                                        const std::string& prefix);

  /** \brief Reads every model's words. */
  InvertedFile(const Collection& models, const std::string& prefix, std::size_t vocabulary_size);

  /** \brief Whether any model has features of this level. */
  bool hasLevel(int level) const { return first_lists_.count(level) > 0; }

  /** \brief The levels that any model has, ascending. */
  std::vector<int> levels() const;

  /** \brief Each model's votes from the query's features, taken to be of the given level. They are
   * divided by the usual vote, so that levels can be added. Models that are not `admitted` get
   * none, and take none from the others. */
  std::vector<float> votes(const WordList& query, int level,
                           const std::vector<bool>& admitted) const;

 private:
  std::vector<CodeTable::Hit> nearestEntries(const WordList& query, std::size_t feature,
                                             std::size_t first_list, std::size_t count,
                                             const std::vector<bool>& admitted) const;

  std::map<int, std::size_t> first_lists_;  // By level.
  std::vector<std::uint32_t> starts_;       // Of each list in the entries.
  std::vector<std::uint32_t> models_;       // Of each entry.
  CodeTable codes_;                         // Of each entry.
};

}  // namespace shapeseek
