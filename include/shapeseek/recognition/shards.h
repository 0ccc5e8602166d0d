#pragma once

#include <shapeseek/common/parallel.h>
#include <shapeseek/storage/writer.h>

namespace shapeseek {

/** \brief Gives a database the method and the vocabularies of `like`, and makes it keep them as it
 * grows. Shards made like one database can then be merged without encoding anything again.
 * Call it within Recognizer::edit().
 * \throws UsageError if `like` has never held a model. */
void borrowTraining(Writer& writer, const Snapshot& like);

/** \brief Lets a database learn its own vocabularies again, now. Call it within Recognizer::edit().
 */
void retrain(Writer& writer);

/** \brief What mergeInto() did with the models of one part. */
struct MergeReport {
  std::size_t added = 0;               ///< New, or in place of a namesake.
  std::size_t unchanged = 0;           ///< There already, with the same geometry.
  std::vector<std::string> conflicts;  ///< Refused, since another shape has their name.
};

/** \brief Copies the models of `part`, with their records where both share a vocabulary. An empty
 * database takes on the part's method, and its vocabulary if that was borrowed. Call it within
 * Recognizer::edit(), which encodes the rest. */
MergeReport mergeInto(Writer& writer, const Snapshot& part, bool replace = false,
                      const Progress& progress = {});

}  // namespace shapeseek
