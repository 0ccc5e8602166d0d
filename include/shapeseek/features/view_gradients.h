#pragma once

#include <shapeseek/features/describer.h>

namespace shapeseek {

/** \brief Where a ViewGradientDescriber looks from, and how much it describes. */
struct ViewGradientOptions {
  std::size_t keypoints = 1664;  ///< For each of the four patch sizes, shared among the views.
  /** \brief Look at a single range scan only from around its sensor, since the other sides were
   * never measured. It is meant for queries. */
  bool follows_sensor = false;
};

/** \brief Dense histograms of oriented gradients on depth images of a shape.
 *
 * The shape is drawn from 26 directions fixed to its principal axes. Each image is centred, scaled
 * and partly stretched by its own silhouette, so a scan looks like the view of the complete shape
 * from the same side. A descriptor is 3 x 3 cells of 8 directions, turned to the patch's main
 * gradient and mirrored to a fixed side, as square roots of frequencies. It does not depend on the
 * shape's pose, size or handedness, or on normals.
 */
class ViewGradientDescriber : public Describer {
 public:
  /** \throws UsageError for no keypoints. */
  explicit ViewGradientDescriber(const ViewGradientOptions& options = {});

  std::string name() const override;
  Features describe(const Surface& surface) const override;

 private:
  ViewGradientOptions options_;
};

}  // namespace shapeseek
