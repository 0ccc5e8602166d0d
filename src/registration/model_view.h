#pragma once

#include <shapeseek/registration/dense_model.h>

#include "registration/hypothesis.h"
#include "registration/scene_view.h"

namespace shapeseek {

// The length that a model's tolerances follow: about the radius of a ball, but less for a thin
// part.
float gaugeOf(const Surfels& model);

// Whether two poses put each part of one model within `gauges` of each other.
bool isNear(const Hypothesis& one, const Hypothesis& other, float gauges);

// A rectangle of pixels at one level of a SceneView. It may reach past the image.
struct Window {
  std::size_t level = 0;
  Pixel corner = {0, 0};
  Pixel size = {0, 0};

  bool contains(const Pixel& pixel) const {
    return (pixel >= corner && pixel < corner + size).all();
  }
  int indexOf(const Pixel& pixel) const {
    return (pixel.y() - corner.y()) * size.x() + pixel.x() - corner.x();
  }
};

bool intersect(const Window& one, const Window& other);

// Around both, at the coarser one's level.
Window enclosing(const Window& one, const Window& other);

// What a scene's camera would see of a posed model if nothing else were there. The hypothesis's
// scan is the camera's frame, and so is that of the points.
class ModelView {
 public:
  // The view's level is the coarsest at which the model usually fills `pixels`.
  ModelView(const SceneView& scene, const Hypothesis& hypothesis, const DenseModel& model,
            float pixels);

  const Window& window() const { return window_; }

  // The pixels that see the model, row by row, but for those that look into a gap in it.
  const std::vector<Pixel>& pixels() const { return pixels_; }

  // These need a pixel of the window, and the last two one that sees the model.
  float depth(const Pixel& pixel) const { return image_.depth[window_.indexOf(pixel)]; }
  Eigen::Vector3f point(const Pixel& pixel) const;
  const Eigen::Vector3f& normal(const Pixel& pixel) const {
    return normals_[window_.indexOf(pixel)];
  }

  // Whether the model ends beside one of pixels(), or falls away there.
  bool isOnOutline(const Pixel& pixel) const;

  // Up to `count` points of what is seen. Every prefix covers it.
  Surfels surface(std::size_t count) const;

  // Likewise of the outline. The normals are across the rays, and point out.
  Surfels outline(std::size_t count) const;

 private:
  float beyondOutline(const Pixel& pixel) const;

  Window window_;
  DepthImage image_;
  std::vector<Pixel> pixels_;
  Points normals_;
};

// Up to `count` numbers of [0, size), of which every prefix is spread evenly.
std::vector<std::size_t> spreadIndices(std::size_t size, std::size_t count);

}  // namespace shapeseek
