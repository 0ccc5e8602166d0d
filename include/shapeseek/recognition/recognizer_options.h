#pragma once

#include <shapeseek/common/parallel.h>
#include <shapeseek/search/method.h>

#include <optional>

namespace shapeseek {

/** \brief The questions that a database is indexed for. One alone saves the other's time and space.
 */
enum class Tasks {
  kBoth,      ///< The default.
  kIdentify,  ///< Identification and detection.
  kSearch     ///< Similarity search, and what builds on it.
};

/** \brief How a Recognizer works. The defaults suit every database. */
struct RecognizerOptions {
  /** \brief The method of similarity search; if not given, the database's own. The database takes
   * it on with its next change. */
  std::optional<Method> method;
  std::optional<Tasks> tasks;  ///< If not given, the database's own. Taken on like `method`.
  unsigned threads = 0;        ///< The most that one call uses; 0 for all.
  double patience = 30;        ///< How many seconds a change waits for another writer.
  Progress progress;           ///< Told how indexing goes. If it throws, what was committed stays.
};

}  // namespace shapeseek
