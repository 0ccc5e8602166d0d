#pragma once

#include <shapeseek/geometry/render.h>

#include <span>

namespace shapeseek {

// A pixel's column and row.
using Pixel = Eigen::Array2i;

// What a sensor measured along each ray, at one resolution. Points are in the camera's frame.
class RangeImage {
 public:
  static constexpr float kEmpty = DepthImage::kEmpty;

  // Depths that differ by more than so many pixel widths are taken for two surfaces.
  static constexpr float kJump = 5;

  explicit RangeImage(DepthImage measured);

  // With half as many rows and columns, and less noise. Jumps stay sharp.
  RangeImage halved() const;

  const Camera& camera() const { return measured_.camera; }
  bool contains(const Pixel& pixel) const {
    return (pixel >= 0).all() && pixel.x() < camera().width && pixel.y() < camera().height;
  }
  int indexOf(const Pixel& pixel) const { return pixel.y() * camera().width + pixel.x(); }

  // The pixel that would see a point. It may lie outside the image.
  Pixel pixelOf(const Eigen::Vector3f& point) const {
    constexpr float kFar = 1 << 14;
    const Eigen::Array2f at = camera().project(point).array() + (kFar + 0.5F);
    return point.z() > 0 ? (at.max(0).min(2 * kFar).cast<int>() - static_cast<int>(kFar)).eval()
                         : Pixel(-1, -1);
  }

  float pixelWidth(float depth) const { return depth / camera().fx; }

  // kEmpty where nothing was measured, and outside the image.
  float depth(const Pixel& pixel) const { return measured_.at(pixel.x(), pixel.y()); }

  // The next four need a pixel that has a depth.
  Eigen::Vector3f point(const Pixel& pixel) const {
    return pointAt(pixel, measured_.depth[indexOf(pixel)]);
  }
  Eigen::Vector3f smoothPoint(const Pixel& pixel) const {
    return pointAt(pixel, smooth_[indexOf(pixel)]);
  }
  Eigen::Vector3f normal(const Pixel& pixel) const;  // Facing the camera.

  // How sharply the surface folds inwards, from 0 to 1. It is high where two objects touch, and at
  // the foot of a step.
  float crease(const Pixel& pixel) const { return creases_[indexOf(pixel)]; }

  // Of all pixels, row by row.
  std::span<const float> depths() const { return measured_.depth; }
  std::span<const float> creases() const { return creases_; }

  // The deviation of the depths at these pixels from their neighbours', along the normals.
  float noiseAt(std::span<const Pixel> pixels) const;

 private:
  Eigen::Vector3f pointAt(const Pixel& pixel, float depth) const {
    return camera().unproject(static_cast<float>(pixel.x()), static_cast<float>(pixel.y()), depth);
  }

  DepthImage measured_;
  std::vector<float> smooth_;
  std::vector<float> creases_;
};

}  // namespace shapeseek
