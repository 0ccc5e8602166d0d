#pragma once

#include <shapeseek/search/method.h>
#include <shapeseek/storage/snapshot.h>

#include <mutex>

namespace shapeseek {

class Identifier;
class Searcher;

/** \brief A database at one moment, with the cascades that query it. Threads may share it.
 *
 * Detectors, classifiers and matchers are built on it. It stays valid and unchanged while the
 * database is changed, and each cascade reads its records when it is first asked for.
 */
class Cascades {
 public:
  /** \brief Cascades are shared and never change. */
  using ConstPtr = std::shared_ptr<const Cascades>;

  /** \brief `method` made the records for search, if there are any. See Recognizer::cascades(). */
  Cascades(Snapshot::ConstPtr snapshot, std::optional<Method> method);

  /** \brief The models and their records. */
  const Snapshot::ConstPtr& collection() const { return snapshot_; }

  /** \brief The cascade of identification.
   * \throws UsageError if the database is empty, or indexed for search alone. */
  std::shared_ptr<const Identifier> identifier() const;

  /** \brief The cascade of similarity search.
   * \throws UsageError if the database is empty, or indexed for identification alone. */
  std::shared_ptr<const Searcher> searcher() const;

 private:
  void checkServes(const std::string& task) const;

  Snapshot::ConstPtr snapshot_;
  std::optional<Method> method_;
  mutable std::mutex identifier_mutex_;
  mutable std::shared_ptr<const Identifier> identifier_;
  mutable std::mutex searcher_mutex_;
  mutable std::shared_ptr<const Searcher> searcher_;
};

}  // namespace shapeseek
