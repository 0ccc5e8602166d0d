#include <shapeseek/common/error.h>
#include <shapeseek/common/random.h>
#include <shapeseek/geometry/cleaning.h>
#include <shapeseek/geometry/cloud_statistics.h>
#include <shapeseek/geometry/render.h>
#include <shapeseek/geometry/sampling.h>
#include <shapeseek/synthetic/hand_scan.h>

#include <algorithm>
#include <numbers>
#include <ranges>

#include "geometry/decimation.h"
#include "synthetic/distance_field.h"
#include "synthetic/gauge_parts.h"

namespace shapeseek {
namespace {

using Box = Eigen::AlignedBox3f;
using synthetic::DistanceField;

Box boxAround(const Eigen::Vector3f& centre, float reach) {
  return {centre.array() - reach, centre.array() + reach};
}

// A few waves of about one length, whose sum has a deviation of 1.
class Ripples {
 public:
  Ripples(float length, Random& random) {
    for (Eigen::Vector4f& wave : waves_) {
      wave.head<3>() = random.direction();
      wave.head<3>() *= random.logUniform(3, 12) / length;
      wave.w() = random.uniform(0, 7);
    }
  }

  float at(const Eigen::Vector3f& point) const {
    float sum = 0;
    for (const Eigen::Vector4f& wave : waves_)
      sum += std::sin(wave.dot(point.homogeneous()));
    return sum / 2;
  }

