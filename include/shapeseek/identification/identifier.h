#pragma once

#include <shapeseek/identification/identification.h>
#include <shapeseek/indexing/derivation.h>

namespace shapeseek {

/** \brief What an Identifier needs a database to keep. */
Derivation::ConstPtr identificationDerivation();

/** \brief The cascade that finds which stored model a scan shows, and where: describe, encode,
 * shortlist, align, verify. Threads may share it. */
class Identifier {
 public:
  /** \brief Nothing is read before a query needs it. */
  explicit Identifier(Collection::ConstPtr models);
  ~Identifier();

  /** \brief Identifies one object, cut out of its scene.
   * \throws InputError if the scan has too little in it to describe. */
  Identification identify(const Shape& scan, const IdentifyOptions& options = {}) const;

  /** \brief See Recognizer::substitutes(). */
  std::vector<Substitute> substitutes(const Shape& shape, std::size_t top = 10,
                                      const ModelFilter& filter = {}) const;

  /** \brief See Recognizer::measure(). */
  Recognition measure(const Shape& scan, const PoseGuess& placed) const;

  /** \brief The stages, which the library's other cascades share. */
  class Stages;

  /** \brief See Stages. */
  const Stages& stages() const { return *stages_; }

 private:
  std::unique_ptr<const Stages> stages_;
};

}  // namespace shapeseek
