#pragma once

#include <shapeseek/features/describer.h>

namespace shapeseek {

/** \brief A describer that can describe any oriented point, and so needs no detector. */
class PointDescriber : public Describer {
 public:
  /** \brief describe() will describe at most this many points. */
  explicit PointDescriber(std::size_t keypoints) : keypoints_(keypoints) {}

  /** \brief Describes the surface's first points, which are spread uniformly by area. */
  Features describe(const Surface& surface) const override;

  /** \brief A row for each of the finite `points`, whose `normals` have unit length. */
  virtual Matrix describeAt(const Surface& surface, const Points& points,
                            const Points& normals) const = 0;

  /** \brief Whether describeAt() relies on the surface's spacing, or on the random order of its
   * points. If not, describeCloud() saves the time that they take. */
  virtual bool needsEvenSample() const { return true; }

  /** \brief The most points that describe() describes. */
  std::size_t keypoints() const { return keypoints_; }

 private:
  std::size_t keypoints_;
};

}  // namespace shapeseek
