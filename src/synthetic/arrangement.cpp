#include "synthetic/arrangement.h"

#include <shapeseek/geometry/sampling.h>

#include "synthetic/solids.h"

#include <algorithm>

namespace shapeseek::synthetic {
namespace {

// Enough for several in each cell of the height map that an object covers.
constexpr std::size_t kContactSamples = 20'000;
constexpr float kCellsAcrossAnObject = 50;

// The top of all that lies on the floor so far.
class HeightMap {
 public:
  HeightMap(float reach, float cell)
      : reach_(reach),
        cell_(cell),
        side_(static_cast<int>(2 * reach / cell) + 1),
        heights_(static_cast<std::size_t>(side_) * side_) {}

  // How far points, shifted to `spot`, must be raised to rest on top.
  float lift(const Points& points, const Eigen::Vector2f& spot) const {
    float most = -std::numeric_limits<float>::infinity();
    for (const Eigen::Vector3f& point : points)
      most = std::max(most, heights_[index(point.head<2>() + spot)] - point.z());
    return most;
  }

  void add(const Eigen::Vector3f& point) {
    float& height = heights_[index(point.head<2>())];
    height = std::max(height, point.z());
  }

 private:
  int index(const Eigen::Vector2f& spot) const {
    const Eigen::Array2i cell = ((spot.array() + reach_) / cell_).cast<int>().max(0).min(side_ - 1);
    return cell.y() * side_ + cell.x();
  }