 private:
  std::array<Eigen::Vector4f, 8> waves_;
};

void cutAway(const Flaw& flaw, const Box& part, DistanceField& field, Random& random) {
  const Ripples ripples(0.3F * part.diagonal().norm(), random);
  const float band = DistanceField::kBand * field.voxel() + 3 * flaw.depth;
  field.edit({part.min().array() - band, part.max().array() + band},
             [&](const Eigen::Vector3f& point, float distance) {
               const Eigen::Vector3f offset = point - flaw.place;
               const float beyond = flaw.kind == Flaw::Kind::kChip ? flaw.radius - offset.norm()
                                                                   : offset.dot(flaw.direction);
               const float rough = std::abs(beyond) < band ? flaw.depth * ripples.at(point) : 0;
               return std::max(distance, beyond + rough);
             });
}

// The holder as a box that it fills, and its distance from a point.
struct HolderShape {
  Box box;
  std::function<float(const Eigen::Vector3f&)> distance;
};

HolderShape uprightCylinder(const Eigen::Vector3f& top, float radius, float height) {
  return {{top - Eigen::Vector3f(radius, radius, height), top + Eigen::Vector3f(radius, radius, 0)},
          [=](const Eigen::Vector3f& point) {
            const Eigen::Vector3f offset = point - top;
            return std::max({offset.head<2>().norm() - radius, offset.z(), -offset.z() - height});
          }};
}

HolderShape drawHolder(HandScanOptions::Holder holder, const Shape& part, const Box& box,
                       Random& random) {
  using enum HandScanOptions::Holder;
  const float size = box.diagonal().norm();
  const Points surface = sampleMesh(part, 200, random).points;
  const Eigen::Vector3f foot = std::ranges::min(surface, {}, [](auto& at) { return at.z(); });
  if (holder == kTurntable) {
    const float radius = box.sizes().head<2>().norm() * random.uniform(0.55F, 1);
    const Eigen::Vector3f centre = box.center() + 0.2F * radius * random.direction();
    return uprightCylinder({centre.x(), centre.y(), box.min().z()}, radius, 0.03F * size);
  }
  if (holder == kRod) {
    const float radius = size * random.uniform(0.03F, 0.09F);
    return uprightCylinder(foot + radius / 2 * Eigen::Vector3f::UnitZ(), radius,
                           size * random.uniform(0.15F, 0.4F));
  }
  const float radius = size * random.uniform(0.06F, 0.17F);
  const Eigen::Vector3f centre = foot - radius * random.uniform(0, 0.6F) * Eigen::Vector3f::UnitZ();
  const float lumps = radius * std::max(random.uniform(-0.03F, 0.07F), 0.F);
  return {boxAround(centre, 1.2F * radius),
          [=, ripples = Ripples(3 * radius, random)](const Eigen::Vector3f& point) {
            return (point - centre).norm() - radius + lumps * ripples.at(point);
          }};
}

Points vertexNormals(const Shape& mesh) {
  Points normals(mesh.points.size(), Eigen::Vector3f::Zero());
  for (const Triangle& face : mesh.triangles) {
    const auto [a, b, c] = face;
    for (const std::uint32_t corner : face)
      normals[corner] += (mesh.points[b] - mesh.points[a]).cross(mesh.points[c] - mesh.points[a]);
  }
  for (Eigen::Vector3f& normal : normals)
    normal.normalize();
  return normals;
}

// Which vertices face a scanner within the sweep, with nothing in between.
std::vector<bool> findSeen(const Shape& mesh, const Points& normals, float sweep, float voxel,
                           Random& random) {
  constexpr float kLeastCosine = 0.25F;
  const Sphere sphere = boundingSphere(mesh.points);
  std::vector<bool> is_seen(mesh.points.size());
  for (int view = 0; view < 1 + static_cast<int>(6 * sweep); ++view) {
    const float z = random.uniform(std::cos(std::min(sweep, std::numbers::pi_v<float>)), 1);
    Eigen::Vector3f direction = random.direction();
    direction << std::sqrt(1 - z * z) * direction.head<2>().normalized(), z;
    const Camera camera =
        Camera::lookingAt(sphere.centre + 5 * sphere.radius * direction, sphere.centre,
                          sphere.radius, static_cast<int>(2 * sphere.radius / voxel));
    const DepthImage image = renderPoints(mesh.points, 1.5F * voxel, camera);
    const Eigen::Isometry3f pose(camera.camera_from_shape.cast<float>());
    for (std::size_t i = 0; i < is_seen.size(); ++i) {
      if (is_seen[i] || normals[i].dot(direction) < kLeastCosine)
        continue;
      const Eigen::Vector3f point = pose * mesh.points[i];
      const Eigen::Vector2i pixel = camera.project(point).array().round().cast<int>();
      is_seen[i] = point.z() < image.at(pixel.x(), pixel.y()) + 4 * voxel;
    }
  }
  return is_seen;
}

void addDent(const Flaw& dent, const Points& normals, Points& points) {
  const auto nearest = std::ranges::min_element(
      points, {}, [&](const Eigen::Vector3f& point) { return (point - dent.place).norm(); });
  synthetic::knock(dent, normals[nearest - points.begin()], points);
}

void addStickers(int count, const Points& normals, float voxel, Points& points,
                 std::vector<bool>& is_seen, Random& random) {
  const bool leave_holes = random.uniform() < 0.5F;
  const float radius = voxel * random.uniform(1.5F, 4);
  for (const std::size_t centre : random.subset(points.size(), count)) {
    const Eigen::Vector3f place = points[centre];
    for (std::size_t i = 0; i < points.size(); ++i) {
      if ((points[i] - place).norm() < radius && normals[i].dot(normals[centre]) > 0) {
        points[i] += 0.12F * voxel * normals[i];
        is_seen[i] = is_seen[i] && !leave_holes;
      }
    }
  }
}

DistanceField fieldOf(const Shape& part, const HandScanOptions& options, Random& random) {
  const Box box = boundingBox(part).translated(-part.origin).cast<float>();
  const float voxel = box.sizes().maxCoeff() / static_cast<float>(options.resolution);
  const bool is_held = options.holder != HandScanOptions::Holder::kNone;
  const HolderShape holder =
      is_held ? drawHolder(options.holder, part, box, random) : HolderShape{box, {}};
  DistanceField field(box.merged(holder.box), voxel);
  field.fuse(part);
  for (const Flaw& flaw : options.flaws) {
    if (flaw.kind != Flaw::Kind::kDent)
      cutAway(flaw, box, field, random);
  }
  if (is_held) {
    field.edit({holder.box.min().array() - 2 * voxel, holder.box.max().array() + 2 * voxel},
               [&](const Eigen::Vector3f& point, float distance) {
                 return std::min(distance, holder.distance(point));
               });
  }
  return field;
}

}  // namespace

Shape scanByHand(const Shape& part, const HandScanOptions& options) {
  if (!part.isMesh() || options.resolution < 16 || options.resolution > 400)
    throw UsageError("a scan by hand needs a mesh, and a resolution from 16 to 400");
  Random random(options.seed);
  const DistanceField field = fieldOf(part, options, random);
  const float voxel = field.voxel();
  Shape mesh = field.mesh();
  mesh.origin = part.origin;
  mesh.unit = part.unit;
  if (!mesh.isMesh())
    return mesh;

  const Points normals = vertexNormals(mesh);
  for (const Flaw& flaw : options.flaws) {
    if (flaw.kind == Flaw::Kind::kDent)
      addDent(flaw, normals, mesh.points);
  }
  std::vector<bool> is_seen = options.is_watertight
                                  ? std::vector(mesh.points.size(), true)
                                  : findSeen(mesh, normals, options.sweep, voxel, random);
  addStickers(options.stickers, normals, voxel, mesh.points, is_seen, random);
  // Views that are not quite registered leave waves.
  const Ripples waves(voxel * random.logUniform(5, 60), random);
  const float waviness = random.uniform(0.1F, 0.7F);
  for (auto [point, normal] : std::views::zip(mesh.points, normals))
    point += options.noise * voxel * (random.normal() + waviness * waves.at(point)) * normal;
  if (!options.is_watertight) {
    std::erase_if(mesh.triangles, [&](const Triangle& face) {
      return !std::ranges::all_of(face, [&](std::uint32_t corner) { return is_seen[corner]; });
    });
  }
  if (!mesh.isMesh())
    return Shape();
  mesh = cleaned(mesh);
  if (options.decimation > 0)
    mesh = decimated(mesh, options.decimation * voxel);
  for (Eigen::Vector3f& point : mesh.points)
    point += (mesh.origin - part.origin).cast<float>();
  mesh.origin = part.origin;
  return mesh;
}

}  // namespace shapeseek
