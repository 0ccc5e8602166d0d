// Creatures with jointed limbs: one smooth skin around a skeleton, bent by linear blend skinning.

#include "synthetic/workshop.h"

#include <algorithm>

namespace shapeseek::synthetic {
namespace {

// Over how many millimetres the flesh of two bones blends, and their motions do.
constexpr float kFleshBlend = 5;

struct Bone {
  int parent;  // Earlier in the skeleton, or -1.
  Eigen::Vector3f joint;
  Eigen::Vector3f end;
  float joint_radius;
  float end_radius;
  float freedom;  // How far the joint bends, in radians.

  float distance(const Eigen::Vector3f& point) const {
    const Eigen::Vector3f axis = end - joint;
    const float t = std::clamp((point - joint).dot(axis) / axis.squaredNorm(), 0.F, 1.F);
    return (point - joint - t * axis).norm() - joint_radius - t * (end_radius - joint_radius);
  }
};

using Skeleton = std::vector<Bone>;

void addLimb(Skeleton& bones, Random& random, int parent, const Eigen::Vector3f& root,
             const Eigen::Vector3f& way, float size, int joints) {
  float radius = size * random.uniform(8, 12);
  Eigen::Vector3f joint = root;
  for (int i = 0; i < joints; ++i) {
    const float length = size * random.uniform(60, 100) / static_cast<float>(joints);
    const Eigen::Vector3f end = joint + length * way.normalized();
    const float end_radius = size * random.uniform(5.5F, i + 1 == joints ? 12 : 8.5F);
    bones.push_back({parent, joint, end, radius, end_radius, i == 0 ? 0.45F : 0.9F});
    parent = static_cast<int>(bones.size()) - 1;
    joint = end;
    radius = end_radius;
  }
}

// A spine along x, with a head, pairs of limbs that splay out, and maybe a tail.
Skeleton growSkeleton(Random& random) {
  const float size = random.uniform(0.6F, 1);
  const float half = size * random.uniform(22, 45);
  const float waist = size * random.uniform(13, 22);
  const Eigen::Vector3f chest(half, 0, 0);
  Skeleton bones{{-1, {0, 0, 0}, chest, waist, size * random.uniform(14, 24), 0.1F},
                 {0, {0, 0, 0}, -chest, waist, size * random.uniform(12, 22), 0.35F}};
  const Eigen::Vector3f head =
      chest + size * Eigen::Vector3f{random.uniform(35, 55), 0, random.uniform(0, 30)};
  bones.push_back({0, chest, head, size * 7, size * 8, 0.5F});
  bones.push_back({2, head, head + Eigen::Vector3f(size * random.uniform(4, 20), 0, 0),
                   size * random.uniform(12, 19), size * random.uniform(7, 13), 0.5F});
  const bool has_six_legs = random.uniform() < 0.25F;
  for (const int place : {1, -1, 0}) {
    if (place == 0 && !has_six_legs)
      continue;
    const auto x = static_cast<float>(place);
    const Eigen::Vector3f way{x * random.uniform(0.35F, 0.8F), 1, random.uniform(-0.9F, 0.2F)};
    const int joints = 2 + static_cast<int>(random.below(2));
    const std::uint64_t seed = random.bits();
    for (const float side : {-1.F, 1.F}) {
      Random twin(seed);
      const Eigen::Vector3f flip(1, side, 1);
      addLimb(bones, twin, place < 0 ? 1 : 0, x * chest + Eigen::Vector3f(0, side * size * 8, 0),
              way.cwiseProduct(flip), size, joints);
    }
  }
  if (random.uniform() < 0.5F)
    addLimb(bones, random, 1, -chest, {-1, 0, 0.5F}, size, 3);
  return bones;
}

// The distance from the skin, at the corners of a grid.
class FleshGrid {
 public:
  FleshGrid(const Skeleton& bones, int cells_across) {
    Eigen::AlignedBox3f box;
    for (const Bone& bone : bones)
      box.extend(reachOf(bone, 0));
    cell_ = box.diagonal().norm() / static_cast<float>(cells_across);
    low_ = box.min().array() - 2 * cell_ - kFleshBlend;
    size_ = ((box.sizes().array() + 2 * kFleshBlend) / cell_).cast<int>() + 6;
    distances_.assign(size_.prod(), 1e3F);
    for (const Bone& bone : bones) {
      const Eigen::AlignedBox3f reach = reachOf(bone, kFleshBlend + 2 * cell_);
      forEachCorner(cellOf(reach.min()).max(0), (cellOf(reach.max()) + 1).min(size_),
                    [&](const auto& c) {
                      float& distance = distances_[index(c)];
                      const float own = bone.distance(position(c));
                      const float overlap = std::max(kFleshBlend - std::abs(distance - own), 0.F);
                      distance = std::min(distance, own) - overlap * overlap / (4 * kFleshBlend);
                    });
    }
  }