  float reach_;
  float cell_;
  int side_;
  std::vector<float> heights_;
};

struct Placement {
  Eigen::Matrix3f rotation;
  Eigen::Vector3f shift;
};

Points turned(Points points, const Eigen::Matrix3f& rotation) {
  for (Eigen::Vector3f& point : points)
    point = rotation * point;
  return points;
}

// On the lower of two random sides of its box, then slid outwards until it is clear of the others.
Placement placeOnTable(const Points& points, const HeightMap& map, float step, float gap,
                       Random& random) {
  const HeightMap floor(1, 1);
  std::optional<Placement> flat;
  for (int attempt = 0; attempt < 2; ++attempt) {
    const std::size_t side = random.below(6);
    const Eigen::Vector3d down =
        Eigen::Vector3d::Unit(Eigen::Index(side / 2)) * (side % 2 == 0 ? 1 : -1);
    const Eigen::Matrix3f rotation =
        (Eigen::AngleAxisd(kFullTurn * random.uniform(), Eigen::Vector3d::UnitZ()) *
         along(down, {0, 0, 0}).linear())
            .cast<float>();
    const float height = floor.lift(turned(points, rotation), {0, 0});
    if (!flat || height < flat->shift.z())
      flat = {rotation, {0, 0, height}};
  }
  const Points lying = turned(points, flat->rotation);
  const Eigen::Vector2f way = polar(1, kFullTurn * random.uniform()).cast<float>();
  const auto is_clear = [&](const Eigen::Vector2f& spot) {
    return map.lift(lying, spot) <= flat->shift.z();
  };
  Eigen::Vector2f spot = Eigen::Vector2f::Zero();
  while (!is_clear(spot) || !is_clear(spot - gap * way) ||
         !is_clear(spot + gap * Eigen::Vector2f(way.y(), -way.x())) ||
         !is_clear(spot - gap * Eigen::Vector2f(way.y(), -way.x())))
    spot += step * way;
  flat->shift.head<2>() = spot;
  return *flat;
}

// The lowest of several random drops stands in for an object's settling.
Placement placeOnHeap(const Points& points, const HeightMap& map, float bin_radius,
                      Random& random) {
  std::optional<Placement> lowest;
  for (int attempt = 0; attempt < 12; ++attempt) {
    const Eigen::Matrix3f rotation = random.pose().linear().cast<float>();
    const float distance = bin_radius * std::sqrt(random.uniform());
    const Eigen::Vector2f spot = polar(distance, kFullTurn * random.uniform()).cast<float>();
    const float height = map.lift(turned(points, rotation), spot);
    if (!lowest || height < lowest->shift.z())
      lowest = {rotation, {spot.x(), spot.y(), height}};
  }
  return *lowest;
}

}  // namespace

Arrangement arrange(const std::vector<Shape>& models, SceneLayout layout, Random& random) {
  Arrangement world;
  float sum_of_sizes = 0;
  for (const Shape& model : models)
    sum_of_sizes += static_cast<float>(boundingBox(model).diagonal().norm());
  if (models.empty())
    return world;
  const auto count = static_cast<float>(models.size());
  const float size = sum_of_sizes / count;
  const float cell = size / kCellsAcrossAnObject;
  HeightMap map(2 * sum_of_sizes, cell);
  for (const Shape& model : models) {
    const Eigen::Vector3d centre = boundingBox(model).center();
    Points points = sampleMesh(model, kContactSamples, random).points;
    for (Eigen::Vector3f& point : points)
      point += (model.origin - centre).cast<float>();
    const Placement place = layout == SceneLayout::kTable
                                ? placeOnTable(points, map, 4 * cell, size / 4, random)
                            : layout == SceneLayout::kCrowdedTable
                                ? placeOnTable(points, map, cell, 0, random)
                                : placeOnHeap(points, map, 0.2F * size * std::sqrt(count), random);
    for (const Eigen::Vector3f& point : turned(points, place.rotation))
      map.add(world.points.emplace_back(point + place.shift));
    world.world_from_model.emplace_back(
        Eigen::Translation3d(place.shift.cast<double>()) *
        Eigen::Quaterniond(place.rotation.cast<double>()).normalized() *
        Eigen::Translation3d(-centre));
  }
  return world;
}

Shape handAround(const Points& points, Random& random) {
  Eigen::AlignedBox3d box;
  for (const Eigen::Vector3f& point : points)
    box.extend(point.cast<double>());
  const double finger = box.diagonal().norm() / 24;  // Its radius.
  const Eigen::Vector3d palm(box.center().x(), box.center().y(), box.min().z() - 2 * finger);
  Shape hand;
  for (int digit = 0; digit < 5; ++digit) {
    // Four fingers reach over from one side and the thumb from the other, each in a plane of x.
    const double side = digit < 4 ? 1 : -1;
    const double x = palm.x() + (digit < 4 ? (digit - 1.5) * 2.3 * finger : 0);
    const double grip = random.uniform(0.1F, 0.35F) * box.sizes().y();
    std::vector<Eigen::Vector3d> path{{x, palm.y(), palm.z()}};
    for (int joint = 0; joint <= 8; ++joint) {
      // Outside the farthest point in each direction, so the finger follows the convex hull.
      const Point2 way = polar(1, kHalfTurn * (joint - 3) / 10);
      const Eigen::Vector3d out(0, side * way.x(), way.y());
      Eigen::Vector3d farthest(x, palm.y(), box.center().z());
      for (const Eigen::Vector3f& point : points) {
        if (std::abs(point.x() - x) < finger && out.dot(point.cast<double>() - farthest) > 0)
          farthest = {x, point.y(), point.z()};
      }
      path.emplace_back(farthest + 1.05 * finger * out);
    }
    // The last joint is above the highest point, and the tip reaches on across the top.
    const double top = path.back().z();
    path.back() = {x, path[path.size() - 2].y() - side * finger, top};
    path.emplace_back(x, path.back().y() - side * (finger + grip), top);
    append(hand, tube(path, finger, 0, 12));
  }
  for (const double x : {-2.6, 0.0, 2.6}) {  // The palm and the wrist.
    append(hand, tube({palm + finger * Eigen::Vector3d(x, 5, 0),
                       palm + finger * Eigen::Vector3d(x, -6, 0),
                       palm + finger * Eigen::Vector3d(0.6 * x, -26, -6)},
                      2 * finger, 0, 12));
  }
  return hand;
}

}  // namespace shapeseek::synthetic
