#include "io/shape_builder.h"

#include <shapeseek/common/error.h>
#include <shapeseek/common/polygon.h>

#include <algorithm>
#include <format>
#include <utility>

namespace shapeseek::io {
namespace {

// The origin is chosen from the first so many measured points.
constexpr std::size_t kOriginSample = 256;

// Points that are this many times farther from zero than from each other get an origin. Nearer
// ones keep the very floats of their file.
constexpr double kFarFromZero = 1000;

template <typename Measure>
double medianOver(std::vector<Eigen::Vector3d>& points, const Measure& measure) {
  const auto middle = points.begin() + static_cast<std::ptrdiff_t>(points.size() / 2);
  std::nth_element(points.begin(), middle, points.end(),
                   [&](const auto& a, const auto& b) { return measure(a) < measure(b); });
  return measure(*middle);
}

}  // namespace

void ShapeBuilder::checkLimits(std::uint64_t points, std::uint64_t triangles,
                               const ReadOptions& limits) {
  if (points > limits.max_points) {
    throw InputError(std::format(
        "it has more than the limit of {} points; thin it, or raise the limit (--max-points)",
        limits.max_points));
  }
  if (triangles > limits.max_triangles) {
    throw InputError(
        std::format("it has more than the limit of {} triangles; simplify it, or raise the limit "
                    "(--max-triangles)",
                    limits.max_triangles));
  }
}

void ShapeBuilder::expect(std::uint64_t points, std::uint64_t faces, std::uint64_t room) {
  if (points > room || faces > room - points) {
    throw InputError(std::format(
        "the header promises {}, more than the file holds: it is cut short, or the count is wrong",
        faces == 0    ? std::format("{} points", points)
        : points == 0 ? std::format("{} faces", faces)
                      : std::format("{} points and {} faces", points, faces)));
  }
  checkLimits(points, faces, limits_);
  shape_.points.reserve(points);
  shape_.triangles.reserve(faces);
}

void ShapeBuilder::addEarlyPoint(const Eigen::Vector3d& point) {
  checkLimits(pointCount() + 1, 0, limits_);
  early_points_.push_back(point);
  if (point.cast<float>().allFinite() && !point.isZero(0))
    sample_.push_back(point);
  if (sample_.size() == kOriginSample)
    chooseOrigin();
}

void ShapeBuilder::chooseOrigin() {
  if (!sample_.empty()) {
    Eigen::Vector3d middle;
    for (int axis = 0; axis < 3; ++axis)
      middle[axis] = medianOver(sample_, [&](const auto& point) { return point[axis]; });
    const double spread = medianOver(sample_, [&](const auto& p) { return (p - middle).norm(); });
    // The origin is a float, so that a no-return point is still exactly zero when it is added back.
    if (middle.norm() > kFarFromZero * spread) {
      for (int axis = 0; axis < 3; ++axis) {
        int exponent = 0;
        const double mantissa = std::frexp(middle[axis], &exponent);
        shape_.origin[axis] = std::ldexp(std::trunc(mantissa * 0x1p24), exponent - 24);
      }
    }
  }
  has_origin_ = true;
  for (const Eigen::Vector3d& point : std::exchange(early_points_, {}))
    addPoint(point);
}

void ShapeBuilder::refuseCorner(double index) {
  throw InputError(std::format("a face names vertex {}, which cannot exist", index));
}

void ShapeBuilder::endFace() {
  if (face_.size() > 3)
    fans_.push_back({shape_.triangles.size(), face_.size() - 2});
  if (shape_.triangles.size() + face_.size() > limits_.max_triangles && face_.size() > 2)
    checkLimits(0, shape_.triangles.size() + face_.size() - 2, limits_);
  for (std::size_t i = 2; i < face_.size(); ++i)
    shape_.triangles.push_back({face_[0], face_[i - 1], face_[i]});
  face_.clear();
}

void ShapeBuilder::closeTriangle() {
  for (std::size_t back = 3; back > 0; --back)
    addCorner(static_cast<double>(pointCount() - back));
  endFace();
}

Shape ShapeBuilder::finish() {
  Shape shape = finishEvenIfEmpty();
  const Points& points = shape.points;
  if (std::none_of(points.begin(), points.end(), [](const auto& p) { return p.allFinite(); }))
    throw InputError(points.empty() ? "it holds no points" : "none of its points is finite");
  return shape;
}

Shape ShapeBuilder::finishEvenIfEmpty() {
  if (!has_origin_)
    chooseOrigin();
  const Points& points = shape_.points;
  for (const Triangle& triangle : shape_.triangles) {
    if (std::max({triangle[0], triangle[1], triangle[2]}) >= points.size()) {
      throw InputError(
          std::format("a face names a vertex beyond the {} that the file has", points.size()));
    }
  }
  for (const Fan& fan : fans_)
    mendConcaveFan(points, &shape_.triangles[fan.first], fan.count);
  if (shape_.normals.size() != points.size())
    shape_.normals = {};
  float largest = 0;
  for (const Eigen::Vector3f& channels : channels_)
    largest = std::fmax(largest, channels.maxCoeff());
  const float scale = largest < 1.5F ? 255 : largest < 256 ? 1 : 1 / 257.F;
  for (const Eigen::Vector3f& channels : channels_)
    addColor(roundColor(scale * channels));
  if (!shape_.hasColors())
    shape_.colors = {};
  return std::move(shape_);
}

}  // namespace shapeseek::io
