#pragma once

#include <shapeseek/common/matrix.h>
#include <shapeseek/geometry/surface.h>

#include <memory>
#include <string>

namespace shapeseek {

/** \brief The local features of one shape. */
struct Features {
  Points positions;       ///< Where each one is, in the surface's coordinates.
  Matrix descriptors;     ///< A row for each.
  std::size_t views = 1;  ///< They come in this many equal runs, each from one side of the shape.
};

/** \brief The cascade's first stage: a surface in, local features out. */
class Describer {
 public:
  /** \brief Stages are shared and never change. */
  using ConstPtr = std::shared_ptr<const Describer>;

  virtual ~Describer() = default;

  /** \brief The name, version and parameters that a database records, such as "spin-image/1". */
  virtual std::string name() const = 0;

  /** \brief Chooses keypoints and describes them. Threads call it at the same time. */
  virtual Features describe(const Surface& surface) const = 0;
};

}  // namespace shapeseek
