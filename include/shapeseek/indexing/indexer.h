#pragma once

#include <shapeseek/common/parallel.h>
#include <shapeseek/indexing/derivation.h>
#include <shapeseek/storage/writer.h>

namespace shapeseek {

/** \brief What a database derives from its geometry, by the task that it serves. */
using Derivations = std::map<std::string, Derivation::ConstPtr>;

/** \brief A new model that a derivation could not describe, and that was taken back. */
struct Rejection {
  std::string model;  ///< Its name.
  std::string cause;  ///< Why.
};

/** \brief What updateIndex() may do. */
struct IndexerOptions {
  /** \brief Train again when many models are new. If not, only a changed recipe causes that. */
  bool retrains = true;
  Progress progress;  ///< Told of each phase. If it throws, what was committed stays.
};

/** \brief Packs a shape for Writer::add().
 * \throws InputError if it has too little in it to describe.
 * \throws UsageError if the name is empty or the unit is no length. */
PackedModel packModel(std::string name, const Shape& shape, Metadata metadata = {});

/** \brief Makes every stored model ready for queries: trains where that is due, encodes the models
 * that lack records, relates them, and drops what has been superseded.
 *
 * It commits as it goes and reads its work from the database, so a second call finishes an
 * interrupted one. What it makes depends on the stored geometry alone: not on names, the order of
 * adding or the number of threads.
 */
std::vector<Rejection> updateIndex(Writer& writer, const Derivations& derivations,
                                   const IndexerOptions& options = {});

}  // namespace shapeseek
