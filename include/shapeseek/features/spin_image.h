#pragma once

#include <shapeseek/features/point_describer.h>

namespace shapeseek {

/** \brief The parameters of Li and Godil's section 4.3. */
struct SpinImageOptions {
  std::size_t basis_points = 500;  ///< N_b: how many points of a surface are described.
  float support = 0.4F;            ///< r, as a share of the surface's radius.
  float support_length = 0;        ///< If positive, r itself: a scan does not show the radius.
  int width = 12;                  ///< w: bins along alpha.
  int height = 12;                 ///< h: bins along beta.
  bool square_root = false;        ///< Of each bin, so that Euclidean distance is Hellinger's.
};

/** \brief Spin images (Johnson and Hebert, 1999), as Li and Godil use them.
 *
 * For a basis point p with normal n, each other point q of the surface has
 * beta = n . (q - p) and alpha = sqrt(|q - p|^2 - beta^2). Those with alpha < r and |beta| < r are
 * shared bilinearly among w x h bins, whose centres span [0, r] x [-r, r]. The image sums to 1, or
 * is zero without support, and bin (alpha, beta) is element alpha * h + beta.
 *
 * With w = W + 1, h = 2 W + 1 and r = R / sqrt(2) this is `pcl::SpinImageEstimation` of image width
 * W and search radius R.
 */
class SpinImageDescriber : public PointDescriber {
 public:
  /** \throws UsageError for a support that is not positive, or bins outside 2 to 256. */
  explicit SpinImageDescriber(const SpinImageOptions& options = {});

  std::string name() const override;
  bool needsEvenSample() const override { return false; }
  Matrix describeAt(const Surface& surface, const Points& points,
                    const Points& normals) const override;

 private:
  SpinImageOptions options_;
};

}  // namespace shapeseek
