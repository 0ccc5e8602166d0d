#pragma once

#include <shapeseek/features/point_describer.h>

namespace shapeseek {

/** \brief The parameters of a PairHistogramDescriber. */
struct PairHistogramOptions {
  std::size_t keypoints = 512;        ///< How many points of a surface are described.
  std::size_t support_points = 1536;  ///< How many points of the surface each is paired with.
  /** \brief The reach r, as a share of the square root of the surface's area. Unlike the radius,
   * that stays the same when the shape bends. */
  float support = 0.22F;
};

/** \brief Joint histograms of the pairs that a point forms with those around it.
 *
 * A point p with normal n and another, q with normal m, at distance d < r in direction u, count
 * towards one of 4 x 4 x 4 x 4 bins of (d / r, n . u, m . u, n . m), the first varying
 * slowest. The cosines' bins part at -0.55, -0.03 and 0.5, so that right angles lie within one. The
 * descriptor holds the square roots of the frequencies, or zeros without support.
 */
class PairHistogramDescriber : public PointDescriber {
 public:
  /** \throws UsageError for a support that is not positive. */
  explicit PairHistogramDescriber(const PairHistogramOptions& options = {});

  std::string name() const override;
  Matrix describeAt(const Surface& surface, const Points& points,
                    const Points& normals) const override;

 private:
  PairHistogramOptions options_;
};

}  // namespace shapeseek