  // Surface nets: a vertex in each cell that the skin crosses, a quad around each crossed edge.
  Shape skin() const {
    Shape mesh;
    std::vector<std::uint32_t> vertices(distances_.size());
    forEachCorner({1, 1, 1}, size_ - 1, [&](const Eigen::Array3i& c) {
      const std::optional<Eigen::Vector3f> vertex = crossing(c);
      if (!vertex)
        return;
      vertices[index(c)] = mesh.points.size();
      mesh.points.push_back(*vertex);
      for (int axis = 0; axis < 3; ++axis) {
        if (isInside(c) == isInside(c + step(axis)))
          continue;
        const Eigen::Array3i u = step((axis + (isInside(c) ? 1 : 2)) % 3);
        const Eigen::Array3i v = step((axis + (isInside(c) ? 2 : 1)) % 3);
        const auto at = [&](const Eigen::Array3i& cell) { return vertices[index(cell)]; };
        mesh.triangles.push_back({at(c), at(c - u), at(c - u - v)});
        mesh.triangles.push_back({at(c), at(c - u - v), at(c - v)});
      }
    });
    return mesh;
  }

 private:
  static Eigen::AlignedBox3f reachOf(const Bone& bone, float margin) {
    const float reach = std::max(bone.joint_radius, bone.end_radius) + margin;
    return {bone.joint.cwiseMin(bone.end).array() - reach,
            bone.joint.cwiseMax(bone.end).array() + reach};
  }

  template <typename Visit>
  static void forEachCorner(const Eigen::Array3i& begin, const Eigen::Array3i& end,
                            const Visit& visit) {
    for (int z = begin.z(); z < end.z(); ++z) {
      for (int y = begin.y(); y < end.y(); ++y) {
        for (int x = begin.x(); x < end.x(); ++x)
          visit(Eigen::Array3i(x, y, z));
      }
    }
  }

  static Eigen::Array3i step(int axis) { return Eigen::Vector3i::Unit(axis); }
  int index(const Eigen::Array3i& c) const {
    return (c.z() * size_.y() + c.y()) * size_.x() + c.x();
  }
  bool isInside(const Eigen::Array3i& c) const { return distances_[index(c)] < 0; }
  Eigen::Vector3f position(const Eigen::Array3i& c) const { return low_ + cell_ * c.cast<float>(); }
  Eigen::Array3i cellOf(const Eigen::Array3f& p) const { return ((p - low_) / cell_).cast<int>(); }

  // The mean of the points where the skin crosses the edges of the cell.
  std::optional<Eigen::Vector3f> crossing(const Eigen::Array3i& cell) const {
    if (std::abs(distances_[index(cell)]) > 2 * cell_)
      return std::nullopt;
    Eigen::Vector3f sum = Eigen::Vector3f::Zero();
    float count = 0;
    forEachCorner(cell, cell + 2, [&](const Eigen::Array3i& a) {
      for (int axis = 0; axis < 3; ++axis) {
        const Eigen::Array3i b = a + step(axis);
        if (a[axis] != cell[axis] || isInside(a) == isInside(b))
          continue;
        const float t = distances_[index(a)] / (distances_[index(a)] - distances_[index(b)]);
        sum += position(a) + t * (position(b) - position(a));
        ++count;
      }
    });
    return count == 0 ? std::nullopt : std::optional<Eigen::Vector3f>(sum / count);
  }

  float cell_;
  Eigen::Array3f low_;
  Eigen::Array3i size_;
  std::vector<float> distances_;
};

void bendSkin(Points& skin, const Skeleton& bones, Random random) {
  std::vector<Eigen::Isometry3f> motions;
  for (const Bone& bone : bones) {
    const Eigen::Vector3f hinge = random.direction().cross(bone.end - bone.joint).normalized();
    const Eigen::Isometry3f bend =
        Eigen::Translation3f(bone.joint) *
        Eigen::AngleAxisf(bone.freedom * random.uniform(0.3F, 1), hinge) *
        Eigen::Translation3f(-bone.joint);
    motions.push_back(bone.parent < 0 ? bend : motions[bone.parent] * bend);
  }
  for (Eigen::Vector3f& point : skin) {
    Eigen::Vector3f sum = Eigen::Vector3f::Zero();
    float total = 0;
    for (std::size_t i = 0; i < bones.size(); ++i) {
      const float nearness = 1 - bones[i].distance(point) / (2 * kFleshBlend);
      if (nearness > 0) {
        sum += nearness * nearness * (motions[i] * point);
        total += nearness * nearness;
      }
    }
    point = sum / total;
  }
}

}  // namespace

void makeFigure(Workshop& shop) {
  const Skeleton bones = growSkeleton(shop.random);
  shop.mesh = FleshGrid(bones, 48 + shop.options.segments).skin();
  bendSkin(shop.mesh.points, bones, Random(shop.random.bits(), shop.options.bend));
}

}  // namespace shapeseek::synthetic
