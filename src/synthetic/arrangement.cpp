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

  // Whether they need be raised by no more than `height`.
  bool isClear(const Points& points, const Eigen::Vector2f& spot, float height) const {
    return std::ranges::all_of(points, [&](const Eigen::Vector3f& point) {
      return heights_[index(point.head<2>() + spot)] - point.z() <= height;
    });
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

Eigen::Matrix3f onSide(std::size_t side, double turn) {
  const Eigen::Vector3d down =
      Eigen::Vector3d::Unit(static_cast<int>(side / 2)) * (side % 2 == 0 ? 1 : -1);
  return (Eigen::AngleAxisd(turn, Eigen::Vector3d::UnitZ()) * along(down, {0, 0, 0}).linear())
      .cast<float>();
}

// On the lowest of some random sides of its box, then slid outwards until it is clear of the
// others.
Placement placeOnTable(const Points& points, const HeightMap& map, int sides, float step, float gap,
                       Random& random) {
  std::optional<Placement> flat;
  for (int attempt = 0; attempt < sides; ++attempt) {
    const std::size_t side = random.below(6);
    const Eigen::Matrix3f rotation = onSide(side, kFullTurn * random.uniform());
    const float height = -boxOf(turned(points, rotation)).min().z();
    if (!flat || height < flat->shift.z())
      flat = {rotation, {0, 0, height}};
  }
  const Points lying = turned(points, flat->rotation);
  const Eigen::Vector2f way = polar(1, kFullTurn * random.uniform()).cast<float>();
  const auto is_clear = [&](const Eigen::Vector2f& spot) {
    return map.isClear(lying, spot, flat->shift.z());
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

// Likewise, between walls. Most parts come to lie about on a side.
Placement placeInBin(const Points& points, const HeightMap& map, const Eigen::Array2f& half_sides,
                     Random& random) {
  const Points few = thinnedTo(points, 1500, random);
  std::optional<Placement> lowest;
  for (int attempt = 0; attempt < 20; ++attempt) {
    const std::size_t side = random.below(6);
    const Eigen::Matrix3f level = onSide(side, kFullTurn * random.uniform());
    const float tilt = random.logUniform(0.05F, 1.5F);
    const Eigen::Matrix3f rotation = Eigen::AngleAxisf(tilt, random.direction()) * level;
    const Points lying = turned(few, rotation);
    const Eigen::AlignedBox3f box = boxOf(lying);
    const Eigen::Array2f play = (half_sides - box.sizes().head<2>().array() / 2).max(0);
    const Eigen::Array2f share{random.uniform(-1, 1), random.uniform(-1, 1)};
    const Eigen::Vector2f spot = (play * share).matrix() - box.center().head<2>();
    const float height = map.lift(lying, spot);
    if (!lowest || height < lowest->shift.z())
      lowest = {rotation, {spot.x(), spot.y(), height}};
  }
  lowest->shift.z() = map.lift(turned(points, lowest->rotation), lowest->shift.head<2>());
  return *lowest;
}

// Rows of equal cells, in which all lie on the same side.
struct Rows {
  Rows(const std::vector<Shape>& models, Random& random) : side(random.below(6)) {
    for (const Shape& model : models) {
      cell = cell.max(
          (onSide(side, 0) * boundingBox(model).sizes().cast<float>()).head<2>().array().abs());
    }
    gap = cell.matrix().norm() * random.logUniform(0.012F, 0.15F);
    length = static_cast<std::size_t>(std::ceil(std::sqrt(models.size())));
  }

  Placement place(const Points& points, std::size_t number, Random& random) const {
    const float turn = gap / cell.matrix().norm() * random.uniform(-0.3F, 0.3F);
    const Eigen::Matrix3f rotation = onSide(side, turn);
    const Eigen::Array2f spot =
        (cell + gap) * Eigen::Array2i(number % length, number / length).cast<float>();
    return {rotation, {spot.x(), spot.y(), -boxOf(turned(points, rotation)).min().z()}};
  }

  std::size_t side;
  Eigen::Array2f cell = Eigen::Array2f::Zero();
  float gap;
  std::size_t length;
};

}  // namespace

Eigen::AlignedBox3f boxOf(const Points& points) {
  Eigen::AlignedBox3f box;
  for (const Eigen::Vector3f& point : points)
    box.extend(point);
  return box;
}

Arrangement arrange(const std::vector<Shape>& models, SceneLayout layout, Random& random) {
  Arrangement world;
  float sum_of_sizes = 0;
  float largest = 0;
  for (const Shape& model : models) {
    const auto diagonal = static_cast<float>(boundingBox(model).diagonal().norm());
    sum_of_sizes += diagonal;
    largest = std::max(largest, diagonal);
  }
  if (models.empty())
    return world;
  const auto count = static_cast<float>(models.size());
  const float size = world.size = sum_of_sizes / count;
  const float cell = size / kCellsAcrossAnObject;
  // No object is slid farther out than a spiral of all the others would reach.
  HeightMap map(std::min(2 * sum_of_sizes, 2 * largest * (2 + std::sqrt(count))), cell);
  Random of_layout(Random(random).bits());
  const Rows rows(models, of_layout);
  const float gap = std::max(size * of_layout.uniform(-0.1F, 0.25F), 0.F);
  const Eigen::Array2f half_sides =
      size * std::max(std::sqrt(count) * of_layout.uniform(0.17F, 0.33F), 0.6F) *
      Eigen::Array2f(1.15F, 0.87F);
  const auto place_of = [&](const Points& points) {
    switch (layout) {
      case SceneLayout::kTable:
        return placeOnTable(points, map, 2, 4 * cell, size / 4, random);
      case SceneLayout::kCrowdedTable:
        return placeOnTable(points, map, 2, cell, 0, random);
      case SceneLayout::kFlat:
        return placeOnTable(points, map, 12, cell, gap, random);
      case SceneLayout::kRoom:
        return placeOnTable(points, map, 1, 2 * cell, gap, random);
      case SceneLayout::kBin:
        return placeInBin(points, map, half_sides, random);
      case SceneLayout::kStack:
        return rows.place(points, world.world_from_model.size(), random);
      default:
        return placeOnHeap(points, map, 0.2F * size * std::sqrt(count), random);
    }
  };
  for (const Shape& model : models) {
    const Eigen::Vector3d centre = boundingBox(model).center();
    Points points = sampleMesh(model, kContactSamples, random).points;
    for (Eigen::Vector3f& point : points)
      point += (model.origin - centre).cast<float>();
    const Placement place = place_of(points);
    for (const Eigen::Vector3f& point : turned(points, place.rotation))
      map.add(world.points.emplace_back(point + place.shift));
    world.world_from_model.emplace_back(
        Eigen::Translation3d(place.shift.cast<double>()) *
        Eigen::Quaterniond(place.rotation.cast<double>()).normalized() *
        Eigen::Translation3d(-centre));
  }
  return world;
}

}  // namespace shapeseek::synthetic
