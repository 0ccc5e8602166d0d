#pragma once

#include <shapeseek/storage/collection.h>
#include <shapeseek/storage/training.h>

namespace shapeseek {

/** \brief The stored models that a training may learn from. */
struct TrainingSet {
  std::size_t size = 0;  ///< At least 1.
  /** \brief Model i. They come in random order, so the first few are a fair sample. Thread-safe. */
  std::function<Shape(std::size_t)> geometry;
};

/** \brief What one cascade keeps in a database, and how that follows from geometry alone. The
 * indexer decides when each step runs, and stores what it returns. */
class Derivation {
 public:
  /** \brief Derivations are shared and never change. */
  using ConstPtr = std::shared_ptr<const Derivation>;

  /** \brief Makes one model's records. Threads call it at the same time. */
  using Encode = std::function<Records(const Shape& model)>;

  virtual ~Derivation() = default;

  /** \brief The stages by name and version. Records of another recipe cannot be used. */
  virtual std::string recipe() const = 0;

  /** \brief Learns vocabularies and the like, without labels. They become shared records. */
  virtual Records train(const TrainingSet& models) const = 0;

  /** \brief The encoder that the shared records from train() define. */
  virtual Encode encoder(const Records& trained) const = 0;

  /** \brief Shared records that relate the models to each other, such as a neighbour graph. It runs
   * after models were added or removed, and finds its last result in `models` unless there was a
   * training since. A query may come before it has run, and so meet models that it has not seen,
   * or miss some that it has. */
  virtual Records relate(const Collection& /*models*/) const { return {}; }
};

}  // namespace shapeseek
