#pragma once

#include "registration/model_view.h"

// Aligning a model with a scene along the camera's rays, which needs no search for neighbours and
// no segmentation. Everything is in the camera's frame.
namespace shapeseek {

// Pairs each surfel of a model with what was measured on its ray, if that faces about the same way.
Correspondences pairAlongRays(const RangeImage& image, Surfels model);

// Where a measured surface ends, seen from a point of a model's outline.
struct DepthEdge {
  enum class Kind : std::uint8_t {
    kNone,
    kStep,    // The depth falls away.
    kShadow,  // Nothing is measured beyond it.
  };

  Kind kind = Kind::kNone;
  float gap = std::numeric_limits<float>::infinity();  // From the point, outwards.
};

// The clearest edge within `reach` of a point, along its normal, whose near side is about as deep.
DepthEdge findEdge(const RangeImage& image, const Eigen::Vector3f& point,
                   const Eigen::Vector3f& outward, float reach, float noise);

// ICP between what is seen of the model and the scene: surfaces with surfaces, and the outline with
// depth edges. Widths are in gauges, and are widened to suit the noise.
Alignment alignView(const SceneView& scene, const ModelView& view, const Hypothesis& hypothesis,
                    std::vector<IcpStage> schedule);

}  // namespace shapeseek
